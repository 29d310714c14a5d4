#pragma once

#include <wits/nav/detail/builder/build.hpp>
#include <wits/nav/detail/builder/cracks.hpp>
#include <wits/nav/detail/builder/wall_bands.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// Where a link's end goes on a shrunk mesh: the nearest place, if a short straight walk on the
/// original leads there. Otherwise the place has no polygon.
inline Place movedInward(const Surface& original, const Place& end, const MeshData& shrunk,
                         double width) {
    const Located nearest = locate(shrunk, {original.positionAt(end)});
    if (nearest.aside > 2.0 * width + original.tolerance) return {};
    const WalkEnd walked = walk(original, {}, end, nearest.place.at);
    const double rise = original.heightAt(walked.place) - shrunk.surface.heightAt(nearest.place);
    return walked.wall == none && std::abs(rise) <= original.stepHeight ? nearest.place : Place{};
}

/// Builds the mesh of a walker that is wider by `metres`, with the same doors and links. This is
/// erosion by a disc (an inward polygon offset): a band along every wall is cut away, and what is
/// left is joined and merged as in any build.
inline Result<> shrink(const MeshData& original, float metres, MeshData& mesh) {
    const Surface& surface = original.surface;
    const double rounding = roundingIn(surface.tree.bounds());
    const double weld =
        greater(lesser(surface.tolerance, static_cast<double>(metres) / 1000.0), 4.0 * rounding);
    const Tolerances tolerances{weld, greater(weld / 8.0, rounding),
                                greater(surface.stepHeight, weld)};
    const double width = static_cast<double>(metres) + 2.0 * weld; // mending can move a wall back
    const Error tooWide{"no floor is wide enough for a walker of this radius"};
    if (width > surface.diagonal()) return tooWide;
    Budget budget(10 * surface.flat().edges.size());
    Soup soup = WallBands(surface.flat(), width, 2.0 * weld).cutAway(tolerances, budget);
    if (budget.isSpent()) return Error{"the radius spans too many walls and faces: shrink by less"};
    if (soup.faces.empty()) return tooWide;
    if (Result<> joined = join(soup, tolerances, mesh.report); !joined) return joined;
    soup = CrackZipper(std::move(soup), lesser(32.0 * weld, width / 4.0)).zipped();
    setSurface(coarsened(Merger(soup, tolerances).merged()), mesh);

    mesh.doorways = original.doorways;
    mesh.doorCount = original.doorCount;
    mesh.squareRadius = original.squareRadius;
    mesh.roundRadius = original.roundRadius + metres;
    for (std::size_t id = 0; id < original.links.size(); ++id) {
        std::array<Place, 2> ends = original.placedLinks[id].ends;
        const bool leadsNowhere = ends[0].polygon == ends[1].polygon && ends[0].at == ends[1].at;
        for (Place& end : ends)
            end = leadsNowhere ? Place{} : movedInward(surface, end, mesh, width);
        addLink(original.links[id], ends, mesh);
    }
    return prepareSearches(mesh);
}

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
