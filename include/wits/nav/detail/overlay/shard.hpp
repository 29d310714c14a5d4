#pragma once

#include <wits/nav/detail/overlay/outline.hpp>
#include <wits/nav/detail/surface.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// One side of a Shard. It keeps its normal, which the ends of a very short side would not give.
struct ShardSide {
    Point start{};
    Point inward{};      ///< of unit length
    Index beyond = none; ///< the polygon on its other side; none at a wall or a blocker

    double depthOf(Point point) const { return dot(inward, point - start); }
};

/// The least and the most of some numbers.
struct Interval {
    double least = endless;
    double most = -endless;

    void add(double value) {
        least = lesser(least, value);
        most = greater(most, value);
    }
};

/// A convex part of one polygon of the mesh.
struct Shard {
    std::vector<ShardSide> sides{}; ///< anticlockwise; none if nothing is left of it
    Index polygon = none;

    std::size_t size() const { return sides.size(); }
    Point operator[](std::size_t corner) const { return sides[corner].start; }
    Point endOf(std::size_t side) const { return sides[side + 1 < size() ? side + 1 : 0].start; }

    Bounds bounds() const {
        Bounds result;
        for (const ShardSide& side : sides) result.add(side.start);
        return result;
    }

    /// Positive inside, negative outside.
    double depthOf(Point point) const {
        double depth = endless;
        for (const ShardSide& side : sides) depth = lesser(depth, side.depthOf(point));
        return depth;
    }

    Point middle() const {
        Point sum;
        for (const ShardSide& side : sides) sum = sum + side.start;
        return sum * (1.0 / static_cast<double>(size()));
    }

    Point closestTo(Point point) const {
        Point best = point;
        double bestSquare = endless;
        for (std::size_t i = 0; i < size(); ++i) {
            if (sides[i].depthOf(point) >= 0.0) continue;
            const Point candidate = closestOnSegment(sides[i].start, endOf(i), point);
            const double square = dot(candidate - point, candidate - point);
            if (square < bestSquare) best = candidate;
            bestSquare = lesser(bestSquare, square);
        }
        return best;
    }

    /// How far left of a line its corners are.
    Interval spanAcross(const ShardSide& line) const {
        Interval span;
        for (const ShardSide& side : sides) span.add(line.depthOf(side.start));
        return span;
    }

    /// Whether one of its sides shares more than `slack` of its length with another shard. Both
    /// sides of a border come from one line, so their normals are exactly opposite.
    bool touches(std::size_t side, const Shard& other, double slack) const {
        const ShardSide& mine = sides[side];
        const auto along = [&](Point point) { return cross(point - mine.start, mine.inward); };
        for (std::size_t i = 0; i < other.size(); ++i) {
            if (other.sides[i].inward != mine.inward * -1.0) continue;
            const double from = greater(along(other.endOf(i)), 0.0);
            const double to = lesser(along(other[i]), along(endOf(side)));
            if (to - from > slack && std::abs(mine.depthOf(other[i])) <= slack) return true;
        }
        return false;
    }
};

inline Shard shardOf(const Surface& surface, Index polygon) {
    const Polygon& shape = surface.polygons[polygon];
    Shard shard{.polygon = polygon};
    shard.sides.reserve(shape.end - shape.first);
    for (Index edge = shape.first; edge < shape.end; ++edge) {
        const Point start = surface.startOf(edge);
        const Index twin = surface.edges[edge].twin;
        shard.sides.push_back({start, leftOf(surface.endOf(edge) - start),
                               twin == none ? none : surface.edges[twin].polygon});
    }
    return shard;
}

/// The part of a shard on the inner side of a line (Sutherland and Hodgman). Corners within
/// `slack` of the line count as on it, so that no part is thinner than that. Unlike the builder's
/// `leftPart`, it does not round corners to floats, and each side keeps the normal of its line.
inline Shard clipped(const Shard& shard, const ShardSide& line, double slack) {
    const auto [least, most] = shard.spanAcross(line);
    if (most <= slack) return {.polygon = shard.polygon};
    if (least >= -slack) return shard;
    Shard part{.polygon = shard.polygon};
    part.sides.reserve(shard.size() + 1);
    for (std::size_t i = 0; i < shard.size(); ++i) {
        const ShardSide& side = shard.sides[i];
        const double from = line.depthOf(side.start);
        const double to = line.depthOf(shard.endOf(i));
        if (from >= -slack) {
            const ShardSide& onward = from <= slack && to < -slack ? line : side;
            part.sides.push_back({side.start, onward.inward, onward.beyond});
        }
        if (lesser(from, to) >= -slack || greater(from, to) <= slack) continue;
        const ShardSide& onward = from > to ? line : side;
        part.sides.push_back({side.start + (shard.endOf(i) - side.start) * (from / (from - to)),
                              onward.inward, onward.beyond});
    }
    return part;
}

/// Whether a shard reaches more than `slack` into the convex shape that some lines bound.
inline bool overlaps(const Shard& shard, const Shard& shape, double slack) {
    const auto parts = [slack](const Shard& one, const Shard& other) {
        for (const ShardSide& side : one.sides) {
            if (other.spanAcross(side).most <= slack) return true;
        }
        return false;
    };
    return !parts(shape, shard) && !parts(shard, shape);
}

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
