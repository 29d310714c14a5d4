#pragma once

#include <wits/agent/airframe.hpp>
#include <wits/agent/context.hpp>
#include <wits/agent/detail/flying.hpp>
#include <wits/policies/act/aircraft.hpp>
#include <wits/policies/steer/detail/stick_feel.hpp>
#include <wits/steering/arena.hpp>

namespace wits::inline WITS_AXES {

/// Turns any Intent into stick and throttle: it rolls the lift toward where it should go, pulls,
/// and lowers the nose before a stall. With no orders it flies level at corner speed. Controls that
/// a policy has set itself are left alone. In any aircraft but the library's own it watches how the
/// body answers, and suits its gains to that.
struct Autopilot {
    struct Config {
        float turnGain = 3.f;           ///< per s: how fast an error of heading is closed
        float rollGain = 10.f;          ///< per s: the same for bank
        float aimCone = fromDegrees(8); ///< rad; a shot this near to the course is flown exactly

        void fields(auto&& field) {
            field("turnGain", turnGain, Unit::perSecond, aboveZero);
            field("rollGain", rollGain, Unit::perSecond, aboveZero);
            field("aimCone", aimCone, Unit::radians, between(0, 1));
        }
    } config;

    using Follows = TypeList<Arena>;

    void steer(const auto& context, const Percept& /*percept*/, Intent& intent) {
        using Policies = std::remove_cvref_t<decltype(context.policies)>;
        constexpr bool mustLearn = !std::is_base_of_v<detail::Slot<Aircraft>, Policies>;
        if constexpr (mustLearn) {
            feel_.watch(context.body, published<Airframe>(context), context.deltaTime);
        } else {
            feel_.noteLoad(
                static_cast<const detail::Slot<Aircraft>&>(context.policies).policy.load());
        }
        if (intent.controls || intent.forced) lastAim_.reset();
        else
            intent.controls =
                fly(context, detail::asFlown(published<Airframe>(context), publish()), intent);

        if (intent.forced) feel_.lookAway();
        else if (mustLearn) feel_.noteControls(*intent.controls);
    }

    /// What it has found out about the aircraft so far.
    Handling publish() const { return feel_.handling(); }

    void fields(auto&& field) {
        field("lastAim", lastAim_, Unit::direction);
        field("aimDrift", aimDrift_, Unit::perSecond);
        field("feel", feel_);
    }

private:
    struct Attitude {
        glm::vec3 path{0.f};
        glm::vec3 top{0.f};
        float speed = 0.f; // m/s
    };

    /// A gain that cannot overshoot within one long step.
    static float steadied(float gain, float deltaTime) { return gain / (1 + gain * deltaTime); }

    Controls fly(const auto& context, const Airframe& airframe, const Intent& intent) {
        const Body& body = context.body;
        const float deltaTime = context.deltaTime;
        const glm::vec3 path = detail::pathOf(body);
        const glm::vec3 top = upOf(body.rotation);
        const Attitude now{path, directionOr(perpendicularPart(top, path), top),
                           length(body.velocity)};
        if (!isFinite(now.speed)) return {};
        const float effort = isFinite(intent.effort) ? intent.effort : 1.f;
        const detail::Course course =
            detail::courseOf(intent, body, limitsAt(effort, now.speed, airframe),
                             {detail::levelHeading(now.path, now.top), airframe.cornerSpeed()});
        glm::vec3 goal = followAim(context, course.direction, intent.aim);
        const float noseLead = lastAim_ ? noseLeadOf(now, airframe) : 0.f;
        if (lastAim_) goal = pathForNoseOn(goal, noseLead, body, now, airframe);
        goal = clearOfStall(goal, now, airframe);

        const glm::vec3 turn = turnFor(errorToward(goal, now), noseLead, now, deltaTime) +
                               perpendicularPart(aimDrift_, now.path);
        const float pull = airframe.availableLoad(now.speed);
        const float most =
            detail::clearOfMush(airframe, now.speed, lesser(greater(pull * effort, 1.5f), pull));
        // In g. The turn gets a little even when stalled, so that the roll has something to go by.
        const glm::vec3 lift =
            limitLength(turn * (now.speed / airframe.gravity), greater(most, 1.f)) +
            perpendicularPart(upAxis(), now.path);

        Controls controls;
        const float load = clamped(loadFor(lift, now, intent.up.has_value()), -most, most);
        const float full = load > 0 ? pull : airframe.availablePush(now.speed);
        controls.pitch = clamped(load / greater(full, 1e-3f), -1.f, 1.f);
        // Stalled, it cannot turn anyway, and must be upright by the time that it can pull out.
        const std::optional<glm::vec3> up =
            pull < 1 && heightOf(now.path) > -0.9f ? upAxis() : intent.up;
        const float bank =
            up ? bankError(withLength(*up, 1.f), now, 0.f) : bankError(lift, now, 0.5f);
        controls.roll = rollFor(bank, airframe, deltaTime);
        controls.throttle = throttleFor(course.speed, load, now, airframe);
        return controls;
    }

    /// With less effort it turns wider, and needs more room to come round to a destination.
    static MotorLimits limitsAt(float effort, float speed, const Airframe& airframe) {
        MotorLimits limits = airframe;
        const float load = greater(airframe.availableLoad(speed) * effort, 1.5f);
        const float turnRate =
            airframe.gravity * std::sqrt(squared(load) - 1) / greater(speed, airframe.stallSpeed);
        limits.turnRate = lesser(limits.turnRate, 0.9f * turnRate);
        return limits;
    }

