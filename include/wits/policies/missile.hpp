#pragma once

#include <wits/agent/agent.hpp>
#include <wits/policies/act/fuse.hpp>
#include <wits/policies/act/rocket.hpp>
#include <wits/policies/decide/homing.hpp>
#include <wits/policies/sense/seeker.hpp>

namespace wits::inline WITS_AXES {

/// A homing missile. The host owns it, ticks it like any agent, and deletes it once it is spent.
using Missile = Agent<Seeker, Homing, Rocket, Fuse>;

/// The settings of all of a missile's policies.
struct MissileDesign {
    Seeker::Config seeker{}; ///< what it sees
    Homing::Config homing{}; ///< how it steers
    Rocket::Config rocket{}; ///< how it flies
    Fuse::Config fuse{};     ///< when it ends

    void fields(auto&& field) {
        field("seeker", seeker);
        field("homing", homing);
        field("rocket", rocket);
        field("fuse", fuse);
    }
};

/// A launcher has let a missile go. It leaves at the tick's end, so tick it from the next frame.
struct MissileLaunched {
    MissileTag tag{}; ///< which missile
    Spawn spawn{}; ///< its id is made from the tag and has the top bit set; the host may replace it
    MissileDesign design{}; ///< the launcher's `config.missile`
};

/// The missile that a launch describes.
inline Missile makeMissile(const MissileLaunched& launch) {
    Missile missile{launch.spawn};
    missile.get<Seeker>().config = launch.design.seeker;
    missile.get<Seeker>().lockOn(launch.tag.targetId);
    missile.get<Homing>().config = launch.design.homing;
    missile.get<Rocket>().config = launch.design.rocket;
    missile.get<Fuse>().config = launch.design.fuse;
    missile.get<Fuse>().tag = launch.tag;
    return missile;
}

/// Whether a missile launched along the shooter's nose has the sight, the room to turn and the
/// reach to catch a target that keeps its motion.
inline bool isInEnvelope(const MissileDesign& design, const Body& shooter, const Motion<>& target) {
    constexpr int samples = 32;
    constexpr float reserve = 0.85f; // share of the flight counted on; the rest is for curving
    const glm::vec3 nose = forwardOf(normalized(shooter.rotation));
    const glm::vec3 offset = target.position - shooter.position;
    if (!isFinite(target) || angleBetween(nose, offset) > design.seeker.cone / 2) return false;

    const float step = design.fuse.lifetime / samples;
    float speed = length(shooter.velocity);
    float flown = 0.f;
    for (int i = 0; i < samples && flown < design.fuse.range; ++i) {
        const float age = step * static_cast<float>(i);
        const float next = design.rocket.speedAfter(step, age, speed);
        flown = lesser(flown + (speed + next) * step / 2, design.fuse.range);
        speed = next;
        const glm::vec3 meeting = target.after(age + step).position - shooter.position;
        if (length(meeting) > flown * reserve + design.fuse.radius) continue;
        const float turnRadius = speed / design.rocket.turnRate;
        return detail::depthInTurn(nose, turnRadius, meeting) < design.fuse.radius;
    }
    return false;
}

} // namespace wits::inline WITS_AXES
