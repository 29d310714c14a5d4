#pragma once

#include <wits/steering/mover.hpp>

#include <initializer_list>

namespace wits::inline WITS_AXES {

/// A steering function's answer, and how much it counts.
struct WeightedVelocity {
    glm::vec3 velocity{0.f}; ///< m/s
    float weight = 1.f;      ///< need not add up to 1
};

/// The weighted sum, cut down to the mover's speed.
inline glm::vec3 blendByWeight(const Mover& mover, std::initializer_list<WeightedVelocity> parts) {
    glm::vec3 sum(0);
    for (const WeightedVelocity& part : parts) {
        sum += detail::usablePart(mover, part.velocity * part.weight);
    }
    return limitLength(sum, mover.speed);
}

/// Shares out the mover's speed in order: each gets what those before it have left. One at full
/// speed silences the rest, and one that is zero takes nothing.
inline glm::vec3 blendByPriority(const Mover& mover, std::initializer_list<glm::vec3> velocities) {
    glm::vec3 sum(0);
    float left = mover.speed;
    for (const glm::vec3& velocity : velocities) {
        const glm::vec3 share = limitLength(detail::usablePart(mover, velocity), left);
        sum += share;
        left = greater(left - length(share), 0.f);
    }
    return sum;
}

} // namespace wits::inline WITS_AXES
