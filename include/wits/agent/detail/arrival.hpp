#pragma once

#include <wits/agent/body.hpp>
#include <wits/agent/intent/destination.hpp>
#include <wits/agent/motor_limits.hpp>

namespace wits::inline WITS_AXES::detail {

/// How near counts as there. One that cannot stop need only pass close by: within its own radius,
/// or what it covers in a tenth of a second.
inline float arrivalReach(const Destination& destination, const MotorLimits& limits, float speed) {
    if (limits.minSpeed <= 0.f) return greater(destination.arrivalRadius, destination.speed / 1000);
    return greater(destination.arrivalRadius, greater(limits.radius, speed / 10));
}

/// Whether a body that goes straight for a destination is there, or passes it in this tick.
inline bool hasArrived(const Destination& destination, const Body& body, const MotorLimits& limits,
                       float deltaTime) {
    const float speed = length(body.velocity);
    const float halfStride = limits.minSpeed > 0.f ? speed * deltaTime / 2 : 0.f;
    return distance(destination.position, body.position) <=
           arrivalReach(destination, limits, speed) + halfStride;
}

} // namespace wits::inline WITS_AXES::detail
