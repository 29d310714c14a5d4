#pragma once

#include <wits/agent/world/factions.hpp>
#include <wits/search/nearest.hpp>

namespace wits::inline WITS_AXES {

namespace detail {

/// A list returned by value would be gone before it was searched.
template <class List>
inline constexpr bool outlivesCall = std::is_lvalue_reference_v<List>;
template <class T, std::size_t Extent>
inline constexpr bool outlivesCall<std::span<T, Extent>> = true;

} // namespace detail

/// A world whose `targets()` returns a span of Target, a reference to a contiguous list of them, or
/// a reference to a TargetIndex.
template <class World>
concept HasTargets = requires(World& world) {
    requires TargetSource<std::remove_cvref_t<decltype(world.targets())>>;
    requires detail::outlivesCall<decltype(world.targets())>;
};

/// The world's targets, to hand to `nearestTarget`, `findTarget` and the other searches.
template <class World>
decltype(auto) targetsOf([[maybe_unused]] World& world) {
    static_assert(HasTargets<World>, "wits: the world needs `std::span<const Target> targets()` or "
                                     "`const TargetIndex& targets()`");
    if constexpr (HasTargets<World>) return world.targets();
    else return std::span<const Target>{};
}

namespace detail {

/// The target with this id, for a policy that also works in a world without any.
template <class World>
const Target* listedTarget([[maybe_unused]] World& world, [[maybe_unused]] std::uint64_t id) {
    if constexpr (HasTargets<World>) return findTarget(world.targets(), id);
    else return nullptr;
}

} // namespace detail

} // namespace wits::inline WITS_AXES
