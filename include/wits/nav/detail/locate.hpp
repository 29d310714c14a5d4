#pragma once

#include <wits/nav/detail/surface.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// False for a position that is not finite, or so remote that squaring it would not be.
inline bool isInWorld(const glm::vec3& position) { return isFinite(lengthSquared(position)); }

/// The place nearest to a position, and how far off that position is.
struct Located {
    Place place{};
    double aside = 0.0; ///< as seen from above
    double above = 0.0; ///< negative below the floor

    bool found() const { return place.polygon != none; }

    /// Adding the two keeps a point that hovers over a slope from sliding uphill.
    double gap() const { return aside + std::abs(above); }
    double euclideanGap() const { return length(Point{aside, above}); }
};

inline Located locateIn(const Surface& surface, Index polygon, const Vertex& v) {
    const Place place{surface.closestIn(polygon, v.at()), polygon};
    return {place, distance(place.at, v.at()), v.level() - surface.heightAt(place)};
}

inline Located settled(const Surface& surface, Located located) {
    if (located.aside > 0.0) located.place = surface.tuckedIn(located.place);
    return located;
}

struct Anything {
    bool operator()(const auto& /*candidate*/) const { return true; }
};

/// The nearest place with a gap under `limit`, among polygons that it `considers(polygon)` and
/// places that it `accepts(located)`.
inline Located locateWhere(const Surface& surface, const glm::vec3& position, double limit,
                           auto&& considers, auto&& accepts) {
    Located best;
    if (!isInWorld(position)) return best;
    const Vertex v = vertexAt(position);
    surface.tree.forNearest(v, limit, [&](Index polygon) {
        if (!considers(polygon)) return;
        const Located candidate = locateIn(surface, polygon, v);
        // Whoever stands against a door is outside it, whichever way rounding went.
        const bool inDoor = doorOf(surface.polygons[polygon].terrain) != none;
        const double gap = candidate.gap() + (inDoor ? surface.tolerance : 0.0);
        if (gap >= limit || !accepts(candidate)) return;
        best = candidate;
        limit = gap;
    });
    return settled(surface, best);
}

/// The nearest place, at once if the hint still holds.
inline Located locate(const Surface& surface, const SurfacePoint& point, double limit = endless) {
    if (point.polygon - 1 < surface.polygons.size() && isInWorld(point.position)) {
        const Located hinted =
            locateIn(surface, static_cast<Index>(point.polygon - 1), vertexAt(point.position));
        if (hinted.aside <= surface.tolerance &&
            std::abs(hinted.above) <= 4.0 * surface.tolerance) {
            return settled(surface, hinted);
        }
    }
    return locateWhere(surface, point.position, limit, Anything{}, Anything{});
}

inline SurfacePoint surfacePointAt(const Surface& surface, const Place& place) {
    return {surface.positionAt(place), std::uint64_t{place.polygon} + 1};
}

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
