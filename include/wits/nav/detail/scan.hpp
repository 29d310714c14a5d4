#pragma once

#include <wits/nav/detail/dead_ends.hpp>
#include <wits/nav/detail/horizon.hpp>

#include <utility>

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

/// A vertex with pivots that a scan has seen, and has yet to report.
struct Glimpse {
    Point offset{}; ///< from the origin of the scan
    Index sector = none;
    Terrain terrain = 0;
};

/// A scan's working memory.
struct ScanSpace {
    static constexpr std::size_t batch = 64;
    static constexpr std::uint64_t unlimited = ~std::uint64_t{0};

    ScanSpace() = default;

    /// The waiting cones do not overlap, and a vertex lies between any two. So their number is
    /// bounded by that of the edges, and the queue never has to grow.
    explicit ScanSpace(const Surface& surface)
        : cones(surface.edges.size() / 2 + 16), lines(batch) {
        Index mostEdges = 0;
        for (const Polygon& shape : surface.polygons)
            mostEdges = greater(mostEdges, shape.end - shape.first);
        glimpses.resize(batch + mostEdges + 1);
    }

    std::vector<Cone> cones{};
    std::vector<Glimpse> glimpses{}; ///< a batch, and what one more polygon can add
    std::vector<Sightline> lines{};
    std::uint64_t allowance = unlimited; ///< polygons that scans may still cross; then they stop
};

/// Where a scan appends to its queue of cones and its list of glimpses. No processor can predict
/// what a cone will meet, so nothing here branches on it: each result is written past the end of
/// its list, which then grows by 0 or 1.
struct ScanLists {
    const Edge* edges = nullptr;
    Index lastEdge = 0;
    Scope scope{};
    Cone* firstCone = nullptr; ///< the queue is a ring buffer from here to `endOfCones`
    Cone* endOfCones = nullptr;
    Cone* tail = nullptr;
    Glimpse* nextGlimpse = nullptr;

    Cone* wrapped(Cone* slot) const { return slot == endOfCones ? firstCone : slot; }

    void pushIf(bool wanted, const Edge& exit, const Point& right, const Point& left,
                Terrain terrain) {
        const Index entry = lesser(exit.twin, lastEdge); // any edge will do for a wall
        *tail = {right, left, entry, terrain};
        const bool leadsOn = both(exit.twin != none, scope.hasPolygon(edges[entry].polygon));
        tail = wrapped(tail + std::size_t{both(wanted, leadsOn)});
    }

    void noteIf(bool seen, const Edge& vertex, const Point& offset, Terrain terrain) {
        *nextGlimpse = {offset, vertex.sector, terrain};
        nextGlimpse += std::size_t{both(seen, vertex.sector != none)};
    }

    /// Splits a cone that has entered a polygon into one for each edge that it leaves by, and notes
    /// the vertices inside it. From the entry on, the edges run from the cone's right to its left.
    void spread(const Cone& cone, Point origin) {
        ScanLists lists = *this; // a copy, which the compiler knows that no store can change
        const Edge* edge = lists.edges + edges[cone.entry].next;
        std::array<Point, 2> rights{cone.right, cone.right};
        std::array<Point, 2> lefts{cone.left, cone.left};
        bool startsInside = false; // whether the edge starts left of the right ray
        bool startsBefore = true;  // and right of the left ray
        while (edge->next != cone.entry) {
            const Edge* next = lists.edges + edge->next;
            const Point end = next->start.at() - origin;
            const double pastRight = cross(cone.right, end);
            const double pastLeft = cross(cone.left, end);
            lefts[1] = end;
            lists.pushIf(both(startsBefore, pastRight > 0.0), *edge, rights[startsInside],
                         lefts[pastLeft < 0.0], cone.terrain);
            lists.noteIf(both(pastRight >= 0.0, pastLeft <= 0.0), *next, end, cone.terrain);
            rights[1] = end;
            startsInside = pastRight > 0.0;
            startsBefore = pastLeft < 0.0;
            edge = next;
        }
        lists.pushIf(startsBefore, *edge, rights[startsInside], cone.left, cone.terrain);
        tail = lists.tail;
        nextGlimpse = lists.nextGlimpse;
    }
};

