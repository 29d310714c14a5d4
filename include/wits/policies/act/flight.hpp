#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/detail/flying.hpp>

namespace wits::inline WITS_AXES {

/// The arcade flight motor: it always moves along its nose, turns at a limited rate in any
/// direction, and banks into its turns. It has no gravity and cannot stall.
struct Flight {
    struct Config {
        float cruiseSpeed = 5.f;           ///< m/s, when the Intent names no speed
        float slowestShare = 0.6f;         ///< of the cruise speed, with the throttle back
        float fastestShare = 1.4f;         ///< of the cruise speed, at full throttle
        float acceleration = 4.f;          ///< m/s²
        float turnRate = fromDegrees(120); ///< rad/s, of the nose
        float rollRate = fromDegrees(150); ///< rad/s
        float bankAngle = fromDegrees(60); ///< rad, in a level turn at the full rate
        float radius = 0.3f;               ///< m

        void fields(auto&& field) {
            field("cruiseSpeed", cruiseSpeed, Unit::metresPerSecond, aboveZero);
            field("slowestShare", slowestShare, Unit::none, between(0, 1));
            field("fastestShare", fastestShare, Unit::none, atLeast(1));
            field("acceleration", acceleration, Unit::metresPerSecondSquared, aboveZero);
            field("turnRate", turnRate, Unit::radiansPerSecond, aboveZero);
            field("rollRate", rollRate, Unit::radiansPerSecond, atLeast(0));
            field("bankAngle", bankAngle, Unit::radians, between(0, 1.4));
            field("radius", radius, Unit::metres, atLeast(0));
        }
    } config;

    MotorLimits publish() const {
        return {.minSpeed = config.cruiseSpeed * config.slowestShare,
                .maxSpeed = config.cruiseSpeed * config.fastestShare,
                .acceleration = config.acceleration,
                .turnRate = config.turnRate,
                .radius = config.radius,
                .cruiseSpeed = config.cruiseSpeed};
    }

    void act(const auto& context, const Intent& intent, Body& body) {
        const float deltaTime = context.deltaTime;
        if (intent.forced && intent.velocity) {
            body.velocity = *intent.velocity;
            body.position = advanced(body.position, body.velocity * deltaTime, remainder_);
            return;
        }
        const glm::vec3 nose = forwardOf(body.rotation);
        const detail::Course course =
            detail::courseOf(intent, body, publish(), {nose, config.cruiseSpeed});

        // Each rotation is held as its axis times the tangent of half its angle, which needs no
        // trigonometry.
        const float fullTurn = detail::roughTangent(config.turnRate * deltaTime / 2);
        const glm::vec3 turn = detail::turnToward(nose, course.direction, fullTurn);
        const glm::vec3 swing = cross(turn, nose);
        const glm::vec3 top = intent.up ? *intent.up : bankedTop(swing, fullTurn);
        const glm::vec3 roll = nose * rollToward(nose, upOf(body.rotation), top, deltaTime);
        body.rotation =
            normalized(composed(body.rotation, glm::quat(1.f, turn + roll + cross(turn, roll))));

        const glm::vec3 halfChange = (swing + cross(turn, swing)) * (1 / (1 + lengthSquared(turn)));
        const float speed = nextSpeed(length(body.velocity), course.speed, deltaTime);
        body.position =
            advanced(body.position, (nose + halfChange) * (speed * deltaTime), remainder_);
        body.velocity = (nose + halfChange * 2.f) * speed;
    }

    void fields(auto&& field) { field("remainder", remainder_, Unit::metres); }

private:
    glm::vec3 bankedTop(const glm::vec3& swing, float fullTurn) const {
        return upAxis() * fullTurn + flattened(swing) * detail::roughTangent(config.bankAngle);
    }

    float rollToward(const glm::vec3& nose, const glm::vec3& top, const glm::vec3& goal,
                     float deltaTime) const {
        const float limit = detail::roughTangent(config.rollRate * deltaTime / 2);
        const float across = dot(cross(top, goal), nose);
        const float along = dot(top, goal);
        const float run = std::sqrt(across * across + along * along) + along;
        if (std::abs(across) < limit * run) return across / run;
        if (across == 0 && along == 0) return 0.f;
        return across < 0 ? -limit : limit;
    }

    /// One that is spawned at rest starts at its cruise speed.
    float nextSpeed(float speed, float wanted, float deltaTime) const {
        const MotorLimits limits = publish();
        const float from = speed == 0 && limits.minSpeed > 0 ? config.cruiseSpeed : speed;
        return clamped(moveTowards(from, wanted, config.acceleration * deltaTime), limits.minSpeed,
                       limits.maxSpeed);
    }

    glm::vec3 remainder_{0.f};
};

} // namespace wits::inline WITS_AXES
