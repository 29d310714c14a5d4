// What a Soldier costs beside a Guard, and how that grows. See docs/performance.md for the method.

#include "stopwatch.hpp"

#include <agents/soldier.hpp>
#include <support/town.hpp>

#include <cstdio>

namespace {
using namespace wits;
using example::Guard;
using example::Soldier;

constexpr float frameTime = 1.f / 60;

template <class Agent>
struct Game {
    Scene scene;
    std::vector<Agent> agents{};
    std::vector<Target> targets{};
    std::vector<double> times{};

    /// `targets` must hold the enemies. Keeps the nanoseconds that it took for each agent.
    void frame() {
        for (const Agent& agent : agents) targets.push_back(agent.asTarget());
        const double spent = bench::nanoseconds([&] {
            scene.update(targets, frameTime);
            for (Agent& agent : agents) agent.tick(scene, frameTime);
        });
        times.push_back(spent / double(agents.size()));
        targets.clear();
    }

    /// The mean of each second, and of those the quickest fifth. The first five are left out.
    double cost() const {
        std::vector<double> seconds;
        for (auto at = times.begin() + 300; times.end() - at >= 60; at += 60)
            seconds.push_back(std::accumulate(at, at + 60, 0.) / 60);
        return bench::undisturbed(seconds);
    }
};

std::vector<Soldier> enlist(const std::vector<Guard>& guards) {
    std::vector<Soldier> soldiers;
    for (const Guard& guard : guards) {
        soldiers.push_back(example::makeSoldier({guard.id(), 0, guard.body}));
        const glm::ivec3 block{guard.body.position / test::Town::blockSide};
        soldiers.back().get<SquadMember>().config.squad = std::uint32_t(block.x * 1000 + block.z);
    }
    return soldiers;
}

/// A squad, or as many Guards, in each block of a town, round a foe whom nothing kills.
void besideGuards(std::size_t perBlock) {
    const test::Town town{80 * test::Town::agentsPerBlock};
    Game<Guard> guards{town.makeScene(), town.populate<Guard>(80 * perBlock)};
    Game<Soldier> soldiers{town.makeScene(), enlist(guards.agents)};
    for (int frame = 0; frame < 900; ++frame) {
        town.addFoes<Guard>(guards.targets, float(frame) * frameTime);
        soldiers.targets = guards.targets;
        guards.frame();
        soldiers.frame();
    }
    std::printf(
        "| A Soldier's tick in a fight, %zu to a block | %.0f ns, %.1f times a Guard's %.0f |\n",
        perBlock, soldiers.cost(), soldiers.cost() / guards.cost(), guards.cost());
}

/// Agents face a wall, behind which as many enemies are packed into a room, all within range.
template <class Agent>
double beforeHiddenCrowd(std::size_t count, Agent (*make)(const Spawn&)) {
    const auto isFree = [](int x, int /*z*/) { return x != 70; };
    Game<Agent> game{Scene{*NavMesh::fromGrid(90, 70, isFree)}};
    Random random{1};
    std::vector<Target> hidden;
    for (std::size_t i = 0; i < count; ++i) {
        const glm::vec3 post{random.between(66, 69), 0, 30 + 10 * float(i) / float(count)};
        game.agents.push_back(make({i, 0, {post, lookRotation(glm::vec3(1, 0, 0))}}));
        const float x = random.between(73, 78);
        hidden.push_back({.id = count + i, .position = {x, 0, random.between(30, 40)}});
    }
    for (int frame = 0; frame < 600; ++frame) {
        game.targets = hidden;
        game.frame();
    }
    return game.cost() * double(count);
}

} // namespace

int main() {
    constexpr auto soldier = [](const Spawn& spawn) {
        Soldier each = example::makeSoldier(spawn);
        each.get<AvoidCrowd>().config.range = 0.01f; // or the crush on this side would be measured
        return each;
    };
    constexpr auto guard = [](const Spawn& spawn) { return example::makeGuard(spawn, {}); };
    std::printf("| Ten times the Guards and hidden enemies, 100 to 1,000 | %.1f times the cost |\n",
                beforeHiddenCrowd<Guard>(1000, guard) / beforeHiddenCrowd<Guard>(100, guard));
    besideGuards(4);
    besideGuards(25);
    std::printf(
        "| Ten times the Soldiers and hidden enemies, 100 to 1,000 | %.1f times the cost |\n",
        beforeHiddenCrowd<Soldier>(1000, soldier) / beforeHiddenCrowd<Soldier>(100, soldier));
}
