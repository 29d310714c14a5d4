#include <wits/steering/obstacles.hpp>
#include <wits/steering/polyline.hpp>
#include <wits/steering/wander.hpp>

#include <doctest/doctest.h>
#include <steering/point_mass.hpp>
#include <support/clock.hpp>

#include <vector>

namespace test::steering_courses {
using namespace wits;

float clearance(const Mover& mover, const std::vector<Obstacle>& obstacles) {
    float least = 1e9f;
    for (const Obstacle& obstacle : obstacles) {
        const float gap = distance(mover.position, obstacle.position);
        least = lesser(least, gap - obstacle.radius - mover.radius);
    }
    return least;
}

TEST_CASE("a step longer than a leg of a polyline goes round the corner") {
    const std::vector<glm::vec3> points{{0, 0, 0}, {1, 0, 0}, {1, 0, 5}};
    std::size_t next = 0;
    const glm::vec3 velocity = followPath({.speed = 15, .acceleration = 1000}, points, next, 0.1f);
    CHECK(distance(velocity * 0.1f, {1, 0, 0.5f}) < 1e-4f);
    CHECK(next == 2);
    CHECK(followPath({}, {}, next, 0.1f) == glm::vec3(0));
}

TEST_CASE("a sluggish mover follows a closed polyline past every corner and stops on its end") {
    const std::vector<glm::vec3> points{{0, 0, 0}, {9, 0, 0}, {9, 4, 9}, {0, 0, 9}, {0, 0, 0}};
    for (const int hz : frameRates) {
        CAPTURE(hz);
        Mover mover{.speed = 4, .acceleration = 6};
        std::size_t next = 0;
        std::vector<float> closest(points.size(), 1e9f);
        for (Clock clock{hz}; clock.runsUntil(16);) {
            drive(mover, followPath(mover, points, next, clock.deltaTime), clock.deltaTime);
            for (std::size_t i = 0; i < points.size(); ++i) {
                closest[i] = lesser(closest[i], distance(mover.position, points[i]));
            }
        }
        for (const float gap : closest) CHECK(gap < 0.5f);
        CHECK(length(mover.position) < 1e-3f);
        CHECK(mover.velocity == glm::vec3(0));
    }
}

TEST_CASE("a mover clears obstacles dead ahead and goes round a gap too narrow for it") {
    const std::vector<std::vector<Obstacle>> layouts{
        {{{0, 0, 10}, 2}},
        {{{-1.6f, 0, 10}, 1.5f}, {{1.6f, 0, 10}, 1.5f}},
        {{{0.5f, 0, 5}, 1}, {{-1.5f, 0, 9}, 1.5f}, {{1, 0, 14}, 2}}};
    for (const auto& obstacles : layouts) {
        for (const int hz : frameRates) {
            for (const bool onGround : {false, true}) {
                CAPTURE(hz);
                CAPTURE(obstacles.size());
                Mover mover{.onGround = onGround};
                float least = 1e9f;
                for (Clock clock{hz}; clock.runsUntil(7);) {
                    const glm::vec3 wanted = arrive(mover, {0, 0, 20}, clock.deltaTime);
                    drive(mover, avoidObstacles(mover, wanted, obstacles), clock.deltaTime);
                    least = lesser(least, clearance(mover, obstacles));
                }
                CHECK(least > 0);
                CHECK(distance(mover.position, {0, 0, 20}) < 0.01f);
            }
        }
    }
}

TEST_CASE("a climber passes an obstacle straight above it") {
    const std::vector<Obstacle> obstacles{{{0, 4, 0}, 1}};
    const glm::vec3 bent = avoidObstacles({}, {0, 5, 0}, obstacles);
    CHECK(length(bent) == doctest::Approx(5));
    CHECK(length(perpendicularPart(obstacles[0].position, bent / 5.f)) > 1.3f);
    CHECK(avoidObstacles({}, {0, -5, 0}, obstacles) == glm::vec3(0, -5, 0));
}

TEST_CASE("hide goes round to the far side of the nearest cover") {
    const std::vector<Obstacle> obstacles{{{-20, 0, 0}, 1}, {{0, 0, 8}, 1.5f}};
    const Target threat{};
    for (const int hz : frameRates) {
        Mover mover{.position = {0, 0, 4}, .onGround = true};
        float least = 1e9f;
        for (Clock clock{hz}; clock.runsUntil(4);) {
            drive(mover, hide(mover, threat, obstacles, clock.deltaTime), clock.deltaTime);
            least = lesser(least, clearance(mover, obstacles));
        }
        CHECK(least > 0);
        CHECK(distance(mover.position, {0, 0, 10.3f}) < 0.01f);
    }
    CHECK(hide({.position = {2, 0, 0}}, threat, {}, 0.1f) == glm::vec3(5, 0, 0));
}

glm::vec3 wanderedTo(int hz, std::uint64_t seed, bool onGround) {
    const WanderStyle style{.climb = fromDegrees(30)};
    Mover mover{.speed = 1, .onGround = onGround};
    WanderState state;
    Random random{seed};
    glm::vec3 last = forwardAxis();
    for (Clock clock{hz}; clock.runsUntil(20);) {
        const glm::vec3 velocity = wander(mover, state, random, clock.deltaTime, style);
        REQUIRE(std::abs(yawBetween(last, velocity)) <= style.turnRate * clock.deltaTime + 1e-5f);
        REQUIRE(std::abs(velocity.y) <= 0.5001f);
        mover.position += velocity * clock.deltaTime;
        last = velocity;
    }
    return mover.position;
}

TEST_CASE("wander takes the same smooth course at any frame rate and another for another seed") {
    const glm::vec3 reference = wanderedTo(240, 1, false);
    for (const int hz : frameRates) CHECK(distance(wanderedTo(hz, 1, false), reference) < 0.15f);
    CHECK(reference.y != 0);
    CHECK(wanderedTo(60, 1, true).y == 0);
    CHECK(distance(wanderedTo(60, 2, false), reference) > 2);
}

} // namespace test::steering_courses
