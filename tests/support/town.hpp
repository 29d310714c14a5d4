#pragma once

#include <agents/ace.hpp>
#include <agents/biter.hpp>
#include <agents/fighter.hpp>
#include <agents/guard.hpp>
#include <agents/turret.hpp>
#include <agents/villager.hpp>
#include <wits/host/scene.hpp>

#include <cmath>
#include <vector>

namespace test {

/// A square of like blocks, so that any number of agents live at one density. A block is 20 m wide,
/// and has 25 agents, a wall with a shut door in it, and a foe who circles the wall at 3 m/s. Aces
/// and their foes fly over blocks a hundred times as wide.
class Town {
public:
    static constexpr float blockSide = 20.f;
    static constexpr std::size_t agentsPerBlock = 25;

    explicit Town(std::size_t agentCount)
        : blocks_(static_cast<std::uint32_t>((agentCount + agentsPerBlock - 1) / agentsPerBlock)),
          side_(static_cast<std::uint32_t>(std::ceil(std::sqrt(blocks_)))) {}

    wits::Scene makeScene() const {
        wits::MeshOptions options;
        for (std::uint32_t block = 0; block < blocks_; ++block) {
            options.doors.push_back({pointIn(block, 11, 8), pointIn(block, 11, 10)});
        }
        const auto isFree = [](int x, int z) {
            return x % 10 != 5 || z % 10 < 2 || z % 10 > 7 || z % 10 == 4;
        };
        wits::Scene scene{
            *wits::NavMesh::fromGrid(10 * side_, 10 * side_, isFree, {.cellSize = 2}, options)};
        for (std::uint32_t door = 0; door < blocks_; ++door)
            scene.doors().set(door, wits::DoorStatus::shut);
        return scene;
    }

    /// Agents in random blocks, so that neighbours in memory are not neighbours in the town.
    template <class Agent>
    std::vector<Agent> populate(std::size_t count, std::uint64_t firstId = 0) const {
        wits::Random random{firstId};
        std::vector<Agent> agents;
        agents.reserve(count);
        for (std::uint64_t id = firstId; id < firstId + count; ++id) {
            const std::uint32_t block = random.below(blocks_);
            const float x = random.between(1, 8) + (random.chance(0.5f) ? 11.5f : 0.f);
            const glm::vec3 position = pointIn(block, x, random.between(1, 19));
            const glm::quat rotation =
                wits::rotationAbout(wits::upAxis(), random.between(0, 6.28f));
            agents.push_back(make<Agent>({.id = id, .body = {position, rotation}}, block));
        }
        return agents;
    }

    /// Adds the foes of this kind of agent, as they stand at this time.
    template <class Agent>
    void addFoes(std::vector<wits::Target>& targets, float time) const {
        constexpr bool isAce = std::is_same_v<Agent, example::Ace>;
        constexpr std::uint64_t layer = isAce ? 2 : std::is_same_v<Agent, example::Fighter> ? 1 : 0;
        constexpr float scale = isAce ? aceScale : 1.f;
        constexpr float turnRate = isAce ? 0.2f : 0.4f;
        const glm::vec3 spoke = wits::yawed(wits::forwardAxis() * 7.5f, turnRate * time);
        for (std::uint32_t block = 0; block < blocks_; ++block) {
            const glm::vec3 position =
                wits::withHeight(pointIn(block, 10, 10) + spoke, 12.f * layer);
            targets.push_back({.id = firstFoeId * (layer + 1) + block,
                               .position = position * scale,
                               .velocity = wits::rightOf(spoke) * turnRate * scale});
        }
    }

private:
    static constexpr std::uint64_t firstFoeId = 1'000'000'000;
    static constexpr float aceScale = 100.f;

    glm::vec3 pointIn(std::uint32_t block, float x, float z) const {
        const glm::vec2 corner = glm::vec2(block % side_, block / side_) * blockSide;
        return wits::fromGround(corner + glm::vec2(x, z));
    }

    template <class Agent>
    Agent make(const wits::Spawn& spawn, std::uint32_t block) const {
        if constexpr (std::is_same_v<Agent, example::Fighter>) {
            Agent fighter = example::makeFighter(spawn);
            fighter.body.position += wits::upAxis() * 12.f;
            auto& bounds = fighter.template get<wits::StayInArena>().config;
            bounds.arena.centre += pointIn(block, 10, 10);
            bounds.home += pointIn(block, 10, 10);
            return fighter;
        } else if constexpr (std::is_same_v<Agent, example::Ace>) {
            Agent ace = example::makeAce(spawn);
            ace.body.position = wits::withHeight(spawn.body.position, 24.f) * aceScale;
            ace.body.velocity = wits::forwardOf(spawn.body.rotation) * 200.f;
            return ace;
        } else if constexpr (std::is_same_v<Agent, example::Guard>) {
            const glm::vec3 waypoints[] = {pointIn(block, 3, 3), pointIn(block, 17, 9),
                                           pointIn(block, 3, 10), pointIn(block, 17, 17)};
            return example::makeGuard(spawn, waypoints);
        } else if constexpr (std::is_same_v<Agent, example::Turret>) {
            return example::makeTurret(spawn, 50.f);
        } else if constexpr (std::is_same_v<Agent, example::Biter>) {
            return example::makeBiter(spawn);
        } else {
            return example::makeVillager(spawn);
        }
    }

    std::uint32_t blocks_;
    std::uint32_t side_;
};

/// Lets agents be found by each other.
void addAsTargets(const auto& agents, std::vector<wits::Target>& targets) {
    for (const auto& agent : agents) {
        targets.push_back({agent.id(), agent.body.position, agent.body.velocity, agent.team()});
    }
}

} // namespace test
