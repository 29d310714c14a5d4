#pragma once

#include <wits/nav/detail/builder/seams.hpp>
#include <wits/nav/detail/builder/soup.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// A constrained Delaunay triangulation of a surface, as seen from above, that can be changed
/// locally. The constraints are its Seams. Polygons are cut up by ear clipping, and `improve` flips
/// the other sides. Triangle n has the sides 3n to 3n + 2. Every change follows the triangles' own
/// connections, so stacked floors need no special care.
class Triangulation {
public:
    /// The triangles round a vertex that lie between two seams, or all if no seam meets it. It
    /// stands for the vertex, which may have another height across a seam.
    struct Wedge {
        Vertex vertex{};
        Index source = none; ///< an edge of the surface that starts in it
    };

    struct Side {
        Index wedge = none; ///< that it starts at; none once its triangle is gone
        Index twin = none;
        float drift = 0.f; ///< of a seam: how far it may be from the edges that it stands for
        bool isSeam = false;
    };

    std::vector<Wedge> wedges{};
    std::vector<Side> sides{};

    /// It is left empty if rounding has made a polygon impossible to cut up.
    Triangulation(const Surface& surface, const Seams& seams) : budget_(surface.edges.size()) {
        std::vector<Side> outer(surface.edges.size());
        for (Index edge = 0; edge < outer.size(); ++edge) {
            outer[edge].isSeam = seams.has(edge);
            if (outer[edge].wedge != none) continue;
            seams.forEachInWedge(edge, [&](Index other) { outer[other].wedge = sizeOf(wedges); });
            wedges.push_back({surface.edges[edge].start, edge});
        }
        sides.reserve(3 * (outer.size() - 2 * surface.polygons.size()));
        if (!cutUp(surface, outer)) sides.clear();
    }

    static Index next(Index side) { return side % 3 == 2 ? side - 2 : side + 1; }
    static Index previous(Index side) { return side % 3 == 0 ? side + 2 : side - 1; }
    Point startOf(Index side) const { return wedges[sides[side].wedge].vertex.at(); }
    Point endOf(Index side) const { return startOf(next(side)); }

    /// Overwrites a side, and tells its twin.
    void put(Index slot, Side side) {
        sides[slot] = side;
        if (side.twin != none) sides[side.twin].twin = slot;
    }

    /// Lawson's flips, spreading from these sides until the triangles are Delaunay: as far from
    /// thin as the seams allow.
    void improve(std::vector<Index>& doubtful) {
        while (!doubtful.empty()) {
            const Index side = doubtful.back();
            doubtful.pop_back();
            if (sides[side].wedge == none || sides[side].isSeam || !gainsByFlip(side)) continue;
            if (!budget_.spend(10)) continue;
            const Index twin = sides[side].twin;
            flip(side, twin);
            doubtful.insert(doubtful.end(), {side, twin, next(side), next(twin)});
        }
    }

private:
    /// A side of what is left of a polygon, and the edge of the surface that it is, if any.
    struct Open {
        Side side{};
        Index edge = none;
    };

    bool cutUp(const Surface& surface, std::span<const Side> outer) {
        std::vector<Index> slots(outer.size(), none);
        const auto add = [&](Open open) {
            if (open.edge != none) {
                slots[open.edge] = sizeOf(sides);
                const Index twin = surface.edges[open.edge].twin;
                open.side.twin = twin == none ? none : slots[twin];
            }
            sides.emplace_back();
            put(sizeOf(sides) - 1, open.side);
        };
        std::vector<Open> ring;
        for (const Polygon& polygon : surface.polygons) {
            ring.clear();
            for (Index edge = polygon.first; edge < polygon.end; ++edge)
                ring.push_back({outer[edge], edge});
            while (ring.size() > 3) {
                if (!turnToEar(ring)) return false;
                for (const Open& open : {ring[0], ring[1], Open{{ring[2].side.wedge}}}) add(open);
                ring[1] = {{ring[0].side.wedge, sizeOf(sides) - 1}};
                ring.erase(ring.begin());
            }
            for (const Open& open : ring) add(open);
        }
        return true;
    }

    /// Rotates a convex outline until its first three corners have some area, and so has the rest.
    bool turnToEar(std::vector<Open>& ring) const {
        const auto at = [&](std::size_t i) { return wedges[ring[i].side.wedge].vertex.at(); };
        for (std::size_t turn = 0; turn < ring.size(); ++turn) {
            if (sideOf(at(0), at(1), at(2)) > 0.0 && sideOf(at(0), at(2), at(3)) > 0.0) return true;
            std::rotate(ring.begin(), ring.begin() + 1, ring.end());
        }
        return false;
    }

    /// Whether the two angles that face a side add up to clearly more than a half circle.
    bool gainsByFlip(Index side) const {
        const Point a = startOf(side);
        const Point b = endOf(side);
        const Point left = startOf(previous(side));
        const Point right = startOf(previous(sides[side].twin));
        const double first = dot(a - left, b - left) * sideOf(b, a, right);
        const double second = dot(a - right, b - right) * sideOf(a, b, left);
        return first + second < -1e-9 * (std::abs(first) + std::abs(second)) &&
               sideOf(right, b, left) > 0.0 && sideOf(left, a, right) > 0.0;
    }

    void flip(Index side, Index twin) {
        const Side afterSide = sides[next(side)];
        const Side beforeSide = sides[previous(side)];
        const Side afterTwin = sides[next(twin)];
        const Side beforeTwin = sides[previous(twin)];
        put(side, beforeTwin);
        put(next(side), afterSide);
        put(twin, beforeSide);
        put(next(twin), afterTwin);
        sides[previous(side)] = {beforeSide.wedge, previous(twin)};
        sides[previous(twin)] = {beforeTwin.wedge, previous(side)};
    }

    Budget budget_;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
