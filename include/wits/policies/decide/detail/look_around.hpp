#pragma once

#include <wits/math/axes.hpp>
#include <wits/math/trigonometry.hpp>

namespace wits::inline WITS_AXES::detail {

/// Where one faces who looks to one side and then the other, nearly behind, as `share` goes from 0
/// to 1.
inline glm::vec3 lookingAround(const glm::vec3& ahead, float share) {
    return yawed(directionOr(ahead, forwardAxis()),
                 sine(2 * halfTurn<> * share) * fromDegrees(135));
}

} // namespace wits::inline WITS_AXES::detail
