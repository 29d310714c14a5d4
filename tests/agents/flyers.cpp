// Flyers put together from stock policies.

#include <agents/ace.hpp>
#include <agents/turret.hpp>
#include <wits/host/validate.hpp>
#include <wits/policies/act/flight.hpp>
#include <wits/policies/decide/chase_and_patrol.hpp>
#include <wits/policies/steer/stay_in_arena.hpp>

#include <doctest/doctest.h>
#include <support/clock.hpp>
#include <support/sorties.hpp>

namespace test::flyers {
using namespace test::duel;
using example::Ace;

/// Returns how many waypoints it reported in five minutes, each from near enough.
int patrol(auto flyer, Random& random, int hz) {
    // Legs as short as 300 m put the next waypoint inside the turning circle.
    const float size = random.between(300, 3000);
    const glm::vec3 route[] = {{0, 2000, size}, {size, 2200, size}, {size, 2000, 0}};
    auto& patrol = flyer.template get<ChaseAndPatrol>();
    patrol.setWaypoints(route);
    patrol.config.order = PatrolOrder::loop;
    patrol.config.patrolSpeed = 200;
    patrol.config.arrivalRadius = random.chance(0.5f) ? 1.f : 100.f;
    patrol.config.waitTime = 0;
    int reached = 0;
    for (Clock clock{hz}; clock.runsUntil(300);) {
        flyer.tick(Airspace{}, clock.deltaTime, [&](const WaypointReached& event) {
            CHECK(event.index == static_cast<std::uint32_t>(reached++ % 3));
            CHECK(distance(flyer.body.position, route[event.index]) <
                  patrol.config.arrivalRadius + 70);
        });
    }
    return reached;
}

TEST_CASE("flyers patrol however tight the route") {
    const Spawn spawn{.body = {.position = {0, 2000, 0}, .velocity = {0, 0, 200}}};
    Agent<ChaseAndPatrol, Flight> jet{spawn};
    jet.get<Flight>().config = {.cruiseSpeed = 200, .turnRate = 0.4f};
    Random random{1};
    for (const int hz : {10, 10, 20, 30, 30, 60}) {
        CHECK(patrol(Agent<ChaseAndPatrol, Autopilot, Aircraft>{spawn}, random, hz) >= 7);
        CHECK(patrol(jet, random, hz) >= 7);
    }
}

TEST_CASE("validate names an arena that is listed after the Autopilot") {
    CHECK(validate(Ace::With<StayInArena>{}).error().message ==
          "Autopilot must be listed after StayInArena");
}

TEST_CASE("a policy keeps the settings of one with the same Config that it replaces") {
    using Fenced = NearestTargetIf<InsideArena>;
    const Ace ace = example::makeAce({});
    CHECK(Agent<Fenced>{ace}.get<Fenced>().config.range == 20000);
    CHECK(Agent<NearestTarget, Fenced>{ace}.get<Fenced>().config.range == 15);
}

TEST_CASE("a gun hits an aircraft that is listed as the manual says") {
    for (const int hz : {10, 30, uneven}) {
        Ace plane = example::makeAce(
            {.id = 2, .body = {.position = {500, 900, -300}, .velocity = {0, 0, 184}}, .team = 1});
        example::Turret turret = example::makeTurret({.id = 1}, 1000);
        turret.get<NearestTarget>().config = {.range = 2000};
        int shots = 0;
        for (Clock clock{hz}; clock.runsUntil(3);) {
            const Airspace airspace{{plane.asTarget(clock.deltaTime)}};
            plane.tick(airspace, clock.deltaTime);
            turret.tick(airspace, clock.deltaTime, [&](const Fired& shot) {
                ++shots;
                CHECK(passesWithin(shot.origin - plane.body.position,
                                   (shot.velocity - plane.body.velocity) * 3.f, 0.5f));
            });
        }
        CHECK(shots > 0);
    }
}

} // namespace test::flyers
