#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/debug_draw.hpp>
#include <wits/agent/motor_limits.hpp>
#include <wits/aim/guidance.hpp>
#include <wits/aim/tracker.hpp>

namespace wits::inline WITS_AXES {

/// Steers a missile into the sensed target, and straight on without one.
class Homing {
public:
    struct Config {
        Guidance guidance = Guidance::proportional; ///< how it closes in
        float gain = 4.f;                           ///< of proportional navigation
        float responseTime = 0.f; ///< s by which the turn lags behind the guidance

        void fields(auto&& field) {
            field("guidance", guidance);
            field("gain", gain, Unit::none, between(0, 20));
            field("responseTime", responseTime, Unit::seconds, atLeast(0));
        }
    } config;

    void decide(const auto& context, const Percept& percept, Intent& intent) {
        const MotorLimits limits = published<MotorLimits>(context);
        const glm::vec3 nose = forwardOf(normalized(context.body.rotation));
        glm::vec3 wanted{0.f};
        if (percept.target && percept.age == 0.f) {
            wanted = guide(context, *percept.target, nose, limits);
            intent.lockOn = percept.target->id;
        } else if (state_ != State::coast) {
            state_ = State::coast;
            context.explain("lost its target");
        }

        const float blend = config.responseTime > 0.f
                                ? smoothingFactor(1 / config.responseTime, context.deltaTime)
                                : 1.f;
        turn_ += (limitLength(wanted, limits.turnRate) - turn_) * blend;
        const glm::vec3 heading = Motion<>{.velocity = nose, .turn = turn_}
                                      .after(lesser(context.deltaTime, 3 / limits.turnRate))
                                      .velocity;
        intent.velocity = heading * limits.maxSpeed;
    }

    std::string_view stateName() const {
        switch (state_) {
        case State::home: return "home";
        case State::extend: return "extend";
        default: return "coast";
        }
    }

    void draw(const auto& view, DebugDraw auto& canvas) const {
        if (state_ == State::coast) return;
        canvas.line(view.body.position, tracker_.motion().position, Mark::target);
    }

    void fields(auto&& field) {
        field("targetId", targetId_);
        field("tracker", tracker_);
        field("turn", turn_, Unit::radiansPerSecond);
        field("state", state_);
    }

private:
    enum class State : std::uint8_t { coast, home, extend };

    /// Proportional navigation needs a collision course to refine; further off, it turns onto one.
    static constexpr float widestCorrection = fromDegrees(45);

    /// The turn that it wants, in rad/s about its axis.
    glm::vec3 guide(const auto& context, const Target& sensed, const glm::vec3& nose,
                    const MotorLimits& limits) {
        const float deltaTime = context.deltaTime;
        const Motion<> target = follow(sensed, deltaTime, limits.maxSpeed);
        const float speed = greater(length(context.body.velocity), limits.maxSpeed / 100);
        const Motion<> missile{context.body.position, nose * speed};

        const glm::vec3 offset = goalFor(missile.position, limits.maxSpeed, target);
        const float error = angleBetween(nose, offset);
        chooseState(context, error > widestCorrection, nose, speed / limits.turnRate, offset);
        if (state_ == State::extend) return glm::vec3(0);

        if (config.guidance == Guidance::proportional && error < widestCorrection && speed > 0) {
            return cross(nose, proportionalNavigation(missile, target, config.gain)) / speed;
        }
        // It follows the goal's own drift, and closes the error no faster than it can respond.
        const glm::vec3 next =
            goalFor(missile.after(deltaTime).position, limits.maxSpeed, target.after(deltaTime));
        return turnBetween(offset, next) / deltaTime +
               turnBetween(nose, offset) / greater(deltaTime, 2 * config.responseTime);
    }

    /// The angle times the axis. A goal straight behind is reached by turning right.
    static glm::vec3 turnBetween(const glm::vec3& from, const glm::vec3& to) {
        const glm::vec3 side = directionOr(rightOf(from), rightAxis());
        const glm::vec3 axis = directionOr(cross(from, to), withLength(cross(from, side), 1));
        return axis * angleBetween(from, to);
    }

    /// The target's motion at the start of this tick, which is where the missile still is.
    Motion<> follow(const Target& target, float deltaTime, float speed) {
        if (state_ == State::coast || target.id != targetId_) tracker_ = {};
        targetId_ = target.id;
        tracker_.observe(target.position,
                         target.velocityKnown ? std::optional{target.velocity} : std::nullopt,
                         deltaTime, {.teleportDistance = speed / 20});
        return tracker_.motion().after(-deltaTime);
    }

    /// From the missile to where it should head.
    glm::vec3 goalFor(const glm::vec3& position, float speed, const Motion<>& target) const {
        const glm::vec3 offset = target.position - position;
        if (config.guidance == Guidance::pursuit) return offset;
        const auto meeting = intercept(glm::vec3(0), speed, offset, target.velocity);
        return meeting ? meeting->point : offset;
    }

    void chooseState(const auto& context, bool isWide, const glm::vec3& nose, float turnRadius,
                     const glm::vec3& offset) {
        const bool wasExtending = state_ == State::extend;
        const float room = wasExtending ? 1.25f * turnRadius : turnRadius;
        if (isWide && detail::depthInTurn(nose, room, offset) > 0.f) {
            state_ = State::extend;
            context.explain("the target is inside its turning circle");
        } else {
            state_ = State::home;
            context.explain(wasExtending ? "has room to turn" : "found its target");
        }
    }

    std::uint64_t targetId_ = 0;
    Tracker tracker_{};
    glm::vec3 turn_{0.f};
    State state_ = State::coast;
};

} // namespace wits::inline WITS_AXES
