#pragma once

#include <wits/agent/agent.hpp>
#include <wits/host/scene.hpp>
#include <wits/policies/act/walk.hpp>
#include <wits/policies/steer/avoid_crowd.hpp>
#include <wits/policies/steer/follow_path.hpp>

#include <support/clock.hpp>

#include <algorithm>
#include <functional>
#include <vector>

namespace test {

/// Calls `visit(share)` for each pair of bodies of radius 0.3 that overlap, with the share of their
/// combined radii by which they do. It sweeps along x, and uses none of the library's searches.
void forEachOverlap(std::vector<glm::vec3> points, auto visit) {
    constexpr float touching = 0.6f;
    std::sort(points.begin(), points.end(), [](const auto& a, const auto& b) { return a.x < b.x; });
    for (std::size_t i = 0; i < points.size(); ++i) {
        for (std::size_t j = i + 1; j < points.size() && points[j].x < points[i].x + touching;
             ++j) {
            const float gap = wits::distance(points[i], points[j]);
            if (gap < touching) visit(1 - gap / touching);
        }
    }
}

/// Walks to a place, and back to it if pushed away.
struct HoldPlace {
    std::optional<wits::Destination> destination;
    bool sits = false;

    void fields(auto&& field) {
        field("destination", destination);
        field("sits", sits);
    }
    void decide(const auto& /*context*/, const wits::Percept&, wits::Intent& intent) const {
        intent.destination = destination;
        intent.holdsPlace = sits;
    }
};

/// Walkers of radius 0.3 m at 1.5 m/s on a grid, and what an onlooker can measure of them.
struct Throng {
    using Walker = wits::Agent<HoldPlace, wits::FollowPath, wits::AvoidCrowd, wits::Walk>;

    struct Outcome {
        double time = 0;        ///< s until all were at their goals, or the limit
        std::size_t late = 0;   ///< how many were not
        float worstOverlap = 0; ///< as a share of the combined radii
        int offMesh = 0;        ///< positions at which a body reached into a wall
        double shake = 0;       ///< m/s², the mean size of the acceleration
    };

    std::function<bool(int, int)> isFree;
    wits::Scene scene;
    std::vector<Walker> walkers{};
    std::vector<wits::Target> targets{};
    std::vector<glm::vec3> bystanders{}; ///< friends who never move
    bool tellsRoles = false;             ///< it lists walkers by `asTarget()`, and not by hand

    Throng(int width, int depth, const std::function<bool(int, int)>& isOpen)
        : isFree([=](int x, int z) {
              return x >= 0 && z >= 0 && x < width && z < depth && isOpen(x, z);
          }),
          scene(*wits::NavMesh::fromGrid(width, depth, isOpen, {.agentRadius = 0.3f})) {}

    void add(const glm::vec3& from, const std::optional<glm::vec3>& to) {
        Walker& walker = walkers.emplace_back(wits::Spawn{.id = walkers.size(), .body = {from}});
        if (to) walker.get<HoldPlace>().destination = {*to, 1.5f, 0.2f};
    }

    void tick(float deltaTime) {
        targets.clear();
        for (const Walker& each : walkers) {
            targets.push_back({each.id(), each.body.position, each.body.velocity, each.team(),
                               each.get<wits::Walk>().config.radius});
            if (tellsRoles) targets.back() = each.asTarget();
        }
        for (const glm::vec3& spot : bystanders) targets.push_back({targets.size(), spot, {}, 0});
        scene.update(targets, deltaTime);
        for (Walker& each : walkers) each.tick(scene, deltaTime);
    }

    float overlap() const {
        std::vector<glm::vec3> points = bystanders;
        for (const Walker& each : walkers) points.push_back(each.body.position);
        float worst = 0;
        forEachOverlap(points, [&](float share) { worst = std::max(worst, share); });
        return worst;
    }

    bool isClearOfWalls(const glm::vec3& point) const {
        const auto isOpenAt = [&](float x, float z) {
            return isFree(int(std::floor(point.x + x)), int(std::floor(point.z + z)));
        };
        constexpr float side = 0.299f;
        constexpr float slant = side * 0.7071f;
        return point.y == 0 && isOpenAt(side, 0) && isOpenAt(-side, 0) && isOpenAt(0, side) &&
               isOpenAt(0, -side) && isOpenAt(slant, slant) && isOpenAt(slant, -slant) &&
               isOpenAt(-slant, slant) && isOpenAt(-slant, -slant);
    }

    /// Runs until everyone with a goal is within 0.5 m of it at the same moment.
    Outcome run(int hz, double limit) {
        Outcome outcome;
        for (Clock clock{hz}; clock.runsUntil(limit);) {
            tick(clock.deltaTime);
            outcome.time = clock.time;
            outcome.late = 0;
            outcome.worstOverlap = std::max(outcome.worstOverlap, overlap());
            for (const Walker& each : walkers) {
                const auto& goal = each.get<HoldPlace>().destination;
                if (goal && wits::distance(each.body.position, goal->position) > 0.5f)
                    ++outcome.late;
                if (!isClearOfWalls(each.body.position)) ++outcome.offMesh;
                outcome.shake += wits::distance(each.body.velocity, targets[each.id()].velocity);
            }
            if (outcome.late == 0) break;
        }
        outcome.shake /= outcome.time * double(walkers.size());
        return outcome;
    }
};

/// Evenly round a circle, each bound for the opposite point.
inline Throng circleOf(int count, float radius) {
    Throng throng{70, 70, [](int, int) { return true; }};
    const glm::vec3 centre{35, 0, 35};
    for (int i = 0; i < count; ++i) {
        const float angle = 2 * wits::halfTurn<> * float(i) / float(count);
        const glm::vec3 spoke = wits::yawed(glm::vec3(radius, 0, 0), angle);
        throng.add(centre + spoke, centre - spoke);
    }
    return throng;
}

/// Two rooms joined by one opening, with `each` walkers on either side bound for the other.
inline Throng doorwayOf(int each, int width, int length = 1, std::uint64_t seed = 1) {
    Throng throng{40 + length, 24, [=](int x, int z) {
                      return x < 20 || x >= 20 + length || (z >= 11 && z < 11 + width);
                  }};
    const float middle = 20 + float(length) / 2;
    wits::Random random{seed};
    for (int i = 0; i < 2 * each; ++i) {
        const float side = i % 2 == 0 ? -1.f : 1.f;
        const int rank = i / 20;
        const int pair = i / 4 % 5;
        const float across = (0.5f + float(pair)) * (i % 4 < 2 ? 1.f : -1.f);
        const float back = float(length) / 2 + 3.5f + float(rank) + random.between(-0.1f, 0.1f);
        const float beyond = float(length) / 2 + 15 - 1.5f * float(rank);
        throng.add({middle + side * back, 0, 12 + across},
                   glm::vec3{middle - side * beyond, 0, 12 + 1.5f * across});
    }
    return throng;
}

} // namespace test
