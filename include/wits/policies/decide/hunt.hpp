#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/debug_draw.hpp>
#include <wits/agent/prospect.hpp>
#include <wits/agent/sight_failure.hpp>
#include <wits/policies/decide/detail/shunned_spots.hpp>
#include <wits/policies/decide/detail/target_tag.hpp>

#include <utility>

namespace wits::inline WITS_AXES {

/// Waits at home, chases what it senses, and goes home when that is lost or out of reach.
class Hunt {
public:
    struct Config {
        glm::vec3 home{0.f};        ///< where it waits; set to the spawn point
        float chaseSpeed = 4.f;     ///< m/s
        float returnSpeed = 2.f;    ///< m/s
        float spottedTime = 0.5f;   ///< s spent turning to face a target before the chase
        float arrivalRadius = 0.3f; ///< m
        float retryDistance = 2.f;  ///< m that an unreachable target must move to be tried again
        float retryTime = 15.f;     ///< s after which it, or an unreachable home, is tried anyway

        void fields(auto&& field) {
            field("home", home, Unit::point);
            field("chaseSpeed", chaseSpeed, Unit::metresPerSecond, atLeast(0));
            field("returnSpeed", returnSpeed, Unit::metresPerSecond, atLeast(0));
            field("spottedTime", spottedTime, Unit::seconds, atLeast(0));
            field("arrivalRadius", arrivalRadius, Unit::metres, aboveZero);
            field("retryDistance", retryDistance, Unit::metres, atLeast(0));
            field("retryTime", retryTime, Unit::seconds, atLeast(0));
        }
    } config;

    void start(const Spawn& spawn) {
        config.home = isFinite(spawn.body.position) ? spawn.body.position : glm::vec3(0);
        if (isFinite(spawn.body))
            homeYaw_ = yawBetween(forwardAxis(), forwardOf(spawn.body.rotation));
    }

    std::string_view stateName() const {
        switch (state_) {
        case State::spotted: return "spotted";
        case State::chase: return "chase";
        case State::returnHome: return "returnHome";
        default: return "idle";
        }
    }

    Aggression publish() const { return {state_ == State::chase}; }

    Prospect appraise(const auto& context, const Target& target) const {
        return isShunned(context, target) ? Prospect::poor : Prospect::unknown;
    }

    void decide(const auto& context, const Percept& percept, Intent& intent) {
        wait_ = greater(wait_ - context.deltaTime, 0.f);
        if (state_ == State::spotted || state_ == State::chase) {
            follow(context, percept);
        } else {
            if (wait_ == 0.f) forgive();
            watch(context, percept);
        }

        if (state_ == State::chase) {
            intent.destination = {percept.target->position, config.chaseSpeed,
                                  config.arrivalRadius + percept.target->radius};
            if (percept.age == 0.f) intent.destination->targetId = percept.target->id;
        } else if (state_ == State::returnHome) {
            intent.destination = {config.home, config.returnSpeed, config.arrivalRadius};
        } else {
            intent.velocity = glm::vec3(0);
            intent.facing = state_ == State::idle
                                ? yawed(forwardAxis(), homeYaw_)
                                : flattened(percept.target->position - context.body.position);
        }
    }

    void draw(const auto& /*view*/, DebugDraw auto& canvas) const {
        drawCircle(canvas, config.home, config.arrivalRadius, Mark::boundary);
    }

    void fields(auto&& field) {
        field("state", state_);
        field("homeYaw", homeYaw_, Unit::radians);
        field("unreachable", unreachable_, Unit::point);
        field("shunsTarget", shunsTarget_);
        field("shunsHome", shunsHome_);
        field("wait", wait_, Unit::seconds);
        field("earlierUnreachable", earlierUnreachable_, Unit::point);
        field("quarryTag", quarryTag_);
    }

private:
    enum class State : std::uint8_t { idle, spotted, chase, returnHome };

    static constexpr float longestWaitBelow = 3.f; // s; a jump must not end the chase

