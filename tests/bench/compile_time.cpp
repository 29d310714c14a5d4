// How long two programs take to compile at -O2, beside release 1.0.0.

#include "beside_1.0/builds.hpp"

#include <cstdio>
#include <fstream>
#include <string>

namespace {

using bench::secondsFor;

constexpr int rounds = 3;

/// A game that ticks one type of agent in five places, each with a handler of its own.
constexpr const char* fiveTickSites = R"(
#include <agents/guard.hpp>
#include <wits/host/scene.hpp>

void tickEverywhere(example::Guard* guards, wits::Scene& scene, int* counts) {
    guards[0].tick(scene, 0.01f, [&](const wits::StateChanged&) { ++counts[0]; });
    guards[1].tick(scene, 0.01f, [&](const wits::TargetSpotted&) { ++counts[1]; });
    guards[2].tick(scene, 0.01f, [&](const wits::TargetLost&) { ++counts[2]; });
    guards[3].tick(scene, 0.01f, [&](const wits::WaypointReached&) { ++counts[3]; });
    guards[4].tick(scene, 0.01f, [&](const wits::DoorUsed&) { ++counts[4]; });
})";

/// The commands take turns, so that a busy spell on the machine slows all alike.
void compare(const char* program, const std::string& atRelease, const std::string& headerOnly,
             const std::string& compiled) {
    std::vector<double> before, after, once;
    for (int round = 0; round < rounds; ++round) {
        before.push_back(secondsFor(atRelease));
        after.push_back(secondsFor(headerOnly));
        once.push_back(secondsFor(compiled));
    }
    const auto report = [&](const char* way, double seconds) {
        std::printf(
            "| Compiling %s, %s | %.1f s, %.1f times as quick as release 1.0.0 (%.1f s) |\n",
            program, way, seconds, bench::median(before) / seconds, bench::median(before));
    };
    report("header-only", bench::median(after));
    report("with `wits::compiled`", bench::median(once));
}

} // namespace

int main(int /*count*/, char** arguments) {
    const bench::Builds builds{arguments[0]};
    std::printf("| Compiling `wits.cpp`, once | %.1f s |\n", builds.librarySeconds);

    const std::string readme =
        bench::forShell(builds.root / "tests/promises/1.0/manual/readme-1.cpp");
    compare("and linking the README's program", builds.atRelease + readme,
            builds.headerOnly + readme, builds.compiled + readme + " wits.o");

    std::ofstream("sites.cpp") << fiveTickSites;
    compare("a file with five tick sites", builds.atRelease + "-c sites.cpp",
            builds.headerOnly + "-c sites.cpp", builds.compiled + "-c sites.cpp");
}
