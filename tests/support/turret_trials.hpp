#pragma once

#include <agents/turret.hpp>
#include <support/firing_range.hpp>

#include <algorithm>

namespace test::firing {

/// Whether a straight shot, fired at `time`, comes within half a metre of the target.
inline bool hits(const wits::Fired& shot, double time, const Course& course) {
    const double closing = glm::length(glm::dvec3(shot.velocity)) + glm::length(course.velocity);
    for (double flown = 0; flown < 20;) {
        const glm::dvec3 bullet = glm::dvec3(shot.origin) + glm::dvec3(shot.velocity) * flown;
        const double gap = glm::distance(bullet, course.positionAt(time + flown)) - 0.5;
        if (gap <= 0) return true;
        flown += std::max(gap, 0.005) / closing;
    }
    return false;
}

struct TurretTrial {
    int hz = 60;
    double slowestTurn = 0; ///< rad/s
    double fastestTurn = 0;
    bool climbing = false; ///< a turn about the vertical, whatever the climb; else a flat circle
    bool velocityKnown = true;
    bool straightLead = false; ///< the baseline: re-aims each shot as if the target flew straight
    glm::dvec3 origin{0};
    bool fastAndDistant = false; ///< only 20 to 30 m/s and 60 to 100 m
};

struct TurretResult {
    Tally shots{};
    Tally engaged{}; ///< targets that stayed in view long enough to be shot at
};

inline void engage(const TurretTrial& trial, const Course& course, TurretResult& result) {
    auto turret = example::makeTurret({.body = {.position = glm::vec3(trial.origin)}}, 50);
    Sky sky{{wits::Target{}}};
    const int before = result.shots.trials;
    for (Clock clock{trial.hz}; clock.runsUntil(3);) {
        const wits::Target& target = sky.list[0] = course.targetAt(clock.time, trial.velocityKnown);
        turret.tick(sky, clock.deltaTime, [&](wits::Fired shot) {
            if (trial.straightLead) {
                const auto lead =
                    wits::intercept(shot.origin, 50, target.position, target.velocity);
                shot.velocity = lead ? lead->direction * 50.f : shot.velocity;
            }
            result.shots.count(hits(shot, clock.time, course));
        });
    }
    result.engaged.count(result.shots.trials > before);
}

/// Three seconds against each of `pairs` targets and its mirror image: 10 to 100 m away, anywhere
/// in the Turret's cone, at up to 30 m/s in any direction. Every shot counts, the first included.
inline TurretResult run(const TurretTrial& trial, int pairs) {
    wits::Random random{2024};
    TurretResult result;
    for (int i = 0; i < pairs; ++i) {
        const double range = between(random, trial.fastAndDistant ? 60 : 10, 100);
        Course course{anyDirection(random, 60 * degree) * range};
        course.velocity = anyVector(random, trial.fastAndDistant ? 20 : 0.1, 30);
        if (!trial.climbing) course.axis = anyAxisAcross(random, course.velocity);
        course.turnRate = between(random, trial.slowestTurn, trial.fastestTurn);
        for (Course each : {course, course.mirrored()}) {
            each.start += trial.origin;
            engage(trial, each, result);
        }
    }
    return result;
}

} // namespace test::firing
