#pragma once

#include <wits/core/fields.hpp>
#include <wits/math/vector.hpp>

#include <cstdint>

namespace wits::inline WITS_AXES {

/// Those on the same team are friends and all others hostile, unless the world has Factions.
using Team = std::uint32_t;

/// What others in a crowd can expect of somebody. AvoidCrowd tells it through `asTarget()`.
enum class CrowdRole : std::uint8_t {
    unknown, ///< it is judged by its velocity: while it stands still, others go round
    walking, ///< it is on its way somewhere, even if it has to wait
    idle,    ///< it stands, and steps aside
    resting, ///< it steps aside too, but it has arrived: the spot is its own
    holding, ///< it will not step aside
    backing, ///< it is getting out of the way of a WayClaim
};

/// Where a walker wants to go, and its right to go there first. AvoidCrowd writes and reads it.
struct WayClaim {
    std::uint16_t rank = 0;  ///< those with a lower one get out of its way; 0 asks nothing
    std::int8_t right = 0;   ///< of its heading, along the right axis, in 127ths
    std::int8_t forward = 0; ///< likewise, along the forward axis

    void fields(auto&& field) {
        field("rank", rank);
        field("right", right);
        field("forward", forward);
    }
};

/// Anything that an agent may notice: the player, a decoy, another agent.
struct Target {
    std::uint64_t id = 0;      ///< unique, and the same from frame to frame
    glm::vec3 position{0.f};   ///< m; for those who walk, at the feet
    glm::vec3 velocity{0.f};   ///< m/s
    Team team = 1;             ///< by default hostile to a default Spawn
    float radius = 0.3f;       ///< m
    bool velocityKnown = true; ///< if false, those who need it estimate it from positions
    bool isDead = false;       ///< no search finds it, so nobody senses, avoids or hurts it
    bool isCrouching = false;  ///< rays and shots aim lower on it, so low cover hides it
    CrowdRole role = CrowdRole::unknown; ///< whether it makes way
    WayClaim claim{};                    ///< who goes first in a narrow place

    void fields(auto&& field) {
        field("id", id);
        field("position", position, Unit::point);
        field("velocity", velocity, Unit::metresPerSecond);
        field("team", team);
        field("radius", radius, Unit::metres);
        field("velocityKnown", velocityKnown);
        field("isDead", isDead);
        field("isCrouching", isCrouching);
        field("role", role);
        field("claim", claim);
    }
};

/// How high a point of a body is, such as its eyes, given how high it is while the body stands.
inline float heightWhen(bool isCrouching, float standingHeight) {
    constexpr float crouchedShare = 0.55f;
    return isCrouching ? standingHeight * crouchedShare : standingHeight;
}

} // namespace wits::inline WITS_AXES
