#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/hit.hpp>
#include <wits/agent/motor_limits.hpp>
#include <wits/agent/world/navigation.hpp>
#include <wits/agent/world/sight.hpp>
#include <wits/policies/decide/detail/pace.hpp>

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
/// It heads for where the target will be, and runs on through the wind-up if the lunge alone would
/// fall short. A policy such as Bite does the harm.
class Melee {
public:
    struct Config {
        float range = 3.f;             ///< m, as seen from above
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
    AttackWish publish() const {
        return {opening_ != Opening::none, opening_ == Opening::ready, config.range - rangeLost_,
                pace_.velocity()};
    }

    void receive(const auto& /*view*/, const AttackCue& cue) {
        if (!config.followsAnimation || phase_ == AttackPhase::none) return;
        cue_ = cue.phase;
        // A window that opens and closes between two ticks still counts.
        wasCuedLive_ = wasCuedLive_ || cue.phase == AttackPhase::live;
    }

    void decide(const auto& context, const Percept& percept, Intent& intent) {
        opening_ = Opening::none;
        pace_.observe(percept, context.deltaTime, config.range / 2);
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
        field("runUp", runUp_, Unit::metres);
        field("pace", pace_);
        field("rangeLost", rangeLost_, Unit::metres);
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
        rangeLost_ = greater(config.range - rangeAgainst(context, *percept.target), 0.f);
        if (!isInReach(context, *percept.target)) return;
        const bool isReady = isRested && publishedOr(context, Aggression{}).isRoused;
        opening_ = isReady ? Opening::ready : Opening::inReach;
        if (!isReady || !publishedOr(context, AttackTurn{}).isGranted) return;

        context.explain("the target is in reach");
        takeAim(context, *percept.target);
        phase_ = cue_ = AttackPhase::windUp;
        wasCuedLive_ = false;
    }

    float landingTime() const { return config.liveTo * config.duration; }

    float longestRun(const auto& context) const {
        return publishedOr(context, MotorLimits{}).maxSpeed * landingTime();
    }

    /// From farther off, the run and the lunge together would fall short of the target.
    float rangeAgainst(const auto& context, const Target& target) const {
        if (config.lungeDistance == 0.f) return config.range; // only the host knows its lunge
        const float gain = longestRun(context) - length(pace_.velocity()) * landingTime();
        return config.lungeDistance + stoppingDistance(context, target) + greater(gain, 0.f);
    }

    void takeAim(const auto& context, const Target& target) {
        const glm::vec3 offset = offsetAfter(context, target, landingTime());
        yaw_ = yawBetween(forwardAxis(), directionOr(offset, detail::levelHeadingOf(context.body)));
        const float shortfall =
            length(offset) - config.lungeDistance - stoppingDistance(context, target);
        runUp_ = config.lungeDistance > 0.f ? clamped(shortfall, 0.f, longestRun(context)) : 0.f;
    }

    /// The level way to where the target will be if it holds its course. One that comes straight on
    /// is met when it arrives, since it cannot pass through.
    glm::vec3 offsetAfter(const auto& context, const Target& target, float time) const {
        const glm::vec3 offset = flattened(target.position - context.body.position);
        const glm::vec3 velocity = pace_.velocity();
        const float closing = -dot(velocity, withLength(offset, 1.f));
        const float room = greater(length(offset) - stoppingDistance(context, target), 0.f);
        const float touching = publishedOr(context, MotorLimits{}).radius + target.radius;
        const bool collides =
            closing * time > room &&
            isShorterThan(perpendicularPart(offset, withLength(velocity, 1.f)), touching);
        return offset + velocity * (collides ? room / closing : time);
    }

    /// Between the two centres.
    float stoppingDistance(const auto& context, const Target& target) const {
        const float polite = publishedOr(context, MotorLimits{}).radius + config.lungeGap;
        const float needed = 0.75f * publishedOr(context, StrikeReach{}).distance;
        return lesser(polite, needed) + target.radius;
    }

