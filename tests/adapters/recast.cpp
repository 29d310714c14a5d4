#include <wits/adapters/recast.hpp>
#include <wits/host/obj.hpp>
#include <wits/host/scene.hpp>
#include <wits/host/units.hpp>
#include <wits/nav/path_finder.hpp>

#include <agents/guard.hpp>
#include <nav/terrain.hpp>
#include <support/clock.hpp>
#include <support/data.hpp>

#include <limits>

namespace test::recast {
using namespace wits;

// Written in terms of right, up and forward, so that it runs in any axes.
glm::vec3 at(float right, float up, float forward) { return fromAxes(right, up, forward); }

struct Level : ObjMesh {
    void addQuad(const glm::vec3& corner, const glm::vec3& side, const glm::vec3& otherSide) {
        const auto i = static_cast<std::uint32_t>(vertices.size());
        vertices.insert(vertices.end(),
                        {corner, corner + side, corner + side + otherSide, corner + otherSide});
        indices.insert(indices.end(), {i, i + 1, i + 2, i, i + 3, i + 2}); // one of each winding
    }

    void addBox(const glm::vec3& lowest, const glm::vec3& highest) {
        const glm::vec3 size = highest - lowest;
        const glm::vec3 sides[] = {{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}};
        for (int i = 0; i < 3; ++i) {
            addQuad(lowest, sides[i], sides[(i + 1) % 3]);
            addQuad(highest, -sides[i], -sides[(i + 1) % 3]);
        }
    }
};

/// A corridor 4 m wide and 12 m long.
Level corridor() {
    Level level;
    level.addQuad(at(0, 0, 0), at(4, 0, 0), at(0, 0, 12));
    return level;
}

bool canCross(const Level& level, const BakeOptions& options = {}, float endHeight = 0) {
    const auto mesh = bakeNavMesh(level.vertices, level.indices, options);
    REQUIRE_MESSAGE(mesh, mesh.error().message);
    return PathFinder{*mesh}.find(at(2, 0, 1), at(2, endHeight, 11)).status == PathStatus::complete;
}

TEST_CASE("a bake heeds the agent's radius and height and step and slope") {
    Level gap = corridor();
    gap.addBox(at(0, 0, 5), at(1.4f, 3, 6));
    gap.addBox(at(2.6f, 0, 5), at(4, 3, 6));
    CHECK(canCross(gap));
    CHECK_FALSE(canCross(gap, {.agentRadius = 0.65f}));

    Level beam = corridor();
    beam.addBox(at(0, 1.5f, 5), at(4, 2, 6));
    CHECK(canCross(beam, {.agentHeight = 1.4f}));
    CHECK_FALSE(canCross(beam));

    Level kerb = corridor();
    kerb.addBox(at(0, 0, 5), at(4, 0.38f, 8));
    CHECK(canCross(kerb));
    CHECK_FALSE(canCross(kerb, {.stepHeight = 0.25f}));

    Level ramp;
    ramp.addQuad(at(0, 0, 0), at(4, 0, 0), at(0, 0, 3));
    ramp.addQuad(at(0, 0, 3), at(4, 0, 0), at(0, 5, 6)); // 39.8 degrees
    ramp.addQuad(at(0, 5, 9), at(4, 0, 0), at(0, 0, 3));
    CHECK(canCross(ramp, {}, 5));
    CHECK_FALSE(canCross(ramp, {.maxSlope = fromDegrees(35)}, 5));
}

TEST_CASE("a baked floor is at its true height and clear of walls in any unit and place") {
    for (const auto& [unit, away] : {std::pair{1.f, 0.f}, {100.f, 0.f}, {1.f, 20'000.f}}) {
        Level level = corridor();
        level.addBox(at(1.5f, 0, 5), at(2.5f, 3, 6));
        const glm::vec3 offset = at(away, 7, -away);
        for (glm::vec3& vertex : level.vertices) vertex = vertex * unit + offset;
        BakeOptions options;
        scaleUnits(options, unit);
        const NavMesh mesh = *bakeNavMesh(level.vertices, level.indices, options);
        CHECK(mesh.report().islands == 1);
        for (const WallSegment& wall : mesh.walls()) {
            const glm::vec3 point = ((wall.from + wall.to) / 2.f - offset) / unit;
            CHECK(std::abs(heightOf(point)) < 0.03f);
            const glm::vec3 nearest = at(clamped(dot(point, rightAxis()), 1.5f, 2.5f), 0,
                                         clamped(dot(point, forwardAxis()), 5.f, 6.f));
            CHECK(distance(point, nearest) >
                  0.3f - 0.15f / 2 - 0.01f); // its radius, less half a cell
        }
    }
}

TEST_CASE("a stated winding keeps a bake off the back of a ceiling") {
    Level room = corridor();
    room.addQuad(at(0, 3, 0), at(4, 0, 0), at(0, 0, 12));
    room.indices = {0, 1, 2, 0, 2, 3, 4, 6, 5, 4, 7, 6};
    const auto bake = [&](Winding winding) {
        return *bakeNavMesh(room.vertices, room.indices, {.winding = winding});
    };
    CHECK(bake(Winding::either).report().islands == 2);
    for (const auto& [winding, height] :
         {std::pair{Winding::anticlockwise, 0.f}, {Winding::clockwise, 3.f}}) {
        const NavMesh mesh = bake(winding);
        CHECK(mesh.report().islands == 1);
        CHECK(std::abs(heightOf(mesh.polygon(0)[0]) - height) < 0.03f);
    }
}

TEST_CASE("a level that cannot be baked is refused with the cause") {
    const auto checkRefused = [](const Level& level, const char* cause,
                                 const BakeOptions& options = {}) {
        const std::string message =
            bakeNavMesh(level.vertices, level.indices, options).error().message;
        CHECK_MESSAGE(message.find(cause) != std::string::npos, cause, " not in: ", message);
    };
    checkRefused({}, "at least one triangle");
    checkRefused(corridor(), "agentHeight", {.agentHeight = -1});
    checkRefused(corridor(), "no ground is walkable", {.agentRadius = 3});
    checkRefused(corridor(), "larger cellSize", {.cellSize = 1e-4f});
    checkRefused(corridor(), "127 cells", {.agentRadius = 20, .cellSize = 0.1f});
    Level level = corridor();
    level.vertices[3] = at(0, 1e6f, 0);
    checkRefused(level, "times the agent's height");
    level.vertices[3].x = std::numeric_limits<float>::infinity();
    checkRefused(level, "face 1: vertex 3 is not finite");
    level.indices[1] = 9;
    checkRefused(level, "face 0: vertex 9 is out of range");
}

TEST_CASE("a level longer than one piece of Recast's bakes whole") {
    Level road; // its bounds hold 22 million cells
    road.addQuad(at(1, 0, 1), at(3, 0, 0), at(0, 0, 700));
    road.addQuad(at(1, 0, 1), at(700, 0, 0), at(0, 0, 3));
    const auto mesh = bakeNavMesh(road.vertices, road.indices);
    REQUIRE_MESSAGE(mesh, mesh.error().message);
    CHECK(mesh->report().islands == 1);
    const Path path = PathFinder{*mesh}.find(at(2, 0, 700), at(700, 0, 2));
    CHECK(path.length == doctest::Approx(2 * 696.5).epsilon(1e-3));
    CHECK(path.corners.size() <= 5);
}

TEST_CASE("only the tiles that a change touches are baked again") {
    Level yard;
    yard.addQuad(at(1, 0, 1), at(40, 0, 0), at(0, 0, 26));
    TileBaker baker;
    REQUIRE(baker.bake(yard.vertices, yard.indices));
    CHECK(baker.tileCount() == 6);
    REQUIRE(baker.bake(yard.vertices, yard.indices));
    CHECK(baker.tilesBaked() == 0);

    Level built = yard;
    built.addBox(at(12, 0, 4), at(17, 1.5f, 9)); // across the border of two tiles
    const NavMesh again = *baker.bake(built.vertices, built.indices);
    CHECK(baker.tilesBaked() == 2);
    const NavMesh afresh = *bakeNavMesh(built.vertices, built.indices);
    REQUIRE(again.polygonCount() == afresh.polygonCount());
    for (std::size_t i = 0; i < again.polygonCount(); ++i)
        CHECK(again.polygon(i) == afresh.polygon(i));
    CHECK(PathFinder{again}.find(at(10, 0, 6.5f), at(19, 0, 6.5f)).length > 11);

    const Level elsewhere = corridor();
    REQUIRE(baker.bake(elsewhere.vertices, elsewhere.indices));
    CHECK(baker.tileCount() <= 4);
}

TEST_CASE("a tower with more floors than Recast can hold is refused") {
    const auto bakeTower = [](int storeys) {
        Level tower;
        for (int i = 0; i < storeys; ++i)
            tower.addQuad(at(2, 3 * float(i), 2), at(3, 0, 0), at(0, 0, 3));
        return bakeNavMesh(tower.vertices, tower.indices);
    };
    CHECK(bakeTower(63)->report().islands == 63);
    CHECK(bakeTower(80).error().message.find("more than 63 floors") != std::string::npos);
}

TEST_CASE("stairs and kerbs stay joined wherever tiles cut them") {
    Random random{2};
    for (int trial = 0; trial < 12; ++trial) {
        Level stairs;
        const float rise = random.between(0.15f, 0.35f);
        for (float step = 0; step < 8; ++step)
            stairs.addBox(at(-1.5f, 0, step * 0.8f - 3),
                          at(1.5f, rise * (step + 1), step * 0.8f - 2.2f));
        const float turn = random.between(0.f, 6.f);
        for (glm::vec3& vertex : stairs.vertices) vertex = yawed(vertex, turn);
        PathFinder finder{*bakeNavMesh(stairs.vertices, stairs.indices)};
        const Path path = finder.find(yawed(at(0, rise, -2.3f), turn),
                                      yawed(at(0, 8 * rise, 2.7f), turn), {.heightReach = 0.5f});
        CHECK(path.status == PathStatus::complete);
        CHECK(path.length == doctest::Approx(5).epsilon(0.01));
    }
}

TEST_CASE("feet stay near the true ground on baked rolling hills") {
    const terrain::Terrain hills{42, 3};
    const auto toHost = [](const glm::vec3& v) { return at(v.x, v.y, v.z); };
    ObjMesh level = hills.triangles();
    for (glm::vec3& vertex : level.vertices) vertex = toHost(vertex);
    PathFinder finder{*bakeNavMesh(level.vertices, level.indices)};
    Random random{1};
    const auto somewhere = [&] {
        return toHost(hills.at(random.between(1.f, 41.f), random.between(1.f, 41.f)));
    };
    float worst = 0;
    for (int trial = 0; trial < 2000; ++trial) {
        const glm::vec3 from = somewhere();
        const Path path = finder.find(from, somewhere());
        REQUIRE(path.corners.size() == 2); // no crack lies in the way
        worst = greater(worst, distance(path.corners[0], from));
    }
    CHECK(worst < 0.1f);
}

glm::vec3 centreOf(std::span<const glm::vec3> outline) {
    glm::vec3 sum{0.f};
    for (const glm::vec3& corner : outline) sum += corner / static_cast<float>(outline.size());
    return sum;
}

/// Four points spread over the polygons that can be reached from `start`.
std::vector<glm::vec3> waypointsFrom(const NavMesh& mesh, const glm::vec3& start) {
    PathFinder finder{mesh};
    std::vector<glm::vec3> reachable;
    for (std::uint32_t i = 0; i < mesh.polygonCount(); ++i) {
        const glm::vec3 point = centreOf(mesh.polygon(i));
        if (finder.find(start, point).status == PathStatus::complete) reachable.push_back(point);
    }
    REQUIRE(reachable.size() > 50);
    const std::size_t third = (reachable.size() - 1) / 3;
    return {reachable[0], reachable[third], reachable[2 * third], reachable[3 * third]};
}

TEST_CASE("real levels bake and a guard patrols them") {
    SKIP_WITHOUT_DATA();
    const auto fromFile = [](const glm::vec3& v) { return at(v.x, v.y, v.z); };
    for (const auto& level : {std::pair{"levels/dungeon.obj", glm::vec3(0, 10, 0)},
                              {"levels/nav_test.obj", glm::vec3(20, -2.3f, -16)}}) {
        CAPTURE(std::string(level.first));
        ObjMesh obj = *parseObj(readData(level.first));
        for (glm::vec3& vertex : obj.vertices) vertex = fromFile(vertex);
        const auto mesh = bakeNavMesh(obj.vertices, obj.indices);
        REQUIRE_MESSAGE(mesh, mesh.error().message);
        Scene scene{*mesh};
        const glm::vec3 start = scene.navigator().nearest({fromFile(level.second)}, 9)->position;
        const std::vector<glm::vec3> waypoints = waypointsFrom(*mesh, start);
        example::Guard guard = example::makeGuard({.body = {.position = start}}, waypoints);
        unsigned reached = 0;
        for (Clock clock{20}; reached != 15 && clock.runsUntil(1500);) {
            scene.update({}, clock.deltaTime);
            guard.tick(scene, clock.deltaTime, [](const GaveUp&) { FAIL("it gave up"); });
            if (!scene.navigator().nearest({guard.body.position}, 0.01f)) FAIL("off the mesh");
            for (unsigned i = 0; i < 4; ++i) {
                if (distance(guard.body.position, waypoints[i]) <= 1) reached |= 1U << i;
            }
        }
        CHECK(reached == 15);
    }
}

} // namespace test::recast
