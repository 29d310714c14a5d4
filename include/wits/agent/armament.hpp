#pragma once

#include <wits/agent/context.hpp>
#include <wits/aim/ballistics.hpp>

namespace wits::inline WITS_AXES {

/// What a gun publishes, so that others can aim it.
struct Armament {
    Ballistics<> shot{};   ///< how its shots fly
    glm::vec3 muzzle{0.f}; ///< m from the body's position, in the body's own axes
    float stray = 0.f;     ///< rad by which a shot may leave the aim, to either side
    float wait = 0.f;      ///< s until it can fire again
    float loaded = 1.f;    ///< the share of the magazine that is left; 0 while it reloads
};

/// What SpareFriends publishes, so that another policy can move or turn for a better line.
struct HeldFire {
    float duration = 0.f; ///< s for which somebody has been in the way; 0 if nobody is
};

/// What a mount publishes. Without one, a gun points along the body's nose.
struct Barrel {
    glm::vec3 direction = forwardAxis(); ///< in the body's own axes
    float minYaw = -halfTurn<>;          ///< rad, the left stop
    float maxYaw = halfTurn<>;           ///< rad, the right stop
    float minPitch = -halfTurn<> / 2;    ///< rad, the lowest that it points
    float maxPitch = halfTurn<> / 2;     ///< rad, the highest
};

/// What a MissileLauncher publishes.
struct LauncherStatus {
    bool isLocked = false; ///< it holds a lock
    bool isArmed = false;  ///< it has a missile ready, and none in flight
    float minRange = 0.f;  ///< m within which it does not launch
};

/// Where this tick's shot leaves. That is at the tick's end, when a motor will have moved the body.
Motion<> muzzleOf(const auto& context, const Armament& gun) {
    const Body& body = context.body;
    const glm::vec3 step = body.velocity * bodyLag(context);
    return {body.position + (step + rotated(gun.muzzle, body.rotation)), body.velocity};
}

} // namespace wits::inline WITS_AXES
