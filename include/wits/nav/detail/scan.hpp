#pragma once

#include <wits/nav/detail/pivots.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// A clear straight line to a pivot.
struct Sightline {
    Index to = none;
    float length = 0.f;
    Terrain terrain = 0;       ///< all that it crosses
    std::uint16_t leaves = 0;  ///< its bearing at the pivot that it starts from, if any
    std::uint16_t arrives = 0; ///< the bearing from `to` back along it
};

/// The directions between two rays, both included, about to enter a polygon.
struct Cone {
    Point right{};
    Point left{};
    Index entry = none; ///< the polygon's edge that it comes in by
    Terrain terrain = 0;
};

/// Finds the pivots that a point sees, by pushing narrowing cones from polygon to polygon. That
/// follows the mesh's own connections, so it also works on stacked floors. Cones of no width are
/// dropped: whatever pinched one is a pivot itself, and a path can go straight on from there.
template <class Visit>
class Scan {
public:
    /// Calls `visit(sightline)` for each pivot seen; for walkers on even ground, only for those
    /// that the line is tangent to. `stack` needs a cone for each edge of the surface.
    Scan(const Surface& surface, const Pivots& pivots, const Access& access, std::span<Cone> stack,
         Visit visit)
        : surface_(surface), pivots_(pivots), access_(access), stack_(stack), visit_(visit) {}

    /// Looks all round.
    void from(const Place& place) {
        origin_ = place.at;
        base_ = 0;
        const Polygon& polygon = surface_.polygons[place.polygon];
        for (Index edge = polygon.first; edge < polygon.end; ++edge) {
            if (surface_.startOf(edge) != origin_) continue;
            forEachInFan(surface_, access_, edge,
                         [&](Index home) { lookOutOf(surface_.edges[home].polygon); });
            return;
        }
        const Index underfoot = lookOutOf(place.polygon);
        if (underfoot != none && surface_.isOpen(underfoot, access_)) {
            lookOutOf(surface_.edges[surface_.edges[underfoot].twin].polygon);
        }
    }

    /// Looks between two bearings of a pivot's fan.
    void from(const Pivot& pivot, Bearing low, Bearing high) {
        origin_ = pivot.at;
        base_ = pivot.from;
        Index edge = pivot.edge;
        for (Index i = 0; i < pivot.fanSize && base_ <= high;
             ++i, edge = surface_.turnedLeft(edge)) {
            const Point farSide = surface_.startOf(surface_.previous(edge)) - origin_;
            const Bearing end = bearingFrom(base_, farSide);
            if (end >= low) {
                const Cone cone{low - 1 > base_ ? directionOf(low - 1)
                                                : surface_.endOf(edge) - origin_,
                                high + 2 < end ? directionOf(high + 2) : farSide, edge,
                                surface_.edges[edge].terrain};
                spread(cone, edge);
                drain();
            }
            base_ = end;
        }
    }

    /// How many polygons it has crossed.
    std::size_t steps() const { return steps_; }

private:
    /// For a polygon that holds the origin. Returns an edge that the origin lies inside, if any.
    Index lookOutOf(Index home) {
        const Polygon& polygon = surface_.polygons[home];
        Index underfoot = none;
        seeLinkEnds(home, {.terrain = polygon.terrain});
        for (Index edge = polygon.first; edge < polygon.end; ++edge) {
            const Point a = surface_.startOf(edge) - origin_;
            const Point b = surface_.endOf(edge) - origin_;
            if (a != Point{}) see(surface_.edges[edge], a, polygon.terrain);
            if (cross(a, b) > 0.0) push(surface_.edges[edge], a, b, polygon.terrain);
            else if (dot(a, b) < 0.0) underfoot = edge;
        }
        drain();
        return underfoot;
    }

    void drain() {
        while (size_ > 0) {
            const Cone cone = stack_[--size_];
            spread(cone, surface_.edges[cone.entry].next);
        }
    }

    /// Shares a cone out among a polygon's edges, from `first` round to the cone's entry.
    void spread(const Cone& cone, Index first) {
        ++steps_;
        const Edge* edges = surface_.edges.data();
        const Edge* edge = edges + first;
        seeLinkEnds(edge->polygon, cone);
        Point right = cone.right;
        Point end = edges[edge->next].start.at() - origin_;
        const auto advance = [&] {
            edge = edges + edge->next;
            end = edges[edge->next].start.at() - origin_;
        };
        for (; edge->next != cone.entry && cross(right, end) <= 0.0; advance()) {
            if (cross(right, end) == 0.0) see(edges[edge->next], end, cone.terrain);
        }
        for (; edge->next != cone.entry && cross(cone.left, end) < 0.0; advance()) {
            push(*edge, right, end, cone.terrain);
            see(edges[edge->next], end, cone.terrain);
            right = end;
        }
        push(*edge, right, cone.left, cone.terrain);
        for (; edge->next != cone.entry && cross(cone.left, end) == 0.0; advance()) {
            see(edges[edge->next], end, cone.terrain);
        }
    }

    void push(const Edge& exit, Point right, Point left, Terrain terrain) {
        if (exit.twin == none || size_ == stack_.size() || cross(right, left) <= 0.0) return;
        const Terrain beyond = surface_.edges[exit.twin].terrain;
        if (beyond != exit.terrain) {
            if (!access_.allows(beyond)) return;
            terrain = combined(terrain, beyond);
        }
        stack_[size_++] = {right, left, exit.twin, terrain};
    }

    void see(const Edge& vertex, Point offset, Terrain terrain) {
        for (Index i = vertex.sector; i != none; i = pivots_.sectors[i].next) {
            const Sector& sector = pivots_.sectors[i];
            const Pivot& pivot = pivots_.all[sector.pivot];
            const Bearing back = bearingFrom(sector.base, offset * -1.0);
            if (!pivot.isTangent(back) && !access_.hasUnevenCosts()) continue;
            report(sector.pivot, offset, terrain | (pivot.conditional ? conditionalBit : 0), back);
        }
    }

    void seeLinkEnds(Index polygon, const Cone& cone) {
        if (pivots_.linkEnds.empty()) return;
        for (const Index end : pivots_.linkEnds[polygon]) {
            const Point offset = pivots_.all[end].at - origin_;
            if (cross(cone.right, offset) >= 0.0 && cross(cone.left, offset) <= 0.0) {
                report(end, offset, cone.terrain, 0);
            }
        }
    }

    void report(Index pivot, Point offset, Terrain terrain, Bearing back) {
        const Bearing leaves = base_ == 0 ? 0 : bearingFrom(base_, offset);
        visit_(Sightline{pivot, static_cast<float>(length(offset)), terrain,
                         static_cast<std::uint16_t>(leaves), static_cast<std::uint16_t>(back)});
    }

    const Surface& surface_;
    const Pivots& pivots_;
    const Access& access_;
    std::span<Cone> stack_;
    Visit visit_;
    Point origin_{};
    Bearing base_ = 0; ///< of the fan's polygon being looked through; 0 away from a pivot
    std::size_t size_ = 0;
    std::size_t steps_ = 0;
};

inline Place placeOf(const Surface& surface, const Pivot& pivot) {
    return {pivot.at, surface.edges[pivot.edge].polygon};
}

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
