// Paths on finely cut ground beside the same outline from a grid, and with costs beside without.

#include "stopwatch.hpp"

#include <nav/maps.hpp>
#include <nav/muddy.hpp>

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
    PathOptions options{};
    std::vector<double> rounds{};

    void run() {
        Path path;
        const double all = secondsFor([&] {
            for (const Trip& trip : trips) finder.find(trip.from, trip.to, path, options);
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

void printCostsBesideNone(const char* name, const NavMesh& mesh, const std::vector<Trip>& trips,
                          std::size_t costlyArea) {
    Runner even{PathFinder{mesh}, {trips.begin(), trips.begin() + 200}};
    Runner costly = even;
    costly.options.areaCosts[costlyArea] = 3;
    race(costly, even);
    std::printf("| Path with costs, %s | %.0f µs, %.1f times as slow as without |\n", name,
                costly.microseconds(), costly.microseconds() / even.microseconds());
}

MeshOptions patchesAt(const std::vector<Trip>& trips, std::size_t count) {
    MeshOptions zones;
    for (std::size_t i = 1; i <= count; ++i) {
        const glm::vec3 p = trips[trips.size() - i].from;
        zones.areas.push_back(
            {{p, p + glm::vec3(5, 0, 0), p + glm::vec3(5, 0, 5), p + glm::vec3(0, 0, 5)}, 1});
    }
    return zones;
}

void printCosts() {
    test::muddy::Country woods{Terrain{316}.plant(0.01f, 7)};
    Random random{8};
    for (int i = 0; i < 500; ++i) {
        const std::uint32_t x = random.below(311);
        woods.paint(x, random.below(311), 5, 5, 1);
    }
    printCostsBesideNone("woods with 500 patches of mud", woods.ground.grid(woods.zones),
                         tripsOn(woods.ground), 1);
    woods.zones = {};
    for (std::uint32_t at = 30; at < 316; at += 60) {
        woods.paint(at, 0, 4, 316, 1);
        woods.paint(0, at, 316, 4, 1);
    }
    printCostsBesideNone("woods with ten cheap roads", woods.ground.grid(woods.zones),
                         tripsOn(woods.ground), 0);
    if (std::getenv("WITS_DATA_DIR") == nullptr) return;
    const ObjMesh obj = *parseObj(readMap("iron-harvest.obj"));
    std::vector<Trip> trips = test::maps::tripsIn(readMap("iron-harvest.tsv"));
    for (std::size_t i = 0; i < 200; ++i)
        trips[i] = trips[i * trips.size() / 200]; // they are listed by length
    printCostsBesideNone("iron-harvest with 100 patches of mud",
                         *NavMesh::fromTriangles(obj.vertices, obj.indices, patchesAt(trips, 100)),
                         trips, 1);
}

void printCostsBesideLattice() {
    std::vector<float> ratios;
    for (std::uint64_t seed = 1000; seed < 1060; ++seed) {
        for (const float ratio : test::muddy::costRatios(48, seed)) ratios.push_back(ratio);
    }
    std::sort(ratios.begin(), ratios.end());
    std::printf("| Cost of %zu paths over that of a fine grid's cheapest | median %.3f, 99th "
                "centile %.3f, worst %.3f |\n",
                ratios.size(), double(ratios[ratios.size() / 2]),
                double(ratios[ratios.size() * 99 / 100]), double(ratios.back()));
}

} // namespace

/// With the argument `fine` or `costs`, runs only that half.
int main(int argc, char** argv) {
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    const std::string half = argc > 1 ? argv[1] : "";
    if (half != "fine") {
        printCosts();
        printCostsBesideLattice();
    }
    if (half == "costs") return 0;
    printBesideGrid("flat with a wall", Terrain{316}.divide());
    printBesideGrid("hilly with a wall", Terrain{316, 3}.divide());
    printBesideGrid("hilly and wooded", Terrain{316, 3}.plant(0.01f, 7));
    printBesideGrid("hilly and wooded with a wall", Terrain{316, 3}.plant(0.01f, 7).divide());
    if (std::getenv("WITS_DATA_DIR") != nullptr) printBesideAurora();
}
