#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/hit.hpp>
#include <wits/agent/motor_limits.hpp>
#include <wits/agent/world/navigation.hpp>

namespace wits::inline WITS_AXES {

/// How far an attack has come.
enum class AttackPhase : std::uint8_t {
    none,     ///< it is not attacking
    windUp,   ///< before it can land
    live,     ///< it can land
    recovery, ///< after that
};

/// Message: the host's animation has reached this phase of the attack; `none` ends it. Without that
/// cue it ends after four times its `duration`.
struct AttackCue {
    AttackPhase phase = AttackPhase::none; ///< the one that begins now
};

/// Takes over when a target is in reach: fixes its heading, winds up, lunges and recovers.
/// A policy such as Bite does the harm.
class Melee {
public:
    struct Config {
        float range = 3.f;             ///< m
        float duration = 1.2f;         ///< s, of the whole attack
        float lungeFrom = 0.45f;       ///< share of it; the lunge lasts until `liveTo`
        float liveFrom = 0.57f;        ///< share of it
        float liveTo = 0.74f;          ///< share of it
        float lungeDistance = 2.6f;    ///< m at most; 0 leaves the lunge to root motion
        float lungeGap = 0.2f;         ///< m left between the two bodies
        float surfaceReach = 0.5f;     ///< m; a target this near to where a lunge stops is in reach
        float restTime = 0.8f;         ///< s between attacks
        bool followsAnimation = false; ///< AttackCue sets the phases, and the timer only the lunge

        void fields(auto&& field) {
            field("range", range, Unit::metres, atLeast(0));
            field("duration", duration, Unit::seconds, aboveZero);
            field("lungeFrom", lungeFrom, Unit::none, between(0, 1));
            field("liveFrom", liveFrom, Unit::none, between(0, 1));
            field("liveTo", liveTo, Unit::none, between(0, 1));
            field("lungeDistance", lungeDistance, Unit::metres, atLeast(0));
            field("lungeGap", lungeGap, Unit::metres, atLeast(0));
            field("surfaceReach", surfaceReach, Unit::metres, aboveZero);
            field("restTime", restTime, Unit::seconds, atLeast(0));
            field("followsAnimation", followsAnimation);
        }
    } config;

    /// At the end of the last tick.
    AttackPhase phase() const { return phase_; }

    std::string_view stateName() const { return "attack"; }
    bool needsEveryTick() const { return phase_ != AttackPhase::none; }
    AttackWish publish() const { return {opening_ != Opening::none, opening_ == Opening::ready}; }

    void receive(const auto& /*view*/, const AttackCue& cue) {
        if (!config.followsAnimation || phase_ == AttackPhase::none) return;
        cue_ = cue.phase;
        // A window that opens and closes between two ticks still counts.
        wasCuedLive_ = wasCuedLive_ || cue.phase == AttackPhase::live;
    }

    void decide(const auto& context, const Percept& percept, Intent& intent) {
        opening_ = Opening::none;
        if (phase_ == AttackPhase::none) lookForOpening(context, percept);
        else if (context.wasOverruled || isOver()) finish(context);
        if (phase_ == AttackPhase::none) return;

        const float before = time_;
        time_ += context.deltaTime;
        intent.strike = config.followsAnimation ? strikeByCue() : strikeByTimer(before);
        intent.strike->begins = before == 0.f;
        intent.facing = yawed(forwardAxis(), yaw_);
        intent.velocity = lunge(context, percept, *intent.facing, before) / context.deltaTime;
        intent.forced = true;
    }

    void fields(auto&& field) {
        field("yaw", yaw_, Unit::radians);
        field("time", time_, Unit::seconds);
        field("phase", phase_);
        field("cue", cue_);
        field("wasCuedLive", wasCuedLive_);
        field("opening", opening_);
    }

private:
    enum class Opening : std::uint8_t { none, inReach, ready };

    static constexpr float tolerance = 1e-4f; // s; ticks do not add up exactly

    bool isOver() const {
        if (!config.followsAnimation) return time_ >= config.duration - tolerance;
        return (cue_ == AttackPhase::none && !wasCuedLive_) || time_ >= 4 * config.duration;
    }

