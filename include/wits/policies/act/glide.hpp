#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/motor_limits.hpp>

namespace wits::inline WITS_AXES {

/// The simplest motor that flies or swims: it eases toward the upright rotation that looks the way
/// it should go, and moves along its nose. It never banks, and changes speed at once.
struct Glide {
    struct Config {
        float maxSpeed = 5.f;  ///< m/s
        float smoothing = 3.f; ///< 1/s: a small error of heading shrinks at this rate
        float radius = 0.3f;   ///< m

        void fields(auto&& field) {
            field("maxSpeed", maxSpeed, Unit::metresPerSecond, aboveZero);
            field("smoothing", smoothing, Unit::perSecond, aboveZero);
            field("radius", radius, Unit::metres, atLeast(0));
        }
    } config;

    MotorLimits publish() const {
        return {.maxSpeed = config.maxSpeed,
                .acceleration = config.maxSpeed * config.smoothing,
                .turnRate = config.smoothing,
                .radius = config.radius};
    }

    void act(const auto& context, const Intent& intent, Body& body) {
        const glm::vec3 wanted = wantedVelocity(intent, body.position, context.deltaTime);
        const float speed = length(wanted);
        // Moving before turning lets the processor work on both at once.
        body.velocity =
            intent.forced ? wanted : forwardOf(body.rotation) * lesser(speed, config.maxSpeed);
        body.position = advanced(body.position, body.velocity * context.deltaTime, remainder_);

        const bool travels = speed > 0.f && !intent.forced;
        if (!travels && !intent.facing) return;
        const glm::vec3 direction = travels ? wanted : *intent.facing;
        ease(body.rotation, direction, travels ? speed : length(direction),
             config.smoothing * context.deltaTime);
    }

    void fields(auto&& field) { field("remainder", remainder_, Unit::metres); }

private:
    static glm::vec3 wantedVelocity(const Intent& intent, const glm::vec3& position,
                                    float deltaTime) {
        if (intent.velocity) return *intent.velocity;
        if (!intent.destination) return glm::vec3(0);
        const glm::vec3 offset = intent.destination->position - position;
        if (isShorterThan(offset, intent.destination->arrivalRadius)) return glm::vec3(0);
        return limitLength(offset / deltaTime, intent.destination->speed);
    }

    /// Turns the short way toward `lookRotation(direction)`, so that the tangent of a quarter of
    /// the angle decays. Like a slerp it gives the same at any frame rate, without the
    /// trigonometry.
    static void ease(glm::quat& rotation, const glm::vec3& direction, float size, float decay) {
        if (size == 0.f) return;
        const float x = lesser(decay, 16.f);
        const float shrink = 1 + x + squared(x) * (0.5f + x * (1.f / 6 + x * (1.f / 24))); // e^x
        const float run =
            std::sqrt(squared(toGround(direction).x) + squared(toGround(direction).y));
        const bool isPlain = run > 1e-4f * size && size > 1e-3f && size < 1e6f;
        const glm::quat look =
            isPlain ? uprightLook(direction, run, size) : lookRotation(direction, upOf(rotation));

        const glm::vec3 axis = detail::vectorPart(look);
        const float overlap = rotation.w * look.w + dot(detail::vectorPart(rotation), axis);
        const float square = look.w * look.w + lengthSquared(axis);
        const float norm = std::sqrt(square);
        const float cosine = std::abs(overlap); // times `norm`
        const float sum = squared(shrink) + 1;
        const float difference = squared(shrink) - 1;
        const float scale = 1 / (sum * square + difference * cosine * norm);
        const float ofOld = 2 * shrink * square * scale;
        const float ofLook =
            std::copysign(difference * norm + squared(shrink - 1) * cosine, overlap) * scale;
        rotation = {rotation.w * ofOld + look.w * ofLook,
                    detail::vectorPart(rotation) * ofOld + axis * ofLook};
    }

    /// A pitch and then a yaw, each from its half-angle's cosine and sine; not at unit length.
    static glm::quat uprightLook(const glm::vec3& direction, float run, float size) {
        constexpr detail::Axes axes = detail::axes;
        const float handedness = dot(cross(forwardAxis(), upAxis()), rightAxis());
        const float ahead = detail::component<axes.forward.index>(direction) * axes.forward.sign;
        const float aside =
            detail::component<axes.right.index>(direction) * (-handedness * axes.right.sign);
        const float yawCosine = ahead < 0 ? aside : run + ahead;
        const float yawSine = ahead < 0 ? run - ahead : aside;
        const float pitchCosine = size + run;
        const float pitchSine = heightOf(direction);
        return {yawCosine * pitchCosine, fromAxes(handedness * yawCosine * pitchSine,
                                                  yawSine * pitchCosine, yawSine * pitchSine)};
    }

    glm::vec3 remainder_{0.f};
};

} // namespace wits::inline WITS_AXES
