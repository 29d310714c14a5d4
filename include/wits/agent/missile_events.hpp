#pragma once

#include <wits/agent/body.hpp>

namespace wits::inline WITS_AXES {

/// Says whose missile this is, and for whom.
struct MissileTag {
    std::uint64_t shooterId = 0; ///< the agent that launched it
    std::uint64_t targetId = 0;  ///< the target that it last sensed
    std::uint32_t serial = 0;    ///< counts the shooter's launches

    void fields(auto&& field) {
        field("shooterId", shooterId);
        field("targetId", targetId);
        field("serial", serial);
    }
};

/// A missile's fuse has gone off. Sent on to the shooter, it rearms the launcher.
struct MissileHit {
    MissileTag tag{};        ///< which missile
    glm::vec3 position{0.f}; ///< m, where it burst
};

/// A missile has run out of time or range. Sent on to the shooter, it rearms the launcher.
struct MissileExpired {
    MissileTag tag{};        ///< which missile
    glm::vec3 position{0.f}; ///< m, where it gave out
};

} // namespace wits::inline WITS_AXES
