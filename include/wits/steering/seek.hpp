#pragma once

#include <wits/math/rotation.hpp>
#include <wits/search/target.hpp>
#include <wits/steering/mover.hpp>

namespace wits::inline WITS_AXES {

/// Straight toward a point at full speed.
inline glm::vec3 seek(const Mover& mover, const glm::vec3& point) {
    return withLength(detail::offsetTo(mover, point), mover.speed);
}

/// Straight away from a point at full speed; from the point itself, onward.
inline glm::vec3 flee(const Mover& mover, const glm::vec3& point) {
    const glm::vec3 onward = directionOr(detail::usablePart(mover, mover.velocity), forwardAxis());
    return directionOr(-detail::offsetTo(mover, point), onward) * mover.speed;
}

/// Toward a point, braking so as to stop `arrivalRadius` short of it and never to overshoot.
inline glm::vec3 arrive(const Mover& mover, const glm::vec3& point, float deltaTime,
                        float arrivalRadius = 0.f) {
    const glm::vec3 offset = detail::offsetTo(mover, point);
    if (!detail::isUsableSquare(lengthSquared(offset))) return glm::vec3(0);
    const float way = length(offset);
    return offset * (1 / way) * detail::approachSpeed(mover, way - arrivalRadius, deltaTime);
}

/// Toward where the mover would meet a target, looking at most `lookAhead` seconds ahead.
inline glm::vec3 pursue(const Mover& mover, const Target& target, float lookAhead = 2.f) {
    if (lookAhead <= 0.f) return seek(mover, target.position);
    const glm::vec3 offset = detail::offsetTo(mover, target.position);
    const glm::vec3 drift = detail::usablePart(mover, target.velocity);
    // The meeting time is `square / closing`. Unlike `intercept`, a chase needs an answer when
    // there is no meeting, and no precision beyond the look-ahead.
    const float square = lengthSquared(offset);
    const float receding = dot(offset, drift);
    const float spare = squared(receding) + (squared(mover.speed) - lengthSquared(drift)) * square;
    const float closing = std::sqrt(greater(spare, 0.f)) - receding;
    const float time = square < closing * lookAhead ? square / closing : lookAhead;
    return withLength(offset + drift * time, mover.speed);
}

/// Away from where a threat is heading, looking at most `lookAhead` seconds ahead.
inline glm::vec3 evade(const Mover& mover, const Target& threat, float lookAhead = 2.f) {
    const glm::vec3 drift = detail::usablePart(mover, threat.velocity);
    // Looking as far as the threat's arrival would put it beyond the mover, who would run at it.
    const float gap = length(detail::offsetTo(mover, threat.position));
    const float closing = mover.speed + length(drift);
    const float time = gap < closing * lookAhead ? gap / closing : lookAhead;
    return flee(mover, threat.position + drift * time);
}

/// Like `arrive` for a target that moves: closes to `arrivalRadius`, then matches its velocity.
/// The target is taken as it stands at the end of the step.
inline glm::vec3 keepPace(const Mover& mover, const Target& target, float deltaTime,
                          float arrivalRadius = 0.f) {
    const glm::vec3 drift = detail::usablePart(mover, target.velocity);
    const glm::vec3 closing =
        arrive(mover, target.position - drift * deltaTime, deltaTime, arrivalRadius);
    return limitLength(drift + closing, mover.speed);
}

/// Holds a place in formation. `offset` is in the leader's own axes, which `rotation` turns.
inline glm::vec3 followLeader(const Mover& mover, const Target& leader, const glm::quat& rotation,
                              const glm::vec3& offset, float deltaTime) {
    const glm::vec3 place = leader.position + rotated(offset, rotation);
    return keepPace(mover, {.position = place, .velocity = leader.velocity}, deltaTime);
}

/// Gets between two others and stays there, a `share` of the way from the first to the second.
inline glm::vec3 interpose(const Mover& mover, const Target& from, const Target& to,
                           float deltaTime, float share = 0.5f) {
    const Target between{.position = from.position + (to.position - from.position) * share,
                         .velocity = from.velocity + (to.velocity - from.velocity) * share};
    return keepPace(mover, between, deltaTime);
}

} // namespace wits::inline WITS_AXES
