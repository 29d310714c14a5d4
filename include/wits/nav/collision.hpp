#pragma once

#include <wits/nav/navigator.hpp>

// A navmesh can stand in for physics. It cannot tell a ledge from a wall, so all its edges are
// walls.

namespace wits::inline WITS_AXES {

/// Where a moving body came to rest.
struct Sweep {
    glm::vec3 position{0.f}; ///< m, at the feet
    glm::vec3 normal{0.f};   ///< of what it met, at unit length; zero if it met nothing
};

/// A vertical line through a point, to look for a floor along.
struct GroundProbe {
    glm::vec3 position{0.f}; ///< m
    float above = 0.f;       ///< m
    float below = 0.f;       ///< m
};

namespace detail {

/// The surface within `reach` of a point, or else the first to be found in ever larger balls that
/// hang from `rise` above it.
std::optional<SurfacePoint> surfaceUnder(Navigator auto& navigator, const glm::vec3& point,
                                         float reach, float rise) {
    constexpr int doublings = 12;
    reach = greater(reach, 0.05f); // a body with no radius must still find its floor
    std::optional<SurfacePoint> found = navigator.nearest({point}, reach);
    for (int i = 0; i < doublings && !found; ++i, reach *= 2) {
        found = navigator.nearest({point + upAxis() * (rise - reach)}, reach);
    }
    if (!found || toGround(found->position) == toGround(point)) return found;
    return navigator.slide(*found, point).end;
}

} // namespace detail

/// Answers a world's `sweep` from its navigator, for a body on the surface or in the air above it.
Sweep sweepOver(Navigator auto& navigator, const glm::vec3& from, const glm::vec3& to,
                float radius) {
    const std::optional<SurfacePoint> floor = detail::surfaceUnder(navigator, from, radius, 0.f);
    const bool isOverFloor = floor && length(flattened(floor->position - from)) <= 2 * radius;
    if (!isOverFloor) return {withHeight(from, heightOf(to))};
    // The surface already keeps a walker's radius from the walls, so its centre is enough.
    const SurfaceMove move = navigator.slide(*floor, to);
    return {withHeight(move.end.position, heightOf(to)), move.blocked ? move.normal : glm::vec3(0)};
}

/// Answers a world's `groundHeight` from its navigator. With no surface anywhere below, the body
/// is taken to stand on ground that the navigator does not know, so nothing falls for ever.
std::optional<float> groundHeightOn(Navigator auto& navigator, const GroundProbe& probe) {
    const float level = heightOf(probe.position);
    const std::optional<SurfacePoint> floor = detail::surfaceUnder(
        navigator, probe.position, lesser(probe.above, probe.below), probe.above);
    if (!floor) return level;
    const float height = heightOf(floor->position);
    if (height < level - probe.below) return std::nullopt;
    return lesser(height, level + probe.above);
}

} // namespace wits::inline WITS_AXES
