#include "levels.hpp"

#include <support/allocations.hpp>

#include <thread>

namespace test::paths {
using namespace wits;
using namespace levels;

glm::vec3 anywhereIn(float side, Random& random) {
    const float x = random.between(0, side);
    const float z = random.between(0, side);
    return {x, 0, z};
}

/// A field of 60 by 60 cells, a fifth of them blocked, with a door across the middle of it.
NavMesh rubble() {
    Random random{7};
    const auto isFree = [&](int, int) { return random.chance(0.8f); };
    return built(
        NavMesh::fromGrid(60, 60, isFree, {}, {.doors = {{{30.5f, 0, 10}, {30.5f, 0, 50}}}}));
}

TEST_CASE("A path over an unevenly cut floor has no bends") {
    Triangles level;
    const std::array<float, 5> cuts{0, 1.3f, 7, 7.9f, 20};
    for (std::size_t x = 0; x < 4; ++x) {
        const float z = 3.f + 4.1f * static_cast<float>(x);
        level.floor({cuts[x], 0, 0}, {cuts[x + 1], 0, z})
            .floor({cuts[x], 0, z}, {cuts[x + 1], 0, 20});
    }
    const Path path = PathFinder{level.mesh()}.find({0.5f, 0, 0.5f}, {19.5f, 0, 12.5f});
    CHECK(path.status == PathStatus::complete);
    CHECK(path.corners.size() == 2);
    CHECK(path.length == doctest::Approx(22.472));
}

TEST_CASE("A path through vertices and along edges has no false corners") {
    for (const float shift : {0.f, 5000.f}) {
        const glm::vec3 origin{shift, 0, shift};
        Triangles level;
        for (int cell = 0; cell < 16; ++cell) {
            const glm::vec3 low = origin + glm::vec3(cell % 4, 0, cell >> 2);
            level.floor(low, low + glm::vec3(1, 0, 1));
        }
        PathFinder finder{level.mesh()};
        CHECK(finder.find(origin, origin + glm::vec3(4, 0, 4)).corners.size() == 2);
        CHECK(
            finder.find(origin + glm::vec3(1, 0, 0), origin + glm::vec3(1, 0, 4)).corners.size() ==
            2);
    }
    PathFinder pastPillars{drawn({".......", ".#.#.#.", ".#####.", "......."})};
    CHECK(pastPillars.find({0.5f, 0, 1.5f}, {6.5f, 0, 1.2f}).corners.size() == 4);
}

TEST_CASE("A path to another floor stays on its own") {
    PathFinder finder{Triangles{}.floor({0, 0, 0}, {4, 0, 4}).floor({0, 3, 0}, {4, 3, 4}).mesh()};
    const Path path = finder.find({2, 0.1f, 2}, {2, 3, 2});
    CHECK(path.status == PathStatus::partial);
    for (const glm::vec3& corner : path.corners) CHECK(corner.y == 0.f);
}

TEST_CASE("A path to the floor above takes the ramp") {
    Triangles level;
    level.floor({0, 0, 0}, {4, 0, 2}).floor({0, 0, 2}, {4, 0, 4}).floor({4, 0, 0}, {8, 3, 2});
    level.floor({8, 3, 0}, {10, 3, 4}).floor({0, 3, 2}, {8, 3, 4});
    const Path path = PathFinder{level.mesh()}.find({1, 0, 3}, {1, 3, 3});
    CHECK(path.status == PathStatus::complete);
    CHECK(path.length == doctest::Approx(std::sqrt(10.0) + 4 + std::sqrt(50.0)));
    REQUIRE(path.corners.size() == 4);
    CHECK(path.corners[2] == glm::vec3(8, 3, 2));
}

TEST_CASE("A path that cannot reach its goal ends as near as it can and says why") {
    PathFinder finder{Triangles{}.floor({0, 0, 0}, {4, 0, 4}).floor({6, 0, 0}, {10, 0, 4}).mesh()};
    const Path across = finder.find({1, 0, 2}, {8, 0, 2});
    CHECK(across.status == PathStatus::partial);
    CHECK(isAt(across.corners.back(), {4, 0, 2}));
    CHECK(across.length == doctest::Approx(3));

    const Path beyond = finder.find({1, 0, 2}, {30, 0, 3});
    CHECK(beyond.status == PathStatus::goalOffMesh);
    CHECK(isAt(beyond.corners.back(), {4, 0, 3}));
    CHECK(finder.find({1, 0, 2}, {4.3f, 1.5f, 2}).status == PathStatus::complete);
    CHECK(finder.find({1, 0, 2}, {4.3f, 0, 2}, {.sideReach = 0.1f}).status ==
          PathStatus::goalOffMesh);
    CHECK(finder.find({1, 0, 2}, {3, 1.5f, 2}, {.heightReach = 1}).status ==
          PathStatus::goalOffMesh);

    const float notANumber = std::nanf("");
    for (const glm::vec3& bad : {glm::vec3(-9, 0, 2), glm::vec3(notANumber), glm::vec3(3e38f)}) {
        const Path path = finder.find(bad, {1, 0, 2});
        CHECK(path.status == PathStatus::startOffMesh);
        CHECK(path.corners.empty());
    }
    CHECK(finder.find({1, 0, 2}, glm::vec3(notANumber)).corners.empty());
}

TEST_CASE("A path does not slip between walls that meet at a vertex") {
    CHECK(PathFinder{drawn({".#", "#."})}.find({0.5f, 0, 0.5f}, {1.5f, 0, 1.5f}).status ==
          PathStatus::partial);
    const Path round =
        PathFinder{drawn({".#.", "#..", "..."})}.find({1.5f, 0, 1.5f}, {0.5f, 0, 0.5f});
    CHECK(round.status == PathStatus::partial);
}

TEST_CASE("A search that runs out of work ends at a point on the way") {
    PathFinder finder{rubble()};
    const glm::vec3 from{3.5f, 0, 3.5f};
    const glm::vec3 to{55.5f, 0, 57.5f};
    const Path whole = finder.find(from, to);
    const Path cut = finder.find(from, to, {.workLimit = 6});
    REQUIRE(whole.status == PathStatus::complete);
    CHECK(cut.status == PathStatus::outOfWork);
    CHECK(cut.corners.size() <= 7);
    CHECK(finder.find(cut.corners.back(), to).length < whole.length - 1);
    CHECK(finder.find(from, to, {.workLimit = 100'000}).corners == whole.corners);
}

TEST_CASE("Queries allocate nothing even from a fresh copy") {
    const NavMesh mesh = rubble();
    const MeshNavigator original{mesh};
    MeshNavigator navigator = original;
    PathFinder finder{mesh};
    Path path;
    finder.find({}, {}, path);
    Random random{1};
    std::array<Corner, 4> corners;
    std::array<WallSegment, 4> walls;
    const std::size_t before = allocationCount();
    for (std::uint64_t i = 0; i < 200; ++i) {
        const SurfacePoint from{anywhereIn(60, random)};
        const glm::vec3 to = anywhereIn(60, random);
        finder.find(from.position, to, path);
        navigator.route({.from = from, .to = to, .targetId = i}, corners);
        navigator.randomPoint(from, 100, random);
        navigator.wallsNear(from, 100, walls);
        navigator.slide(from, to);
        navigator.lineOfSight(from.position, to);
    }
    CHECK(allocationCount() == before);
}

/// Every number of the answers to a fixed run of requests, asked in the given order.
std::vector<float> answersOf(MeshNavigator navigator, std::size_t stride) {
    constexpr std::size_t count = 601;
    std::vector<float> answers(4 * count);
    for (std::size_t step = 0; step < count; ++step) {
        const std::size_t i = step * stride % count;
        Random random{i};
        Random target{i / 40};
        const std::array<DoorState, 1> doors{
            {{i % 40 < 20 ? DoorStatus::open : DoorStatus::locked}}};
        navigator.setDoors(doors);
        RouteRequest request{.from = {anywhereIn(60, random)}, .to = anywhereIn(60, target)};
        if (i % 5 != 0) request.targetId = i / 40;
        std::array<Corner, 3> corners;
        answers[4 * i] = navigator.route(request, corners).length;
        for (std::size_t k = 0; k < 3; ++k) answers[4 * i + k + 1] = corners[k].position.x;
    }
    return answers;
}

TEST_CASE("Routes do not depend on the thread or on what was asked before") {
    const MeshNavigator navigator{rubble()};
    std::vector<float> shuffled;
    std::thread other{[&] { shuffled = answersOf(navigator, 173); }};
    const std::vector<float> inOrder = answersOf(navigator, 1);
    other.join();
    CHECK(inOrder == shuffled);
}

TEST_CASE("A route that does not fit its span is the start of the whole path") {
    const NavMesh mesh = drawn({"...#...", ".#.#.#.", ".#...#."});
    const glm::vec3 from{0.5f, 0, 2.5f};
    const glm::vec3 to{6.5f, 0, 2.5f};
    const Path path = PathFinder{mesh}.find(from, to);
    REQUIRE(path.corners.size() == 8);
    MeshNavigator navigator{mesh};
    std::array<Corner, 7> corners;
    CHECK_FALSE(navigator.route({.from = {from}, .to = to}, corners).truncated);
    const Route route = navigator.route({.from = {from}, .to = to}, std::span(corners).first(3));
    CHECK(route.truncated);
    CHECK(route.cornerCount == 3);
    CHECK(route.length == path.length);
    CHECK(route.end == to);
    CHECK(corners[2].position == path.corners[3]);
}

TEST_CASE("A field too open to store its visibility gives the same paths as its corner does") {
    const auto isFree = [](int x, int z) {
        return x % 8 != 2 + z / 8 * 7 % 4 || z % 8 != 2 + x / 8 * 5 % 3;
    };
    const NavMesh field = built(NavMesh::fromGrid(400, 400, isFree));
    const NavMesh corner = built(NavMesh::fromGrid(96, 96, isFree));
    REQUIRE_FALSE(field.report().storesVisibility);
    REQUIRE(corner.report().storesVisibility);
    PathFinder scanning{field};
    PathFinder stored{corner};
    Random random{2};
    int bent = 0;
    for (int i = 0; i < 400; ++i) {
        const glm::vec3 from = anywhereIn(96, random);
        const glm::vec3 to = anywhereIn(96, random);
        const Path path = stored.find(from, to);
        CHECK(scanning.find(from, to).length == doctest::Approx(path.length).epsilon(1e-6));
        bent += path.corners.size() > 2;
    }
    CHECK(bent > 150);
}

} // namespace test::paths
