// Blockers beside DetourTileCache on iron-harvest: changes, paths, and chasers of a walled-in
// target. Then great numbers of them on open ground.

#include "detour_tile_cache.hpp"
#include "path_race.hpp"
#include "stopwatch.hpp"

#include <wits/nav/mesh_navigator.hpp>
#include <wits/nav/path_finder.hpp>

#include <deque>

namespace {
using namespace wits;
using test::maps::Trip;
using Trips = std::vector<Trip>;

constexpr int rounds = 7;

/// The quickest of several timings, in microseconds for each of `count` things.
struct Best {
    double micros = 1e30;

    void time(std::size_t count, auto&& work) {
        micros = std::min(micros, bench::nanoseconds(work) / 1e3 / static_cast<double>(count));
    }
};

struct Crate {
    static glm::vec3 half() { return glm::vec3(1); }

    glm::vec3 centre{0.f};
    float yaw = 0.f;
};

/// Spread evenly over the floor, and turned at random.
std::vector<Crate> cratesOn(const NavMesh& mesh, float reach, std::size_t count, Random random) {
    const MeshNavigator ground{mesh};
    std::vector<Crate> crates;
    while (crates.size() < count) {
        const glm::vec3 spot{random.between(-reach, reach), 0, random.between(-reach, reach)};
        if (ground.nearest({spot}, 0))
            crates.push_back({spot + upAxis(), random.between(0.f, 6.28f)});
    }
    return crates;
}

/// A change counts until paths can be asked for again.
struct Ours {
    explicit Ours(const NavMesh& mesh) : map(mesh), finder(mesh) {}

    void put(std::size_t id, const Crate& crate) {
        bench::require(bool(blockers.set(id, Blocker::box(crate.centre, Crate::half(), crate.yaw))),
                       "a crate was refused");
    }

    void remove(std::size_t id) { blockers.remove(id); }

    void update() {
        map.update(blockers);
        finder.setBlockers(map);
    }

    double find(const Trip& trip) {
        finder.find(trip.from, trip.to, path);
        return path.status == PathStatus::complete ? double(path.length) : -1;
    }

    Blockers blockers;
    BlockerMap map;
    PathFinder finder;
    Path path;
};

struct Theirs {
    Theirs(const ObjMesh& obj, int tileCells)
        : cache(obj, tileCells, 0.3f), finder(cache.mesh(), 0.5f) {}

    void put(std::size_t id, const Crate& crate) {
        remove(id);
        obstacles[id] = cache.add(crate.centre, Crate::half(), crate.yaw);
    }

    void remove(std::size_t id) { cache.remove(std::exchange(obstacles[id], 0)); }
    void update() { cache.update(); }
    double find(const Trip& trip) { return finder.find(trip); }

