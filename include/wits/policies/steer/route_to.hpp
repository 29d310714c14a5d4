#pragma once

#include <wits/agent/world/navigation.hpp>
#include <wits/policies/act/footing.hpp>
#include <wits/policies/steer/passage.hpp>

namespace wits::inline WITS_AXES {

/// Asks the navigator for this agent's way to a goal, with its size, keys and areas. The first
/// corners go in `corners`; the status, length and end are those of the whole route. Each call is a
/// search, so pace it. To go there, set `Intent::destination` instead.
Route routeTo(const auto& context, const glm::vec3& goal, std::span<Corner> corners = {}) {
    const RouteRequest request{context.id, footingOf(context), goal, pathOptionsOf(context)};
    return navigatorOf(context).route(request, corners);
}

} // namespace wits::inline WITS_AXES
