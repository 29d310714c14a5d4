#pragma once

#include <wits/adapters/detail/recast_bake.hpp>
#include <wits/host/validate.hpp>
#include <wits/nav/nav_mesh.hpp>

#include <numeric>

namespace wits::inline WITS_AXES {

/// Bakes a level with Recast, tile by tile, and keeps the tiles for the next time. Link with
/// Recast.
class TileBaker {
public:
    /// Nothing is baked yet.
    explicit TileBaker(const BakeOptions& options = {}) : options_(options) {}

    /// The mesh of all the geometry that is there now, in the host's axes. It bakes only the tiles
    /// whose triangles differ from the last time, and forgets those that have none any more.
    Result<NavMesh> bake(std::span<const glm::vec3> vertices,
                         std::span<const std::uint32_t> indices,
                         const MeshOptions& meshOptions = {}) {
        tilesBaked_ = 0;
        const detail::LevelView level{vertices, indices};
        Result<> result = validate(options_);
        if (result) result = level.validate();
        if (result) result = update(level);
        if (!result) return result.error();
        return joinTiles(meshOptions);
    }

    /// How many tiles it holds.
    std::size_t tileCount() const { return tiles_.size(); }

    /// How many of them the last call had to bake.
    std::size_t tilesBaked() const { return tilesBaked_; }

private:
    struct Tile {
        std::uint64_t hash = 0; ///< of the triangles that it was baked from
        std::vector<detail::Triangle> surface{};
    };

    Result<> update(const detail::LevelView& level) {
        const detail::TileGrid grid{options_};
        if (grid.radiusInCells() > 127)
            return Error{"agentRadius is over the limit of 127 cells: use a larger cellSize"};
        const auto wanted = grid.facesByTile(level);
        if (!wanted) return wanted.error();
        for (const auto& [key, faces] : *wanted) {
            const std::uint64_t hash = level.hashOf(faces);
            const auto known = tiles_.find(key);
            if (known != tiles_.end() && known->second.hash == hash) continue;
            auto surface = detail::RecastBake{options_, grid, key}.run(level, faces);
            if (!surface) return surface.error();
            tiles_[key] = {hash, *std::move(surface)};
            ++tilesBaked_;
        }
        std::erase_if(tiles_, [&](const auto& tile) { return !wanted->contains(tile.first); });
        return {};
    }

    Result<NavMesh> joinTiles(MeshOptions meshOptions) const {
        std::vector<glm::vec3> vertices;
        for (const auto& [key, tile] : tiles_) {
            for (const detail::Triangle& triangle : tile.surface)
                vertices.insert(vertices.end(), triangle.begin(), triangle.end());
        }
        if (vertices.empty()) {
            return Error{"no ground is walkable: all of it is too steep, too low or too narrow "
                         "for this agent (are the level's up axis and units right?)"};
        }
        std::vector<std::uint32_t> indices(vertices.size());
        std::iota(indices.begin(), indices.end(), 0U);
        meshOptions.agentRadius = options_.agentRadius;
        meshOptions.smallestIsland = greater(meshOptions.smallestIsland, options_.smallestIsland);
        // Each tile follows stairs with points of its own, so two can differ by over a step where
        // they meet. Recast has already kept back from every ledge that is too high.
        meshOptions.stepHeight = greater(
            meshOptions.stepHeight,
            lesser(2 * options_.stepHeight + options_.agentHeight / 10, options_.agentHeight / 2));
        return NavMesh::fromTriangles(vertices, indices, meshOptions);
    }

    BakeOptions options_;
    std::map<detail::TileKey, Tile> tiles_;
    std::size_t tilesBaked_ = 0;
};

} // namespace wits::inline WITS_AXES
