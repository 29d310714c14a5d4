#pragma once

#include <wits/policies/steer/detail/right_of_way.hpp>

// Reciprocal avoidance picks the nearer side of an oncoming body. If a wall takes that side and the
// other does not do its half, as a player will not, all that is left is to back away before it.

namespace wits::inline WITS_AXES::detail {

/// Whether one who is not known to give way comes straight at the walker, and at some speed.
inline bool bearsDown(const Target& other, const Meeting& now) {
    const CrowdSense& sense = now.sense;
    if (other.role != CrowdRole::unknown || !sense.heeds(other) || sense.isStill(other))
        return false;
    const glm::vec3 velocity = flattened(other.velocity);
    const Target self{.position = now.footing.position, .radius = sense.radius};
    return !isShorterThan(velocity, 10 * sense.stillSpeed) && dot(now.heading, velocity) <= 0.f &&
           runsInto(other.position, withLength(velocity, 2 * sense.stride()), self, other.radius);
}

/// The way off the line of such a one, at unit length, if either side has room.
std::optional<glm::vec3> sidestep(const Meeting& now, auto&& navigator) {
    if (now.neighbours.empty() || !bearsDown(*now.neighbours[0], now)) return std::nullopt;
    const Target& other = *now.neighbours[0];
    const glm::vec3& position = now.footing.position;
    const glm::vec3 right = withLength(rightOf(flattened(other.velocity)), 1.f);
    const glm::vec3 nearer = dot(position - other.position, right) < 0.f ? -right : right;
    for (const glm::vec3& side : {nearer, -nearer}) {
        const float needed = now.sense.radius + other.radius - dot(position - other.position, side);
        if (!navigator.raycast(now.footing, position + side * needed).blocked) return side;
    }
    return std::nullopt;
}

} // namespace wits::inline WITS_AXES::detail
