#pragma once

#include <wits/agent/agent.hpp>
#include <wits/policies/act/fidget.hpp>
#include <wits/policies/act/free_walk.hpp>
#include <wits/policies/decide/routine.hpp>

namespace example {

/// Potters about where it spawns, sleeps at night, and greets whoever sends it `wits::Interact`.
/// To keep it on a navmesh, swap FreeWalk for Walk.
using Villager = wits::Agent<wits::Routine,                 // decide
                             wits::FreeWalk, wits::Fidget>; // act

/// A villager whose home is the place of spawning.
inline Villager makeVillager(const wits::Spawn& spawn) {
    Villager villager{spawn};
    villager.get<wits::FreeWalk>().config.turnRate = wits::fromDegrees(144);
    return villager;
}

} // namespace example
