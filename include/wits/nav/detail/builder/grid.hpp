#pragma once

#include <wits/nav/detail/builder/input.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

inline Result<> checkGrid(std::int64_t width, std::int64_t height, const GridOptions& grid) {
    constexpr auto limit = static_cast<std::int64_t>(MeshLimits::gridCells);
    if (width <= 0 || height <= 0) return Error{"the grid needs a width and a height above 0"};
    if (width > limit || height > limit || width * height > limit) {
        return tooMany("grid cells", MeshLimits::gridCells);
    }
    if (!isLength(grid.cellSize) || grid.cellSize == 0.f ||
        !isUsable(grid.cellSize * static_cast<float>(greater(width, height)))) {
        return Error{"cellSize must be above 0, and keep the grid within 1e9"};
    }
    if (!isLength(grid.agentRadius)) return Error{"agentRadius must be from 0 to 1e9"};
    return {};
}

/// A stretch of one axis within which a walker overlaps the same cells.
struct Band {
    float from = 0.f;
    float to = 0.f;
    Index firstCell = 0;
    Index endCell = 0;
};

inline std::vector<Band> bandsOf(Index cellCount, const GridOptions& grid) {
    const auto size = static_cast<double>(grid.cellSize);
    const double radius = static_cast<double>(grid.agentRadius) / size;
    std::vector<Band> bands;
    if (2.0 * radius >= cellCount) return bands;
    // The walker's centre moves along; its trailing side leaves cells as its leading side enters.
    Index first = 0;
    auto end = static_cast<Index>(2.0 * radius) + 1;
    for (double from = radius; end <= cellCount;) {
        const double leaves = first + 1 + radius;
        const double enters = end - radius;
        const double to = lesser(leaves, enters);
        if (to - from > 1e-4) {
            bands.push_back(
                {static_cast<float>(from * size), static_cast<float>(to * size), first, end});
            from = to;
        }
        if (leaves < enters) ++first;
        else ++end;
    }
    return bands;
}

/// Covers the ground where a square walker fits with large rectangles. Each axis is divided into
/// Bands, and a summed-area table of the blocked cells tells where a row and a column of those
/// cross on free ground. Rectangles are then grown greedily over such crossings.
class GridCover {
public:
    GridCover(Index width, Index height, const GridOptions& grid, auto&& isFree)
        : columns_(bandsOf(width, grid)), rows_(bandsOf(height, grid)),
          open_(columns_.size() * rows_.size()) {
        // How many blocked cells lie before each grid point on both axes.
        const std::size_t stride = std::size_t{width} + 1;
        std::vector<Index> blocked(stride * (height + 1));
        for (Index z = 0; z < height; ++z) {
            Index inRow = 0;
            for (Index x = 0; x < width; ++x) {
                if (!isFree(static_cast<int>(x), static_cast<int>(z))) ++inRow;
                blocked[(z + 1) * stride + x + 1] = blocked[z * stride + x + 1] + inRow;
            }
        }
        std::size_t cell = 0;
        for (const Band& row : rows_) {
            const Index* before = &blocked[row.firstCell * stride];
            const Index* after = &blocked[row.endCell * stride];
            for (const Band& column : columns_) {
                open_[cell++] = after[column.endCell] - after[column.firstCell] ==
                                before[column.endCell] - before[column.firstCell];
            }
        }
    }

    Result<Soup> rectangles() {
        Soup soup;
        for (std::size_t z = 0; z < rows_.size(); ++z) {
            for (std::size_t x = 0; x < columns_.size(); ++x) {
                if (!isOpen({x, z, x + 1, z + 1})) continue;
                if (soup.faces.size() == MeshLimits::faces / 2) {
                    return tooMany("rectangles in the grid", MeshLimits::faces / 2);
                }
                take(grownFrom(x, z), soup);
            }
        }
        if (soup.faces.empty()) return Error{"the grid has no free cell with room for the agent"};
        return soup;
    }

private:
    struct Block {
        std::size_t x = 0;
        std::size_t z = 0;
        std::size_t endX = 0;
        std::size_t endZ = 0;
    };

    bool isOpen(const Block& block) const {
        if (block.endX > columns_.size() || block.endZ > rows_.size()) return false;
        for (std::size_t z = block.z; z < block.endZ; ++z) {
            for (std::size_t x = block.x; x < block.endX; ++x) {
                if (!open_[z * columns_.size() + x]) return false;
            }
        }
        return true;
    }

    /// Growing both ways in turn gives squat rectangles, which have few neighbours.
    Block grownFrom(std::size_t x, std::size_t z) const {
        Block block{x, z, x + 1, z + 1};
        for (bool wider = true, deeper = true; wider || deeper;) {
            wider = wider && isOpen({block.endX, z, block.endX + 1, block.endZ});
            if (wider) ++block.endX;
            deeper = deeper && isOpen({x, block.endZ, block.endX, block.endZ + 1});
            if (deeper) ++block.endZ;
        }
        return block;
    }

    void take(const Block& block, Soup& soup) {
        for (std::size_t z = block.z; z < block.endZ; ++z) {
            for (std::size_t x = block.x; x < block.endX; ++x)
                open_[z * columns_.size() + x] = false;
        }
        const Vertex low{columns_[block.x].from, rows_[block.z].from};
        const Vertex high{columns_[block.endX - 1].to, rows_[block.endZ - 1].to};
        const std::array<SoupCorner, 4> outline{
            {{low}, {{high.x, low.y}}, {high}, {{low.x, high.y}}}};
        soup.add(outline, terrainOf(0));
    }

    std::vector<Band> columns_;
    std::vector<Band> rows_;
    std::vector<bool> open_;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
