#pragma once

#include <wits/core/timers.hpp>
#include <wits/policies/steer/detail/corridor.hpp>
#include <wits/policies/steer/detail/progress_watch.hpp>
#include <wits/policies/steer/detail/turn_backs.hpp>

namespace wits::inline WITS_AXES::detail {

// In this file, `config` is a FollowPath's.

/// How far to the side of the mesh a start or a goal still counts as on it.
float sideReachOf(const auto& config) { return config.strayDistance / 2; }

/// The distance by which a walker clears a sharp corner.
float marginOf(const auto& config) { return config.strayDistance / 16; }

/// Distances below this are rounding.
float toleranceAt(const auto& config, const glm::vec3& position) {
    const glm::vec2 ground = toGround(position);
    return config.strayDistance / 500 + (std::abs(ground.x) + std::abs(ground.y)) * 2.4e-7f;
}

/// All that FollowPath carries from one tick to the next.
struct HeldRoute {
    /// What came of the last request for a route.
    enum class Plan : std::uint8_t {
        none,       ///< there has been none
        pending,    ///< any corners are those of the last answer
        toGoal,     ///< ends on the goal
        besideGoal, ///< ends as near as the mesh allows, which is near enough
        unfinished, ///< the search ran out of work
        fallsShort, ///< the goal cannot be reached
    };

    Corridor corridor{};
    ProgressWatch watch{};
    glm::vec3 goal{0.f}; ///< the destination when the route was asked for
    float toFirstCorner = 0.f;
    float lastHeight = 0.f; ///< gives away a teleport to the floor above
    Stagger stagger{};
    std::uint16_t doorRevision = 0;
    Plan plan = Plan::none;
    std::uint8_t author = 0; ///< the policy that gave the destination
    TurnBacks turnBacks{};
    std::uint32_t groundRevision = 0;
    bool isStale = false;        ///< the ground has changed since the route was planned
    bool wasUnreachable = false; ///< in the last tick

    void clear() {
        corridor.clear();
        watch = {};
        turnBacks = {};
        plan = Plan::none;
    }

    bool isComplete() const { return plan == Plan::toGoal || plan == Plan::besideGoal; }

    bool isStuck(const auto& config) const {
        return watch.timeUnexcused() >= config.stuckTime ||
               watch.timeStalled() >= greater(config.longestWait, config.stuckTime);
    }

    void fields(auto&& field) {
        field("corridor", corridor);
        field("watch", watch);
        field("goal", goal, Unit::point);
        field("toFirstCorner", toFirstCorner, Unit::metres);
        field("lastHeight", lastHeight, Unit::height);
        field("stagger", stagger);
        field("doorRevision", doorRevision);
        field("plan", plan);
        field("author", author, Unit::policyIndex);
        field("turnBacks", turnBacks);
        field("groundRevision", groundRevision);
        field("isStale", isStale);
        field("wasUnreachable", wasUnreachable);
    }
};

} // namespace wits::inline WITS_AXES::detail
