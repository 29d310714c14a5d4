#include <wits/adapters/detour.hpp>
#include <wits/nav/doors.hpp>
#include <wits/nav/mesh_navigator.hpp>

#include <agents/guard.hpp>
#include <support/clock.hpp>

#include <DetourNavMeshBuilder.h>
#include <doctest/doctest.h>

#include <array>
#include <limits>
#include <string_view>

namespace test::detour {
using namespace wits;
using doctest::Approx;

// A row is z and a column x. The floor rises by 1 in 4 along x, and '~' is area 2. The last two
// columns are an island, joined by a one-way link.
constexpr std::array<std::string_view, 7> plan{
    "..........#..", //
    "..........#..", //
    "...####...#..", //
    "...#......#..", //
    "...#..##..#..", //
    "......#~..#..", //
    "......#~..#..", //
};
constexpr int width = 13;
constexpr int depth = 7;

char cellAt(int x, int z) {
    if (x < 0 || z < 0 || x >= width || z >= depth) return '#';
    return plan[static_cast<std::size_t>(z)][static_cast<std::size_t>(x)];
}

glm::vec3 at(float x, float z) { return {x, x / 4, z}; }

/// One square polygon for each free cell, in the layout that Recast gives Detour.
struct Squares {
    std::vector<unsigned short> vertices;
    std::vector<unsigned short> polygons;
    std::vector<unsigned char> areas;

    Squares() {
        for (int i = 0; i < (width + 1) * (depth + 1); ++i) {
            append(vertices, {i % (width + 1), i % (width + 1), i / (width + 1)});
        }
        for (int i = 0; i < width * depth; ++i) {
            const int x = i % width;
            const int z = i / width;
            if (cellAt(x, z) == '#') continue;
            append(polygons, {i + z, i + z + width + 1, i + z + width + 2, i + z + 1});
            append(polygons, {index(x - 1, z), index(x, z + 1), index(x + 1, z), index(x, z - 1)});
            areas.push_back(cellAt(x, z) == '~' ? 2 : 0);
        }
    }

    static void append(std::vector<unsigned short>& list, std::initializer_list<int> values) {
        for (const int value : values) list.push_back(static_cast<unsigned short>(value));
    }

    static int index(int x, int z) {
        if (cellAt(x, z) == '#') return 0xffff;
        int count = 0;
        for (int i = 0; i < z * width + x; ++i)
            count += cellAt(i % width, i / width) != '#' ? 1 : 0;
        return count;
    }
};

void build(dtNavMesh& mesh) {
    const Squares squares;
    const std::vector<unsigned short> flags(squares.areas.size(), 1);
    const float linkEnds[] = {9.5f, 9.5f / 4, 0.5f, 11.5f, 11.5f / 4, 0.5f};
    const float linkRadius = 0.3f;
    const unsigned char zero = 0;
    const unsigned linkId = 42;
    dtNavMeshCreateParams params{};
    params.verts = squares.vertices.data();
    params.vertCount = static_cast<int>(squares.vertices.size() / 3);
    params.polys = squares.polygons.data();
    params.polyAreas = squares.areas.data();
    params.polyFlags = params.offMeshConFlags = flags.data();
    params.polyCount = static_cast<int>(flags.size());
    params.nvp = 4;
    params.offMeshConVerts = linkEnds;
    params.offMeshConRad = &linkRadius;
    params.offMeshConAreas = params.offMeshConDir = &zero;
    params.offMeshConUserID = &linkId;
    params.offMeshConCount = 1;
    params.bmax[0] = params.bmax[1] = params.bmax[2] = width;
    params.walkableHeight = 2;
    params.walkableClimb = 0.4f;
    params.cs = 1;
    params.ch = 0.25f;
    unsigned char* data = nullptr;
    int size = 0;
    REQUIRE(dtCreateNavMeshData(&params, &data, &size));
    REQUIRE(dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)));
}

struct World {
    dtNavMesh mesh;
    DetourNavigator detour;
    Doors noDoors;

    explicit World(const DetourOptions& options = {})
        : detour((build(mesh), *DetourNavigator::fromMesh(mesh, options))) {}

