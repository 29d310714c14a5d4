#pragma once

#include <wits/steering/mover.hpp>

namespace wits::inline WITS_AXES::detail {

/// The track of a mover with inertia that changes to one velocity and then holds it, for long
/// enough to stop in. Those that lead into something make up an acceleration-velocity obstacle.
class Burn {
public:
    Burn() = default;

    /// It holds the velocity for at least `lookAhead` seconds.
    Burn(const Mover& mover, const glm::vec3& velocity, float lookAhead)
        : from_(mover.velocity), to_(velocity),
          burnTime_(distance(velocity, mover.velocity) / mover.acceleration),
          holdTime_(greater(length(velocity) / (1.5f * mover.acceleration), lookAhead)) {}

    const glm::vec3& velocity() const { return to_; }
    float duration() const { return burnTime_ + holdTime_; }

    /// No point of the track is farther than this from its start.
    float reach() const {
        return (length(from_) + length(to_)) * burnTime_ / 2 + length(to_) * holdTime_;
    }

    /// How deep the track goes into a ball that is now at `offset` and moves at `drift`. A later
    /// overlap counts for less. A mover that is inside already need only get no deeper.
    float intrusion(const glm::vec3& offset, const glm::vec3& drift, float radius) const {
        constexpr int chords = 4;
        radius = lesser(radius, 0.999f * length(offset));
        float deepest = 0.f;
        float time = 0.f;
        glm::vec3 gap = offset;
        const auto pass = [&](const glm::vec3& velocity, float duration, float bulge) {
            const glm::vec3 step = (drift - velocity) * duration;
            const float share =
                clamped(-dot(gap, step) / greater(lengthSquared(step), 1e-12f), 0.f, 1.f);
            const float depth = radius + bulge * share - length(gap + step * share);
            deepest = greater(deepest, depth / (1 + time + duration * share));
            gap += step;
            time += duration;
        };
        // A parabola strays from a chord by an eighth of the change of velocity times the time.
        const float bulge = distance(from_, to_) * burnTime_ / (8 * chords * chords);
        for (int chord = 0; chord < chords; ++chord) {
            pass(from_ + (to_ - from_) * ((static_cast<float>(chord) + 0.5f) / chords),
                 burnTime_ / chords, bulge);
        }
        pass(to_, holdTime_, 0.f);
        return deepest;
    }

private:
    glm::vec3 from_{0.f};
    glm::vec3 to_{0.f};
    float burnTime_ = 0.f; // s
    float holdTime_ = 0.f; // s
};

} // namespace wits::inline WITS_AXES::detail
