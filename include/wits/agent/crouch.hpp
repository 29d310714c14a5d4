#pragma once

#include <wits/agent/context.hpp>

namespace wits::inline WITS_AXES {

/// What a policy that makes the body crouch publishes, as TakeCover does. Senses then look from
/// lower down. To be seen lower too, it sets `Target::isCrouching` in its `describe`.
struct Crouch {
    bool isCrouching = false; ///< see `heightWhen`
};

/// The point of this agent's body that is so high while it stands, such as its eyes.
glm::vec3 pointOnBody(const auto& context, float standingHeight) {
    const bool isCrouching = publishedOr(context, Crouch{}).isCrouching;
    return context.body.position + upAxis() * heightWhen(isCrouching, standingHeight);
}

} // namespace wits::inline WITS_AXES
