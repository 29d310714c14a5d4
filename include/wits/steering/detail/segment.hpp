#pragma once

#include <wits/math/vector.hpp>

namespace wits::inline WITS_AXES::detail {

/// The square of the distance between a point and the segment from the origin to `line`.
inline float squareToLine(const glm::vec3& point, const glm::vec3& line) {
    const float along = dot(point, line);
    const float square = lengthSquared(line);
    return lengthSquared(along >= square ? point - line
                         : along > 0.f   ? point - line * (along / square)
                                         : point);
}

} // namespace wits::inline WITS_AXES::detail
