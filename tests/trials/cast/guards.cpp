// The Guard, and those who patrol like it.

#include "../../support/coward.hpp"
#include "../stage/draw.hpp"
#include "actor.hpp"
#include "manual.hpp"
#include "roles.hpp"

#include <agents/guard.hpp>

namespace trials {
namespace {

using example::Guard;
using CrowdGuard = Guard::WithBefore<wits::Walk, wits::AvoidCrowd>::With<wits::Death>;
using HostedGuard =
    Guard::Replacing<wits::Walk, wits::HostMotor>::Replacing<wits::ChaseAndPatrol,
                                                             wits::ChaseAndPatrolRoute>;

std::vector<glm::vec3> drawWaypoints(const Casting& casting) {
    std::vector<glm::vec3> waypoints;
    if (casting.rally) waypoints.push_back(*casting.rally);
    for (int left = drawBetween(1, 4, casting.random); left > 0; --left) {
        waypoints.push_back(casting.stage.level.anySpot(casting.random));
    }
    return waypoints;
}

template <class Agent>
std::unique_ptr<Character> makePatroller(const Casting& casting) {
    Agent agent{example::makeGuard(casting.spawn, drawWaypoints(casting))};
    casting.tuning.applyTo(agent);
    if constexpr (has<wits::ChaseAndPatrolRoute, Agent>) {
        agent.template get<wits::ChaseAndPatrolRoute>().config.route =
            casting.stage.world.addPatrolRoute(drawWaypoints(casting));
    }
    if constexpr (has<wits::Melee, Agent>) keepPhasesInOrder(agent.template get<wits::Melee>());
    return characterOf(agent);
}

std::unique_ptr<Character> makeCoward(const Casting& casting) {
    auto coward = makePatroller<test::Coward>(casting);
    coward->abilities.pursuit.reset();
    return coward;
}

} // namespace

std::vector<Role> guardRoles() {
    return {{"Guard", Realm::ground, 3, makePatroller<Guard>, true},
            {"CrowdGuard", Realm::ground, 4, makePatroller<CrowdGuard>, true},
            {"HostedGuard", Realm::ground, 1, makePatroller<HostedGuard>},
            {"GuardThatBites", Realm::ground, 2, makePatroller<manual::GuardThatBites>},
            {"Coward", Realm::ground, 2, makeCoward}};
}

} // namespace trials
