#include "levels.hpp"

#include <algorithm>

namespace test::building {
using namespace wits;
using namespace levels;

std::string errorOf(const Result<NavMesh>& mesh) { return mesh.error().message; }

TEST_CASE("The report counts what was welded stitched and dropped") {
    Triangles level;
    level.floor({0, 0, 0}, {4, 0, 4});
    level.floor({4, 0, 0}, {6, 0, 1}).floor({4, 0, 3}, {6, 0, 4}); // two T-junctions on one edge
    level.floor({9, 0, 0}, {10, 0, 1});
    level.add({0, 0, 0}, {4, 0, 4}, {4, 0, 0}); // the back of the first face
    level.add({20, 0, 0}, {21, 0, 0}, {22, 0, 0});
    const BuildReport report = level.mesh().report();
    CHECK(report.weldedVertices == 10);
    CHECK(report.stitchedEdges == 1);
    CHECK(report.droppedFaces == 2);
    CHECK(report.islands == 2);
}

TEST_CASE("Cracks close in any unit and at any distance from the origin") {
    for (const float scale : {0.01f, 1.f, 100.f}) {
        for (const float shift : {0.f, 20'000.f}) {
            Triangles level;
            level.floor({0, 0, 0}, {4, 0, 4})
                .floor({4.0003f, 0, 1}, {8, 0, 3})
                .floor({8.05f, 0, 0}, {12, 0, 4});
            const auto placed = [&](const glm::vec3& v) {
                return (yawed(v, 0.3f) + glm::vec3(shift, 0, shift)) * scale;
            };
            for (glm::vec3& vertex : level.vertices) vertex = placed(vertex);
            PathFinder finder{level.mesh()};
            CHECK(finder.mesh().report().islands == 2);
            const Path path = finder.find(placed({4, 0, 0}), placed({7, 0, 1}));
            CHECK(path.length / scale == doctest::Approx(4).epsilon(0.005));
            CHECK(level.mesh({.weldDistance = 0.1f * scale}).report().islands == 1);
        }
    }
}

TEST_CASE("Floors join across a step but not across a ledge") {
    Triangles level;
    level.floor({0, 0, 0}, {2, 0, 2}).floor({2, 0.2f, 0}, {4, 0.2f, 1}).floor({4, 1, 0}, {6, 1, 1});
    CHECK(level.mesh().report().islands == 2);
    CHECK(level.mesh({.stepHeight = 0.1f}).report().islands == 3);
    CHECK(MeshNavigator{level.mesh()}.slide({{1, 0, 0.5f}}, {5, 0, 0.5f}).end.position.y == 0.2f);
}

TEST_CASE("A tile map becomes a few large polygons of the given cell size") {
    CHECK(built(NavMesh::fromGrid(1000, 1000, [](int, int) { return true; })).polygonCount() == 1);
    const NavMesh mesh = drawn({".....", ".###.", "....."}, {}, {.cellSize = 2});
    CHECK(mesh.polygonCount() == 4);
    CHECK(mesh.memoryUsed() < 10'000);
    float border = 0;
    for (const WallSegment& wall : mesh.walls()) border += distance(wall.from, wall.to);
    CHECK(border == 48.f);
    float area = 0;
    for (std::size_t i = 0; i < mesh.polygonCount(); ++i) {
        const std::vector<glm::vec3> p = mesh.polygon(i);
        for (std::size_t k = 2; k < p.size(); ++k)
            area += length(cross(p[k - 1] - p[0], p[k] - p[0])) / 2;
    }
    CHECK(area == 48.f);
}

TEST_CASE("A corridor past many rooms is cut into polygons with few corners") {
    const NavMesh comb =
        built(NavMesh::fromGrid(600, 3, [](int x, int z) { return z == 0 || x % 2 == 1; }));
    for (std::size_t i = 0; i < comb.polygonCount(); ++i) CHECK(comb.polygon(i).size() <= 24);
    CHECK(comb.report().islands == 1);
}

TEST_CASE("A grid built for a radius keeps paths clear of walls and shuts narrow gaps") {
    constexpr float cell = 0.4f;
    const auto isFree = [](int x, int z) {
        return x != 10 || z == 3 || z == 4 || (z >= 14 && z < 17);
    };
    PathFinder finder{
        built(NavMesh::fromGrid(20, 20, isFree, {.cellSize = cell, .agentRadius = 0.5f}))};
    const Path path = finder.find({1, 0, 1.6f}, {7, 0, 1.6f});
    REQUIRE(path.status == PathStatus::complete);
    CHECK(path.length > 10); // by the gap of 1.2, not the one of 0.8 straight ahead
    float clearance = 9;
    for (std::size_t i = 1; i < path.corners.size(); ++i) {
        for (int step = 0; step <= 100; ++step) {
            const glm::vec3 point = path.corners[i - 1] +
                                    (path.corners[i] - path.corners[i - 1]) * (0.01f * float(step));
            for (int z = 0; z < 20; ++z) {
                const glm::vec3 wall{std::clamp(point.x, 10 * cell, 11 * cell), 0,
                                     std::clamp(point.z, float(z) * cell, float(z + 1) * cell)};
                if (!isFree(10, z)) clearance = std::min(clearance, distance(point, wall));
            }
        }
    }
    CHECK(clearance == doctest::Approx(0.5).epsilon(0.01));
    CHECK(isAt(finder.find({1, 0, 1}, {0.1f, 0, 1}).corners.back(), {0.5f, 0, 1}));
}

TEST_CASE("A mesh knows the radius that it was built for") {
    const Triangles level = Triangles{}.floor({0, 0, 0}, {4, 0, 4});
    CHECK(level.mesh().agentRadius() == 0.f);
    CHECK(level.mesh({.agentRadius = 0.4f}).agentRadius() == 0.4f);
    CHECK(drawn({"..", ".."}, {}, {.agentRadius = 0.3f}).agentRadius() == 0.3f);
    CHECK(errorOf(level.build({.agentRadius = -1})) == "agentRadius must be from 0 to 1e9");
}

TEST_CASE("Triangles that cannot be used are refused by name") {
    std::vector<glm::vec3> vertices{
        {0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {0, 1, 0}, {std::nanf(""), 0, 0}, {2e9f, 0, 0}};
    const auto errorFor = [&](const std::vector<std::uint32_t>& indices) {
        return errorOf(NavMesh::fromTriangles(vertices, indices));
    };
    CHECK(errorFor({0, 1, 2}).empty());
    CHECK(errorFor({}) == "the mesh has no faces");
    CHECK(errorFor({0, 1, 2, 0}) == "face 1 has fewer than three indices");
    CHECK(errorFor({0, 1, 2, 0, 1, 6}) == "face 1 names a vertex that does not exist");
    CHECK(errorFor({0, 1, 4}) == "face 0 has a number that is not finite, or beyond 1e9");
    CHECK(errorFor({0, 1, 5}) == "face 0 has a number that is not finite, or beyond 1e9");
    CHECK(errorFor({0, 1, 3}) == "no face has any area as seen from above");
    CHECK(errorFor(std::vector<std::uint32_t>(3 * MeshLimits::faces + 3)) ==
          "too many faces: the limit is 4000000");
}

TEST_CASE("Grids that cannot be used are refused before any cell is read") {
    const auto never = [](int, int) {
        FAIL_CHECK("a cell was read");
        return true;
    };
    CHECK(errorOf(NavMesh::fromGrid(0, 5, never)) == "the grid needs a width and a height above 0");
    CHECK(errorOf(NavMesh::fromGrid(5, -1, never)) ==
          "the grid needs a width and a height above 0");
    CHECK(errorOf(NavMesh::fromGrid(2'000'000'000, 2'000'000'000, never)) ==
          "too many grid cells: the limit is 16777216");
    CHECK(errorOf(NavMesh::fromGrid(MeshLimits::gridCells + 1, 1, never)).starts_with("too many"));
    CHECK(errorOf(NavMesh::fromGrid(5, 5, never, {.cellSize = 0})).starts_with("cellSize"));
    CHECK(errorOf(NavMesh::fromGrid(5, 5, never, {.agentRadius = -1})).starts_with("agentRadius"));
    CHECK(errorOf(NavMesh::fromGrid(5, 5, [](int, int) { return true; }, {.agentRadius = 3})) ==
          "the grid has no free cell with room for the agent");
}

TEST_CASE("Doors links and areas that cannot be placed are refused by name") {
    Triangles level;
    level.floor({0, 0, 0}, {4, 0, 4});
    CHECK(errorOf(level.build({.doors = {{{9, 0, 0}, {9, 0, 1}}}})) ==
          "door 0 covers no floor of its own");
    CHECK(errorOf(level.build({.doors = {{{1, 0, 1}, {1, 2, 1}}}})) ==
          "door 0 needs a width, a thickness and a height");
    CHECK(errorOf(level.build({.links = {{{1, 0, 1}, {9, 0, 1}}}})) ==
          "link 0 has an end out of reach of the surface");
    CHECK(errorOf(level.build({.areas = {AreaZone{}}})) == "area zone 0 needs a convex outline");
    const AreaZone arrow{{{0, 0, 0}, {2, 0, 1}, {4, 0, 0}, {2, 0, 4}}, 1};
    CHECK(errorOf(level.build({.areas = {arrow}})) == "area zone 0 needs a convex outline");
    CHECK(errorOf(level.build({.faceAreas = {0, areaCount}})) == "face 1 has an area above 7");
    CHECK(errorOf(level.build({.faceDoors = {0}})).starts_with("faceAreas and faceDoors"));
}

} // namespace test::building
