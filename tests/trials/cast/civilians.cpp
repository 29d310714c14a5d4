// Those who only walk.

#include "actor.hpp"
#include "manual.hpp"
#include "roles.hpp"

#include <agents/villager.hpp>

namespace trials {
namespace {

using Traveller = manual::Citizen::WithBefore<wits::AvoidCrowd, wits::UseDoors, wits::UseLinks>;
using TownVillager =
    example::Villager::WithBefore<wits::FreeWalk, wits::FollowPath>::Replacing<wits::FreeWalk,
                                                                               wits::Walk>;

/// Now and then the goal is the end of a ladder, where whoever rests is in the way.
glm::vec3 drawGoal(const Casting& casting) {
    const Level& level = casting.stage.level;
    const auto links = level.mesh->links();
    if (!links.empty() && casting.random.chance(0.1f)) return links.front().to;
    return casting.rally ? *casting.rally : level.anySpot(casting.random);
}

template <class Agent>
std::unique_ptr<Character> makeCitizen(const Casting& casting) {
    Agent citizen{casting.spawn};
    citizen.template get<manual::GoTo>().place = drawGoal(casting);
    casting.tuning.applyTo(citizen);
    return characterOf(citizen);
}

/// Half of them start away from home, as if they had fled.
template <class Agent>
std::unique_ptr<Character> makeVillager(const Casting& casting) {
    Agent villager{example::makeVillager(casting.spawn)};
    casting.tuning.applyTo(villager);
    if (casting.random.chance(0.5f)) {
        villager.template get<wits::Routine>().config.home =
            casting.stage.level.anySpot(casting.random);
    }
    return characterOf(villager);
}

} // namespace

std::vector<Role> civilianRoles() {
    return {{"Citizen", Realm::ground, 3, makeCitizen<manual::Citizen>, true},
            {"Traveller", Realm::ground, 4, makeCitizen<Traveller>, true},
            {"Villager", Realm::ground, 1, makeVillager<example::Villager>},
            {"TownVillager", Realm::ground, 2, makeVillager<TownVillager>, true}};
}

} // namespace trials
