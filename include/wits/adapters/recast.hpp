#pragma once

#include <wits/adapters/tile_baker.hpp>

namespace wits::inline WITS_AXES {

/// Finds the ground that an agent can walk in raw level geometry, given in the host's axes.
/// Link with Recast. For a level that changes or streams, keep a TileBaker instead.
inline Result<NavMesh> bakeNavMesh(std::span<const glm::vec3> vertices,
                                   std::span<const std::uint32_t> indices,
                                   const BakeOptions& options = {},
                                   const MeshOptions& meshOptions = {}) {
    return TileBaker{options}.bake(vertices, indices, meshOptions);
}

} // namespace wits::inline WITS_AXES
