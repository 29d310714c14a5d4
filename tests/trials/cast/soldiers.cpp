// Squads of Soldiers: at their posts, on the march, or following another of the cast.

#include "../stage/draw.hpp"
#include "actor.hpp"
#include "roles.hpp"

#include <agents/soldier.hpp>

namespace trials {
namespace {

/// Each new member draws the order again, and the last stands.
void drawOrder(const Casting& casting) {
    wits::SquadOrder order{
        .formation = {static_cast<wits::FormationShape>(casting.random.below(4))}};
    if (casting.rally) order.position = *casting.rally;
    else if (casting.random.chance(0.1f)) order.leaderId = 1;
    else return;
    (void)casting.stage.world.state().squads.order({castTeam}, order);
}

std::unique_ptr<Character> makeSoldier(const Casting& casting) {
    example::Soldier soldier = example::makeSoldier(casting.spawn);
    casting.tuning.applyTo(soldier);
    drawOrder(casting);
    std::unique_ptr<Character> character = characterOf(soldier);
    const wits::Gun::Config& gun = soldier.get<wits::Gun>().config;
    const float slowestToNotice = 2.5f * soldier.get<wits::Awareness>().config.noticeTime;
    Weapon& weapon = *character->abilities.weapon;
    weapon.readyTime += slowestToNotice + gun.reloadTime;
    weapon.stray = soldier.get<wits::Gun>().publish().stray;
    return character;
}

} // namespace

std::vector<Role> soldierRoles() {
    return {{.name = "Soldier",
             .realm = Realm::ground,
             .weight = 0,
             .make = makeSoldier,
             .share = 0.07f}};
}

} // namespace trials
