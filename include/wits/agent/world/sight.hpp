#pragma once

#include <wits/math/vector.hpp>

#include <concepts>

namespace wits::inline WITS_AXES {

/// A world that can say whether nothing stands between two points.
template <class World>
concept HasLineOfSight = requires(World& world, const glm::vec3& point) {
    { world.lineOfSight(point, point) } -> std::convertible_to<bool>;
};

/// Whether the world leaves the straight line between two points clear.
template <class World>
bool canSee([[maybe_unused]] World& world, [[maybe_unused]] const glm::vec3& from,
            [[maybe_unused]] const glm::vec3& to) {
    static_assert(HasLineOfSight<World>, "wits: the world needs `bool lineOfSight(from, to)`");
    if constexpr (HasLineOfSight<World>) return world.lineOfSight(from, to);
    else return false;
}

} // namespace wits::inline WITS_AXES
