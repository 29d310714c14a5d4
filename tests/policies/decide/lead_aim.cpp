#include <agents/guard.hpp>
#include <support/turret_trials.hpp>
#include <wits/host/scene.hpp>
#include <wits/policies/act/host_motor.hpp>

#include <doctest/doctest.h>

namespace test::lead_aiming {
using namespace wits;
using namespace firing;
using doctest::Approx;

struct Strafe {
    void decide(const auto& /*context*/, const Percept& /*percept*/, Intent& intent) const {
        intent.velocity = glm::vec3(20, 0, 0);
    }
};

struct Wheels {
    MotorLimits publish() const { return {}; }
    void act(const auto& context, const Intent& intent, Body& body) const {
        body.velocity = intent.velocity.value_or(glm::vec3(0));
        body.position += body.velocity * context.deltaTime;
    }
};

struct Lines {
    int aims = 0;
    int attacks = 0;
    void line(const glm::vec3& /*from*/, const glm::vec3& /*to*/, Mark mark) {
        aims += mark == Mark::aim ? 1 : 0;
        attacks += mark == Mark::attack ? 1 : 0;
    }
    void label(const glm::vec3& /*point*/, std::string_view /*text*/, Mark /*mark*/) {}
};

const Course crossing{{0, 0, 60}, {-10, 0, 0}};

template <class Motor>
void checkStrafing(int hz, bool inherits) {
    INFO(hz, " Hz, inherits ", inherits);
    Agent<NearestTarget, Strafe, LeadAim, Motor, Gimbal, Gun> tank;
    tank.template get<NearestTarget>().config.range = 200;
    tank.template get<Gun>().config = {.shot = {.inheritsVelocity = inherits}, .muzzle = {1, 2, 0}};
    Tally shots;
    for (Clock clock{hz}; clock.runsUntil(3);) {
        if constexpr (std::is_same_v<Motor, HostMotor>) {
            tank.body.velocity = {20, 0, 0};
            tank.body.position += tank.body.velocity * clock.deltaTime;
        }
        tank.tick(Sky{{crossing.targetAt(clock.time)}}, clock.deltaTime,
                  [&](const Fired& shot) { shots.count(hits(shot, clock.time, crossing)); });
    }
    CHECK(tank.stateName() == "Strafe");
    CHECK(tank.body.position.x >= 59.9);
    CHECK(shots.trials >= 6);
    CHECK(shots.share() == 1);
}

TEST_CASE("A shooter hits on the move whether a motor or the host moves it") {
    for (const int hz : frameRates) {
        for (const bool inherits : {true, false}) {
            checkStrafing<Wheels>(hz, inherits);
            checkStrafing<HostMotor>(hz, inherits);
        }
    }
}

TEST_CASE("A guard given a gun shoots its quarry while it chases") {
    const Course runner{{0, 0, 12}, {3, 0, 1}};
    for (const int hz : frameRates) {
        INFO(hz, " Hz");
        Agent<Sight, ChaseAndPatrol, LeadAim, FollowPath, Walk, Gimbal, Gun> rifleman;
        Scene scene;
        Tally shots;
        for (Clock clock{hz}; clock.runsUntil(5);) {
            const Target target = runner.targetAt(clock.time);
            scene.update({&target, 1}, clock.deltaTime);
            rifleman.tick(scene, clock.deltaTime,
                          [&](const Fired& shot) { shots.count(hits(shot, clock.time, runner)); });
        }
        CHECK(rifleman.stateName() == "chase");
        CHECK(length(rifleman.body.position) > 10);
        CHECK(shots.trials >= 8);
        CHECK(shots.share() == 1);
    }
}

void track(example::Turret& turret, const Course& course, double duration, int hz = 60) {
    for (Clock clock{hz}; clock.runsUntil(duration);) {
        turret.tick(Sky{{course.targetAt(clock.time)}}, clock.deltaTime);
    }
}

TEST_CASE("A lead fraction allows for that share of the target's motion") {
    for (const float fraction : {0.f, 0.5f, 1.f}) {
        example::Turret turret = example::makeTurret({}, 50);
        turret.get<LeadAim>().config = {.aimHeight = 1.5f, .leadFraction = fraction};
        track(turret, crossing, 1);
        const glm::vec3 point = turret.intent().aim.value_or(Aim{}).point;
        CHECK(point.x == Approx(-10 - 10 * fraction * length(point) / 50).epsilon(1e-4));
        CHECK(point.y == Approx(1.5));
        CHECK(turret.get<LeadAim>().publish().velocity == glm::vec3(-10, 0, 0));
    }
}

TEST_CASE("Aim error shrinks while tracking by the same amount at any frame rate") {
    for (const int hz : {10, 60}) {
        for (const double duration : {0.3, 2.3}) {
            float squares = 0;
            for (std::uint64_t seed = 0; seed < 300; ++seed) {
                example::Turret turret = example::makeTurret({.seed = seed}, 50);
                turret.get<LeadAim>().config = {.aimError = 0.05f, .errorDecay = 1};
                track(turret, {{0, 0, 50}}, duration + 1.0 / hz, hz);
                const glm::vec3 direction = turret.intent().aim.value_or(Aim{}).direction;
                squares += squared(angleBetween(direction, forwardAxis()));
            }
            const double expected = 0.05 * std::exp(-duration);
            CHECK(std::sqrt(squares / 600) / expected == Approx(1).epsilon(0.05));
        }
    }
}

TEST_CASE("Each new target costs the whole reaction time") {
    for (const int hz : frameRates) {
        example::Turret turret = example::makeTurret({}, 50);
        turret.get<LeadAim>().config.reactionTime = 0.8f;
        for (Clock clock{hz}; clock.runsUntil(4);) {
            const bool isFirst = clock.time < 2.001;
            turret.tick(Sky{{{isFirst ? 1U : 2U, {0, 0, 50}}}}, clock.deltaTime);
            const double since = clock.time - (isFirst ? 0 : 2);
            if (since < 0.8) REQUIRE_FALSE(turret.intent().aim);
            if (since > 1.01) REQUIRE(turret.stateName() == "engage");
        }
    }
}

TEST_CASE("A gun opens fire when the meeting point comes in range") {
    example::Turret turret = example::makeTurret({}, 50);
    turret.get<Gun>().config.shot.range = 30.f;
    const Course diving{{0, 0, 98}, {0, 0, -25}};
    double first = 0;
    for (Clock clock; first == 0 && clock.runsUntil(3);) {
        turret.tick(Sky{{diving.targetAt(clock.time)}}, clock.deltaTime,
                    [&](const Fired&) { first = clock.time; });
        if (first == 0) REQUIRE(turret.stateName() == "holdFire");
    }
    CHECK(diving.positionAt(first).z == Approx(45).epsilon(0.01));
}

TEST_CASE("A mortar lobs onto a moving target through drag and a delay") {
    example::Turret mortar = example::makeTurret({}, 50);
    Ballistics<>& shell = mortar.get<Gun>().config.shot;
    shell = {.gravity = 9.81f, .drag = 0.05f, .arc = Arc::high, .delay = 0.4f};
    int shots = 0;
    for (Clock clock; clock.runsUntil(2);) {
        mortar.tick(Sky{{crossing.targetAt(clock.time)}}, clock.deltaTime, [&](const Fired& shot) {
            float flown = 1;
            while (shotPosition(shot.origin, shot.velocity, shell, flown).y > 0) flown += 0.002f;
            const glm::dvec3 landing(shotPosition(shot.origin, shot.velocity, shell, flown));
            CHECK(flown > 7);
            CHECK(distance(landing, crossing.positionAt(clock.time + 0.4 + flown)) < 0.5);
            ++shots;
        });
    }
    CHECK(shots >= 3);
}

TEST_CASE("A target that the host moves less often than it ticks is hit once noise is declared") {
    example::Turret turret = example::makeTurret({}, 200);
    turret.get<LeadAim>().config.tracker = {.window = 1, .noise = 0.1f};
    Tally shots;
    for (Clock clock{144}; clock.runsUntil(5);) {
        const Target stepped = crossing.targetAt(std::floor(clock.time * 50) / 50, false);
        turret.tick(Sky{{stepped}}, clock.deltaTime,
                    [&](const Fired& shot) { shots.count(hits(shot, clock.time, crossing)); });
    }
    CHECK(shots.trials >= 9);
    CHECK(shots.share() == 1);
}

struct Recall {
    void sense(const auto& /*context*/, Percept& percept) const { percept = {{{1, {0, 0, 9}}}, 1}; }
};

TEST_CASE("A target that is only remembered is not shot at") {
    Agent<Recall, LeadAim, Gun> gunner;
    for (Clock clock; clock.runsUntil(1);) gunner.tick(Sky{}, clock.deltaTime);
    CHECK_FALSE(gunner.intent().aim);
}

TEST_CASE("The barrel and the aim point are drawn only while there is a target") {
    example::Turret turret = example::makeTurret({}, 50);
    Lines lines;
    turret.draw(lines);
    CHECK(lines.aims + lines.attacks == 0);
    track(turret, crossing, 1);
    turret.draw(lines);
    CHECK(lines.aims == 4);
    CHECK(lines.attacks == 1);
}

} // namespace test::lead_aiming
