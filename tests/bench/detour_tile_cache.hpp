#pragma once

#include <wits/host/obj.hpp>

#include <DetourCommon.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourTileCache.h>
#include <DetourTileCacheBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <vector>

namespace bench {

/// A flat navmesh as tiles of DetourTileCache, set for speed: nothing is compressed, and temporary
/// memory comes from one block.
class DetourTileCache {
public:
    DetourTileCache(const wits::ObjMesh& obj, int tileCells, float cellSize) {
        for (const glm::vec3& v : obj.vertices) vertices_.insert(vertices_.end(), {v.x, v.y, v.z});
        indices_.assign(obj.indices.begin(), obj.indices.end());
        float high[3];
        rcCalcBounds(vertices_.data(), int(obj.vertices.size()), params_.orig, high);
        params_.orig[1] -= 1;
        params_.cs = cellSize;
        params_.ch = 0.1f;
        params_.width = params_.height = tileCells;
        params_.walkableHeight = 2;
        params_.walkableClimb = 0.5f;
        params_.maxSimplificationError = 1.3f;
        params_.maxObstacles = 1100;
        const float side = cellSize * float(tileCells);
        const int columns = int((high[0] - params_.orig[0]) / side) + 1;
        const int rows = int((high[2] - params_.orig[2]) / side) + 1;
        params_.maxTiles = 2 * columns * rows;
        dtNavMeshParams tiles{{}, side, side, params_.maxTiles, 256};
        dtVcopy(tiles.orig, params_.orig);
        check(cache_.init(&params_, &memory_, &copier_, &marker_));
        check(mesh_.init(&tiles));
        for (int tile = 0; tile < columns * rows; ++tile) addTile(tile % columns, tile / columns);
    }

    const dtNavMesh* mesh() const { return &mesh_; }

    dtObstacleRef add(const glm::vec3& centre, const glm::vec3& halfExtents, float yaw) {
        dtObstacleRef obstacle = 0;
        check(cache_.addBoxObstacle(&centre.x, &halfExtents.x, yaw, &obstacle));
        return obstacle;
    }

    void remove(dtObstacleRef obstacle) { check(cache_.removeObstacle(obstacle)); }

    /// Rebuilds the tiles that have changed.
    void update() {
        for (bool isDone = false; !isDone;) check(cache_.update(0, &mesh_, &isDone));
    }

private:
    struct Memory : dtTileCacheAlloc {
        void reset() override { used = 0; }
        void* alloc(std::size_t size) override {
            return &block.at(std::exchange(used, used + (size + 7) / 8));
        }
        void free(void* /*memory*/) override {}

        std::vector<std::uint64_t> block = std::vector<std::uint64_t>(1U << 17U);
        std::size_t used = 0;
    };

    struct Copier : dtTileCacheCompressor {
        int maxCompressedSize(int size) override { return size; }

        dtStatus compress(const unsigned char* from, int size, unsigned char* to, int /*room*/,
                          int* written) override {
            std::memcpy(to, from, std::size_t(*written = size));
            return DT_SUCCESS;
        }

        dtStatus decompress(const unsigned char* from, int size, unsigned char* to, int room,
                            int* written) override {
            return compress(from, size, to, room, written);
        }
    };

    struct Marker : dtTileCacheMeshProcess {
        void process(dtNavMeshCreateParams* params, unsigned char* /*areas*/,
                     unsigned short* flags) override {
            std::fill_n(flags, params->polyCount, 1);
        }
    };

    static void check(dtStatus status) {
        if (dtStatusFailed(status)) std::abort();
    }

    void addTile(int column, int row) {
        constexpr int border = 3;
        const int cells = params_.width + 2 * border;
        const glm::vec3 low =
            glm::vec3(params_.orig[0], params_.orig[1], params_.orig[2]) +
            glm::vec3(column * params_.width - border, 0, row * params_.width - border) *
                params_.cs;
        const glm::vec3 high =
            low + glm::vec3(float(cells) * params_.cs, 5, float(cells) * params_.cs);
        rcContext context{false};
        rcHeightfield solid;
        rcCompactHeightfield open;
        rcHeightfieldLayerSet layers;
        const std::vector<unsigned char> areas(indices_.size() / 3, RC_WALKABLE_AREA);
        rcCreateHeightfield(&context, solid, cells, cells, &low.x, &high.x, params_.cs, params_.ch);
        rcRasterizeTriangles(&context, vertices_.data(), int(vertices_.size() / 3), indices_.data(),
                             areas.data(), int(areas.size()), solid);
        rcBuildCompactHeightfield(&context, 20, 5, solid, open);
        rcBuildHeightfieldLayers(&context, open, border, 20, layers);
        for (int i = 0; i < layers.nlayers; ++i) addLayer(layers.layers[i], column, row, i);
        check(cache_.buildNavMeshTilesAt(column, row, &mesh_));
    }

    void addLayer(const rcHeightfieldLayer& layer, int column, int row, int number) {
        using Byte = unsigned char;
        using Short = unsigned short;
        dtTileCacheLayerHeader header{DT_TILECACHE_MAGIC,
                                      DT_TILECACHE_VERSION,
                                      column,
                                      row,
                                      number,
                                      {},
                                      {},
                                      Short(layer.hmin),
                                      Short(layer.hmax),
                                      Byte(layer.width),
                                      Byte(layer.height),
                                      Byte(layer.minx),
                                      Byte(layer.maxx),
                                      Byte(layer.miny),
                                      Byte(layer.maxy)};
        dtVcopy(header.bmin, layer.bmin);
        dtVcopy(header.bmax, layer.bmax);
        Byte* data = nullptr;
        int size = 0;
        check(dtBuildTileCacheLayer(&copier_, &header, layer.heights, layer.areas, layer.cons,
                                    &data, &size));
        check(cache_.addTile(data, size, DT_COMPRESSEDTILE_FREE_DATA, nullptr));
    }

    std::vector<float> vertices_;
    std::vector<int> indices_;
    dtTileCacheParams params_{};
    Memory memory_;
    Copier copier_;
    Marker marker_;
    dtTileCache cache_;
    dtNavMesh mesh_;
};

} // namespace bench
