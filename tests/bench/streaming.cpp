// An hour in a level 2 km across, of which only the tiles round a moving player are loaded: on a
// NavMesh that is swapped, and on a Detour mesh with many tiles.

#include "stopwatch.hpp"

#include <adapters/streamed_detour.hpp>
#include <agents/guard.hpp>
#include <wits/host/scene.hpp>

#include <cstdio>
#include <set>

namespace {
using namespace wits;

constexpr float cellSize = 5.f; // m
constexpr int tileCells = test::StreamedDetour::tileCells;
constexpr float tileSize = cellSize * tileCells;
constexpr int loadedEachWay = 2; // tiles beyond the player's own
constexpr float stepTime = 0.1f; // s
constexpr int guardCount = 30;
constexpr int escortCount = 10; // of those, the ones whose beat moves with the player

using Tiles = std::set<std::pair<int, int>>;

/// Streets run along every third row and column of cells, with houses on half of what is left.
bool isFree(int x, int z) {
    return x % 3 == 0 || z % 3 == 0 ||
           Random{std::uint64_t(x) * 1000 + std::uint64_t(z)}.chance(0.5f);
}

std::pair<int, int> tileAt(const glm::vec3& point) {
    return {int(point.x / tileSize), int(point.z / tileSize)};
}

/// Two laps of a circle that nearly fills the level, at 3 m/s.
glm::vec3 playerAt(float shareOfHour) {
    return glm::vec3(1000, 0, 1000) +
           yawed(glm::vec3(870, 0, 0), shareOfHour * 4 * halfTurn<float>);
}

Tiles tilesRound(const glm::vec3& player) {
    const auto [column, row] = tileAt(player);
    Tiles tiles;
    for (int z = -loadedEachWay; z <= loadedEachWay; ++z) {
        for (int x = -loadedEachWay; x <= loadedEachWay; ++x) tiles.insert({column + x, row + z});
    }
    return tiles;
}

struct OnNavMesh {
    void stream(const Tiles& /*before*/, const Tiles& now) {
        std::vector<glm::vec3> vertices;
        std::vector<std::uint32_t> indices;
        for (const auto& [column, row] : now) {
            for (int cell = 0; cell < tileCells * tileCells; ++cell) {
                const int x = column * tileCells + cell % tileCells;
                const int z = row * tileCells + cell / tileCells;
                if (!isFree(x, z)) continue;
                for (const glm::ivec2 corner :
                     {glm::ivec2(0, 0), {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}) {
                    indices.push_back(static_cast<std::uint32_t>(vertices.size()));
                    vertices.push_back(glm::vec3(x + corner.x, 0, z + corner.y) * cellSize);
                }
            }
        }
        scene.setMesh(*NavMesh::fromTriangles(vertices, indices));
    }

    Scene& world() { return scene; }
    void beginFrame() { scene.update({}, stepTime); }

    Scene scene;
};

struct OnDetour {
    void stream(const Tiles& before, const Tiles& now) {
        for (const auto& tile : before) {
            if (!now.contains(tile)) tiles.unload(tile.first, tile.second);
        }
        for (const auto& tile : now) {
            if (!before.contains(tile)) tiles.load(tile.first, tile.second);
        }
        detour.noticeChanges();
    }

    OnDetour& world() { return *this; }
    static void beginFrame() {}

    DetourNavigator& navigator() { return detour; }
    const Doors& doors() const { return noDoors; }
    static void post(const DoorRequest& /*request*/) {}
    static std::span<const Target> targets() { return {}; }
    static bool lineOfSight(const glm::vec3& /*from*/, const glm::vec3& /*to*/) { return true; }

    test::StreamedDetour tiles{cellSize, 2048, isFree};
    DetourNavigator detour = *DetourNavigator::fromMesh(tiles.mesh());
    Doors noDoors;
};

/// A guard with a beat of about 100 m beside the player's way. It is spawned when its post loads.
struct Beat {
    Beat(int number, Random& random) : isEscort(number < escortCount) {
        const float share = float(number - escortCount) / (guardCount - escortCount) / 2;
        const std::array waypoints = crossingsNear(playerAt(isEscort ? 0.f : share), random);
        guard =
            example::makeGuard({.id = std::uint64_t(number), .body = {waypoints[0]}}, waypoints);
        if (!isEscort) return;
        guard.get<ChaseAndPatrol>().config.patrolSpeed = 5;
        guard.get<ChaseAndPatrol>().config.waitTime = 0;
    }

