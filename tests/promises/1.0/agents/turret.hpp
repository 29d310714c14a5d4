#pragma once

#include <wits/agent/agent.hpp>
#include <wits/policies/act/gimbal.hpp>
#include <wits/policies/act/gun.hpp>
#include <wits/policies/decide/lead_aim.hpp>
#include <wits/policies/sense/nearest_target.hpp>

namespace example {

/// Shoots at where its target will be. The body is the mount, and never moves by itself; draw the
/// barrel from `get<wits::Gimbal>().yaw()` and `pitch()`.
using Turret = wits::Agent<wits::NearestTarget, // sense
                           wits::LeadAim,       // decide
                           wits::Gimbal,        // act
                           wits::Gun>;

/// For a gun known by its impulse, pass `wits::muzzleSpeedFrom(impulse, mass)`.
inline Turret makeTurret(const wits::Spawn& spawn, float muzzleSpeed) {
    Turret turret{spawn};
    turret.get<wits::NearestTarget>().config.range = 100.f;
    turret.get<wits::NearestTarget>().config.cone = wits::fromDegrees(120);
    turret.get<wits::Gun>().config.shot.muzzleSpeed = muzzleSpeed;
    return turret;
}

} // namespace example
