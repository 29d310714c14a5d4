#pragma once

#include <wits/agent/airframe.hpp>
#include <wits/agent/context.hpp>
#include <wits/agent/detail/flying.hpp>

namespace wits::inline WITS_AXES {

/// A point-mass aircraft, flown by `Intent::controls`. Lift acts through its top, so it must bank
/// to turn; turning costs speed, and height buys it back. It does not collide with anything.
struct Aircraft {
    using Config = Airframe;
    Config config;

    /// The g that it is pulling; negative when pushing.
    float load() const { return load_; }

    Airframe publish() const { return config; }

    void act(const auto& context, const Intent& intent, Body& body) {
        if (intent.forced && intent.velocity) {
            body.velocity = *intent.velocity;
            body.position = advanced(body.position, body.velocity * context.deltaTime, remainder_);
            return;
        }
        const Controls given = intent.controls.value_or(Controls{});
        const Controls controls{usable(given.pitch, -1), usable(given.roll, -1),
                                usable(given.throttle, 0)};
        const int steps = 1 + static_cast<int>(context.deltaTime / longestSubstep);
        for (int step = 0; step < steps; ++step) {
            fly(controls, context.deltaTime / static_cast<float>(steps), body);
        }
    }

    void fields(auto&& field) {
        field("load", load_);
        field("remainder", remainder_, Unit::metres);
    }

private:
    static constexpr float longestSubstep = 0.04f; // s
    static constexpr float weathervaneRate = 1.5f; // rad/s at which the nose follows the path

    static float usable(float input, float lowest) {
        return isFinite(input) ? clamped(input, lowest, 1.f) : 0.f;
    }

    void fly(const Controls& controls, float deltaTime, Body& body) {
        if (!isFinite(lengthSquared(body.velocity))) body.velocity = glm::vec3(0.f);
        const float speed = length(body.velocity);
        const float pull = config.availableLoad(speed);
        const float push = config.availablePush(speed);
        const float wanted = controls.pitch * (controls.pitch > 0 ? pull : push);
        load_ = clamped(moveTowards(load_, wanted, config.onsetRate * deltaTime), -push, pull);

        const glm::vec3 nose = forwardOf(body.rotation);
        const glm::vec3 top = upOf(body.rotation);
        const glm::vec3 right = rightOf(nose, top);
        const float authority = clamped(speed / config.stallSpeed, 0.25f, 1.f);
        const float halfRoll = controls.roll * authority * config.rollRate * deltaTime / 2;

        const glm::vec3 before = body.velocity;
        body.velocity =
            accelerated(body, speed, top + right * halfRoll, deltaTime) +
            (nose * (controls.throttle * config.thrust) - upAxis() * config.gravity) * deltaTime;
        body.position =
            advanced(body.position, (before + body.velocity) * (deltaTime / 2), remainder_);

        const glm::vec3 roll = cross(top, right) * halfRoll;
        const glm::vec3 turn = detail::turnToward(nose, directionOr(body.velocity, nose),
                                                  authority * weathervaneRate * deltaTime / 2);
        body.rotation =
            normalized(composed(body.rotation, glm::quat(1.f, turn + roll + cross(turn, roll))));
    }

    /// The velocity after lift, which only bends it, and drag, which only shortens it.
    glm::vec3 accelerated(const Body& body, float speed, const glm::vec3& top,
                          float deltaTime) const {
        const glm::vec3 lift = withLength(perpendicularPart(top, withLength(body.velocity, 1.f)),
                                          load_ * config.gravity);
        const float slowed = greater(speed - config.drag(speed, load_) * deltaTime, speed / 2);
        return withLength(body.velocity + lift * deltaTime, slowed);
    }

    float load_ = 1.f;
    glm::vec3 remainder_{0.f};
};

/// Stands in for Aircraft when the host has a flight model of its own and reads
/// `intent().controls`: it tells the pilot what that aircraft can do, and moves nothing.
struct HostAircraft {
    using Config = Airframe;
    Config config;

    static constexpr bool leavesBodyToHost = true;

    Airframe publish() const { return config; }
    void act(const auto& /*context*/, const Intent& /*intent*/, Body& /*body*/) const {}
};

} // namespace wits::inline WITS_AXES
