#pragma once

#include <wits/nav/detail/access.hpp>
#include <wits/nav/detail/box_tree.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// A half-edge: one side of a polygon, which lies to its left. It also stands for the vertex that
/// it starts at.
struct Edge {
    Vertex start{};
    Index next = none;
    Index twin = none; ///< the same side of the neighbouring polygon; none at a wall
    Index polygon = none;
    Index sector = none; ///< the first entry in `Pivots::sectors`, if paths can bend at the vertex
    Terrain terrain = 0; ///< the polygon's, repeated so that a scan reads only edges
};

/// The slope of a face.
struct Plane {
    Vertex centre{};
    float riseX = 0.f;
    float riseY = 0.f;

    double heightAt(Point point) const {
        const Point rise{static_cast<double>(riseX), static_cast<double>(riseY)};
        return centre.level() + dot(rise, point - centre.at());
    }
};

/// A rectangle that lies well inside a polygon, so that a point in it needs no test against edges.
/// It is empty by default.
struct Core {
    glm::vec2 low{0.f};
    glm::vec2 high{0.f};

    bool holds(Point point) const {
        return point.x > double{low.x} && point.x < double{high.x} && point.y > double{low.y} &&
               point.y < double{high.y};
    }
};

/// Anticlockwise, and exactly convex as seen from above. It is flat unless it has a relief: finer
/// facets beneath it that give the heights.
struct Polygon {
    Index first = 0; ///< its edges run from here to before `end`
    Index end = 0;
    Plane plane{};
    float lowest = 0.f;
    float highest = 0.f;
    Terrain terrain = 0;
    Index region = none;
    Index relief = none; ///< in `Surface::reliefs`; `plane` then only roughly fits the ground
    Core core{};

    /// The height of its plane, kept between `lowest` and `highest`. It ignores any relief.
    double heightAt(Point point) const {
        return clamped(plane.heightAt(point), static_cast<double>(lowest),
                       static_cast<double>(highest));
    }
};

/// A point and a polygon that holds it, on its border or inside.
struct Place {
    Point at{};
    Index polygon = none;
};

/// Convex polygons joined edge to edge: a half-edge mesh.
struct Tiling {
    std::vector<Edge> edges{};
    std::vector<Polygon> polygons{};

    Point startOf(Index edge) const { return edges[edge].start.at(); }
    Point endOf(Index edge) const { return startOf(edges[edge].next); }
    Terrain terrainAt(const Place& place) const { return polygons[place.polygon].terrain; }

    Index previous(Index edge) const {
        const Polygon& polygon = polygons[edges[edge].polygon];
        return (edge == polygon.first ? polygon.end : edge) - 1;
    }

    /// The edge from the same vertex in the next polygon anticlockwise, or none at a wall.
    Index turnedLeft(Index edge) const { return edges[previous(edge)].twin; }

    /// The same, clockwise.
    Index turnedRight(Index edge) const {
        return edges[edge].twin == none ? none : edges[edges[edge].twin].next;
    }

    /// The edge of a place's polygon that starts exactly there, or none.
    Index edgeFrom(const Place& place) const {
        for (Index edge = polygons[place.polygon].first; edge < polygons[place.polygon].end;
             ++edge) {
            if (startOf(edge) == place.at) return edge;
        }
        return none;
    }

    /// Whether a polygon lies beyond this edge, and the walker may enter it.
    bool isOpen(Index edge, const Access& access) const {
        return edges[edge].twin != none && access.allows(edges[edges[edge].twin].terrain);
    }

    /// Positive inside the polygon, zero on its border, negative outside. It is not a distance.
    double depthIn(Index polygon, Point point) const {
        const Polygon& shape = polygons[polygon];
        double depth = endless;
        Point a = startOf(shape.end - 1);
        for (Index edge = shape.first; edge < shape.end; ++edge) {
            const Point b = startOf(edge);
            depth = lesser(depth, sideOf(a, b, point));
            a = b;
        }
        return depth;
    }

    /// The polygon's nearest point as seen from above. Rounding may leave it just outside.
    Point closestIn(Index polygon, Point point) const {
        const Polygon& shape = polygons[polygon];
        if (shape.core.holds(point)) return point;
        Point best = point;
        double bestSquare = endless;
        Point a = startOf(shape.end - 1);
        for (Index edge = shape.first; edge < shape.end; ++edge) {
            const Point b = startOf(edge);
            if (sideOf(a, b, point) < 0.0) {
                const Point candidate = closestOnSegment(a, b, point);
                const double square = dot(candidate - point, candidate - point);
                if (square < bestSquare) best = candidate;
                bestSquare = lesser(bestSquare, square);
            }
            a = b;
        }
        return best;
    }

    /// The mean of the vertices, which is strictly inside.
    Point middleOf(Index polygon) const {
        const Polygon& shape = polygons[polygon];
        Point sum;
        for (Index edge = shape.first; edge < shape.end; ++edge) sum = sum + startOf(edge);
        return sum * (1.0 / (shape.end - shape.first));
    }

    /// A point computed on a polygon's border, moved in by far less than a float can show, yet far
    /// enough that rounding in double cannot put it on the wrong side of anything.
    Place tuckedIn(const Place& place) const {
        const Point middle = middleOf(place.polygon);
        double share = 0x1p-30;
        for (int attempt = 0; attempt < 6; ++attempt, share *= 32.0) {
            const Point moved = place.at + (middle - place.at) * share;
            if (depthIn(place.polygon, moved) > 0.0) return {moved, place.polygon};
        }
        return {middle, place.polygon};
    }

    /// The polygon's box, shrunk about its centre until it fits with room to spare for rounding.
    Core coreOf(Index polygon, const Box& box) const {
        const Point half = (box.high.at() - box.low.at()) * 0.5;
        const Point centre = box.low.at() + half;
        double scale = 1.0;
        for (Index edge = polygons[polygon].first; edge < polygons[polygon].end; ++edge) {
            const Point along = endOf(edge) - startOf(edge);
            const double reach = std::abs(along.x) * half.y + std::abs(along.y) * half.x;
            scale = lesser(scale, sideOf(startOf(edge), endOf(edge), centre) / reach);
        }
        const double room = 0x1p-20 * (length(centre) + length(half));
        const Point inner = half * scale - Point{room, room};
        return {{centre.x - inner.x, centre.y - inner.y}, {centre.x + inner.x, centre.y + inner.y}};
    }

    /// The bounding box of each polygon.
    std::vector<Box> boxes() const {
        std::vector<Box> result(polygons.size());
        for (const Edge& edge : edges) result[edge.polygon].add(edge.start);
        for (Index i = 0; i < polygons.size(); ++i) {
            result[i].low.height = polygons[i].lowest;
            result[i].high.height = polygons[i].highest;
        }
        return result;
    }
};

/// Calls `visit(edge)` for the edge that leaves a vertex in each polygon round it that a walker in
/// `edge`'s polygon can turn into.
inline void forEachInFan(const Tiling& tiling, const Access& access, Index edge, auto&& visit) {
    const auto isFree = [&](Index other) {
        return other != none && access.allows(tiling.edges[other].terrain);
    };
    visit(edge);
    Index other = tiling.turnedLeft(edge);
    for (; other != edge && isFree(other); other = tiling.turnedLeft(other)) visit(other);
    if (other == edge) return;
    other = tiling.turnedRight(edge);
    for (; other != edge && isFree(other); other = tiling.turnedRight(other)) visit(other);
}

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
