#include "levels.hpp"

namespace test::work_limit {
using namespace wits;
using namespace levels;

/// A corridor with a niche in every other cell of both walls, so that a look along it crosses
/// thousands of polygons. At its far end it turns a corner.
NavMesh longCorridor(int length) {
    return built(NavMesh::fromGrid(length, 12, [&](int x, int z) {
        return x >= length - 2 || (z >= 1 && z <= 2) || (z <= 3 && x % 2 == 0);
    }));
}

TEST_CASE("The work limit bounds the look round from the ends of a path") {
    PathFinder finder{longCorridor(4000)};
    const glm::vec3 from{0.5f, 0, 2};
    const glm::vec3 to{3999, 0, 11};
    const Path whole = finder.find(from, to);
    REQUIRE(whole.status == PathStatus::complete);
    REQUIRE(whole.corners.size() == 3); // one bend, so expanding corners is not the work

    const Path part = finder.find(from, to, {.workLimit = 2});
    CHECK(part.status == PathStatus::outOfWork);
    CHECK(part.corners.back().x > 20);
    CHECK(part.corners.back().x < 1000);
    CHECK(finder.find(from, to, {.workLimit = 1000}).corners == whole.corners);
    CHECK(finder.find(from, to).corners == whole.corners);
}

TEST_CASE("Searches that each run out of work still lead toward the goal") {
    PathFinder finder{longCorridor(4000)};
    const glm::vec3 to{3999, 0, 11};
    glm::vec3 from{0.5f, 0, 2};
    for (int search = 0; search < 20; ++search) {
        const Path path = finder.find(from, to, {.workLimit = 2});
        REQUIRE(path.status == PathStatus::outOfWork);
        REQUIRE(path.corners.back().x >= from.x + 1);
        from = path.corners.back();
    }
}

} // namespace test::work_limit
