#pragma once

#include <wits/agent/armament.hpp>
#include <wits/search/target.hpp>

namespace wits::inline WITS_AXES::detail {

/// The room that a shot must leave round a bystander.
struct Leeway {
    float bodyHeight = 0.f; ///< m that it reaches above its position
    float margin = 0.f;     ///< m beyond its radius
    float swerve = 0.f;     ///< m/s² with which it may change course while the shot flies
};

/// Against an upright capsule, where the shot passes its head and its feet; one who crouches may
/// rise.
inline bool isInTheWay(const Target& other, const Motion<>& shot, const Armament& gun,
                       const Leeway& leeway) {
    const glm::vec3 velocity = other.velocityKnown ? other.velocity : glm::vec3(0);
    const glm::vec3 halfBody = upAxis() * (leeway.bodyHeight / 2);
    const glm::vec3 middle = other.position + halfBody + velocity * gun.shot.delay;
    const glm::vec3 closing = shot.velocity - velocity;
    const auto passesCloseTo = [&](const glm::vec3& part) {
        const float time = greater(
            dot(part - shot.position, closing) / greater(lengthSquared(closing), 1e-12f), 0.f);
        const glm::vec3 miss =
            shot.position + (closing + shot.acceleration * (time / 2)) * time - middle;
        const float overOrUnder = greater(std::abs(heightOf(miss)) - heightOf(halfBody), 0.f);
        const float room = other.radius + leeway.margin + gun.stray * gun.shot.muzzleSpeed * time +
                           leeway.swerve * squared(time) / 2;
        return isShorterThan(withHeight(miss, overOrUnder), room);
    };
    return passesCloseTo(middle + halfBody) || passesCloseTo(middle - halfBody);
}

} // namespace wits::inline WITS_AXES::detail
