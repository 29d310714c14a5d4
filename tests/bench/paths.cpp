// Shortest paths beside Detour: speed, memory and build time on real maps, and on very large ones.

#include "detour_tile.hpp"
#include "path_race.hpp"
#include "stopwatch.hpp"

#include <wits/nav/mesh_navigator.hpp>
#include <wits/nav/path_finder.hpp>

#include <benchmark/benchmark.h>

#include <cstdio>
#include <functional>

namespace {
using namespace wits;
using bench::DetourFinder;
using bench::readMap;
using bench::require;
using test::maps::Trip;
using Trips = std::vector<Trip>;

/// Keeps the best processor time of each benchmark's repetitions.
class BestTimes : public benchmark::ConsoleReporter {
public:
    BestTimes() : ConsoleReporter(OO_None) {}

    void ReportRuns(const std::vector<Run>& runs) override {
        if (runs[0].run_type != Run::RT_Iteration) return;
        const auto isFaster = [](const Run& a, const Run& b) {
            return a.GetAdjustedCPUTime() < b.GetAdjustedCPUTime();
        };
        const Run& best = *std::min_element(runs.begin(), runs.end(), isFaster);
        seconds[best.run_name.function_name] = best.GetAdjustedCPUTime() * 1e-9;
        ConsoleReporter::ReportRuns({best});
    }

    std::map<std::string, double> seconds;
};

void addBenchmark(const std::string& name, std::function<void()> work) {
    const auto run = [work = std::move(work)](benchmark::State& state) {
        while (state.KeepRunning()) work();
    };
    benchmark::RegisterBenchmark(name.c_str(), run)->MinTime(0.03)->Repetitions(9);
}

/// Makes every hundredth polygon of an OBJ a door, and shuts the same ones in Detour's tile.
MeshOptions shutDoors(const std::string& objText, dtNavMesh& tile) {
    MeshOptions options;
    std::istringstream lines{objText};
    const dtPolyRef base = tile.getPolyRefBase(std::as_const(tile).getTile(0));
    std::uint32_t polygon = 0;
    for (std::string line; std::getline(lines, line);) {
        if (line.rfind("f ", 0) != 0) continue;
        const bool isDoor = polygon % 100 == 50;
        if (isDoor) tile.setPolyFlags(base | polygon, 0);
        const auto triangles =
            static_cast<std::size_t>(std::count(line.begin(), line.end(), ' ') - 2);
        options.faceDoors.insert(options.faceDoors.end(), triangles,
                                 isDoor ? polygon / 100 : noDoor);
        ++polygon;
    }
    return options;
}

NavMesh meshOf(const ObjMesh& obj, const MeshOptions& options = {}) {
    const Result<NavMesh> mesh = NavMesh::fromTriangles(obj.vertices, obj.indices, options);
    require(static_cast<bool>(mesh), mesh.error().message.c_str());
    return *mesh;
}

/// One set of trips on one map, for both libraries.
class Race {
public:
    Race(const std::string& map, const std::string& trips, bool withDoors)
        : name_(trips + (withDoors ? ", 1% of polygons shut" : "")),
          tile_(readMap(map + ".merged.obj")),
          obj_(*parseObj(readMap(map + (withDoors ? ".merged.obj" : ".obj")))),
          finder_(meshOf(obj_, withDoors ? shutDoors(readMap(map + ".merged.obj"), *tile_.mesh())
                                         : MeshOptions{})),
          detour_(tile_.mesh()), doors_(finder_.mesh().doorCount(), {DoorStatus::locked}) {
        finder_.setDoors(doors_);
        // Trips that Detour cannot finish are left out: they would make it search the whole map.
        for (const Trip& trip : test::maps::tripsIn(readMap(trips + ".tsv"))) {
            finder_.find(trip.from, trip.to, path_);
            require(withDoors || trip.isMatchedBy(path_.length), "a path is not the shortest");
            const double theirs = detour_.find(trip);
            if (theirs < 0 || path_.status != PathStatus::complete) continue;
            trips_.push_back(trip);
            excess_ += path_.length > 0 ? theirs / double(path_.length) - 1 : 0;
        }
        addBenchmark(name_ + "/wits", [this] {
            for (const Trip& trip : trips_) finder_.find(trip.from, trip.to, path_);
        });
        addBenchmark(name_ + "/Detour", [this] {
            for (const Trip& trip : trips_) benchmark::DoNotOptimize(detour_.find(trip));
        });
    }

