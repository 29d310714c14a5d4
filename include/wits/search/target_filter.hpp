#pragma once

#include <wits/math/axes.hpp>
#include <wits/search/factions.hpp>

#include <optional>

namespace wits::inline WITS_AXES {

/// Which teams a search takes, as seen from the searcher's own.
enum class Allegiance : std::uint8_t {
    any,      ///< every team
    hostile,  ///< every team but its own, unless Factions say otherwise
    friendly, ///< only its own, likewise
    peaceful, ///< those that are friendly or neutral
};

/// What a target must satisfy to be found. Every limit includes its edge, and by default there is
/// none. A target that is dead, holds NaN or infinity, or is over 1e18 from the origin is never
/// found.
struct TargetFilter {
    float range = 1e18f;                     ///< m
    float cone = 2 * halfTurn<>;             ///< rad, the whole opening, centred on `facing`
    glm::vec3 facing = forwardAxis();        ///< of any length
    float minHeight = -3e38f;                ///< m, along the world's up axis
    float maxHeight = 3e38f;                 ///< m
    Allegiance allegiance = Allegiance::any; ///< as seen from `team`
    Team team = 0;                           ///< the searcher's
    std::optional<std::uint64_t> ownId{};    ///< the searcher's, so that it does not find itself
    const Factions* factions = nullptr;      ///< the table that `allegiance` goes by, if any
};

/// The predicate of a search that is given none.
struct AnyTarget {
    /// Always true.
    constexpr bool operator()(const Target& /*target*/) const { return true; }
};

/// A test of the user's own. It is asked only about targets that pass the filter and could still
/// win, in no set order, so it may be costly (a ray) but must not depend on earlier calls.
template <class Predicate>
concept TargetPredicate = std::is_invocable_r_v<bool, const Predicate&, const Target&>;

namespace detail {

/// Within this of the origin, no squared distance overflows.
inline constexpr float farthestTarget = 1e18f;

inline bool isSearchable(const glm::vec3& position) {
    // Compared as bits, which also refuses NaN under -ffast-math.
    return std::bit_cast<std::uint32_t>(lengthSquared(position)) <=
           std::bit_cast<std::uint32_t>(squared(farthestTarget));
}

inline bool isSound(const Target& target) {
    const glm::vec3& velocity = target.velocity;
    return !target.isDead && isSearchable(target.position) &&
           isFinite(velocity.x + velocity.y + velocity.z + target.radius);
}

/// The square of the filter's range, or below zero if it can find nothing from there.
inline float squaredRange(const TargetFilter& filter, const glm::vec3& position) {
    if (!isSearchable(position)) return -1.f;
    if (isFinite(filter.range)) {
        return filter.range < 0.f ? -1.f : squared(lesser(filter.range, farthestTarget));
    }
    const bool isEndless = std::bit_cast<std::uint32_t>(filter.range) == 0x7f800000U;
    return isEndless ? squared(farthestTarget) : -1.f;
}

inline bool isInCone(const TargetFilter& filter, const glm::vec3& offset) {
    if (filter.cone >= 2 * halfTurn<>) return true;
    const float ahead = dot(offset, filter.facing);
    if (ahead < 0.f && filter.cone < 3.f)
        return false; // behind a narrow cone: no need for a cosine
    const float edge = sineCosine(filter.cone / 2).cosine;
    return ahead >= edge * length(offset) * length(filter.facing);
}

inline bool isOfAllegiance(const TargetFilter& filter, Team team) {
    if (filter.allegiance == Allegiance::any) return true;
    const Relation relation = Factions::relation(filter.factions, filter.team, team);
    if (filter.allegiance == Allegiance::friendly) return relation == Relation::friendly;
    return (relation == Relation::hostile) == (filter.allegiance == Allegiance::hostile);
}

/// Every test but soundness and the range, which searches apply first.
inline bool passes(const TargetFilter& filter, const glm::vec3& position, const Target& target) {
    if (filter.ownId == target.id || !isOfAllegiance(filter, target.team)) return false;
    const float height = heightOf(target.position);
    return height >= filter.minHeight && height <= filter.maxHeight &&
           isInCone(filter, target.position - position);
}

} // namespace detail

} // namespace wits::inline WITS_AXES
