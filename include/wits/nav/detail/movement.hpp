#pragma once

#include <wits/nav/detail/locate.hpp>
#include <wits/nav/detail/walk.hpp>
#include <wits/nav/navigator.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

inline Point normalOf(const Tiling& surface, Index wall) {
    return leftOf(surface.endOf(wall) - surface.startOf(wall));
}

/// How far a straight move got.
struct Stride {
    Place place{};
    Point normal{}; ///< of what stopped it; zero if nothing did
};

inline Stride strideOn(const Surface& surface, const Access& access, const Place& from, Point to) {
    const WalkEnd end = walk(surface, access, from, to);
    return {end.place, end.wall == none ? Point{} : normalOf(surface, end.wall)};
}

/// Collide and slide: goes straight toward `to`, and at a wall goes on with the part of the move
/// that lies along it, at most `turnLimit` times. `stride(from, aim)` makes each straight move.
inline SurfaceMove moveAlong(const Surface& surface, Place place, Point to, int turnLimit,
                             auto&& stride) {
    Point normal{};
    Point aim = to;
    for (int turn = 0;; ++turn) {
        const Stride end = stride(place, aim);
        place = end.place;
        if (end.normal == Point{}) break;
        normal = end.normal;
        if (turn == turnLimit) break;
        place = surface.tuckedIn(place);
        const Point along = (to - place.at) - normal * dot(to - place.at, normal);
        if (turn > 0 && dot(along, aim - place.at) <= 0.0) break; // wedged between two walls
        aim = place.at + along;
    }
    // Brushing a wall by no more than the rounding of a float is not being blocked.
    const double rounding = (std::abs(to.x) + std::abs(to.y)) * 0x1p-22 + surface.tolerance * 1e-3;
    const bool blocked = normal != Point{} && distance(place.at, to) > rounding;
    return {surfacePointAt(surface, place), blocked,
            blocked ? positionOf(normal, 0.0) : glm::vec3(0.f)};
}

/// Whether a straight line goes through a floor, from above or below.
inline bool piercesFloor(const Surface& surface, const Vertex& from, const Vertex& to) {
    Box reach;
    reach.add(from);
    reach.add(to);
    const Point line = to.at() - from.at();
    const auto isNearLine = [&](const Box& box) {
        const Point size = box.high.at() - box.low.at();
        const double offset = cross(line, box.low.at() + size * 0.5 - from.at());
        return box.overlaps(reach) &&
               2.0 * std::abs(offset) <= std::abs(line.x) * size.y + std::abs(line.y) * size.x;
    };
    bool pierces = false;
    surface.forEachFlat(isNearLine, [&](const Tiling& layer, Index polygon) {
        const Plane& plane = layer.polygons[polygon].plane;
        const double before = from.level() - plane.heightAt(from.at());
        const double after = to.level() - plane.heightAt(to.at());
        if (before * after >= 0.0) return;
        pierces = pierces ||
                  layer.depthIn(polygon, from.at() + line * (before / (before - after))) >= 0.0;
    });
    return pierces;
}

/// Whether no wall, shut door or floor stands between two points over known floors.
inline bool isInSight(const Surface& surface, std::span<const DoorState> doors, const Located& eye,
                      const Located& seen) {
    if (!eye.found() || !seen.found()) return false;
    const Access access(doors, surface.terrainAt(eye.place));
    if (!arrives(surface, walk(surface, access, eye.place, seen.place.at), seen.place))
        return false;
    const auto lifted = [&](const Located& end) {
        return vertexAt(end.place.at,
                        surface.heightAt(end.place) + greater(end.above, 4.0 * surface.tolerance));
    };
    return surface.isLevel() || !piercesFloor(surface, lifted(eye), lifted(seen));
}

/// The same for any two points. The floor nearest to a point may be a ledge beside it or a ceiling
/// just above it, so the floor straight below is tried as well.
inline bool isInSight(const MeshData& mesh, std::span<const DoorState> doors, const glm::vec3& from,
                      const glm::vec3& to, double sideReach) {
    const Surface& surface = mesh.surface;
    const Located eye = locateUnder(mesh, from, sideReach, surface.stepHeight);
    const Located seen = locateUnder(mesh, to, sideReach, surface.stepHeight);
    if (isInSight(surface, doors, eye, seen)) return true;
    if (surface.isLevel()) return false;
    const auto otherFloor = [&](const Located& nearest, const glm::vec3& point) {
        const bool isBelow = nearest.aside <= surface.tolerance && nearest.above >= 0.0;
        return isBelow ? Located{} : locateUnder(mesh, point, surface.tolerance, 0.0);
    };
    const Located underEye = otherFloor(eye, from);
    const Located underSeen = otherFloor(seen, to);
    return isInSight(surface, doors, underEye, seen) || isInSight(surface, doors, eye, underSeen) ||
           isInSight(surface, doors, underEye, underSeen);
}

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
