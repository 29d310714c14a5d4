#pragma once

#include <wits/math/axes.hpp>
#include <wits/math/trigonometry.hpp>

namespace wits::inline WITS_AXES::detail {

/// The facing at `time` in a look round that lasts `duration`: it swings 135° to one side of
/// `ahead`, then to the other, and back.
inline glm::vec3 lookingAround(const glm::vec3& ahead, float time, float duration) {
    const float swing = sine(2 * halfTurn<> * time / duration);
    return yawed(directionOr(ahead, forwardAxis()), swing * fromDegrees(135));
}

} // namespace wits::inline WITS_AXES::detail
