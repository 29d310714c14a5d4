#include <wits/agent/agent.hpp>
#include <wits/policies/act/glide.hpp>

#include <doctest/doctest.h>
#include <support/clock.hpp>
#include <support/point_clouds.hpp>

#include <cmath>

namespace test::glide {
using namespace wits;

struct Nowhere {};

struct Order {
    Intent wish{};
    void decide(const auto& /*context*/, const Percept& /*percept*/, Intent& intent) const {
        intent = wish;
    }
};

Body after(double seconds, const Intent& wish, const Body& start = {}, int hz = 60) {
    Agent<Order, Glide> agent{{.body = start}};
    agent.get<Order>().wish = wish;
    for (Clock clock{hz}; clock.runsUntil(seconds);) agent.tick(Nowhere{}, clock.deltaTime);
    return agent.body;
}

TEST_CASE("Glide settles on the upright rotation for any direction from any rotation") {
    Random random{1};
    for (int i = 0; i < 100; ++i) {
        const glm::vec3 velocity = i == 0 ? -forwardAxis() : pointInCube(random, 2);
        const glm::vec3 nose = pointInCube(random, 1);
        const Body start{.rotation = lookRotation(nose, pointInCube(random, 1))};
        const Body body = after(4, {.velocity = velocity}, start);
        CHECK(angleBetween(body.rotation, lookRotation(velocity)) < 1e-3f);
        CHECK(distance(body.velocity, velocity) < 5e-3f);
    }
}

TEST_CASE("Glide turns the same at any frame rate") {
    const double left = 4 * std::atan(std::tan(halfTurn<double> / 8) * std::exp(-3 * 0.5));
    for (const int hz : {10, 30, 60, 144, 240}) {
        const Body body = after(0.5, {.velocity = rightAxis() * 9.f}, {}, hz);
        CHECK(angleBetween(forwardOf(body.rotation), rightAxis()) ==
              doctest::Approx(left).epsilon(1e-3));
        CHECK(length(body.velocity) == doctest::Approx(5));
    }
}

TEST_CASE("Glide dives straight down and turns on the spot and stops at a destination") {
    CHECK(distance(after(4, {.velocity = -upAxis()}).velocity, -upAxis()) < 1e-3f);

    const Body turned = after(4, {.velocity = glm::vec3(0), .facing = rightAxis()});
    CHECK(turned.position == glm::vec3(0));
    CHECK(distance(forwardOf(turned.rotation), rightAxis()) < 1e-3f);

    const Destination goal{.position = fromAxes(9, 4, -7), .speed = 3, .arrivalRadius = 1};
    const Body arrived = after(10, {.destination = goal});
    CHECK(distance(arrived.position, goal.position) == doctest::Approx(1).epsilon(0.05));
    CHECK(arrived.velocity == glm::vec3(0));
}

TEST_CASE("Glide applies a forced velocity as it is") {
    const Body body = after(1, {.velocity = rightAxis() * 20.f, .forced = true});
    CHECK(distance(body.position, rightAxis() * 20.f) < 1e-3f);
    CHECK(forwardOf(body.rotation) == forwardAxis());
}

TEST_CASE("Glide keeps its rotation for a facing of zero") {
    const Body start{.rotation = lookRotation(rightAxis())};
    const Body end = after(1, {.velocity = glm::vec3(0), .facing = glm::vec3(0)}, start);
    CHECK(angleBetween(end.rotation, start.rotation) < 1e-5f);
}

} // namespace test::glide
