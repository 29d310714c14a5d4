#include "levels.hpp"

#include <wits/host/obj.hpp>

// Mistakes in a level that a mesh could be built from in spite of them.

namespace test::slips {
using namespace wits;
using namespace levels;

bool warnsOnlyOf(const NavMesh& mesh, const char* cause) {
    const std::vector<std::string>& warnings = mesh.report().warnings;
    return warnings.size() == 1 && warnings[0].find(cause) != std::string::npos;
}

/// The same level, saved with z up.
Triangles withZUp(Triangles level) {
    for (glm::vec3& v : level.vertices) v = {v.x, -v.z, v.y};
    return level;
}

TEST_CASE("A level with another axis up is named as such and can be converted") {
    Triangles floors;
    floors.floor({0, 0, 0}, {9, 0, 9}).floor({9, 0, 0}, {12, 1, 9}).floor({12, 1, 0}, {20, 1, 9});
    CHECK(floors.mesh().report().warnings.empty());
    Triangles file = withZUp(floors);
    CHECK(file.build().error().message.find("up axis seems to be z") != std::string::npos);
    REQUIRE(toHostSpace(file.vertices, {.up = UpAxis::z}));
    CHECK(file.vertices == floors.vertices);

    const Triangles hillside =
        Triangles{}.add({0, 0, 0}, {4, 0, 0}, {0, 1, 4}).add({4, 0, 0}, {4, 1, 4}, {0, 1, 4});
    CHECK(warnsOnlyOf(withZUp(hillside).mesh(), "up axis seems to be z"));
}

TEST_CASE("Stairs in centimetres are named as such and can be converted") {
    Triangles stairs;
    for (float step = 0; step < 10; ++step)
        stairs.floor({30 * step, 17 * step, 0}, {30 * step + 30, 17 * step, 200});
    CHECK(warnsOnlyOf(stairs.mesh(), "centimetres"));
    CHECK(stairs.mesh({.stepHeight = 25}).report().warnings.empty());
    REQUIRE(toHostSpace(stairs.vertices, {.scale = 0.01f}));
    CHECK(stairs.mesh().report().islands == 1);

    Triangles ledge;
    ledge.floor({0, 0, 0}, {4, 0, 4}).floor({4, 2, 0}, {8, 2, 4});
    CHECK(ledge.mesh().report().warnings.empty());
}

PathStatus pastLockedDoors(const NavMesh& mesh, const glm::vec3& from, const glm::vec3& to) {
    const std::vector<DoorState> doors(mesh.doorCount(), {DoorStatus::locked});
    PathFinder finder{mesh};
    finder.setDoors(doors);
    return finder.find(from, to).status;
}

TEST_CASE("A door whose posts stop just short of the walls still shuts the way") {
    Random random{4};
    for (int trial = 0; trial < 200; ++trial) {
        const float turn = random.between(0.f, 6.f);
        const auto at = [&](float x, float z) { return yawed(glm::vec3(x, 0, z), turn); };
        const auto post = [&](float z) { return at(random.between(4.5f, 5.5f), z); };
        const auto shortBy = [&] { return random.between(-0.1f, 0.25f); };
        Triangles corridor;
        corridor.add(at(0, 0), at(10, 0), at(10, 3)).add(at(0, 0), at(10, 3), at(0, 3));
        MeshOptions options{.doors = {{post(shortBy()), post(3 - shortBy())}}};
        if (trial % 2 == 1) { // a double door, whose leaves do not quite meet
            options.doors = {{at(5, shortBy()), at(5, 1.45f)}, {at(5, 1.55f), at(5, 3)}};
        }
        const NavMesh mesh = corridor.mesh(options);
        CAPTURE(trial);
        CHECK(pastLockedDoors(mesh, at(1, 1), at(9, 2)) == PathStatus::barred);
        CHECK(mesh.report().warnings.empty());
        CHECK(mesh.doorways()[0].from == options.doors[0].from);
    }
}

TEST_CASE("A door in the open and a zone off the mesh are reported") {
    const Triangles hall = Triangles{}.floor({0, 0, 0}, {10, 0, 10});
    const NavMesh open = hall.mesh({.doors = {{{5, 0, 0}, {5, 0, 8}}}});
    CHECK(warnsOnlyOf(open, "door 0 can be walked round"));
    CHECK(pastLockedDoors(open, {1, 0, 1}, {9, 0, 1}) == PathStatus::complete);

    const AreaZone onFloor{{{1, 0, 1}, {3, 0, 1}, {3, 0, 3}}, 1};
    const AreaZone overhead{{{1, 5, 1}, {3, 5, 1}, {3, 5, 3}}, 1};
    CHECK(warnsOnlyOf(hall.mesh({.areas = {onFloor, overhead}}), "area zone 1 covers no floor"));
}

TEST_CASE("Part of a level keeps the ids of doors and links whose floor is absent") {
    Triangles loaded;
    loaded.floor({0, 0, 0}, {10, 0, 2}).floor({12, 0, 0}, {14, 0, 2});
    const NavMesh mesh = loaded.mesh({.doors = {{{50, 0, 0}, {50, 0, 2}}, {{5, 0, 0}, {5, 0, 2}}},
                                      .links = {{{1, 0, 1}, {60, 0, 1}}, {{9, 0, 1}, {13, 0, 1}}},
                                      .areas = {{{{70, 0, 0}, {72, 0, 0}, {72, 0, 2}}, 1}},
                                      .partial = true});
    CHECK(mesh.report().warnings.empty());
    const Path path = PathFinder{mesh}.find({1, 0, 1}, {13.5f, 0, 1});
    CHECK(path.length == doctest::Approx(12.5));
    REQUIRE(path.crossings.size() == 4);
    for (const Corner& crossing : path.crossings) CHECK(crossing.id == 1);
}

TEST_CASE("Small islands are dropped on request") {
    Triangles level;
    level.floor({0, 0, 0}, {0.9f, 0, 1}).floor({2, 0, 0}, {3, 0, 0.6f});
    level.floor({2, 0.2f, 0.6f}, {3, 0.2f, 1.2f});
    CHECK(level.mesh().report().islands == 2);
    const NavMesh mesh = level.mesh({.smallestIsland = 1});
    CHECK(mesh.report().islands == 1);
    CHECK(PathFinder{mesh}.find({2.5f, 0, 0}, {2.5f, 0.2f, 1}).length == doctest::Approx(1));
    CHECK(level.build({.smallestIsland = 2}).error().message ==
          "every island is smaller than smallestIsland");
}

} // namespace test::slips
