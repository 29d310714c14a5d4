#include <wits/policies/steer/use_links.hpp>

#include <support/fight.hpp>

#include <cmath>
#include <limits>

namespace test::knockback {
using namespace wits;
using doctest::Approx;

const glm::vec3 origin{0.f};

/// How far a body at this speed skids in 0.5 s against a drag of 4/s.
double skid(double speed) { return speed / 4 * (1 - std::exp(-2.0)); }

TEST_CASE("knockback goes equally far at every frame rate and far from the origin") {
    atEveryRate([](int hz) {
        for (const float start : {0.f, 20'000.f}) {
            Fight fight = biterAt({0, 0, start}, hz);
            fight.agent.get<Knockback>().config.speed = 8;
            fight.strike();
            fight.run(0.5);
            CHECK(fight.states == "hit ");
            CHECK(std::abs(fight.agent.body.position.z - start - 1.7293f) < 1e-4f + start * 2e-7f);
            CHECK(forwardOf(fight.agent.body.rotation).z == Approx(-1));
            fight.tick();
            CHECK(fight.reason == "recovered");
        }
    });
}

TEST_CASE("a blow from the same spot throws along the attacker's facing") {
    atEveryRate([](int hz) {
        Fight fight = biterAt(origin, hz);
        fight.agent.send(Hit{.attackerPosition = origin, .attackerFacing = {-3, 1, 0}});
        fight.run(0.5);
        CHECK(fight.agent.body.position.x == Approx(-skid(5.5)).epsilon(1e-4));
        CHECK(fight.agent.body.position.z == 0);
    });
}

TEST_CASE("knockback stops at a thin wall and the chase resumes") {
    const NavMesh rooms = meshOfRamps({{{-5, 0, -9}, {5, 0, 1}}, {{-5, 0, 1.2f}, {5, 0, 9}}});
    atEveryRate([&](int hz) {
        Fight fight = biterAt(origin, hz, rooms);
        fight.agent.get<Knockback>().config.speed = 30;
        fight.agent.body.rotation = lookRotation(glm::vec3(0, 0, -1));
        fight.addPlayer({0, 0, -8});
        fight.runUntil("chase");
        fight.strike();
        fight.run(0.5);
        CHECK(fight.agent.body.position.z == Approx(1).epsilon(0.01));
        fight.runUntil("attack");
        CHECK(fight.states == "spotted chase hit chase attack ");
    });
}

TEST_CASE("knockback slides along a wall and follows a ramp") {
    const NavMesh ramp = meshOfRamps({{{-9, -5, -10}, {0.2f, 5, 10}}});
    atEveryRate([&](int hz) {
        for (const float way : {1.f, -1.f}) {
            Fight fight = biterAt(origin, hz, ramp);
            fight.agent.send(Hit{.attackerPosition = {-3, 0, -4 * way}, .strength = 4});
            fight.run(0.5);
            const float along = static_cast<float>(skid(22 * 0.8)) * way;
            CHECK(distance(fight.agent.body.position, {0.2f, along / 2, along}) < 0.02f);
            CHECK(fight.agent.get<Knockback>().isGrounded());
        }
    });
}

TEST_CASE("a blow with lift throws it in an arc") {
    const NavMesh floor = meshOfRamps({{{-9, 2, -9}, {9, 2, 9}}});
    atEveryRate([&](int hz) {
        for (Fight<> fight : {biterAt({0, 2, 0}, hz), biterAt({0, 2, 0}, hz, floor)}) {
            fight.agent.get<Knockback>().config.lift = 5;
            fight.strike();
            while (fight.clock.time < 0.95) {
                fight.tick();
                const double time = fight.clock.time;
                REQUIRE(fight.agent.body.position.y ==
                        Approx(2 + 5 * time - 9.81 / 2 * time * time).epsilon(1e-3));
            }
            fight.run(0.3);
            CHECK(fight.states.starts_with("hit falling "));
            CHECK(fight.agent.body.position.y == Approx(2));
            CHECK(fight.agent.get<Knockback>().isGrounded());
        }
    });
}

TEST_CASE("a biter in the air falls to the floor below and not to a nearer one above") {
    const NavMesh floors = meshOfRamps({{{-9, 0, -9}, {9, 0, 9}}, {{-9, 6, -9}, {9, 6, 9}}});
    atEveryRate([&](int hz) {
        Fight fight = biterAt({1, 4.9f, 2}, hz, floors);
        fight.tick();
        CHECK(fight.agent.stateName() == "falling");
        CHECK_FALSE(fight.agent.get<Knockback>().isGrounded());
        fight.runUntil("idle");
        CHECK(std::abs(fight.clock.time - 1) <= 2 * fight.frame());
        CHECK(fight.reason == "landed");
        CHECK(distance(fight.agent.body.position, {1, 0, 2}) < 1e-3f);
    });
}

TEST_CASE("a biter spawned beside or under the mesh gets onto it") {
    const NavMesh floor = meshOfRamps({{{0, 0, 0}, {9, 0, 9}}});
    for (const glm::vec3& start : {glm::vec3(-1, 0, 4), {-30, 0, 4}, {4, -5, 4}, {-2, 5, 4}}) {
        Fight fight = biterAt(start, 30, floor);
        fight.run(4);
        CHECK(fight.scene.navigator().nearest({fight.agent.body.position}, 1e-3f));
        CHECK(distance(fight.agent.body.position, {greater(start.x, 0.f), 0, 4}) < 0.3f);
        CHECK(fight.agent.stateName() == "idle");
    }
}

/// A host with physics: a terrace that ends at z = 1 above a yard 3 m below, and a wall at z = 4.
/// The navmesh keeps clear of the terrace's foot.
struct Terrace {
    MeshNavigator mesh{meshOfRamps({{{-9, 3, -9}, {9, 3, 0.7f}}, {{-9, 0, 2.5f}, {9, 0, 3.7f}}})};

    MeshNavigator& navigator() { return mesh; }

    static Sweep sweep(const glm::vec3& from, const glm::vec3& to, float radius) {
        if (to.z <= greater(from.z, 4 - radius)) return {to};
        return {from + (to - from) * ((4 - radius - from.z) / (to.z - from.z)), {0, 0, -1}};
    }

    static std::optional<float> groundHeight(const GroundProbe& probe) {
        const float floor = probe.position.z <= 1 ? 3.f : 0.f;
        if (floor < probe.position.y - probe.below) return std::nullopt;
        return floor;
    }
};

static_assert(HasSweep<Terrace> && HasGround<Terrace> && !HasAttackPlaces<Terrace>);

using Dummy = Agent<Hunt, Knockback, FollowPath, Walk>;

TEST_CASE("thrown off a ledge it falls and then scrambles back onto the navmesh") {
    atEveryRate([](int hz) {
        for (const bool gravityInStun : {true, false}) {
            Terrace world;
            Dummy dummy{{.body = {.position = {0, 3, 0.5f}}}};
            dummy.get<Knockback>().config.gravityInStun = gravityInStun;
            dummy.send(Hit{.attackerPosition = {0, 3, 0}});
            std::string states;
            const auto note = [&](const StateChanged& change) {
                states += std::string(change.to) + " ";
            };
            Clock clock{hz};
            while (clock.runsUntil(0.45)) dummy.tick(world, clock.deltaTime, note);
            CHECK((dummy.body.position.y < 3) == gravityInStun);
            while (clock.runsUntil(3)) {
                const glm::vec3 before = dummy.body.position;
                dummy.tick(world, clock.deltaTime, note);
                REQUIRE(std::abs(dummy.body.position.z - before.z) < 2.6f * clock.deltaTime);
            }
            CHECK(distance(dummy.body.position, {0, 0, 2.5f}) < 0.011f);
            CHECK(states.starts_with("hit falling "));
            CHECK(dummy.stateName() == "idle");
        }
    });
}

TEST_CASE("knockback slides along a wall that the host's sweep only stops at") {
    atEveryRate([](int hz) {
        Terrace world;
        Dummy dummy{{.body = {.position = {0, 0, 3.5f}}}};
        dummy.send(Hit{.attackerPosition = {-3, 0, -0.5f}});
        for (Clock clock{hz}; clock.runsUntil(0.5);) dummy.tick(world, clock.deltaTime);
        CHECK(dummy.body.position.x == Approx(skid(5.5 * 0.6)).epsilon(1e-3));
        CHECK(dummy.body.position.z == Approx(3.7));
    });
}

TEST_CASE("crossing a link is not falling") {
    const NavMesh floors = meshOfRamps({{{-4, 0, -4}, {4, 0, 4}}, {{-4, 4, 3}, {4, 4, 9}}},
                                       {.links = {{{0, 0, 2}, {0, 4, 3.5f}, LinkKind::ladder}}});
    using Climber = Agent<Hunt, Knockback, FollowPath, UseLinks, Walk>;
    atEveryRate([&](int hz) {
        Fight<Climber> fight{{hz}, Climber{{.id = 1}}, Scene{floors}};
        fight.agent.get<Hunt>().config.home = {0, 4, 8};
        fight.strike();
        fight.run(12);
        CHECK(fight.states == "hit returnHome idle ");
        CHECK(distance(fight.agent.body.position, {0, 4, 8}) <= 0.3f);
    });
}

TEST_CASE("a navigator answers sweeps and ground probes") {
    MeshNavigator ramp{meshOfRamps({{{0, 0, 0}, {4, 2, 4}}})};
    const Sweep sweep = sweepOver(ramp, {1, 9, 1}, {7, 8, 2}, 0);
    CHECK(distance(sweep.position, {4, 8, 2}) < 1e-3f);
    CHECK(sweep.normal == glm::vec3(-1, 0, 0));
    CHECK(groundHeightOn(ramp, {{1, 4, 3}, 0, 2.6f}).value_or(0) == Approx(1.5));
    CHECK(groundHeightOn(ramp, {{1, 0, 3}, 2, 0.1f}).value_or(0) == Approx(1.5));
    CHECK_FALSE(groundHeightOn(ramp, {{1, 4, 3}, 1, 2.4f}));
}

TEST_CASE("a Hit full of NaN does no lasting harm") {
    const float bad = std::numeric_limits<float>::quiet_NaN();
    for (const Hit& hit : {Hit{1, glm::vec3(bad), glm::vec3(bad)}, Hit{.damage = bad},
                           Hit{.strength = bad}, Hit{.damage = -5, .strength = 1e30f}}) {
        Fight fight = biterAt(origin, 30);
        fight.agent.send(hit);
        fight.run(1);
        CHECK(isFinite(fight.agent.body));
        CHECK(fight.agent.stateName() != "hit");
        CHECK(std::abs(fight.agent.get<Health>().hitPoints() - 2.5f) == 0.5f);
    }
}

} // namespace test::knockback
