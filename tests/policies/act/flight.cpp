#include <wits/agent/agent.hpp>
#include <wits/policies/act/flight.hpp>

#include <doctest/doctest.h>
#include <support/clock.hpp>

namespace test::flight {
using namespace wits;
using doctest::Approx;

struct Sky {};
struct Obey {
    Intent order;
    void decide(const auto& /*context*/, const Percept& /*percept*/, Intent& intent) const {
        intent = order;
    }
};
using Plane = Agent<Obey, Flight>;

Body flown(const Intent& order, double seconds, int hz = 60, const Body& start = {}) {
    Plane plane{{.body = start}};
    plane.get<Obey>().order = order;
    for (Clock clock{hz}; clock.runsUntil(seconds);) plane.tick(Sky{}, clock.deltaTime);
    return plane.body;
}

TEST_CASE("Flight cruises at 5 and throttles between 3 and 7 without a jump") {
    CHECK(flown({}, 2).position.z == Approx(10));
    CHECK(length(flown({.velocity = forwardAxis() * 99.f}, 2).velocity) == Approx(7));
    CHECK(length(flown({.velocity = glm::vec3(0)}, 2).velocity) == Approx(3));
    CHECK(length(flown({.velocity = forwardAxis() * 99.f}, 0.25).velocity) == Approx(6));
}

TEST_CASE("Flight flies the same quarter circle at every frame rate") {
    const float radius = 5 / fromDegrees(120);
    for (const int hz : frameRates) {
        const Body end = flown({.facing = rightAxis()}, 2, hz);
        CHECK(dot(end.position, forwardAxis()) == Approx(radius).epsilon(0.025));
        CHECK(angleBetween(forwardOf(end.rotation), rightAxis()) < 1e-4f);
        CHECK(angleBetween(upOf(end.rotation), upAxis()) < 1e-3f);
    }
}

TEST_CASE("Flight banks into a turn alike on both sides") {
    for (const float side : {-1.f, 1.f}) {
        const Body turning = flown({.facing = rightAxis() * side}, 0.6);
        CHECK(heightOf(rightOf(turning.rotation)) * side ==
              Approx(-std::sin(fromDegrees(60))).epsilon(0.02));
        CHECK(std::abs(heightOf(turning.position)) < 1e-4f);
    }
}

TEST_CASE("Flight reverses and climbs straight up and rolls out of inverted flight") {
    for (const glm::vec3& goal : {-forwardAxis(), upAxis(), -upAxis()}) {
        CHECK(angleBetween(flown({.facing = goal}, 3).velocity, goal) < 1e-3f);
    }
    const Body inverted{.rotation = lookRotation(forwardAxis(), -upAxis())};
    CHECK(heightOf(upOf(flown({}, 2, 60, inverted).rotation)) == Approx(1));
    CHECK(heightOf(upOf(flown({.up = -upAxis()}, 2).rotation)) == Approx(-1));
}

TEST_CASE("Flight heads for a destination and obeys a forced velocity") {
    const Destination place{.position = {40, 10, 0}, .speed = 4};
    const Body heading = flown({.destination = place}, 3);
    CHECK(angleBetween(heading.velocity, place.position - heading.position) < 1e-3f);
    CHECK(length(heading.velocity) == Approx(4));
    CHECK(flown({.velocity = upAxis() * 30.f, .forced = true}, 1).position.y == Approx(30));
}

TEST_CASE("Flight covers the same distance 20 km from the origin") {
    const Body distant{.position = glm::vec3(20000)};
    CHECK(flown({}, 4, 240, distant).position.z - 20000 == Approx(20).epsilon(1e-3));
}

} // namespace test::flight
