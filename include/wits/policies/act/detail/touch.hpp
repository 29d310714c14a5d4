#pragma once

#include <wits/agent/world/sight.hpp>
#include <wits/agent/world/targets.hpp>
#include <wits/steering/detail/segment.hpp>

namespace wits::inline WITS_AXES::detail {

/// An offset between two pairs of feet, less the difference in height that still lets them touch.
inline glm::vec3 withoutSlack(const glm::vec3& offset, float slack) {
    return withHeight(offset, moveTowards(heightOf(offset), 0.f, slack));
}

/// Whether an offset that changes steadily from `first` to `last` is ever shorter than `limit`.
inline bool comesWithin(const glm::vec3& first, const glm::vec3& last, float limit) {
    return squareToLine(-first, last - first) < squared(limit);
}

const Target* nearestEnemy(const auto& context, float range, const auto& isCaught) {
    const TargetFilter enemies = filterFor(context, Allegiance::hostile, range);
    return nearestTarget(targetsOf(context.world), context.body.position, enemies, isCaught);
}

/// The ray ends at the target, so a wall behind it is no cover. Nor is the tip of a corner between
/// two bodies that overlap.
bool isExposed(const auto& context, const Target& target, float height) {
    if (isShorterThan(target.position - context.body.position, target.radius)) return true;
    const glm::vec3 lift = upAxis() * height;
    return canSee(context.world, context.body.position + lift, target.position + lift);
}

} // namespace wits::inline WITS_AXES::detail
