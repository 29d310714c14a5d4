// Those who fly or swim.

#include "actor.hpp"
#include "manual.hpp"
#include "roles.hpp"

#include <agents/ace.hpp>
#include <agents/fighter.hpp>
#include <agents/wingman.hpp>

namespace trials {
namespace {

std::unique_ptr<Character> makeFighter(const Casting& casting) {
    example::Fighter fighter = example::makeFighter(casting.spawn);
    casting.tuning.applyTo(fighter);
    auto character = characterOf(fighter);
    character->abilities.pursuit = {.speed = fighter.get<wits::Flight>().config.cruiseSpeed,
                                    .attackTime = 35.f};
    return character;
}

template <class Agent>
std::unique_ptr<Character> makeFlyer(const Casting& casting) {
    Agent flyer{casting.spawn};
    if constexpr (has<wits::Wander, Agent>) {
        flyer.template get<wits::Wander>().config = {
            .speed = 4, .range = 30, .style = {.climb = 0.3f}};
    }
    casting.tuning.applyTo(flyer);
    return characterOf(flyer);
}

template <auto make>
std::unique_ptr<Character> makePilot(const Casting& casting) {
    wits::Spawn spawn = casting.spawn;
    spawn.body.velocity = wits::forwardOf(spawn.body.rotation) * 200.f;
    auto ace = make(spawn, casting.random.between(0.5f, 1.f));
    casting.tuning.applyTo(ace);
    auto character = characterOf(ace);
    const wits::MotorLimits limits = ace.template get<wits::Aircraft>().config;
    const float circleTime = 2 * wits::halfTurn<> / limits.turnRate; // 24 s by default
    character->abilities.pursuit = {.speed = 0.7f * limits.maxSpeed,
                                    .attackTime = wits::greater(70.f, 3 * circleTime)};
    return character;
}

/// A drone that keeps its distance from all others, as it closes in on an enemy.
std::unique_ptr<Character> makeHoverer(const Casting& casting) {
    wits::Agent<wits::NearestTarget, wits::Pursue, wits::AvoidObstacles, wits::Thruster> drone{
        casting.spawn};
    drone.get<wits::Pursue>().config = {.speed = 6.f, .arrivalRadius = 2.f};
    drone.get<wits::AvoidObstacles>().config = {.clearance = 0.2f, .lookAhead = 1.f};
    drone.get<wits::Thruster>().config = {
        .thrust = 40.f, .maxSpeed = 6.f, .gravity = 9.81f, .drag = 0.2f, .radius = 0.3f};
    casting.tuning.applyTo(drone);
    return characterOf(drone);
}

} // namespace

std::vector<Role> flyerRoles() {
    return {{"Fighter", Realm::arena, 3, makeFighter},
            {"Interceptor", Realm::arena, 1, makeFlyer<manual::Interceptor>},
            {"Fish", Realm::arena, 1, makeFlyer<manual::Fish>},
            {"Drone", Realm::arena, 1, makeFlyer<manual::Drone>},
            {.name = "Hoverer",
             .realm = Realm::arena,
             .weight = 0,
             .make = makeHoverer,
             .share = 0.15f},
            {"Ace", Realm::sky, 1, makePilot<example::makeAce>},
            {.name = "Wingman",
             .realm = Realm::sky,
             .weight = 0,
             .make = makePilot<example::makeWingman>,
             .share = 0.3f}};
}

} // namespace trials
