#pragma once

#include <wits/nav/detail/builder/seams.hpp>
#include <wits/nav/detail/builder/soup.hpp>
#include <wits/nav/detail/scratch.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// Gives the polygons of a coarse surface their heights, from the flat facets that it was made of.
/// Those under a polygon are found by a flood from its corners, which stays on its own floor.
class ReliefFinder {
public:
    ReliefFinder(Surface& facets, const Seams& seams, Surface& coarse)
        : facets_(facets), seams_(seams), coarse_(coarse), boxes_(facets.boxes()),
          under_(facets.polygons.size()), budget_(facets.edges.size()) {}

    /// `sources` has, for each coarse edge, a facet's edge that starts in the same wedge. False if
    /// polygons and facets cross one another too often.
    bool find(std::span<const Index> sources) {
        for (Index index = 0; index < coarse_.polygons.size(); ++index) {
            Polygon& polygon = coarse_.polygons[index];
            under_.clear();
            for (Index edge = polygon.first; edge < polygon.end; ++edge) {
                seams_.forEachInWedge(sources[edge], [&](Index other) {
                    const Index facet = facets_.edges[other].polygon;
                    if (budget_.spend(10) && overlaps(polygon, facet)) under_.add(facet);
                });
            }
            // A sliver along a straightened wall may lie just beside every facet.
            if (under_.size() == 0) under_.add(facets_.edges[sources[polygon.first]].polygon);
            flood(polygon);
            if (!budget_.spend(std::size_t{50} * under_.size())) return false;
            setHeights(polygon);
            for (const Index facet : under_.items()) facets_.polygons[facet].region = index;
        }
        return true;
    }

private:
    /// Whether some corner of a polygon is strictly left of a line.
    static bool reachesLeftOf(const Surface& surface, const Polygon& polygon, Point a, Point b) {
        for (Index edge = polygon.first; edge < polygon.end; ++edge) {
            if (sideOf(a, b, surface.startOf(edge)) > 0.0) return true;
        }
        return false;
    }

    /// By the separating axis theorem; touching is not enough.
    bool overlaps(const Polygon& polygon, Index facet) const {
        const auto meets = [](const Surface& own, const Polygon& shape, const Surface& others,
                              const Polygon& other) {
            for (Index edge = shape.first; edge < shape.end; ++edge) {
                if (!reachesLeftOf(others, other, own.startOf(edge), own.endOf(edge))) return false;
            }
            return true;
        };
        return meets(coarse_, polygon, facets_, facets_.polygons[facet]) &&
               meets(facets_, facets_.polygons[facet], coarse_, polygon);
    }

    /// Whether a facet's edge passes through the inside of a polygon.
    bool enters(const Polygon& polygon, Index facetEdge) const {
        const Point a = facets_.startOf(facetEdge);
        const Point b = facets_.endOf(facetEdge);
        for (Index edge = polygon.first; edge < polygon.end; ++edge) {
            const Point from = coarse_.startOf(edge);
            const Point to = coarse_.endOf(edge);
            if (sideOf(from, to, a) <= 0.0 && sideOf(from, to, b) <= 0.0) return false;
        }
        return reachesLeftOf(coarse_, polygon, a, b) && reachesLeftOf(coarse_, polygon, b, a);
    }

    void flood(const Polygon& polygon) {
        for (Index i = 0; i < under_.size(); ++i) {
            const Polygon& facet = facets_.polygons[under_[i]];
            for (Index edge = facet.first; edge < facet.end; ++edge) {
                if (seams_.has(edge)) continue;
                const Index beyond = facets_.edges[facets_.edges[edge].twin].polygon;
                if (!under_.contains(beyond) && enters(polygon, edge)) under_.add(beyond);
            }
        }
    }

    bool liesIn(const Plane& plane) const {
        for (const Index facet : under_.items()) {
            const Polygon& shape = facets_.polygons[facet];
            for (Index edge = shape.first; edge < shape.end; ++edge) {
                const Vertex& corner = facets_.edges[edge].start;
                if (std::abs(plane.heightAt(corner.at()) - corner.level()) > facets_.tolerance)
                    return false;
            }
        }
        return true;
    }

    void setHeights(Polygon& polygon) {
        Box all;
        for (const Index facet : under_.items()) all.add(boxes_[facet]);
        polygon.lowest = all.low.height;
        polygon.highest = all.high.height;
        polygon.plane = facets_.polygons[under_[0]].plane;
        if (liesIn(polygon.plane)) return;
        polygon.relief = sizeOf(coarse_.reliefs);
        coarse_.reliefs.emplace_back(boxes_, under_.items());
    }

    Surface& facets_;
    const Seams& seams_;
    Surface& coarse_;
    std::vector<Box> boxes_;
    IndexSet under_;
    Budget budget_;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