    bool isShunned(const auto& context, const Target& target) const {
        return shunsTarget_ &&
               (detail::isByAnySpot(context, {&unreachable_, 1}, target, config.retryDistance) ||
                detail::isByAnySpot(context, earlierUnreachable_, target, config.retryDistance));
    }

    void forgive() {
        shunsTarget_ = shunsHome_ = false;
        earlierUnreachable_.clear();
    }

    /// As seen from above, since spawn points often hang in the air.
    bool isAway(const Body& body) const {
        return !isShorterThan(flattened(body.position - config.home), 2 * config.arrivalRadius);
    }

    void watch(const auto& context, const Percept& percept) {
        if (percept.target && !isShunned(context, *percept.target)) {
            wait_ = config.spottedTime;
            quarryTag_ = detail::tagOf(*percept.target);
            shunsHome_ = false;
            context.change(state_, State::spotted, "noticed a target");
        } else if (state_ == State::idle) {
            if (isAway(context.body) && !shunsHome_)
                context.change(state_, State::returnHome, "away from home");
        } else if (context.progress == Progress::settled) {
            shunsHome_ = true;
            wait_ = config.retryTime;
            context.change(state_, State::idle, "others stand on its home");
        } else if (context.progress == Progress::arrived || detail::hasFailed(context.progress)) {
            shunsHome_ = isAway(context.body);
            if (shunsHome_) wait_ = config.retryTime;
            context.change(state_, State::idle, shunsHome_ ? "cannot reach home" : "reached home");
        }
    }

    void follow(const auto& context, const Percept& percept) {
        const std::uint32_t tag = percept.target ? detail::tagOf(*percept.target) : 0;
        const bool isAnother = std::exchange(quarryTag_, tag) != tag;
        if (!percept.target) {
            wait_ = 0.f;
            context.change(state_, State::returnHome, detail::reasonForLoss(context));
        } else if (state_ == State::spotted) {
            if (wait_ > 1e-4f) return;
            wait_ = longestWaitBelow;
            context.change(state_, State::chase, "the pause is over");
        } else if (isAnother ||
                   !(detail::hasFailed(context.progress) || isWaitingBelow(context, percept))) {
            wait_ = longestWaitBelow; // with another target, its progress so far says nothing
        } else if (context.progress == Progress::stuck) {
            giveUp(context, *percept.target, "stuck on the way to the target");
        } else if (context.progress == Progress::unreachable) {
            giveUp(context, *percept.target, "the target is unreachable");
        } else if (wait_ == 0.f) {
            giveUp(context, *percept.target, "the target stays out of reach");
        }
    }

    /// As near as it can get to a target on a crate or in the air, and still unable to attack.
    bool isWaitingBelow(const auto& context, const Percept& percept) const {
        const bool hasArrived = context.progress == Progress::arrived;
        if (percept.age > 0.f || !(hasArrived || context.progress == Progress::settled))
            return false;
        if (hasArrived && !publishedOr(context, AttackWish{.isInReach = true}).isInReach)
            return true;
        const Target& target = *percept.target;
        const glm::vec3 offset = target.position - context.body.position;
        const bool isOverhead = heightOf(offset) > greater(length(flattened(offset)),
                                                           config.arrivalRadius + target.radius);
        return isOverhead && prospectOf(context, target) == Prospect::poor;
    }

    void giveUp(const auto& context, const Target& target, std::string_view why) {
        if (shunsTarget_) {
            if (earlierUnreachable_.full()) earlierUnreachable_.erase(0);
            earlierUnreachable_.push(unreachable_);
        }
        unreachable_ = target.position;
        wait_ = config.retryTime;
        shunsTarget_ = true;
        context.change(state_, State::returnHome, why);
    }

    float homeYaw_ = 0.f;
    std::uint32_t quarryTag_ = 0;
    glm::vec3 unreachable_{0.f}; // where the last target that it gave up on stood
    FixedVector<glm::vec3, 3> earlierUnreachable_;
    float wait_ = 0.f; // until the pause ends, it gives up, or it stops shunning
    State state_ = State::idle;
    bool shunsTarget_ = false;
    bool shunsHome_ = false;
};

} // namespace wits::inline WITS_AXES
