#pragma once

#include <wits/core/fields.hpp>
#include <wits/math/axes.hpp>

namespace wits::inline WITS_AXES::detail {

/// Limits how often something that moves may turn back, by a token bucket. A few reversals in a row
/// are free. After those each must wait for about a footstep, which breaks any feedback that would
/// keep it swinging to and fro.
class Wavering {
public:
    /// Call once a tick.
    void advance(float deltaTime) { owed_ = greater(owed_ - deltaTime, 0.f); }

    /// Whether it may make this move, which it then remembers. The unit of `move` is the least
    /// swing that counts.
    bool allows(const glm::vec3& move) {
        if (owed_ > (freeReversals - 1) * footstep && turnsBack(move)) return false;
        note(move);
        return true;
    }

    /// Remembers a move that had to be made, so that it counts against the next.
    void note(const glm::vec3& move) {
        if (turnsBack(move)) {
            owed_ = lesser(owed_ + footstep, (freeReversals + 1) * footstep);
            trail_ = glm::vec3(0);
        }
        trail_ = limitLength(trail_ + move, 1.f);
    }

    void fields(auto&& field) {
        field("trail", trail_, Unit::direction);
        field("owed", owed_, Unit::seconds, atLeast(0));
    }

private:
    static constexpr float freeReversals = 3.f;
    static constexpr float footstep = 0.8f; // s

    bool turnsBack(const glm::vec3& move) const {
        const float along = dot(move, trail_);
        const float trailSquare = lengthSquared(trail_);
        return along < 0.f && trailSquare > 0.5f &&
               squared(along) > 0.1f * trailSquare * lengthSquared(move);
    }

    glm::vec3 trail_{0.f}; // the sum of its latest moves, no longer than 1
    float owed_ = 0.f;     // s that it has yet to work off for its reversals
};

} // namespace wits::inline WITS_AXES::detail
