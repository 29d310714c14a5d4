#pragma once

#include <wits/steering/mover.hpp>

#include <cstddef>
#include <span>

namespace wits::inline WITS_AXES {

namespace detail {

/// Whether the mover is beyond a corner, as seen along the leg that leads to it.
inline bool hasPassed(const Mover& mover, std::span<const glm::vec3> points, std::size_t corner) {
    if (corner == 0) return false;
    const glm::vec3 leg = usablePart(mover, points[corner] - points[corner - 1]);
    return dot(offsetTo(mover, points[corner]), leg) <= 0.f;
}

/// The way left to go, counted no farther than `enough`.
inline float lengthLeft(Mover mover, std::span<const glm::vec3> points, float enough) {
    float total = 0.f;
    for (std::size_t i = 0; i < points.size() && total < enough; ++i) {
        total += length(offsetTo(mover, points[i]));
        mover.position = points[i];
    }
    return total;
}

} // namespace detail

/// Along a line of points, stopping on the last. `next` is the point being made for: start it at 0
/// and keep it between calls. A long step goes round as many corners as it reaches.
inline glm::vec3 followPath(const Mover& mover, std::span<const glm::vec3> points,
                            std::size_t& next, float deltaTime) {
    if (points.empty()) return glm::vec3(0);
    const std::size_t last = points.size() - 1;
    next = lesser(next, last);
    const float braking = mover.speed * (mover.speed / mover.acceleration + deltaTime);
    const float way = detail::lengthLeft(mover, points.subspan(next), braking);
    const float speed = detail::approachSpeed(mover, way, deltaTime);
    if (speed <= 0.f) return glm::vec3(0);

    Mover scout = mover;
    float left = speed * deltaTime;
    for (; next < last; ++next) {
        const float gap = length(detail::offsetTo(scout, points[next]));
        if (gap <= left) {
            scout.position += detail::offsetTo(scout, points[next]);
            left -= gap;
        } else if (gap > mover.radius && !detail::hasPassed(mover, points, next)) {
            break;
        }
    }
    const glm::vec3 rest = limitLength(detail::offsetTo(scout, points[next]), left);
    return (detail::offsetTo(mover, scout.position) + rest) / deltaTime;
}

} // namespace wits::inline WITS_AXES
