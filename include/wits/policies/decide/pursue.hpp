#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/motor_limits.hpp>
#include <wits/steering/seek.hpp>

namespace wits::inline WITS_AXES {

/// Heads off the sensed target by the straight way, then keeps pace with it. Without a target it
/// leaves an earlier policy in charge. A flyer that cannot go as slowly as the target makes passes.
struct Pursue {
    struct Config {
        float speed = 5.f;         ///< m/s
        float lookAhead = 2.f;     ///< s; 0 heads for where the target is now
        float arrivalRadius = 1.f; ///< m
        bool onGround = false;     ///< ignore heights

        void fields(auto&& field) {
            field("speed", speed, Unit::metresPerSecond, atLeast(0));
            field("lookAhead", lookAhead, Unit::seconds, atLeast(0));
            field("arrivalRadius", arrivalRadius, Unit::metres, atLeast(0));
            field("onGround", onGround);
        }
    } config;

    WITS_DETAIL_FLATTEN void decide(const auto& context, const Percept& percept,
                                    Intent& intent) const {
        context.explain(percept.target ? "sensed a target" : "lost the target");
        if (!percept.target) return;
        const MotorLimits limits = publishedOr(context, MotorLimits{});
        const Mover mover{.position = context.body.position,
                          .speed = config.speed,
                          .acceleration = limits.acceleration,
                          .onGround = config.onGround};
        const float braking = mover.speed * (mover.speed / mover.acceleration + context.deltaTime);
        const glm::vec3 offset = detail::offsetTo(mover, percept.target->position);
        intent.velocity =
            isShorterThan(offset, config.arrivalRadius + braking) &&
                    !isShorterThan(percept.target->velocity, limits.minSpeed)
                ? keepPace(mover, *percept.target, context.deltaTime, config.arrivalRadius)
                : pursue(mover, *percept.target, config.lookAhead);
    }
};

} // namespace wits::inline WITS_AXES
