#pragma once

#include <wits/nav/collision.hpp>

namespace wits::inline WITS_AXES {

/// A world that can move an upright body of some radius, feet first, from one point toward another.
/// It may stop at the first obstacle or slide along it.
template <class World>
concept HasSweep = requires(World& world, const glm::vec3& point, float radius) {
    { world.sweep(point, point, radius) } -> std::convertible_to<Sweep>;
};

/// A world that can give the height of the highest floor along a probe, or nothing.
template <class World>
concept HasGround = requires(World& world, const GroundProbe& probe) {
    { world.groundHeight(probe) } -> std::convertible_to<std::optional<float>>;
};

/// How far the world lets a body move.
template <class World>
Sweep sweepIn([[maybe_unused]] World& world, [[maybe_unused]] const glm::vec3& from,
              [[maybe_unused]] const glm::vec3& to, [[maybe_unused]] float radius) {
    static_assert(HasSweep<World>, "wits: the world needs `Sweep sweep(from, to, radius)`");
    if constexpr (HasSweep<World>) return world.sweep(from, to, radius);
    else return {};
}

/// The height of the world's floor along a probe, if it has one there.
template <class World>
std::optional<float> groundHeightOf([[maybe_unused]] World& world,
                                    [[maybe_unused]] const GroundProbe& probe) {
    static_assert(HasGround<World>,
                  "wits: the world needs `std::optional<float> groundHeight(const GroundProbe&)`");
    if constexpr (HasGround<World>) return world.groundHeight(probe);
    else return std::nullopt;
}

} // namespace wits::inline WITS_AXES
