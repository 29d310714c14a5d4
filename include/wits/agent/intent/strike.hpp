#pragma once

#include <wits/core/fields.hpp>
#include <wits/math/axes.hpp>

#include <cstdint>

namespace wits::inline WITS_AXES {

/// A melee attack under way.
struct Strike {
    std::uint64_t targetId = 0;
    glm::vec3 heading = forwardAxis(); ///< level, of unit length
    std::uint32_t number = 0;          ///< differs from one attack to the next
    /// The part of this tick, from 0 to 1, in which it can land. None if the two are equal.
    float liveFrom = 0.f;
    float liveTo = 0.f;

    void fields(auto&& field) {
        field("targetId", targetId);
        field("heading", heading, Unit::direction);
        field("number", number);
        field("liveFrom", liveFrom);
        field("liveTo", liveTo);
    }
};

/// Published by a policy such as Hunt, to hold Melee back until the chase is on.
struct Aggression {
    bool isRoused = true;
};

/// Published by Melee, for a policy that shares out turns.
struct AttackWish {
    bool isInReach = false; ///< a lunge from here would reach the target
    bool isReady = false;   ///< it would attack now, given a turn
};

/// Published by a policy such as Surround. Melee starts an attack only while it is granted.
struct AttackTurn {
    bool isGranted = true;
};

} // namespace wits::inline WITS_AXES
