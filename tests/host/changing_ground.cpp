#include <support/allocations.hpp>
#include <support/yard.hpp>
#include <wits/host/lockstep.hpp>
#include <wits/host/save.hpp>
#include <wits/policies/act/walk.hpp>
#include <wits/policies/steer/follow_path.hpp>

namespace test::changing_ground {
using namespace wits;

using Walker = Agent<Errand, FollowPath, Walk>;

Walker walker(const glm::vec3& from, const glm::vec3& to) {
    Walker agent{{.id = 1, .body = {.position = from}}};
    agent.get<Errand>().destination = {to, 2.f, 0.1f};
    return agent;
}

/// A wall at x = 10, open beyond z = 16, and if `isBreached` also before z = 4.
NavMesh walled(bool isBreached, const MeshOptions& options = {}) {
    return *NavMesh::fromGrid(
        20, 20, [=](int x, int z) { return x != 10 || z > 15 || (isBreached && z < 4); }, {},
        options);
}

Blocker plug() { return Blocker::box({10.5f, 1, 2}, {0.5f, 1, 2}); }

TEST_CASE("A walker turns at once when a blocker cuts its route, and soon when one goes") {
    for (const int hz : frameRates) {
        CAPTURE(hz);
        Yard yard{hz, walled(true)};
        Walker agent = walker({2, 0, 2}, {18, 0, 2});
        yard.run(agent, 1);
        REQUIRE(bool(yard.scene.setBlocker(1, plug())));
        const std::size_t before = (yard.runsUntil(9), allocationCount());
        yard.tick(agent);
        CHECK(allocationCount() == before);
        CHECK(agent.intent().velocity->z > 1);
        yard.run(agent, 1);
        yard.scene.removeBlocker(1);
        yard.run(agent, 0.7);
        CHECK(agent.intent().velocity->z < 0.3f);
        CHECK(yard.runUntilProgress(Progress::arrived, agent, 8));
    }
}

TEST_CASE("A walker under a new building walks out, and one walled in goes on when it is freed") {
    Yard yard{30, walled(true)};
    Walker agent = walker({5, 0, 10}, {5, 0, 10});
    yard.run(agent, 0.5);
    REQUIRE(bool(yard.scene.setBlocker(1, Blocker::box({4.5f, 1, 10}, {4, 1, 5}))));
    auto placings = yard.diary<PlacedOnMesh>();
    yard.run(agent, 2, placings);
    CHECK(placings.events.empty());
    CHECK(distance(agent.body.position, {8.5f, 0, 10}) < 0.01f);

    REQUIRE(bool(yard.scene.setBlocker(1, Blocker::box({10.5f, 1, 10}, {0.5f, 1, 10}))));
    agent.get<Errand>().destination.position = {18, 0, 2};
    yard.run(agent, 6);
    CHECK(agent.intent().progress == Progress::unreachable);
    yard.scene.removeBlocker(1);
    CHECK(yard.runUntilProgress(Progress::arrived, agent, 6));
}

TEST_CASE("Blockers save, roll back and hash with the Scene") {
    Yard yard{30, walled(true)};
    Walker agent = walker({2, 0, 2}, {18, 0, 2});
    REQUIRE(bool(yard.scene.setBlocker(1, plug())));
    yard.run(agent, 1);
    const SceneState state = yard.scene.state();
    const Walker then = agent;
    const auto ending = [&](Yard& where) {
        Walker copy = then;
        where.run(copy, 5);
        return stateHash(copy.body,
                         stateHash(copy.get<FollowPath>(), stateHash(where.scene.state())));
    };
    const std::uint64_t expected = ending(yard);

    REQUIRE(bool(yard.scene.setBlocker(1, Blocker::cylinder({6, 1, 9}, 1, 1))));
    CHECK(stateHash(yard.scene.state()) != stateHash(state));
    CHECK(ending(yard) != expected);
    yard.scene.state() = state;
    CHECK(ending(yard) == expected);
    Yard loaded{30, walled(true)};
    REQUIRE(bool(load(*save(state), loaded.scene.state())));
    CHECK(ending(loaded) == expected);
    CHECK(Scene{}.setBlocker(3, plug()).error().message == "blocker 3 needs a Scene with a mesh");
}

TEST_CASE("A walker takes the new way when the mesh changes under it") {
    for (const bool isNewScene : {false, true}) {
        Yard yard{60, walled(false)};
        Walker agent = walker({2, 0, 2}, {18, 0, 2});
        yard.run(agent, 0.5);
        if (isNewScene) yard.scene = Scene{walled(true)};
        else yard.scene.setMesh(walled(true));
        CHECK(yard.runUntilProgress(Progress::arrived, agent, 9)); // the old way takes 16 s
    }
}

TEST_CASE("A swap keeps doors and blockers, on every thread") {
    const MeshOptions gate{.doors = {{{10.5f, 0, 16}, {10.5f, 0, 20}}}};
    Scene scene{walled(false, gate)};
    scene.setThreadCount(2);
    scene.doors().set(0, DoorStatus::locked);
    CHECK(*scene.wouldCutOff(plug(), {2, 0, 2}, {18, 0, 2}) == false);
    REQUIRE(bool(scene.setBlocker(1, plug())));
    const auto status = [&] {
        scene.update({}, 0.1f);
        return scene.forThread(1)
            .navigator()
            .route({.from = {{2, 0, 2}}, .to = {18, 0, 2}}, {})
            .status;
    };
    scene.setMesh(walled(true, gate));
    CHECK(status() == PathStatus::barred);
    scene.removeBlocker(1);
    CHECK(status() == PathStatus::complete);
    CHECK(*scene.wouldCutOff(plug(), {2, 0, 2}, {18, 0, 2}));
}

TEST_CASE("A walker whose ground is unloaded waits, says so, and goes on when it is back") {
    const NavMesh both = meshOfSlabs({{0, 0, 20, 20}, {20, 0, 40, 20}});
    Yard yard{30, both};
    Walker agent = walker({2, 0, 2}, {30, 0, 2});
    auto losses = yard.diary<GroundUnloaded>();
    yard.run(agent, 1, losses);
    const glm::vec3 spot = agent.body.position;
    for (int swap = 0; swap < 2; ++swap) {
        yard.scene.setMesh(meshOfSlabs({{20, 0, 40, 20}}));
        yard.run(agent, 10, losses);
    }
    CHECK(agent.body.position == spot);
    CHECK(agent.intent().progress == Progress::waiting);
    CHECK(losses.events.size() == 1);
    yard.scene.setMesh(both);
    CHECK(yard.runUntilProgress(Progress::arrived, agent, 15));
}

/// A wall at x = 10, with a gap of 1 m at z = 2 and one of 4 m, with a door, beyond z = 16.
NavMesh gapped() {
    return *NavMesh::fromGrid(20, 20, [](int x, int z) { return x != 10 || z > 15 || z == 2; },
                              {.agentRadius = 0.3f}, {.doors = {{{10.5f, 0, 16}, {10.5f, 0, 20}}}});
}

Walker ogre(const glm::vec3& from, const glm::vec3& to) {
    Walker agent = walker(from, to);
    agent.get<Walk>().config.radius = 1.2f;
    return agent;
}

TEST_CASE("An ogre keeps its radius from walls and blockers, and goes round a rat's gap") {
    Yard yard{30, gapped()};
    REQUIRE(bool(yard.scene.setBlocker(1, Blocker::box({7, 1, 9}, {1, 1, 1}))));
    REQUIRE(bool(yard.scene.addSize(1.2f)));
    Walker rat = walker({2, 0, 2.5f}, {18, 0, 2.5f});
    CHECK(yard.runUntilProgress(Progress::arrived, rat, 9));

    Walker agent = ogre({2, 0, 2.5f}, {18, 0, 2.5f});
    const auto gapTo = [&](const glm::vec3& low, const glm::vec3& high) {
        return distance(agent.body.position, glm::clamp(agent.body.position, low, high));
    };
    float nearest = 1e9f;
    const std::size_t before = (yard.runsUntil(40), allocationCount());
    for (int tick = 0; tick < 30 * 22; ++tick) {
        yard.tick(agent);
        nearest = lesser(nearest, gapTo({10, 0, 0}, {11, 0, 16}));
        nearest = lesser(nearest, gapTo({6, 0, 8}, {8, 0, 10}));
    }
    CHECK(allocationCount() == before);
    CHECK(agent.intent().progress == Progress::arrived);
    CHECK(nearest >= 1.2f);
}

TEST_CASE("Every size heeds the same doors and blockers, through swaps and on every thread") {
    Scene scene{gapped()};
    scene.setThreadCount(2);
    for (const float radius : {1.2f, 0.6f, 1.2f, 0.1f}) REQUIRE(bool(scene.addSize(radius)));
    const auto statusFor = [&](float radius) {
        scene.update({}, 0.1f);
        const RouteRequest request{.from = {{4, 0, 4}}, .to = {16, 0, 4}};
        return scene.forThread(1).navigator(radius).route(request, {}).status;
    };
    const auto radiusFor = [&](float radius) {
        return scene.navigator(radius).mesh()->agentRadius();
    };
    const Blocker crate = Blocker::box({10.5f, 1, 17}, {0.5f, 1, 1}); // leaves 2 m of the door
    CHECK(*scene.wouldCutOff(crate, {4, 0, 4}, {16, 0, 4}, {}, 1.2f));
    CHECK(!*scene.wouldCutOff(crate, {4, 0, 4}, {16, 0, 4}, {}, 0.6f));
    REQUIRE(bool(scene.setBlocker(1, crate)));
    const std::array ready{*gapped().shrunkBy(0.9f)};
    for (const std::span<const NavMesh> wider : {std::span<const NavMesh>{}, {ready}}) {
        CHECK(radiusFor(0.f) == 0.3f);
        CHECK(radiusFor(1.f) == doctest::Approx(0.6f));
        CHECK(statusFor(0.6f) == PathStatus::complete);
        CHECK(statusFor(1.2f) == PathStatus::partial);
        scene.doors().set(0, DoorStatus::locked);
        CHECK(statusFor(0.3f) == PathStatus::complete);
        CHECK(statusFor(0.6f) == PathStatus::barred);
        scene.doors().set(0, DoorStatus::open);
        CHECK(scene.setMesh(gapped(), wider));
    }
    CHECK(scene.navigator(1.2f).mesh()->doorways().data() == ready[0].doorways().data());

    CHECK(!scene.setMesh(meshOfSlabs({{0, 0, 20, 2}})));
    CHECK(radiusFor(1.2f) == doctest::Approx(0.6f));
    CHECK(scene.setMesh(gapped()));
    CHECK(radiusFor(1.2f) == doctest::Approx(1.2f));

    CHECK(scene.addSize(-1).error().message == "a size needs a radius of 0 or more");
    CHECK(scene.addSize(9).error().message ==
          "no floor is wide enough for a walker of this radius");
    CHECK(Scene{}.addSize(1).error().message == "a size needs a Scene with a mesh");
}

} // namespace test::changing_ground
