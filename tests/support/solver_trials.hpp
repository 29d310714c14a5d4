#pragma once

#include <support/firing_range.hpp>
#include <wits/aim/ballistics.hpp>

#include <algorithm>
#include <array>

namespace test::firing {

/// What a solver is asked to allow for.
struct SolverTrial {
    const char* name = "";
    bool plain = false; ///< uses the four-argument `intercept`
    bool movingShooter = false;
    bool inherits = false;
    bool gravity = false;
    bool high = false;
    bool drag = false;
    bool accelerating = false;
    bool turning = false;
    bool delay = false;
    bool range = false;
};

inline constexpr std::array<SolverTrial, 11> solverTrials{{
    {.name = "straight", .plain = true},
    {.name = "moving shooter", .movingShooter = true, .delay = true},
    {.name = "inherited velocity", .movingShooter = true, .inherits = true},
    {.name = "low arc", .gravity = true},
    {.name = "high arc", .gravity = true, .high = true},
    {.name = "drag", .gravity = true, .drag = true},
    {.name = "accelerating target", .accelerating = true},
    {.name = "turning target", .turning = true},
    {.name = "delay and range", .delay = true, .range = true},
    {"everything, low arc", false, true, true, true, false, true, true, true, true, true},
    {"everything, high arc", false, true, true, true, true, true, true, true, true, true},
}};

/// A shot flown by Runge-Kutta steps.
struct Bullet {
    glm::dvec3 position{0};
    glm::dvec3 velocity{0};

    void step(double h, double gravity, double drag) {
        const auto pull = [&](const glm::dvec3& v) {
            return glm::dvec3(0, -gravity, 0) - v * drag;
        };
        const glm::dvec3 v2 = velocity + pull(velocity) * (h / 2);
        const glm::dvec3 v3 = velocity + pull(v2) * (h / 2);
        const glm::dvec3 v4 = velocity + pull(v3) * h;
        const glm::dvec3 mean = (velocity + v2 * 2.0 + v3 * 2.0 + v4) / 6.0;
        position += mean * h;
        velocity += pull(mean) * h;
    }
};

struct ShotCase {
    glm::dvec3 shooterVelocity{0}; ///< it starts at the origin
    wits::Ballistics<double> shot{};
    Course target{};

    glm::dvec3 muzzle() const { return shooterVelocity * shot.delay; }
    glm::dvec3 inherited() const { return shot.inheritsVelocity ? shooterVelocity : glm::dvec3(0); }

    /// How far from the target a shot along `direction` is after `time`.
    double miss(const glm::dvec3& direction, double time) const {
        const int steps = shot.drag > 0 ? 1 + static_cast<int>(time * 8) : 1;
        Bullet bullet{muzzle(), inherited() + direction * shot.muzzleSpeed};
        for (int i = 0; i < steps; ++i) bullet.step(time / steps, shot.gravity, shot.drag);
        return glm::distance(bullet.position, target.positionAt(shot.delay + time));
    }

