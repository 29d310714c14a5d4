#pragma once

#include "level.hpp"

#include <wits/agent/agent.hpp>
#include <wits/policies/act/bite.hpp>
#include <wits/policies/act/contact_damage.hpp>
#include <wits/policies/act/fidget.hpp>
#include <wits/policies/act/host_motor.hpp>
#include <wits/policies/decide/chase_and_patrol.hpp>
#include <wits/policies/decide/death.hpp>
#include <wits/policies/decide/hunt.hpp>
#include <wits/policies/decide/knockback.hpp>
#include <wits/policies/decide/melee.hpp>
#include <wits/policies/decide/routine.hpp>
#include <wits/policies/sense/health.hpp>
#include <wits/policies/sense/hearing.hpp>
#include <wits/policies/sense/sight.hpp>
#include <wits/policies/steer/avoid_crowd.hpp>
#include <wits/policies/steer/follow_path.hpp>
#include <wits/policies/steer/surround.hpp>
#include <wits/policies/steer/use_doors.hpp>

// The example agents with HostMotor in place of their own motors: they decide, and motor.hpp moves
// them.

namespace play {

using Guard = wits::Agent<wits::Sight, wits::Hearing,                         // sense
                          wits::ChaseAndPatrol,                               // decide
                          wits::FollowPath, wits::UseDoors, wits::AvoidCrowd, // steer
                          wits::HostMotor>;                                   // act

using Biter = wits::Agent<wits::Sight, wits::Hearing, wits::Health,              // sense
                          wits::Hunt, wits::Melee, wits::Knockback, wits::Death, // decide
                          wits::Surround, wits::FollowPath, wits::AvoidCrowd,    // steer
                          wits::HostMotor, wits::Bite, wits::ContactDamage>;     // act

using Villager = wits::Agent<wits::Routine,                  // decide
                             wits::HostMotor, wits::Fidget>; // act

inline Guard makeGuard(const wits::Spawn& spawn, std::span<const glm::vec3> waypoints) {
    Guard guard{spawn};
    guard.get<wits::ChaseAndPatrol>().setWaypoints(waypoints);
    guard.get<wits::UseDoors>().config.keys = guardsKey;
    // Shorter sight than the default, or nobody could sneak across so small a hall.
    guard.get<wits::Sight>().config.range = 7.f;
    guard.get<wits::Sight>().config.nearRange = 1.5f;
    return guard;
}

inline Biter makeBiter(const wits::Spawn& spawn) {
    Biter biter{spawn};
    wits::Sight::Config& sight = biter.get<wits::Sight>().config;
    sight.range = 6.f;
    sight.cone = wits::fromDegrees(270);
    sight.eyeHeight = 1.f;
    sight.nearRange = 0.f;
    sight.memory = 3.f;
    return biter;
}

inline Villager makeVillager(const wits::Spawn& spawn) {
    Villager villager{spawn};
    villager.get<wits::HostMotor>().config.turnRate = wits::fromDegrees(144);
    return villager;
}

inline bool isAlive(const auto& /*agent*/) { return true; }
inline bool isAlive(const Biter& biter) { return !biter.get<wits::Death>().isDead(); }

} // namespace play
