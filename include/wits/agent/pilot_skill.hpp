#pragma once

#include <wits/agent/maneuver.hpp>
#include <wits/math/scalar.hpp>

namespace wits::inline WITS_AXES {

/// The settings that tell a rookie from an ace. The defaults are the ace's.
struct PilotSkill {
    float reactionTime = 0.4f; ///< s
    float aimError = 0.f;      ///< rad
    float effort = 1.f;        ///< the share of the available g that it uses
    Repertoire repertoire{};   ///< the maneuvers that it knows
};

/// All the settings from one number: 0 is a rookie, 1 an ace.
constexpr PilotSkill pilotSkill(float skill) {
    const float lack = isFinite(skill) ? 1 - clamped(skill, 0.f, 1.f) : 0.f;
    PilotSkill pilot{.reactionTime = 0.4f + 1.6f * lack,
                     .aimError = fromDegrees(1.2f) * lack,
                     .effort = 1 - 0.55f * lack};
    const auto needs = [&](float level, std::initializer_list<Maneuver> maneuvers) {
        for (const Maneuver maneuver : maneuvers) {
            if (1 - lack < level) pilot.repertoire.remove(maneuver);
        }
    };
    needs(0.25f,
          {Maneuver::cornerTurn, Maneuver::lagPursuit, Maneuver::immelmann, Maneuver::splitS});
    needs(0.45f, {Maneuver::extend, Maneuver::lowYoYo, Maneuver::breakStalemate});
    needs(0.65f, {Maneuver::gunsJink, Maneuver::scissors});
    needs(0.85f, {Maneuver::highYoYo, Maneuver::barrelRoll, Maneuver::zoomClimb});
    return pilot;
}

} // namespace wits::inline WITS_AXES
