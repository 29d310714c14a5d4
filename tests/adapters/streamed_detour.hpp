#pragma once

#include <wits/adapters/detour.hpp>

#include <DetourNavMeshBuilder.h>

#include <cstdlib>
#include <functional>

namespace test {

/// A Detour mesh of flat tiles that come and go. Each free cell is one square polygon.
class StreamedDetour {
public:
    static constexpr int tileCells = 10;

    std::function<bool(int, int)> isFree;

    StreamedDetour(float cellSize, int slots, std::function<bool(int, int)> isFreeCell)
        : isFree(std::move(isFreeCell)), cellSize_(cellSize) {
        const dtNavMeshParams params{{}, cellSize * tileCells, cellSize * tileCells, slots, 128};
        if (dtStatusFailed(mesh_.init(&params))) std::abort();
    }

    const dtNavMesh& mesh() const { return mesh_; }

    void unload(int column, int row) {
        mesh_.removeTile(mesh_.getTileRefAt(column, row, 0), nullptr, nullptr);
    }

    /// Builds a tile afresh.
    void load(int column, int row) {
        unload(column, row);
        const Squares squares = squaresOf(column, row);
        const std::vector<unsigned short> flags(squares.count, 1);
        const std::vector<unsigned char> areas(squares.count, 0);
        const float side = cellSize_ * tileCells;
        dtNavMeshCreateParams params{};
        params.verts = squares.vertices.data();
        params.vertCount = static_cast<int>(squares.vertices.size() / 3);
        params.polys = squares.polygons.data();
        params.polyFlags = flags.data();
        params.polyAreas = areas.data();
        params.polyCount = static_cast<int>(squares.count);
        params.nvp = 4;
        params.tileX = column;
        params.tileY = row;
        params.bmax[0] = (params.bmin[0] = float(column) * side) + side;
        params.bmax[2] = (params.bmin[2] = float(row) * side) + side;
        params.bmax[1] = params.walkableHeight = 2;
        params.walkableClimb = params.ch = 0.25f;
        params.cs = cellSize_;
        unsigned char* data = nullptr;
        int size = 0;
        if (!dtCreateNavMeshData(&params, &data, &size)) std::abort();
        if (dtStatusFailed(mesh_.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr))) std::abort();
    }

private:
    struct Squares {
        std::vector<unsigned short> vertices;
        std::vector<unsigned short> polygons;
        std::size_t count = 0;
    };

    Squares squaresOf(int column, int row) const {
        constexpr int noPolygon = 0xffff;
        constexpr int toNextTile = 0x8000;
        const auto append = [](std::vector<unsigned short>& list,
                               std::initializer_list<int> values) {
            for (const int value : values) list.push_back(static_cast<unsigned short>(value));
        };
        Squares squares;
        std::vector<int> numbers;
        for (int z = 0; z <= tileCells; ++z) {
            for (int x = 0; x <= tileCells; ++x) {
                append(squares.vertices, {x, 0, z});
                const bool isCell = x < tileCells && z < tileCells &&
                                    isFree(column * tileCells + x, row * tileCells + z);
                numbers.push_back(isCell ? static_cast<int>(squares.count++) : noPolygon);
            }
        }
        constexpr int stride = tileCells + 1;
        const auto beyond = [&](int x, int z, int side) {
            const bool isOutside = x < 0 || z < 0 || x == tileCells || z == tileCells;
            return isOutside ? toNextTile | side
                             : numbers[std::size_t(z) * stride + std::size_t(x)];
        };
        for (int i = 0; i < stride * stride; ++i) {
            if (numbers[std::size_t(i)] == noPolygon) continue;
            const int x = i % stride;
            const int z = i / stride;
            append(squares.polygons, {i, i + stride, i + stride + 1, i + 1});
            append(squares.polygons, {beyond(x - 1, z, 0), beyond(x, z + 1, 1), beyond(x + 1, z, 2),
                                      beyond(x, z - 1, 3)});
        }
        return squares;
    }

    float cellSize_;
    dtNavMesh mesh_;
};

} // namespace test
