#pragma once

#include <wits/steering/seek.hpp>

#include <span>

namespace wits::inline WITS_AXES {

/// A ball to steer round or hide behind; to a mover on the ground, a pillar.
struct Obstacle {
    glm::vec3 position{0.f}; ///< m, of its centre
    float radius = 1.f;      ///< m
};

namespace detail {

/// The first obstacle that the mover would touch within `reach` along a unit `heading`.
inline const Obstacle* firstInTheWay(const Mover& mover, const glm::vec3& heading, float reach,
                                     std::span<const Obstacle> obstacles) {
    const Obstacle* first = nullptr;
    for (const Obstacle& obstacle : obstacles) {
        const glm::vec3 offset = offsetTo(mover, obstacle.position);
        const float ahead = dot(offset, heading);
        const float depth =
            squared(obstacle.radius + mover.radius) - lengthSquared(offset - heading * ahead);
        if (ahead <= 0.f || depth <= 0.f || ahead - std::sqrt(depth) >= reach) continue;
        reach = ahead - std::sqrt(depth);
        first = &obstacle;
    }
    return first;
}

/// The unit direction that grazes an obstacle, on the side that `turn` carries the centre toward.
inline glm::vec3 headingPast(const Mover& mover, const Obstacle& obstacle, const glm::vec3& turn) {
    constexpr float margin = 1.05f;
    const glm::vec3 offset = offsetTo(mover, obstacle.position);
    const glm::vec3 toward = withLength(offset, 1);
    const glm::vec3 aside = withLength(cross(turn, toward), 1);
    const float ratio = margin * (obstacle.radius + mover.radius) / length(offset);
    if (ratio < 1.f) return toward * std::sqrt(1 - squared(ratio)) + aside * ratio;
    return withLength(aside - toward * (ratio - 1), 1); // too close already: edge outward
}

} // namespace detail

/// `wanted`, bent to clear the obstacles that it would meet within `lookAhead` seconds.
inline glm::vec3 avoidObstacles(const Mover& mover, const glm::vec3& wanted,
                                std::span<const Obstacle> obstacles, float lookAhead = 1.f) {
    const glm::vec3 velocity = limitLength(detail::usablePart(mover, wanted), mover.speed);
    const float speed = length(velocity);
    const glm::vec3 heading = withLength(velocity, 1);
    const Obstacle* obstacle = detail::firstInTheWay(mover, heading, speed * lookAhead, obstacles);
    if (obstacle == nullptr) return velocity;

    const auto wayRound = [&](const glm::vec3& turn) {
        glm::vec3 way = heading;
        const Obstacle* next = obstacle;
        for (std::size_t i = 0; next != nullptr && i < obstacles.size(); ++i) {
            way = detail::headingPast(mover, *next, turn);
            next = detail::firstInTheWay(mover, way, speed * lookAhead, obstacles);
        }
        return way;
    };
    // The present velocity has the larger say in the choice of side, or the mover would dither in
    // front of a gap too narrow for it.
    const glm::vec3 toward = withLength(detail::offsetTo(mover, obstacle->position), 1);
    const glm::vec3 right = directionOr(rightOf(toward), rightAxis());
    const glm::vec3 course =
        detail::usablePart(mover, mover.velocity) + velocity * 0.25f + right * (speed * 1e-3f);
    const glm::vec3 oneWay = wayRound(cross(toward, course));
    const glm::vec3 otherWay = wayRound(cross(course, toward));
    return (dot(oneWay, course) >= dot(otherWay, course) ? oneWay : otherWay) * speed;
}

/// To the nearest place that has an obstacle between it and the threat, going round what is in the
/// way and stopping `gap` behind the obstacle. With no obstacle, it evades.
inline glm::vec3 hide(const Mover& mover, const Target& threat, std::span<const Obstacle> obstacles,
                      float deltaTime, float gap = 0.5f) {
    glm::vec3 nearest(0);
    bool found = false;
    for (const Obstacle& obstacle : obstacles) {
        const glm::vec3 shadow = detail::usablePart(mover, obstacle.position - threat.position);
        if (lengthSquared(shadow) == 0.f) continue;
        const glm::vec3 offset = detail::offsetTo(
            mover, obstacle.position + withLength(shadow, obstacle.radius + mover.radius + gap));
        if (!found || lengthSquared(offset) < lengthSquared(nearest)) nearest = offset;
        found = true;
    }
    if (!found) return evade(mover, threat);
    const float speed = detail::approachSpeed(mover, length(nearest), deltaTime);
    if (speed <= 0.f) return glm::vec3(0);
    return avoidObstacles(mover, withLength(nearest, speed), obstacles, length(nearest) / speed);
}

} // namespace wits::inline WITS_AXES
