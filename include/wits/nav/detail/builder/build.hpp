#pragma once

#include <wits/nav/detail/builder/advice.hpp>
#include <wits/nav/detail/builder/coarsen.hpp>
#include <wits/nav/detail/builder/cut.hpp>
#include <wits/nav/detail/builder/door_posts.hpp>
#include <wits/nav/detail/builder/sightlines.hpp>
#include <wits/nav/detail/builder/stitch.hpp>
#include <wits/nav/detail/locate.hpp>
#include <wits/nav/detail/mesh_data.hpp>

// How faces become a MeshData:
//
// 1. Doors and area zones are cut out of the faces (cut.hpp).
// 2. Corners that nearly coincide are welded (weld.hpp), and each edge finds its twin (stitch.hpp).
// 3. Faces in one plane are merged into convex polygons (merge.hpp).
// 4. Vertices that the outline does not need are dropped, across slopes (coarsen.hpp).
// 5. Regions, pivots, dead ends, sightlines and landmarks are worked out for the searches.

namespace wits::inline WITS_AXES {
namespace detail::nav {

inline Result<> cutOutFeatures(Soup& soup, const Tolerances& tolerances, const MeshOptions& options,
                               std::span<const Doorway> doors, BuildReport& report) {
    const Result<std::vector<Stencil>> stencils = stencilsOf(options.areas, doors);
    if (!stencils) return stencils.error();
    if (stencils->empty()) return {};
    Cutter cutter(*stencils, tolerances);
    Result<Soup> cut = cutter.cut(soup);
    if (!cut) return cut.error();
    soup = std::move(*cut);
    for (std::size_t zone = 0; zone < options.areas.size() && !options.partial; ++zone) {
        if (cutter.hasUsed(zone)) continue;
        report.warnings.push_back(
            errorAbout("area zone", zone, "covers no floor: check its place and height").message);
    }
    return {};
}

/// Welds and stitches faces, so that each knows its neighbours.
inline Result<> join(Soup& soup, const Tolerances& tolerances, BuildReport& report) {
    Sites sites(soup.corners.size(), tolerances.weld);
    soup = welded(soup, tolerances, sites, report);
    if (Result<> stitched = stitch(soup, sites, tolerances, report); !stitched) return stitched;
    if (soup.faces.empty()) return Error{"no face has any area as seen from above"};
    checkUnits(soup, sites, tolerances, report);
    report.weldDistance = static_cast<float>(tolerances.weld);
    return {};
}

/// The flat polygons, with doors and areas cut out. Whether a door's posts reach the walls shows
/// only once the polygons are made, so if a post has to move, they are made a second time.
inline Result<Surface> surfaceOf(Soup soup, const Tolerances& tolerances,
                                 const MeshOptions& options, BuildReport& report) {
    std::vector<Doorway> doors = options.doors;
    const BuildReport before = report;
    const auto attempt = [&](Soup faces) -> Result<Surface> {
        report = before;
        Result<> made = cutOutFeatures(faces, tolerances, options, doors, report);
        if (made) made = join(faces, tolerances, report);
        if (!made) return made.error();
        if (options.smallestIsland > 0.f)
            dropSmallIslands(faces, squared(static_cast<double>(options.smallestIsland)));
        if (faces.faces.empty()) return Error{"every island is smaller than smallestIsland"};
        return Merger(faces, tolerances).merged();
    };
    if (doors.empty()) return attempt(std::move(soup));
    Result<Surface> surface = attempt(soup);
    if (!surface) return surface;
    surface->tree = BoxTree(surface->boxes());
    if (!fitPosts(*surface, doors, report)) return surface;
    std::vector<std::string> warnings = std::move(report.warnings);
    surface = attempt(std::move(soup));
    report.warnings = std::move(warnings);
    return surface;
}

inline Result<> placeDoors(const MeshOptions& options, MeshData& mesh) {
    mesh.doorways = options.doors;
    mesh.doorCount = sizeOf(options.doors);
    for (const Index door : options.faceDoors) mesh.doorCount = greater(mesh.doorCount, door + 1);
    std::vector<bool> hasFloor(mesh.doorCount);
    for (const Polygon& polygon : mesh.surface.polygons) {
        if (doorOf(polygon.terrain) != none) hasFloor[doorOf(polygon.terrain)] = true;
    }
    for (std::size_t door = 0; door < options.doors.size() && !options.partial; ++door) {
        if (!hasFloor[door]) return errorAbout("door", door, "covers no floor of its own");
    }
    return {};
}

/// Adds the next link. If an end has no polygon, the link keeps its id but leads nowhere: both its
/// ends are put on one spot, so that taking it is never of use.
inline void addLink(Link link, std::array<Place, 2> ends, MeshData& mesh) {
    const Surface& surface = mesh.surface;
    PlacedLink placed{ends, surface.diagonal(), terrainOf(link.area), link.twoWay};
    if (ends[0].polygon == none || ends[1].polygon == none) {
        placed.ends.fill({surface.middleOf(0), 0});
    } else {
        // A scan could miss an end on its polygon's border, so such an end is moved just inside.
        for (Place& end : placed.ends) {
            if (surface.depthIn(end.polygon, end.at) <= 0.0) end = surface.tuckedIn(end);
        }
        link.from = surface.positionAt(placed.ends[0]);
        link.to = surface.positionAt(placed.ends[1]);
        placed.length = std::sqrt(squared(distance(placed.ends[0].at, placed.ends[1].at)) +
                                  squared(levelOf(link.to) - levelOf(link.from)));
        mesh.surface.areas |= placed.terrain;
    }
    mesh.placedLinks.push_back(placed);
    mesh.links.push_back(link);
}

inline Result<> placeLinks(const MeshOptions& options, MeshData& mesh) {
    for (const Link& link : options.links) {
        const auto placeNear = [&](const glm::vec3& end) {
            const Located located = locate(mesh, {end});
            const double reach = static_cast<double>(link.reach) + mesh.surface.tolerance;
            return located.euclideanGap() <= reach ? located.place : Place{};
        };
        const std::array ends{placeNear(link.from), placeNear(link.to)};
        if (!options.partial && (ends[0].polygon == none || ends[1].polygon == none))
            return errorAbout("link", mesh.links.size(), "has an end out of reach of the surface");
        addLink(link, ends, mesh);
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
        mesh.landmarks =
            LandmarkSurvey(mesh.surface, mesh.pivots, mesh.sightlines, mesh.placedLinks)
                .landmarks();
    }
    return {};
}

inline void setSurface(Surface surface, MeshData& mesh) {
    mesh.surface = std::move(surface);
    const std::vector<Box> boxes = mesh.surface.boxes();
    for (Index i = 0; i < boxes.size(); ++i) {
        mesh.surface.polygons[i].core = mesh.surface.coreOf(i, boxes[i]);
    }
    mesh.surface.tree = BoxTree(boxes);
    mesh.hints = HintGrid(mesh.surface, mesh.surface.tree.bounds());
}

/// What a soup is made of.
enum class Faces : std::uint8_t {
    triangles,  ///< of any size
    rectangles, ///< that cover a grid, and already follow its outline alone
};

/// Cuts, welds, stitches and merges faces, then prepares what searches need.
inline Result<> build(Soup soup, Faces faces, const MeshOptions& options, MeshData& mesh) {
    const Tolerances tolerances = tolerancesOf(soup, options);
    Result<Surface> flat = surfaceOf(std::move(soup), tolerances, options, mesh.report);
    if (!flat) return flat.error();
    setSurface(faces == Faces::triangles ? coarsened(std::move(*flat)) : std::move(*flat), mesh);
    Result<> result = placeDoors(options, mesh);
    if (result) result = placeLinks(options, mesh);
    if (result) result = prepareSearches(mesh);
    return result;
}

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
