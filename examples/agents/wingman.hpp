#pragma once

#include "ace.hpp"

#include <wits/policies/decide/fly_in_formation.hpp>
#include <wits/policies/decide/fly_route.hpp>
#include <wits/policies/sense/share_foes.hpp>
#include <wits/policies/sense/squad_member.hpp>
#include <wits/policies/steer/spare_friends.hpp>

namespace example {

/// An Ace that flies in a flight. With a foe it fights; without one it keeps its place on the
/// leader, or if it leads, flies its route.
using Wingman = wits::Agent<wits::ShareFoes, wits::SquadMember,                    // sense
                            wits::AirCombat, wits::FlyRoute, wits::FlyInFormation, // decide
                            wits::LeadAim, wits::EvadeMissiles, wits::AvoidCollision,
                            wits::AvoidTerrain, wits::Autopilot, wits::SpareFriends, // steer
                            wits::Aircraft, wits::Gun>;                              // act

/// A member of its team's squad 0. Spawn it in the air and moving, and list it among the targets,
/// so that the others can follow it.
inline Wingman makeWingman(const wits::Spawn& spawn, float skill = 1.f) {
    Wingman wingman{makeAce(spawn, skill)};
    wingman.get<wits::SpareFriends>().config = {.bodyHeight = 0.f, .margin = 5.f, .swerve = 90.f};
    return wingman;
}

} // namespace example
