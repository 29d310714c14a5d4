#include "levels.hpp"

#include <support/allocations.hpp>
#include <wits/host/lockstep.hpp>

#include <limits>

namespace test::blockers {
using namespace wits;
using namespace levels;
using doctest::Approx;

NavMesh floorOf(float side, const MeshOptions& options = {}) {
    return Triangles{}.floor({0, 0, 0}, {side, 0, side}).mesh(options);
}

/// A box on the floor at height 0, between two corners.
Blocker wall(float fromX, float fromZ, float toX, float toZ, float height = 2.f) {
    const glm::vec3 low{fromX, 0, fromZ};
    const glm::vec3 high{toX, height, toZ};
    return Blocker::box((low + high) / 2.f, (high - low) / 2.f);
}

/// What a host with a world of its own keeps.
struct Ground {
    explicit Ground(const NavMesh& mesh, const std::vector<Blocker>& list = {})
        : map(mesh), navigator(mesh), finder(mesh) {
        for (const Blocker& blocker : list)
            REQUIRE(bool(blockers.set(blockers.all().size(), blocker)));
        update();
    }

    void update() {
        map.update(blockers);
        navigator.setBlockers(map);
        finder.setBlockers(map);
    }

    Blockers blockers;
    BlockerMap map;
    MeshNavigator navigator;
    PathFinder finder;
};

std::vector<Blocker> pen() {
    return {wall(8, 8, 12, 9), wall(8, 11, 12, 12), wall(8, 9, 9, 11), wall(11, 9, 12, 11)};
}

TEST_CASE("A bad blocker is refused by name, and nothing changes") {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    const auto prism = [](const std::vector<glm::vec3>& corners) {
        return Blocker::prism(corners, 1);
    };
    const std::vector<std::pair<Blocker, std::string>> cases{
        {Blocker::box({nan, 0, 0}, {1, 1, 1}), "is not finite"},
        {Blocker::box({}, {1, nan, 1}), "is not finite"},
        {Blocker::box({}, {1, 1, 1}, nan), "is not finite"},
        {Blocker::cylinder({}, std::numeric_limits<float>::infinity(), 1), "is not finite"},
        {prism({{0, 0, 0}, {1, nan, 0}, {0, 0, 1}}), "is not finite"},
        {Blocker::box({}, {2e9f, 1, 1}), "reaches beyond 1e9"},
        {Blocker::box({5, 0, 5}, {0, 1, 1}, 0.4f), "has no area"},
        {Blocker::cylinder({}, -1, 1), "has no area"},
        {prism({}), "has no area"},
        {prism({{0, 0, 0}, {0.1f, 0, 0.3f}, {0.7f, 0, 2.1f}}), "has no area"},
        {prism({{0, 0, 0}, {4, 0, 0}, {1, 0, 1}, {0, 0, 4}}), "is not convex"},
        {prism({{0, 0, 0}, {1, 0, 1}, {1, 0, 0}, {0, 0, 1}}), "is not convex"},
        {prism(std::vector<glm::vec3>(257)), "has more than 256 corners"},
        {Blocker::box({}, {1, 0, 1}), "has no height"}};
    Blockers blockers;
    REQUIRE(bool(blockers.set(7, prism({{0, 0, 0}, {0, 0, 1}, {0, 0, 2}, {2, 0, 2}, {2, 0, 2}}))));
    const std::uint64_t before = stateHash(blockers);
    for (const auto& [blocker, fault] : cases) {
        CHECK(blockers.set(7, blocker).error().message == "blocker 7 " + fault);
    }
    blockers.remove(8);
    CHECK(stateHash(blockers) == before);
}

TEST_CASE("Blockers stop at their limit, and keep no trace of their history") {
    Blockers blockers;
    const Blocker crate = wall(0, 0, 1, 1);
    constexpr std::uint64_t limit = 65'536;
    for (std::uint64_t id = 0; id < limit; ++id) (void)blockers.set(id, crate);
    CHECK(blockers.all().size() == limit);
    CHECK(blockers.set(limit, crate).error().message ==
          "blocker 65536 is one more than the limit of 65,536");
    CHECK(bool(blockers.set(5, wall(2, 2, 3, 3))));
    for (std::uint64_t id = limit; id-- > 0;) blockers.remove(id);
    CHECK(stateHash(blockers) == stateHash(Blockers{}));
}

TEST_CASE("No change in a burst of a thousand is lost, and no query among them allocates") {
    Ground ground{floorOf(100)};
    const auto spotOf = [](int id) {
        return glm::vec3(id % 33 * 3 + 1, 0, (id - id % 33) / 11 + 1);
    };
    for (int id = 0; id < 1000; ++id) {
        REQUIRE(bool(ground.blockers.set(std::uint64_t(id),
                                         Blocker::box(spotOf(id), {0.9f, 1, 0.9f}, float(id)))));
    }
    ground.update();
    Path path;
    ground.finder.find({}, {}, path);
    Random random{1};
    std::array<WallSegment, 4> walls;
    const std::size_t before = allocationCount();
    int covered = 0;
    for (int id = 0; id < 1000; ++id) covered += !ground.navigator.nearest({spotOf(id)}, 0.8f);
    for (int id = 0; id < 1000; id += 50) {
        ground.finder.find(spotOf(id), spotOf(999 - id), path);
        ground.navigator.route({.from = {spotOf(id)}, .to = {50, 0, 99}, .targetId = 1}, {});
        ground.navigator.randomPoint({spotOf(id)}, 50, random);
        ground.navigator.wallsNear({spotOf(id)}, 50, walls);
    }
    CHECK(allocationCount() == before);
    CHECK(covered == 1000);
}

TEST_CASE("A blocker grows by the mesh's radius, and leaves every gap 5% wider than the walker") {
    const NavMesh mesh = floorOf(20, {.agentRadius = 0.5f});
    for (int degrees = 0; degrees <= 90; degrees += 5) {
        CAPTURE(degrees);
        // Two blocks that reach the walls come nearest at their corners.
        const auto statusWith = [&](float gap) {
            const glm::vec3 apart = yawed(glm::vec3(0, 0, gap), fromDegrees(float(degrees)));
            const glm::vec3 corner = glm::vec3(10, 0, 10) + glm::abs(apart);
            Ground ground{mesh, {wall(0, 0, 10, 10), wall(corner.x, corner.z, 20, 20)}};
            return ground.finder.find({18, 0, 2}, {2, 0, 18}).status;
        };
        CHECK(statusWith(1.05f) == PathStatus::complete);
        CHECK(statusWith(0.999f) == PathStatus::partial);
    }
}

TEST_CASE("A move stops at a blocker, and slides along a turned row of them without catching") {
    const glm::vec3 along = yawed(glm::vec3(1, 0, 0), 0.3f);
    const glm::vec3 into = yawed(glm::vec3(0, 0, 1), 0.3f);
    const glm::vec3 first{60, 0, 70};
    std::vector<Blocker> row;
    row.reserve(30);
    for (int i = 0; i < 30; ++i)
        row.push_back(Blocker::box(first + along * float(i), {0.5f, 1, 0.5f}, 0.3f));
    const Ground ground{floorOf(100), row};

    const SurfaceMove ray =
        ground.navigator.raycast({first + along * 2.5f - into * 2.f}, first + along * 2.5f + into);
    CHECK(ray.blocked);
    CHECK(isAt(ray.end.position, first + along * 2.5f - into * 0.5f, 1e-3f));
    CHECK(isAt(ray.normal, -into, 1e-3f));
    SurfacePoint walker{first - into};
    for (int step = 0; step < 500; ++step) {
        walker = ground.navigator.slide(walker, walker.position + (along + into) * 0.05f).end;
    }
    CHECK(isAt(walker.position, first + along * 25.f - into * 0.5f, 0.01f));
}

TEST_CASE("One caught under a blocker steps out on the nearest side, but not through a wall") {
    Ground open{floorOf(20), {wall(8, 8, 12, 12)}};
    CHECK(isAt(open.navigator.nearest({{11, 0, 9.5f}}, 2)->position, {12, 0, 9.5f}, 1e-3f));
    CHECK(open.navigator.whyNoGround({{10, 0, 10}}) == NoGround::covered);
    CHECK(isAt(open.finder.find({11, 0, 9.5f}, {15, 0, 9.5f}).corners[0], {12, 0, 9.5f}, 1e-3f));
    const Ground rooms{drawn({"......#..", "......#..", "......#.."}), {wall(2, 0, 6, 3)}};
    CHECK(isAt(rooms.navigator.nearest({{5.8f, 0, 1.5f}}, 9)->position, {2, 0, 1.5f}, 1e-3f));
}

TEST_CASE("Sight passes over a low blocker, and its real shape is what hides") {
    const Ground ground{floorOf(20, {.agentRadius = 0.5f}),
                        {wall(9, 8, 10, 10, 1), wall(9, 10, 10, 12, 1)}};
    const auto sees = [&](const glm::vec3& eye, const glm::vec3& seen) {
        return ground.navigator.lineOfSight(eye, seen);
    };
    CHECK(sees({2, 1.6f, 9}, {18, 1.2f, 9}));
    CHECK_FALSE(sees({2, 1.6f, 9}, {11, 0.5f, 9}));
    CHECK_FALSE(sees({2, 0.5f, 10}, {18, 0.5f, 10})); // along the seam
    CHECK_FALSE(sees({2, 0, 9}, {18, 0, 9}));
    CHECK(sees({2, 0.5f, 12.1f}, {18, 0.5f, 12.1f}));
    CHECK(sees({2, 1.6f, 9}, {9.5f, 0.5f, 9})); // the blocker itself
}

TEST_CASE("Random points and near walls respect blockers") {
    Ground ground{floorOf(20), pen()};
    Random random{1};
    int west = 0;
    for (int i = 0; i < 400; ++i) {
        const glm::vec3 inside = ground.navigator.randomPoint({{10, 0, 10}}, 6, random)->position;
        REQUIRE(std::max(std::abs(inside.x - 10), std::abs(inside.z - 10)) <= 1);
        west += inside.x < 9.5f;
        const glm::vec3 outside = ground.navigator.randomPoint({{7, 0, 10}}, 4, random)->position;
        REQUIRE(std::max(std::abs(outside.x - 10), std::abs(outside.z - 10)) >= 2);
    }
    CHECK(west == Approx(100).epsilon(0.25));
    std::array<WallSegment, 4> walls;
    REQUIRE(ground.navigator.wallsNear({{7.5f, 0, 10}}, 1, walls) == 1);
    CHECK(isAt(walls[0].normal, {-1, 0, 0}));
    CHECK(isAt((walls[0].from + walls[0].to) / 2.f, {8, 0, 10}, 1e-3f));
}

TEST_CASE("A host can ask whether a building would cut a way off") {
    std::vector<Blocker> threeSides = pen();
    threeSides.pop_back();
    Ground ground{floorOf(20), threeSides};
    const auto cutsOff = [&](const Blocker& blocker) {
        return *ground.map.wouldCutOff(blocker, {1, 0, 1}, {10, 0, 10});
    };
    const Path before = ground.finder.find({1, 0, 1}, {10, 0, 10});
    CHECK(cutsOff(pen().back()));
    CHECK(cutsOff(wall(12, 9, 13, 11))); // it touches only at the corners
    CHECK(cutsOff(wall(9.5f, 9.5f, 10.5f, 10.5f)));
    CHECK_FALSE(cutsOff(wall(11, 9, 12, 10.9f)));
    CHECK(ground.map.wouldCutOff({}, {}, {}).error().message == "the blocker has no area");
    CHECK(ground.finder.find({1, 0, 1}, {10, 0, 10}).corners == before.corners);
}

TEST_CASE("The work limit bounds a search among blockers") {
    std::vector<Blocker> slalom;
    for (int i = 1; i < 19; ++i)
        slalom.push_back(wall(float(i), float(i % 2), float(i) + 0.5f, float(19 + i % 2)));
    Ground ground{floorOf(20), slalom};
    const Path part = ground.finder.find({0.5f, 0, 10}, {19.5f, 0, 10}, {.workLimit = 8});
    CHECK(part.status == PathStatus::outOfWork);
    CHECK(part.corners.back().x > 2);
    const Path whole = ground.finder.find({0.5f, 0, 10}, {19.5f, 0, 10});
    CHECK(
        whole.length ==
        Approx(std::hypot(0.5, 9) + 9 + 17 * std::hypot(0.5, 18) + std::hypot(1, 9)).epsilon(1e-4));
}

} // namespace test::blockers
