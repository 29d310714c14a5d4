// How long two programs take to compile at -O2, beside release 1.0.0, which git must hold.

#include "stopwatch.hpp"

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

namespace {

namespace fs = std::filesystem;

constexpr const char* release = "737500c";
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

std::string forShell(const fs::path& path) { return "'" + path.string() + "'"; }

double secondsFor(const std::string& command) {
    return 1e-9 * bench::nanoseconds([&] {
               if (std::system(command.c_str()) != 0) std::exit(1);
           });
}

/// The command that compiles with $CXX, or c++, on the headers under `tree`.
std::string compiler(const fs::path& tree) {
    return "${CXX:-c++} -std=c++20 -O2 -I" + forShell(tree / "include") + " -I" +
           forShell(tree / "examples") + " ";
}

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
    const fs::path root = fs::absolute(__FILE__).parent_path() / "../..";
    const fs::path work = fs::absolute(std::string(arguments[0]) + "-files");
    fs::create_directories(work);
    fs::current_path(work);
    secondsFor("git -C " + forShell(root) + " archive " + release + " include examples | tar -x");
    std::ofstream("sites.cpp") << fiveTickSites;

    const std::string compiled = compiler(root) + "-DWITS_COMPILED ";
    const double library = secondsFor(compiled + "-c " + forShell(root / "include/wits/wits.cpp"));
    std::printf("| Compiling `wits.cpp`, once | %.1f s |\n", library);

    const std::string readme = forShell(root / "tests/promises/1.0/manual/readme-1.cpp");
    compare("and linking the README's program", compiler(work) + readme, compiler(root) + readme,
            compiled + readme + " wits.o");
    compare("a file with five tick sites", compiler(work) + "-c sites.cpp",
            compiler(root) + "-c sites.cpp", compiled + "-c sites.cpp");
}
