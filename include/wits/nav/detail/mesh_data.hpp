#pragma once

#include <wits/nav/detail/hint_grid.hpp>
#include <wits/nav/detail/landmarks.hpp>
#include <wits/nav/mesh_options.hpp>

// Start here to read this folder. Shortest paths are found by A* over a reduced visibility graph,
// guided by landmarks. builder/build.hpp makes the data below, planner.hpp answers a query,
// overlay/ adds blockers, and costs/ adds ground that costs more to cross.
//
// The words that these files share:
// - place: a point as seen from above, with the polygon that holds it, which tells its floor.
// - terrain: the area and the door that a polygon belongs to, as bits (access.hpp).
// - region: a connected set of polygons of one terrain (regions.hpp).
// - bearing: a direction as an integer that grows anticlockwise (point.hpp).
// - pivot: a node of the graph: a corner that juts into the floor, or an end of a link
//   (pivots.hpp).
// - sightline: an edge of the graph: a clear straight line to a pivot.
// - taut: said of a path that bends only round corners, like a string pulled tight.
// - scan: a search for the pivots that a point sees (scan.hpp).
// - walk: a ray cast along the surface (walk.hpp).
// - leg, stop: a straight part of a path, and the bend between two legs.

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// All that a NavMesh holds.
struct MeshData {
    Surface surface{};
    HintGrid hints{};
    Regions regions{};
    Pivots pivots{};
    std::vector<Index> waysOut{};   ///< by polygon: the next one out of its dead end, or none
    Groups<Sightline> sightlines{}; ///< by pivot, if `report.storesVisibility`
    Landmarks landmarks{};          ///< empty unless `report.storesVisibility`
    std::vector<PlacedLink> placedLinks{};
    std::vector<Link> links{};
    std::vector<Doorway> doorways{};
    Index doorCount = 0;
    float squareRadius = 0.f; ///< m that a grid keeps from the real walls, along both axes
    float roundRadius = 0.f;  ///< m that the surface keeps besides, in every direction
    BuildReport report{};

    std::size_t bytes() const {
        return sizeof(MeshData) + surface.bytes() + hints.bytes() + regions.bytes() +
               pivots.bytes() + sightlines.bytes() +
               bytesOf(waysOut, landmarks.ranges, placedLinks, links, doorways);
    }
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
