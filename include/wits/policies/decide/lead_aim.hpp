#pragma once

#include <wits/agent/armament.hpp>
#include <wits/agent/context.hpp>
#include <wits/agent/debug_draw.hpp>
#include <wits/agent/prospect.hpp>
#include <wits/aim/scatter.hpp>
#include <wits/aim/tracker.hpp>
#include <wits/core/timers.hpp>
#include <wits/policies/decide/detail/line_of_fire.hpp>

namespace wits::inline WITS_AXES {

/// Aims the agent's gun at where its shot will meet the sensed target. It proposes nothing but
/// `Intent::aim`, so listed after any movement policy, it joins that movement. It holds fire
/// while the world's `lineOfSight` shows a wall in the way.
class LeadAim {
public:
    struct Config {
        float aimHeight = 0.f;     ///< m above the target's position
        float leadFraction = 1.f;  ///< share of the target's motion allowed for
        float aimError = 0.f;      ///< rad, the standard deviation on each axis at first
        float errorDecay = 0.f;    ///< 1/s, while it stays on one target
        float reactionTime = 0.f;  ///< s before it aims at a new target
        Tracker::Config tracker{}; ///< how the target's course is estimated
        float wallHeight = 3.f;    ///< m; a shot passes over walls at this height

        void fields(auto&& field) {
            field("aimHeight", aimHeight, Unit::metres);
            field("leadFraction", leadFraction, Unit::none, between(0, 2));
            field("aimError", aimError, Unit::radians, between(0, 1));
            field("errorDecay", errorDecay, Unit::perSecond, atLeast(0));
            field("reactionTime", reactionTime, Unit::seconds, atLeast(0));
            field("tracker", tracker);
            field("wallHeight", wallHeight, Unit::metres, atLeast(0));
        }
    } config;

    void decide(const auto& context, const Percept& percept, Intent& intent) {
        if (!percept.target || percept.age > 0.f) {
            if (state_ != State::idle) tracker_ = {};
            return context.change(state_, State::idle, "no target in sight");
        }
        const Armament gun = published<Armament>(context);
        const Motion<> muzzle = muzzleOf(context, gun);
        const bool isRemote = isOutOfReach(*percept.target, muzzle, gun.shot);
        if (isRemote) tracker_ = {}; // which spares the cost of fitting a course
        follow(*percept.target, context.deltaTime, context.random);
        if (trackedTime_ < config.reactionTime) {
            return context.change(state_, State::acquire, "a new target");
        }

        // Out of range it still leads, so that the barrel is ready when the target comes closer.
        Ballistics<> shot = gun.shot;
        shot.range.reset();
        const Motion<> target = ledTarget(aimHeightOn(*percept.target));
        const auto solution = isRemote ? std::nullopt : intercept(muzzle, shot, target);
        if (!solution) {
            const glm::vec3 bearing = directionOr(target.position - muzzle.position, forwardAxis());
            intent.aim = Aim{.direction = bearing, .point = target.position};
            hasShot_ = false;
            // A sudden turn can leave the course that it has fitted wild for a tick.
            if (line_.holds(false, patience, context.deltaTime) && !isRemote) return;
            return context.change(state_, State::holdFire, "no shot can reach the target");
        }

        const glm::vec3 reach = solution->point - muzzle.after(shot.delay).position;
        const bool isInRange = !gun.shot.range || length(reach) <= *gun.shot.range;
        // Between two shots it takes a clear line to stay so, which spares most rays.
        const bool isBetweenShots =
            state_ == State::engage && hasShot_ && gun.wait > context.deltaTime;
        const bool isClear =
            isInRange &&
            (isBetweenShots || !isWalledOff(context, gun, muzzle, *percept.target, *solution));
        const bool wasClearLately = line_.holds(isClear, patience, context.deltaTime);
        if (!isInRange) {
            context.change(state_, State::holdFire, "the shot would meet the target out of range");
        } else if (!wasClearLately) {
            context.change(state_, State::holdFire, "a wall is in the way");
        } else if (!tracker_.isSettled()) {
            context.change(state_, State::acquire, "the target's course is not known yet");
        } else {
            context.change(state_, State::engage, "has a firing solution");
        }
        hasShot_ = isClear && !isBeyondStops(context, solution->direction);
        intent.aim = Aim{withError(solution->direction), solution->point,
                         state_ == State::engage && isClear};
    }

    /// Only for a gun on a mount. A fixed gun has a shot only once its owner has flown for one.
    Prospect appraise(const auto& context, const Target& target) const {
        if (!detail::hasPublisher<Barrel, std::remove_cvref_t<decltype(context.policies)>>) {
            return Prospect::unknown;
        }
        const bool isJudged = state_ == State::engage || state_ == State::holdFire;
        if (isJudged && target.id == targetId_) {
            return state_ == State::engage && hasShot_ ? Prospect::good : Prospect::poor;
        }
        const Armament gun = published<Armament>(context);
        const Motion<> muzzle = muzzleOf(context, gun);
        const glm::vec3 velocity = target.velocityKnown ? target.velocity : glm::vec3(0);
        const auto solution = intercept(
            muzzle, gun.shot,
            {target.position + upAxis() * aimHeightOn(target), velocity * config.leadFraction});
        const bool hasShot = solution && !isBeyondStops(context, solution->direction) &&
                             !isWalledOff(context, gun, muzzle, target, *solution);
        return hasShot ? Prospect::good : Prospect::poor;
    }

    std::string_view stateName() const {
        switch (state_) {
        case State::acquire: return "acquire";
        case State::engage: return "engage";
        case State::holdFire: return "holdFire";
        default: return "idle";
        }
    }

