// Those who fight on the ground: with teeth, guns or missiles.

#include "actor.hpp"
#include "manual.hpp"
#include "roles.hpp"

#include <agents/biter.hpp>
#include <agents/turret.hpp>

namespace trials {
namespace {

using HearingBiter = example::Biter::WithBefore<wits::Health, wits::Hearing>;

template <class Agent>
std::unique_ptr<Character> makeBiter(const Casting& casting) {
    Agent biter{example::makeBiter(casting.spawn)};
    casting.tuning.applyTo(biter);
    auto& melee = biter.template get<wits::Melee>();
    keepPhasesInOrder(melee);
    // The manual asks for the ring to be inside the range of an attack.
    auto& ring = biter.template get<wits::Surround>().config;
    ring.radius = wits::lesser(ring.radius, 0.9f * melee.config.range);
    ring.waitingRadius = wits::greater(ring.waitingRadius, ring.radius + 1);
    return characterOf(biter);
}

/// From the shoulder, at the chest.
void raiseGun(auto& gunner) {
    gunner.template get<wits::Gun>().config.muzzle = wits::upAxis() * 1.2f;
    gunner.template get<wits::LeadAim>().config.aimHeight = 1.f;
}

std::unique_ptr<Character> makeArcher(const Casting& casting) {
    manual::Archer archer{casting.spawn};
    raiseGun(archer);
    casting.tuning.applyTo(archer);
    auto& distances = archer.get<wits::KeepDistance>().config;
    distances.minDistance = wits::lesser(distances.minDistance, distances.maxDistance - 2);
    return characterOf(archer);
}

std::unique_ptr<Character> makeTurret(const Casting& casting) {
    example::Turret turret = example::makeTurret(casting.spawn, 50.f);
    raiseGun(turret);
    if (casting.random.chance(0.5f)) {
        turret.get<wits::Gimbal>().config.maxPitch = wits::fromDegrees(20);
    }
    casting.tuning.applyTo(turret);
    return characterOf(turret);
}

std::unique_ptr<Character> makeMissileSite(const Casting& casting) {
    manual::MissileSite site{casting.spawn};
    casting.tuning.applyTo(site);
    const auto& launcher = site.get<wits::MissileLauncher>().config;
    auto character = characterOf(site);
    character->abilities.weapon = {
        .minRange = wits::greater(launcher.minRange, 5.f),
        .range = launcher.range,
        .cone = wits::lesser(launcher.cone, launcher.missile.seeker.cone),
        .shotSpeed = 6.f,
        .readyTime = launcher.lockTime + launcher.reloadTime + launcher.missile.fuse.lifetime};
    return character;
}

} // namespace

std::vector<Role> fighterRoles() {
    return {{"Biter", Realm::ground, 6, makeBiter<example::Biter>},
            {"HearingBiter", Realm::ground, 2, makeBiter<HearingBiter>},
            {"Archer", Realm::ground, 3, makeArcher},
            {"Turret", Realm::ground, 3, makeTurret},
            {"MissileSite", Realm::ground, 1, makeMissileSite}};
}

} // namespace trials
