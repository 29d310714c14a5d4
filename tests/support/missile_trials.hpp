#pragma once

#include <support/firing_range.hpp>
#include <wits/policies/missile.hpp>

namespace test::firing {

/// A short-range air-to-air missile: 700 m/s, 30 g, six seconds of motor.
inline wits::MissileDesign airToAir(wits::Guidance guidance) {
    return {.seeker = {.cone = wits::fromDegrees(120)},
            .homing = {.guidance = guidance, .responseTime = 0.2f},
            .rocket = {700, 200, wits::fromDegrees(24), 6.f, 0.05f},
            .fuse = {.radius = 10, .range = 8000, .lifetime = 15}};
}

struct MissileTrial {
    wits::Guidance guidance = wits::Guidance::proportional;
    int hz = 60;
    bool velocityKnown = true;
};

struct MissileResult {
    Tally inEnvelope{};
    Tally hits{}; ///< of those in the envelope
};

/// A hit counts only if the true target was near the burst at some moment of that frame.
inline bool flies(const MissileTrial& trial, const wits::MissileLaunched& launch,
                  const Course& course) {
    wits::Missile missile = wits::makeMissile(launch);
    Sky sky{{wits::Target{}}};
    bool hit = false;
    for (Clock clock{trial.hz}; clock.runsUntil(20) && !missile.get<wits::Fuse>().isSpent();) {
        sky.list[0] = course.targetAt(clock.time, trial.velocityKnown);
        missile.tick(sky, clock.deltaTime, [&](const wits::MissileHit& burst) {
            for (int i = 0; i <= 100; ++i) {
                const double time = clock.time - static_cast<double>(clock.deltaTime) * i / 100;
                hit |= glm::distance(glm::dvec3(burst.position), course.positionAt(time)) < 10.5;
            }
        });
    }
    return hit;
}

/// `pairs` launches and their mirror images. Both aircraft fly at 150 to 300 m/s; the target is 0.5
/// to 5 km away within 30 degrees of the nose, at any aspect, pulling 1 to 9 g in any plane.
inline MissileResult run(const MissileTrial& trial, int pairs) {
    wits::Random random{99};
    MissileResult result;
    for (int i = 0; i < pairs; ++i) {
        wits::MissileLaunched launch{.tag = {.targetId = 1}, .design = airToAir(trial.guidance)};
        launch.spawn.body.velocity = {0, 0, random.between(150, 300)};
        const double range = between(random, 500, 5000);
        Course course{anyDirection(random, 30 * degree) * range};
        course.velocity = anyVector(random, 150, 300);
        course.axis = anyAxisAcross(random, course.velocity);
        course.turnRate = between(random, 1, 9) * 9.81 / glm::length(course.velocity);
        for (const Course& each : {course, course.mirrored()}) {
            // The envelope is judged as a launcher judges it, knowing nothing of the turn.
            const wits::Motion<> target{glm::vec3(each.start), glm::vec3(each.velocity)};
            const bool allowed = wits::isInEnvelope(launch.design, launch.spawn.body, target);
            result.inEnvelope.count(allowed);
            if (allowed) result.hits.count(flies(trial, launch, each));
        }
    }
    return result;
}

} // namespace test::firing
