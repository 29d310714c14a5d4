#pragma once

#include <wits/core/fields.hpp>
#include <wits/math/axes.hpp>

#include <cstdint>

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

} // namespace wits::inline WITS_AXES
