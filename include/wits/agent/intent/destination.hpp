#pragma once

#include <wits/core/fields.hpp>
#include <wits/math/vector.hpp>

#include <cstdint>
#include <optional>

namespace wits::inline WITS_AXES {

/// A place to go to. A `steer` policy such as FollowPath turns it into a velocity.
struct Destination {
    glm::vec3 position{0.f};   ///< m
    float speed = 0.f;         ///< m/s
    float arrivalRadius = 0.f; ///< m
    /// The target that stands there, if any. Those who chase the same one can share a search.
    std::optional<std::uint64_t> targetId{};

    void fields(auto&& field) {
        field("position", position, Unit::point);
        field("speed", speed, Unit::metresPerSecond);
        field("arrivalRadius", arrivalRadius, Unit::metres);
        field("targetId", targetId);
    }
};

/// How the way to a Destination is going.
enum class Progress : std::uint8_t {
    none,        ///< there is no destination
    underWay,    ///< it is walking
    waiting,     ///< for a door, a place, its turn in a queue or the navigator's answer
    arrived,     ///< within the arrival radius, or at the end of a complete route
    unreachable, ///< as near as it can get, and that is not near enough
    stuck,       ///< it has come no nearer for too long
    settled,     ///< others rest at the destination, and it has stopped as near as they let it
};

namespace detail {

inline bool isOnItsWay(Progress progress) {
    return progress == Progress::underWay || progress == Progress::waiting;
}

inline bool hasFailed(Progress progress) {
    return progress == Progress::stuck || progress == Progress::unreachable;
}

} // namespace detail

} // namespace wits::inline WITS_AXES
