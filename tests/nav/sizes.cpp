#include "levels.hpp"
#include "maps.hpp"
#include "terrain.hpp"

#include <support/data.hpp>

#include <algorithm>

namespace test::sizes {
using namespace wits;
using namespace levels;

float distanceTo(const glm::vec3& point, const glm::vec3& a, const glm::vec3& b) {
    const glm::vec3 line = flattened(b - a);
    const float share = lengthSquared(line) > 0 ? dot(point - a, line) / lengthSquared(line) : 0;
    return length(flattened(point - a) - line * clamped(share, 0.f, 1.f));
}

/// The distance from a segment to the nearest wall, as seen from above; 0 if it crosses one.
float clearanceOf(const glm::vec3& a, const glm::vec3& b, std::span<const WallSegment> walls) {
    float least = 1e9f;
    for (const WallSegment& wall : walls) {
        const auto parts = [](const glm::vec3& from, const glm::vec3& to, const glm::vec3& p,
                              const glm::vec3& q) {
            return dot(rightOf(to - from), p - from) * dot(rightOf(to - from), q - from) < 0;
        };
        if (parts(a, b, wall.from, wall.to) && parts(wall.from, wall.to, a, b)) return 0;
        least =
            std::min({least, distanceTo(a, wall.from, wall.to), distanceTo(b, wall.from, wall.to),
                      distanceTo(wall.from, a, b), distanceTo(wall.to, a, b)});
    }
    return least;
}

/// The shortest way of a disc, by Dijkstra's search over points on a ring round each corner.
class DiscPaths {
public:
    DiscPaths(std::vector<WallSegment> walls, std::span<const glm::vec3> corners, float radius)
        : walls_(std::move(walls)), radius_(radius) {
        for (const glm::vec3& corner : corners) {
            for (float i = 0; i < 48; ++i) {
                const glm::vec3 point =
                    corner + yawed(glm::vec3(radius * 1.003f, 0, 0), i * halfTurn<float> / 24);
                if (fits(point, point)) points_.push_back(point);
            }
        }
    }

    bool fits(const glm::vec3& a, const glm::vec3& b) const {
        return clearanceOf(a, b, walls_) >= radius_;
    }

    float lengthOf(const glm::vec3& from, const glm::vec3& to) const {
        std::vector<std::pair<float, glm::vec3>> open{{1e9f, to}, {0.f, from}};
        for (const glm::vec3& point : points_) open.emplace_back(1e9f, point);
        for (;;) {
            const auto best =
                std::min_element(open.begin(), open.end(), [&](const auto& a, const auto& b) {
                    return a.first + distance(a.second, to) < b.first + distance(b.second, to);
                });
            const auto [cost, here] = *best;
            if (here == to || cost == 1e9f) return cost;
            open.erase(best);
            for (auto& other : open) {
                const float total = cost + distance(here, other.second);
                if (total < other.first && fits(here, other.second)) other.first = total;
            }
        }
    }

private:
    std::vector<WallSegment> walls_;
    float radius_;
    std::vector<glm::vec3> points_;
};

TEST_CASE("A wide walker keeps its radius from walls and takes the shortest way that it fits") {
    int compared = 0;
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        Random random{seed};
        const terrain::Terrain ground = terrain::Terrain{12, float(seed % 2)}.plant(0.05f, seed);
        // Gaps are 1, 1.41 or 2 m wide. One within 5% of the walker's width may go either way.
        const float radius =
            seed % 4 < 2 ? random.between(0.55f, 0.67f) : random.between(0.72f, 0.95f);
        const float turn = seed < 2 ? 0 : random.between(0.f, 6.f);
        ObjMesh level = ground.triangles();
        for (glm::vec3& vertex : level.vertices) vertex = yawed(vertex, turn);
        PathFinder finder{
            built(built(NavMesh::fromTriangles(level.vertices, level.indices)).shrunkBy(radius))};
        const std::vector<WallSegment> walls = ground.grid().walls();
        std::vector<glm::vec3> corners(walls.size());
        for (std::size_t i = 0; i < walls.size(); ++i) corners[i] = walls[i].from;
        const DiscPaths exact{walls, corners, radius};
        const auto roomy = [&] {
            for (;;) {
                const glm::vec3 point = ground.somewhere(random);
                if (clearanceOf(point, point, walls) > 1.02f * radius) return point;
            }
        };
        for (int trip = 0; trip < 6; ++trip) {
            const glm::vec3 from = roomy();
            const glm::vec3 to = roomy();
            const Path path = finder.find(yawed(from, turn), yawed(to, turn));
            CHECK(isAt(path.corners[0], yawed(from, turn), 2e-3f));
            for (std::size_t i = 1; i < path.corners.size(); ++i)
                CHECK(exact.fits(yawed(path.corners[i - 1], -turn), yawed(path.corners[i], -turn)));
            CAPTURE(radius);
            const float shortest = exact.lengthOf(flattened(from), flattened(to));
            CHECK((path.status == PathStatus::complete) == (shortest < 1e9f));
            if (shortest == 1e9f) continue;
            CHECK(std::abs(path.length / shortest - 1) < 0.01f);
            ++compared;
        }
    }
    CHECK(compared > 30);
}

