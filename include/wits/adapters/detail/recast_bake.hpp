#pragma once

#include <wits/adapters/detail/true_ground.hpp>

#if __has_include(<Recast.h>)
#include <Recast.h>
#else // as Conan and Debian install it
#include <recastnavigation/Recast.h>
#endif

#include <memory>

namespace wits::inline WITS_AXES::detail {

/// Keeps Recast's first complaint. It logs most of them and then reports success.
class RecastLog : public rcContext {
public:
    std::string complaint;
    bool heedsWarnings = true;

protected:
    void doLog(rcLogCategory category, const char* message, int /*length*/) override {
        const bool counts =
            category == RC_LOG_ERROR || (category == RC_LOG_WARNING && heedsWarnings);
        if (counts && complaint.empty()) complaint = message;
    }
};

/// Recast's stages for one tile, from triangles to the triangles of the walkable surface. It works
/// with y up, and from the tile's own corner, so that a far-off tile bakes like a near one.
class RecastBake {
public:
    RecastBake(const BakeOptions& options, const TileGrid& grid, const TileKey& tile)
        : options_(options), grid_(grid), corner_(grid.cornerOf(tile)) {}

    Result<std::vector<Triangle>> run(const LevelView& level, std::span<const std::size_t> faces) {
        if (!fitHeights(level, faces))
            return Error{"the level is over the limit of 2,000 times the agent's height"};
        const Owned<rcCompactHeightfield> space{rcAllocCompactHeightfield(),
                                                rcFreeCompactHeightfield};
        if (!space || !voxelise(level, faces, *space) || !log_.complaint.empty()) return failure();
        // Watershed regions give the better outlines, but can overlap themselves on tight stairs.
        if (!traceSurface(*space, true) && !traceSurface(*space, false)) return failure();
        const TrueGround ground{std::move(floors_)};
        const float reach = 3 * voxelHeight_ + lesser(2 * grid_.cellSize(), options_.stepHeight);
        for (Triangle& triangle : surface_) {
            for (glm::vec3& corner : triangle) corner = ground.settle(corner, reach);
        }
        return std::move(surface_);
    }

private:
    template <class T>
    using Owned = std::unique_ptr<T, void (*)(T*)>;

    Error failure() const {
        const bool isTower = log_.complaint.find("too many layers") != std::string::npos;
        const auto whole = [](double value) {
            return std::to_string(static_cast<long long>(clamped(value, -1e18, 1e18)));
        };
        return {"Recast could not bake the tile at " + whole(corner_.x) + ", " + whole(corner_.y) +
                ": " + (isTower ? "more than 63 floors lie above one another" : log_.complaint)};
    }

    bool fitHeights(const LevelView& level, std::span<const std::size_t> faces) {
        nav::Box box;
        for (const std::size_t face : faces) addCorners(box, level.triangle(face));
        span_ = box.high.height - box.low.height;
        voxelHeight_ = greater(options_.agentHeight / 40, span_ / (RC_SPAN_MAX_HEIGHT - 16));
        if (!isFinite(voxelHeight_) || voxelHeight_ > options_.agentHeight / 4) return false;
        const auto voxel = static_cast<double>(voxelHeight_);
        base_ =
            (std::floor(box.low.level() / voxel) - 0.5) * voxel; // the same voxels in every tile
        return true;
    }

    bool voxelise(const LevelView& level, std::span<const std::size_t> faces,
                  rcCompactHeightfield& space) {
        const float cell = grid_.cellSize();
        const int side = TileGrid::cells + 2 * grid_.margin();
        const float low = -cell * static_cast<float>(grid_.margin());
        const float high = low + cell * static_cast<float>(side);
        const std::array<float, 3> lowest{low, 0.f, low};
        const std::array<float, 3> highest{high, span_ + 3 * voxelHeight_, high};
        const int headroom = unitsIn(options_.agentHeight, voxelHeight_);
        const int climb = unitsIn(lesser(options_.stepHeight, options_.agentHeight), voxelHeight_);
        const Owned<rcHeightfield> solid{rcAllocHeightfield(), rcFreeHeightField};
        if (!solid || !rcCreateHeightfield(&log_, *solid, side, side, lowest.data(), highest.data(),
                                           cell, voxelHeight_)) {
            return false;
        }
        for (const std::size_t face : faces) {
            if (!rasterise(level.triangle(face), climb, *solid)) return false;
        }
        rcFilterLowHangingWalkableObstacles(&log_, climb, *solid);
        rcFilterLedgeSpans(&log_, headroom, climb, *solid);
        rcFilterWalkableLowHeightSpans(&log_, headroom, *solid);
        return rcBuildCompactHeightfield(&log_, headroom, climb, *solid, space) &&
               rcErodeWalkableArea(&log_, grid_.radiusInCells(), space);
    }