    void addBuilds() {
        addBenchmark(name_ + "/build wits", [this] { meshOf(obj_); });
        spareTile_.emplace(readMap(name_ + ".merged.obj"));
        addBenchmark(name_ + "/build Detour", [this] { spareTile_->build(); });
    }

    void print(BestTimes& times) const {
        const auto count = static_cast<double>(trips_.size());
        const double ours = times.seconds[name_ + "/wits"] * 1e6 / count;
        const double theirs = times.seconds[name_ + "/Detour"] * 1e6 / count;
        std::printf("| Path on %s | %.1f µs, %.1f times as fast as Detour (%.1f µs), whose paths "
                    "are %.1f%% longer |\n",
                    name_.c_str(), ours, theirs / ours, theirs, 100 * excess_ / count);
        if (!spareTile_) return;
        const double built = times.seconds[name_ + "/build wits"] * 1e3;
        const double tiled = times.seconds[name_ + "/build Detour"] * 1e3;
        std::printf("| Building %s | %.0f ms, %.1f times Detour's tile (%.1f ms) |\n",
                    name_.c_str(), built, built / tiled, tiled);
        const auto bytes = static_cast<double>(finder_.mesh().memoryUsed());
        std::printf("| Memory of %s | %.1f MB, %.1f times Detour's tile (%.1f MB) |\n",
                    name_.c_str(), bytes / 1e6, bytes / tile_.bytes(), tile_.bytes() / 1e6);
    }

private:
    std::string name_;
    bench::DetourTile tile_;
    std::optional<bench::DetourTile> spareTile_;
    ObjMesh obj_;
    PathFinder finder_;
    DetourFinder detour_;
    std::vector<DoorState> doors_;
    Trips trips_;
    Path path_;
    double excess_ = 0;
};

/// 5,000 chasers all over the map ask the way to one target, which has just moved.
void printChase() {
    MeshNavigator navigator{meshOf(*parseObj(readMap("iron-harvest.obj")))};
    const Trips trips = test::maps::tripsIn(readMap("iron-harvest.tsv"));
    std::vector<SurfacePoint> chasers;
    for (std::size_t i = 0; i < 5000; ++i)
        chasers.push_back(*navigator.nearest({trips[i % trips.size()].from}, 1));
    const auto timeOf = [&](std::optional<std::uint64_t> targetId) {
        std::vector<double> rounds;
        for (std::size_t round = 1; round <= 5; ++round) {
            rounds.push_back(bench::nanoseconds([&] {
                std::array<Corner, 6> corners;
                for (const SurfacePoint& chaser : chasers) {
                    navigator.route(
                        {.from = chaser, .to = trips[round * 300].to, .targetId = targetId},
                        corners);
                }
            }));
        }
        return bench::median(rounds) / 5000e3;
    };
    std::printf("| Route for each of 5,000 chasers of one target on iron-harvest | %.1f µs sharing "
                "a search, %.1f µs alone |\n",
                timeOf(1), timeOf(std::nullopt));
}

void printLarge(const char* name, auto&& build) {
    std::optional<NavMesh> mesh;
    const double built = bench::nanoseconds([&] { mesh = build(); });
    PathFinder finder{*mesh};
    Random random{1};
    const auto somewhere = [&] {
        const std::vector<glm::vec3> outline =
            mesh->polygon(random.below(static_cast<std::uint32_t>(mesh->polygonCount())));
        return (outline[0] + outline[1] + outline[2]) / 3.f;
    };
    constexpr int count = 100;
    Path path;
    const double searched = bench::nanoseconds([&] {
        for (int i = 0; i < count; ++i) {
            const glm::vec3 from = somewhere();
            finder.find(from, somewhere(), path);
        }
    });
    std::printf("| %s | built in %.2f s, %.0f MB; a random path takes %.2f ms |\n", name,
                built / 1e9, static_cast<double>(mesh->memoryUsed()) / 1e6, searched / count / 1e6);
}

ObjMesh tenAuroras() {
    const ObjMesh aurora = *parseObj(readMap("aurora.obj"));
    ObjMesh all;
    for (int copy = 0; copy < 10; ++copy) {
        const auto first = static_cast<std::uint32_t>(all.vertices.size());
        for (const std::uint32_t index : aurora.indices) all.indices.push_back(first + index);
        for (const glm::vec3& v : aurora.vertices)
            all.vertices.push_back(v + glm::vec3(1100 * (copy % 4), 0, 800 * (copy >> 2)));
    }
    return all;
}

NavMesh pillarField(bool scattered) {
    Random random{3};
    std::vector<bool> pillars(std::size_t{800} * 800);
    for (std::size_t i = 0; i < 10'000; ++i) {
        const std::size_t x = i % 100 * 8 + 1 + (scattered ? random.below(6) : 0);
        const std::size_t z = i / 100 * 8 + 1 + (scattered ? random.below(6) : 0);
        pillars[z * 800 + x] = true;
    }
    const auto isFree = [&](int x, int z) {
        return !pillars[static_cast<std::size_t>(z) * 800 + static_cast<std::size_t>(x)];
    };
    return *NavMesh::fromGrid(800, 800, isFree);
}

/// Rolling hills, where no two triangles merge, with a hole here and there.
ObjMesh millionTriangles() {
    constexpr std::uint32_t side = 710;
    ObjMesh hills;
    Random random{5};
    for (std::uint32_t z = 0; z <= side; ++z) {
        for (std::uint32_t x = 0; x <= side; ++x) {
            hills.vertices.emplace_back(x, 3 * sine(0.2f * float(x)) * sine(0.13f * float(z)), z);
            if (x == side || z == side || random.chance(0.001f)) continue;
            const std::uint32_t i = z * (side + 1) + x;
            hills.indices.insert(hills.indices.end(),
                                 {i, i + 1, i + side + 2, i, i + side + 2, i + side + 1});
        }
    }
    return hills;
}

void printLargeMaps() {
    printLarge("Ten times aurora", [obj = tenAuroras()] { return meshOf(obj); });
    printLarge("10,000 pillars in rows", [] { return pillarField(false); });
    printLarge("10,000 scattered pillars", [] { return pillarField(true); });
    printLarge("A million triangles of hills", [obj = millionTriangles()] { return meshOf(obj); });
}

void runRaces() {
    std::array<Race, 5> races{{{"iron-harvest", "iron-harvest", false},
                               {"iron-harvest", "iron-harvest.near", false},
                               {"aurora", "aurora", false},
                               {"iron-harvest", "iron-harvest", true},
                               {"aurora", "aurora", true}}};
    races[0].addBuilds();
    races[2].addBuilds();
    BestTimes times;
    benchmark::RunSpecifiedBenchmarks(&times);
    for (const Race& race : races) race.print(times);
    printChase();
}

} // namespace

/// With the argument `races` or `large`, runs only that half.
int main(int argc, char** argv) {
    if (std::getenv("WITS_DATA_DIR") == nullptr) {
        std::puts("| Paths | skipped: WITS_DATA_DIR is not set |");
        return 0;
    }
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    // Mixed, the repetitions of both libraries meet the same spells of a busy machine.
    std::string mixed = "--benchmark_enable_random_interleaving=true";
    std::vector<char*> arguments(argv, argv + argc);
    arguments.insert(arguments.begin() + 1, mixed.data());
    argv = arguments.data();
    ++argc;
    benchmark::Initialize(&argc, argv);
    const std::string half = argc > 1 ? argv[1] : "";
    if (half != "large") runRaces();
    if (half != "races") printLargeMaps();
}