    /// Between attacks the clock runs from below zero, and the next may start at zero.
    void finish(const auto& context) {
        context.explain("the attack is over");
        const bool ranOver = !config.followsAnimation && time_ > config.duration;
        time_ = (ranOver ? time_ - config.duration : 0.f) + context.deltaTime - config.restTime;
        phase_ = AttackPhase::none;
    }

    void lookForOpening(const auto& context, const Percept& percept) {
        const bool isRested = time_ >= -tolerance;
        time_ = isRested ? 0.f : time_ + context.deltaTime;
        if (!percept.target || percept.age > 0.f || context.wasOverruled) return;
        if (!isInReach(context, *percept.target)) return;
        const bool isReady = isRested && publishedOr(context, Aggression{}).isRoused;
        opening_ = isReady ? Opening::ready : Opening::inReach;
        if (!isReady || !publishedOr(context, AttackTurn{}).isGranted) return;

        context.explain("the target is in reach");
        const glm::vec3 offset = flattened(percept.target->position - context.body.position);
        yaw_ = yawBetween(forwardAxis(), directionOr(offset, detail::levelHeadingOf(context.body)));
        phase_ = cue_ = AttackPhase::windUp;
        wasCuedLive_ = false;
    }

    /// Between the two centres.
    float stoppingDistance(const auto& context, const Target& target) const {
        return publishedOr(context, MotorLimits{}).radius + target.radius + config.lungeGap;
    }

    /// Where a straight move along the floor stops. Off the floor, it cannot move.
    glm::vec3 endOfRush(const auto& context, const glm::vec3& to) const {
        auto&& navigator = navigatorOf(context.world);
        const auto start = navigator.nearest({context.body.position}, config.surfaceReach);
        return start ? navigator.raycast(*start, to).end.position : context.body.position;
    }

    /// Being in range is not enough across a gap, or from the floor below.
    bool isInReach(const auto& context, const Target& target) const {
        if (!isShorterThan(target.position - context.body.position, config.range)) return false;
        return isShorterThan(target.position - endOfRush(context, target.position),
                             target.radius + config.lungeGap + config.surfaceReach);
    }

    Strike strikeByTimer(float before) {
        const float opens = config.liveFrom * config.duration;
        const float closes = config.liveTo * config.duration;
        phase_ = time_ < opens    ? AttackPhase::windUp
                 : time_ < closes ? AttackPhase::live
                                  : AttackPhase::recovery;
        return {shareAt(opens, before, time_), shareAt(closes, before, time_)};
    }

    Strike strikeByCue() {
        const bool isLive = wasCuedLive_ || cue_ == AttackPhase::live;
        wasCuedLive_ = false;
        phase_ = cue_ == AttackPhase::none ? AttackPhase::recovery : cue_;
        return {0.f, isLive ? 1.f : 0.f};
    }

    /// How far a moment lies from one time to another, from 0 to 1.
    static float shareAt(float moment, float from, float to) {
        if (moment >= to) return 1.f;
        return moment <= from ? 0.f : (moment - from) / (to - from);
    }

    /// This tick's part of the lunge. It pulls up short of a target in its way.
    glm::vec3 lunge(const auto& context, const Percept& percept, const glm::vec3& heading,
                    float before) const {
        const float from = config.lungeFrom * config.duration;
        const float to = config.liveTo * config.duration;
        float step = config.lungeDistance * (shareAt(time_, from, to) - shareAt(before, from, to));
        if (step > 0.f && percept.target) {
            const glm::vec3 offset = flattened(percept.target->position - context.body.position);
            const float ahead = dot(offset, heading);
            const float room = squared(stoppingDistance(context, *percept.target)) -
                               lengthSquared(perpendicularPart(offset, heading));
            if (ahead >= 0.f && room > 0.f) step = lesser(step, ahead - std::sqrt(room));
        }
        if (step <= 0.f) return glm::vec3(0);
        return endOfRush(context, context.body.position + heading * step) - context.body.position;
    }

    float yaw_ = 0.f; // the fixed heading
    float time_ = 0.f;
    AttackPhase phase_ = AttackPhase::none;
    AttackPhase cue_ = AttackPhase::none;
    bool wasCuedLive_ = false;
    Opening opening_ = Opening::none;
};

} // namespace wits::inline WITS_AXES
