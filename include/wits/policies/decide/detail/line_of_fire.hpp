#pragma once

#include <wits/agent/world/collision.hpp>
#include <wits/agent/world/sight.hpp>

namespace wits::inline WITS_AXES::detail {

/// A shot's way, and the feet of the two at its ends.
struct FiringLine {
    glm::vec3 shooter{0.f};
    glm::vec3 muzzle{0.f};
    glm::vec3 target{0.f};
    glm::vec3 aimPoint{0.f};
    float aimHeight = 0.f; ///< m above the target's feet
};

/// Whether a point is over a floor that the world knows, and within `wallHeight` of it.
template <class World>
bool isAmongWalls(World& world, const glm::vec3& feet, float wallHeight) {
    const glm::vec3 chest = feet + upAxis() * (wallHeight / 3);
    if constexpr (HasGround<World>) {
        if (!world.groundHeight({feet, wallHeight / 3, wallHeight})) return false;
    }
    return world.lineOfSight(chest, chest);
}

/// Whether a line that climbs past a height is blocked before it gets there.
bool isBlockedBelow(auto& world, const glm::vec3& from, const glm::vec3& to, float top) {
    if (heightOf(from) >= top || heightOf(to) <= top) return false;
    const float share = (top - heightOf(from)) / heightOf(to - from);
    return !world.lineOfSight(from, from + (to - from) * share);
}

/// Whether the world says that a wall stands in a shot's way. A navmesh takes each of its edges for
/// a wall without a top, so its word counts only up to `wallHeight` above ground that it knows.
template <class World>
bool isWalledOff([[maybe_unused]] World& world, [[maybe_unused]] const FiringLine& line,
                 [[maybe_unused]] float wallHeight) {
    if constexpr (HasLineOfSight<World>) {
        if (wallHeight <= 0.f || world.lineOfSight(line.muzzle, line.aimPoint)) return false;
        // A ray from the feet grazes the floor, which is no wall.
        const glm::vec3 lift = upAxis() * (wallHeight / 3);
        const bool isLow = heightOf(line.muzzle - line.shooter) < wallHeight / 30;
        const bool aimsLow = line.aimHeight < wallHeight / 30;
        if ((isLow || aimsLow) &&
            world.lineOfSight(isLow ? line.muzzle + lift : line.muzzle,
                              aimsLow ? line.aimPoint + lift : line.aimPoint)) {
            return false;
        }
        const bool startsLow = isAmongWalls(world, line.shooter, wallHeight);
        const bool endsLow = isAmongWalls(world, line.target, wallHeight);
        if (startsLow == endsLow) return startsLow;
        return startsLow ? isBlockedBelow(world, line.muzzle, line.aimPoint,
                                          heightOf(line.shooter) + wallHeight)
                         : isBlockedBelow(world, line.aimPoint, line.muzzle,
                                          heightOf(line.target) + wallHeight);
    } else {
        return false;
    }
}

} // namespace wits::inline WITS_AXES::detail
