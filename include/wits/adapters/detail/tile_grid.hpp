#pragma once

#include <wits/adapters/bake_options.hpp>
#include <wits/core/random.hpp>
#include <wits/core/result.hpp>
#include <wits/nav/detail/box_tree.hpp>

#include <map>

namespace wits::inline WITS_AXES::detail {

/// Half the radius, or less if two cells of the steepest slope would rise by more than a step,
/// which Recast takes for a ledge.
inline float cellSizeFor(const BakeOptions& options) {
    if (options.cellSize > 0.f) return options.cellSize;
    const float usual = greater(options.agentRadius / 2, options.agentHeight / 40);
    const SineCosine<float> slope = sineCosine(greater(options.maxSlope, 0.01f));
    return clamped(options.stepHeight * slope.cosine / (2 * slope.sine), usual / 3, usual);
}

using Triangle = std::array<glm::vec3, 3>;

inline void addCorners(nav::Box& box, const Triangle& triangle) {
    for (const glm::vec3& corner : triangle) box.add(nav::vertexAt(corner));
}

/// A tile's column and row.
using TileKey = std::pair<std::int64_t, std::int64_t>;

/// Raw level geometry, in the host's axes.
struct LevelView {
    std::span<const glm::vec3> vertices;
    std::span<const std::uint32_t> indices;

    std::size_t faceCount() const { return indices.size() / 3; }

    Triangle triangle(std::size_t face) const {
        return {vertices[indices[3 * face]], vertices[indices[3 * face + 1]],
                vertices[indices[3 * face + 2]]};
    }

    Result<> validate() const {
        if (indices.empty() || indices.size() % 3 != 0)
            return Error{"a level needs three indices to a triangle, and at least one triangle"};
        for (std::size_t i = 0; i < indices.size(); ++i) {
            const bool exists = indices[i] < vertices.size();
            if (exists && isFinite(vertices[indices[i]])) continue;
            return Error{"face " + std::to_string(i / 3) + ": vertex " +
                         std::to_string(indices[i]) +
                         (exists ? " is not finite" : " is out of range")};
        }
        return {};
    }

    /// Depends on where these faces are and on their order, as a bake does, but not on their
    /// numbers.
    std::uint64_t hashOf(std::span<const std::size_t> faces) const {
        std::uint64_t hash = 0;
        for (const std::size_t face : faces) {
            for (const glm::vec3& corner : triangle(face)) {
                for (const float value : {corner.x, corner.y, corner.z})
                    hash = Random(hash ^ std::bit_cast<std::uint32_t>(value)).next();
            }
        }
        return hash;
    }
};

/// How many units cover a length, not counting one that only rounding error would add.
inline int unitsIn(float length, float unit) {
    return static_cast<int>(-std::floor(1e-3f - lesser(length / unit, 1e8f)));
}

/// Square tiles counted from the world's origin, so that they stay put whatever is loaded.
class TileGrid {
public:
    /// Recast follows slopes with at most 127 points to a polygon, so tiles must not be large.
    static constexpr int cells = 96;

    explicit TileGrid(const BakeOptions& options)
        : cellSize_(cellSizeFor(options)), radius_(unitsIn(options.agentRadius, cellSize_)) {}

    float cellSize() const { return cellSize_; }
    int radiusInCells() const { return radius_; }

    /// The cells round a tile that are voxelised with it, so that its edge agrees with the next's.
    int margin() const { return radius_ + 3; }

    nav::Point cornerOf(const TileKey& tile) const {
        return nav::Point{static_cast<double>(tile.first), static_cast<double>(tile.second)} *
               width();
    }

    /// The faces that may reach into each tile or its margin.
    Result<std::map<TileKey, std::vector<std::size_t>>> facesByTile(const LevelView& level) const {
        std::map<TileKey, std::vector<std::size_t>> tiles;
        double entries = 0.0;
        for (std::size_t face = 0; face < level.faceCount(); ++face) {
            nav::Box box;
            addCorners(box, level.triangle(face));
            const TileKey first = tileAt(box.low.at(), -1.0);
            const TileKey last = tileAt(box.high.at(), 1.0);
            const double count = static_cast<double>(last.first - first.first + 1) *
                                 static_cast<double>(last.second - first.second + 1);
            entries += count;
            if (count > tileLimit || entries > 1e8) return tooLarge();
            for (std::int64_t x = first.first; x <= last.first; ++x) {
                for (std::int64_t y = first.second; y <= last.second; ++y)
                    tiles[{x, y}].push_back(face);
            }
            if (tiles.size() > tileLimit) return tooLarge();
        }
        return tiles;
    }

private:
    static constexpr unsigned tileLimit = 65'536;

    static Error tooLarge() {
        return {"the level is over the limit of 65,536 tiles, or of 100 million triangles in all "
                "tiles: use a larger cellSize (are the level's units right?)"};
    }

    double width() const { return cells * static_cast<double>(cellSize_); }

    /// The tile that is a margin before a point, or with `side` 1, after it.
    TileKey tileAt(nav::Point point, double side) const {
        const auto along = [&](double value) {
            const double tile = value / width() + side * margin() / cells;
            return static_cast<std::int64_t>(std::floor(clamped(tile, -1e15, 1e15)));
        };
        return {along(point.x), along(point.y)};
    }

    float cellSize_;
    int radius_;
};

} // namespace wits::inline WITS_AXES::detail
