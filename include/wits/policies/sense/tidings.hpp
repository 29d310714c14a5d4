#pragma once

#include <wits/agent/sight_failure.hpp>

// What senses say of a target, and the messages by which they learn of one that is not in view.

namespace wits::inline WITS_AXES {

/// Event: a sense has noticed a target that it did not have in mind.
struct TargetSpotted {
    Target target{}; ///< as it was seen
};

/// Event: a sense's memory of a target has faded, or the target has left the world while in view.
struct TargetLost {
    std::uint64_t targetId = 0;              ///< the one forgotten
    SightFailure cause = SightFailure::none; ///< how it went out of view
};

/// Message: a sound. The host may send it to everyone; each works out whether it hears it.
struct Noise {
    glm::vec3 position{0.f};    ///< m
    float range = 10.f;         ///< m that it carries; shorten it for those behind a wall
    std::uint64_t sourceId = 0; ///< who made it
    Team team = 1;              ///< the source's; only those hostile to it mind the noise
};

/// Message: a shot has been fired. It is heard like a Noise, and presses those whom it passes close
/// by. The host may send it to everyone.
struct Gunshot {
    Noise noise{};      ///< at the shooter's feet
    glm::vec3 end{0.f}; ///< m, where the shot lands
};

/// Message: a friend says where a target is, however far away. Pass on a `TargetSpotted` event with
/// it.
struct Alert {
    Target target{}; ///< as the friend knows it
};

} // namespace wits::inline WITS_AXES
