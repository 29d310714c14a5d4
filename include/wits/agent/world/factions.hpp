#pragma once

#include <wits/search/target_filter.hpp>

#include <concepts>

namespace wits::inline WITS_AXES {

/// A world with a table of who is hostile to whom. Without one, all teams but its own are.
template <class World>
concept HasFactions = requires(World& world) {
    { world.factions() } -> std::same_as<const Factions&>;
};

namespace detail {

/// Null for an empty table too, which spares searches the look-up.
template <class World>
const Factions* factionsOf([[maybe_unused]] World& world) {
    if constexpr (HasFactions<World>) return world.factions().empty() ? nullptr : &world.factions();
    else return nullptr;
}

} // namespace detail

/// How this agent regards a team.
Relation relationTo(const auto& context, Team other) {
    return Factions::relation(detail::factionsOf(context.world), context.team, other);
}

/// A filter for those within range that this agent regards so, itself left out.
TargetFilter filterFor(const auto& context, Allegiance allegiance, float range) {
    return {.range = range,
            .allegiance = allegiance,
            .team = context.team,
            .ownId = context.id,
            .factions = detail::factionsOf(context.world)};
}

} // namespace wits::inline WITS_AXES
