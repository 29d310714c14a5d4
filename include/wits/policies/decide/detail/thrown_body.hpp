#pragma once

#include <wits/agent/world/collision.hpp>

namespace wits::inline WITS_AXES::detail {

struct ThrowPhysics {
    float drag = 0.f;
    float gravity = 0.f;
    float stepHeight = 0.f;
    float radius = 0.f;
};

/// A body that skids or flies. Drag and gravity are integrated exactly, so the frame rate changes
/// nothing.
struct ThrownBody {
    glm::vec3 velocity{0.f};
    float launchHeight = 0.f;
    bool isGrounded = true;

    void launch(const glm::vec3& position, const glm::vec3& newVelocity) {
        launchHeight = isGrounded ? heightOf(position) : lesser(launchHeight, heightOf(position));
        velocity = newVelocity;
        if (heightOf(velocity) > 0.f) isGrounded = false;
    }

    /// How far it goes in `time`, with what rounding would lose far from the origin. Each piece of
    /// the way is at most a step long, so that it follows ramps.
    glm::vec3 move(auto& world, const ThrowPhysics& physics, const glm::vec3& start, float time) {
        glm::vec3 position = start;
        glm::vec3 remainder{0.f};
        const float steps = length(flattened(velocity)) * time / physics.stepHeight;
        const int pieces = 1 + static_cast<int>(isFinite(steps) ? clamped(steps, 0.f, 31.f) : 0.f);
        for (int i = 0; i < pieces; ++i) {
            const glm::vec3 step = integrate(physics, time / static_cast<float>(pieces));
            const glm::vec3 end =
                slide(world, physics.radius, position, advanced(position, step, remainder));
            position = land(world, physics.stepHeight, heightOf(position), end);
        }
        return position - start + remainder;
    }

    void fields(auto&& field) {
        field("velocity", velocity, Unit::metresPerSecond);
        field("launchHeight", launchHeight, Unit::height);
        field("isGrounded", isGrounded);
    }

private:
    glm::vec3 integrate(const ThrowPhysics& physics, float time) {
        const float lost = smoothingFactor(physics.drag, time);
        const glm::vec3 step = velocity * (lost > 0.f ? lost / physics.drag : time);
        const float before = isGrounded ? 0.f : heightOf(velocity);
        const float after = isGrounded ? 0.f : before - physics.gravity * time;
        velocity = withHeight(velocity * (1 - lost), after);
        return withHeight(step, (before + after) / 2 * time);
    }

    /// Three sweeps settle it against a floor and two walls.
    glm::vec3 slide(auto& world, float radius, glm::vec3 from, glm::vec3 to) {
        for (int i = 0; i < 3 && from != to; ++i) {
            const Sweep sweep = sweepIn(world, from, to, radius);
            if (!isFinite(sweep.position + sweep.normal)) break;
            from = sweep.position;
            if (lengthSquared(sweep.normal) == 0.f) break;
            to = from + perpendicularPart(to - from, sweep.normal);
            velocity -= sweep.normal * lesser(dot(velocity, sweep.normal), 0.f);
        }
        return from;
    }

    /// The probe is centred no higher than the launch, since on open ground the floor is wherever
    /// the centre is.
    glm::vec3 land(auto& world, float stepHeight, float heightBefore, const glm::vec3& end) {
        const float height = heightOf(end);
        const float centre = isGrounded ? height : lesser(heightBefore, launchHeight);
        const float top = greater(heightBefore, height) + stepHeight;
        const float bottom = lesser(centre, height) - stepHeight;
        const std::optional<float> floor =
            groundHeightOf(world, {withHeight(end, centre), top - centre, centre - bottom});
        const bool hasFloor = floor && isFinite(*floor);
        if (isGrounded) launchHeight = height;
        // A host's sweep may hold the body a hair above its floor.
        const float skin = heightOf(velocity) < 0.f || height > heightBefore ? 0.f : stepHeight / 5;
        isGrounded = hasFloor && (isGrounded || *floor + skin >= height);
        if (!isGrounded) return end;
        velocity = flattened(velocity);
        return withHeight(end, *floor);
    }
};

} // namespace wits::inline WITS_AXES::detail
