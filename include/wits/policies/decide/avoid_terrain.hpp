#pragma once

#include <wits/agent/airframe.hpp>
#include <wits/agent/context.hpp>
#include <wits/agent/debug_draw.hpp>
#include <wits/agent/detail/flying.hpp>
#include <wits/agent/world/terrain.hpp>
#include <wits/core/timers.hpp>

namespace wits::inline WITS_AXES {

/// Pulls an aircraft up at the last safe moment. It flies the recovery in its head (roll level,
/// pull, climb) and asks the world for the ground along it. List it last among the deciders.
struct AvoidTerrain {
    struct Config {
        float clearance = 100.f;            ///< m that the recovery must leave above the ground
        float climbAngle = fromDegrees(30); ///< rad, of the climb away
        float lookAhead = 12.f;             ///< s of the recovery that it checks, at 16 points
        float interval = 0.2f;              ///< s between checks

        void fields(auto&& field) {
            field("clearance", clearance, Unit::metres, atLeast(0));
            field("climbAngle", climbAngle, Unit::radians, between(0.05, 1.4));
            field("lookAhead", lookAhead, Unit::seconds, aboveZero);
            field("interval", interval, Unit::seconds, atLeast(0));
        }
    } config;

    std::string_view stateName() const { return "pullUp"; }

    detail::PullingUp publish() const { return {pullingUp_}; }

    void decide(const auto& context, const Percept& /*percept*/, Intent& intent) {
        const Airframe airframe = published<Airframe>(context);
        const Body& body = context.body;
        nextCheck_.advance(context.deltaTime);
        if (nextCheck_.trigger(greater(config.interval, context.deltaTime))) {
            const float room = roomToRecover(context.world, body, airframe, context.deltaTime);
            // It lets go with half as much again, or it would be back at the next check.
            const bool isLow = room < config.clearance * (pullingUp_ ? 1.5f : 1.f);
            if (isLow && !pullingUp_ && recent_.isHeld()) climb_.holds(true, lesson, 0.f);
            pullingUp_ = isLow || climb_.isHeld();
            context.explain(pullingUp_ ? "the ground is too close" : "clear of the ground");
        }
        recent_.holds(pullingUp_, lesson / 2, context.deltaTime);
        climb_.holds(false, lesson, context.deltaTime);
        if (!pullingUp_) return;

        const glm::vec3 path = detail::pathOf(body);
        const SineCosine<float> climb = sineCosine(config.climbAngle);
        const glm::vec3 heading = detail::levelHeading(path, upOf(body.rotation));
        // Above corner speed a dive only gets longer.
        const float speed = heightOf(path) < 0 ? airframe.cornerSpeed() : airframe.maxSpeed;
        intent.velocity = withHeight(heading * climb.cosine, climb.sine) * speed;
    }

    void draw(const auto& view, DebugDraw auto& canvas) const {
        if (pullingUp_)
            canvas.line(view.body.position, view.body.position + view.body.velocity, Mark::blocked);
    }

    void fields(auto&& field) {
        field("nextCheck", nextCheck_);
        field("pullingUp", pullingUp_);
        field("recent", recent_);
        field("climb", climb_);
    }

private:
    static constexpr int samples = 16;
    static constexpr float lesson = 2.f; // s that it climbs if it is needed again within half that

    /// The recovery, in the upright plane of the heading.
    struct Recovery {
        glm::vec3 position{0.f};
        glm::vec3 heading{0.f};
        float run = 1.f;   // the cosine of the climb
        float rise = 0.f;  // its sine
        float speed = 0.f; // m/s

        void fly(const Airframe& airframe, float load, float steepest, float time) {
            const glm::vec3 before = withHeight(heading * run, rise) * speed;
            const float bend = clamped(airframe.gravity * (load - run) * time / speed, -0.5f, 0.5f);
            const float nextRun = greater(run - rise * bend, 0.f);
            const float nextRise = rise + run * bend;
            rise = lesser(nextRise / std::sqrt(squared(nextRun) + squared(nextRise)), steepest);
            run = std::sqrt(greater(1 - squared(rise), 0.f));
            const float thrust = rise < 0 && speed > airframe.cornerSpeed() ? 0.f : airframe.thrust;
            const float gain = thrust - airframe.drag(speed, load) - airframe.gravity * rise;
            speed = greater(speed + gain * time, airframe.stallSpeed / 4);
            position += (before + withHeight(heading * run, rise) * speed) * (time / 2);
        }
    };

    /// The least height above the ground along a recovery begun at the next check.
    float roomToRecover(auto& world, const Body& body, const Airframe& airframe,
                        float deltaTime) const {
        const glm::vec3 path = detail::pathOf(body);
        const glm::vec3 top = upOf(body.rotation);
        const float speed = greater(length(body.velocity), airframe.stallSpeed / 4);
        const float climb = sine(config.climbAngle);
        Recovery recovery{body.position, detail::levelHeading(path, top), length(flattened(path)),
                          heightOf(path), speed};

        // Until the stick has moved it may be pulling toward the ground, and then it has to roll.
        const float pull = airframe.availableLoad(speed);
        const float lag = config.interval + deltaTime + pull / airframe.onsetRate / 2;
        const float bank = angleBetween(top, perpendicularPart(upAxis(), path));
        recovery.fly(airframe, lesser(pull * heightOf(top), 0.f), 1.f, lag);
        recovery.fly(airframe, 0.f, 1.f, bank / airframe.rollRate);

        float room = heightOf(body.position) - terrainHeightOf(world, body.position);
        // A heavy aircraft may still be sinking when the usual time is up.
        for (int sample = 0; sample < (recovery.rise < 0 ? 4 * samples : samples); ++sample) {
            room = lesser(room,
                          heightOf(recovery.position) - terrainHeightOf(world, recovery.position));
            const float steepest = lesser(climb, detail::steepestClimb(airframe, recovery.speed));
            const float hardest = 0.9f * airframe.availableLoad(recovery.speed);
            const float load = recovery.rise < steepest ? hardest : lesser(hardest, recovery.run);
            recovery.fly(airframe, load, steepest, config.lookAhead / samples);
        }
        return room;
    }

    Cooldown nextCheck_;
    Commitment recent_;
    Commitment climb_;
    bool pullingUp_ = false;
};

} // namespace wits::inline WITS_AXES
