#pragma once

#include <wits/policies/decide/detail/forecast.hpp>

namespace wits::inline WITS_AXES::detail::air {

struct Choice {
    Maneuver maneuver = Maneuver::cruise;
    std::string_view reason{};
};

/// Judges a fight and picks a maneuver: of those that the pilot knows and that fit the position,
/// the one with the best Forecast.
struct Tactics {
    const Engagement& fight;
    Repertoire known{};
    Maneuver current = Maneuver::cruise;
    Maneuver previous = Maneuver::cruise;
    Phase phase{};
    Outlook outlook{};
    bool stalemated = false;
    bool isFoeSittingDuck = false; // and so not the fighter that a Forecast takes every foe for

    float angleOff = angleBetween(fight.nose, fight.toFoe);    // 0 with the foe dead ahead
    float aspect = angleBetween(fight.foeNose(), fight.toFoe); // 0 when it flies straight away

    /// Angles count for more the sooner the guns will be in range, and energy tips the balance.
    Posture posture() const {
        constexpr float soon = 3.f; // s
        const float reach = (fight.range - fight.closure() * soon) / fight.gunRange;
        const float angles = (1 - (angleOff + aspect) / halfTurn<>) / greater(reach / 2, 1.f);
        const float advantage =
            angles + 0.15f * clamped(fight.energyLead() / (2 * fight.turnRadius()), -1.f, 1.f);
        return advantage > 0.3f    ? Posture::offensive
               : advantage < -0.3f ? Posture::defensive
                                   : Posture::neutral;
    }

    bool hasShot() const {
        return fight.reach() < 1.2f && isShorterThan(fight.lead() - fight.nose, 0.055f);
    }

    Choice choose() const {
        if (known.contains(Maneuver::gunsJink) && isUnderFire() && !hasShot()) {
            return {Maneuver::gunsJink, "the foe is about to shoot"};
        }
        if (isFoeSittingDuck) return strafe();
        Choice best{Maneuver::purePursuit, "to close the range"};
        if (fight.reach() > 6) return best; // too far for a forecast to reach the merge

        std::optional<float> bestOutcome;
        for (const Choice& choice : choices) {
            if (!known.contains(choice.maneuver) || !fits(choice.maneuver)) continue;
            const float outcome = outcomeOf(choice.maneuver);
            if (!isFinite(outcome) || (bestOutcome && outcome <= *bestOutcome)) continue;
            best = choice;
            bestOutcome = outcome;
        }
        return best;
    }

private:
    static constexpr Choice choices[] = {{Maneuver::leadPursuit, "to bring the gun to bear"},
                                         {Maneuver::purePursuit, "to close the range"},
                                         {Maneuver::lagPursuit, "to come in behind the foe"},
                                         {Maneuver::highYoYo, "to trade speed for position"},
                                         {Maneuver::lowYoYo, "to trade height for closure"},
                                         {Maneuver::cornerTurn, "to turn without losing speed"},
                                         {Maneuver::breakTurn, "to deny the foe a shot"},
                                         {Maneuver::scissors, "to force the foe out in front"},
                                         {Maneuver::barrelRoll, "to make the attacker overshoot"},
                                         {Maneuver::immelmann, "to reverse, with speed to spare"},
                                         {Maneuver::splitS, "to reverse, with height to spare"},
                                         {Maneuver::extend, "to regain speed"},
                                         {Maneuver::zoomClimb, "to gain height on the foe"},
                                         {Maneuver::breakStalemate, "no shot for too long"}};

    bool isUnderFire() const {
        return fight.reach() < 0.85f && isShorterThan(fight.foeLead() - fight.foeNose(), 0.031f);
    }

    /// A slow target lies inside any turn made near it, so the pilot flies out until a turn would
    /// leave a straight run in.
    Choice strafe() const {
        const float load =
            greater(fight.airframe.availableLoad(fight.speed) * outlook.effort, 1.5f);
        const float radius = squared(fight.speed) / (fight.airframe.gravity * (load - 1));
        const float aside = length(perpendicularPart(fight.offset, fight.nose));
        const float runSquared = squared(fight.range) - 2 * radius * aside; // the circle's tangent
        const bool hasPassed = fight.reach() < 1 && angleOff > halfTurn<> / 2;
        const bool isOnRun = current == Maneuver::leadPursuit && !hasPassed;
        if (runSquared > (isOnRun ? -squared(fight.range / 2) : squared(1.5f * fight.gunRange))) {
            return {Maneuver::leadPursuit, "to bring the gun to bear"};
        }
        return {Maneuver::cruise, "to make room for a run at a slow target"};
    }

    bool fits(Maneuver maneuver) const {
        const bool begun = maneuver == current;
        if (begun && hasEnd(maneuver)) return !isComplete(maneuver, fight, phase);

        const float reach = fight.reach();
        const bool foeIsAhead = angleOff < 1.75f;
        const bool foeFlees = reach > 1.2f && aspect < 0.8f;
        const bool isSternChase = foeFlees && angleOff < 0.5f;
        const bool mayReverse = angleOff > 1.2f && std::abs(heightOf(fight.nose)) < 0.6f;
        switch (maneuver) {
        case Maneuver::purePursuit: return reach > 1.5f && angleOff < 1.f;
        case Maneuver::lagPursuit: return foeIsAhead && !foeFlees;
        case Maneuver::lowYoYo: return true;
        case Maneuver::highYoYo:
        case Maneuver::cornerTurn:
        case Maneuver::breakTurn: return !isSternChase;
        case Maneuver::scissors:
            return reach < 0.6f && dot(fight.nose, fight.foeNose()) > 0.3f &&
                   posture() != Posture::offensive;
        case Maneuver::barrelRoll: return reach < 0.8f && posture() == Posture::defensive;
        case Maneuver::immelmann: return mayReverse && fight.pace() > 0.8f;
        case Maneuver::splitS: return mayReverse && outlook.altitude > 3 * fight.turnRadius();
        // Without these limits, two equal pilots would chase each other in a line for ever.
        case Maneuver::extend: return !stalemated;
        case Maneuver::zoomClimb: return !isSternChase && fight.pace() > 0.45f;
        case Maneuver::breakStalemate: return stalemated && angleOff > 0.8f;
        default: return true;
        }
    }

    float outcomeOf(Maneuver maneuver) const {
        constexpr float loyalty = 0.012f; // so that near-equal maneuvers do not take turns
        constexpr float impatience = 0.028f;
        constexpr float pride = 0.06f; // against going back to one dropped within the last second
        const bool begun = maneuver == current;
        const bool isRelapse = !begun && maneuver == previous && phase.time < 1.f;
        const Phase start = begun ? phase : entryOf(maneuver, fight);
        return Forecast{fight, outlook}.outcomeOf(maneuver, start) + (begun ? loyalty : 0.f) -
               (isRelapse ? pride : 0.f) +
               (maneuver == Maneuver::breakStalemate ? impatience : 0.f);
    }
};

} // namespace wits::inline WITS_AXES::detail::air
