#include <wits/agent/agent.hpp>
#include <wits/policies/act/aircraft.hpp>
#include <wits/policies/steer/autopilot.hpp>
#include <wits/policies/steer/stay_in_arena.hpp>

#include <doctest/doctest.h>
#include <support/clock.hpp>

#include <limits>

namespace test::aircraft {
using namespace wits;
using doctest::Approx;

struct Sky {};
struct Obey {
    Intent order;
    void decide(const auto& /*context*/, const Percept& /*percept*/, Intent& intent) const {
        intent = order;
    }
};
using Plane = Agent<Obey, Autopilot, Aircraft>;

Body level(float speed) { return {.velocity = forwardAxis() * speed}; }

Plane flown(const Intent& order, const Body& start, double seconds, int hz = 60) {
    Plane plane{{.body = start}};
    plane.get<Obey>().order = order;
    for (Clock clock{hz}; clock.runsUntil(seconds);) plane.tick(Sky{}, clock.deltaTime);
    return plane;
}

float energyHeight(const Body& body) {
    return body.position.y + lengthSquared(body.velocity) / (2 * 9.81f);
}

TEST_CASE("an Airframe holds its sustained load at corner speed and levels off at top speed") {
    const Airframe airframe;
    CHECK(airframe.availableLoad(airframe.stallSpeed) == Approx(1));
    CHECK(airframe.availableLoad(airframe.cornerSpeed()) == Approx(8));
    CHECK(airframe.availablePush(300) == 3);
    CHECK(airframe.drag(airframe.cornerSpeed(), 5) == Approx(airframe.thrust));
    const Body flatOut = flown({.velocity = forwardAxis() * 999.f}, level(300), 200, 10).body;
    CHECK(length(flatOut.velocity) == Approx(340).epsilon(0.01));
}

TEST_CASE("an Aircraft with the stick centred falls like a stone") {
    const Plane plane = flown({.controls = Controls{}}, level(100), 2);
    CHECK(plane.get<Aircraft>().load() == 0);
    CHECK(plane.body.position.y == Approx(-9.81 * 2).epsilon(0.07));
    CHECK(angleBetween(forwardOf(plane.body.rotation), plane.body.velocity) < 1e-3f);
}

TEST_CASE("an Aircraft rolls right at its roll rate and pulls no more than its wings allow") {
    const Body rolled = flown({.controls = Controls{.roll = 1}}, level(200), 0.5).body;
    CHECK(angleBetween(upOf(rolled.rotation), rightAxis()) < fromDegrees(2));
    CHECK(flown({.controls = Controls{.pitch = 9}}, level(300), 1).get<Aircraft>().load() == 8);
    CHECK(flown({.controls = Controls{.pitch = -1}}, level(300), 1).get<Aircraft>().load() == -3);

    const Plane stalled = flown({.controls = Controls{.pitch = 1}}, level(45), 1);
    CHECK(stalled.get<Aircraft>().load() < 0.5f);
    CHECK(stalled.body.velocity.y < -4);
}

TEST_CASE("an Aircraft banks to turn and bleeds speed alike at every frame rate") {
    const Intent hardRight{.velocity = fromAxes(999, 0, -999)};
    const Body reference = flown(hardRight, level(220), 4, 240).body;
    CHECK(heightOf(rightOf(reference.rotation)) < -0.95f);
    CHECK(length(reference.velocity) < 205);
    CHECK(yawBetween(forwardAxis(), reference.velocity) ==
          Approx(3.55 * 7.94 * 9.81 / 210).epsilon(0.05));
    for (const int hz : frameRates) {
        CHECK(distance(flown(hardRight, level(220), 4, hz).body.position, reference.position) < 25);
    }
}

TEST_CASE("an Aircraft without drag or thrust trades height for speed and keeps its energy") {
    for (const int hz : frameRates) {
        Plane plane{{.body = level(250)}};
        plane.get<Aircraft>().config.thrust = 1e-6f; // drag is in proportion
        plane.get<Obey>().order.controls = Controls{.pitch = 0.6f};
        float highest = 0;
        for (Clock clock{hz}; clock.runsUntil(25);) {
            plane.tick(Sky{}, clock.deltaTime);
            highest = greater(highest, plane.body.position.y);
            REQUIRE(energyHeight(plane.body) == Approx(energyHeight(level(250))).epsilon(0.01));
        }
        CHECK(highest > 1000);
    }
}

TEST_CASE("an Aircraft ignores controls that are not numbers") {
    const float bad = std::numeric_limits<float>::quiet_NaN();
    CHECK(flown({.controls = Controls{bad, bad, bad}}, level(200), 1).body.position ==
          flown({.controls = Controls{}}, level(200), 1).body.position);
}

TEST_CASE("Autopilot flies a velocity or a facing or a destination") {
    const glm::vec3 way = withLength(fromAxes(-1, 0.2f, -1), 1);
    for (const int hz : frameRates) {
        const Body byVelocity = flown({.velocity = way * 160.f}, level(200), 30, hz).body;
        CHECK(distance(byVelocity.velocity, way * 160.f) < 1);
        CHECK(std::abs(heightOf(rightOf(byVelocity.rotation))) < 0.01f);
        CHECK(angleBetween(flown({.facing = way}, level(200), 20, hz).body.velocity, way) < 0.005f);

        const Destination place{.position = way * 9000.f, .speed = 200};
        const Body bound = flown({.destination = place}, level(200), 20, hz).body;
        CHECK(angleBetween(bound.velocity, place.position - bound.position) < 0.005f);
    }
}

TEST_CASE("Autopilot keeps to the effort and the bank that it is given") {
    CHECK(flown({.facing = rightAxis(), .effort = 0.5f}, level(220), 2).get<Aircraft>().load() ==
          Approx(4));
    const Plane inverted = flown({.facing = forwardAxis(), .up = -upAxis()}, level(200), 8);
    CHECK(heightOf(upOf(inverted.body.rotation)) < -0.99f);
    CHECK(inverted.get<Aircraft>().load() == Approx(-1).epsilon(0.02));
}

TEST_CASE("an Aircraft that starts stalled or inverted or vertical recovers") {
    const auto pointing = [](const glm::vec3& nose, const glm::vec3& top, float speed) {
        return Body{.rotation = lookRotation(nose, top), .velocity = nose * speed};
    };
    for (const Body& start :
         {level(0), level(30), level(-50), pointing(forwardAxis(), -upAxis(), 200),
          pointing(forwardAxis(), -upAxis(), 20), pointing(upAxis(), forwardAxis(), 0),
          pointing(upAxis(), forwardAxis(), 40), pointing(upAxis(), rightAxis(), 250),
          pointing(-upAxis(), forwardAxis(), 250)}) {
        for (const int hz : frameRates) {
            const Body end = flown({}, start, 40, hz).body;
            CHECK(std::abs(end.velocity.y) < 1);
            CHECK(length(end.velocity) == Approx(Airframe{}.cornerSpeed()).epsilon(0.02));
            CHECK(heightOf(upOf(end.rotation)) > 0.99f);
            CHECK(end.position.y > -1300);
        }
    }
}

TEST_CASE("Autopilot lowers the nose rather than climb into a stall") {
    Plane plane{{.body = level(150)}};
    plane.get<Obey>().order.facing = upAxis();
    for (Clock clock; clock.runsUntil(60);) {
        plane.tick(Sky{}, clock.deltaTime);
        REQUIRE(length(plane.body.velocity) > Airframe{}.stallSpeed);
    }
    CHECK(plane.body.position.y > 2000);
}

TEST_CASE("a host with its own flight model reads stick and throttle") {
    Agent<Obey, Autopilot, HostAircraft> pilot{{.body = level(150)}};
    pilot.get<Obey>().order.velocity = fromAxes(-200, 200, 200);
    pilot.tick(Sky{}, 0.02f);
    const Controls controls = pilot.intent().controls.value_or(Controls{});
    CHECK(controls.roll == -1);
    CHECK(controls.pitch > 0.3f);
    CHECK(controls.throttle == 1);
    CHECK(pilot.body.position == glm::vec3(0));
}

TEST_CASE("an Aircraft stays in an arena of its own scale") {
    Agent<StayInArena, Autopilot, Aircraft> plane{{.body = level(200)}};
    const Arena arena = Arena::cylinder(glm::vec3(0), 4000, 4000);
    plane.get<StayInArena>().config = {arena, glm::vec3(0), 400, 800};
    float least = 1e9f;
    for (Clock clock{30}; clock.runsUntil(300);) {
        plane.tick(Sky{}, clock.deltaTime);
        least = lesser(least, arena.clearance(plane.body.position));
    }
    CHECK(least > 0);
    CHECK(least < 1000);
}

} // namespace test::aircraft
