#pragma once

#include <wits/aim/motion.hpp>

// Three velocities are enough to tell a line, a parabola, a circle and a helix apart: each curve is
// drawn through the newer two and judged by how well it explains the oldest.

namespace wits::inline WITS_AXES::detail {

struct VelocityReading {
    glm::vec3 velocity{0.f};
    float age = 0.f; // s
};

struct VelocityReadings {
    VelocityReading oldest{};
    VelocityReading middle{};
    VelocityReading newest{};
    glm::vec3 mean{0.f};
    float noise = 0.f; // m/s by which each may be off
};

struct PositionReadings {
    glm::vec3 positions[4]{}; // oldest first
    float ages[4]{};
};

struct MotionFit {
    Motion<> motion{}; // at age 0, without its position
    bool isSteady = false;
};

inline glm::vec3 accelerationBetween(const VelocityReading& from, const VelocityReading& to) {
    return (to.velocity - from.velocity) / (from.age - to.age);
}

inline VelocityReadings readingsFromChords(const PositionReadings& seen, float noise) {
    VelocityReading chords[3];
    float durations[3];
    for (int i = 0; i < 3; ++i) {
        durations[i] = seen.ages[i] - seen.ages[i + 1];
        chords[i] = {(seen.positions[i + 1] - seen.positions[i]) / durations[i],
                     (seen.ages[i] + seen.ages[i + 1]) / 2};
    }
    // A chord is shorter than its arc, by an amount that the jerk gives.
    const glm::vec3 jerk =
        (accelerationBetween(chords[1], chords[2]) - accelerationBetween(chords[0], chords[1])) *
        (2 / (chords[0].age - chords[2].age));
    for (int i = 0; i < 3; ++i) chords[i].velocity -= jerk * (squared(durations[i]) / 24);
    return {chords[0], chords[1], chords[2], (seen.positions[3] - seen.positions[0]) / seen.ages[0],
            noise / lesser(durations[0], lesser(durations[1], durations[2]))};
}

/// The turn about `axis` that carries the middle velocity to the newest, and any change of speed.
inline Motion<> turnAbout(const glm::vec3& axis, const VelocityReadings& seen) {
    const glm::vec3 from = perpendicularPart(seen.middle.velocity, axis);
    const glm::vec3 to = perpendicularPart(seen.newest.velocity, axis);
    const float duration = seen.middle.age - seen.newest.age;
    const float gain = length(seen.newest.velocity) - length(seen.middle.velocity);
    const bool speedChanges = std::abs(gain) > 2 * seen.noise;
    return {.velocity = seen.newest.velocity,
            .acceleration = withLength(seen.newest.velocity, speedChanges ? gain / duration : 0.f),
            .turn = axis * (arcTangent(dot(cross(from, to), axis), dot(from, to)) / duration)};
}

inline MotionFit fitMotion(const VelocityReadings& seen) {
    const glm::vec3 earlier = seen.middle.velocity - seen.oldest.velocity;
    const glm::vec3 later = seen.newest.velocity - seen.middle.velocity;
    const float change = greater(length(earlier), length(later));
    if (change <= 2 * seen.noise) return {{.velocity = seen.mean}, true};

    const auto misfitOf = [&](const Motion<>& curve) {
        const glm::vec3 then = curve.after(seen.newest.age - seen.oldest.age).velocity;
        return distance(then, seen.oldest.velocity);
    };
    Motion<> best = turnAbout(withLength(cross(seen.middle.velocity, later), 1), seen);
    float misfit = misfitOf(best);
    const auto consider = [&](const Motion<>& curve) {
        const float error = misfitOf(curve);
        if (2 * (error + seen.noise) >= misfit) return; // a rarer curve must be clearly better
        best = curve;
        misfit = error;
    };
    consider({.velocity = seen.newest.velocity,
              .acceleration = accelerationBetween(seen.middle, seen.newest)});
    if (misfit > 2 * seen.noise) consider(turnAbout(withLength(cross(earlier, later), 1), seen));

    const float unexplained = misfit - 4 * seen.noise;
    if (unexplained > change * 0.6f) return {{.velocity = seen.newest.velocity}, false}; // a kink
    return {best.after(seen.newest.age), unexplained < change * 0.05f};
}

/// A host that steps with Euler's method reports a velocity half a step ahead of its positions, or
/// behind them. This finds out which from the last `step`, and takes it out.
inline void alignWithStep(Motion<>& motion, const glm::vec3& step, float deltaTime, float noise) {
    const glm::vec3 halfChange = wholeAcceleration(motion) * (deltaTime / 2);
    const float square = lengthSquared(halfChange);
    if (!isUsableSquare(square) || square < squared(4 * noise / deltaTime)) return;
    const float lead = dot(step / deltaTime - motion.velocity, halfChange) / square + 1;
    if (std::abs(lead) < 0.5f || std::abs(lead) > 1.5f) return;
    motion.velocity = motion.after(lead > 0 ? deltaTime / 2 : -deltaTime / 2).velocity;
}

} // namespace wits::inline WITS_AXES::detail
