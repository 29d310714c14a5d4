#pragma once

#include <wits/math/axes.hpp>

namespace wits::inline WITS_AXES {

/// Whoever is being steered. Each steering function takes one and returns the velocity it should
/// aim for, no faster than `speed`.
struct Mover {
    glm::vec3 position{0.f};   ///< m
    glm::vec3 velocity{0.f};   ///< m/s
    float speed = 5.f;         ///< m/s, at most
    float acceleration = 20.f; ///< m/s², for braking
    float radius = 0.3f;       ///< m
    bool onGround = false;     ///< heights are ignored, and every answer is level
};

namespace detail {

/// The part of `v` that the mover can follow; zero if that is not finite.
inline glm::vec3 usablePart(const Mover& mover, const glm::vec3& v) {
    const glm::vec3 part = mover.onGround ? flattened(v) : v;
    return isFinite(part.x + part.y + part.z) ? part : glm::vec3(0);
}

inline glm::vec3 offsetTo(const Mover& mover, const glm::vec3& point) {
    return usablePart(mover, point - mover.position);
}

/// The speed from which the mover can take one more step and still stop within `gap`.
inline float approachSpeed(const Mover& mover, float gap, float deltaTime) {
    constexpr float closeEnough = 1e-4f; // s of travel at full speed
    if (gap <= mover.speed * closeEnough || !isFinite(deltaTime) || deltaTime <= 0.f) return 0.f;
    const float shed = mover.acceleration * deltaTime;
    const float reserve = 2 * mover.acceleration * gap;
    return lesser(reserve / (std::sqrt(squared(shed) + reserve) + shed + 1e-30f), mover.speed);
}

} // namespace detail

} // namespace wits::inline WITS_AXES
