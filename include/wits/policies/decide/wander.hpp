#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/debug_draw.hpp>
#include <wits/steering/wander.hpp>

namespace wits::inline WITS_AXES {

/// Roams on a smooth, aimless course, and turns back when it strays from where it was spawned.
struct Wander {
    struct Config {
        float speed = 1.5f;  ///< m/s
        float range = 10.f;  ///< m from home, beyond which it turns back
        WanderStyle style{}; ///< how restless it is

        void fields(auto&& field) {
            field("speed", speed, Unit::metresPerSecond, atLeast(0));
            field("range", range, Unit::metres, aboveZero);
            field("style", style);
        }
    } config;

    glm::vec3 home{0.f}; ///< where it was spawned, unless the host moves it

    void start(const Spawn& spawn) {
        home = spawn.body.position;
        state_.heading = forwardOf(levelled(spawn.body.rotation));
    }

    void decide(const auto& context, const Percept& /*percept*/, Intent& intent) {
        const glm::vec3 homeward = home - context.body.position;
        turn(flattened(context.body.velocity), flattened(homeward), context.deltaTime);
        const glm::vec3 course = wander({.speed = config.speed}, state_, context.random,
                                        context.deltaTime, config.style);
        // A flyer sinks or climbs toward the height of home, as steeply at `range` as it may stray.
        const float steepest = sine(config.style.climb) * config.speed;
        const float lift = clamped(heightOf(homeward) / config.range, -1.f, 1.f) * steepest;
        intent.velocity = withLength(course + upAxis() * lift, config.speed);
    }

    void draw(const auto& /*view*/, DebugDraw auto& canvas) const {
        drawCircle(canvas, home, config.range, Mark::boundary);
    }

    void fields(auto&& field) {
        field("home", home, Unit::point);
        field("state", state_);
    }

private:
    void turn(const glm::vec3& velocity, const glm::vec3& homeward, float deltaTime) {
        const float most = 2 * config.style.turnRate * deltaTime; // enough to outweigh any whim
        float yaw = 0.f;
        if (!isShorterThan(homeward, config.range)) {
            yaw = clamped(yawBetween(state_.heading, homeward), -most, most);
        } else if (isShorterThan(velocity, config.speed / 4)) {
            yaw = most; // up against something
        } else {
            // Where a wall or a flock has bent its course, it goes along.
            constexpr float yieldRate = 1.f; // 1/s
            yaw = yawBetween(state_.heading, velocity) * smoothingFactor(yieldRate, deltaTime);
        }
        state_.heading = yawed(state_.heading, yaw);
    }

    WanderState state_;
};

} // namespace wits::inline WITS_AXES
