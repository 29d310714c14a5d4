// Prints what a frame costs for each example agent, in nanoseconds an agent. It uses only what
// release 1.0.0 has, so that it can be built on those headers and on today's.

#include "../stopwatch.hpp"

#include <support/town.hpp>

#include <cstdio>
#include <numeric>

namespace {

constexpr std::size_t agentCount = 1000;
constexpr std::size_t frames = 90;
constexpr int rounds = 4;

template <class Agent>
struct Game {
    const test::Town& town;
    wits::Scene scene;
    std::vector<Agent> agents = town.populate<Agent>(agentCount);
    float time = 0.f;
    int changes = 0;

    double frame(float deltaTime) {
        std::vector<wits::Target> targets;
        if constexpr (!std::is_same_v<Agent, example::Villager>) {
            town.addFoes<Agent>(targets, time += deltaTime);
            test::addAsTargets(agents, targets);
        }
        return bench::nanoseconds([&] {
            scene.update(targets, deltaTime);
            for (Agent& agent : agents) {
                agent.tick(scene, deltaTime, [&](const wits::StateChanged&) { ++changes; });
            }
        });
    }
};

/// Every round plays the same frames, and each frame counts at its quickest.
template <class Agent>
void measure(const char* name, bool usesMesh) {
    const test::Town town{agentCount};
    Game<Agent> start{town, usesMesh ? town.makeScene() : wits::Scene{}};
    for (int i = 0; i < 20; ++i) start.frame(0.1f);
    std::vector<double> quickest(frames, 1e18);
    for (int round = 0; round < rounds; ++round) {
        Game<Agent> game = start;
        for (double& cost : quickest) cost = std::min(cost, game.frame(1.f / 60));
    }
    const double total = std::accumulate(quickest.begin(), quickest.end(), 0.0);
    std::printf("%s %.1f\n", name, total / (frames * agentCount));
}

} // namespace

int main() {
    measure<example::Fighter>("Fighter", false);
    measure<example::Turret>("Turret", false);
    measure<example::Guard>("Guard", true);
    measure<example::Biter>("Biter", true);
    measure<example::Villager>("Villager", false);
    measure<example::Ace>("Ace", false);
}
