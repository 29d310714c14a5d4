#pragma once

#include <wits/core/fields.hpp>
#include <wits/core/random.hpp>
#include <wits/steering/mover.hpp>

namespace wits::inline WITS_AXES {

/// How restless `wander` is.
struct WanderStyle {
    float turnRate = fromDegrees(60); ///< rad/s, at most
    float climb = 0.f;                ///< rad above or below level, at most
    float interval = 1.f;             ///< s between changes of mind

    void fields(auto&& field) {
        field("turnRate", turnRate, Unit::radiansPerSecond, atLeast(0));
        field("climb", climb, Unit::radians, between(0, 1.5));
        field("interval", interval, Unit::seconds, atLeast(0.01));
    }
};

/// What `wander` remembers between calls.
struct WanderState {
    glm::vec3 heading = forwardAxis(); ///< level; write it to send the wanderer another way
    float pitch = 0.f;                 ///< rad
    float yawRate = 0.f;               ///< rad/s
    float pitchRate = 0.f;             ///< rad/s
    float wait = 0.f;                  ///< s until the next change of mind

    void fields(auto&& field) {
        field("heading", heading, Unit::direction);
        field("pitch", pitch, Unit::radians);
        field("yawRate", yawRate, Unit::radiansPerSecond);
        field("pitchRate", pitchRate, Unit::radiansPerSecond);
        field("wait", wait, Unit::seconds);
    }
};

/// A smooth, aimless course at full speed. A seed gives the same course at any frame rate.
inline glm::vec3 wander(const Mover& mover, WanderState& state, Random& random, float deltaTime,
                        const WanderStyle& style = {}) {
    float yaw = 0.f;
    for (float left = isFinite(deltaTime) ? lesser(deltaTime, 10.f) : 0.f; left > 0.f;) {
        if (state.wait <= 0.f) {
            state.wait = greater(style.interval, 0.01f);
            state.yawRate = random.between(-style.turnRate, style.turnRate);
            const float pitch = random.between(-style.climb, style.climb);
            state.pitchRate = (pitch - state.pitch) / state.wait;
        }
        const float step = lesser(left, state.wait);
        yaw += state.yawRate * step;
        state.pitch += state.pitchRate * step;
        state.wait -= step;
        left -= step;
    }
    state.heading = directionOr(yawed(flattened(state.heading), yaw), forwardAxis());
    const SineCosine<float> pitch = sineCosine(mover.onGround ? 0.f : state.pitch);
    return withHeight(state.heading * pitch.cosine, pitch.sine) * mover.speed;
}

} // namespace wits::inline WITS_AXES
