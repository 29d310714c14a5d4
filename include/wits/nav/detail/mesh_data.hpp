#pragma once

#include <wits/nav/detail/hint_grid.hpp>
#include <wits/nav/detail/landmarks.hpp>
#include <wits/nav/mesh_options.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// All that a NavMesh holds.
struct MeshData {
    Surface surface{};
    HintGrid hints{};
    Regions regions{};
    Pivots pivots{};
    std::vector<Index> waysOut{};   ///< of dead ends, by polygon
    Groups<Sightline> sightlines{}; ///< by pivot, if `report.storesVisibility`
    Landmarks landmarks{};          ///< likewise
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
