#pragma once

#include <wits/agent/body.hpp>
#include <wits/agent/intent.hpp>
#include <wits/agent/motor_limits.hpp>

namespace wits::inline WITS_AXES::detail {

inline float cruiseSpeedOf(const MotorLimits& limits) {
    return limits.cruiseSpeed > 0.f ? limits.cruiseSpeed : limits.maxSpeed;
}

/// What any Intent means to something that can only go where its nose points.
struct Course {
    glm::vec3 direction{0.f}; ///< at unit length
    float speed = 0.f;        ///< m/s
};

/// `usual` supplies whatever the Intent leaves open.
inline Course courseOf(const Intent& intent, const glm::vec3& position, const Course& usual) {
    if (intent.velocity) {
        const float square = lengthSquared(*intent.velocity);
        const float speed = std::sqrt(square);
        if (isUsableSquare(square)) return {*intent.velocity * (1 / speed), speed};
    } else if (intent.destination) {
        return {directionOr(intent.destination->position - position, usual.direction),
                intent.destination->speed};
    }
    return {intent.facing ? directionOr(*intent.facing, usual.direction) : usual.direction,
            intent.velocity ? 0.f : usual.speed};
}

/// A cheap tangent for angles from 0 to 1.5 rad. It is never too large, so a limit made from it
/// holds, and it is exact to float precision below 0.25 rad.
constexpr float roughTangent(float angle) {
    const float x = lesser(angle, 1.5f);
    return x * (15 - x * x) / (15 - 6 * x * x);
}

} // namespace wits::inline WITS_AXES::detail
