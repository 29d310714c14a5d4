#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/motor_limits.hpp>
#include <wits/aim/motion.hpp>

namespace wits::inline WITS_AXES {

/// A missile's motor: flies along its nose, and turns toward `Intent::velocity` at a limited rate.
class Rocket {
public:
    struct Config {
        float speed = 12.f;                ///< m/s while it burns
        float acceleration = 20.f;         ///< m/s², from the speed at launch
        float turnRate = fromDegrees(180); ///< rad/s
        std::optional<float> burnTime{};   ///< s; without it, the motor never burns out
        float drag = 0.f;                  ///< 1/s, once it has burnt out

        /// The speed `duration` later of a rocket that now has this age and speed.
        float speedAfter(float duration, float age, float present) const {
            const float burning = clamped(burnTime.value_or(age + duration) - age, 0.f, duration);
            const float boosted = moveTowards(present, speed, acceleration * burning);
            return burning < duration ? boosted * exponential(-drag * (duration - burning))
                                      : boosted;
        }

        void fields(auto&& field) {
            field("speed", speed, Unit::metresPerSecond, aboveZero);
            field("acceleration", acceleration, Unit::metresPerSecondSquared, aboveZero);
            field("turnRate", turnRate, Unit::radiansPerSecond, aboveZero);
            field("burnTime", burnTime, Unit::seconds, atLeast(0));
            field("drag", drag, Unit::perSecond, atLeast(0));
        }
    } config;

    void act(const auto& context, const Intent& intent, Body& body) {
        const float deltaTime = context.deltaTime;
        const glm::quat rotation = normalized(body.rotation);
        const glm::vec3 nose = forwardOf(rotation);
        const glm::vec3 heading = rotateTowards(nose, intent.velocity.value_or(nose),
                                                lesser(config.turnRate * deltaTime, 3.f));
        const glm::vec3 axis = withLength(cross(nose, heading), 1);
        const float angle = angleBetween(nose, heading);

        const float first = length(body.velocity);
        const float middle = config.speedAfter(deltaTime / 2, age_, first);
        const float last = config.speedAfter(deltaTime, age_, first);
        const Motion<> arc{.velocity = nose * ((first + 4 * middle + last) / 6),
                           .turn = axis * (angle / deltaTime)};
        body.position = advanced(body.position, arc.after(deltaTime).position, remainder_);
        body.rotation = normalized(composed(rotation, rotationAbout(axis, angle)));
        body.velocity = heading * last;
        age_ += deltaTime;
    }

    MotorLimits publish() const {
        return {config.speed, config.speed, config.acceleration, config.turnRate, 0.f};
    }

    void fields(auto&& field) {
        field("age", age_, Unit::seconds);
        field("remainder", remainder_, Unit::metres);
    }

private:
    float age_ = 0.f;
    glm::vec3 remainder_{0.f};
};

} // namespace wits::inline WITS_AXES
