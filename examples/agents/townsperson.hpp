#pragma once

#include <wits/agent/agent.hpp>
#include <wits/policies/act/fidget.hpp>
#include <wits/policies/act/walk.hpp>
#include <wits/policies/decide/brain.hpp>
#include <wits/policies/decide/routine.hpp>
#include <wits/policies/decide/run_away.hpp>
#include <wits/policies/sense/hearing.hpp>
#include <wits/policies/sense/sight.hpp>
#include <wits/policies/steer/avoid_crowd.hpp>
#include <wits/policies/steer/follow_path.hpp>
#include <wits/policies/steer/use_doors.hpp>

namespace example {

/// Lives the day that its tree gives it, at the level's amenities. It greets whoever sends it
/// `wits::Interact`, and flees its enemies. Without a tree, it stays at home as a Villager does.
using Townsperson = wits::Agent<wits::Sight, wits::Hearing,                         // sense
                                wits::Routine, wits::RunAway, wits::Brain,          // decide
                                wits::FollowPath, wits::UseDoors, wits::AvoidCrowd, // steer
                                wits::Walk, wits::Fidget>;                          // act

/// What `intent().action` holds while it uses an amenity.
enum class Pastime : std::uint8_t { work, eat, drink, sit };

/// The names that its trees may use.
inline wits::TreeVocabulary townVocabulary() {
    return wits::Brain::vocabularyOf(Townsperson{},
                                     {.places = {"bed", "workbench", "stall", "bench", "stool"},
                                      .gestures = {"work", "eat", "drink", "sit"}});
}

} // namespace example
