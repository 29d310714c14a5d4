#pragma once

#include <wits/agent/debug_draw.hpp>
#include <wits/core/timers.hpp>
#include <wits/policies/decide/detail/escape.hpp>
#include <wits/policies/decide/detail/towers.hpp>

#include <array>

namespace wits::inline WITS_AXES {

/// Keeps an aircraft out of the ground. It always holds an escape in reserve, over the ground ahead
/// or away from it, and flies the best one when the last is about to close. List it last among the
/// deciders.
struct AvoidTerrain {
    struct Config {
        float clearance = 100.f;            ///< m that an escape must leave above the ground
        float climbAngle = fromDegrees(30); ///< rad, of the climb away
        float lookAhead = 12.f;             ///< s of the longest straight climb that it tries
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
        const Body& body = context.body;
        nextCheck_.advance(context.deltaTime);
        if (nextCheck_.trigger(greater(config.interval, context.deltaTime))) lookAhead(context);
        recent_.holds(pullingUp_, lesson / 2, context.deltaTime);
        climb_.holds(false, lesson, context.deltaTime);
        if (!pullingUp_) return;

        const detail::air::Sketch flyer{body.position, detail::pathOf(body), length(body.velocity)};
        const detail::air::Command command = escape_.commandFor(
            flyer, upOf(body.rotation), detail::trustedAirframe(context), sine(config.climbAngle));
        if (heightOf(flyer.nose) > 0.f) escape_.climbTime -= context.deltaTime;
        intent.velocity = withLength(command.direction, command.speed);
        intent.effort = command.effort;
    }

    void draw(const auto& view, DebugDraw auto& canvas) const {
        if (!pullingUp_) return;
        canvas.line(view.body.position, view.body.position + view.body.velocity, Mark::blocked);
        for (const auto& tower : towers_.known())
            drawCircle(canvas, tower.top, tower.radius, Mark::blocked);
    }

    void fields(auto&& field) {
        field("nextCheck", nextCheck_);
        field("pullingUp", pullingUp_);
        field("recent", recent_);
        field("climb", climb_);
        field("escape", escape_);
        field("towers", towers_);
    }

private:
    using Escape = detail::air::Escape;

    static constexpr float lesson = 2.f; // s that it climbs if it is needed again within half that

    void lookAhead(const auto& context) {
        auto trial = trialFor(context);
        lookForTowers(trial);
        trial.towers = towers_.known();

        const std::optional<Escape> safe = escapeInReserve(ifLeftToPilot(trial));
        if (!safe && !pullingUp_ && recent_.isHeld()) climb_.holds(true, lesson, 0.f);
        const bool wasPullingUp = pullingUp_;
        pullingUp_ = !safe || climb_.isHeld();

        escape_ = safe && !pullingUp_ ? *safe : bestEscape(trial, wasPullingUp);
        context.explain(!pullingUp_               ? "clear of the ground"
                        : escape_.climbTime > 0.f ? "the ground is too close"
                                                  : "the ground is too steep to climb");
    }

    /// Along the next seconds of the turn that it is in, and of the escape that it counts on.
    void lookForTowers(const auto& trial) {
        constexpr int legs = 8;
        constexpr float legTime = 0.6f; // s
        const float width = 5 * trial.airframe.radius;
        towers_.beginLook(trial.world, config.clearance);
        detail::air::Sketch flyer = trial.start;
        for (int leg = 0; leg < legs; ++leg) {
            const glm::vec3 from = flyer.position;
            flyer.advance(trial.airframe, trial.airframe.thrust, legTime);
            flyer.lift = withLength(perpendicularPart(flyer.lift, flyer.nose), length(flyer.lift));
            towers_.probe(trial.world, from, flyer.position - from, width, config.clearance);
        }
        int legsLeft = legs;
        trial.fly(escape_, [&](const glm::vec3& from, const glm::vec3& step, float /*time*/) {
            towers_.probe(trial.world, from, step, 2 * width, config.clearance);
            return --legsLeft > 0;
        });
    }

