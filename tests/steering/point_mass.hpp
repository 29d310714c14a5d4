#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/motor_limits.hpp>
#include <wits/steering/mover.hpp>

namespace test {

/// Moves a mover toward a velocity as fast as its acceleration allows.
inline void drive(wits::Mover& mover, const glm::vec3& wanted, float deltaTime) {
    mover.velocity = wits::moveTowards(mover.velocity, wanted, mover.acceleration * deltaTime);
    mover.position += mover.velocity * deltaTime;
}

/// The simplest motor: no turning circle, no ground and no walls.
struct PointMass {
    wits::MotorLimits config;

    wits::MotorLimits publish() const { return config; }
    void act(const auto& context, const wits::Intent& intent, wits::Body& body) const {
        body.velocity = wits::moveTowards(body.velocity, intent.velocity.value_or(glm::vec3(0)),
                                          config.acceleration * context.deltaTime);
        body.position += body.velocity * context.deltaTime;
    }
};

} // namespace test
