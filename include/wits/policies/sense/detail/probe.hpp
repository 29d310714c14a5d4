#pragma once

#include <wits/agent/body.hpp>
#include <wits/agent/world/targets.hpp>
#include <wits/core/random.hpp>

namespace wits::inline WITS_AXES::detail {

/// The target nearest to a point drawn at random from a field of view, or null. A sense that cannot
/// afford a ray for everybody in range uses it to give each a chance.
const Target* probe(const auto& context, const TargetFilter& filter, float cone, Random& random) {
    const glm::vec3 way = yawed(levelHeadingOf(context.body), cone * random.between(-0.5f, 0.5f));
    const glm::vec3 point = context.body.position + way * random.between(0.f, filter.range);
    return nearestTarget(targetsOf(context.world), point, filter);
}

} // namespace wits::inline WITS_AXES::detail