TEST_CASE("A gap is a way for a walker that it is 5% wider than and for none wider than itself") {
    Random random{3};
    for (int trial = 0; trial < 100; ++trial) {
        // Two rooms overlap at their corners, so the gap lies aslant between two points.
        const glm::vec3 overlap{random.between(0.1f, 2.f), 0, random.between(0.1f, 2.f)};
        const glm::vec3 end = glm::vec3(8, 0, 8) + overlap;
        Triangles rooms;
        rooms.floor({0, 0, 0}, {8, 0, end.z}).floor({8, 0, 0}, end);
        rooms.floor({8, 0, end.z}, {end.x, 0, 18}).floor({end.x, 0, 8}, {18, 0, 18});
        const float turn = random.between(0.f, 6.f);
        for (glm::vec3& vertex : rooms.vertices) vertex = yawed(vertex, turn);
        const auto statusFor = [&](float radius) {
            return PathFinder{built(rooms.mesh().shrunkBy(radius))}
                .find(yawed(glm::vec3(4, 0, 4), turn), yawed(glm::vec3(14, 0, 14), turn))
                .status;
        };
        CHECK(statusFor(length(overlap) / 2 / 1.05f) == PathStatus::complete);
        CHECK(statusFor(length(overlap) / 2 * 1.001f) == PathStatus::partial);
    }
}

TEST_CASE("Shrinking leaves other floors alone and keeps the ids of doors and links") {
    Triangles level;
    level.floor({0, 0, 0}, {10, 0, 6}).floor({4, 3, 1}, {7, 3, 5}).floor({1, 3, 1}, {2, 3, 5});
    level.floor({0, 0, 6}, {1, 0, 9}); // a passage that only the small fit into
    const NavMesh small = level.mesh({.doors = {{{0, 0, 8}, {1, 0, 8}}, {{3, 0, 0}, {3, 0, 6}}},
                                      .links = {{{2, 0, 2}, {2, 3, 2}}, {{8, 0, 3}, {7, 3, 3}}},
                                      .agentRadius = 0.25f});
    const NavMesh wide = built(small.shrunkBy(0.75f));
    CHECK(wide.agentRadius() == 1.f);
    CHECK(wide.doorCount() == 2);
    CHECK(wide.report().islands == 2);
    PathFinder finder{wide};
    CHECK(finder.find({1, 0, 2}, {9, 0, 4}).corners.size() == 2);
    const Path up = finder.find({1, 0, 3}, {5.5f, 3, 3});
    CHECK(up.status == PathStatus::complete);
    REQUIRE(up.crossings.size() == 4);
    for (const Corner& crossing : up.crossings) CHECK(crossing.id == 1);
    CHECK(isAt(up.crossings[3].position, {6.25f, 3, 3}, 0.01f));

    CHECK(small.shrunkBy(-1).error().message == "a mesh can be shrunk by 0 to 1e9");
    CHECK(small.shrunkBy(3.5f).error().message ==
          "no floor is wide enough for a walker of this radius");
    CHECK(built(small.shrunkBy(0)).polygonCount() == small.polygonCount());
}

TEST_CASE("Every wall of a shrunk real map lies one radius from the map's own") {
    SKIP_WITHOUT_DATA();
    const ObjMesh obj = *parseObj(readData("navmesh/iron-harvest.obj"));
    const NavMesh map = built(NavMesh::fromTriangles(obj.vertices, obj.indices));
    MeshNavigator navigator{map};
    for (const float radius : {0.2f, 0.5f, 1.f}) {
        int misplaced = 0;
        for (const WallSegment& wall : built(map.shrunkBy(radius)).walls()) {
            const glm::vec3 middle = (wall.from + wall.to) / 2.f;
            std::array<WallSegment, 1> nearest;
            const std::size_t count =
                navigator.wallsNear({middle}, 1.02f * radius + 1e-3f, nearest);
            misplaced += count == 0 || distanceTo(middle, nearest[0].from, nearest[0].to) < radius;
        }
        CHECK(misplaced == 0);
    }
}

} // namespace test::sizes
