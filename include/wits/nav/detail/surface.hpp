#pragma once

#include <wits/nav/detail/hint_grid.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// The polygons that queries walk over, and the heights of the ground. Where a polygon spans
/// slopes, those come from a finer layer of flat facets, much like Detour's detail mesh.
struct Surface : Tiling {
    BoxTree tree{};
    double tolerance = 0.0;  ///< lengths below this are rounding
    double stepHeight = 0.0; ///< the most that joined polygons differ by at their edge
    Terrain areas = 0;       ///< those that occur
    /// Empty if every polygon is flat. A facet's `region` is one of the polygons that lie over it.
    Tiling facets{};
    HintGrid facetHints{};
    std::vector<BoxTree> reliefs{}; ///< for each polygon that is not flat, the facets under it

    /// The ground in flat polygons.
    const Tiling& flat() const { return reliefs.empty() ? *this : facets; }

    double heightAt(const Place& place) const {
        const Polygon& polygon = polygons[place.polygon];
        if (polygon.relief == none) return polygon.heightAt(place.at);
        const Index corner = edgeFrom(place);
        return corner != none ? edges[corner].start.level() : flatAt(place).heightAt(place.at);
    }

    glm::vec3 positionAt(const Place& place) const { return positionOf(place.at, heightAt(place)); }

    /// The facet under a place, or the place's own polygon if that is flat. The point is first
    /// rounded to floats, as the host will hold it, so that a position on the very edge of a small
    /// step stays on one side of it.
    const Polygon& flatAt(const Place& place) const {
        const Polygon* nearest = &polygons[place.polygon];
        if (nearest->relief == none) return *nearest;
        const Vertex v = vertexAt(place.at, 0.0);
        const Index guess = facetHints.guess(facets, v.at());
        if (guess != none && facets.polygons[guess].region == place.polygon)
            return facets.polygons[guess];
        const Box column = Box{v, v}.grown(static_cast<float>(2.0 * tolerance), 3e38f);
        double gap = endless;
        reliefs[nearest->relief].forEach(
            [&](const Box& box) { return gap > 0.0 && box.overlaps(column); },
            [&](Index facet) {
                const Point offset = facets.closestIn(facet, v.at()) - v.at();
                if (dot(offset, offset) >= gap) return;
                gap = dot(offset, offset);
                nearest = &facets.polygons[facet];
            });
        return *nearest;
    }

    /// Calls `visit(tiling, index)` for each flat polygon whose box passes `test(box)`, perhaps
    /// more than once.
    void forEachFlat(auto&& test, auto&& visit) const {
        tree.forEach(test, [&](Index polygon) {
            const Index relief = polygons[polygon].relief;
            if (relief == none) return visit(*this, polygon);
            reliefs[relief].forEach(test, [&](Index facet) { visit(facets, facet); });
        });
    }

    bool isLevel() const { return tree.bounds().low.height == tree.bounds().high.height; }
    double diagonal() const { return distance(tree.bounds().low.at(), tree.bounds().high.at()); }

    std::size_t bytes() const {
        std::size_t total = bytesOf(edges, polygons, facets.edges, facets.polygons, reliefs);
        for (const BoxTree& relief : reliefs) total += relief.bytes();
        return total + tree.bytes() + facetHints.bytes();
    }
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
