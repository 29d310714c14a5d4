#pragma once

#include <wits/core/fields.hpp>
#include <wits/math/vector.hpp>

#include <cstdint>

namespace wits::inline WITS_AXES {

/// Those on the same team are friends, and all others hostile.
using Team = std::uint32_t;

/// Anything that an agent may notice: the player, a decoy, another agent.
struct Target {
    std::uint64_t id = 0;      ///< unique, and the same from frame to frame
    glm::vec3 position{0.f};   ///< m; for those who walk, at the feet
    glm::vec3 velocity{0.f};   ///< m/s
    Team team = 1;             ///< by default hostile to a default Spawn
    float radius = 0.3f;       ///< m
    bool velocityKnown = true; ///< if false, those who need it estimate it from positions
    bool isDead = false;       ///< no search finds it, so nobody senses, avoids or hurts it

    void fields(auto&& field) {
        field("id", id);
        field("position", position, Unit::point);
        field("velocity", velocity, Unit::metresPerSecond);
        field("team", team);
        field("radius", radius, Unit::metres);
        field("velocityKnown", velocityKnown);
        field("isDead", isDead);
    }
};

} // namespace wits::inline WITS_AXES
