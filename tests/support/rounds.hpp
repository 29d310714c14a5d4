#pragma once

#include <support/clock.hpp>

#include <agents/guard.hpp>
#include <wits/host/obj.hpp>
#include <wits/host/scene.hpp>
#include <wits/nav/path_finder.hpp>

#include <map>
#include <vector>

namespace test {

inline constexpr std::array exportedMeshes{"blender-complex", "blender-level", "blender-tower",
                                           "godot-islands",   "unity-field",   "unity-sample"};

/// Says whether a point is on the triangles of a file, without asking the library.
class FloorOracle {
public:
    static constexpr float sideSlack = 0.01f;  // m
    static constexpr float heightSlack = 0.3f; // m; edges join across a step of 0.25

    explicit FloorOracle(const wits::ObjMesh& obj) {
        for (std::size_t i = 0; i < obj.indices.size(); i += 3) {
            const Triangle t{obj.vertices[obj.indices[i]], obj.vertices[obj.indices[i + 1]],
                             obj.vertices[obj.indices[i + 2]]};
            const Cell low = cellOf(glm::min(t[0], glm::min(t[1], t[2])) - sideSlack);
            const Cell high = cellOf(glm::max(t[0], glm::max(t[1], t[2])) + sideSlack);
            for (int x = low.first; x <= high.first; ++x) {
                for (int z = low.second; z <= high.second; ++z) cells_[{x, z}].push_back(t);
            }
        }
    }

    bool holds(const glm::vec3& point) const {
        const auto cell = cells_.find(cellOf(point));
        if (cell == cells_.end()) return false;
        for (const Triangle& triangle : cell->second) {
            if (isOver(triangle, point) || isOnEdge(triangle, point)) return true;
        }
        return false;
    }

private:
    using Triangle = std::array<glm::vec3, 3>;
    using Cell = std::pair<int, int>;

    static Cell cellOf(const glm::vec3& point) {
        return {static_cast<int>(std::floor(point.x / 2)),
                static_cast<int>(std::floor(point.z / 2))};
    }

    static bool isOver(const Triangle& t, const glm::vec3& p) {
        const auto area = [&](const glm::vec3& a, const glm::vec3& b) {
            return (a.x - p.x) * (b.z - p.z) - (a.z - p.z) * (b.x - p.x);
        };
        const glm::vec3 weights{area(t[1], t[2]), area(t[2], t[0]), area(t[0], t[1])};
        const float sum = weights.x + weights.y + weights.z;
        if (sum == 0 || weights.x / sum < 0 || weights.y / sum < 0 || weights.z / sum < 0)
            return false;
        return std::abs(wits::dot(weights, {t[0].y, t[1].y, t[2].y}) / sum - p.y) <= heightSlack;
    }

    static bool isOnEdge(const Triangle& t, const glm::vec3& p) {
        for (std::size_t i = 0; i < 3; ++i) {
            const glm::vec3 edge = t[(i + 1) % 3] - t[i];
            const float square = wits::greater(wits::lengthSquared(wits::flattened(edge)), 1e-20f);
            const float along = wits::dot(p - t[i], wits::flattened(edge)) / square;
            const glm::vec3 gap = t[i] + edge * wits::clamped(along, 0.f, 1.f) - p;
            const bool isBeside = wits::isShorterThan(wits::flattened(gap), sideSlack);
            if (isBeside && std::abs(gap.y) <= heightSlack) return true;
        }
        return false;
    }

    std::map<Cell, std::vector<Triangle>> cells_;
};

/// Up to six points that routes join, from anywhere on the mesh.
inline std::vector<glm::vec3> pickRound(const wits::NavMesh& mesh, wits::PathFinder& finder,
                                        wits::Random& random) {
    const auto anyPoint = [&] {
        const auto outline =
            mesh.polygon(random.below(static_cast<std::uint32_t>(mesh.polygonCount())));
        const glm::vec3 middle = (outline[0] + outline[1] + outline[2]) / 3.f;
        return middle + (outline[0] - middle) * random.between(0.f, 0.9f);
    };
    std::vector<glm::vec3> round{anyPoint()};
    for (int tries = 0; tries < 60 && round.size() < 6; ++tries) {
        const glm::vec3 point = anyPoint();
        if (finder.find(round[0], point).status == wits::PathStatus::complete)
            round.push_back(point);
    }
    return round;
}

/// Guards who patrol a mesh and chase an intruder, watched from outside.
class Rounds {
public:
    std::size_t ticks = 0;
    std::size_t ticksOffMesh = 0;
    std::size_t waypointsReached = 0;
    std::size_t waypointsGivenUp = 0;
    std::size_t chases = 0;
    std::size_t stuckEvents = 0;
    double longestStall = 0.0; ///< s within half a metre of one spot, other than by design

    Rounds(const wits::ObjMesh& obj, const wits::NavMesh& mesh, std::size_t guardCount)
        : oracle_(obj), scene_(mesh) {
        wits::PathFinder finder{mesh};
        wits::Random random{11};
        std::vector<glm::vec3> round;
        for (std::uint64_t id = 0; id <= guardCount; ++id) {
            if (id != 1) round = pickRound(mesh, finder, random); // one shares the intruder's
            const wits::Spawn spawn{id, 1, {.position = round[0]}, id == 0 ? 1U : 0U};
            walkers_.push_back({example::makeGuard(spawn, round), round[0]});
        }
        walkers_[0].guard.get<wits::ChaseAndPatrol>().config.patrolSpeed = 4; // the intruder
    }

    void run(int hz, double seconds) {
        for (Clock clock{hz}; clock.runsUntil(seconds);) {
            const wits::Body& body = walkers_[0].guard.body;
            const wits::Target intruder{.position = body.position, .velocity = body.velocity};
            const bool isAbout = std::fmod(clock.time, 120.0) < 20;
            scene_.update({&intruder, isAbout ? 1U : 0U}, clock.deltaTime);
            for (Walker& walker : walkers_) {
                tick(walker.guard, clock.deltaTime);
                watch(walker, clock.time);
            }
        }
    }

private:
    struct Walker {
        example::Guard guard;
        glm::vec3 spot{0.f};
        double since = 0.0;
    };

    void tick(example::Guard& guard, float deltaTime) {
        const bool wasPatrolling = guard.stateName() == "patrol";
        guard.tick(
            scene_, deltaTime, [&](const wits::WaypointReached&) { ++waypointsReached; },
            [&](const wits::StateChanged& change) { chases += change.to == "chase" ? 1 : 0; },
            [&](const wits::GaveUp& event) {
                waypointsGivenUp += wasPatrolling ? 1 : 0;
                stuckEvents += event.cause == wits::Progress::stuck ? 1 : 0;
            });
    }

    void watch(Walker& walker, double time) {
        const example::Guard& guard = walker.guard;
        ++ticks;
        if (!oracle_.holds(guard.body.position)) ++ticksOffMesh;
        const bool standsByDesign =
            !guard.intent().destination || guard.intent().progress == wits::Progress::arrived;
        if (standsByDesign || wits::distance(guard.body.position, walker.spot) > 0.5f) {
            walker.spot = guard.body.position;
            walker.since = time;
        }
        longestStall = wits::greater(longestStall, time - walker.since);
    }

    FloorOracle oracle_;
    wits::Scene scene_;
    std::vector<Walker> walkers_;
};

} // namespace test
