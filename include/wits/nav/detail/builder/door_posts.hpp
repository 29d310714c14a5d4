#pragma once

#include <wits/nav/detail/builder/input.hpp>
#include <wits/nav/detail/walk.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// How much open floor lies on a line from a door's end outward, up to a wall or another door. It
/// is `endless` if there is more than `reach`.
inline double floorBeyond(const Surface& surface, Index door, const Vertex& end, Point outward,
                          double reach) {
    const Point inside = end.at() - outward * (4.0 * surface.tolerance);
    Place start{inside};
    surface.tree.forEach(
        [&](const Box& box) {
            return box.gapTo(vertexAt(inside, static_cast<double>(box.low.height))) == 0.f;
        },
        [&](Index polygon) {
            if (doorOf(surface.polygons[polygon].terrain) == door &&
                surface.depthIn(polygon, inside) >= 0.0)
                start.polygon = polygon;
        });
    if (start.polygon == none) return 0.0;
    double gap = endless;
    const auto stopAt = [&](const Place& place) {
        gap = lesser(gap, dot(place.at - end.at(), outward));
    };
    const WalkEnd walked =
        walk(surface, {}, start, end.at() + outward * reach, [&](const Place& place) {
            const Index other = doorOf(surface.terrainAt(place));
            if (other != none && other != door) stopAt(place);
        });
    if (walked.wall != none) stopAt(walked.place);
    return gap;
}

/// How far a post must move outward for its strip to touch a wall: 0 if it does, `endless` if none
/// is near. It looks along the middle of the strip and along both its faces.
inline double gapAtPost(const Surface& surface, Index door, const glm::vec3& post, Point outward,
                        double thickness) {
    double gap = endless;
    for (const double aside : {0.0, -0.45, 0.45}) {
        const Vertex end = vertexAt(pointOf(post) + leftOf(outward) * (aside * thickness), 0.0);
        const double open = floorBeyond(surface, door, end, outward, thickness / 2.0);
        if (open <= surface.tolerance / 2.0) return 0.0;
        if (gap == endless) gap = open;
    }
    return gap;
}

/// Moves posts that stop just short of a wall up to it, and warns of those that are far from any.
/// Returns whether one has moved, so that the surface must be cut again.
inline bool fitPosts(const Surface& surface, std::span<Doorway> doors, BuildReport& report) {
    bool moved = false;
    for (Index id = 0; id < doors.size(); ++id) {
        Doorway& door = doors[id];
        const Point width = pointOf(door.to) - pointOf(door.from);
        bool leaks = false;
        for (glm::vec3* post : {&door.from, &door.to}) {
            const Point outward = width * ((post == &door.to ? 1.0 : -1.0) / length(width));
            const double gap =
                gapAtPost(surface, id, *post, outward, static_cast<double>(door.thickness));
            leaks = leaks || gap == endless;
            if (gap == 0.0 || gap == endless) continue;
            *post = positionOf(pointOf(*post) + outward * gap, levelOf(*post));
            moved = true;
        }
        if (!leaks) continue;
        report.warnings.push_back(
            errorAbout("door", id, "can be walked round: a post stands in the open").message);
    }
    return moved;
}

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
