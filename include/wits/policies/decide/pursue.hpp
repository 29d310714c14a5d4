#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/detail/flying.hpp>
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

    void decide(const auto& context, const Percept& percept, Intent& intent) {
        context.explain(percept.target ? "sensed a target" : "lost the target");
        if (!percept.target) {
            wayOut_ = glm::vec3(0);
            return;
        }
        const MotorLimits limits = publishedOr(context, MotorLimits{});
        const Mover mover{.position = context.body.position,
                          .speed = config.speed,
                          .acceleration = limits.acceleration,
                          .onGround = config.onGround};
        const glm::vec3 offset = detail::offsetTo(mover, percept.target->position);
        // One that comes to meet it adds to the speed that it must shed.
        const float closing =
            mover.speed + greater(-dot(percept.target->velocity, withLength(offset, 1.f)), 0.f);
        const float braking = closing * (greater(mover.speed, closing / 1.5f) / mover.acceleration +
                                         context.deltaTime);
        intent.velocity =
            isShorterThan(offset, config.arrivalRadius + braking) &&
                    !isShorterThan(percept.target->velocity, limits.minSpeed)
                ? keepPace(mover, *percept.target, context.deltaTime, config.arrivalRadius)
                : pursue(mover, *percept.target, config.lookAhead);
        if (limits.minSpeed > 0.f && mustFlyOut(context.body, limits, *percept.target))
            intent.velocity = wayOut_ * config.speed;
    }

    void fields(auto&& field) { field("wayOut", wayOut_, Unit::direction); }

private:
    /// A flyer that turns toward a slow target inside its turning circle only orbits it. It holds
    /// its course instead, until it has room to spare for the turn.
    bool mustFlyOut(const Body& body, const MotorLimits& limits, const Target& target) {
        const glm::vec3 offset = target.position - body.position;
        const glm::vec3 nose = detail::pathOf(body);
        const float radius = length(body.velocity) / limits.turnRate;
        const bool isFlyingOut = lengthSquared(wayOut_) > 0.f;
        const float needed = isFlyingOut ? 1.2f * radius : radius - config.arrivalRadius;
        const bool mustGoOn = isShorterThan(target.velocity, limits.minSpeed) &&
                              !detail::leavesRun(offset, nose, needed, 0.f) &&
                              dot(offset, nose) < 0.7f * length(offset);
        if (mustGoOn != isFlyingOut) wayOut_ = mustGoOn ? nose : glm::vec3(0);
        return mustGoOn;
    }

    glm::vec3 wayOut_{0.f}; // the course that it holds to make room for a turn, or zero
};

} // namespace wits::inline WITS_AXES
