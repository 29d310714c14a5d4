#pragma once

#include <wits/agent/agent.hpp>
#include <wits/policies/act/bite.hpp>
#include <wits/policies/act/contact_damage.hpp>
#include <wits/policies/act/walk.hpp>
#include <wits/policies/decide/death.hpp>
#include <wits/policies/decide/hunt.hpp>
#include <wits/policies/decide/knockback.hpp>
#include <wits/policies/decide/melee.hpp>
#include <wits/policies/sense/health.hpp>
#include <wits/policies/sense/sight.hpp>
#include <wits/policies/steer/avoid_crowd.hpp>
#include <wits/policies/steer/follow_path.hpp>
#include <wits/policies/steer/surround.hpp>

namespace example {

/// Lies in wait, runs down what it sees and bites it, alone or in a pack. Send it a Hit to fight
/// back.
using Biter = wits::Agent<wits::Sight, wits::Health,                             // sense
                          wits::Hunt, wits::Melee, wits::Knockback, wits::Death, // decide
                          wits::Surround, wits::FollowPath, wits::AvoidCrowd,    // steer
                          wits::Walk, wits::Bite, wits::ContactDamage>;          // act

/// A biter whose home is where it is spawned.
inline Biter makeBiter(const wits::Spawn& spawn) {
    Biter biter{spawn};
    wits::Sight::Config& sight = biter.get<wits::Sight>().config;
    sight.cone = wits::fromDegrees(270);
    sight.eyeHeight = 1.f;
    sight.heightBand = 1.f;
    sight.nearRange = 0.f;
    sight.memory = 3.f;
    return biter;
}

} // namespace example