/// Triangular expansion, on convex polygons: finds the pivots that a point sees. A cone of view
/// goes out through each edge of the point's polygon. In every polygon that it enters, it is split
/// among the far edges, and the parts that meet a wall end there.
///
/// That follows the mesh's own connections, so it also works on stacked floors. Cones of no width
/// are dropped: the vertex that closed one is a pivot itself, and a path can go straight on from
/// there.
template <class Visit>
class Scan {
public:
    /// Calls `visit(sightline)` for each pivot seen that the line is tangent to.
    Scan(const Surface& surface, const Pivots& pivots, const Access& access, const Scope& scope,
         const Horizon& horizon, ScanSpace& space, Visit visit)
        : surface_(surface), pivots_(pivots), access_(access), horizon_(horizon), space_(space),
          visit_(visit), lists_{surface.edges.data(),
                                sizeOf(surface.edges) - 1,
                                scope,
                                space.cones.data(),
                                space.cones.data() + space.cones.size(),
                                space.cones.data(),
                                space.glimpses.data()} {}

    /// Looks all round.
    void from(const Place& place) {
        origin_ = place.at;
        base_ = 0;
        if (const Index edge = surface_.edgeFrom(place); edge != none) {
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
        base_ = pivot.fan.from;
        Index edge = pivot.edge;
        for (Index i = 0; i < pivot.fanSize && base_ <= high;
             ++i, edge = surface_.turnedLeft(edge)) {
            const Point farSide = surface_.startOf(surface_.previous(edge)) - origin_;
            const Bearing end = bearingFrom(base_, farSide);
            if (end >= low) {
                lookOutOfCorner(
                    {low - 1 > base_ ? directionOf(low - 1) : surface_.endOf(edge) - origin_,
                     high + 2 < end ? directionOf(high + 2) : farSide, edge,
                     surface_.edges[edge].terrain});
            }
            base_ = end;
        }
    }

    /// Makes it report the landmarks that it sees, tangent or not.
    void takeLandmarks() { takesLandmarks_ = true; }

    /// How many polygons it has crossed.
    std::size_t steps() const { return steps_; }

    /// Whether the horizon has hidden anything.
    bool wasClipped() const { return clipped_; }

private:
    /// Looks out through all edges of a polygon that holds the origin. Returns the edge that the
    /// origin lies on, between its ends, or none.
    Index lookOutOf(Index home) {
        const Polygon& polygon = surface_.polygons[home];
        Index underfoot = none;
        seeLinkEnds(home, {.terrain = polygon.terrain});
        for (Index edge = polygon.first; edge < polygon.end; ++edge) {
            const Point a = surface_.startOf(edge) - origin_;
            const Point b = surface_.endOf(edge) - origin_;
            lists_.noteIf(a != Point{}, surface_.edges[edge], a, polygon.terrain);
            lists_.pushIf(cross(a, b) > 0.0, surface_.edges[edge], a, b, polygon.terrain);
            if (cross(a, b) <= 0.0 && dot(a, b) < 0.0) underfoot = edge;
        }
        drain();
        return underfoot;
    }

    /// Looks through one cone from a corner of a polygon: `cone.entry` is the edge that starts at
    /// the origin. The cone may be a half circle wide.
    void lookOutOfCorner(const Cone& cone) {
        seeLinkEnds(surface_.edges[cone.entry].polygon, cone);
        for (Index edge = surface_.edges[cone.entry].next; edge != cone.entry;
             edge = surface_.edges[edge].next) {
            const Point a = surface_.startOf(edge) - origin_;
            const Point b = surface_.endOf(edge) - origin_;
            const bool startsInside = cross(cone.right, a) > 0.0;
            const bool endsInside = cross(cone.left, b) < 0.0;
            const bool overlaps = (startsInside || cross(cone.right, b) > 0.0) &&
                                  (endsInside || cross(cone.left, a) < 0.0);
            lists_.noteIf(cross(cone.right, a) >= 0.0 && cross(cone.left, a) <= 0.0,
                          surface_.edges[edge], a, cone.terrain);
            lists_.pushIf(overlaps && cross(a, b) > 0.0, surface_.edges[edge],
                          startsInside ? a : cone.right, endsInside ? b : cone.left, cone.terrain);
        }
        drain();
    }

    /// Follows the queued cones to their ends. First in, first out lets the processor overlap them,
    /// since the next cone seldom depends on the last.
    void drain() {
        std::uint64_t allowance = space_.allowance;
        for (Cone* head = lists_.firstCone; head != lists_.tail && allowance > 0;) {
            Cone cone = *head;
            head = lists_.wrapped(head + 1);
            const Edge& entry = surface_.edges[cone.entry];
            if (horizon_.hides(entry.start.at(), surface_.startOf(entry.next))) {
                clipped_ = true;
                continue;
            }
            if (entry.terrain != cone.terrain) {
                if (!access_.allows(entry.terrain)) continue;
                cone.terrain = combined(cone.terrain, entry.terrain);
            }
            seeLinkEnds(entry.polygon, cone);
            if (glimpsed().size() >= ScanSpace::batch) reportGlimpses();
            lists_.spread(cone, origin_);
            --allowance;
        }
        steps_ += static_cast<std::size_t>(std::exchange(space_.allowance, allowance) - allowance);
        lists_.tail = lists_.firstCone;
        reportGlimpses();
    }

    std::span<const Glimpse> glimpsed() const {
        return {space_.glimpses.data(), lists_.nextGlimpse};
    }

    /// Turns the glimpses into sightlines, and visits those that are wanted.
    void reportGlimpses() {
        std::size_t count = 0;
        const auto flush = [&] {
            for (std::size_t i = 0; i < count; ++i) visit_(space_.lines[i]);
            count = 0;
        };
        for (const Glimpse& glimpse : glimpsed()) {
            const Bearing heading = bearingOf(glimpse.offset);
            const auto size = static_cast<float>(length(glimpse.offset));
            const auto leaves = static_cast<std::uint16_t>(bearingFrom(base_, heading));
            for (Index i = glimpse.sector; i != none; i = pivots_.sectors[i].next) {
                const Sector& sector = pivots_.sectors[i];
                const Bearing back = bearingFrom(sector.base, heading + halfCircle);
                space_.lines[count] = {sector.pivot, size,
                                       glimpse.terrain | (sector.conditional ? conditionalBit : 0),
                                       leaves, static_cast<std::uint16_t>(back)};
                const bool isWanted = both(takesLandmarks_, sector.isLandmark);
                count += std::size_t{either(isWanted, sector.fan.isTangent(back))};
                if (count == ScanSpace::batch) flush();
            }
        }
        flush();
        lists_.nextGlimpse = space_.glimpses.data();
    }

    void seeLinkEnds(Index polygon, const Cone& cone) {
        if (pivots_.linkEnds.empty()) return;
        for (const Index end : pivots_.linkEnds[polygon]) {
            const Point offset = pivots_.all[end].at - origin_;
            if (cross(cone.right, offset) < 0.0 || cross(cone.left, offset) > 0.0) continue;
            const Bearing leaves = offset == Point{} ? 0 : bearingFrom(base_, offset);
            visit_(Sightline{end, static_cast<float>(length(offset)), cone.terrain,
                             static_cast<std::uint16_t>(leaves)});
        }
    }

    const Surface& surface_;
    const Pivots& pivots_;
    const Access& access_;
    Horizon horizon_;
    ScanSpace& space_;
    Visit visit_;
    ScanLists lists_;
    Point origin_{};
    Bearing base_ = 0; ///< what bearings are unwrapped from: where the polygon in hand starts
    std::size_t steps_ = 0;
    bool clipped_ = false;
    bool takesLandmarks_ = false;
};

inline Place placeOf(const Surface& surface, const Pivot& pivot) {
    return {pivot.at, surface.edges[pivot.edge].polygon};
}

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
