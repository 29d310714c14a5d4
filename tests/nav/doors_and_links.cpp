#include "levels.hpp"

namespace test::doors_and_links {
using namespace wits;
using namespace levels;

/// From (1, 0.5) to (11, 0.5) it is 10 through door 0 and 18 round the wall. Door 1 shuts off a
/// closet.
NavMesh twoRoutes() {
    const float round = 0.5f + std::sqrt(8.5f * 8.5f - 4.5f * 4.5f);
    Triangles level;
    level.floor({0, 0, 0}, {5.5f, 0, 10}).floor({6.5f, 0, 0}, {12, 0, 10});
    level.floor({5.5f, 0, 0}, {6.5f, 0, 1}).floor({5.5f, 0, round}, {6.5f, 0, 10});
    level.floor({12, 0, 4}, {15, 0, 5});
    return level.mesh({.doors = {{{6, 0, 0}, {6, 0, 1}}, {{13, 0, 3.5f}, {13, 0, 5.5f}}}});
}

const glm::vec3 west{1, 0, 0.5f};
const glm::vec3 east{11, 0, 0.5f};

TEST_CASE("A path takes a door that it can open and goes round one that it cannot") {
    PathFinder finder{twoRoutes()};
    CHECK(finder.mesh().doorCount() == 2);
    CHECK(finder.mesh().doorways()[1].from.x == 13.f);
    std::array<DoorState, 2> doors{};
    finder.setDoors(doors);
    CHECK(finder.find(west, east).length == doctest::Approx(10));
    doors[1].status = DoorStatus::locked;
    CHECK(finder.find(west, east).length == doctest::Approx(10));
    doors[0].status = DoorStatus::shut;
    CHECK(finder.find(west, east).length == doctest::Approx(10));
    CHECK(finder.find(west, east, {.opensDoors = false}).length == doctest::Approx(18));
    doors[0] = {DoorStatus::locked, 4};
    CHECK(finder.find(west, east, {.keys = 3}).length == doctest::Approx(18));
    CHECK(finder.find(west, east, {.keys = 4}).length == doctest::Approx(10));
}

TEST_CASE("A path says where it enters and leaves each door") {
    const Path path = PathFinder{twoRoutes()}.find(west, east);
    CHECK(path.corners.size() == 2);
    REQUIRE(path.crossings.size() == 2);
    CHECK(path.crossings[0].kind == CornerKind::doorEntry);
    CHECK(isAt(path.crossings[0].position, {5.7f, 0, 0.5f}));
    CHECK(path.crossings[1].kind == CornerKind::doorExit);
    CHECK(isAt(path.crossings[1].position, {6.3f, 0, 0.5f}));
    CHECK(path.crossings[1].id == 0);
}

TEST_CASE("Without the key a path is barred and ends at the door") {
    PathFinder finder{twoRoutes()};
    const std::array<DoorState, 2> doors{{{}, {DoorStatus::locked, 1}}};
    finder.setDoors(doors);
    const Path path = finder.find(west, {14.5f, 0, 4.5f});
    CHECK(path.status == PathStatus::barred);
    CHECK(isAt(path.corners.back(), {12.7f, 0, 4.5f}));
    CHECK(finder.find(path.corners.back(), {14.5f, 0, 4.5f}).status == PathStatus::barred);
}

TEST_CASE("A shut door stops walkers rays and sight but lets out whoever is in it") {
    MeshNavigator navigator{twoRoutes()};
    CHECK(navigator.lineOfSight(west + upAxis(), east + upAxis()));
    const std::array<DoorState, 1> doors{{{DoorStatus::locked}}};
    navigator.setDoors(doors);
    CHECK_FALSE(navigator.lineOfSight(west + upAxis(), east + upAxis()));
    CHECK(navigator.raycast({west}, east).blocked);

    SurfacePoint walker{west};
    for (int i = 0; i < 50; ++i) {
        walker = navigator.slide(walker, east).end;
        if (i % 2 == 0) walker.polygon = 0;
    }
    CHECK(isAt(walker.position, {5.7f, 0, 0.5f}));
    CHECK_FALSE(navigator.doorAt(walker));

    const SurfacePoint inside{{6, 0, 0.5f}};
    CHECK(navigator.doorAt(inside) == 0U);
    CHECK_FALSE(navigator.slide(inside, east).blocked);
    std::array<Corner, 4> corners;
    CHECK(navigator.route({.from = inside, .to = east}, corners).cornerCount == 2);
    CHECK(corners[0].kind == CornerKind::doorExit);
}

TEST_CASE("A door cuts only the floor that it stands on") {
    Triangles level;
    level.floor({0, 0, 0}, {10, 0, 2}).floor({0, 3, 0}, {10, 3, 2});
    PathFinder finder{level.mesh({.doors = {{{5, 3, -1}, {5.5f, 3, 3}}}})};
    const std::array<DoorState, 1> doors{{{DoorStatus::locked}}};
    finder.setDoors(doors);
    CHECK(finder.find({1, 0, 1}, {9, 0, 1}).status == PathStatus::complete);
    CHECK(finder.find({1, 3, 1}, {9, 3, 1}).status == PathStatus::barred);
}

NavMesh ledge(bool twoWay) {
    Triangles level;
    level.floor({0, 3, 0}, {4, 3, 4}).floor({5, 0, 0}, {9, 0, 4});
    return level.mesh({.links = {{{4, 3.2f, 4}, {5, 0, 4}, LinkKind::drop, twoWay, 2}}});
}

TEST_CASE("A one-way link is taken only in its direction") {
    const glm::vec3 top{1, 3, 0};
    const glm::vec3 bottom{8, 0, 0};
    PathFinder finder{ledge(false)};
    CHECK(isAt(finder.mesh().links()[0].from, {4, 3, 4}));
    const Path down = finder.find(top, bottom);
    CHECK(down.status == PathStatus::complete);
    CHECK(down.length == doctest::Approx(11));
    CHECK(down.corners.size() == 4);
    REQUIRE(down.crossings.size() == 2);
    CHECK(down.crossings[0].kind == CornerKind::linkStart);
    CHECK(down.crossings[1].kind == CornerKind::linkEnd);
    CHECK(down.crossings[1].linkKind == LinkKind::drop);
    CHECK(isAt(down.crossings[1].position, {5, 0, 4}));

    CHECK(finder.find(bottom, top).status == PathStatus::partial);
    CHECK(PathFinder{ledge(true)}.find(bottom, top).length == doctest::Approx(11));
    CHECK(finder.find(top, bottom, {.usesLinks = false}).status == PathStatus::barred);
    CHECK(finder.find(top, bottom, {.avoidedAreas = 1U << 2U}).status == PathStatus::barred);
}

TEST_CASE("A ladder joins two floors at one spot") {
    Triangles level;
    level.floor({0, 0, 0}, {4, 0, 4}).floor({0, 3, 0}, {4, 3, 4}).floor({0, 6, 0}, {4, 6, 4});
    MeshNavigator navigator{level.mesh({.links = {{{2, 0, 2}, {2, 3, 2}, LinkKind::ladder},
                                                  {{2, 3, 2}, {2, 6, 2}, LinkKind::ladder}}})};
    for (const std::optional<std::uint64_t> target : {std::optional<std::uint64_t>{}, {1U}}) {
        std::array<Corner, 8> corners;
        const Route route =
            navigator.route({.from = {{2, 0, 2}}, .to = {3, 6, 2}, .targetId = target}, corners);
        CHECK(route.status == PathStatus::complete);
        REQUIRE(route.cornerCount == 5);
        CHECK(corners[0].kind == CornerKind::linkStart);
        CHECK(corners[3].id == 1);
        CHECK(corners[3].position == glm::vec3(2, 6, 2));
    }
}

/// A pond of area 1 in the middle of a field.
NavMesh pond() {
    const AreaZone zone{{{4, 0, 2}, {8, 0, 2}, {8, 0, 8}, {4, 0, 8}}, 1};
    return Triangles{}.floor({0, 0, 0}, {12, 0, 10}).mesh({.areas = {zone}});
}

TEST_CASE("A path goes round an area that it avoids or that costs more than the detour") {
    PathFinder finder{pond()};
    const glm::vec3 from{0, 0, 5};
    const glm::vec3 to{12, 0, 5};
    CHECK(finder.find(from, to).length == doctest::Approx(12));
    CHECK(finder.find(from, to, {.avoidedAreas = 2}).length == doctest::Approx(14));
    PathOptions wading;
    wading.areaCosts[1] = 1.4f;
    CHECK(finder.find(from, to, wading).length == doctest::Approx(12));
    wading.areaCosts[1] = 1.6f;
    CHECK(finder.find(from, to, wading).length == doctest::Approx(14));
}

TEST_CASE("A walker may leave an area that it avoids but not enter one") {
    PathFinder finder{pond()};
    CHECK(finder.find({7, 0, 5}, {11, 0, 5}, {.avoidedAreas = 2}).status == PathStatus::complete);
    const Path in = finder.find({11, 0, 5}, {7, 0, 5}, {.avoidedAreas = 2});
    CHECK(in.status == PathStatus::barred);
    CHECK(isAt(in.corners.back(), {8, 0, 5}));
}

} // namespace test::doors_and_links
