#pragma once

#include <wits/agent/body.hpp>

#include <cstdint>
#include <optional>

namespace wits::inline WITS_AXES {

/// Message: somebody has struck this agent.
struct Hit {
    std::uint64_t attackerId = 0;    ///< the Target's id
    glm::vec3 attackerPosition{0.f}; ///< the blow pushes away from here
    glm::vec3 attackerFacing{0.f};   ///< the way of the blow if both stand on one spot
    float damage = 1.f;              ///< hit points
    float strength = 1.f;            ///< multiplies the speed of the knockback; 0 only stuns
    /// Tells a friend's stray blow from an enemy's. Without it, the attacker is looked up among the
    /// world's targets.
    std::optional<Team> attackerTeam{};

    void fields(auto&& field) {
        field("attackerId", attackerId);
        field("attackerPosition", attackerPosition, Unit::point);
        field("attackerFacing", attackerFacing, Unit::direction);
        field("damage", damage);
        field("strength", strength);
        field("attackerTeam", attackerTeam);
    }
};

/// Published by Health.
struct HitPoints {
    float left = 1.f; ///< dead at 0
    float full = 1.f; ///< when unhurt

    void fields(auto&& field) {
        field("left", left);
        field("full", full);
    }
};

namespace detail {

/// The level direction in which a blow pushes its victim.
inline glm::vec3 pushOf(const Hit& hit, const Body& victim) {
    const glm::vec3 alongFacing =
        directionOr(flattened(hit.attackerFacing), -levelHeadingOf(victim));
    return directionOr(flattened(victim.position - hit.attackerPosition), alongFacing);
}

inline float strengthOf(const Hit& hit) {
    return isFinite(hit.strength) ? clamped(hit.strength, 0.f, 1000.f) : 0.f;
}

} // namespace detail

} // namespace wits::inline WITS_AXES
