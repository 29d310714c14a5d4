#pragma once

#include <wits/policies/decide/detail/engagement.hpp>
#include <wits/policies/decide/detail/sketch.hpp>

#include <utility>

namespace wits::inline WITS_AXES::detail::air {

/// How a foe flies, in three numbers that are fitted by least mean squares to what it has done
/// lately. They are shares of what the pilot's own aircraft could do, so they also cover a foe in
/// another one. It starts by expecting the hardest turn at full throttle.
class FoeHabits {
public:
    /// Call once a tick. A gun's tracker ignores a distant foe, so this keeps a track of its own.
    void follow(const glm::vec3& foeVelocity, float deltaTime) {
        const bool isKnown = lengthSquared(velocity_) > 0.f && lengthSquared(foeVelocity) > 0.f;
        if (isKnown)
            acceleration_ +=
                (foeVelocity - velocity_ - acceleration_ * deltaTime) / (0.1f + deltaTime);
        velocity_ = foeVelocity;
        timeFollowed_ = isKnown ? timeFollowed_ + deltaTime : 0.f;
    }

    /// Takes in what it has followed since the last call.
    void learn(const Engagement& fight) {
        const float time = std::exchange(timeFollowed_, 0.f);
        const Airframe& airframe = fight.airframe;
        const Sketch foe = sketchOfFoe(fight);
        const float pull = airframe.availableLoad(foe.speed);
        const float gain = dot(acceleration_ + upAxis() * airframe.gravity, foe.nose);
        const float power =
            (gain + airframe.drag(foe.speed, lesser(length(foe.lift), pull))) / airframe.thrust;
        power_ += (clamped(power, 0.f, 2.f) - power_) * lesser(time / powerMemory, 1.f);

        const glm::vec3 aim = fight.foeLead();
        if (isShorterThan(aim - foe.nose, 0.2f)) return; // with its nose on, it has no need to turn
        const glm::vec3 toward = withLength(perpendicularPart(aim, foe.nose), 1.f);
        const glm::vec3 upward = foe.weight();
        const glm::vec3 surprise =
            (foe.lift - upward) / greater(pull, 1.f) - toward * eagerness_ - upward * climb_;
        const float weight = lesser(time / turnMemory, 0.5f);
        eagerness_ = clamped(eagerness_ + dot(surprise, toward) * weight, -1.f, 2.f);
        climb_ = clamped(climb_ + dot(surprise, upward) * weight, -1.5f, 1.5f);
    }

    /// The lift that the foe is expected to pull for the next `time`, if its shot lies along `aim`.
    /// Whatever its habits, it goes for a shot that is near its nose.
    glm::vec3 liftOf(const Sketch& foe, const Airframe& airframe, const glm::vec3& aim,
                     float time) const {
        const float pull = airframe.availableLoad(foe.speed);
        const float ahead = dot(aim, foe.nose);
        const float lure = clamped((ahead - 0.6f) * 5.7f, 0.f, 1.f); // 1 within 40 degrees
        const float most = pull * greater(eagerness_, 1.f);
        const float steepest = steepestClimb(airframe, foe.speed);
        const glm::vec3 across =
            perpendicularPart(withHeight(aim, lesser(heightOf(aim), steepest)), foe.nose);
        const float angle = length(across) + 1e-6f;
        const float wanted = pull * eagerness_ + (most - pull * eagerness_) * lure;
        const float needed = ahead > 0 ? angle * foe.speed / (airframe.gravity * time) : most;
        const float climb = heightOf(foe.nose) < steepest ? pull * climb_ * (1 - lure) : 0.f;
        return limitLength(across * (lesser(wanted, needed) / angle) + foe.weight() * (1 + climb),
                           most);
    }

    float eagerness() const { return eagerness_; }
    float climb() const { return climb_; }
    float power() const { return power_; }

    float thrustOf(const Airframe& airframe) const { return power_ * airframe.thrust; }

    Sketch sketchOfFoe(const Engagement& fight) const {
        const Airframe& airframe = fight.airframe;
        const glm::vec3 nose = fight.foeNose();
        const glm::vec3 lift = perpendicularPart(acceleration_ / airframe.gravity + upAxis(), nose);
        return {fight.offset, nose, greater(length(fight.foeVelocity), airframe.stallSpeed / 2),
                limitLength(lift, 2 * airframe.loadLimit)};
    }

    void fields(auto&& field) {
        field("eagerness", eagerness_);
        field("climb", climb_);
        field("power", power_);
        field("velocity", velocity_, Unit::metresPerSecond);
        field("acceleration", acceleration_, Unit::metresPerSecondSquared);
        field("timeFollowed", timeFollowed_, Unit::seconds);
    }

private:
    static constexpr float powerMemory = 2.5f; // s
    static constexpr float turnMemory = 8.5f;  // s

    glm::vec3 velocity_{0.f};
    glm::vec3 acceleration_{0.f};
    float timeFollowed_ = 0.f; // s
    float eagerness_ = 1.f; // of the available load, toward this pilot; negative if it turns away
    float climb_ = 0.f;     // of the available load, upward
    float power_ = 1.f;     // of the thrust
};

} // namespace wits::inline WITS_AXES::detail::air
