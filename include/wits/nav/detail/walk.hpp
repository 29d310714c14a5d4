#pragma once

#include <wits/nav/detail/surface.hpp>

// Ray casting on the mesh, by a "straight walk": from the polygon that holds the start, find the
// edge that the line leaves by, step into the neighbour there, and repeat.

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// How a straight walk ended.
struct WalkEnd {
    Place place{};
    Index wall = none; ///< the edge that stopped it, if any
};

/// Whether the line from the start of `edge` to `to` begins in the edge's polygon.
inline bool faces(const Surface& surface, Index edge, Point to) {
    const Point vertex = surface.startOf(edge);
    return sideOf(vertex, surface.endOf(edge), to) >= 0.0 &&
           sideOf(surface.startOf(surface.previous(edge)), vertex, to) >= 0.0;
}

/// Turns round the vertex that `edge` starts at, to face `to`. Gives the edge from that vertex in
/// the polygon that the line enters, or none. Along a border it takes the cheaper side.
inline Index edgeFacing(const Surface& surface, const Access& access, Index edge, Point to) {
    Index best = none;
    const auto isBetter = [&](Terrain a, Terrain b) {
        return access.costOf(a) != access.costOf(b) ? access.costOf(a) < access.costOf(b) : a < b;
    };
    forEachInFan(surface, access, edge, [&](Index other) {
        if (!faces(surface, other, to)) return;
        if (best == none || isBetter(surface.edges[other].terrain, surface.edges[best].terrain)) {
            best = other;
        }
    });
    return best;
}

/// Of the two walls that meet at a vertex, the one that leads more nearly toward `to`.
inline Index wallFacing(const Surface& surface, const Access& access, Index edge, Point to) {
    const Point vertex = surface.startOf(edge);
    Index best = edge;
    double bestLead = -endless;
    const auto consider = [&](Index wall, Point along) {
        const double lead = dot(along, to - vertex) / length(along);
        if (surface.isOpen(wall, access) || lead <= bestLead) return;
        best = wall;
        bestLead = lead;
    };
    forEachInFan(surface, access, edge, [&](Index other) {
        consider(other, surface.endOf(other) - vertex);
        consider(surface.previous(other), surface.startOf(surface.previous(other)) - vertex);
    });
    return best;
}

/// Where a line leaves a polygon.
struct Exit {
    Index edge = none;     ///< none if the line ends inside
    bool atVertex = false; ///< exactly through the start of `edge`
    double share = 0.0;    ///< of the way along `edge`
};

inline Exit exitOf(const Surface& surface, Index polygon, Point from, Point to) {
    const Polygon& shape = surface.polygons[polygon];
    if (shape.core.holds(to)) return {};
    Index edge = shape.end - 1;
    Point a = surface.startOf(edge);
    double sideA = sideOf(from, to, a);
    Exit fallback;
    for (Index next = shape.first; next < shape.end; edge = next++) {
        const Point b = surface.startOf(next);
        const double sideB = sideOf(from, to, b);
        if (sideOf(a, b, to) < 0.0) {
            if (sideA < 0.0 && sideB > 0.0) return {edge, false, sideA / (sideA - sideB)};
            if (sideA == 0.0 && sideB >= 0.0) return {edge, true};
            if (sideA <= 0.0 && sideB == 0.0) return {next, true};
            // If rounding makes the line miss the polygon, it passes by the nearest vertex.
            const double miss = lesser(std::abs(sideA), std::abs(sideB));
            if (fallback.edge == none || miss < fallback.share) {
                fallback = {std::abs(sideA) < std::abs(sideB) ? edge : next, true, miss};
            }
        }
        a = b;
        sideA = sideB;
    }
    return fallback;
}

/// Follows a straight line over the surface, calling `enter(place)` at each new polygon. The line
/// may touch walls and run along them, but not pass where two meet at a vertex.
inline WalkEnd walk(const Surface& surface, const Access& access, const Place& from, Point to,
                    auto&& enter) {
    Index polygon = from.polygon;
    // A line meets each convex polygon once; the count only guards against rounding.
    for (std::size_t step = 0; step <= surface.polygons.size(); ++step) {
        const Exit exit = exitOf(surface, polygon, from.at, to);
        if (exit.edge == none) return {{to, polygon}};
        Point at = surface.startOf(exit.edge);
        Index entry = none;
        if (exit.atVertex) {
            entry = edgeFacing(surface, access, exit.edge, to);
            if (entry == none) {
                const Index wall = wallFacing(surface, access, exit.edge, to);
                return {{at, surface.edges[wall].polygon}, wall};
            }
        } else {
            at = at + (surface.endOf(exit.edge) - at) * exit.share;
            if (!surface.isOpen(exit.edge, access)) return {{at, polygon}, exit.edge};
            entry = surface.edges[exit.edge].twin;
        }
        polygon = surface.edges[entry].polygon;
        enter(Place{at, polygon});
    }
    return {from, surface.polygons[from.polygon].first};
}

inline WalkEnd walk(const Surface& surface, const Access& access, const Place& from, Point to) {
    return walk(surface, access, from, to, [](const Place&) {});
}

/// Whether two places at one spot, as seen from above, are within a step of each other in height.
inline bool isSameFloor(const Surface& surface, const Place& a, const Place& b) {
    return std::abs(surface.heightAt(a) - surface.heightAt(b)) <= surface.stepHeight;
}

/// Whether a walk ended at `goal`, and not on a floor above or below it.
inline bool arrives(const Surface& surface, const WalkEnd& end, const Place& goal) {
    if (end.wall != none) return false;
    if (end.place.polygon == goal.polygon) return true;
    return surface.depthIn(goal.polygon, goal.at) <= 0.0 && isSameFloor(surface, end.place, goal);
}

/// The polygon round the start of `edge` from which a straight walk gets to `to`, or none. Where a
/// ramp winds over the floor, several face that way.
inline Index polygonToward(const Surface& surface, const Access& access, Index edge,
                           const Place& to) {
    Index found = none;
    forEachInFan(surface, access, edge, [&](Index other) {
        if (found != none || !faces(surface, other, to.at)) return;
        const Place from{surface.startOf(other), surface.edges[other].polygon};
        if (arrives(surface, walk(surface, access, from, to.at), to)) found = from.polygon;
    });
    return found;
}

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
