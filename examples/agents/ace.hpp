#pragma once

#include <wits/agent/agent.hpp>
#include <wits/agent/pilot_skill.hpp>
#include <wits/policies/act/aircraft.hpp>
#include <wits/policies/act/gun.hpp>
#include <wits/policies/decide/air_combat.hpp>
#include <wits/policies/decide/avoid_collision.hpp>
#include <wits/policies/decide/avoid_terrain.hpp>
#include <wits/policies/decide/evade_missiles.hpp>
#include <wits/policies/decide/lead_aim.hpp>
#include <wits/policies/sense/nearest_target.hpp>
#include <wits/policies/steer/autopilot.hpp>

namespace example {

/// A full-scale fighter with a cannon. Later deciders overrule earlier ones, so the ground comes
/// first, then collisions, then missiles, then the fight.
using Ace = wits::Agent<wits::NearestTarget,  // sense
                        wits::AirCombat,      // decide
                        wits::LeadAim,        //
                        wits::EvadeMissiles,  //
                        wits::AvoidCollision, //
                        wits::AvoidTerrain,   //
                        wits::Autopilot,      // steer
                        wits::Aircraft,       // act
                        wits::Gun>;

/// Spawn it in the air and moving. `skill` runs from 0, a rookie, to 1, an ace.
inline Ace makeAce(const wits::Spawn& spawn, float skill = 1.f) {
    Ace ace{spawn};
    ace.get<wits::NearestTarget>().config.range = 20'000.f;
    ace.get<wits::Gun>().config = {
        .shot = {.muzzleSpeed = 1000.f, .inheritsVelocity = true, .range = 800.f},
        .interval = 0.05f,
        .spread = wits::fromDegrees(0.15f),
        .missDistance = 10.f,
        .sparesFriends = true};

    const wits::PilotSkill pilot = wits::pilotSkill(skill);
    ace.get<wits::AirCombat>().config = {pilot.reactionTime, pilot.effort, pilot.repertoire};
    ace.get<wits::LeadAim>().config.aimError = pilot.aimError;
    ace.get<wits::EvadeMissiles>().config.reactionTime = pilot.reactionTime;
    return ace;
}

} // namespace example
