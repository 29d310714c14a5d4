#pragma once

#include <wits/adapters/detail/recast_bake.hpp>
#include <wits/host/validate.hpp>
#include <wits/nav/nav_mesh.hpp>

namespace wits::inline WITS_AXES {

/// How the corners of a floor run, as seen from above. Knowing it keeps walkers off the backs of
/// ceilings.
enum class Winding : std::int8_t {
    clockwise = -1, ///< floors run clockwise
    either,         ///< any level face may be a floor
    anticlockwise,  ///< floors run anticlockwise
};

/// Who will walk a baked mesh, and how finely to bake it.
struct BakeOptions {
    float agentRadius = 0.3f;           ///< m that the mesh keeps from walls and ledges
    float agentHeight = 1.8f;           ///< m of headroom
    float stepHeight = 0.4f;            ///< m that it steps up or down
    float maxSlope = fromDegrees(45.f); ///< rad
    float cellSize = 0.f;               ///< m, the width of a voxel; 0 picks one to suit the agent
    float smallestIsland = 1.f;         ///< m; an island smaller than such a square is dropped
    Winding winding = Winding::either;  ///< of the level's floors

    void fields(auto&& field) {
        field("agentRadius", agentRadius, Unit::metres, atLeast(0));
        field("agentHeight", agentHeight, Unit::metres, aboveZero);
        field("stepHeight", stepHeight, Unit::metres, atLeast(0));
        field("maxSlope", maxSlope, Unit::radians, between(0, 1.55));
        field("cellSize", cellSize, Unit::metres, atLeast(0));
        field("smallestIsland", smallestIsland, Unit::metres, atLeast(0));
        field("winding", winding, Unit::none, between(-1, 1));
    }
};

namespace detail {

struct LevelBounds {
    glm::vec3 lowest{3e38f};
    glm::vec3 highest{-3e38f};
};

inline Result<LevelBounds> boundsOfLevel(std::span<const glm::vec3> vertices,
                                         std::span<const std::uint32_t> indices) {
    if (indices.empty() || indices.size() % 3 != 0) {
        return Error{"a level needs three indices to a triangle, and at least one triangle"};
    }
    LevelBounds bounds;
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const bool exists = indices[i] < vertices.size();
        if (!exists || !isFinite(vertices[indices[i]])) {
            return Error{"face " + std::to_string(i / 3) + ": vertex " +
                         std::to_string(indices[i]) +
                         (exists ? " is not finite" : " is out of range")};
        }
        for (int axis = 0; axis < 3; ++axis) {
            bounds.lowest[axis] = lesser(bounds.lowest[axis], vertices[indices[i]][axis]);
            bounds.highest[axis] = greater(bounds.highest[axis], vertices[indices[i]][axis]);
        }
    }
    return bounds;
}

/// Half the radius, or less if two cells of the steepest slope would rise by more than a step,
/// which Recast takes for a ledge.
inline float cellSizeFor(const BakeOptions& options) {
    if (options.cellSize > 0.f) return options.cellSize;
    const float usual = greater(options.agentRadius / 2, options.agentHeight / 40);
    const SineCosine<float> slope = sineCosine(greater(options.maxSlope, 0.01f));
    return clamped(options.stepHeight * slope.cosine / (2 * slope.sine), usual / 3, usual);
}

inline Result<rcConfig> recastConfigFor(const glm::vec3& size, const BakeOptions& options) {
    constexpr float mostColumns = 0x1p24f;
    constexpr float longestSide = 60'000.f; // Recast counts cells in 16 bits
    rcConfig config{};
    config.cs = cellSizeFor(options);
    config.ch = greater(options.agentHeight / 40, heightOf(size) / (RC_SPAN_MAX_HEIGHT - 16));
    const glm::vec2 cells = toGround(size) / config.cs + 1.f;
    if (!isFinite(cells.x * cells.y) || cells.x * cells.y > mostColumns ||
        greater(cells.x, cells.y) > longestSide) {
        return Error{"the level is over the limit of 16,777,216 cells, or 60,000 on a side: use a "
                     "larger cellSize (are the level's units right?)"};
    }
    if (!isFinite(config.ch) || config.ch > options.agentHeight / 4) {
        return Error{"the level is over the limit of 2,000 times the agent's height"};
    }
    const auto count = [](float value) { // rounds up, except for what is only rounding error
        return static_cast<int>(-std::floor(1e-3f - lesser(value, 1e8f)));
    };
    config.width = count(cells.x);
    config.height = count(cells.y);
    config.bmin[1] = -config.ch / 2;
    config.bmax[0] = static_cast<float>(config.width) * config.cs;
    config.bmax[1] = heightOf(size) + config.ch;
    config.bmax[2] = static_cast<float>(config.height) * config.cs;
    config.walkableSlopeAngle = options.maxSlope / fromDegrees(1.f);
    config.walkableHeight = count(options.agentHeight / config.ch);
    config.walkableClimb = count(lesser(options.stepHeight, options.agentHeight) / config.ch);
    config.walkableRadius = count(options.agentRadius / config.cs);
    if (config.walkableRadius > 127) return Error{"agentRadius is over the limit of 127 cells"};
    config.maxEdgeLen = 80;
    config.maxSimplificationError = 1.3f;
    config.minRegionArea = count(squared(options.smallestIsland / config.cs));
    config.mergeRegionArea = 400;
    config.maxVertsPerPoly = 6;
    config.detailSampleDist = 6 * config.cs;
    config.detailSampleMaxError = greater(options.stepHeight / 2, 2 * config.ch);
    return config;
}

} // namespace detail

/// Finds the ground that an agent can walk in raw level geometry, given in the host's axes.
/// Link with Recast.
inline Result<NavMesh> bakeNavMesh(std::span<const glm::vec3> vertices,
                                   std::span<const std::uint32_t> indices,
                                   const BakeOptions& options = {},
                                   const MeshOptions& meshOptions = {}) {
    if (const Result<> valid = validate(options); !valid) return valid.error();
    const Result<detail::LevelBounds> bounds = detail::boundsOfLevel(vertices, indices);
    if (!bounds) return bounds.error();
    const auto config = detail::recastConfigFor(bounds->highest - bounds->lowest, options);
    if (!config) return config.error();

    detail::RecastBake bake{*config, bounds->lowest, static_cast<int>(options.winding)};
    if (const Result<> baked = bake.run(vertices, indices); !baked) return baked.error();
    MeshOptions forBake = meshOptions;
    forBake.agentRadius = options.agentRadius;
    return NavMesh::fromTriangles(bake.vertices, bake.indices, forBake);
}

} // namespace wits::inline WITS_AXES
