#pragma once

#include <wits/agent/agent.hpp>
#include <wits/policies/act/flight.hpp>
#include <wits/policies/act/missile_launcher.hpp>
#include <wits/policies/decide/dogfight.hpp>
#include <wits/policies/sense/nearest_target.hpp>
#include <wits/policies/steer/stay_in_arena.hpp>

namespace example {

/// A small arcade jet that dogfights inside an arena. For each MissileLaunched event, tick a
/// `wits::makeMissile(event)`, and send its MissileHit or MissileExpired back to the fighter.
using Fighter = wits::Agent<wits::NearestTarget, // sense
                            wits::Dogfight,      // decide
                            wits::StayInArena,   // steer
                            wits::Flight,        // act
                            wits::MissileLauncher>;

inline Fighter makeFighter(const wits::Spawn& spawn) {
    Fighter fighter{spawn};
    fighter.get<wits::NearestTarget>().config.minHeight = 5.f;
    return fighter;
}

} // namespace example
