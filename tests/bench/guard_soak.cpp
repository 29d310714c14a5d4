// One simulated hour of 100 guards and an intruder on each exported mesh.
// Arguments: [Hz] [seconds].

#include <support/rounds.hpp>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>

namespace {

/// Prints one row, and returns whether the guards kept to the mesh and kept going.
bool soak(const std::string& folder, const char* name, int hz, double seconds) {
    std::ostringstream text;
    text << std::ifstream(folder + "/exported/" + name + ".obj", std::ios::binary).rdbuf();
    const auto obj = wits::parseObj(text.str());
    const auto mesh = obj ? wits::NavMesh::fromTriangles(obj->vertices, obj->indices)
                          : wits::Result<wits::NavMesh>{obj.error()};
    if (!mesh) {
        std::fprintf(stderr, "%s: %s\n", name, mesh.error().message.c_str());
        return false;
    }
    test::Rounds rounds{*obj, *mesh, 100};
    rounds.run(hz, seconds);
    std::printf(
        "| 100 guards for %.0f s on %s | %zu of %zu ticks off the mesh, longest stall %.1f s, "
        "%zu waypoints reached, %zu given up, %zu chases, stuck %zu times |\n",
        seconds, name, rounds.ticksOffMesh, rounds.ticks, rounds.longestStall,
        rounds.waypointsReached, rounds.waypointsGivenUp, rounds.chases, rounds.stuckEvents);
    return rounds.ticksOffMesh == 0 && rounds.longestStall <= 10;
}

} // namespace

int main(int count, char** arguments) {
    const char* folder = std::getenv("WITS_DATA_DIR");
    if (folder == nullptr) {
        std::puts("skipped: WITS_DATA_DIR is not set");
        return 0;
    }
    const int hz = count > 1 ? std::atoi(arguments[1]) : 30;
    const double seconds = count > 2 ? std::atof(arguments[2]) : 3600;
    if (hz < 0 || !(seconds > 0)) {
        std::fputs("usage: guard_soak [Hz, or 0 for uneven steps] [seconds]\n", stderr);
        return 2;
    }
    bool passed = true;
    for (const char* name : test::exportedMeshes)
        passed = soak(folder, name, hz, seconds) && passed;
    return passed ? 0 : 1;
}
