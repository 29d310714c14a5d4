#pragma once

#include "physics.hpp"

#include <wits/policies/act/host_motor.hpp>

namespace play {

/// The game's character controller, for the player and the agents alike. It writes back what
/// really happened, since agents measure their progress from the Body.
inline void moveCharacter(wits::Body& body, const wits::Intent& intent,
                          const wits::MotorLimits& limits, const Physics& physics,
                          std::span<const wits::Target> obstacles, float deltaTime) {
    // A forced velocity, such as a knockback or a lunge, is not bound by the limits.
    glm::vec3 velocity = intent.velocity.value_or(glm::vec3(0));
    if (!intent.forced) {
        const glm::vec3 wanted = wits::limitLength(wits::flattened(velocity), limits.maxSpeed);
        velocity = wits::moveTowards(wits::flattened(body.velocity), wanted,
                                     limits.acceleration * deltaTime);
    }
    const glm::vec3 start = body.position;
    body.position =
        physics.slide(start, start + velocity * deltaTime, characterRadius, obstacles).position;
    body.velocity = (body.position - start) / deltaTime;

    const glm::vec3 facing = wits::facingOf(intent, body);
    body.rotation =
        wits::rotateTowards(body.rotation, wits::lookRotation(facing), limits.turnRate * deltaTime);
}

} // namespace play
