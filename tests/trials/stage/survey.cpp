#include "survey.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace trials {
namespace {

constexpr float stride = 0.2f;        // m between the points that are tested for room
constexpr float doorDelay = 4.f;      // s to unlock, open, close and lock
constexpr float slowestClimb = 0.75f; // m/s

} // namespace

struct Survey::Obstacles {
    std::span<const wits::Target> bodies;
    float clearance; ///< m from a body's edge to the walker's centre
    float size;

    bool cover(const glm::vec3& point) const {
        return std::ranges::any_of(bodies, [&](const wits::Target& body) {
            const glm::vec3 offset = body.position - point;
            return std::abs(offset.y) < 2.3f &&
                   wits::isShorterThan(wits::flattened(offset), body.radius + clearance);
        });
    }
};

Survey::Survey(const Level& level) : mesh_(level.mesh) {
    for (const DoorPlan& door : level.doors) {
        const bool isSealed = !door.isGate() && door.state.keys == hostKey;
        gatesLocked_.push_back(door.state);
        gatesOpen_.push_back(isSealed ? door.state : wits::DoorState{});
    }
}

void Survey::follow(const wits::NavMesh& mesh, const wits::Blockers& blockers) {
    mesh_ = mesh;
    blockers_ = blockers;
    grounds_.clear();
}

wits::MeshNavigator& Survey::navigatorFor(float size) {
    if (!mesh_) return openGround_;
    if (!grounds_.contains(size)) {
        const auto mesh = size > 0.f ? mesh_->shrunkBy(size - mesh_->agentRadius()) : *mesh_;
        grounds_.try_emplace(size, mesh ? *mesh : *mesh_).first->second.lay(blockers_);
    }
    return grounds_.at(size).navigator;
}

Way Survey::wayBetween(const glm::vec3& from, const glm::vec3& to, Ways ways, Gates gates) {
    ways.sideReach = 0.1f;
    ways.heightReach = 0.5f;
    wits::MeshNavigator& navigator = navigatorFor(ways.size);
    navigator.setDoors(gates == Gates::open ? gatesOpen_ : gatesLocked_);
    std::array<wits::Corner, 96> corners;
    const wits::Route route = navigator.route({.from = {from}, .to = to, .options = ways}, corners);
    Way way{.isComplete = route.status == wits::PathStatus::complete,
            .length = route.length,
            .size = ways.size,
            .start = from,
            .corners = {corners.data(), corners.data() + route.cornerCount}};
    glm::vec3 last = from;
    for (const wits::Corner& corner : way.corners) {
        if (corner.kind == wits::CornerKind::doorExit) way.delay += doorDelay;
        if (corner.kind == wits::CornerKind::linkEnd) {
            way.delay += wits::distance(last, corner.position) / slowestClimb;
        }
        last = corner.position;
    }
    return way;
}

wits::SurfacePoint Survey::step(const wits::SurfacePoint& from, const glm::vec3& to, float size) {
    wits::MeshNavigator& navigator = navigatorFor(size);
    navigator.setDoors({});
    wits::SurfacePoint end = navigator.slide(from, to).end;
    // A shortest way touches corners, on which a slide can catch.
    if (!wits::isShorterThan(wits::flattened(end.position - to), 0.01f)) {
        end = navigator.nearest({wits::withHeight(to, end.position.y)}, 1.f).value_or(end);
    }
    return {wits::withHeight(to, end.position.y), end.polygon};
}

std::optional<glm::vec3> Survey::floorNear(const glm::vec3& point, float reach, float size) {
    const auto floor = navigatorFor(size).nearest({point}, reach);
    return floor ? std::optional(floor->position) : std::nullopt;
}

std::vector<wits::SurfacePoint> Survey::footsteps(const Way& way) {
    std::vector<wits::SurfacePoint> steps{{way.start}};
    for (const wits::Corner& corner : way.corners) {
        while (corner.kind != wits::CornerKind::linkEnd) {
            const glm::vec3 at = steps.back().position;
            const glm::vec3 ahead = wits::flattened(corner.position - at);
            if (wits::isShorterThan(ahead, stride)) break;
            steps.push_back(step(steps.back(), at + wits::withLength(ahead, stride), way.size));
        }
        steps.push_back({corner.position});
    }
    return steps;
}

bool Survey::isPassable(const Way& way, float radius, std::span<const wits::Target> bodies) {
    if (bodies.empty()) return true;
    const Obstacles obstacles{bodies, radius + 0.1f, way.size};
    const std::vector<wits::SurfacePoint> steps = footsteps(way);
    const auto isCovered = [&](const wits::SurfacePoint& at) {
        return obstacles.cover(at.position);
    };
    for (auto free = steps.begin();;) {
        const auto covered = std::find_if(free + 1, steps.end(), isCovered);
        if (covered == steps.end()) return true;
        free = std::find_if_not(covered, steps.end(), isCovered);
        if (free == steps.end() || !findsWayRound(covered[-1], free->position, obstacles)) {
            return false;
        }
    }
}

/// Best-first flood fill in short steps, no farther afield than a walker could be expected to look.
bool Survey::findsWayRound(const wits::SurfacePoint& from, const glm::vec3& to,
                           const Obstacles& obstacles) {
    constexpr float farthest = 6.f; // m
    wits::MeshNavigator& navigator = navigatorFor(obstacles.size);
    navigator.setDoors(gatesLocked_);
    std::multimap<float, wits::SurfacePoint> open{{0.f, from}};
    std::set<std::array<int, 3>> visited;
    while (!open.empty()) {
        const wits::SurfacePoint at = open.extract(open.begin()).mapped();
        if (wits::distance(at.position, to) < 1.5f * stride) return true;
        for (const glm::vec3 side : {glm::vec3(1, 0, 0), {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}) {
            const wits::SurfacePoint next = navigator.slide(at, at.position + side * stride).end;
            const glm::vec3& point = next.position;
            if (obstacles.cover(point) || wits::distance(point, from.position) > farthest) continue;
            const glm::ivec3 cell{point.x / 0.15f, point.y, point.z / 0.15f};
            if (!visited.insert({cell.x, cell.y, cell.z}).second) continue;
            open.emplace(wits::distance(point, to), next);
        }
    }
    return false;
}

} // namespace trials
