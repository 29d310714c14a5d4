// What each example agent's tick costs beside release 1.0.0, header-only and with wits.cpp.

#include "beside_1.0/builds.hpp"

#include <cstdio>
#include <fstream>
#include <map>

namespace {

constexpr int rounds = 7;

/// Nanoseconds, by the agent's name.
using Costs = std::map<std::string, double>;

void runAndKeepQuickest(const std::string& program, Costs& costs) {
    bench::secondsFor("./" + program + " >costs.txt");
    std::ifstream lines("costs.txt");
    std::string agent;
    for (double cost = 0.0; lines >> agent >> cost;) {
        double& quickest = costs.try_emplace(agent, cost).first->second;
        quickest = std::min(quickest, cost);
    }
}

} // namespace

int main(int /*count*/, char** arguments) {
    const bench::Builds builds{arguments[0]};
    const std::string source = bench::forShell(builds.root / "tests/bench/beside_1.0/ticks.cpp") +
                               " -I" + bench::forShell(builds.root / "tests");
    bench::secondsFor(builds.atRelease + source + " -o release");
    bench::secondsFor(builds.headerOnly + source + " -o header-only");
    bench::secondsFor(builds.compiled + source + " wits.o -o compiled");

    Costs release, headerOnly, compiled;
    for (int round = 0; round < rounds; ++round) {
        runAndKeepQuickest("release", release);
        runAndKeepQuickest("header-only", headerOnly);
        runAndKeepQuickest("compiled", compiled);
    }
    for (const auto& [agent, cost] : release) {
        std::printf(
            "| %s's tick, times release 1.0.0's: header-only; with `wits::compiled` | %.2f; "
            "%.2f |\n",
            agent.c_str(), headerOnly[agent] / cost, compiled[agent] / cost);
    }
    constexpr double mostForAce = 1.5;
    return headerOnly["Ace"] <= mostForAce * release["Ace"] ? 0 : 1;
}
