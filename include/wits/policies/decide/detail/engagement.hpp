#pragma once

#include <wits/agent/airframe.hpp>
#include <wits/agent/detail/flying.hpp>
#include <wits/aim/motion.hpp>

namespace wits::inline WITS_AXES::detail::air {

/// One pilot's view of a fight with one foe. Directions are at unit length.
struct Engagement {
    Airframe airframe{};
    float gunRange = 0.f;  // m, taken to be the same for both
    float shotSpeed = 0.f; // m/s, likewise

    glm::vec3 nose{0.f};
    glm::vec3 top{0.f};
    float speed = 0.f; // m/s

    glm::vec3 offset{0.f}; // m to the foe
    glm::vec3 foeVelocity{0.f};
    glm::vec3 foeAcceleration{0.f};

    float range = length(offset);
    glm::vec3 toFoe = directionOr(offset, nose);

    glm::vec3 level() const { return levelHeading(nose, top); }
    glm::vec3 foeNose() const { return directionOr(foeVelocity, toFoe); }
    float closure() const { return dot(nose * speed - foeVelocity, toFoe); }

    /// The range as a share of the gun's.
    float reach() const { return range / gunRange; }

    /// Its speed as a share of corner speed.
    float pace() const { return speed / airframe.cornerSpeed(); }

    /// The radius of its tightest turn, which is the scale of the whole fight.
    float turnRadius() const { return squared(airframe.stallSpeed) / airframe.gravity; }

    /// How much higher than the foe it could climb by trading speed for height.
    float energyLead() const {
        return (squared(speed) - lengthSquared(foeVelocity)) / (2 * airframe.gravity) -
               heightOf(offset);
    }

    /// Seconds that a shot would take, but no more than across twice the gun's range.
    float shotTime() const {
        return lesser(range, 2 * gunRange) / greater(shotSpeed + closure(), shotSpeed / 2);
    }

    /// Roughly where to point to hit the foe.
    glm::vec3 lead() const {
        const float time = shotTime();
        const glm::vec3 drift = foeVelocity - nose * speed + foeAcceleration * (time / 2);
        return directionOr(offset + drift * time, toFoe);
    }

    /// Where the foe must point to hit, if this aircraft flies straight on.
    glm::vec3 foeLead() const {
        return directionOr((nose * speed - foeVelocity) * shotTime() - offset, -toFoe);
    }
};

} // namespace wits::inline WITS_AXES::detail::air
