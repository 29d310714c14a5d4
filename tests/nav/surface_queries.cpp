#include "levels.hpp"

namespace test::surface_queries {
using namespace wits;
using namespace levels;

/// A floor, a ramp up from it, and a gallery back over it at a height of 3.
NavMesh gallery() {
    Triangles level;
    level.floor({0, 0, 0}, {4, 0, 4}).floor({4, 0, 0}, {8, 3, 2});
    return level.floor({8, 3, 0}, {10, 3, 4}).floor({0, 3, 2}, {8, 3, 4}).mesh();
}

TEST_CASE("The nearest point is on the right floor and within the radius") {
    const MeshNavigator navigator{gallery()};
    CHECK(navigator.mesh()->report().islands == 1);
    CHECK(isAt(navigator.nearest({{1, 1, 3}}, 5)->position, {1, 0, 3}));
    CHECK(isAt(navigator.nearest({{1, 2, 3}}, 5)->position, {1, 3, 3}));
    CHECK(isAt(navigator.nearest({{6, 2, 1}}, 5)->position, {6, 1.5f, 1}));
    CHECK(isAt(navigator.nearest({{-2, 0, 1}}, 2.1f)->position, {0, 0, 1}));
    CHECK_FALSE(navigator.nearest({{-2, 0, 1}}, 1.9f));
    CHECK_FALSE(navigator.nearest({glm::vec3(std::nanf(""))}, 5));
}

TEST_CASE("A stale polygon hint changes no answer") {
    const MeshNavigator navigator{gallery()};
    for (const std::uint64_t hint : {0U, 1U, 2U, 3U, 4U, 5U, 4'000'000'000U}) {
        CHECK(isAt(navigator.slide({{1, 3, 3}, hint}, {6, 0, 3}).end.position, {6, 3, 3}));
        CHECK(isAt(navigator.slide({{1, 0, 3}, hint}, {6, 0, 3}).end.position, {4, 0, 3}));
    }
}

TEST_CASE("A slide follows walls and height where a ray stops") {
    const MeshNavigator navigator{gallery()};
    const SurfaceMove ray = navigator.raycast({{3, 0, 1}}, {7, 0, -1});
    CHECK(ray.blocked);
    CHECK(isAt(ray.end.position, {5, 0.75f, 0}));
    CHECK(isAt(ray.normal, {0, 0, 1}));
    const SurfaceMove slid = navigator.slide({{3, 0, 1}}, {7, 0, -1});
    CHECK(slid.blocked);
    CHECK(isAt(slid.end.position, {7, 2.25f, 0}));
    CHECK(isAt(navigator.slide({{1, 0, 2}}, {-5, 0, -1}).end.position, {0, 0, 0}));
    CHECK_FALSE(navigator.raycast({{0, 0, 0}}, {10, 0, 0}).blocked);
    CHECK(navigator.slide({{1, 0, 2}}, glm::vec3(std::nanf(""))).end.position ==
          glm::vec3(1, 0, 2));
}

TEST_CASE("Pressing along a slanted wall loses no speed even far from the origin") {
    for (const float shift : {0.f, 20'000.f}) {
        const glm::vec3 origin{shift, 0, shift};
        const glm::vec3 along{0.8f, 0, 0.6f};
        const glm::vec3 across{-0.6f, 0, 0.8f};
        Triangles level;
        for (int i = 0; i < 20; ++i) {
            const glm::vec3 a = origin + along * static_cast<float>(i);
            level.add(a, a + along, a + across).add(a + along, a + along + across, a + across);
        }
        const MeshNavigator navigator{level.mesh()};
        SurfacePoint walker{origin + across * 0.5f};
        for (int i = 0; i < 150; ++i)
            walker = navigator.slide(walker, walker.position + (along - across) * 0.1f).end;
        CHECK(isAt(walker.position, origin + along * 15.f, shift == 0 ? 1e-3f : 0.2f));
    }
}

TEST_CASE("No slide however long goes through a thin wall") {
    Triangles level;
    const MeshNavigator navigator{
        level.floor({0, 0, 0}, {5, 0, 5}).floor({5.2f, 0, 0}, {9, 0, 5}).mesh()};
    Random random{1};
    SurfacePoint walker{{1, 0, 1}};
    for (int i = 0; i < 1000; ++i) {
        const glm::vec3 heading = yawed(forwardAxis(), random.between(-3.2f, 3.2f));
        walker = navigator.slide(walker, walker.position + heading * random.between(0, 30)).end;
        REQUIRE(walker.position.x <= 5.f);
    }
}

TEST_CASE("Random points are evenly spread within the radius") {
    Triangles hills; // whose faces are small, and cannot merge
    for (int cell = 0; cell < 100; ++cell) {
        const glm::vec3 low(45 + cell % 10, 0.02f * static_cast<float>(cell % 2),
                            45 + (cell - cell % 10) * 0.1);
        hills.floor(low, {low.x + 1, 0.02f - low.y, low.z + 1});
    }
    for (const NavMesh& mesh : {Triangles{}.floor({0, 0, 0}, {100, 0, 100}).mesh(), hills.mesh()}) {
        MeshNavigator navigator{mesh};
        Random random{1};
        const glm::vec3 centre{50.3f, 0, 50};
        int inner = 0;
        for (int i = 0; i < 4000; ++i) {
            const float away =
                distance(navigator.randomPoint({centre}, 2, random)->position, centre);
            REQUIRE(away <= 2.f);
            inner += away < 1.f;
        }
        CHECK(inner == doctest::Approx(1000).epsilon(0.08));
    }
}

TEST_CASE("Random points can be reached") {
    MeshNavigator navigator{
        drawn({"..#..", "..#..", "....."}, {.doors = {{{2.5f, 0, 2}, {2.5f, 0, 3}}}})};
    const std::array<DoorState, 1> doors{{{DoorStatus::locked, 1}}};
    navigator.setDoors(doors);
    Random random{1};
    int beyond = 0;
    for (int i = 0; i < 200; ++i) {
        CHECK(navigator.randomPoint({{1, 0, 1}}, 9, random)->position.x <= 2.2f);
        beyond += navigator.randomPoint({{1, 0, 1}}, 9, random, {.keys = 1})->position.x > 3.f;
    }
    CHECK(beyond > 60);
    CHECK_FALSE(navigator.randomPoint({{-5, 0, 1}}, 1, random));
}

TEST_CASE("The walls near a point come nearest first and only from its own floor") {
    MeshNavigator navigator{gallery()};
    std::array<WallSegment, 8> walls;
    REQUIRE(navigator.wallsNear({{1, 0, 2.5f}}, 1.6f, walls) == 2);
    CHECK(isAt(walls[0].normal, {1, 0, 0}));
    CHECK(isAt(walls[1].normal, {0, 0, -1}));
    CHECK(walls[1].from.y == 0.f);
    REQUIRE(navigator.wallsNear({{2, 0, 3.5f}}, 9, std::span(walls).first(1)) == 1);
    CHECK(walls[0].to.z == 4.f);
    CHECK(navigator.wallsNear({{2, 0, 2}}, 9, {}) == 0);
}

TEST_CASE("Sight is stopped by walls floors and crests") {
    const MeshNavigator navigator{gallery()};
    CHECK(navigator.lineOfSight({1, 1.7f, 3}, {3, 1.7f, 1}));
    CHECK(navigator.lineOfSight({1, 1.7f, 1}, {9, 4.7f, 1}));
    CHECK(navigator.lineOfSight({1, 0, 1}, {7, 2.25f, 1}));
    CHECK_FALSE(navigator.lineOfSight({1, 1.7f, 1}, {9.9f, 3.1f, 1}));
    CHECK_FALSE(navigator.lineOfSight({1, 1.7f, 3}, {2, 4.7f, 3}));
    CHECK_FALSE(navigator.lineOfSight({2, 4.7f, 3}, {1, 1.7f, 3}));

    const MeshNavigator rooms{drawn({".#.", "..."})};
    CHECK_FALSE(rooms.lineOfSight({0.5f, 1, 0.5f}, {2.5f, 1, 0.5f}));
    CHECK(rooms.lineOfSight({-0.3f, 1, 1.5f}, {2.5f, 1, 1.5f}));
    CHECK_FALSE(rooms.lineOfSight({-3, 1, 1.5f}, {2.5f, 1, 1.5f}));
}

TEST_CASE("An eye just under a ceiling sees along its own floor") {
    const MeshNavigator navigator{
        Triangles{}.floor({0, 0, 0}, {9, 0, 4}).floor({0, 2, 0}, {4, 2, 4}).mesh()};
    CHECK(navigator.lineOfSight({1, 1.9f, 2}, {8, 1, 2}));
    CHECK(navigator.lineOfSight({8, 1, 2}, {1, 1.9f, 2}));
    CHECK_FALSE(navigator.lineOfSight({1, 1, 2}, {3, 3, 2}));
}

TEST_CASE("A navigator with no mesh is open ground") {
    MeshNavigator navigator;
    Random random{1};
    CHECK(navigator.mesh() == nullptr);
    CHECK(navigator.lineOfSight({0, 0, 0}, {9, 9, 9}));
    CHECK(navigator.raycast({{0, 2, 0}}, {9, 0, 0}).end.position == glm::vec3(9, 2, 0));
    CHECK(distance(navigator.randomPoint({{5, 2, 5}}, 1, random)->position, {5, 2, 5}) <= 1.f);
}

} // namespace test::surface_queries
