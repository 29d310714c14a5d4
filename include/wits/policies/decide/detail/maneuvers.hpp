#pragma once

#include <wits/agent/maneuver.hpp>
#include <wits/policies/decide/detail/engagement.hpp>
#include <wits/policies/decide/detail/sketch.hpp>

// Each maneuver says where to point, how fast to go and how hard to pull. Autopilot does the rest.
// Their numbers are shares of gun range or corner speed, slopes, or seconds, so they suit any
// scale.

namespace wits::inline WITS_AXES::detail::air {

/// How far a maneuver has got.
struct Phase {
    glm::vec3 axis{0.f}; // the direction that it fixed on entry
    float time = 0.f;    // s since then
};

/// Seconds that a yo-yo or a barrel roll takes.
inline constexpr float maneuverTime = 6.f;

/// A turn toward `goal`, as a direction at most a right angle from the nose, so that a slope added
/// to it tips the plane of the turn.
inline glm::vec3 turnFor(const Engagement& fight, const glm::vec3& goal) {
    if (dot(goal, fight.nose) >= 0) return goal;
    return directionOr(perpendicularPart(goal, fight.nose), fight.top);
}

/// The way that it is already crossing the foe's line of sight.
inline glm::vec3 acrossFoe(const Engagement& fight) {
    return directionOr(perpendicularPart(fight.nose, fight.toFoe), fight.top);
}

/// Fast enough to close to a sure shot and no faster; flat out unless the foe is flying away.
inline float trailingSpeed(const Engagement& fight) {
    constexpr float followReach = 0.3f;
    constexpr float closingRate = 0.5f; // per s
    if (dot(fight.foeNose(), fight.toFoe) < 0.5f) return fight.airframe.maxSpeed;
    const float gap = fight.range - followReach * fight.gunRange;
    const float foeSpeed = length(fight.foeVelocity);
    // With no air brake, only drag takes the closure off again.
    const float braking = fight.airframe.thrust * squared(foeSpeed / fight.airframe.maxSpeed);
    const float closure = lesser(gap * closingRate, std::sqrt(1.5f * braking * greater(gap, 0.f)));
    return greater(foeSpeed + closure, fight.airframe.stallSpeed);
}

/// From 1 at the start of a yo-yo to 0 at its end.
inline float swingLeft(const Phase& phase) {
    return greater(1 - squared(phase.time / maneuverTime), 0.f);
}

/// Level, at corner speed.
inline Command cruise(const Engagement& fight) {
    return {fight.level(), fight.airframe.cornerSpeed(), 0.4f};
}

/// Nose on the foe.
inline Command purePursuit(const Engagement& fight) { return {fight.toFoe, trailingSpeed(fight)}; }

/// Nose ahead of the foe, where a shot would meet it.
inline Command leadPursuit(const Engagement& fight) { return {fight.lead(), trailingSpeed(fight)}; }

/// Nose behind the foe, on the track that it has flown, so as not to shoot past.
inline Command lagPursuit(const Engagement& fight) {
    constexpr float longestLag = 2.7f; // s
    const float foeSpeed = greater(length(fight.foeVelocity), fight.airframe.stallSpeed);
    const float lag = lesser(longestLag, fight.range * 0.44f / foeSpeed);
    return {fight.offset - (fight.foeVelocity - fight.foeAcceleration * (lag / 2)) * lag,
            trailingSpeed(fight)};
}

/// Up out of the foe's plane and down again: closure is stored as height.
inline Command highYoYo(const Engagement& fight, const Phase& phase) {
    constexpr float slope = 0.75f;
    return {turnFor(fight, fight.toFoe) + upAxis() * (slope * swingLeft(phase)),
            fight.airframe.maxSpeed};
}

/// Down across the foe's turn and up again: height is spent on closure.
inline Command lowYoYo(const Engagement& fight, const Phase& phase) {
    constexpr float slope = 1.5f;
    return {turnFor(fight, fight.lead()) - upAxis() * (slope * swingLeft(phase)),
            fight.airframe.maxSpeed};
}

/// A turn toward the foe that holds corner speed. Too slow, it eases the pull and drops the nose;
/// too fast, it pulls harder and climbs.
inline Command cornerTurn(const Engagement& fight) {
    constexpr float bestPace = 0.95f;
    constexpr float usualEffort = 0.69f;
    const float surplus = fight.pace() - bestPace;
    const glm::vec3 turn = turnFor(fight, fight.toFoe);
    const float slope = clamped(surplus, -0.6f, 0.6f) * (1 - dot(turn, fight.nose));
    return {turn + upAxis() * slope, 1.25f * fight.airframe.cornerSpeed(),
            clamped(usualEffort + surplus, 0.3f, 1.f)};
}

/// A hard climbing turn into the attacker that passes across its nose rather than head on, and the
/// more squarely the closer it is. Near by, that is faster than the nose can follow.
inline Command breakTurn(const Engagement& fight) {
    constexpr float slope = 0.37f;
    const float inward = 0.05f + 0.59f * lesser(fight.reach(), 3.f);
    return {acrossFoe(fight) + fight.toFoe * inward + upAxis() * slope,
            1.1f * fight.airframe.cornerSpeed()};
}

/// Short pulls to either side of the attacker's plane, each over before it can roll to follow.
inline Command gunsJink(const Engagement& fight, const Phase& phase) {
    constexpr float inward = 0.83f;
    constexpr float outOfPlane = 0.49f;
    return {acrossFoe(fight) + fight.toFoe * inward + phase.axis * outOfPlane,
            fight.airframe.maxSpeed};
}

/// Slow, nose-high weaving across the foe's track, reversing each time that they cross.
inline Command scissors(const Engagement& fight, const Phase& phase) {
    const glm::vec3 right = rightOf(phase.axis);
    const glm::vec3 side = dot(fight.offset, right) < 0 ? -right : right;
    return {phase.axis + side + upAxis() * 0.3f, fight.airframe.stallSpeed};
}

/// A corkscrew round its line of flight, which is a longer way than the attacker's.
inline Command barrelRoll(const Engagement& fight, const Phase& phase) {
    const SineCosine<float> roll = sineCosine(2 * halfTurn<> * phase.time / maneuverTime);
    const glm::vec3 right = directionOr(rightOf(phase.axis), rightAxis());
    const glm::vec3 outward = rightOf(right, phase.axis) * roll.cosine + right * roll.sine;
    return {phase.axis + outward * 0.6f, fight.airframe.stallSpeed};
}

/// Half a loop, up or down, from the level heading `phase.axis` to its opposite.
inline glm::vec3 halfLoop(const Engagement& fight, const Phase& phase, const glm::vec3& vertical) {
    const float ahead = dot(fight.nose, phase.axis);
    return ahead > 0 ? vertical * ahead - phase.axis * dot(fight.nose, vertical) : -phase.axis;
}

/// Reverses upward, and comes out higher and slower.
inline Command immelmann(const Engagement& fight, const Phase& phase) {
    return {halfLoop(fight, phase, upAxis()), fight.airframe.maxSpeed};
}

/// Rolls over and reverses downward, and comes out lower.
inline Command splitS(const Engagement& fight, const Phase& phase) {
    return {halfLoop(fight, phase, -upAxis()), fight.airframe.cornerSpeed()};
}

/// A straight, shallow dive at full throttle, to win back speed.
inline Command extend(const Engagement& fight) {
    constexpr float slope = 0.25f;
    return {fight.level() - upAxis() * slope, fight.airframe.maxSpeed, 0.3f};
}

/// A straight climb at full throttle, the steeper the more speed it has to spare.
inline Command zoomClimb(const Engagement& fight) {
    const float slope = lesser(0.15f + 1.9f * fight.pace(), 2.5f);
    return {fight.level() + upAxis() * slope, fight.airframe.maxSpeed, 0.6f};
}

/// Leaves a circle that neither can win for a spiral, up or down as `phase.axis` says.
inline Command breakStalemate(const Engagement& fight, const Phase& phase) {
    constexpr float slope = 1.5f;
    return {turnFor(fight, fight.toFoe) + phase.axis * slope, fight.airframe.maxSpeed};
}

inline Command commandFor(Maneuver maneuver, const Engagement& fight, const Phase& phase) {
    switch (maneuver) {
    case Maneuver::purePursuit: return purePursuit(fight);
    case Maneuver::leadPursuit: return leadPursuit(fight);
    case Maneuver::lagPursuit: return lagPursuit(fight);
    case Maneuver::highYoYo: return highYoYo(fight, phase);
    case Maneuver::lowYoYo: return lowYoYo(fight, phase);
    case Maneuver::cornerTurn: return cornerTurn(fight);
    case Maneuver::breakTurn: return breakTurn(fight);
    case Maneuver::gunsJink: return gunsJink(fight, phase);
    case Maneuver::scissors: return scissors(fight, phase);
    case Maneuver::barrelRoll: return barrelRoll(fight, phase);
    case Maneuver::immelmann: return immelmann(fight, phase);
    case Maneuver::splitS: return splitS(fight, phase);
    case Maneuver::extend: return extend(fight);
    case Maneuver::breakStalemate: return breakStalemate(fight, phase);
    case Maneuver::zoomClimb: return zoomClimb(fight);
    default: return cruise(fight);
    }
}

/// Out of the plane that the foe is tracking in, on the side that it is not already pulling to.
inline glm::vec3 jinkAxis(const Engagement& fight) {
    const glm::vec3 normal = rightOf(fight.toFoe, acrossFoe(fight));
    return dot(normal, fight.top) > 0 ? -normal : normal;
}

/// The start of a maneuver.
inline Phase entryOf(Maneuver maneuver, const Engagement& fight) {
    switch (maneuver) {
    case Maneuver::gunsJink: return {jinkAxis(fight)};
    case Maneuver::barrelRoll: return {fight.nose};
    case Maneuver::breakStalemate: return {fight.energyLead() > 0 ? upAxis() : -upAxis()};
    default: return {fight.level()};
    }
}

/// Whether a maneuver has a course to run, rather than going on for as long as it is useful.
constexpr bool hasEnd(Maneuver maneuver) {
    return maneuver == Maneuver::highYoYo || maneuver == Maneuver::lowYoYo ||
           maneuver == Maneuver::barrelRoll || maneuver == Maneuver::immelmann ||
           maneuver == Maneuver::splitS || maneuver == Maneuver::breakStalemate;
}

/// Whether it has run that course. A half loop ends when it has come round and rolled upright.
inline bool isComplete(Maneuver maneuver, const Engagement& fight, const Phase& phase) {
    if (maneuver == Maneuver::immelmann || maneuver == Maneuver::splitS) {
        return dot(fight.nose, phase.axis) < -0.98f && heightOf(fight.top) > 0.7f;
    }
    return hasEnd(maneuver) && phase.time >= maneuverTime;
}

} // namespace wits::inline WITS_AXES::detail::air
