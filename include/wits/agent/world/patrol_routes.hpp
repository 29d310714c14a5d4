#pragma once

#include <wits/math/vector.hpp>

#include <concepts>
#include <span>

namespace wits::inline WITS_AXES {

/// A world that keeps long patrols: `patrolRoute(id)` views the waypoints of one.
template <class World>
concept HasPatrolRoutes = requires(World& world, std::uint32_t id) {
    { world.patrolRoute(id) } -> std::same_as<std::span<const glm::vec3>>;
};

/// The waypoints of one of the world's patrols.
template <class World>
std::span<const glm::vec3> patrolRouteOf([[maybe_unused]] World& world,
                                         [[maybe_unused]] std::uint32_t id) {
    static_assert(HasPatrolRoutes<World>,
                  "wits: the world needs `std::span<const glm::vec3> patrolRoute(id)`");
    if constexpr (HasPatrolRoutes<World>) return world.patrolRoute(id);
    else return {};
}

} // namespace wits::inline WITS_AXES