    bench::DetourTileCache cache;
    bench::DetourFinder finder;
    std::vector<dtObstacleRef> obstacles = std::vector<dtObstacleRef>(1000);
};

struct Times {
    Best adding, moving, removing, path;
};

/// Adds crates one by one, finds the paths, pushes each crate a little, and removes them.
void runRound(auto& side, std::span<const Crate> crates, const Trips& trips, Times& times) {
    const auto forEach = [&](Best& best, auto&& change) {
        best.time(crates.size(), [&] {
            for (std::size_t id = 0; id < crates.size(); ++id) {
                change(id);
                side.update();
            }
        });
    };
    forEach(times.adding, [&](std::size_t id) { side.put(id, crates[id]); });
    times.path.time(trips.size(), [&] {
        for (const Trip& trip : trips) side.find(trip);
    });
    forEach(times.moving, [&](std::size_t id) {
        side.put(id, {crates[id].centre + glm::vec3(0.3f, 0, 0.1f), crates[id].yaw});
    });
    forEach(times.removing, [&](std::size_t id) { side.remove(id); });
}

/// Trips that Detour cannot finish are left out: they would make it search the whole map.
void keepFinished(auto& side, std::span<const Crate> crates, Trips& trips) {
    for (std::size_t id = 0; id < crates.size(); ++id) {
        side.put(id, crates[id]);
        side.update();
    }
    std::erase_if(trips, [&](const Trip& trip) { return side.find(trip) < 0; });
    for (std::size_t id = 0; id < crates.size(); ++id) {
        side.remove(id);
        side.update();
    }
}

/// For each figure, DetourTileCache has whichever of its tile sizes is quickest.
void race(Ours& ours, std::deque<Theirs>& rivals, std::span<const Crate> crates, Trips trips) {
    keepFinished(ours, crates, trips);
    for (Theirs& theirs : rivals) keepFinished(theirs, crates, trips);
    Times mine;
    Times others;
    for (int round = 0; round < rounds; ++round) {
        runRound(ours, crates, trips, mine);
        for (Theirs& theirs : rivals) runRound(theirs, crates, trips, others);
    }
    const auto print = [&](const char* what, Best Times::*figure) {
        const double time = (mine.*figure).micros;
        std::printf("| %s %zu boxes | %.0f µs, %.1f times as fast as DetourTileCache (%.0f µs) |\n",
                    what, crates.size(), time, (others.*figure).micros / time,
                    (others.*figure).micros);
    };
    print("Adding each of", &Times::adding);
    print("Moving each of", &Times::moving);
    print("Removing each of", &Times::removing);
    print("A path among", &Times::path);
}

/// 200 chasers all over the map ask the way to a target that moves, with four walls round it or
/// with no blockers at all.
void chase(const NavMesh& mesh, const Trips& trips) {
    MeshNavigator navigator{mesh};
    BlockerMap map{mesh};
    std::array<double, 2> totals{};
    for (std::size_t scene = 0; scene < 20; ++scene) {
        const glm::vec3 target = trips[scene * 20].to;
        Blockers pen;
        for (std::size_t id = 0; id < 4; ++id) {
            const float yaw = float(id) * halfTurn<float> / 2;
            (void)pen.set(
                id, Blocker::box(target + yawed(glm::vec3(0, 1, 2.5f), yaw), {3, 1, 0.5f}, yaw));
        }
        for (const bool isPenned : {false, true}) {
            map.update(isPenned ? pen : Blockers{});
            navigator.setBlockers(map);
            Best best;
            for (int round = 0; round < rounds; ++round) {
                RouteRequest request{.to = target + glm::vec3(0.01f * float(round)), .targetId = 1};
                best.time(200, [&] {
                    std::array<Corner, 4> corners;
                    for (const Trip& trip : std::span(trips).first(200)) {
                        request.from = {trip.from};
                        navigator.route(request, corners);
                    }
                });
            }
            totals[isPenned ? 1 : 0] += best.micros / 20;
        }
    }
    std::printf("| Route for each of 200 chasers of a walled-in target | %.1f µs, %.1f times that "
                "with no blockers (%.1f µs) |\n",
                totals[1], totals[1] / totals[0], totals[0]);
}

void openGround(std::size_t count) {
    const NavMesh mesh =
        *NavMesh::fromGrid(1, 1, [](int, int) { return true; }, {.cellSize = 1000});
    const std::vector<Crate> crates = cratesOn(mesh, 1000, count + 200, Random{2});
    Ours ours{mesh};
    Best adding;
    adding.time(count, [&] {
        for (std::size_t id = 0; id < count; ++id) ours.put(id, crates[id]);
        ours.update();
    });
    Best path;
    path.time(10, [&] {
        for (std::size_t i = count; i < count + 20; i += 2)
            ours.find({crates[i].centre, crates[i + 1].centre});
    });
    std::printf("| %zu boxes on a square kilometre | laid at once in %.0f ms; a random path takes "
                "%.1f ms |\n",
                count, adding.micros * double(count) / 1e3, path.micros / 1e3);
}

} // namespace

int main() {
    if (std::getenv("WITS_DATA_DIR") == nullptr) {
        std::puts("| Blockers | skipped: WITS_DATA_DIR is not set |");
        return 0;
    }
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    const ObjMesh obj = *parseObj(bench::readMap("iron-harvest.obj"));
    const NavMesh mesh = *NavMesh::fromTriangles(obj.vertices, obj.indices);
    Trips trips;
    const Trips all = test::maps::tripsIn(bench::readMap("iron-harvest.tsv"));
    for (std::size_t i = 0; i < all.size(); i += 4) trips.push_back(all[i]);

    Ours ours{mesh};
    std::deque<Theirs> rivals;
    for (const int tileCells : {32, 48}) rivals.emplace_back(obj, tileCells);
    for (const std::size_t count : {200U, 1000U})
        race(ours, rivals, cratesOn(mesh, 120, count, Random{count}), trips);
    chase(mesh, trips);
    for (const std::size_t count : {10'000U, 30'000U}) openGround(count);
}
