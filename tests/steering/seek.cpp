#include <wits/steering/blend.hpp>
#include <wits/steering/seek.hpp>

#include <doctest/doctest.h>
#include <steering/point_mass.hpp>
#include <support/clock.hpp>

#include <limits>

namespace test::steering_seek {
using namespace wits;

bool isAbout(const glm::vec3& a, const glm::vec3& b) { return distance(a, b) < 1e-3f; }

TEST_CASE("seek and flee go at full speed in the air and on the ground") {
    CHECK(isAbout(seek({}, {0, 8, 6}), {0, 4, 3}));
    CHECK(isAbout(seek({.onGround = true}, {0, 8, 6}), {0, 0, 5}));
    CHECK(isAbout(flee({}, {0, 8, 6}), {0, -4, -3}));
    CHECK(isAbout(flee({.onGround = true}, {0, 8, 6}), {0, 0, -5}));
    CHECK(seek({}, {0, 0, 0}) == glm::vec3(0));
    CHECK(isAbout(flee({.velocity = {1, 0, 0}}, {0, 0, 0}), {5, 0, 0}));
}

TEST_CASE("arrive neither overshoots nor shivers") {
    for (const int hz : frameRates) {
        CAPTURE(hz);
        Mover mover;
        float farthest = 0;
        for (Clock clock{hz}; clock.runsUntil(3);) {
            drive(mover, arrive(mover, {10, 0, 0}, clock.deltaTime), clock.deltaTime);
            farthest = greater(farthest, mover.position.x);
        }
        CHECK(farthest <= 10.f);
        CHECK(isAbout(mover.position, {10, 0, 0}));
        CHECK(mover.velocity == glm::vec3(0));
    }
}

TEST_CASE("arrive stops short by its radius and survives one huge step") {
    const glm::vec3 step = arrive({}, {1, 0, 0}, 30) * 30.f;
    CHECK(step.x <= 1.f);
    CHECK(step.x > 0.99f);
    CHECK(arrive({}, {1, 0, 0}, 0.1f, 1.5f) == glm::vec3(0));
    CHECK(arrive({.onGround = true}, {0, 3, 0}, 0.1f) == glm::vec3(0));
    CHECK(arrive({}, {1, 0, 0}, 0) == glm::vec3(0));
}

TEST_CASE("pursue heads for the meeting point and looks no farther than told") {
    const Target target{.position = {30, 0, 0}, .velocity = {0, 40, 0}};
    CHECK(isAbout(pursue({.speed = 50}, target), {30, 40, 0}));
    CHECK(isAbout(pursue({.speed = 50}, target, 0), {50, 0, 0}));
    CHECK(isAbout(pursue({.speed = 50, .onGround = true}, target), {50, 0, 0}));
    CHECK(isAbout(pursue({.speed = 5}, target, 1), {3, 4, 0})); // too fast to catch
}

TEST_CASE("evade never runs at a fast threat and leaves its line") {
    const glm::vec3 away = evade({}, {.position = {-3, 0, 0.5f}, .velocity = {40, 0, 0}});
    CHECK(away.x > 0);
    CHECK(away.z < -3);
}

TEST_CASE("a follower holds its place beside a moving leader") {
    for (const int hz : frameRates) {
        CAPTURE(hz);
        Mover mover{.position = {-8, 2, 3}};
        Target leader{.velocity = {2, 0, 0}};
        const glm::quat rotation = lookRotation(leader.velocity);
        for (Clock clock{hz}; clock.runsUntil(6);) {
            leader.position += leader.velocity * clock.deltaTime;
            drive(mover, followLeader(mover, leader, rotation, fromAxes(1, 0, -2), clock.deltaTime),
                  clock.deltaTime);
        }
        CHECK(isAbout(mover.position, leader.position + glm::vec3(-2, 0, 1)));
        CHECK(distance(mover.velocity, leader.velocity) < 0.15f);
    }
}

TEST_CASE("interpose stays between two who move") {
    for (const int hz : frameRates) {
        Mover mover{.position = {0, 0, -5}};
        Target ward{.velocity = {0, 0, 1}};
        Target threat{.position = {8, 0, 0}, .velocity = {0, 0, -1}};
        for (Clock clock{hz}; clock.runsUntil(4);) {
            ward.position += ward.velocity * clock.deltaTime;
            threat.position += threat.velocity * clock.deltaTime;
            drive(mover, interpose(mover, ward, threat, clock.deltaTime, 0.25f), clock.deltaTime);
        }
        CHECK(isAbout(mover.position, ward.position * 0.75f + threat.position * 0.25f));
    }
}

TEST_CASE("blending by weight sums and blending by priority shares out the speed") {
    const WeightedVelocity doubled{{1, 0, 0}, 2};
    CHECK(isAbout(blendByWeight({}, {doubled, {{0, 4, 0}, 0.5f}}), {2, 2, 0}));
    CHECK(isAbout(blendByWeight({}, {{{3, 0, 0}, 2}, {{0, 4, 0}, 2}}), {3, 4, 0}));
    CHECK(isAbout(blendByPriority({}, {{0, 0, 0}, {2, 0, 0}, {0, 5, 0}, {0, 0, 5}}), {2, 3, 0}));
    CHECK(isAbout(blendByPriority({}, {{9, 0, 0}, {0, 5, 0}}), {5, 0, 0}));
}

TEST_CASE("a NaN target never reaches a steering answer") {
    const glm::vec3 bad(std::numeric_limits<float>::quiet_NaN());
    const Target target{.position = bad, .velocity = bad};
    CHECK(seek({}, bad) == glm::vec3(0));
    CHECK(arrive({}, bad, 0.1f) == glm::vec3(0));
    CHECK(pursue({}, target) == glm::vec3(0));
    CHECK(keepPace({}, target, 0.1f) == glm::vec3(0));
    CHECK(isFinite(evade({}, target)));
    CHECK(isAbout(blendByWeight({}, {{bad, 1}, {{1, 0, 0}, 1}}), {1, 0, 0}));
}

} // namespace test::steering_seek