    /// By brute force, the first and last times at which shots can have flown past the target.
    std::optional<std::array<double, 2>> reachableTimes() const {
        constexpr int steps = 100;
        const double h = shot.longestFlight / steps;
        Bullet dropped{muzzle(), inherited()};
        Bullet level{glm::dvec3(0), {shot.muzzleSpeed, 0, 0}};
        std::optional<std::array<double, 2>> times;
        for (int i = 1; i <= steps; ++i) {
            dropped.step(h, shot.gravity, shot.drag);
            level.step(h, 0, shot.drag);
            const glm::dvec3 there = target.positionAt(shot.delay + i * h);
            const double margin = i < steps ? 0.01 : 0; // a graze is too close to call
            if (glm::distance(dropped.position, there) > level.position.x - margin) continue;
            times = std::array{times ? (*times)[0] : i * h, i * h};
        }
        return times;
    }
};

inline ShotCase anyCase(const SolverTrial& trial, wits::Random& random) {
    ShotCase drawn{.shot = {.inheritsVelocity = trial.inherits, .longestFlight = 25}};
    drawn.shot.arc = trial.high ? wits::Arc::high : wits::Arc::low;
    drawn.shot.muzzleSpeed = between(random, 15, 120);
    drawn.target.start = anyVector(random, 1, 200);
    drawn.target.velocity = anyVector(random, 0.1, 40);
    if (trial.movingShooter) drawn.shooterVelocity = anyVector(random, 0, 40);
    if (trial.gravity) drawn.shot.gravity = between(random, 5, 20);
    if (trial.drag) drawn.shot.drag = between(random, 0, 0.5);
    if (trial.delay) drawn.shot.delay = between(random, 0, 2);
    if (trial.range) drawn.shot.range = between(random, 50, 400);
    if (trial.accelerating) drawn.target.acceleration = anyVector(random, 0, 10);
    if (trial.turning) drawn.target.axis = anyDirection(random);
    if (trial.turning) drawn.target.turnRate = between(random, 0, 90 * degree);
    return drawn;
}

template <class T>
std::optional<wits::Intercept<T>> solve(const ShotCase& asked, bool plain, bool withRange = true) {
    using Vec = wits::Vec3<T>;
    const auto narrow = [](double value) { return static_cast<T>(value); };
    const wits::Ballistics<double>& given = asked.shot;
    const Course& course = asked.target;
    if (plain) {
        return wits::intercept(Vec(0), narrow(given.muzzleSpeed), Vec(course.start),
                               Vec(course.velocity));
    }
    wits::Ballistics<T> shot{narrow(given.muzzleSpeed),
                             given.inheritsVelocity,
                             narrow(given.gravity),
                             narrow(given.drag),
                             given.arc,
                             narrow(given.delay)};
    shot.longestFlight = narrow(given.longestFlight);
    if (given.range && withRange) shot.range = narrow(*given.range);
    const wits::Motion<T> target{Vec(course.start), Vec(course.velocity), Vec(course.acceleration),
                                 Vec(course.axis * course.turnRate)};
    return wits::intercept(wits::Motion<T>{.velocity = Vec(asked.shooterVelocity)}, shot, target);
}

struct SolverResult {
    Tally solved{};
    int wrong = 0;        ///< flown, the shot is not within a centimetre (a millionth, past 10 km)
    int overlooked = 0;   ///< brute force finds a shot where there was none, or the one asked for
    double worstMiss = 0; ///< m, among flights of up to 25 s
};

/// Whether brute force agrees that `time` is the meeting asked for, or that there is none.
inline bool isTheMeeting(const ShotCase& asked, std::optional<double> time) {
    const auto reachable = asked.reachableTimes();
    if (!reachable) return true;
    if (asked.shot.arc == wits::Arc::low) return time && *time <= (*reachable)[0];
    const bool stillAloft = (*reachable)[1] >= asked.shot.longestFlight - 1e-6;
    return stillAloft ? !time : time && *time >= (*reachable)[1];
}

template <class T>
SolverResult run(const SolverTrial& trial, int cases) {
    wits::Random random{7};
    SolverResult result;
    for (int i = 0; i < cases; ++i) {
        const ShotCase asked = anyCase(trial, random);
        const auto found = solve<T>(asked, trial.plain);
        const auto unlimited = trial.range ? solve<T>(asked, trial.plain, false) : found;
        result.solved.count(found.has_value());
        const double time = unlimited ? static_cast<double>(unlimited->time) : 0;
        if (!isTheMeeting(asked, unlimited ? std::optional{time} : std::nullopt))
            ++result.overlooked;
        if (!unlimited) continue;

        const glm::dvec3 meeting = asked.target.positionAt(asked.shot.delay + time);
        const double beyond =
            glm::distance(asked.muzzle(), meeting) - asked.shot.range.value_or(1e30);
        if (!found) {
            result.overlooked += beyond < -0.01 ? 1 : 0;
            continue;
        }
        const double miss = std::max(asked.miss(glm::dvec3(found->direction), time),
                                     glm::distance(glm::dvec3(found->point), meeting));
        if (miss > std::max(0.01, 1e-6 * glm::length(meeting)) || beyond > 0.01) ++result.wrong;
        if (time <= 25) result.worstMiss = std::max(result.worstMiss, miss);
    }
    return result;
}

} // namespace test::firing