    static std::array<glm::vec3, 4> crossingsNear(const glm::vec3& middle, Random& random) {
        std::array<glm::vec3, 4> crossings{};
        for (glm::vec3& crossing : crossings) {
            const float x = random.between(-50.f, 50.f);
            const glm::vec3 spot = middle + glm::vec3(x, 0, random.between(-50.f, 50.f));
            crossing = flattened(glm::floor(spot / (3 * cellSize)) * (3 * cellSize) + cellSize / 2);
        }
        return crossings;
    }

    example::Guard guard;
    bool isEscort = false;
    bool isSpawned = false;
};

struct Tally {
    double walked = 0; ///< m
    int waypoints = 0;
    int waits = 0;
    int jumps = 0;
    int inWalls = 0;
    int idleOnLoadedGround = 0;
    int stuck = 0;
    int leftBehind = 0;

    int faults() const { return jumps + inWalls + idleOnLoadedGround + stuck + leftBehind; }
};

bool isNearFreeGround(const glm::vec3& point) {
    const auto isFreeAt = [&](float x, float z) {
        return isFree(int((point.x + x) / cellSize), int((point.z + z) / cellSize));
    };
    return isFreeAt(0.01f, 0.01f) || isFreeAt(-0.01f, 0.01f) || isFreeAt(0.01f, -0.01f) ||
           isFreeAt(-0.01f, -0.01f);
}

void tick(Beat& beat, auto& world, const Tiles& loaded, Tally& tally) {
    const glm::vec3 before = beat.guard.body.position;
    const bool hasGround = loaded.contains(tileAt(before));
    beat.isSpawned = beat.isSpawned || hasGround;
    if (!beat.isSpawned) return;
    beat.guard.tick(
        world, stepTime, [&](const WaypointReached&) { ++tally.waypoints; },
        [&](const GroundUnloaded&) { ++tally.waits; });
    const float step = distance(before, beat.guard.body.position);
    tally.walked += double(step);
    // One that walks back from just beyond the edge may add a stride to its last step.
    tally.jumps += step > 2 * beat.guard.get<Walk>().config.maxSpeed * stepTime;
    tally.inWalls += !isNearFreeGround(beat.guard.body.position);
    tally.idleOnLoadedGround += hasGround && beat.guard.intent().progress == Progress::waiting;
    tally.leftBehind += beat.isEscort && !hasGround;
    tally.stuck += beat.guard.intent().progress == Progress::stuck;
}

/// Returns the number of faults.
int runHour(const char* name, auto&& ground) {
    constexpr int frames = 36'000;
    Random random{1};
    std::vector<Beat> beats;
    beats.reserve(guardCount);
    for (int number = 0; number < guardCount; ++number) beats.emplace_back(number, random);
    Tally tally;
    Tiles loaded;
    std::vector<double> streamings;
    for (int frame = 0; frame < frames; ++frame) {
        const glm::vec3 player = playerAt(float(frame) / frames);
        if (frame == 0 || tileAt(player) != tileAt(playerAt(float(frame - 1) / frames))) {
            const Tiles before = std::exchange(loaded, tilesRound(player));
            streamings.push_back(bench::nanoseconds([&] { ground.stream(before, loaded); }));
        }
        ground.beginFrame();
        for (Beat& beat : beats) {
            if (beat.isEscort && frame % 100 == 0)
                beat.guard.get<ChaseAndPatrol>().setWaypoints(Beat::crossingsNear(player, random));
            tick(beat, ground.world(), loaded, tally);
        }
    }
    std::printf("| An hour of streaming on %s | %zu changes of %.1f ms; %d guards walk %.0f km, "
                "reach %d waypoints and wait for ground %d times; "
                "ticks with a jump %d, in a wall %d, waiting on loaded ground %d, stuck %d, "
                "with an escort left behind %d |\n",
                name, streamings.size(), bench::median(streamings) / 1e6, guardCount,
                tally.walked / 1e3, tally.waypoints, tally.waits, tally.jumps, tally.inWalls,
                tally.idleOnLoadedGround, tally.stuck, tally.leftBehind);
    return tally.faults();
}

} // namespace

int main() {
    const int faults = runHour("a NavMesh", OnNavMesh{});
    return faults + runHour("Detour", OnDetour{}) == 0 ? 0 : 1;
}