    /// Where a straight move along the floor stops. A wall that it only grazes does not stop it.
    /// Off the floor, it cannot move.
    glm::vec3 endOfRush(const auto& context, const glm::vec3& to) const {
        const glm::vec3& from = context.body.position;
        auto&& navigator = navigatorOf(context);
        const auto start = navigator.nearest({from}, config.surfaceReach);
        if (!start) return from;
        const SurfaceMove straight = navigator.raycast(*start, to);
        if (!straight.blocked) return straight.end.position;
        const glm::vec3 heading = withLength(flattened(to - from), 1.f);
        const bool grazes = dot(withLength(straight.normal, 1.f), heading) > -0.5f; // 30 degrees
        return grazes ? navigator.slide(*start, to).end.position : straight.end.position;
    }

    /// Being in range is not enough across a gap, or from the floor below.
    bool isInReach(const auto& context, const Target& target) const {
        const glm::vec3 offset = flattened(target.position - context.body.position);
        if (!isShorterThan(offset, config.range - rangeLost_)) return false;
        const glm::vec3 end = endOfRush(context, target.position);
        const float slack = target.radius + config.lungeGap + config.surfaceReach;
        if (!isShorterThan(target.position - end, slack)) return false;
        // A wall that turns the lunge aside may carry its jaws past the target.
        const glm::vec3 aside =
            perpendicularPart(flattened(target.position - end), withLength(offset, 1.f));
        if (length(aside) > target.radius + config.lungeGap) return false;
        return isShorterThan(flattened(target.position - end), target.radius / 8) ||
               isExposed(context, target);
    }

    /// A target round a corner or behind a door may be near to where a lunge stops, yet safe.
    static bool isExposed([[maybe_unused]] const auto& context,
                          [[maybe_unused]] const Target& target) {
        if constexpr (HasLineOfSight<std::remove_reference_t<decltype(context.world)>>) {
            const float height = publishedOr(context, StrikeReach{}).height;
            const glm::vec3 lift = upAxis() * height;
            return height <= 0.f ||
                   canSee(context.world, context.body.position + lift, target.position + lift);
        } else {
            return true;
        }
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

    /// How far it can go along a heading before it is within `gap` of a point, if it ever is.
    static float roomBefore(const glm::vec3& offset, const glm::vec3& heading, float gap) {
        const float ahead = dot(offset, heading);
        const float square = squared(gap) - lengthSquared(perpendicularPart(offset, heading));
        return ahead >= 0.f && square > 0.f ? ahead - std::sqrt(square) : 1e18f;
    }

    /// This tick's part of the run and the lunge. It pulls up short of a target that is in its way,
    /// or is about to be.
    glm::vec3 lunge(const auto& context, const Percept& percept, const glm::vec3& heading,
                    float before) const {
        const auto shareFrom = [&](float start) {
            return shareAt(time_, start, landingTime()) - shareAt(before, start, landingTime());
        };
        float step = runUp_ * shareFrom(0.f) +
                     config.lungeDistance * shareFrom(config.lungeFrom * config.duration);
        if (step > 0.f && percept.target) {
            const float gap = stoppingDistance(context, *percept.target);
            for (const float time : {0.f, greater(landingTime() - time_, 0.f)}) {
                const glm::vec3 offset = offsetAfter(context, *percept.target, time);
                step = lesser(step, roomBefore(offset, heading, gap));
            }
        }
        if (step <= 0.f) return glm::vec3(0);
        const glm::vec3& position = context.body.position;
        return endOfRush(context, position + heading * step) - position;
    }

    float yaw_ = 0.f; // the fixed heading
    float time_ = 0.f;
    float runUp_ = 0.f;     // m to cover besides the lunge
    float rangeLost_ = 0.f; // m of its range from which it could not land on this target
    detail::Pace pace_;
    AttackPhase phase_ = AttackPhase::none;
    AttackPhase cue_ = AttackPhase::none;
    bool wasCuedLive_ = false;
    Opening opening_ = Opening::none;
};

} // namespace wits::inline WITS_AXES