    DetourNavigator& navigator() { return detour; }
    const Doors& doors() const { return noDoors; }
    static void post(const DoorRequest& /*request*/) {}
    static std::span<const Target> targets() { return {}; }
    static bool lineOfSight(const glm::vec3& /*from*/, const glm::vec3& /*to*/) { return true; }
};

bool isOnFloor(const glm::vec3& point) {
    bool isFree = false;
    for (const glm::vec2 nudge : {glm::vec2(1, 1), {1, -1}, {-1, 1}, {-1, -1}}) {
        const glm::vec2 spot = toGround(point) + nudge * 1e-3f + 1.f;
        isFree =
            isFree || cellAt(static_cast<int>(spot.x) - 1, static_cast<int>(spot.y) - 1) != '#';
    }
    return isFree && std::abs(point.y - point.x / 4) < 1e-3f;
}

TEST_CASE("the example guard patrols a Detour mesh and takes its link") {
    for (const int hz : frameRates) {
        CAPTURE(hz);
        World world;
        const std::vector<glm::vec3> waypoints{at(0.5f, 0.5f), at(4.5f, 3.5f), at(8.5f, 6.5f)};
        example::Guard guard = example::makeGuard({.body = {.position = at(1, 6)}}, waypoints);
        std::array<bool, 3> reached{};
        for (Clock clock{hz}; clock.runsUntil(90);) {
            guard.tick(world, clock.deltaTime);
            if (!isOnFloor(guard.body.position)) FAIL("off the floor");
            for (std::size_t i = 0; i < 3; ++i) {
                reached[i] = reached[i] || distance(guard.body.position, waypoints[i]) <= 1;
            }
        }
        CHECK(reached == std::array{true, true, true});

        const glm::vec3 island = at(12, 6);
        guard = example::makeGuard({.body = guard.body}, {&island, 1});
        for (Clock clock{hz}; clock.runsUntil(25);) guard.tick(world, clock.deltaTime);
        CHECK(distance(guard.body.position, island) <= 1);
    }
}

TEST_CASE("Detour's moves and walls agree with a NavMesh of the same floor") {
    World world;
    MeshNavigator ours{
        *NavMesh::fromGrid(width, depth, [](int x, int z) { return cellAt(x, z) != '#'; })};
    Random random{3};
    SurfacePoint from{at(1.3f, 1.4f)};
    for (int i = 0; i < 500; ++i) {
        const auto drawn = world.detour.randomPoint(from, 4, random, {.usesLinks = false});
        REQUIRE(drawn);
        CHECK(length(flattened(drawn->position - from.position)) <= 4);
        CHECK((isOnFloor(drawn->position) && drawn->position.x <= 10));
        from = *drawn;

        const SurfacePoint flat = *ours.nearest({flattened(from.position)}, 0.1f);
        const glm::vec3 to = from.position + yawed(forwardAxis() * 3.f, random.between(-3.f, 3.f));
        const SurfaceMove ray = world.detour.raycast(from, to);
        const SurfaceMove expected = ours.raycast(flat, to);
        CHECK(distance(flattened(ray.end.position), expected.end.position) < 0.01f);
        CHECK(distance(ray.normal, expected.normal) < 1e-3f);
        CHECK(isOnFloor(ray.end.position));
        CHECK(isOnFloor(world.detour.slide(ray.end, to).end.position));

        std::array<WallSegment, 4> walls;
        const bool hasWall = ours.wallsNear(flat, 0.7f, walls) > 0;
        REQUIRE((world.detour.wallsNear(from, 0.7f, walls) > 0) == hasWall);
        if (!hasWall) continue;
        const glm::vec3 middle = (walls[0].from + walls[0].to) / 2.f;
        CHECK(ours.nearest({flattened(middle + walls[0].normal / 4.f)}, 0.01f));
    }
}

