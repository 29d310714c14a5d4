#pragma once

#include <wits/math/vector.hpp>

#include <concepts>

namespace wits::inline WITS_AXES {

/// A world that knows the height of the ground under any point.
template <class World>
concept HasTerrain = requires(World& world, const glm::vec3& point) {
    { world.terrainHeight(point) } -> std::convertible_to<float>;
};

/// The height of the ground under a point, along the world's up axis.
template <class World>
float terrainHeightOf([[maybe_unused]] World& world, [[maybe_unused]] const glm::vec3& point) {
    static_assert(HasTerrain<World>, "wits: the world needs `float terrainHeight(position)`");
    if constexpr (HasTerrain<World>) return static_cast<float>(world.terrainHeight(point));
    else return 0.f;
}

} // namespace wits::inline WITS_AXES