    /// How the target is thought to move; all zero without one.
    const Motion<>& publish() const { return tracker_.motion(); }

    void draw(const auto& view, DebugDraw auto& canvas) const {
        if (!view.intent.aim || state_ != State::engage) return;
        const glm::vec3& point = view.intent.aim->point;
        drawCross(canvas, point, distance(view.body.position, point) / 50, Mark::aim);
        canvas.line(tracker_.motion().position, point, Mark::aim);
    }

    void fields(auto&& field) {
        field("targetId", targetId_);
        field("tracker", tracker_);
        field("trackedTime", trackedTime_, Unit::seconds);
        field("errorSeed", errorSeed_);
        field("state", state_);
        field("hasShot", hasShot_);
        field("line", line_);
    }

private:
    enum class State : std::uint8_t { idle, acquire, engage, holdFire };

    static constexpr float errorPeriod = 0.5f; // s in which the error drifts to a new draw
    static constexpr float patience = 1.f;     // s for which it stays engaged without a shot

    void follow(const Target& target, float deltaTime, Random& random) {
        const bool isNew = state_ == State::idle || target.id != targetId_;
        if (isNew) {
            targetId_ = target.id;
            tracker_ = {};
            line_.release();
            if (config.aimError > 0.f) errorSeed_ = static_cast<std::uint32_t>(random.next());
        }
        trackedTime_ = isNew ? 0.f : trackedTime_ + deltaTime;
        tracker_.observe(target.position,
                         target.velocityKnown ? std::optional{target.velocity} : std::nullopt,
                         deltaTime, config.tracker);
    }

    /// So far beyond the gun's range that the target could not close the gap in good time.
    static bool isOutOfReach(const Target& target, const Motion<>& muzzle,
                             const Ballistics<>& shot) {
        if (!shot.range) return false;
        const float closing = length(target.velocity) + length(muzzle.velocity);
        const float reach = *shot.range + closing * (*shot.range / shot.muzzleSpeed + shot.delay);
        return !isShorterThan(target.position - muzzle.position, 1.5f * reach);
    }

    /// A lob rises over walls, so it is not tested. A wall may cut short the step that would bring
    /// the muzzle to where it is expected, so the line must be clear from here as well.
    bool isWalledOff(const auto& context, const Armament& gun, const Motion<>& muzzle,
                     const Target& target, const auto& solution) const {
        const float rise = gun.shot.gravity * squared(solution.time) / 8;
        if (rise >= config.wallHeight / 3) return false;
        const auto isBlockedFrom = [&](const glm::vec3& origin) {
            return detail::isWalledOff(context.world,
                                       {context.body.position, origin, target.position,
                                        solution.point, aimHeightOn(target)},
                                       config.wallHeight);
        };
        const glm::vec3 step = muzzle.velocity * bodyLag(context);
        return isBlockedFrom(muzzle.position) ||
               (lengthSquared(step) > 0.f && isBlockedFrom(muzzle.position - step));
    }

    /// A body with a motor can turn, so for it only the stops of elevation count; a flyer can tilt
    /// as well.
    static bool isBeyondStops(const auto& context, const glm::vec3& direction) {
        const Barrel mount = publishedOr(context, Barrel{});
        const bool flies = publishedOr(context, MotorLimits{}).minSpeed > 0.f;
        const bool hasYawStops =
            !detail::canTurn(context) && mount.maxYaw - mount.minYaw < 1.9999f * halfTurn<>;
        const bool hasPitchStops = !flies && mount.maxPitch - mount.minPitch < 0.9999f * halfTurn<>;
        if (!hasYawStops && !hasPitchStops) return false;

        const glm::vec3 local = rotated(direction, inverted(context.body.rotation));
        const float yaw = yawBetween(forwardAxis(), local);
        const float pitch = arcTangent(heightOf(local), length(flattened(local)));
        return (hasYawStops && (yaw < mount.minYaw || yaw > mount.maxYaw)) ||
               (hasPitchStops && (pitch < mount.minPitch || pitch > mount.maxPitch));
    }

    float aimHeightOn(const Target& target) const {
        return heightWhen(target.isCrouching, config.aimHeight);
    }

    Motion<> ledTarget(float aimHeight) const {
        const Motion<>& target = tracker_.motion();
        return {target.position + upAxis() * aimHeight, target.velocity * config.leadFraction,
                target.acceleration * config.leadFraction, target.turn};
    }

    glm::vec3 withError(const glm::vec3& direction) const {
        if (config.aimError <= 0.f) return direction;
        const float aimedTime = trackedTime_ - config.reactionTime;
        const float size = config.aimError * exponential(-config.errorDecay * aimedTime);
        const float periods = trackedTime_ / errorPeriod;
        const auto period = static_cast<std::uint64_t>(periods);
        const auto drawn = [&](std::uint64_t index) {
            Random random{errorSeed_ + (index << 32U)};
            return detail::bellPair(random);
        };
        // Blending by sine and cosine keeps the deviation the same between two draws.
        const auto blend = sineCosine((periods - std::floor(periods)) * halfTurn<> / 2);
        const glm::vec2 error = drawn(period) * blend.cosine + drawn(period + 1) * blend.sine;
        return detail::deflected(direction, error * size);
    }

    std::uint64_t targetId_ = 0;
    Tracker tracker_{};
    float trackedTime_ = 0.f;
    std::uint32_t errorSeed_ = 0;
    State state_ = State::idle;
    bool hasShot_ = true;
    Commitment line_;
};

} // namespace wits::inline WITS_AXES
