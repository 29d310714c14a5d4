#pragma once

#include <wits/agent/context.hpp>
#include <wits/steering/seek.hpp>

namespace wits::inline WITS_AXES::detail {

/// What any Intent means to something that can stop in mid-air. It brakes for a destination, to
/// rest well inside the arrival radius.
inline glm::vec3 wantedVelocity(const Intent& intent, const Body& body, const MotorLimits& limits,
                                float deltaTime) {
    if (intent.velocity) return limitLength(*intent.velocity, limits.maxSpeed);
    if (!intent.destination) return glm::vec3(0.f);
    constexpr float shortestStep = 0.15f; // s; with less, a motor that lags at all would overshoot
    const Mover mover{.position = body.position,
                      .speed = clamped(intent.destination->speed, 0.f, limits.maxSpeed),
                      .acceleration = limits.acceleration};
    return arrive(mover, intent.destination->position, deltaTime + shortestStep,
                  intent.destination->arrivalRadius / 2);
}

} // namespace wits::inline WITS_AXES::detail
