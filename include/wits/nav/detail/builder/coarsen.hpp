#pragma once

#include <wits/nav/detail/builder/input.hpp>
#include <wits/nav/detail/builder/merge.hpp>
#include <wits/nav/detail/builder/relief.hpp>
#include <wits/nav/detail/builder/thinner.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// Merges what is left of a triangulation. `sources` gets an edge of `facets` for each new edge.
inline Surface mergedFromAbove(const Triangulation& mesh, const Surface& facets,
                               std::vector<Index>& sources) {
    Soup soup;
    std::vector<bool> seams;
    std::vector<Index> corners(mesh.sides.size(), none);
    for (Index first = 0; first < mesh.sides.size(); first += 3) {
        if (mesh.sides[first].wedge == none) continue;
        for (Index side = first; side < first + 3; ++side) {
            const Triangulation::Wedge& wedge = mesh.wedges[mesh.sides[side].wedge];
            corners[side] = sizeOf(soup.corners);
            soup.corners.push_back(
                {wedge.vertex, wedge.source, mesh.sides[side].twin, sizeOf(soup.faces)});
            seams.push_back(mesh.sides[side].isSeam);
        }
        soup.faces.push_back(
            {corners[first], sizeOf(soup.corners), facets.edges[soup.corners.back().site].terrain});
    }
    for (SoupCorner& corner : soup.corners) {
        if (corner.twin != none) corner.twin = corners[corner.twin];
    }
    Merger merger(soup, {.weld = facets.tolerance, .step = facets.stepHeight});
    Surface coarse = merger.mergedFromAbove(seams);
    sources.resize(coarse.edges.size());
    for (Index corner = 0; corner < soup.corners.size(); ++corner) {
        if (merger.edgeOf(corner) != none)
            sources[merger.edgeOf(corner)] = soup.corners[corner].site;
    }
    return coarse;
}

/// Mesh simplification: the same ground in polygons that follow its outline alone, however finely
/// it was cut and whatever its slopes. It triangulates, drops the vertices that the outline does
/// not need, and merges what is left.
///
/// Heights come from `facets`, which it keeps if any polygon is not flat. If few vertices could be
/// dropped, it returns `facets` itself. The result has no tree yet.
inline Surface coarsened(Surface facets) {
    const Seams seams(facets);
    Triangulation mesh(facets, seams);
    Box bounds;
    for (const Triangulation::Wedge& wedge : mesh.wedges) bounds.add(wedge.vertex);
    // Rounding puts a straight wall's vertices off its line, and each removal adds to the error.
    const double straightness = lesser(facets.tolerance, 16.0 * roundingIn(bounds));
    const std::size_t removed = Thinner(mesh, straightness).thin();
    if (removed < clamped<std::size_t>(mesh.wedges.size() / 4, 32, 2000)) return facets;

    std::vector<Index> sources;
    Surface coarse = mergedFromAbove(mesh, facets, sources);
    if (!ReliefFinder(facets, seams, coarse).find(sources)) return facets;
    if (!coarse.reliefs.empty()) {
        coarse.facetHints = HintGrid(facets, bounds);
        coarse.facets = {std::move(facets.edges), std::move(facets.polygons)};
    }
    for (Edge& edge : coarse.edges) {
        const Point at = edge.start.at();
        edge.start.height = static_cast<float>(coarse.flatAt({at, edge.polygon}).heightAt(at));
    }
    return coarse;
}

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
