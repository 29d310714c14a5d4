// How often guns and missiles hit. Nothing here is timed, so every run prints the same figures.

#include <support/missile_trials.hpp>
#include <support/solver_trials.hpp>
#include <support/turret_trials.hpp>

#include <cstdio>
#include <string>

namespace {
using namespace test::firing;

constexpr int pairs = 1000;

/// A share with its 95% Wilson interval. Shots at one target, or at its mirror image, stand or fall
/// together, so the interval counts only `independent` trials.
void printShare(double share, double independent) {
    const double pull = 1.96 * 1.96 / independent;
    const double centre = (share + pull / 2) / (1 + pull);
    const double margin = std::sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull);
    std::printf("%.2f%% (%.1f to %.1f)", 100 * share, 100 * (centre - margin),
                100 * (centre + margin));
}

void reportTurret(const std::string& what, const TurretTrial& trial) {
    const TurretResult result = run(trial, pairs);
    std::printf("| Turret, %s, %s, %d Hz | ", what.c_str(),
                trial.velocityKnown ? "velocity given" : "positions alone", trial.hz);
    printShare(result.shots.share(), result.engaged.successes / 2.0);
    std::printf(" of %d shots; %.1f%% of targets left before a shot |\n", result.shots.trials,
                100 * (1 - result.engaged.share()));
}

void reportTurrets() {
    constexpr double slow = 5 * degree;
    constexpr double fast = 45 * degree;
    for (const bool known : {true, false}) {
        for (const int hz : {30, 60, 144}) reportTurret("straight", {hz, 0, 0, false, known});
        for (const int hz : {30, 60, 144}) reportTurret("turning", {hz, slow, fast, false, known});
        reportTurret("climbing turn", {60, slow, fast, true, known});
        reportTurret("turning, 20 km out", {60, slow, fast, false, known, false, {20000, 0, 0}});
    }
    for (const bool hardest : {false, true}) {
        const std::string what = hardest ? "20°/s, fast and distant" : "20°/s";
        TurretTrial trial{.slowestTurn = 20 * degree, .fastestTurn = 20 * degree};
        trial.fastAndDistant = hardest;
        reportTurret(what, trial);
        trial.straightLead = true;
        reportTurret(what + ", straight-line lead", trial);
    }
}

void reportMissile(const char* law, const MissileTrial& trial) {
    const MissileResult result = run(trial, pairs);
    std::printf("| Missile, %s, %s, %d Hz | ", law,
                trial.velocityKnown ? "velocity given" : "positions alone", trial.hz);
    printShare(result.hits.share(), result.hits.trials / 2.0);
    std::printf(" of %d launches; %.1f%% outside the envelope |\n", result.hits.trials,
                100 * (1 - result.inEnvelope.share()));
}

void reportMissiles() {
    using wits::Guidance;
    for (const int hz : {10, 30, 60, 144}) {
        reportMissile("proportional", {Guidance::proportional, hz});
    }
    reportMissile("proportional", {Guidance::proportional, 60, false});
    reportMissile("lead", {Guidance::lead});
    reportMissile("pursuit", {Guidance::pursuit});
}

bool reportSolvers() {
    bool allRight = true;
    for (const SolverTrial& trial : solverTrials) {
        const SolverResult result = run<float>(trial, 100'000);
        std::printf(
            "| Solver, %s | %d of %d solved; %d wrong, %d overlooked; worst miss %.1f mm |\n",
            trial.name, result.solved.successes, result.solved.trials, result.wrong,
            result.overlooked, 1000 * result.worstMiss);
        allRight = allRight && result.wrong == 0 && result.overlooked == 0;
    }
    return allRight;
}

} // namespace

/// With `turrets`, `missiles` or `solvers` as its argument, it runs only that part.
int main(int count, char** arguments) {
    const auto wants = [&](const std::string& part) { return count < 2 || part == arguments[1]; };
    if (wants("turrets")) reportTurrets();
    if (wants("missiles")) reportMissiles();
    return wants("solvers") && !reportSolvers() ? 1 : 0;
}
