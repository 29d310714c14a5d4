#pragma once

#include <wits/math/rotation.hpp>
#include <wits/search/target.hpp>

namespace wits::inline WITS_AXES {

/// Where an agent is and how it moves. The host may read and write it between ticks.
struct Body {
    glm::vec3 position{0.f};                 ///< m; for those who walk, at the feet
    glm::quat rotation = identityRotation(); ///< turns `forwardAxis()` to where it faces
    glm::vec3 velocity{0.f};                 ///< m/s

    void fields(auto&& field) {
        field("position", position, Unit::point);
        field("rotation", rotation);
        field("velocity", velocity, Unit::metresPerSecond);
    }
};

/// False if any number in it is NaN or infinite, or too large to add up.
WITS_DETAIL_INLINE inline bool isFinite(const Body& body) {
    const auto& [p, q, v] = body;
    // In pairs, so that the sums do not wait for each other.
    return isFinite(((p.x + p.y) + (p.z + v.x)) + (v.y + v.z) + ((q.x + q.y) + (q.z + q.w)));
}

/// What an agent starts from.
struct Spawn {
    std::uint64_t id = 0;   ///< an agent never takes the Target with its own id for another
    std::uint64_t seed = 0; ///< with the id, decides all its random choices
    Body body{};            ///< also the home of those who have one
    Team team = 0;          ///< by default hostile to a default Target

    void fields(auto&& field) {
        field("id", id);
        field("seed", seed);
        field("body", body);
        field("team", team);
    }
};

namespace detail {

/// A host's rotation may have drifted, or been taken from a scaled matrix. One that is of unit
/// length but for rounding keeps its bits.
WITS_DETAIL_INLINE inline void mendRotation(Body& body) {
    const glm::quat& q = body.rotation;
    const float square = (q.x * q.x + q.y * q.y) + (q.z * q.z + q.w * q.w);
    if (std::abs(square - 1) > 1e-4f) body.rotation = normalized(q);
}

/// The way that a body faces, as seen from above and at unit length.
inline glm::vec3 levelHeadingOf(const Body& body) {
    return directionOr(flattened(forwardOf(body.rotation)), forwardAxis());
}

/// The same once it has turned to `direction`. One that is zero or vertical does not turn it.
inline glm::vec3 levelHeadingOf(const Body& body, const glm::vec3& direction) {
    return directionOr(flattened(direction), levelHeadingOf(body));
}

} // namespace detail

} // namespace wits::inline WITS_AXES
