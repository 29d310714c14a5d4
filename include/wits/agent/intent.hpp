#pragma once

#include <wits/agent/intent/aim.hpp>
#include <wits/agent/intent/controls.hpp>
#include <wits/agent/intent/destination.hpp>
#include <wits/agent/intent/strike.hpp>
#include <wits/core/any_enum.hpp>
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
/// A manner (`look`, `gesture`, `stance`, `action`, `holdsPlace`, `effort`) that is proposed with a
/// movement belongs to it. Proposed alone, it joins whichever movement wins, unless that is forced.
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

    // Manner.
    /// A direction to face while the movement goes on. It comes before `facing`, unless `forced`.
    std::optional<glm::vec3> look{};
    AnyEnum stance{};        ///< of the game's own, for its animation: crouching, sitting
    AnyEnum action{};        ///< a gesture of the game's own: reloading, pointing
    bool holdsPlace = false; ///< it does not step aside, and others go round

    /// A walker need not follow every swing of `facing`, as when it watches somebody who dodges.
    bool facesLoosely = false;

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
        field("author", author, Unit::policyIndex);
        field("look", look, Unit::direction);
        field("stance", stance);
        field("action", action);
        field("holdsPlace", holdsPlace);
        field("facesLoosely", facesLoosely);
    }
};

namespace detail {

inline bool saysHowToMove(const Intent& intent) {
    return intent.velocity || intent.destination || intent.facing || intent.up || intent.controls ||
           intent.forced;
}

inline bool attacks(const Intent& intent) { return intent.aim || intent.lockOn || intent.strike; }

/// Thrown, falling, on a ladder or dead. A lunge is forced too, but it is by choice.
inline bool isHelpless(const Intent& intent) { return intent.forced && !intent.strike; }

/// The parts of an Intent that say how to carry oneself, and not where to go.
struct Manner {
    std::optional<glm::vec3> look{};
    float effort = 1.f;
    AnyEnum stance{};
    AnyEnum action{};
    Gesture gesture = Gesture::none;
    bool holdsPlace = false;
};

/// Copies those parts that are set. Each side is an Intent or a Manner.
WITS_DETAIL_INLINE inline void overlayManner(auto& to, const auto& from) {
    if (from.look) to.look = from.look;
    if (from.effort != 1.f) to.effort = from.effort;
    if (from.stance) to.stance = from.stance;
    if (from.action) to.action = from.action;
    if (from.gesture != Gesture::none) to.gesture = from.gesture;
    if (from.holdsPlace) to.holdsPlace = true;
}

/// Lays a later policy's proposal over what the earlier ones decided. `loose` gathers the manners
/// that were proposed without a movement.
inline void merge(Intent& intent, const Intent& proposal, Manner& loose) {
    if (isHelpless(intent) && !isHelpless(proposal)) return;
    if (saysHowToMove(proposal)) {
        intent = proposal;
        if (!isHelpless(proposal)) overlayManner(intent, loose);
    } else {
        overlayManner(loose, proposal);
    }
    overlayManner(intent, proposal);
    if (proposal.aim) intent.aim = proposal.aim;
    if (proposal.lockOn) intent.lockOn = proposal.lockOn;
    if (proposal.strike) intent.strike = proposal.strike;
}

/// A user's policy may divide by zero; the stages after it, and the host, must not see that.
WITS_DETAIL_INLINE inline void dropNonFinite(Intent& intent) {
    if (intent.velocity && !isFinite(*intent.velocity)) intent.velocity.reset();
    if (intent.facing && !isFinite(*intent.facing)) intent.facing.reset();
    if (intent.look && !isFinite(*intent.look)) intent.look.reset();
    if (intent.up && !isFinite(*intent.up)) intent.up.reset();
    if (intent.aim && !isFinite(intent.aim->direction)) intent.aim.reset();
    if (intent.destination && !isFinite(intent.destination->position * intent.destination->speed)) {
        intent.destination.reset();
    }
}

} // namespace detail

} // namespace wits::inline WITS_AXES
