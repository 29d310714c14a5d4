#pragma once

#include <wits/core/random.hpp>
#include <wits/math/rotation.hpp>

namespace wits::inline WITS_AXES {

namespace detail {

/// A unit `direction`, turned by `angles.x` to the right and `angles.y` upward.
inline glm::vec3 deflected(const glm::vec3& direction, const glm::vec2& angles) {
    const glm::vec3 right = directionOr(rightOf(direction), rightAxis());
    const glm::vec3 aside = right * angles.x + rightOf(right, direction) * angles.y;
    const SineCosine<float> turn = sineCosine(length(aside));
    return direction * turn.cosine + withLength(aside, turn.sine);
}

inline glm::vec2 bellPair(Random& random) {
    const float first = random.bell();
    return {first, random.bell()};
}

} // namespace detail

/// A unit `direction`, off by a bell-shaped angle with standard deviation `spread` on each axis.
inline glm::vec3 scattered(const glm::vec3& direction, float spread, Random& random) {
    return spread > 0.f ? detail::deflected(direction, detail::bellPair(random) * spread)
                        : direction;
}

} // namespace wits::inline WITS_AXES
