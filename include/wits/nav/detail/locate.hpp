#pragma once

#include <wits/nav/detail/mesh_data.hpp>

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

    /// What "nearest" goes by. By the straight distance, a point that hovers over a slope would be
    /// nearest to a place uphill; by this sum it is nearest to the one below it.
    double gap() const { return aside + std::abs(above); }
    double euclideanGap() const { return length(Point{aside, above}); }
};

inline Located locateIn(const Surface& surface, Index polygon, const Vertex& v) {
    const Place place{surface.closestIn(polygon, v.at()), polygon};
    return {place, distance(place.at, v.at()), v.level() - surface.heightAt(place)};
}

/// If the place was moved onto its polygon's border, moves it just inside.
inline Located settled(const Surface& surface, Located located) {
    if (located.aside > 0.0) located.place = surface.tuckedIn(located.place);
    return located;
}

/// Keeps the nearest of the places offered to it.
struct NearestPlace {
    double limit = endless; ///< on the gap
    Located best{};

    void offer(const Surface& surface, const Located& candidate) {
        // Whoever stands against a door is outside it, whichever way rounding went.
        const bool inDoor = doorOf(surface.terrainAt(candidate.place)) != none;
        const double gap = candidate.gap() + (inDoor ? surface.tolerance : 0.0);
        if (gap >= limit) return;
        best = candidate;
        limit = gap;
    }

    void offerAll(const Surface& surface, const BoxTree& tree, const Vertex& v) {
        tree.forNearest(v, limit,
                        [&](Index polygon) { offer(surface, locateIn(surface, polygon, v)); });
    }
};

/// The nearest place in any of these regions.
inline Located locateAmong(const MeshData& mesh, std::span<const Index> regions,
                           const glm::vec3& position) {
    NearestPlace nearest;
    for (const Index region : regions)
        nearest.offerAll(mesh.surface, mesh.regions.treeOf(region), vertexAt(position));
    return settled(mesh.surface, nearest.best);
}

/// The nearest floor no more than `sideReach` beside a point, and no more than `upReach` above it.
inline Located locateUnder(const MeshData& mesh, const glm::vec3& position, double sideReach,
                           double upReach) {
    if (!isInWorld(position)) return {};
    const Surface& surface = mesh.surface;
    const Vertex v = vertexAt(position);
    NearestPlace nearest;
    const auto offer = [&](const Located& located) {
        if (located.aside <= sideReach && located.above >= -upReach)
            nearest.offer(surface, located);
    };
    const Place guess{v.at(), surface.isLevel() ? mesh.hints.guess(surface, v.at()) : none};
    if (guess.polygon != none && doorOf(surface.terrainAt(guess)) == none) {
        offer({guess, 0.0, v.level() - surface.heightAt(guess)});
        return nearest.best;
    }
    Box column = Box{v, v}.grown(static_cast<float>(sideReach), static_cast<float>(upReach));
    column.low.height = surface.tree.bounds().low.height;
    surface.tree.forEach([&](const Box& box) { return box.overlaps(column); },
                         [&](Index polygon) { offer(locateIn(surface, polygon, v)); });
    return settled(surface, nearest.best);
}

/// The hinted polygon, if it is flat and the point lies on it and well inside; otherwise null. This
/// is the fast path for most of a walker's queries. A hint is the polygon's index plus one.
inline const Polygon* plainFloorOf(const Surface& surface, const SurfacePoint& point) {
    if (point.polygon - 1 >= surface.polygons.size()) return nullptr;
    const Polygon& polygon = surface.polygons[static_cast<Index>(point.polygon - 1)];
    const Vertex v = vertexAt(point.position);
    const bool isOnIt = polygon.relief == none && polygon.core.holds(v.at()) &&
                        std::abs(v.level() - polygon.heightAt(v.at())) <= surface.tolerance;
    return isOnIt && isInWorld(point.position) ? &polygon : nullptr;
}

/// The nearest place, at once if the point lies on the polygon that it or the grid suggests.
inline Located locate(const MeshData& mesh, const SurfacePoint& point, double limit = endless) {
    if (!isInWorld(point.position)) return {};
    const Surface& surface = mesh.surface;
    const Vertex v = vertexAt(point.position);
    const double heightTolerance = 4.0 * surface.tolerance;
    if (point.polygon - 1 < surface.polygons.size()) {
        const Located hinted = locateIn(surface, static_cast<Index>(point.polygon - 1), v);
        if (hinted.aside <= surface.tolerance && std::abs(hinted.above) <= heightTolerance)
            return settled(surface, hinted);
    }
    const Place guess{v.at(), mesh.hints.guess(surface, v.at())};
    if (guess.polygon != none && doorOf(surface.terrainAt(guess)) == none) {
        const double above = v.level() - surface.heightAt(guess);
        if (std::abs(above) <= heightTolerance) return {guess, 0.0, above};
    }
    NearestPlace nearest{limit};
    nearest.offerAll(surface, surface.tree, v);
    return settled(surface, nearest.best);
}

inline SurfacePoint surfacePointAt(const Surface& surface, const Place& place) {
    return {surface.positionAt(place), std::uint64_t{place.polygon} + 1};
}

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
