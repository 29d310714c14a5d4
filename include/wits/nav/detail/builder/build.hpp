#pragma once

#include <wits/nav/detail/builder/cut.hpp>
#include <wits/nav/detail/builder/merge.hpp>
#include <wits/nav/detail/builder/sightlines.hpp>
#include <wits/nav/detail/builder/stitch.hpp>
#include <wits/nav/detail/locate.hpp>
#include <wits/nav/detail/mesh_data.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

inline Result<> buildSurface(Soup soup, const Tolerances& tolerances, const MeshOptions& options,
                             MeshData& mesh) {
    const Result<std::vector<Stencil>> stencils = stencilsOf(options);
    if (!stencils) return stencils.error();
    if (!stencils->empty()) {
        Result<Soup> cut = Cutter(*stencils, tolerances).cut(soup);
        if (!cut) return cut.error();
        soup = std::move(*cut);
    }
    Sites sites(soup.corners.size(), tolerances.weld);
    soup = welded(soup, tolerances, sites, mesh.report);
    if (Result<> stitched = stitch(soup, sites, tolerances, mesh.report); !stitched)
        return stitched;
    if (soup.faces.empty()) return Error{"no face has any area as seen from above"};
    mesh.surface = Merger(soup, tolerances).merged();
    mesh.hints = HintGrid(mesh.surface);
    mesh.report.weldDistance = static_cast<float>(tolerances.weld);
    return {};
}

inline Result<> placeDoors(const MeshOptions& options, MeshData& mesh) {
    mesh.doorways = options.doors;
    mesh.doorCount = sizeOf(options.doors);
    for (const Index door : options.faceDoors) mesh.doorCount = greater(mesh.doorCount, door + 1);
    std::vector<bool> hasFloor(mesh.doorCount);
    for (const Polygon& polygon : mesh.surface.polygons) {
        if (doorOf(polygon.terrain) != none) hasFloor[doorOf(polygon.terrain)] = true;
    }
    for (std::size_t door = 0; door < options.doors.size(); ++door) {
        if (!hasFloor[door]) return errorAbout("door", door, "covers no floor of its own");
    }
    return {};
}

inline Result<> placeLinks(const MeshOptions& options, MeshData& mesh) {
    const Surface& surface = mesh.surface;
    for (Link link : options.links) {
        PlacedLink placed{.terrain = terrainOf(link.area), .twoWay = link.twoWay};
        for (std::size_t i = 0; i < 2; ++i) {
            glm::vec3& end = i == 0 ? link.from : link.to;
            const Located located = locate(mesh, {end});
            if (!located.found() ||
                located.euclideanGap() > static_cast<double>(link.reach) + surface.tolerance) {
                return errorAbout("link", mesh.links.size(),
                                  "has an end out of reach of the surface");
            }
            // Strictly inside, an end is seen by every cone that comes its way.
            const bool isInside = surface.depthIn(located.place.polygon, located.place.at) > 0.0;
            placed.ends[i] = isInside ? located.place : surface.tuckedIn(located.place);
            end = surface.positionAt(placed.ends[i]);
        }
        placed.length = std::sqrt(squared(distance(placed.ends[0].at, placed.ends[1].at)) +
                                  squared(levelOf(link.to) - levelOf(link.from)));
        mesh.surface.areas |= placed.terrain;
        mesh.placedLinks.push_back(placed);
        mesh.links.push_back(link);
    }
    return {};
}

inline Result<> prepareSearches(MeshData& mesh) {
    mesh.regions = Regions(mesh.surface, mesh.placedLinks);
    mesh.report.islands = mesh.regions.countIslands();
    PivotFinder finder(mesh.surface, mesh.pivots);
    if (!finder.addVertices())
        return tooMany("doors and areas at one vertex", PivotFinder::borderLimit);
    finder.addLinks(mesh.placedLinks);
    mesh.waysOut = waysOutOf(mesh.surface, mesh.pivots);
    std::optional<Groups<Sightline>> lines = SightlineFinder(mesh.surface, mesh.pivots).find();
    mesh.report.storesVisibility = lines.has_value();
    if (lines) {
        mesh.sightlines = std::move(*lines);
        mesh.landmarks = LandmarkSurvey(mesh.pivots, mesh.sightlines, mesh.placedLinks).landmarks();
    }
    return {};
}

/// Cuts, welds, stitches and merges faces, then prepares what searches need.
inline Result<> build(Soup soup, const Tolerances& tolerances, const MeshOptions& options,
                      MeshData& mesh) {
    Result<> result = buildSurface(std::move(soup), tolerances, options, mesh);
    if (result) result = placeDoors(options, mesh);
    if (result) result = placeLinks(options, mesh);
    if (result) result = prepareSearches(mesh);
    return result;
}

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
