// What walkers in a town's streets cost beside release 1.0.0, and what they get done; and paths.

#include "beside_1.0/builds.hpp"

#include <cstdio>
#include <fstream>
#include <map>

namespace {

struct Figures {
    double cost = 1e18; ///< ns a tick
    double pace = 0.0;  ///< m/s
    int bites = 0;
};

using ByKind = std::map<std::string, Figures>;

void playAndKeepQuickest(const std::string& program, ByKind& kinds) {
    bench::secondsFor("./" + program + " >figures.txt");
    std::ifstream lines("figures.txt");
    std::string kind;
    for (Figures figures; lines >> kind >> figures.cost >> figures.pace >> figures.bites;) {
        if (figures.cost < kinds[kind].cost) kinds[kind] = figures;
    }
}

} // namespace

int main(int /*count*/, char** arguments) {
    const bench::Builds builds{arguments[0]};
    const std::string source = bench::forShell(builds.root / "tests/bench/beside_1.0/streets.cpp") +
                               " -I" + bench::forShell(builds.root / "tests");
    bench::secondsFor(builds.atRelease + source + " -o release");
    bench::secondsFor(builds.compiled + source + " wits.o -o today");

    ByKind release, today;
    for (int round = 0; round < 3; ++round) {
        playAndKeepQuickest("release", release);
        playAndKeepQuickest("today", today);
    }
    for (const auto& [kind, before] : release) {
        const Figures& now = today[kind];
        if (now.pace == 0) {
            std::printf("| A path on %s | %.2f times as fast as release 1.0.0 |\n", kind.c_str(),
                        before.cost / now.cost);
            continue;
        }
        std::printf("| 2,000 of the %s in streets | %.0f ns a tick, %.2f times as fast as release "
                    "1.0.0; %.2f m/s against %.2f, %d bites against %d |\n",
                    kind.c_str(), now.cost, before.cost / now.cost, now.pace, before.pace,
                    now.bites, before.bites);
    }
}
