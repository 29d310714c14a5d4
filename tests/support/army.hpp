#pragma once

#include <wits/agent/agent.hpp>
#include <wits/host/scene.hpp>
#include <wits/policies/act/walk.hpp>
#include <wits/policies/decide/keep_formation.hpp>
#include <wits/policies/steer/avoid_crowd.hpp>
#include <wits/policies/steer/follow_path.hpp>

#include <vector>

namespace test {

using Unit = wits::Agent<wits::SquadMember, wits::KeepFormation, wits::FollowPath, wits::AvoidCrowd,
                         wits::Walk>;

/// A field of 160 by 80 m, with a wall across it at x = 80 and a 4 m gate in the middle of that.
inline wits::NavMesh gatedField() {
    const auto isFree = [](int x, int z) { return x != 80 || (z >= 38 && z < 42); };
    return *wits::NavMesh::fromGrid(160, 80, isFree, {.agentRadius = 0.3f});
}

/// One squad of units that walk at 3 m/s at most.
struct Army {
    wits::Scene scene;
    std::vector<Unit> units{};
    std::vector<wits::Target> others{}; ///< whom the scene lists too
    std::vector<wits::Target> targets{};

    /// Stands them in a loose square about `middle`.
    void muster(std::size_t count, const glm::vec3& middle, std::uint64_t seed) {
        wits::Random random{seed};
        const auto width = std::size_t(std::ceil(std::sqrt(double(count))));
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t rank = i / width;
            const float x = float(rank) - float(width - 1) / 2 + random.between(-0.2f, 0.2f);
            const float z = float(i % width) - float(width - 1) / 2 + random.between(-0.2f, 0.2f);
            units.emplace_back(wits::Spawn{i, seed, {middle + glm::vec3(x, 0, z) * 1.1f}});
            units.back().get<wits::Walk>().config.maxSpeed = 3.f;
        }
    }

    void step(float deltaTime) {
        targets = others;
        for (const Unit& unit : units) targets.push_back(unit.asTarget());
        scene.update(targets, deltaTime);
        for (Unit& unit : units) unit.tick(scene, deltaTime);
    }

    const wits::Squad& squad() const { return *scene.service<wits::Squads>().find({}); }

    /// How many stand still within half a metre of their places at the goal.
    std::size_t atRest() const {
        return std::size_t(std::count_if(units.begin(), units.end(), [&](const Unit& unit) {
            const auto place = squad().placeOf(unit.id());
            return place && place->isFinal &&
                   wits::distance(place->position, unit.body.position) < 0.5f &&
                   wits::length(unit.body.velocity) < 0.05f;
        }));
    }

    /// The seconds after which all had come to rest and stayed so for three more, if they did.
    std::optional<float> timeToRest(float limit, float deltaTime) {
        float lastStir = 0.f;
        for (float time = deltaTime; lastStir <= limit; time += deltaTime) {
            step(deltaTime);
            if (atRest() < units.size()) lastStir = time;
            if (time > lastStir + 3) return lastStir;
        }
        return std::nullopt;
    }
};

} // namespace test
