#include <support/firing_range.hpp>
#include <wits/agent/agent.hpp>
#include <wits/policies/act/gimbal.hpp>
#include <wits/policies/act/gun.hpp>

#include <doctest/doctest.h>

namespace test::guns_and_mounts {
using namespace wits;
using doctest::Approx;

/// Aims wherever the test says.
struct Trigger {
    std::optional<Aim> aim = Aim{.point = {0, 0, 100}, .fire = true};
    void decide(const auto& /*context*/, const Percept& /*percept*/, Intent& intent) const {
        intent.aim = aim;
    }
};

using FixedGun = Agent<Trigger, Gun>;
using Mount = Agent<Trigger, Gimbal, Gun>;

std::vector<Fired> shotsIn(auto& agent, double duration, int hz = 60) {
    std::vector<Fired> shots;
    for (Clock clock{hz}; clock.runsUntil(duration);) {
        agent.tick(firing::Sky{}, clock.deltaTime, [&](const Fired& f) { shots.push_back(f); });
    }
    return shots;
}

Aim aimAt(float yaw, float pitch = 0) {
    const glm::vec3 raised{0, sine(fromDegrees(pitch)), cosine(fromDegrees(pitch))};
    const glm::vec3 direction = yawed(raised, fromDegrees(yaw));
    return {direction, direction * 100.f, true};
}

TEST_CASE("A gun keeps its rate at any frame rate and banks nothing while idle") {
    for (const int hz : {10, 24, 60, 144, uneven}) {
        for (const float interval : {0.1f, 0.01f}) {
            INFO(hz, " Hz, every ", interval);
            FixedGun gun;
            gun.get<Gun>().config.interval = interval;
            const float lastStep = hz == uneven ? 0.05f : 1.f / static_cast<float>(hz);
            const auto count = static_cast<float>(shotsIn(gun, 10, hz).size());
            CHECK(std::abs(count - 10 / interval) <= greater(1.f, lastStep / interval));

            gun.get<Trigger>().aim->fire = false;
            CHECK(shotsIn(gun, 5, hz).empty());
            gun.get<Trigger>().aim->fire = true;
            CHECK(shotsIn(gun, 0.001, hz).size() == 1);
        }
    }
}

TEST_CASE("A hitch at the highest rate of fire gives a bounded volley") {
    FixedGun gun;
    gun.get<Gun>().config.interval = 0;
    int shots = 0;
    for (int i = 0; i < 2; ++i) gun.tick(firing::Sky{}, 30, [&](const Fired&) { ++shots; });
    CHECK(shots >= 50);
    CHECK(shots <= 52);
}

TEST_CASE("Bursts are followed by their pause and start afresh after a break") {
    for (const int hz : frameRates) {
        INFO(hz, " Hz");
        FixedGun gun;
        gun.get<Gun>().config = {.interval = 0.1f, .burstLength = 4, .burstPause = 1};
        CHECK(shotsIn(gun, 1, hz).size() == 4);
        CHECK(shotsIn(gun, 9.8, hz).size() == 28); // a burst every 1.4 s

        gun = {};
        gun.get<Gun>().config = {.interval = 0.1f, .burstLength = 4, .burstPause = 1};
        CHECK(shotsIn(gun, 0.001, hz).size() == 1);
        gun.get<Trigger>().aim.reset();
        CHECK(shotsIn(gun, 2, hz).empty());
        gun.get<Trigger>().aim = aimAt(0);
        CHECK(shotsIn(gun, 1, hz).size() == 4);
    }
}

TEST_CASE("A fixed gun fires along the nose from its muzzle when that is close enough") {
    FixedGun gun{{.body = {{5, 0, 0}, lookRotation(upAxis()), {0, 7, 0}}}};
    Gun::Config& config = gun.get<Gun>().config;
    config = {.shot = {.inheritsVelocity = true}, .muzzle = {0, 0, 2}, .interval = 0.1f};
    gun.get<Trigger>().aim = aimAt(0, 88);
    CHECK(shotsIn(gun, 1).empty());

    config.missDistance = 4;
    const std::vector<Fired> shots = shotsIn(gun, 1);
    REQUIRE_FALSE(shots.empty());
    CHECK(distance(shots[0].origin, glm::vec3(5, 2, 0)) < 1e-5);
    CHECK(distance(shots[0].velocity, glm::vec3(0, 57, 0)) < 1e-4);

    config.missDistance = 0;
    config.tolerance = fromDegrees(2.1f);
    CHECK_FALSE(shotsIn(gun, 1).empty());
}

TEST_CASE("Spread scatters shots without changing their speed") {
    FixedGun gun;
    gun.get<Gun>().config = {.interval = 0.01f, .spread = 0.05f};
    const std::vector<Fired> shots = shotsIn(gun, 10);
    float squares = 0;
    for (const Fired& shot : shots) {
        REQUIRE(length(shot.velocity) == Approx(50));
        squares += squared(angleBetween(shot.velocity, forwardAxis()) / 0.05f);
    }
    CHECK(squares / static_cast<float>(shots.size()) == Approx(2).epsilon(0.07));
}

TEST_CASE("A barrel never turns faster than its mount allows") {
    for (const int hz : frameRates) {
        Mount mount;
        mount.get<Trigger>().aim = aimAt(-140, 50);
        glm::vec3 last = forwardAxis();
        for (Clock clock{hz}; clock.runsUntil(1);) {
            mount.tick(firing::Sky{}, clock.deltaTime);
            const glm::vec3 barrel = mount.get<Gimbal>().publish().direction;
            REQUIRE(angleBetween(last, barrel) <= halfTurn<> * clock.deltaTime + 1e-5f);
            last = barrel;
        }
        CHECK(mount.get<Gimbal>().yaw() == Approx(fromDegrees(-140)));
        CHECK(mount.get<Gimbal>().pitch() == Approx(fromDegrees(50)));
        CHECK(angleBetween(mount.body.rotation, identityRotation()) == 0);
    }
}

TEST_CASE("A mount waits at its limits and holds fire") {
    Mount mount;
    const Gimbal& gimbal = mount.get<Gimbal>();
    mount.get<Gimbal>().config = {
        .minYaw = -0.5f, .maxYaw = 1, .minPitch = -0.1f, .maxPitch = 0.6f};
    mount.get<Trigger>().aim = aimAt(80, 60);
    CHECK(shotsIn(mount, 2).empty());
    CHECK(gimbal.yaw() == Approx(1));
    CHECK(gimbal.pitch() == Approx(0.6));
    mount.get<Trigger>().aim = aimAt(-80, -20);
    CHECK(shotsIn(mount, 2).empty());
    CHECK(gimbal.yaw() == Approx(-0.5));
    CHECK(gimbal.pitch() == Approx(-0.1));
}

TEST_CASE("A free mount crosses the rear and a stopped one goes round the front") {
    for (const bool hasStops : {false, true}) {
        Mount mount;
        if (hasStops) mount.get<Gimbal>().config = {.minYaw = -3.1f, .maxYaw = 3.1f};
        mount.get<Trigger>().aim = aimAt(170);
        shotsIn(mount, 1.5);
        mount.get<Trigger>().aim = aimAt(-170);
        shotsIn(mount, 0.5);
        CHECK(mount.get<Gimbal>().yaw() == Approx(fromDegrees(hasStops ? 80 : -170)));
    }
}

TEST_CASE("A mount aims straight up without spinning and later returns to rest") {
    for (const int hz : {10, 60, 240}) {
        Mount mount;
        mount.get<Trigger>().aim = aimAt(40);
        shotsIn(mount, 1, hz);
        mount.get<Trigger>().aim = Aim{upAxis(), upAxis() * 50.f, true};
        CHECK_FALSE(shotsIn(mount, 1.5, hz).empty());
        mount.get<Trigger>().aim.reset();
        shotsIn(mount, 1.9, hz);
        CHECK(mount.get<Gimbal>().yaw() == Approx(fromDegrees(40)));
        shotsIn(mount, 1, hz);
        CHECK(distance(mount.get<Gimbal>().publish().direction, forwardAxis()) < 1e-6);
    }
}

} // namespace test::guns_and_mounts
