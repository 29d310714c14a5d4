#pragma once

#include <wits/agent/world/navigation.hpp>
#include <wits/core/fixed_vector.hpp>

#include <span>

namespace wits::inline WITS_AXES::detail {

/// Whether a straight walk along the floor joins two points, each within `reach` of it.
bool isStraightWalk(Navigator auto& navigator, const glm::vec3& from, const glm::vec3& to,
                    float reach) {
    const std::optional<SurfacePoint> start = navigator.nearest({from}, reach);
    return start && isShorterThan(to - navigator.raycast(*start, to).end.position, reach);
}

/// Whether a target is likely to be as hard to get to as one of these spots was: it stands within
/// `radius` of one, or a straight walk from one and no straight walk from the agent.
bool isByAnySpot(const auto& context, std::span<const glm::vec3> spots, const Target& target,
                 float radius) {
    for (const glm::vec3& spot : spots) {
        if (isShorterThan(target.position - spot, radius)) return true;
    }
    if constexpr (HasNavigator<std::remove_reference_t<decltype(context.world)>>) {
        auto&& navigator = navigatorOf(context);
        for (const glm::vec3& spot : spots) {
            if (!isStraightWalk(navigator, spot, target.position, radius / 4)) continue;
            return !isStraightWalk(navigator, context.body.position, target.position, radius / 4);
        }
    }
    return false;
}

} // namespace wits::inline WITS_AXES::detail
