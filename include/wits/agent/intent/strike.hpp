#pragma once

#include <wits/core/fields.hpp>
#include <wits/math/vector.hpp>

namespace wits::inline WITS_AXES {

/// A melee attack under way, in the direction of the Intent's `facing`.
struct Strike {
    /// The part of this tick, from 0 to 1, in which it can land. None if the two are equal.
    float liveFrom = 0.f;
    float liveTo = 0.f;  ///< where that part ends
    bool begins = false; ///< set in its first tick

    void fields(auto&& field) {
        field("liveFrom", liveFrom);
        field("liveTo", liveTo);
        field("begins", begins);
    }
};

/// Published by a policy such as Hunt, to hold Melee back until the chase is on.
struct Aggression {
    bool isRoused = true; ///< whether it may attack
};

/// Published by Melee, for a policy that shares out turns.
struct AttackWish {
    bool isInReach = false;        ///< a lunge from here would reach the target
    bool isReady = false;          ///< it would attack now, given a turn
    float range = 0.f;             ///< m, as seen from above, within which it attacks; 0 if unknown
    glm::vec3 targetVelocity{0.f}; ///< m/s over the ground, as given or as estimated
};

/// Published by a policy such as Bite, so that Melee lunges near enough for it.
struct StrikeReach {
    float distance = 1e18f; ///< m from the body's centre to the farthest point that it hurts
    float height = 0.f;     ///< m above the feet at which it needs a clear line; 0 for none
};

/// Published by a policy such as Surround. Melee starts an attack only while it is granted.
struct AttackTurn {
    bool isGranted = true; ///< whether the turn is this agent's
};

} // namespace wits::inline WITS_AXES
