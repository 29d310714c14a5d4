#include <support/firing_range.hpp>
#include <wits/policies/act/gimbal.hpp>
#include <wits/policies/act/missile_launcher.hpp>
#include <wits/policies/decide/lock_on.hpp>
#include <wits/policies/sense/nearest_target.hpp>

#include <doctest/doctest.h>

#include <string>

namespace test::missile_launching {
using namespace wits;
using firing::Sky;

/// A launcher on the ground, and a host that flies its missiles.
struct Site {
    Agent<NearestTarget, LockOn, MissileLauncher> launcher{{.id = 9, .team = 4}};
    std::vector<Missile> missiles{};
    std::vector<MissileLaunched> launches{};
    std::vector<double> launchTimes{};
    std::string trace{};
    bool reportsBack = true;
    Clock clock{};

    explicit Site(int hz = 60) : clock{hz} { launcher.get<NearestTarget>().config.range = 500; }

    void runUntil(double end, const Sky& sky) {
        const auto report = [&](const char* word, const auto& event) {
            trace += word;
            if (reportsBack) launcher.send(event);
        };
        while (clock.runsUntil(end)) {
            for (Missile& missile : missiles) {
                missile.tick(
                    sky, clock.deltaTime, [&](const MissileHit& e) { report("hit ", e); },
                    [&](const MissileExpired& e) { report("expiry ", e); });
            }
            launcher.tick(
                sky, clock.deltaTime,
                [&](const LockAcquired& e) { trace += "lock" + std::to_string(e.targetId) + " "; },
                [&](const LockLost& e) { trace += "lost" + std::to_string(e.targetId) + " "; },
                [&](const MissileLaunched& launch) {
                    trace += "launch ";
                    launches.push_back(launch);
                    launchTimes.push_back(clock.time);
                    missiles.push_back(makeMissile(launch));
                });
        }
    }
};

const Sky ahead{{{1, {2, 0, 20}}}};

TEST_CASE("A launcher locks and then launches one missile at a time") {
    for (const int hz : frameRates) {
        INFO(hz, " Hz");
        Site site{hz};
        site.runUntil(5.5, ahead);
        REQUIRE(site.trace == "lock1 launch hit launch hit ");
        CHECK(site.launchTimes[0] >= 0.5);
        CHECK(site.launchTimes[0] < 0.71);
        CHECK(site.launches[1].tag.shooterId == 9);
        CHECK(site.launches[1].spawn.team == 4);
        CHECK(site.launches[1].spawn.id != site.launches[0].spawn.id);
    }
}

TEST_CASE("A launcher rearms after a miss") {
    Site site;
    site.runUntil(1, ahead);
    site.runUntil(7.2, Sky{{{2, {-20, 0, 40}}}});
    CHECK(site.trace == "lock1 launch lost1 lock2 expiry launch ");
}

TEST_CASE("A launcher rearms by itself when the host never reports back") {
    for (const int hz : frameRates) {
        Site site{hz};
        site.reportsBack = false;
        site.runUntil(16, ahead);
        REQUIRE(site.launchTimes.size() == 3);
        CHECK(std::abs(site.launchTimes[1] - site.launchTimes[0] - 7) < 0.11);
    }
}

TEST_CASE("A report about another missile does not rearm a launcher") {
    Site site;
    site.reportsBack = false;
    site.runUntil(8, ahead);
    REQUIRE(site.launches.size() == 2);
    site.launcher.send(MissileExpired{site.launches[0].tag});
    site.launcher.send(MissileHit{{.shooterId = 8, .targetId = 1, .serial = 2}});
    site.runUntil(12, ahead);
    CHECK_FALSE(site.launcher.get<MissileLauncher>().publish().isArmed);
}

TEST_CASE("A lock never outlives its target or passes to another") {
    Site site;
    site.launcher.get<MissileLauncher>().config.capacity = 0U;
    site.runUntil(0.4, ahead);
    site.runUntil(0.8, Sky{{{2, {2, 0, 20}}}});
    CHECK(site.trace.empty());
    site.runUntil(2, ahead);
    CHECK(site.launcher.get<MissileLauncher>().publish().isLocked);
    site.runUntil(2.01, Sky{});
    CHECK(site.trace == "lock1 lost1 ");
    CHECK_FALSE(site.launcher.get<MissileLauncher>().publish().isLocked);
}

TEST_CASE("A launcher locks only ahead and in range and launches only what can hit") {
    const auto traceFor = [](const Target& target) {
        Site site;
        site.runUntil(1, Sky{{target}});
        return site.trace;
    };
    CHECK(traceFor({1, yawed(glm::vec3(0, 0, 20), fromDegrees(29))}) == "lock1 launch ");
    CHECK(traceFor({1, yawed(glm::vec3(0, 0, 20), fromDegrees(31))}).empty());
    CHECK(traceFor({1, {0, 0, 61}}).empty());
    CHECK(traceFor({1, {0, 0, 3.5f}}) == "lock1 ");
    CHECK(traceFor({1, {0, 0, 30}, {0, 0, 11}}) == "lock1 ");
}

TEST_CASE("A lock does not flicker at the edge of its cone") {
    Site site;
    site.launcher.get<MissileLauncher>().config.capacity = 0U;
    for (int i = 1; i <= 6; ++i) {
        const float bearing = fromDegrees(i % 2 == 1 ? 29.5f : 30.5f);
        site.runUntil(i, Sky{{{1, yawed(glm::vec3(0, 0, 20), bearing)}}});
    }
    CHECK(site.trace == "lock1 ");
}

TEST_CASE("A nearer enemy that a fixed launcher cannot lock does not hide one that it can") {
    for (const glm::vec3 decoy : {glm::vec3(10, 0, 0), glm::vec3(0, 0, 2)}) {
        Site site;
        site.runUntil(2, Sky{{{1, decoy}, {2, {0, 0, 40}}}});
        REQUIRE(site.launches.size() == 1);
        CHECK(site.launches[0].tag.targetId == 2);
    }
}

TEST_CASE("A launcher runs out of missiles") {
    Site site;
    site.launcher.get<MissileLauncher>().config.capacity = 2U;
    site.runUntil(20, ahead);
    CHECK(site.launches.size() == 2);
    CHECK(site.launcher.get<MissileLauncher>().launches() == 2);
}

TEST_CASE("A launcher on a Gimbal turns to the target that its stops allow") {
    for (const bool followsGimbal : {true, false}) {
        Agent<NearestTarget, LockOn, Gimbal, MissileLauncher> site{{.id = 9}};
        site.get<NearestTarget>().config.range = 500;
        site.get<Gimbal>().config.minYaw = 0;
        site.get<MissileLauncher>().config.followsGimbal = followsGimbal;
        const Sky sky{{{1, fromAxes(-15, 0, 0)}, {2, fromAxes(20, 15, -10)}}};
        int launches = 0;
        for (Clock clock; clock.runsUntil(3);) {
            site.tick(sky, clock.deltaTime, [&](const MissileLaunched& launch) {
                ++launches;
                CHECK(angleBetween(forwardOf(launch.spawn.body.rotation), fromAxes(20, 15, -10)) <
                      0.01f);
            });
        }
        CHECK(launches == (followsGimbal ? 1 : 0));
    }
}

} // namespace test::missile_launching
