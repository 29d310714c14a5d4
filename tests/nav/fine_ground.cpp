#include "levels.hpp"
#include "terrain.hpp"

namespace test::fine_ground {
using namespace wits;
using levels::built;
using terrain::Terrain;

TEST_CASE("Finely cut hills give the paths of their outline and the heights of their triangles") {
    const MeshOptions features{.doors = {{{20.5f, 0, 35}, {20.5f, 0, 41}, 0.6f, 9}},
                               .areas = {{{{5, 0, 5}, {14, 0, 7.5f}, {8.2f, 0, 19}}, 1, 9}}};
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        const Terrain ground =
            Terrain{40, seed == 0 ? 0.f : 2.f}.plant(0.01f * float(seed), seed).divide();
        PathFinder fine{ground.fine(features)};
        PathFinder grid{ground.grid(features)};
        const MeshNavigator navigator{fine.mesh()};
        Random random{seed};
        for (std::uint32_t trip = 0; trip < 150; ++trip) {
            const glm::vec3 from = ground.somewhere(random);
            const glm::vec3 to = ground.somewhere(random);
            const PathOptions options{.avoidedAreas = from.x > 14 && to.x > 14 ? 0 : trip & 2U};
            const Path path = fine.find(from, to, options);
            const Path expected = grid.find(flattened(from), flattened(to), options);
            CHECK(path.status == expected.status);
            if (path.status != PathStatus::complete) continue;
            // Leaving an avoided area has a cost, and ways with costs are only nearly the best.
            const bool escapes =
                options.avoidedAreas != 0 && fine.find(to, from, options).status != path.status;
            CHECK(path.length == doctest::Approx(expected.length).epsilon(escapes ? 1e-2 : 1e-3));
            CHECK(path.crossings.size() == expected.crossings.size());
            std::vector<glm::vec3> points = path.corners;
            points.push_back(navigator.slide({from}, to).end.position);
            for (const glm::vec3& point : points)
                CHECK(std::abs(point.y - ground.at(point.x, point.z).y) < 2e-3f);
        }
    }
}

TEST_CASE("A way round one wall takes a few steps however finely the ground is cut or turned") {
    for (const float turn : {0.f, 0.4f}) {
        const Terrain ground = Terrain{80, 2}.divide();
        ObjMesh level = ground.triangles();
        for (glm::vec3& vertex : level.vertices) vertex = yawed(vertex, turn);
        PathFinder finder{built(NavMesh::fromTriangles(level.vertices, level.indices))};
        const Path path = finder.find(yawed(ground.at(37, 2), turn), yawed(ground.at(45, 2), turn),
                                      {.workLimit = 4});
        CHECK(path.status == PathStatus::complete);
        CHECK(path.corners.size() == 4);
        CHECK(path.length == doctest::Approx(std::hypot(3, 70) + 1 + std::hypot(4, 70)));
    }
}

TEST_CASE("Hills hide what is behind them and are drawn as they were given") {
    const Terrain ground{40, 3};
    const NavMesh mesh = ground.fine();
    for (const WallSegment& wall : mesh.walls()) {
        const glm::vec3 middle = (wall.from + wall.to) / 2.f;
        CHECK(std::abs(middle.y - ground.at(middle.x, middle.z).y) < 2e-3f);
    }
    const MeshNavigator navigator{mesh};
    Random random{1};
    int hidden = 0;
    for (int trial = 0; trial < 200; ++trial) {
        const glm::vec3 eye = ground.somewhere(random) + glm::vec3(0, 1, 0);
        const glm::vec3 seen = ground.somewhere(random) + glm::vec3(0, 1, 0);
        float clearance = 9;
        for (int step = 0; step <= 300; ++step) {
            const glm::vec3 point = eye + (seen - eye) * (float(step) / 300);
            clearance = lesser(clearance, point.y - ground.at(point.x, point.z).y);
        }
        if (std::abs(clearance) > 0.02f) CHECK(navigator.lineOfSight(eye, seen) == (clearance > 0));
        hidden += clearance < 0 ? 1 : 0;
    }
    CHECK(hidden > 40);
}

TEST_CASE("A finely cut ramp that winds over itself keeps its floors apart") {
    constexpr int around = 40;
    constexpr int across = 8;
    const auto at = [](float step, float ring) { // a square spiral would have straight walls
        const float angle = step * 2 * halfTurn<float> / around;
        return glm::vec3((2 + ring) * cosine(angle), 4 * step / around + 0.1f * sine(2 * ring),
                         (2 + ring) * sine(angle));
    };
    levels::Triangles ramp;
    for (float step = 0; step < 3 * around; ++step) {
        for (float ring = 0; ring < across; ++ring) {
            ramp.add(at(step, ring), at(step + 1, ring), at(step + 1, ring + 1));
            ramp.add(at(step, ring), at(step + 1, ring + 1), at(step, ring + 1));
        }
    }
    PathFinder finder{ramp.mesh()};
    const MeshNavigator navigator{finder.mesh()};
    for (std::size_t i = 0; i < ramp.vertices.size(); i += 3) {
        const glm::vec3 middle =
            (ramp.vertices[i] + ramp.vertices[i + 1] + ramp.vertices[i + 2]) / 3.f;
        CHECK(navigator.nearest({middle}, 2e-3f).has_value());
    }
    const float innerSide = length(flattened(at(1, 0) - at(0, 0)));
    CHECK(finder.find(at(0, 0), at(2 * around, 0)).length ==
          doctest::Approx(2 * around * innerSide));
}

} // namespace test::fine_ground
