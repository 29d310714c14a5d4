#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/detail/arrival.hpp>

namespace wits::inline WITS_AXES::detail {

/// Published while a flyer pulls out of the ground, which comes before any arena.
struct PullingUp {
    bool now = false;
};

inline float cruiseSpeedOf(const MotorLimits& limits) {
    return limits.cruiseSpeed > 0.f ? limits.cruiseSpeed : limits.maxSpeed;
}

/// What any Intent means to something that can only go where its nose points.
struct Course {
    glm::vec3 direction{0.f}; ///< at unit length
    float speed = 0.f;        ///< m/s
};

/// Straight for it, unless it lies inside the turning circle, where a flyer would go round it for
/// ever. Then it flies on until it has room.
inline glm::vec3 wayTo(const Destination& destination, const Body& body, const MotorLimits& limits,
                       const glm::vec3& onward) {
    const glm::vec3 offset = destination.position - body.position;
    if (limits.minSpeed <= 0.f) return directionOr(offset, onward);
    const float speed = length(body.velocity);
    const float radius = speed / limits.turnRate;
    const glm::vec3 inward =
        withLength(perpendicularPart(offset, withLength(body.velocity, 1.f)), radius);
    const float depth = radius - distance(offset, inward);
    return depth > arrivalReach(destination, limits, speed) ? onward : directionOr(offset, onward);
}

/// `usual` supplies whatever the Intent leaves open.
inline Course courseOf(const Intent& intent, const Body& body, const MotorLimits& limits,
                       const Course& usual) {
    if (intent.velocity) {
        const float square = lengthSquared(*intent.velocity);
        const float speed = std::sqrt(square);
        if (isUsableSquare(square)) return {*intent.velocity * (1 / speed), speed};
    } else if (intent.destination) {
        return {wayTo(*intent.destination, body, limits, usual.direction),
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

/// The turn from one unit vector toward another, as its axis times the tangent of half its angle,
/// which is at most `limit`.
inline glm::vec3 turnToward(const glm::vec3& nose, const glm::vec3& goal, float limit) {
    const glm::vec3 axis = cross(nose, goal);
    const float sineSquared = lengthSquared(axis);
    const float onePlusCosine = 1 + dot(nose, goal);
    if (sineSquared < 1e-8f && onePlusCosine < 1) { // straight behind: go right
        return cross(nose, directionOr(rightOf(nose), rightAxis())) * limit;
    }
    if (sineSquared <= squared(limit * onePlusCosine)) return axis * (1 / onePlusCosine);
    return axis * (limit / std::sqrt(sineSquared));
}

/// The level direction that a flyer is heading in; if vertical, the one it would pull out into.
inline glm::vec3 levelHeading(const glm::vec3& nose, const glm::vec3& top) {
    const glm::vec3 level = flattened(nose);
    return directionOr(isShorterThan(level, 1e-3f) ? flattened(top) * -heightOf(nose) : level,
                       forwardAxis());
}

/// A level direction, tilted up to a climb whose sine is `rise`.
inline glm::vec3 tiltedUp(const glm::vec3& level, float rise) {
    return withHeight(level * std::sqrt(1 - squared(rise)), rise);
}

/// Whether a turn of this radius toward a point would leave a straight run of at least `run` to it.
/// The run is the tangent from the point to the turning circle; inside the circle there is none.
inline bool leavesRun(const glm::vec3& offset, const glm::vec3& nose, float radius, float run) {
    const float aside = length(perpendicularPart(offset, nose));
    return lengthSquared(offset) - 2 * radius * aside >= squared(run);
}

/// Where a body is going, or where it points if it is still.
inline glm::vec3 pathOf(const Body& body) {
    return directionOr(body.velocity, forwardOf(body.rotation));
}

} // namespace wits::inline WITS_AXES::detail
