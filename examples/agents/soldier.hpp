#pragma once

#include <wits/agent/agent.hpp>
#include <wits/policies/act/gimbal.hpp>
#include <wits/policies/act/gun.hpp>
#include <wits/policies/act/walk.hpp>
#include <wits/policies/decide/death.hpp>
#include <wits/policies/decide/investigate.hpp>
#include <wits/policies/decide/keep_formation.hpp>
#include <wits/policies/decide/lead_aim.hpp>
#include <wits/policies/decide/search_together.hpp>
#include <wits/policies/decide/skirmish.hpp>
#include <wits/policies/decide/suppress.hpp>
#include <wits/policies/decide/take_cover.hpp>
#include <wits/policies/sense/awareness.hpp>
#include <wits/policies/sense/greatest_threat.hpp>
#include <wits/policies/sense/health.hpp>
#include <wits/policies/sense/squad_member.hpp>
#include <wits/policies/steer/avoid_crowd.hpp>
#include <wits/policies/steer/follow_path.hpp>
#include <wits/policies/steer/spare_friends.hpp>
#include <wits/policies/steer/use_doors.hpp>
#include <wits/policies/steer/use_links.hpp>

namespace example {

/// Notices by degrees, fights from cover with its squad, and hunts down those who get away.
/// Each policy that moves it overrules those before it.
using Soldier =
    wits::Agent<wits::Health, wits::Awareness, wits::GreatestThreat, wits::SquadMember, // sense
                wits::KeepFormation, wits::Investigate, wits::Skirmish,                 // decide
                wits::SearchTogether, wits::TakeCover, wits::Death, wits::LeadAim, wits::Suppress,
                wits::FollowPath, wits::UseDoors, wits::UseLinks, wits::AvoidCrowd, // steer
                wits::SpareFriends, wits::Walk, wits::Gimbal, wits::Gun>;           // act

/// A rifleman of its team's squad 0, who holds the post where it spawns until it gets an order.
inline Soldier makeSoldier(const wits::Spawn& spawn) {
    Soldier soldier{spawn};
    soldier.get<wits::Health>().config = {.hitPoints = 10.f, .invulnerableTime = 0.f};

    wits::Gun::Config& rifle = soldier.get<wits::Gun>().config;
    rifle.shot.muzzleSpeed = 400.f;
    rifle.shot.range = 40.f;
    rifle.muzzle = wits::upAxis() * 1.3f;
    rifle.interval = 0.15f;
    rifle.burstLength = 3;
    rifle.burstPause = 0.3f;
    rifle.spread = wits::fromDegrees(1.5f);
    rifle.tolerance = wits::fromDegrees(1);
    rifle.magazine = 12;

    wits::LeadAim::Config& aim = soldier.get<wits::LeadAim>().config;
    aim.aimHeight = 1.3f;
    aim.reactionTime = 0.3f;
    soldier.get<wits::Gimbal>().config.turnRate = wits::fromDegrees(360);
    return soldier;
}

} // namespace example
