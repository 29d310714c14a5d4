#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/detail/flying.hpp>
#include <wits/agent/world/targets.hpp>
#include <wits/aim/motion.hpp>

namespace wits::inline WITS_AXES {

/// Breaks away from any target, friend or foe, that a flyer is about to hit. Two that meet exactly
/// head on both go right.
struct AvoidCollision {
    struct Config {
        float clearance = 15.f;   ///< m to leave between its own radius and the other's
        float warningTime = 1.5f; ///< s before the closest approach

        void fields(auto&& field) {
            field("clearance", clearance, Unit::metres, atLeast(0));
            field("warningTime", warningTime, Unit::seconds, atLeast(0));
        }
    } config;

    std::string_view stateName() const { return "avoidCollision"; }

    void decide(const auto& context, const Percept& percept, Intent& intent) {
        const MotorLimits limits = published<MotorLimits>(context);
        if (timeLeft_ > 0 || wideBerth_.isHeld()) context.explain("the way is clear");
        if (timeLeft_ > 0) timeLeft_ -= context.deltaTime;
        if (timeLeft_ <= 0) lookOut(context, percept, limits);
        if (!isBreaking(context.deltaTime)) return;
        context.explain("on a collision course");
        intent.velocity = withLength(away_, limits.maxSpeed);
    }

    void fields(auto&& field) {
        field("away", away_, Unit::direction);
        field("timeLeft", timeLeft_, Unit::seconds);
        field("wary", wary_);
        field("wideBerth", wideBerth_);
        field("wasBreaking", wasBreaking_);
    }

private:
    static constexpr float longestBreak = 0.6f; // s, before it looks again
    static constexpr float waryTime = 1.f;      // s after a break in which the next is a relapse

    /// One that turns straight back into the same danger gives it a wider berth the second time.
    bool isBreaking(float deltaTime) {
        const bool isInDanger = timeLeft_ > 0;
        const bool isRelapse = isInDanger && !wasBreaking_ && wary_.isHeld();
        wasBreaking_ = wideBerth_.holds(isRelapse, 2 * longestBreak, deltaTime) || isInDanger;
        wary_.holds(wasBreaking_, waryTime, deltaTime);
        return wasBreaking_;
    }

    /// Where the host gives none, that of the agent's own target may be known from tracking it.
    static glm::vec3 velocityOf(const Target& other, const auto& context, const Percept& percept) {
        if (other.velocityKnown) return other.velocity;
        const bool isTracked = percept.target && percept.target->id == other.id;
        return isTracked ? publishedOr(context, Motion<>{}).velocity : glm::vec3(0.f);
    }

    void lookOut(const auto& context, const Percept& percept, const MotorLimits& limits) {
        const Body& body = context.body;
        const TargetFilter filter{.range = 2 * limits.maxSpeed * config.warningTime,
                                  .ownId = context.id};
        const Target* found[4];
        float soonest = config.warningTime;
        for (const Target* other :
             nearestTargets(targetsOf(context.world), body.position, found, filter)) {
            const glm::vec3 offset =
                other->position - body.position - body.velocity * bodyLag(context);
            const glm::vec3 drift = velocityOf(*other, context, percept) - body.velocity;
            if (!detail::isUsableSquare(lengthSquared(drift))) continue;
            const float time = -dot(offset, drift) / lengthSquared(drift);
            const glm::vec3 miss = offset + drift * time;
            const float safe = config.clearance + limits.radius + other->radius;
            if (!(time > 0 && time < soonest && isShorterThan(miss, safe))) continue;

            soonest = time;
            timeLeft_ = lesser(time, longestBreak);
            const glm::vec3 path = detail::pathOf(body);
            const glm::vec3 right = directionOr(rightOf(path), rightOf(body.rotation));
            away_ =
                path + directionOr(perpendicularPart(right * (0.05f * safe) - miss, path), right);
        }
    }

    glm::vec3 away_{0.f};
    float timeLeft_ = 0.f; // s
    Commitment wary_;
    Commitment wideBerth_;
    bool wasBreaking_ = false;
};

} // namespace wits::inline WITS_AXES
