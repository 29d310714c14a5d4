#pragma once

#include "level.hpp"

#include <agents/biter.hpp>
#include <agents/guard.hpp>
#include <agents/villager.hpp>
#include <wits/policies/act/host_motor.hpp>
#include <wits/policies/decide/brain.hpp>

// The example agents with HostMotor in place of their own motors: they decide, and motor.hpp moves
// them. Their settings, and the guards' tree, are in characters/.

namespace play {

using Guard = example::Guard::WithBefore<wits::FollowPath, wits::Brain>::Replacing<
    wits::UseLinks, wits::AvoidCrowd> // the hall has no ladders
    ::Replacing<wits::Walk, wits::HostMotor>;
using Biter = example::Biter::WithBefore<wits::Health, wits::Hearing> // it goes after noises too
    ::Replacing<wits::Walk, wits::HostMotor>;
using Villager = example::Villager::Replacing<wits::FreeWalk, wits::HostMotor>;

inline Guard makeGuard(const wits::Spawn& spawn, std::span<const glm::vec3> waypoints) {
    Guard guard{example::makeGuard(spawn, waypoints)};
    guard.get<wits::UseDoors>().config.keys = guardsKey;
    return guard;
}

/// The game puts the point and carries out the task.
inline wits::TreeVocabulary guardVocabulary() {
    return wits::Brain::vocabularyOf(Guard{}, {.points = {"otherGuard"}, .tasks = {"shout"}});
}

inline Biter makeBiter(const wits::Spawn& spawn) { return Biter{example::makeBiter(spawn)}; }

inline Villager makeVillager(const wits::Spawn& spawn) {
    return Villager{example::makeVillager(spawn)};
}

inline bool isAlive(const auto& /*agent*/) { return true; }
inline bool isAlive(const Biter& biter) { return !biter.get<wits::Death>().isDead(); }

} // namespace play
