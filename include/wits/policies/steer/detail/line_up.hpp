#pragma once

#include <wits/nav/navigator.hpp>
#include <wits/policies/steer/detail/corridor.hpp>

// Seen from above, both sides of a wall of no thickness are one line, so a route's corners do not
// say which to take. Between two flights of stairs the wrong side leads to another floor.

namespace wits::inline WITS_AXES::detail {

/// Whether a rise is too small to be a flight of stairs.
inline bool isLevel(float rise, float margin) { return std::abs(rise) < 4 * margin; }

/// Whether a straight walk ends within about `margin` of a point, and on its floor.
bool leadsTo(auto&& navigator, const SurfacePoint& from, const glm::vec3& to, float margin) {
    const glm::vec3 miss = to - navigator.raycast(from, to).end.position;
    return isShorterThan(flattened(miss), 2 * margin) && std::abs(heightOf(miss)) < 8 * margin;
}

/// Whether a wall now stands across one of the legs, up to the first door.
bool isCutOff(const Corridor& corridor, auto&& navigator, SurfacePoint from, float margin) {
    for (const Corner& corner : corridor.corners()) {
        if (corner.kind == CornerKind::doorExit) break;
        if (corner.kind == CornerKind::linkEnd) {
            from = {corner.position};
            continue;
        }
        from = navigator.raycast(from, corner.position).end;
        if (!isShorterThan(flattened(corner.position - from.position), margin)) return true;
        if (corner.kind == CornerKind::doorEntry) break;
    }
    return false;
}

/// A step along the route. One that cuts a corner counts on a wall to guide it round; where the
/// foot of a flight lies there instead, it goes no further than just through the corner.
glm::vec3 stepAlong(const Corridor& corridor, auto&& navigator, const SurfacePoint& from,
                    float stride, float margin) {
    const glm::vec3 step = corridor.stepFrom(from.position, stride, margin);
    const glm::vec3 corner = corridor.corners()[0].position;
    const glm::vec3 leg = flattened(corner - from.position);
    if (!corridor.hasBend() || !isShorterThan(leg, stride - margin)) return step;
    const glm::vec3 end = navigator.slide(from, from.position + step).end.position;
    if (std::abs(heightOf(end - corner)) < margin / 4) return step;
    return withLength(leg, length(leg) + margin);
}

/// Moves the first corner to the side of its leg that leads there, and widens a hairpin into two
/// turns. False if neither side does. An ordinary level leg costs no ray.
bool lineUp(Corridor& corridor, auto&& navigator, const SurfacePoint& from, float margin) {
    if (corridor.corners().size() < 2 || corridor.corners()[0].kind != CornerKind::turn)
        return true;
    const glm::vec3 corner = corridor.corners()[0].position;
    const glm::vec3 leg = corner - from.position;
    const std::optional<glm::vec3> hairpin = corridor.hairpin();
    if (!hairpin && isLevel(heightOf(leg), margin)) return true;

    const glm::vec3 right = withLength(rightOf(hairpin.value_or(leg)), margin);
    const bool rightLeads = leadsTo(navigator, from, corner + right, margin);
    const bool leftLeads = leadsTo(navigator, from, corner - right, margin);
    const bool takesRight = rightLeads != leftLeads ? rightLeads : dot(leg, right) < 0;
    const glm::vec3 aside = takesRight ? right : -right;
    if (hairpin) corridor.widenHairpin(from.position, *hairpin * margin, aside);
    else if (rightLeads != leftLeads) corridor.shiftFirstCorner(aside / 4.f);
    return rightLeads || leftLeads;
}

/// Lines up the leg after a corner, for a walker whose last leg began at `startHeight`. False if it
/// cannot be walked from here: at the end of a flight, it may have turned a hair's breadth too
/// soon.
bool entersLeg(Corridor& corridor, auto&& navigator, const SurfacePoint& from, float startHeight,
               float margin) {
    if (!lineUp(corridor, navigator, from, margin)) return false;
    const Corner& next = corridor.corners()[0];
    const bool isByFlight = !isLevel(startHeight - heightOf(from.position), margin) ||
                            !isLevel(heightOf(next.position - from.position), margin);
    return !isByFlight || next.kind != CornerKind::turn ||
           leadsTo(navigator, from, next.position, margin);
}

} // namespace wits::inline WITS_AXES::detail
