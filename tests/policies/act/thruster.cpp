#include <wits/policies/decide/pursue.hpp>
#include <wits/policies/sense/nearest_target.hpp>

#include <doctest/doctest.h>
#include <support/asteroids.hpp>
#include <support/clock.hpp>

namespace test::thrusters {
using namespace test::asteroids;
using doctest::Approx;

Ship shipFor(const Thruster::Config& engine, const Destination& destination) {
    Ship ship{{.id = 1}};
    ship.get<Thruster>().config = engine;
    ship.get<GoTo>().destination = destination;
    return ship;
}

TEST_CASE(
    "a Thruster stops at its destination without overshoot in little more than the least time") {
    Random random{1};
    for (const int hz : frameRates) {
        const Thruster::Config engine = drawEngine(random);
        const glm::vec3 goal =
            withLength(glm::vec3{random.bell(), random.bell(), random.bell()}, 400);
        Ship ship = shipFor(engine, {goal, engine.maxSpeed, 1});
        const float spare = engine.thrust - engine.gravity;
        const float top = lesser(engine.maxSpeed, std::sqrt(400 * spare));
        for (Clock clock{hz}; clock.runsUntil(1.4 * (400 / top + top / spare) + 2);) {
            ship.tick(Field{}, clock.deltaTime);
            REQUIRE(dot(ship.body.position, goal) / 400 < 400.5f);
            REQUIRE(length(ship.get<Thruster>().push()) < 1.0001f * engine.thrust);
        }
        CHECK(ship.intent().progress == Progress::arrived);
        CHECK(length(ship.body.velocity) < 0.5f);
    }
}

TEST_CASE("a Thruster under gravity hovers holds its height as it sets off and leans into that") {
    Ship drone = shipFor({.thrust = 14, .gravity = 9.81f, .drag = 0.5f}, {glm::vec3(0), 30, 1});
    for (Clock clock; clock.runsUntil(2);) drone.tick(Field{}, clock.deltaTime);
    CHECK(length(drone.body.position) < 0.01f);

    drone.get<GoTo>().destination.position = {0, 0, 1000};
    for (Clock clock; clock.runsUntil(20);) drone.tick(Field{}, clock.deltaTime);
    CHECK(std::abs(drone.body.position.y) < 0.01f);
    CHECK(drone.body.velocity.z == Approx(std::sqrt(14 * 14 - 9.81 * 9.81) / 0.5).epsilon(0.01));
    CHECK(upOf(drone.body.rotation).z > 0.3f);
}

TEST_CASE("a Thruster that is too weak for its weight sinks") {
    Ship drone = shipFor({.thrust = 8, .gravity = 10}, {{0, 100, 0}, 30, 1});
    for (Clock clock; clock.runsUntil(3);) drone.tick(Field{}, clock.deltaTime);
    CHECK(drone.body.position.y == Approx(-9));
}

TEST_CASE("Pursue brakes a Thruster in time even for a target that comes to meet it") {
    Random random{2};
    for (int trial = 0; trial < 30; ++trial) {
        CAPTURE(trial);
        Agent<NearestTarget, Pursue, Thruster> ship{{.id = 1}};
        ship.get<NearestTarget>().config.range = 1e4f;
        ship.get<Pursue>().config = {.speed = 60, .arrivalRadius = 20};
        ship.get<Thruster>().config = {.thrust = random.between(4, 20), .maxSpeed = 60};
        const glm::vec3 way = trial % 3 == 0
                                  ? glm::vec3{0, 0, -1}
                                  : glm::vec3{random.bell(), random.bell(), random.bell()};
        Field field{{{2, {0, 0, 2500}, withLength(way, random.between(0, 40))}}};
        Target& quarry = field.rocks[0];
        float nearest = 1e9f;
        for (Clock clock{10}; clock.runsUntil(200);) {
            quarry.position += quarry.velocity * clock.deltaTime;
            ship.tick(field, clock.deltaTime);
            nearest = lesser(nearest, distance(ship.body.position, quarry.position));
        }
        CHECK(nearest > 15);
        CHECK(distance(ship.body.position, quarry.position) < 21);
    }
}

TEST_CASE("a ship crosses a field of asteroids unhurt and within its thrust") {
    int blocked = 0;
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        CAPTURE(seed);
        const Crossing crossing = crossField(seed, seed % 4 == 0 ? 30 : 10);
        CHECK(crossing.hasArrived);
        CHECK_FALSE(crossing.wasHit);
        CHECK(crossing.thrustUsed < 1.001f);
        blocked += crossing.wasLineBlocked ? 1 : 0;
    }
    CHECK(blocked >= 6);
}

TEST_CASE("a ship at rest gets out of the way of a rock and comes back") {
    for (const int hz : {10, 60}) {
        Ship ship = shipFor({.thrust = 10}, {glm::vec3(0), 30, 2});
        Field field{{{2, {0, 0, 300}, {0, 0, -15}, 1, 25}}};
        Target& rock = field.rocks[0];
        for (Clock clock{hz}; clock.runsUntil(45);) {
            rock.position += rock.velocity * clock.deltaTime;
            ship.tick(field, clock.deltaTime);
            REQUIRE(distance(ship.body.position, rock.position) > 25.5f);
        }
        CHECK(ship.intent().progress == Progress::arrived);
    }
}

TEST_CASE("a ship docks beside a rock and waits outside one that holds its destination") {
    for (const float gap : {5.f, -20.f}) {
        Ship ship = shipFor({.thrust = 10}, {{0, 0, 340 + gap}, 30, 2});
        const Field field{{{2, {0, 0, 300}, {}, 1, 40}}};
        for (Clock clock{20}; clock.runsUntil(60);) {
            ship.tick(field, clock.deltaTime);
            REQUIRE(distance(ship.body.position, field.rocks[0].position) > 40.5f);
        }
        CHECK((ship.intent().progress == Progress::arrived) == (gap > 0));
    }
}

} // namespace test::thrusters
