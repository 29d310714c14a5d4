#pragma once

#include <wits/core/detail/hints.hpp>
#include <wits/policies/decide/detail/maneuvers.hpp>

namespace wits::inline WITS_AXES::detail::air {

/// An Aircraft and its Autopilot, rough enough to be flown in long steps: it rolls in no time.
struct Sketch {
    glm::vec3 position{0.f};
    glm::vec3 nose{0.f};
    float speed = 0.f; // m/s

    glm::vec3 velocity() const { return nose * speed; }

    WITS_DETAIL_FLATTEN void fly(const Airframe& airframe, const Command& command, float time) {
        const glm::vec3 weight = perpendicularPart(upAxis(), nose);
        const float turnPerLoad = airframe.gravity * time / speed;
        const float pull = airframe.availableLoad(speed);
        const float most = lesser(greater(pull * command.effort, 1.5f), pull);

        glm::vec3 goal = directionOr(command.direction, nose);
        goal = withHeight(goal, lesser(heightOf(goal), steepestClimb(airframe, speed)));
        const glm::vec3 across = perpendicularPart(goal, nose);
        const glm::vec3 turn = dot(goal, nose) > 0 ? limitLength(across * (1 / turnPerLoad), most)
                                                   : withLength(across, most);
        const glm::vec3 lift = limitLength(turn + weight, pull);

        const glm::vec3 before = velocity();
        nose = directionOr(nose + (lift - weight) * turnPerLoad, nose);
        const float thrust = speed < command.speed ? airframe.thrust : 0.f;
        const float gain =
            thrust - airframe.drag(speed, length(lift)) - airframe.gravity * heightOf(nose);
        speed = greater(speed + gain * time, airframe.stallSpeed / 2);
        position += (before + velocity()) * (time / 2);
    }
};

/// Flies the next twelve seconds of a fight in the pilot's head. The foe is taken to have the same
/// aircraft and to turn as hard as it can for a shot. The weights were tuned in simulated duels.
class Forecast {
public:
    Forecast(const Engagement& fight, float altitude, float effort)
        : fight_(fight), altitude_(altitude), effort_(effort) {
        const float slowest = fight.airframe.stallSpeed / 2;
        own_ = {glm::vec3(0.f), fight.nose, greater(fight.speed, slowest)};
        foe_ = {fight.offset, fight.foeNose(), greater(length(fight.foeVelocity), slowest)};
        fight_.foeAcceleration = glm::vec3(0.f);
    }

    /// How well it goes if it flies a maneuver and then plain tactics. A sure kill now scores 1.
    float outcomeOf(Maneuver maneuver, Phase phase) {
        constexpr int steps = 22;
        float stepTime = 0.4f; // s; later steps are longer, as they matter less
        float time = 0.f;
        for (int step = 0; step < steps && stake_ > 0.05f; ++step) {
            lookAhead(stepTime);
            phase.time += stepTime;
            Command command = time + stepTime / 2 < maneuverTime
                                  ? commandFor(maneuver, fight_, phase)
                                  : plainTactics();
            command.effort = lesser(command.effort, effort_);

            const glm::vec3 lead = fight_.lead();
            const glm::vec3 foeLead = fight_.foeLead();
            own_.fly(fight_.airframe, command, stepTime);
            foe_.fly(fight_.airframe, {foeLead, 2 * fight_.airframe.maxSpeed}, stepTime);
            tradeShots(lead, foeLead, stepTime);
            time += stepTime;
            stepTime += 0.014f;
        }
        return score_ + stake_ * standing();
    }

private:
    /// Both steer for where the other will be at the end of the step.
    void lookAhead(float time) {
        fight_.nose = own_.nose;
        fight_.speed = own_.speed;
        fight_.foeVelocity = foe_.velocity();
        fight_.offset =
            foe_.position - own_.position + (fight_.foeVelocity - own_.velocity()) * time;
        fight_.range = length(fight_.offset);
        fight_.toFoe = fight_.offset * (1 / greater(fight_.range, 1e-3f * fight_.gunRange));
    }

    /// Attack if it can win the race to point first, and otherwise break. Close in it dares more.
    Command plainTactics() const {
        const auto timeToPoint = [&](const Sketch& sketch, float cosine) {
            const float turnRate = fight_.airframe.gravity *
                                   fight_.airframe.availableLoad(sketch.speed) / sketch.speed;
            return std::sqrt(greater(1 - cosine, 0.f)) / turnRate;
        };
        const float own = timeToPoint(own_, dot(own_.nose, fight_.toFoe));
        const float foe = timeToPoint(foe_, -dot(foe_.nose, fight_.toFoe));
        const float daring = 2.4f - 2.5f * greater(fight_.reach() - 1, 0.f); // s
        return own < 1.2f * foe + daring ? leadPursuit(fight_) : breakTurn(fight_);
    }

    /// Near 1 with the nose within `cone` of the aim and the victim in range.
    float shotQuality(const Sketch& shooter, const Sketch& victim, const glm::vec3& aim,
                      float cone) const {
        const float oncoming = -dot(victim.nose, aim) * victim.speed / fight_.shotSpeed;
        const float inRange = clamped(5 * (1.05f + oncoming - fight_.reach()), 0.f, 1.f);
        return inRange / squared(1 + lengthSquared(aim - shooter.nose) / squared(cone));
    }

    /// Counts the chances of a kill either way in one step, and the nearness of the ground.
    void tradeShots(const glm::vec3& lead, const glm::vec3& foeLead, float time) {
        constexpr float killRate = 0.2f;  // per s with a perfect shot
        constexpr float deathRate = 0.7f; // the same for the foe: staying alive comes first
        constexpr float discount = 0.885f;
        const float kill = shotQuality(own_, foe_, lead, 0.055f) * killRate * time;
        const float death = shotQuality(foe_, own_, foeLead, 0.035f) * deathRate * time;

        const float dive = greater(-heightOf(own_.nose), 0.f);
        const float room = (altitude_ + heightOf(own_.position)) / fight_.turnRadius();
        const float tooLow = clamped(0.5f + 1.5f * squared(dive) - room, 0.f, 2.f);
        score_ += stake_ * (kill * (1 - death) - death - 0.025f * tooLow * time);
        stake_ *= (1 - kill) * (1 - death) * discount;
    }

    /// What the position at the end is worth: angles first, then speed, height and nearness.
    float standing() const {
        const float angles = dot(own_.nose + foe_.nose, fight_.toFoe) / 2;
        return 1.2f * angles + 0.8f * lesser(fight_.pace(), 1.2f) - 0.1f * heightOf(fight_.toFoe) -
               0.012f * fight_.reach();
    }

    Engagement fight_;
    float altitude_ = 0.f; // m above the ground, at the start
    float effort_ = 1.f;
    Sketch own_{};
    Sketch foe_{};
    float score_ = 0.f;
    float stake_ = 1.f; // the chance that both still fly, discounted for time
};

} // namespace wits::inline WITS_AXES::detail::air
