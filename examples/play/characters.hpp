#pragma once

#include "level.hpp"

#include <agents/biter.hpp>
#include <agents/guard.hpp>
#include <agents/villager.hpp>
#include <wits/policies/act/host_motor.hpp>

// The example agents with HostMotor in place of their own motors: they decide, and motor.hpp moves
// them.

namespace play {

using Guard = example::Guard::Replacing<wits::UseLinks, wits::AvoidCrowd> // the hall has no ladders
    ::Replacing<wits::Walk, wits::HostMotor>;
using Biter = example::Biter::WithBefore<wits::Health, wits::Hearing> // it goes after noises too
    ::Replacing<wits::Walk, wits::HostMotor>;
using Villager = example::Villager::Replacing<wits::FreeWalk, wits::HostMotor>;

inline Guard makeGuard(const wits::Spawn& spawn, std::span<const glm::vec3> waypoints) {
    Guard guard{example::makeGuard(spawn, waypoints)};
    guard.get<wits::UseDoors>().config.keys = guardsKey;
    // Shorter sight than the default, or nobody could sneak across so small a hall.
    guard.get<wits::Sight>().config.range = 7.f;
    guard.get<wits::Sight>().config.nearRange = 1.5f;
    return guard;
}

inline Biter makeBiter(const wits::Spawn& spawn) {
    Biter biter{example::makeBiter(spawn)};
    biter.get<wits::Sight>().config.range = 6.f;
    return biter;
}

inline Villager makeVillager(const wits::Spawn& spawn) {
    return Villager{example::makeVillager(spawn)};
}

inline bool isAlive(const auto& /*agent*/) { return true; }
inline bool isAlive(const Biter& biter) { return !biter.get<wits::Death>().isDead(); }

} // namespace play
