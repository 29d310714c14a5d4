#pragma once

#include <wits/policies/decide/detail/judgement.hpp>
#include <wits/policies/decide/detail/maneuvers.hpp>

namespace wits::inline WITS_AXES::detail::air {

/// Flies the next seconds of a fight in the pilot's head, against a foe that keeps its habits. Its
/// numbers were tuned in duels with the league of tests/support/league.hpp.
class Forecast {
public:
    Forecast(const Engagement& fight, const Outlook& outlook)
        : fight_(fight),
          outlook_(outlook), own_{glm::vec3(0.f), fight.nose,
                                  greater(fight.speed, fight.airframe.stallSpeed / 2),
                                  fight.top * outlook.load},
          foe_(outlook.foe.sketchOfFoe(fight)) {
        fight_.foeAcceleration = glm::vec3(0.f);
    }

    /// What it is worth to fly a maneuver: the shots on the way, and then the position. That is
    /// judged half way as well, since the pilot need not fly all of it.
    WITS_DETAIL_FLATTEN float outcomeOf(Maneuver maneuver, Phase phase) {
        constexpr int steps = 10;
        constexpr float shareOfHalfWay = 0.57f;
        float stepTime = 0.36f; // s; later steps are longer, as they matter less
        float halfWay = 0.f;
        for (int step = 1; step <= steps; ++step) {
            view(stepTime); // both steer for where the other will be at the end of the step
            phase.time += stepTime;
            const glm::vec3 lead = fight_.lead();
            const glm::vec3 foeLead = fight_.foeLead();
            fly(commandFor(maneuver, fight_, phase), foeLead, stepTime);
            tradeShots(lead, foeLead, stepTime);
            if (step == steps / 2) halfWay = worthSoFar();
            stepTime += 0.013f;
        }
        return halfWay * shareOfHalfWay + worthSoFar() * (1 - shareOfHalfWay);
    }

private:
    /// Sets the fight to what it will be if both fly straight on for this long.
    void view(float time) {
        fight_.nose = own_.nose;
        fight_.speed = own_.speed;
        fight_.foeVelocity = foe_.velocity();
        fight_.offset =
            foe_.position - own_.position + (fight_.foeVelocity - own_.velocity()) * time;
        fight_.range = length(fight_.offset);
        fight_.toFoe = fight_.offset * (1 / greater(fight_.range, 1e-3f * fight_.gunRange));
    }

    /// Rolling and pulling take time, so each lift only moves toward what its pilot wants.
    void fly(Command command, const glm::vec3& foeLead, float time) {
        const Airframe& airframe = fight_.airframe;
        const float ownLag = 0.054f + outlook_.lag * 1.1f; // s
        const float foeLag = 0.12f + outlook_.lag * 0.51f; // s
        command.effort = lesser(command.effort, outlook_.effort);
        const glm::vec3 ownLift = own_.liftFor(airframe, command, time + ownLag);
        const glm::vec3 foeLift = outlook_.foe.liftOf(foe_, airframe, foeLead, time + foeLag);
        own_.lift = ownLift +
                    perpendicularPart(own_.lift - ownLift, own_.nose) * (ownLag / (time + ownLag));
        foe_.lift = foeLift +
                    perpendicularPart(foe_.lift - foeLift, foe_.nose) * (foeLag / (time + foeLag));
        own_.advance(airframe, own_.thrustFor(airframe, command), time);
        foe_.advance(airframe, outlook_.foe.thrustOf(airframe), time);
    }

    /// Its edges are softer than a real gun's, because a forecast is never exact.
    struct Marksman {
        float cone = 0.f;     // rad off the aim at which a shot is a quarter as good
        float reach = 0.f;    // gun ranges at which it is no good
        float killRate = 0.f; // per s, with a perfect shot
    };

    float killRateOf(const Marksman& marksman, const Sketch& shooter, const Sketch& victim,
                     const glm::vec3& aim) const {
        const float oncoming = -dot(victim.nose, aim) * victim.speed / fight_.shotSpeed;
        const float inRange =
            clamped(1.8f * (marksman.reach + oncoming - fight_.reach()), 0.f, 1.f);
        return marksman.killRate * inRange /
               squared(1 + lengthSquared(aim - shooter.nose) / squared(marksman.cone));
    }

    /// Counts the chances of a kill either way in one step. Shots take about a step to arrive, and
    /// a doomed foe fires until then.
    void tradeShots(const glm::vec3& lead, const glm::vec3& foeLead, float time) {
        constexpr Marksman own{.cone = 0.046f, .reach = 1.18f, .killRate = 1.3f};
        constexpr Marksman foe{.cone = 0.075f, .reach = 1.17f, .killRate = 1.1f};
        const float kill = lesser(killRateOf(own, own_, foe_, lead) * time, 1.f);
        const float death = lesser(killRateOf(foe, foe_, own_, foeLead) * time, 1.f);
        score_ += doomed_ * (1 - death) * worthOfWin + (doomed_ + open_) * death * worthOfDeath;
        doomed_ = open_ * (1 - death) * kill;
        open_ *= (1 - death) * (1 - kill) * (1 - time / patience);
    }

    float worthSoFar() {
        view(0.f);
        const float standing = worthOf(cuesOf(fight_, outlook_, heightOf(own_.position)));
        return score_ + (open_ + doomed_) * standing;
    }

    Engagement fight_;
    const Outlook& outlook_;
    Sketch own_;
    Sketch foe_;
    float score_ = 0.f;
    float open_ = 1.f;   // the chance that neither has been hit
    float doomed_ = 0.f; // the chance that only the foe is about to be
};

} // namespace wits::inline WITS_AXES::detail::air