    bool rasterise(const Triangle& triangle, int climb, rcHeightfield& solid) {
        const bool walkable = isFloor(triangle[1] - triangle[0], triangle[2] - triangle[0]);
        if (walkable) floors_.push_back(triangle);
        return rcRasterizeTriangle(&log_, toRecast(triangle[0]).data(),
                                   toRecast(triangle[1]).data(), toRecast(triangle[2]).data(),
                                   walkable ? RC_WALKABLE_AREA : RC_NULL_AREA, solid, climb);
    }

    bool isFloor(const glm::vec3& side, const glm::vec3& nextSide) const {
        const float turn = -dot(rightOf(side), nextSide);
        const float upward = options_.winding == Winding::either
                                 ? std::abs(turn)
                                 : turn * static_cast<float>(options_.winding);
        return upward > steepest_ * length(cross(side, nextSide));
    }

    /// Small islands are left in: only the whole mesh shows how large one is.
    bool traceSurface(rcCompactHeightfield& space, bool byWatershed) {
        constexpr int smallRegion = 400;  // cells; such a region joins a neighbour
        constexpr float wallError = 1.3f; // cells
        constexpr int longestWall = 80;   // cells
        constexpr int polygonCorners = 6;
        log_.complaint.clear();
        log_.heedsWarnings = true;
        const Owned<rcContourSet> contours{rcAllocContourSet(), rcFreeContourSet};
        const Owned<rcPolyMesh> polygons{rcAllocPolyMesh(), rcFreePolyMesh};
        const Owned<rcPolyMeshDetail> detail{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
        const bool hasRegions =
            byWatershed ? rcBuildDistanceField(&log_, space) &&
                              rcBuildRegions(&log_, space, grid_.margin(), 0, smallRegion)
                        : rcBuildRegionsMonotone(&log_, space, grid_.margin(), 0, smallRegion);
        if (!contours || !polygons || !detail || !hasRegions ||
            !rcBuildContours(&log_, space, wallError, longestWall, *contours)) {
            return false;
        }
        if (contours->nconts == 0) return log_.complaint.empty();
        if (!rcBuildPolyMesh(&log_, *contours, polygonCorners, *polygons)) return false;
        log_.heedsWarnings = false; // those of the last stage are of what it has mended itself
        if (!rcBuildPolyMeshDetail(&log_, *polygons, space, 4 * grid_.cellSize(), voxelHeight_,
                                   *detail) ||
            !log_.complaint.empty()) {
            return false;
        }
        collect(*detail);
        return true;
    }

    void collect(const rcPolyMeshDetail& detail) {
        for (std::size_t i = 0; i < static_cast<std::size_t>(detail.nmeshes); ++i) {
            const unsigned* part = detail.meshes + 4 * i; // first vertex, count, first face, count
            for (std::size_t face = part[2]; face < part[2] + part[3]; ++face) {
                const auto corner = [&](std::size_t k) {
                    return fromRecast(detail.verts +
                                      std::size_t{3} * (part[0] + detail.tris[4 * face + k]));
                };
                surface_.push_back({corner(0), corner(1), corner(2)});
            }
        }
    }

    std::array<float, 3> toRecast(const glm::vec3& point) const {
        const nav::Vertex v =
            nav::vertexAt(nav::pointOf(point) - corner_, nav::levelOf(point) - base_);
        return {v.x, v.height, v.y};
    }

    glm::vec3 fromRecast(const float* point) const {
        // Recast rounds a floor up to the top of its voxel, and then lifts it by one more.
        const nav::Vertex v{point[0], point[2], point[1] - 1.5f * voxelHeight_};
        return nav::positionOf(corner_ + v.at(), base_ + v.level());
    }

    const BakeOptions& options_;
    const TileGrid& grid_;
    nav::Point corner_;
    float steepest_ = cosine(options_.maxSlope + fromDegrees(0.01f));
    double base_ = 0.0; ///< the height of the lowest voxel's underside
    float span_ = 0.f;  ///< from the lowest vertex to the highest
    float voxelHeight_ = 0.f;
    RecastLog log_;
    std::vector<Triangle> floors_;
    std::vector<Triangle> surface_;
};

} // namespace wits::inline WITS_AXES::detail
