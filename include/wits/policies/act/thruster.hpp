#pragma once

#include <wits/agent/detail/hovering.hpp>

namespace wits::inline WITS_AXES {

/// A motor with inertia, for spaceships, drones and helicopters. It pushes in any direction, but
/// only so hard. Under gravity it holds itself up first, and leans into its thrust. With no orders
/// it comes to rest.
struct Thruster {
    struct Config {
        float thrust = 20.f;               ///< m/s², at most
        float maxSpeed = 30.f;             ///< m/s that it will fly at by choice
        float gravity = 0.f;               ///< m/s², downward
        float drag = 0.f;                  ///< 1/s: the share of its speed that the air takes
        float turnRate = fromDegrees(180); ///< rad/s, of the body
        float radius = 0.5f;               ///< m

        void fields(auto&& field) {
            field("thrust", thrust, Unit::metresPerSecondSquared, aboveZero);
            field("maxSpeed", maxSpeed, Unit::metresPerSecond, aboveZero);
            field("gravity", gravity, Unit::metresPerSecondSquared, atLeast(0));
            field("drag", drag, Unit::perSecond, atLeast(0));
            field("turnRate", turnRate, Unit::radiansPerSecond, aboveZero);
            field("radius", radius, Unit::metres, atLeast(0));
        }
    } config;

    /// m/s² that it gave in the last tick, in the world's axes: for exhausts and rotor noise.
    const glm::vec3& push() const { return push_; }

    /// Its `acceleration` is one that it has in every direction, less a reserve for steering.
    MotorLimits publish() const {
        const float spare = greater(config.thrust - config.gravity, config.thrust / 100);
        const float level = std::sqrt(spare * (config.thrust + config.gravity));
        const bool isHeldByDrag = config.drag * config.maxSpeed > level;
        return {.maxSpeed = isHeldByDrag ? level / config.drag : config.maxSpeed,
                .acceleration = 0.8f * spare,
                .turnRate = config.turnRate,
                .radius = config.radius};
    }

    void act(const auto& context, const Intent& intent, Body& body) {
        const float deltaTime = context.deltaTime;
        if (intent.forced) return drift(intent, body, deltaTime);
        const glm::vec3 wanted = detail::wantedVelocity(intent, body, publish(), deltaTime);
        push_ = pushFor((wanted - body.velocity) / (responseTime + deltaTime) +
                        body.velocity * config.drag);
        move(body, deltaTime);
        lean_ += (flattened(push_) - lean_) * (deltaTime / (leanTime + deltaTime));
        body.rotation = rotateTowards(body.rotation, attitudeFor(intent, body, deltaTime),
                                      config.turnRate * deltaTime);
    }

    void fields(auto&& field) {
        field("push", push_, Unit::metresPerSecondSquared);
        field("lean", lean_, Unit::metresPerSecondSquared);
        field("remainder", remainder_, Unit::metres);
    }

private:
    static constexpr float responseTime = 0.05f; // s in which a small error of velocity is closed
    static constexpr float leanTime = 0.7f;      // s, so that it does not nod at every correction

    void drift(const Intent& intent, Body& body, float deltaTime) {
        push_ = glm::vec3(0.f);
        if (!intent.velocity) return move(body, deltaTime);
        body.velocity = *intent.velocity;
        body.position = advanced(body.position, body.velocity * deltaTime, remainder_);
    }

    /// What holds it up, and as much of `change` as the rest of its thrust allows.
    glm::vec3 pushFor(const glm::vec3& change) const {
        if (config.gravity >= config.thrust) return upAxis() * config.thrust;
        const glm::vec3 way = withLength(change, 1.f);
        const float along = config.gravity * heightOf(way);
        const float most =
            std::sqrt(squared(along) + squared(config.thrust) - squared(config.gravity)) - along;
        return upAxis() * config.gravity + limitLength(change, most);
    }

    void move(Body& body, float deltaTime) {
        const glm::vec3 before = body.velocity;
        const glm::vec3 acceleration = push_ - upAxis() * config.gravity - before * config.drag;
        body.velocity += acceleration * (deltaTime / (1 + config.drag * deltaTime));
        body.position =
            advanced(body.position, (before + body.velocity) * (deltaTime / 2), remainder_);
    }

    glm::quat attitudeFor(const Intent& intent, const Body& body, float deltaTime) const {
        // Unasked, it swings round to its travel as a vane does: the slower, the more lazily.
        const glm::vec3 vane = rotateTowards(
            forwardOf(body.rotation), body.velocity,
            config.turnRate * deltaTime *
                lesser(lengthSquared(body.velocity) / squared(config.maxSpeed), 0.5f));
        const glm::vec3 usual = intent.aim ? intent.aim->direction : vane;
        const glm::vec3 facing = directionOr(intent.look.value_or(intent.facing.value_or(usual)),
                                             forwardOf(body.rotation));
        if (config.gravity == 0.f)
            return lookRotation(facing, intent.up.value_or(upOf(body.rotation)));
        // It leans by at most half a right angle, however hard it pushes sideways.
        const glm::vec3 top =
            withLength(upAxis() * config.gravity + limitLength(lean_ / 2.f, config.gravity), 1.f);
        const glm::vec3 heading = detail::levelHeadingOf(body, facing);
        return lookRotation(perpendicularPart(heading, top), top);
    }

    glm::vec3 push_{0.f};
    glm::vec3 lean_{0.f}; // the level part of the push, smoothed
    glm::vec3 remainder_{0.f};
};

} // namespace wits::inline WITS_AXES
