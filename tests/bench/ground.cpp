// Paths on finely cut ground, beside the same outline from a grid and beside a real map.

#include "stopwatch.hpp"

#include <nav/maps.hpp>
#include <nav/terrain.hpp>

#include <cstdio>
#include <ctime>
#include <fstream>

namespace {
using namespace wits;
using test::maps::Trip;
using test::terrain::Terrain;

/// Processor time, which other programs disturb less than the clock on the wall.
double secondsFor(auto&& work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// A mesh, some trips on it, and how long one has taken in each round.
struct Runner {
    PathFinder finder;
    std::vector<Trip> trips{};
    std::vector<double> rounds{};

    void run() {
        Path path;
        const double all = secondsFor([&] {
            for (const Trip& trip : trips) finder.find(trip.from, trip.to, path);
        });
        rounds.push_back(all * 1e6 / static_cast<double>(trips.size()));
    }

    double microseconds() const { return bench::undisturbed(rounds); }
};

void race(Runner& first, Runner& second) {
    for (int round = 0; round < 5; ++round) {
        first.run();
        second.run();
    }
}

std::vector<Trip> tripsOn(const Terrain& ground) {
    Random random{11};
    std::vector<Trip> trips(500);
    for (Trip& trip : trips) trip = {ground.somewhere(random), ground.somewhere(random)};
    return trips;
}

void printBesideGrid(const char* name, const Terrain& ground) {
    Runner fine{PathFinder{ground.fine()}, tripsOn(ground)};
    Runner grid{PathFinder{ground.grid()}};
    float worstLength = 0;
    float worstHeight = 0;
    for (const Trip& trip : fine.trips) {
        grid.trips.push_back({flattened(trip.from), flattened(trip.to)});
        const Path path = fine.finder.find(trip.from, trip.to);
        const Path level = grid.finder.find(flattened(trip.from), flattened(trip.to));
        worstLength = greater(worstLength, std::abs(path.length - level.length));
        for (const glm::vec3& corner : path.corners)
            worstHeight =
                greater(worstHeight, std::abs(corner.y - ground.at(corner.x, corner.z).y));
    }
    race(fine, grid);
    std::printf(
        "| Path on 200,000 triangles, %s | %.1f µs, %.2f times the same outline from a grid; "
        "lengths within %.1f mm of its, heights within %.1f mm |\n",
        name, fine.microseconds(), fine.microseconds() / grid.microseconds(),
        1e3 * double(worstLength), 1e3 * double(worstHeight));
}

std::string readMap(const std::string& name) {
    std::ostringstream text;
    text << std::ifstream(std::string(std::getenv("WITS_DATA_DIR")) + "/navmesh/" + name).rdbuf();
    return text.str();
}

void printBesideAurora() {
    const ObjMesh obj = *parseObj(readMap("aurora.obj"));
    Runner aurora{PathFinder{*NavMesh::fromTriangles(obj.vertices, obj.indices)},
                  test::maps::tripsIn(readMap("aurora.tsv"))};
    const Terrain ground = Terrain{710, 3}.plant(0.001f, 5);
    std::optional<NavMesh> mesh;
    const double built = secondsFor([&] { mesh = ground.fine(); });
    Runner hills{PathFinder{*mesh}, tripsOn(ground)};
    race(hills, aurora);
    std::printf("| Path on a million triangles of hills | %.0f µs, %.1f times aurora's %.0f µs; "
                "built in %.1f s, %.0f MB |\n",
                hills.microseconds(), hills.microseconds() / aurora.microseconds(),
                aurora.microseconds(), built, static_cast<double>(mesh->memoryUsed()) / 1e6);
}

} // namespace

int main() {
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    printBesideGrid("flat with a wall", Terrain{316}.divide());
    printBesideGrid("hilly with a wall", Terrain{316, 3}.divide());
    printBesideGrid("hilly and wooded", Terrain{316, 3}.plant(0.01f, 7));
    printBesideGrid("hilly and wooded with a wall", Terrain{316, 3}.plant(0.01f, 7).divide());
    if (std::getenv("WITS_DATA_DIR") != nullptr) printBesideAurora();
}
