#include <agents/turret.hpp>
#include <support/allocations.hpp>
#include <support/turret_trials.hpp>
#include <wits/host/save.hpp>
#include <wits/host/units.hpp>

#include <doctest/doctest.h>

#include <limits>
#include <string>

namespace test::turret_example {
using namespace wits;
using namespace firing;

struct Shot {
    Fired fired{};
    double time = 0;
};

std::vector<Shot> shotsAt(example::Turret& turret, int hz, double duration, auto targetsAt) {
    std::vector<Shot> shots;
    for (Clock clock{hz}; clock.runsUntil(duration);) {
        turret.tick(Sky{targetsAt(clock.time)}, clock.deltaTime, [&](const Fired& fired) {
            shots.push_back({fired, clock.time});
        });
    }
    return shots;
}

std::vector<Shot> shotsAtStill(const std::vector<Target>& targets, int hz = 60,
                               const Body& mount = {}) {
    example::Turret turret = example::makeTurret({.body = mount}, 50);
    return shotsAt(turret, hz, 10, [&](double) { return targets; });
}

glm::vec3 atBearing(float degrees, float range) {
    return yawed(forwardAxis(), fromDegrees(degrees)) * range;
}

TEST_CASE("The Turret hits straight and turning targets at every frame rate") {
    for (const int hz : frameRates) {
        for (const bool known : {true, false}) {
            INFO(hz, " Hz, velocity known ", known);
            const TurretResult straight = run({hz, 0, 0, false, known}, 20);
            CHECK(straight.shots.trials > 120);
            CHECK(straight.shots.share() >= 0.995);
            const TurretResult turning = run({hz, 5 * degree, 45 * degree, false, known}, 20);
            CHECK(turning.shots.trials > 120);
            CHECK(turning.shots.share() >= 0.95);
        }
    }
}

TEST_CASE("Straight-line lead misses the turning targets that the Turret hits") {
    const TurretTrial trial{
        .slowestTurn = 20 * degree, .fastestTurn = 20 * degree, .straightLead = true};
    CHECK(run(trial, 40).shots.share() < 0.4);
}

TEST_CASE("The Turret hits straight targets from positions alone 20 km from the origin") {
    const TurretTrial trial{.velocityKnown = false, .origin = {20000, 0, -20000}};
    CHECK(run(trial, 40).shots.share() >= 0.995);
}

TEST_CASE("The Turret engages within 100 m and 60 degrees of its mount") {
    CHECK_FALSE(shotsAtStill({{1, atBearing(59, 99)}}).empty());
    CHECK(shotsAtStill({{1, atBearing(61, 50)}}).empty());
    CHECK(shotsAtStill({{1, atBearing(0, 101)}}).empty());

    const Body hanging{.rotation = lookRotation(-upAxis())};
    CHECK(shotsAtStill({{1, atBearing(0, 50)}}, 60, hanging).empty());
    const std::vector<Shot> down = shotsAtStill({{1, {30, -40, 0}}}, 60, hanging);
    REQUIRE_FALSE(down.empty());
    CHECK(distance(down[0].fired.velocity, glm::vec3(30, -40, 0)) < 0.05);
}

TEST_CASE("The Turret shoots the nearest target that it can engage") {
    const std::vector<Shot> shots =
        shotsAtStill({{1, atBearing(-20, 60)}, {2, atBearing(170, 5)}, {3, atBearing(30, 40)}});
    REQUIRE_FALSE(shots.empty());
    for (const Shot& shot : shots) CHECK(distance(shot.fired.velocity, atBearing(30, 50)) < 0.07);
}

TEST_CASE("The Turret slews at 180 degrees a second and then fires twice a second") {
    for (const int hz : frameRates) {
        INFO(hz, " Hz");
        const std::vector<Shot> shots = shotsAtStill({{1, atBearing(57, 80)}}, hz);
        REQUIRE(shots.size() == 20);
        CHECK(shots[0].time >= 57.0 / 180 - 0.001);
        CHECK(shots[0].time <= 57.0 / 180 + (hz == uneven ? 0.05 : 1.0 / hz));
        CHECK(distance(shots[0].fired.velocity, atBearing(57, 50)) < 0.04);
    }
}

TEST_CASE("The Turret holds fire at a target that outruns its shots") {
    example::Turret turret = example::makeTurret({}, 10);
    const Course fleeing{{0, 0, 20}, {0, 0, 12}};
    CHECK(shotsAt(turret, 60, 3, [&](double time) {
              return std::vector{fleeing.targetAt(time)};
          }).empty());
    CHECK(turret.stateName() == "holdFire");
}

TEST_CASE("A change of target or a teleport never throws the Turret's aim") {
    const Course first{{-20, 0, 60}, {6, 1, 0}};
    const Course second{{10, 5, 50}, {-8, 0, 2}};
    for (const int hz : frameRates) {
        for (const std::uint64_t secondId : {1U, 2U}) {
            INFO(hz, " Hz, id ", secondId);
            example::Turret turret = example::makeTurret({}, 50);
            const std::vector<Shot> shots = shotsAt(turret, hz, 4, [&](double time) {
                Target target = (time < 1.75 ? first : second).targetAt(time, false);
                if (time >= 1.75) target.id = secondId;
                return std::vector{target};
            });
            REQUIRE(shots.size() >= 7);
            CHECK(shots[2].time < 1.75);
            CHECK(shots[shots.size() - 3].time > 1.75);
            for (const Shot& shot : shots) {
                CHECK(hits(shot.fired, shot.time, shot.time < 1.75 ? first : second));
            }
        }
    }
}

TEST_CASE("Two targets that keep swapping as the nearest do not stop the Turret firing") {
    for (const int hz : frameRates) {
        example::Turret turret = example::makeTurret({}, 50);
        const std::vector<Shot> shots = shotsAt(turret, hz, 10, [](double time) {
            const SineCosine<float> swing = sineCosine(static_cast<float>(time) * 8);
            const glm::vec3 offset{0, 0, 2 * swing.sine};
            const glm::vec3 velocity{0, 0, 16 * swing.cosine};
            return std::vector<Target>{{1, glm::vec3(-6, 0, 10) + offset, velocity},
                                       {2, glm::vec3(6, 0, 10) - offset, -velocity}};
        });
        CHECK(shots.size() >= 10);
    }
}

TEST_CASE("Zero steps and NaN targets leave the Turret hitting") {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const Course course{{-20, 0, 60}, {6, 1, 0}};
    example::Turret turret = example::makeTurret({}, 50);
    Tally shots;
    for (Clock clock; clock.runsUntil(3);) {
        const Sky sky{{{7, {nan, 0, 5}}, course.targetAt(clock.time, false)}};
        for (const float step : {0.f, clock.deltaTime, nan, -1.f}) {
            turret.tick(sky, step,
                        [&](const Fired& shot) { shots.count(hits(shot, clock.time, course)); });
        }
    }
    CHECK(shots.trials == 6);
    CHECK(shots.successes == 6);
}

TEST_CASE("The Turret says why it changes state") {
    example::Turret turret = example::makeTurret({}, 50);
    std::string trace;
    for (Clock clock; clock.runsUntil(2);) {
        const Sky sky = clock.time < 1 ? Sky{{{1, {0, 0, 30}}}} : Sky{};
        turret.tick(sky, clock.deltaTime, [&](const StateChanged& change) {
            trace += std::string(change.to) + ": " + std::string(change.reason) + "\n";
        });
    }
    CHECK(trace == "acquire: the target's course is not known yet\n"
                   "engage: has a firing solution\n"
                   "idle: no target in sight\n");
}

TEST_CASE("A Turret saved at any frame shoots the same") {
    const Course course{{-20, 0, 60}, {16, 1, 0}, {0, 1, 0}, 0.4};
    example::Turret turret = example::makeTurret({.seed = 4}, 50);
    turret.get<LeadAim>().config.aimError = 0.02f;
    turret.get<Gun>().config = {
        .interval = 0.1f, .burstLength = 3, .burstPause = 0.2f, .spread = 0.01f};
    example::Turret reloaded = turret;
    std::vector<glm::vec3> expected;
    std::vector<glm::vec3> actual;
    for (Clock clock{30}; clock.runsUntil(2);) {
        const auto bytes = save(reloaded);
        REQUIRE(bytes);
        reloaded = {};
        REQUIRE(load(*bytes, reloaded));
        const Sky sky{{course.targetAt(clock.time, false)}};
        turret.tick(sky, clock.deltaTime, [&](const Fired& f) { expected.push_back(f.velocity); });
        reloaded.tick(sky, clock.deltaTime, [&](const Fired& f) { actual.push_back(f.velocity); });
    }
    CHECK(expected.size() > 5);
    CHECK(actual == expected);
}

TEST_CASE("The Turret works in centimetres and allocates nothing") {
    const Course metres{{-20, 0, 60}, {16, 1, 0}, {0, 1, 0}, 0.4};
    const Course centimetres{metres.start * 100.0, metres.velocity * 100.0, metres.axis, 0.4};
    example::Turret turret = example::makeTurret({}, 50);
    scaleUnits(turret, 100);
    Sky sky{{Target{}}};
    Tally shots;
    const std::size_t allocations = allocationCount();
    for (Clock clock; clock.runsUntil(3);) {
        sky.list[0] = centimetres.targetAt(clock.time, false);
        turret.tick(sky, clock.deltaTime, [&](const Fired& shot) {
            shots.count(hits({shot.origin / 100.f, shot.velocity / 100.f}, clock.time, metres));
        });
    }
    CHECK(allocationCount() == allocations);
    CHECK(shots.successes == 6);
    CHECK(sizeof turret <= 1280);
}

} // namespace test::turret_example
