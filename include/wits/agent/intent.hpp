#pragma once

#include <wits/agent/intent/aim.hpp>
#include <wits/agent/intent/controls.hpp>
#include <wits/agent/intent/destination.hpp>
#include <wits/agent/intent/strike.hpp>
#include <wits/core/detail/hints.hpp>

namespace wits::inline WITS_AXES {

/// What a character shows with its body.
enum class Gesture : std::uint8_t {
    none,  ///< at ease
    wave,  ///< greeting somebody
    sleep, ///< with its eyes shut
};

/// What an agent means to do in this tick.
///
/// Each `decide` policy fills in a blank one. If it says how to move, it takes over, and all that
/// earlier policies proposed is dropped. If it only attacks, its attack joins the earlier movement.
struct Intent {
    // Movement.
    std::optional<glm::vec3> velocity{};      ///< m/s; zero stands still
    std::optional<Destination> destination{}; ///< instead of a velocity
    std::optional<glm::vec3> facing{};        ///< a direction; without it, the way of travel
    std::optional<glm::vec3> up{};            ///< where a flyer should roll its top
    std::optional<Controls> controls{};       ///< for an aircraft; Autopilot works them out
    float effort = 1.f; ///< 0 to 1: the share of its hardest turn that a flyer may use
    /// The velocity is not by choice (a knockback, a fall, death): only force overrules it,
    /// steering leaves it alone, and motors apply it whatever their limits and the navmesh.
    bool forced = false;
    Gesture gesture = Gesture::none; ///< for Fidget, or the host's animation

    Progress progress = Progress::none; ///< set by the `steer` stage
    std::uint8_t author = 0; ///< the policy in charge, counted from 0 in the Agent's list

    // Attack.
    std::optional<Aim> aim{};              ///< for a gun and its mount
    std::optional<std::uint64_t> lockOn{}; ///< the id of a target for a missile
    std::optional<Strike> strike{};        ///< for Bite

    void fields(auto&& field) {
        field("velocity", velocity, Unit::metresPerSecond);
        field("destination", destination);
        field("facing", facing, Unit::direction);
        field("up", up, Unit::direction);
        field("forced", forced);
        field("gesture", gesture);
        field("effort", effort);
        field("aim", aim);
        field("lockOn", lockOn);
        field("strike", strike);
        field("controls", controls);
        field("progress", progress);
        field("author", author);
    }
};

namespace detail {

inline bool saysHowToMove(const Intent& intent) {
    return intent.velocity || intent.destination || intent.facing || intent.up || intent.controls;
}

inline bool attacks(const Intent& intent) { return intent.aim || intent.lockOn || intent.strike; }

/// Thrown, falling, on a ladder or dead. A lunge is forced too, but it is by choice.
inline bool isHelpless(const Intent& intent) { return intent.forced && !intent.strike; }

/// Lays a later policy's proposal over what the earlier ones decided.
inline void merge(Intent& intent, const Intent& proposal) {
    if (isHelpless(intent) && !isHelpless(proposal)) return;
    if (saysHowToMove(proposal)) intent = proposal;
    if (proposal.aim) intent.aim = proposal.aim;
    if (proposal.lockOn) intent.lockOn = proposal.lockOn;
    if (proposal.strike) intent.strike = proposal.strike;
}

/// A user's policy may divide by zero; the stages after it, and the host, must not see that.
WITS_DETAIL_INLINE inline void dropNonFinite(Intent& intent) {
    if (intent.velocity && !isFinite(*intent.velocity)) intent.velocity.reset();
    if (intent.facing && !isFinite(*intent.facing)) intent.facing.reset();
    if (intent.up && !isFinite(*intent.up)) intent.up.reset();
    if (intent.aim && !isFinite(intent.aim->direction)) intent.aim.reset();
    if (intent.destination && !isFinite(intent.destination->position * intent.destination->speed)) {
        intent.destination.reset();
    }
}

} // namespace detail

} // namespace wits::inline WITS_AXES
