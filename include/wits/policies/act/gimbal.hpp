#pragma once

#include <wits/agent/armament.hpp>
#include <wits/agent/context.hpp>
#include <wits/agent/world/targets.hpp>

namespace wits::inline WITS_AXES {

/// A yaw-and-pitch mount that swings a barrel onto `Intent::aim` and leaves the body as it is.
/// With no aim it follows the target of `Intent::lockOn`. List it after the motor, and before the
/// Gun or the MissileLauncher.
class Gimbal {
public:
    struct Config {
        float turnRate = fromDegrees(180); ///< rad/s, of both joints together
        float minYaw = -halfTurn<>;        ///< rad; positive is to the right of the body's nose
        float maxYaw = halfTurn<>;         ///< rad; with a whole turn between them there is no stop
        float minPitch = -halfTurn<> / 2;  ///< rad; positive is toward the body's top
        float maxPitch = halfTurn<> / 2;   ///< rad
        float restDelay = 2.f;             ///< s without an aim before it returns to the nose

        void fields(auto&& field) {
            constexpr Range eitherSide = between(-halfTurn<>, halfTurn<>);
            constexpr Range upOrDown = between(-halfTurn<> / 2, halfTurn<> / 2);
            field("turnRate", turnRate, Unit::radiansPerSecond, aboveZero);
            field("minYaw", minYaw, Unit::radians, eitherSide);
            field("maxYaw", maxYaw, Unit::radians, eitherSide);
            field("minPitch", minPitch, Unit::radians, upOrDown);
            field("maxPitch", maxPitch, Unit::radians, upOrDown);
            field("restDelay", restDelay, Unit::seconds, atLeast(0));
        }
    } config;

    using Follows = TypeList<MotorLimits>;

    void act(const auto& context, const Intent& intent, Body& body) {
        if (const std::optional<glm::vec3> wanted = wantedDirection(context, intent)) {
            idleTime_ = 0.f;
            const glm::vec3 direction = withLength(*wanted, 1);
            swingToward(rotated(direction, inverted(normalized(body.rotation))), context.deltaTime);
            return;
        }
        const float overdue = idleTime_ + context.deltaTime - config.restDelay;
        idleTime_ = lesser(idleTime_ + context.deltaTime, config.restDelay);
        if (overdue > 0.f) swingToward(forwardAxis(), lesser(overdue, context.deltaTime));
    }

    /// The angle of the outer joint; positive is to the right.
    float yaw() const { return yaw_; }

    /// The angle of the inner joint; positive is up.
    float pitch() const { return pitch_; }

    Barrel publish() const {
        const SineCosine<float> round = sineCosine(yaw_);
        const SineCosine<float> raised = sineCosine(pitch_);
        return {fromAxes(round.sine * raised.cosine, raised.sine, round.cosine * raised.cosine),
                config.minYaw, config.maxYaw, config.minPitch, config.maxPitch};
    }

    void fields(auto&& field) {
        field("yaw", yaw_, Unit::radians);
        field("pitch", pitch_, Unit::radians);
        field("idleTime", idleTime_, Unit::seconds);
    }

private:
    static std::optional<glm::vec3> wantedDirection(const auto& context, const Intent& intent) {
        if (intent.aim) return intent.aim->direction;
        if (!intent.lockOn) return std::nullopt;
        const Target* target = detail::listedTarget(context.world, *intent.lockOn);
        if (target == nullptr) return std::nullopt;
        return target->position - context.body.position;
    }

    static float wrapped(float angle) {
        return std::abs(angle) > halfTurn<> ? angle - (angle > 0 ? 2.f : -2.f) * halfTurn<> : angle;
    }

    /// With stops it goes the long way round rather than through them, and waits at the nearer one.
    float yawToGo(float wanted) const {
        if (config.maxYaw - config.minYaw >= 1.9999f * halfTurn<>) return wrapped(wanted - yaw_);
        const float middle = (config.minYaw + config.maxYaw) / 2;
        return clamped(middle + wrapped(wanted - middle), config.minYaw, config.maxYaw) - yaw_;
    }

    void swingToward(const glm::vec3& direction, float duration) {
        const float level = length(flattened(direction));
        const bool vertical = level <= 1e-6f * std::abs(heightOf(direction));
        const float yawError = yawToGo(vertical ? yaw_ : yawBetween(forwardAxis(), direction));
        const float elevation = arcTangent(heightOf(direction), level);
        const float pitchError = clamped(elevation, config.minPitch, config.maxPitch) - pitch_;

        const float error = std::sqrt(squared(yawError) + squared(pitchError));
        const float step = greater(config.turnRate * duration, 0.f);
        const float share = error > step ? step / error : 1.f;
        yaw_ = wrapped(yaw_ + yawError * share);
        pitch_ += pitchError * share;
    }

    float yaw_ = 0.f;
    float pitch_ = 0.f;
    float idleTime_ = 0.f;
};

} // namespace wits::inline WITS_AXES
