#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/motor_limits.hpp>
#include <wits/steering/detail/wavering.hpp>

namespace wits::inline WITS_AXES::detail {

/// The Intent's `look`, or else its `facing`. A walker ignores a look straight up or down.
inline const std::optional<glm::vec3>& askedFacing(const Intent& intent) {
    const bool looks = intent.look && !intent.forced && lengthSquared(flattened(*intent.look)) > 0;
    return looks ? intent.look : intent.facing;
}

/// Where a walker should turn to: the facing that was asked for, or else the way that it chooses to
/// go. Of any length, and zero if there is neither.
inline glm::vec3 wantedFacing(const Intent& intent) {
    if (const std::optional<glm::vec3>& asked = askedFacing(intent)) return *asked;
    return intent.velocity && !intent.forced ? *intent.velocity : glm::vec3(0);
}

/// What both walking motors share: gathering speed, turning, and being thrown.
class Gait {
public:
    /// The level velocity for this tick. Feet grip: slowing and swerving take no time, so a walker
    /// never overshoots a corner or a goal. Only gathering speed is limited.
    glm::vec3 stride(const Intent& intent, const Body& body, const MotorLimits& limits,
                     float deltaTime) {
        const glm::vec3 wanted = flattened(intent.velocity.value_or(glm::vec3(0)));
        const float goal = lesser(length(wanted), limits.maxSpeed);
        const float actual = length(flattened(body.velocity));
        const bool reverses = dot(body.velocity, wanted) < -0.5f * actual * length(wanted);
        const float before = reverses ? 0.f : lesser(greater(speed_, actual), goal);
        speed_ = lesser(before + limits.acceleration * deltaTime, goal);
        const float lostToRamp = squared(speed_ - before) / (2 * limits.acceleration);
        return withLength(wanted, speed_ - lostToRamp / deltaTime);
    }

    glm::vec3 moved(const glm::vec3& position, const glm::vec3& step) {
        return advanced(position, step, remainder_);
    }

    WITS_DETAIL_INLINE void moveFreely(Body& body, const glm::vec3& velocity, float deltaTime) {
        body.velocity = velocity;
        body.position = moved(body.position, velocity * deltaTime);
    }

    void obeyForce(const Intent& intent, Body& body, float deltaTime) {
        speed_ = 0.f;
        moveFreely(body, intent.velocity.value_or(glm::vec3(0)), deltaTime);
    }

    /// Toward `wantedFacing`, no faster than the turn rate.
    void turn(const Intent& intent, Body& body, const MotorLimits& limits, float deltaTime) {
        nose_.advance(deltaTime);
        const bool isAsked = askedFacing(intent).has_value();
        glm::vec3 goal = flattened(wantedFacing(intent));
        // One that only creeps has no clear direction of travel.
        if (!isAsked && isShorterThan(goal, limits.maxSpeed * 0.005f)) return;
        goal = directionOr(goal, glm::vec3(0));
        const glm::vec3 nose = forwardOf(body.rotation);
        if (lengthSquared(goal) == 0 || isShorterThan(goal - nose, 1e-4f)) return;
        const glm::vec3 heading = directionOr(flattened(nose), goal);
        const glm::vec3 turned = rotateTowards(heading, goal, limits.turnRate * deltaTime);
        const glm::vec3 swing = (turned - heading) * (1 / leastSwing);
        if (isAsked && isMeantExactly(intent)) nose_.note(swing);
        else if (!nose_.allows(swing)) return;
        body.rotation = lookRotation(turned);
    }

    void fields(auto&& field) {
        field("remainder", remainder_, Unit::metres);
        field("speed", speed_, Unit::metresPerSecond);
        field("nose", nose_);
    }

private:
    static constexpr float leastSwing = fromDegrees(10);

    /// On its way to a destination, it does not swing round after every swerve.
    static bool isMeantExactly(const Intent& intent) {
        return intent.look || intent.forced || !(intent.destination || intent.facesLoosely);
    }

    glm::vec3 remainder_{0.f};
    float speed_ = 0.f; // not the body's, or sliding along a wall would lose some on every frame
    Wavering nose_;
};

} // namespace wits::inline WITS_AXES::detail
