#pragma once

#include <wits/core/result.hpp>
#include <wits/math/axes.hpp>

#if __has_include(<Recast.h>)
#include <Recast.h>
#else // as Conan and Debian install it
#include <recastnavigation/Recast.h>
#endif

#include <memory>
#include <span>
#include <vector>

namespace wits::inline WITS_AXES::detail {

/// Recast's stages, from triangles to the triangles of the walkable surface. It works with y up,
/// and from the level's own corner, so that a far-off level bakes like a near one.
class RecastBake {
public:
    std::vector<glm::vec3> vertices;
    std::vector<std::uint32_t> indices;

    /// `floorTurn` is 1 if floors wind anticlockwise as seen from above, -1 if clockwise, else 0.
    RecastBake(const rcConfig& config, const glm::vec3& origin, int floorTurn)
        : config_(config), origin_(origin), floorTurn_(floorTurn) {}

    Result<> run(std::span<const glm::vec3> level, std::span<const std::uint32_t> triangles) {
        const Owned<rcCompactHeightfield> space{rcAllocCompactHeightfield(),
                                                rcFreeCompactHeightfield};
        const Owned<rcContourSet> contours{rcAllocContourSet(), rcFreeContourSet};
        const Owned<rcPolyMesh> polygons{rcAllocPolyMesh(), rcFreePolyMesh};
        const Owned<rcPolyMeshDetail> surface{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
        if (!space || !contours || !polygons || !surface || !voxelise(level, triangles, *space)) {
            return failure("turn the level into voxels");
        }
        if (!rcErodeWalkableArea(&context_, config_.walkableRadius, *space) ||
            !rcBuildDistanceField(&context_, *space) ||
            !rcBuildRegions(&context_, *space, 0, config_.minRegionArea, config_.mergeRegionArea) ||
            !rcBuildContours(&context_, *space, config_.maxSimplificationError, config_.maxEdgeLen,
                             *contours)) {
            return failure("outline the walkable ground");
        }
        if (contours->nconts == 0) {
            return Error{"no ground is walkable: all of it is too steep, too low or too narrow "
                         "for this agent (are the level's up axis and units right?)"};
        }
        if (!rcBuildPolyMesh(&context_, *contours, config_.maxVertsPerPoly, *polygons) ||
            !rcBuildPolyMeshDetail(&context_, *polygons, *space, config_.detailSampleDist,
                                   config_.detailSampleMaxError, *surface)) {
            return failure("cut the walkable ground into polygons");
        }
        collect(*surface);
        return {};
    }

private:
    template <class T>
    using Owned = std::unique_ptr<T, void (*)(T*)>;

    static Error failure(const std::string& stage) {
        return {"Recast could not " + stage + ": use a larger cellSize, or bake a smaller level"};
    }

    bool voxelise(std::span<const glm::vec3> level, std::span<const std::uint32_t> triangles,
                  rcCompactHeightfield& space) {
        const Owned<rcHeightfield> solid{rcAllocHeightfield(), rcFreeHeightField};
        if (!solid || !rcCreateHeightfield(&context_, *solid, config_.width, config_.height,
                                           config_.bmin, config_.bmax, config_.cs, config_.ch)) {
            return false;
        }
        for (std::size_t i = 0; i < triangles.size(); i += 3) {
            const glm::vec3 a = toRecast(level[triangles[i]]);
            const glm::vec3 b = toRecast(level[triangles[i + 1]]);
            const glm::vec3 c = toRecast(level[triangles[i + 2]]);
            if (!rcRasterizeTriangle(&context_, &a.x, &b.x, &c.x,
                                     areaOf(level[triangles[i + 1]] - level[triangles[i]],
                                            level[triangles[i + 2]] - level[triangles[i]]),
                                     *solid, config_.walkableClimb)) {
                return false;
            }
        }
        rcFilterLowHangingWalkableObstacles(&context_, config_.walkableClimb, *solid);
        rcFilterLedgeSpans(&context_, config_.walkableHeight, config_.walkableClimb, *solid);
        rcFilterWalkableLowHeightSpans(&context_, config_.walkableHeight, *solid);
        constexpr int mostSpans = 1 << 24; // Recast indexes them with 24 bits, and does not look
        return rcGetHeightFieldSpanCount(&context_, *solid) < mostSpans &&
               rcBuildCompactHeightfield(&context_, config_.walkableHeight, config_.walkableClimb,
                                         *solid, space);
    }

    unsigned char areaOf(const glm::vec3& side, const glm::vec3& nextSide) const {
        const float turn = -dot(rightOf(side), nextSide);
        const float upward =
            floorTurn_ == 0 ? std::abs(turn) : turn * static_cast<float>(floorTurn_);
        const float steepest = cosine(fromDegrees(config_.walkableSlopeAngle + 0.01f));
        return upward > steepest * length(cross(side, nextSide)) ? RC_WALKABLE_AREA : RC_NULL_AREA;
    }

    glm::vec3 toRecast(const glm::vec3& point) const {
        const glm::vec3 offset = point - origin_;
        return {toGround(offset).x, heightOf(offset), toGround(offset).y};
    }

    void collect(const rcPolyMeshDetail& surface) {
        // Recast rounds a floor up to the top of its voxel, and then lifts it by one more.
        const float lift = 1.5f * config_.ch;
        for (std::size_t i = 0; i < static_cast<std::size_t>(surface.nverts); ++i) {
            const float* vertex = surface.verts + 3 * i;
            vertices.push_back(origin_ +
                               fromGround<float>({vertex[0], vertex[2]}, vertex[1] - lift));
        }
        for (std::size_t i = 0; i < static_cast<std::size_t>(surface.nmeshes); ++i) {
            const unsigned* part = surface.meshes + 4 * i; // first vertex, count, first face, count
            for (std::size_t face = part[2]; face < part[2] + part[3]; ++face) {
                const unsigned char* corners = surface.tris + 4 * face;
                indices.insert(indices.end(),
                               {part[0] + corners[0], part[0] + corners[1], part[0] + corners[2]});
            }
        }
    }

    rcContext context_{false};
    rcConfig config_;
    glm::vec3 origin_;
    int floorTurn_;
};

} // namespace wits::inline WITS_AXES::detail