    /// Swaps the course for a shot close to it. The shot's own drift is flown ahead of time, or the
    /// nose would trail a turning target for ever.
    glm::vec3 followAim(const auto& context, const glm::vec3& course,
                        const std::optional<Aim>& aim) {
        const float deltaTime = context.deltaTime;
        constexpr float fastestDrift = 0.6f;  // rad/s; more is a change of target
        constexpr float driftResponse = 12.f; // per s
        if (!aim || !aim->fire || !isShorterThan(aim->direction - course, config.aimCone)) {
            lastAim_.reset();
            aimDrift_ = glm::vec3(0.f);
            return course;
        }
        const glm::vec3 last = lastAim_.value_or(aim->direction);
        const glm::vec3 drift = limitLength((aim->direction - last) / deltaTime, fastestDrift);
        aimDrift_ += (drift - aimDrift_) * (steadied(driftResponse, deltaTime) * deltaTime);
        lastAim_ = aim->direction;
        return aim->direction - aimDrift_ * bodyLag(context);
    }

    /// The angle of attack grows with the rate of turn, so the nose points where the path will in
    /// so many seconds.
    float noseLeadOf(const Attitude& now, const Airframe& airframe) const {
        return publish().stallAngle * squared(airframe.stallSpeed) /
               (airframe.gravity * greater(now.speed, airframe.stallSpeed));
    }

    /// The path that leaves the nose on a shot, at the lift which following that shot takes.
    glm::vec3 pathForNoseOn(const glm::vec3& shot, float noseLead, const Body& body,
                            const Attitude& now, const Airframe& airframe) const {
        const float sag = airframe.gravity / greater(now.speed, airframe.stallSpeed);
        const glm::vec3 attack = perpendicularPart(aimDrift_ + upAxis() * sag, now.path) * noseLead;
        return directionOr(shot - attack - feel_.stray(body.rotation), shot);
    }

    /// The rate of turn that closes an error. A loop rings unless it is slower than the lags inside
    /// it, and a sideways error has to wait for a roll as well.
    glm::vec3 turnFor(const glm::vec3& error, float noseLead, const Attitude& now,
                      float deltaTime) const {
        const Handling handling = publish();
        const float pitchTime = greater(3.4f * handling.pitchLag, 2.2f * noseLead);
        const float sideTime =
            greater(1.1f * handling.pitchLag + 2.2f * handling.rollLag, 1.6f * noseLead);
        const auto gainWithin = [&](float time) {
            return steadied(config.turnGain / greater(config.turnGain * time, 1.f), deltaTime);
        };
        const glm::vec3 upward = now.top * dot(error, now.top);
        return upward * gainWithin(pitchTime) + (error - upward) * gainWithin(sideTime);
    }

    /// It asks for a rate of roll that it can stop in time, and overdrives the stick to get it.
    float rollFor(float bank, const Airframe& airframe, float deltaTime) const {
        const float lag = publish().rollLag;
        const float boost = lag / (0.25f + deltaTime);
        const float settling = lag * (1.7f + 0.29f * std::abs(bank) * boost) / (1 + boost);
        const float gain = config.rollGain / greater(config.rollGain * settling, 1.f);
        const float wanted = bank * steadied(gain, deltaTime);
        return clamped((wanted + (wanted - feel_.rollRate()) * boost) / airframe.rollRate, -1.f,
                       1.f);
    }

    static glm::vec3 clearOfStall(const glm::vec3& goal, const Attitude& now,
                                  const Airframe& airframe) {
        const float steepest = detail::steepestClimb(airframe, now.speed);
        if (heightOf(goal) <= steepest) return goal;
        const glm::vec3 level =
            directionOr(flattened(goal), detail::levelHeading(now.path, now.top));
        return detail::tiltedUp(level, steepest);
    }

    /// Across the path, and about as long as the angle. Toward a goal behind, it favours the way
    /// that it is already banked.
    static glm::vec3 errorToward(const glm::vec3& goal, const Attitude& now) {
        const float ahead = dot(goal, now.path);
        if (ahead >= 0) return perpendicularPart(goal, now.path);
        return directionOr(perpendicularPart(goal - now.top * (0.15f * ahead), now.path), now.top);
    }

    /// It eases the pull until the roll has brought the lift round, and pushes only gently.
    static float loadFor(const glm::vec3& lift, const Attitude& now, bool bankIsFixed) {
        const float along = dot(lift, now.top);
        if (bankIsFixed) return along;
        return along > 0 ? along * along / greater(length(lift), 1e-6f) : greater(along, -1.f);
    }

    /// A need for less than `push` g downward is met by pushing, not by rolling over.
    static float bankError(const glm::vec3& lift, const Attitude& now, float push) {
        return arcTangent(dot(lift, rightOf(now.path, now.top)), dot(lift, now.top) + push);
    }

    static float throttleFor(float wanted, float load, const Attitude& now,
                             const Airframe& airframe) {
        constexpr float speedGain = 0.5f; // per s
        const float error = greater(wanted, 1.3f * airframe.stallSpeed) - now.speed;
        const float needed = airframe.drag(now.speed, load) +
                             airframe.gravity * heightOf(now.path) + error * speedGain;
        return isFinite(needed) ? clamped(needed / airframe.thrust, 0.f, 1.f) : 0.f;
    }

    std::optional<glm::vec3> lastAim_{};
    glm::vec3 aimDrift_{0.f}; // rad/s
    detail::StickFeel feel_;
};

} // namespace wits::inline WITS_AXES