    auto trialFor(const auto& context) const {
        const Body& body = context.body;
        const Airframe airframe = detail::trustedAirframe(context);
        const Handling handling = publishedOr(context, Handling{});
        const glm::vec3 path = detail::pathOf(body);
        const glm::vec3 top = withLength(perpendicularPart(upOf(body.rotation), path), 1.f);
        const float speed = greater(length(body.velocity), airframe.stallSpeed / 4);
        const float pull = airframe.availableLoad(speed);
        const glm::vec3 lift = top * clamped(handling.load, -1.f, pull);
        return detail::air::EscapeTrial<std::remove_reference_t<decltype(context.world)>>{
            .world = context.world,
            .airframe = airframe,
            .handling = handling,
            .start = {body.position, path, speed, lift},
            .top = top,
            .delay = config.interval + context.deltaTime +
                     greater(pull / airframe.onsetRate / 2, handling.pitchLag),
            .climb = sine(config.climbAngle),
            .clearance = config.clearance};
    }

    /// The pilot may roll the wrong way until the next check. One who has just been overruled is
    /// sure to, and must be left more room, or this would be back at once.
    auto ifLeftToPilot(auto trial) const {
        trial.slack = config.interval + trial.handling.rollLag / 2;
        if (!pullingUp_) return trial;
        trial.start.lift = trial.start.weight();
        trial.slack += halfTurn<> / trial.airframe.rollRate + trial.handling.rollLag;
        trial.clearance *= 1.25f;
        return trial;
    }

    /// Upside down, the pilot may begin to pull toward the ground at any moment, or may not. Beside
    /// a slope either can be the worse, so both must leave a way out.
    std::optional<Escape> escapeInReserve(auto trial) const {
        const std::optional<Escape> safe = safeEscape(trial);
        if (!safe || pullingUp_ || heightOf(trial.top) >= 0) return safe;
        trial.start.lift = trial.top * trial.airframe.availableLoad(trial.start.speed);
        return safeEscape(trial);
    }

    /// Longest climb first, since that leaves the pilot on its course.
    std::array<Escape, 6> escapes() const {
        const float side = escape_.side;
        const float climb = config.lookAhead;
        return {{{climb, side},
                 {climb, -side},
                 {climb / 4, side},
                 {climb / 4, -side},
                 {0.f, side},
                 {0.f, -side}}};
    }

    /// Shortest first, since that is the cheapest to try.
    std::optional<Escape> safeEscape(const auto& trial) const {
        const std::array<Escape, 6> all = escapes();
        for (const std::size_t index : {4U, 2U, 0U, 5U, 3U, 1U}) {
            if (trial.dangerOf(all[index], 0.f) == 0.f) return all[index];
        }
        return std::nullopt;
    }

    Escape bestEscape(const auto& trial, bool isUnderWay) const {
        // A change of mind costs a roll, so one that is under way yields only to a far better one.
        constexpr float loyalty = 0.7f;
        constexpr float scrape = 0.3f;
        Escape best = escape_;
        float toBeat = 1e30f;
        if (isUnderWay) {
            // To begin its circle early is no change of mind.
            const Escape atOnce{0.f, best.side};
            const float planned = trial.dangerOf(best, 1e30f);
            const float early = best.climbTime > 0.f ? trial.dangerOf(atOnce, planned) : planned;
            if (early < planned) best = atOnce;
            toBeat = loyalty * lesser(early, planned) - scrape;
        }
        for (const Escape& escape : escapes()) {
            if (toBeat <= 0.f) break;
            const float danger = trial.dangerOf(escape, toBeat);
            if (!(danger < toBeat)) continue;
            best = escape;
            toBeat = 0.9f * danger;
        }
        return best;
    }

    Cooldown nextCheck_;
    Commitment recent_;
    Commitment climb_;
    Escape escape_{};
    detail::air::Towers towers_;
    bool pullingUp_ = false;
};

} // namespace wits::inline WITS_AXES