TEST_CASE("a move on a Detour mesh slides along a wall and can leave it again") {
    World world;
    const SurfaceMove move = world.detour.slide({at(1, 0.5f)}, at(8, -1));
    CHECK(distance(move.end.position, at(8, 0)) < 1e-4f);
    CHECK((move.blocked && move.normal == glm::vec3(0, 0, 1)));
    CHECK_FALSE(world.detour.raycast(move.end, at(2, 1)).blocked);
    CHECK_FALSE(world.detour.slide(move.end, at(2, 1)).blocked);
    CHECK_FALSE(world.detour.nearest({at(5, -1)}, 0.9f));
    CHECK(world.detour.nearest({at(5, -1)}, 1e18f));
}

TEST_CASE("a Detour route says why it falls short") {
    World world;
    std::array<Corner, 8> corners;
    const auto route = [&](const glm::vec3& from, const glm::vec3& to,
                           const PathOptions& options = {}) {
        return world.detour.route({.from = {from}, .to = to, .options = options}, corners);
    };
    const Route round = route(at(2.5f, 3), at(4.5f, 3.5f));
    CHECK(round.status == PathStatus::complete);
    CHECK(round.cornerCount == 3);
    CHECK(round.length == Approx(std::sqrt(4.25) + 1 + std::sqrt(2.5)));

    REQUIRE(route(at(8, 0.5f), at(12, 0.5f)).cornerCount == 3);
    CHECK((corners[0].kind == CornerKind::linkStart && corners[1].kind == CornerKind::linkEnd));
    CHECK(corners[0].id == 42);
    CHECK(route(at(8, 0.5f), at(12, 0.5f), {.usesLinks = false}).status == PathStatus::barred);
    CHECK(route(at(9, 6), at(7.5f, 6.5f), {.avoidedAreas = 4}).status == PathStatus::barred);

    const Route back = route(at(12, 3.5f), at(8, 3.5f));
    CHECK(back.status == PathStatus::partial);
    CHECK(back.end.x == Approx(11));
    CHECK(route(at(1, 1), at(1, -5)).status == PathStatus::goalOffMesh);
    CHECK(route(at(1, -5), at(1, 1)).status == PathStatus::startOffMesh);
    CHECK(route(at(1, 1), glm::vec3(std::numeric_limits<float>::quiet_NaN())).cornerCount == 0);
    CHECK(route(at(0, 6), at(9, 6), {.workLimit = 3}).status == PathStatus::outOfWork);
    CHECK(world.detour.route({.from = {at(2.5f, 3)}, .to = at(4.5f, 3.5f)}, {corners.data(), 1})
              .truncated);

    world.detour.filter.setExcludeFlags(1);
    CHECK(route(at(1, 1), at(2, 1)).status == PathStatus::startOffMesh);
}

TEST_CASE("a Detour mesh may lie mirrored or turned in the host's world") {
    World world{{.xAxis = {0, 0, -1}, .zAxis = {-1, 0, 0}}};
    const SurfaceMove ray = world.detour.raycast({{-3.5f, 0.25f, -1}}, {-3.5f, 0, -9});
    CHECK(distance(ray.end.position, {-3.5f, 0.75f, -3}) < 1e-3f);
    CHECK(ray.normal == glm::vec3(0, 0, 1));
    CHECK_FALSE(DetourNavigator::fromMesh(world.mesh, {.xAxis = {0, 1, 0}}));
    CHECK_FALSE(DetourNavigator::fromMesh(world.mesh, {.searchNodes = 0}));
}

TEST_CASE("a Detour route that starts or stops on a link's end keeps the link") {
    World world;
    std::array<Corner, 4> corners;
    const Route route =
        world.detour.route({.from = {at(9.5f, 0.5f)}, .to = at(11.5f, 0.5f)}, corners);
    REQUIRE(route.cornerCount == 3);
    CHECK(corners[0].kind == CornerKind::linkStart);
    CHECK(corners[1].kind == CornerKind::linkEnd);
    CHECK(corners[1].id == 42);
}

TEST_CASE("a DetourNavigator follows a filter that the host keeps") {
    World world;
    dtQueryFilter own;
    world.detour.useFilter(&own);
    CHECK(world.detour.nearest({at(1, 1)}, 1));
    own.setExcludeFlags(1);
    CHECK_FALSE(world.detour.nearest({at(1, 1)}, 1));
}

} // namespace test::detour
