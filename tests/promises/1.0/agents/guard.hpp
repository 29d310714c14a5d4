#pragma once

#include <wits/agent/agent.hpp>
#include <wits/policies/act/walk.hpp>
#include <wits/policies/decide/chase_and_patrol.hpp>
#include <wits/policies/sense/hearing.hpp>
#include <wits/policies/sense/sight.hpp>
#include <wits/policies/steer/follow_path.hpp>
#include <wits/policies/steer/use_doors.hpp>
#include <wits/policies/steer/use_links.hpp>

#include <span>

namespace example {

/// Patrols a navmesh, through doors and up ladders, and chases whoever it sees or hears.
using Guard = wits::Agent<wits::Sight, wits::Hearing,                       // sense
                          wits::ChaseAndPatrol,                             // decide
                          wits::FollowPath, wits::UseDoors, wits::UseLinks, // steer
                          wits::Walk>;                                      // act

/// A guard that walks among up to 16 waypoints.
inline Guard makeGuard(const wits::Spawn& spawn, std::span<const glm::vec3> waypoints) {
    Guard guard{spawn};
    guard.get<wits::ChaseAndPatrol>().setWaypoints(waypoints);
    return guard;
}

} // namespace example
