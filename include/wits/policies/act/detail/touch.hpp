#pragma once

#include <wits/agent/world/sight.hpp>
#include <wits/agent/world/targets.hpp>

namespace wits::inline WITS_AXES::detail {

/// An offset between two pairs of feet, less the difference in height that still lets them touch.
inline glm::vec3 withoutSlack(const glm::vec3& offset, float slack) {
    return withHeight(offset, moveTowards(heightOf(offset), 0.f, slack));
}

/// Whether an offset that changes steadily from `first` to `last` is ever shorter than `limit`.
inline bool comesWithin(const glm::vec3& first, const glm::vec3& last, float limit) {
    const glm::vec3 change = last - first;
    const float square = lengthSquared(change);
    const float share = square > 0.f ? clamped(-dot(first, change) / square, 0.f, 1.f) : 0.f;
    return isShorterThan(first + change * share, limit);
}

const Target* nearestEnemy(const auto& context, float range, const auto& isCaught) {
    const TargetFilter enemies = filterFor(context, Allegiance::hostile, range);
    return nearestTarget(targetsOf(context.world), context.body.position, enemies, isCaught);
}

/// The ray ends at the target, so a wall behind it is no cover.
bool isExposed(const auto& context, const Target& target, float height) {
    const glm::vec3 lift = upAxis() * height;
    return canSee(context.world, context.body.position + lift, target.position + lift);
}

} // namespace wits::inline WITS_AXES::detail
