#include <support/missile_trials.hpp>
#include <wits/host/save.hpp>
#include <wits/host/units.hpp>

#include <doctest/doctest.h>

#include <string>

namespace test::homing_missile {
using namespace wits;
using namespace firing;
using doctest::Approx;

struct Outcome {
    int hits = 0;
    int expiries = 0;
    double time = 0;
    glm::vec3 position{0};
    std::uint64_t targetId = 0;
    std::string states{};
};

Missile launched(const MissileDesign& design) {
    return makeMissile(
        {{.targetId = 1}, {.body = {.velocity = {0, 0, design.rocket.speed}}}, design});
}

Outcome fly(Missile& missile, int hz, double duration, auto skyAt) {
    Outcome outcome;
    for (Clock clock{hz}; clock.runsUntil(duration);) {
        const auto end = [&](int& count, const auto& event) {
            ++count;
            outcome.time = clock.time;
            outcome.position = event.position;
            outcome.targetId = event.tag.targetId;
        };
        missile.tick(
            skyAt(clock.time), clock.deltaTime, [&](const MissileHit& e) { end(outcome.hits, e); },
            [&](const MissileExpired& e) { end(outcome.expiries, e); },
            [&](const StateChanged& change) { outcome.states += std::string(change.to) + " "; });
    }
    return outcome;
}

auto stillAt(const glm::vec3& position) {
    return [=](double) { return Sky{{{1, position}}}; };
}

TEST_CASE("Proportional navigation hits turning targets that pursuit misses") {
    const MissileResult proportional = run(MissileTrial{.hz = 30}, 60);
    CHECK(proportional.inEnvelope.share() > 0.6);
    CHECK(proportional.hits.share() >= 0.95);
    CHECK(run({Guidance::proportional, uneven, false}, 60).hits.share() >= 0.95);

    CHECK(run({Guidance::pursuit, 30}, 60).hits.share() < proportional.hits.share());
}

TEST_CASE("Pursuit curves in behind a crossing target and lead flies straight to it") {
    const Course crossing{{0, 0, 30}, {6, 0, 0}};
    const auto timeFor = [&](Guidance guidance, int hz) {
        Missile missile = launched({.homing = {guidance}, .fuse = {.radius = 0.5f}});
        const Outcome outcome =
            fly(missile, hz, 6, [&](double time) { return Sky{{crossing.targetAt(time)}}; });
        return outcome.hits == 1 ? outcome.time : 0;
    };
    for (const int hz : frameRates) {
        INFO(hz, " Hz");
        CHECK(std::abs(timeFor(Guidance::pursuit, hz) - (30 * 12 / 108.0 - 0.5 / 6)) < 0.11);
        CHECK(std::abs(timeFor(Guidance::lead, hz) - 29.5 / std::sqrt(108.0)) < 0.11);
        CHECK(timeFor(Guidance::proportional, hz) >= timeFor(Guidance::lead, hz));
        CHECK(timeFor(Guidance::proportional, hz) < timeFor(Guidance::pursuit, hz));
    }
}

TEST_CASE("A missile flies out to make room rather than orbit") {
    for (const int hz : frameRates) {
        for (const Guidance law : {Guidance::pursuit, Guidance::lead, Guidance::proportional}) {
            INFO(hz, " Hz, law ", static_cast<int>(law));
            Missile missile = launched({.homing = {law},
                                        .rocket = {.speed = 100, .turnRate = fromDegrees(90)},
                                        .fuse = {.radius = 2, .range = 2000, .lifetime = 10}});
            const Outcome outcome = fly(missile, hz, 12, stillAt({40, 0, 0}));
            CHECK(outcome.hits == 1);
            CHECK(outcome.expiries == 0);
            CHECK(outcome.states.starts_with("extend home "));
        }
    }
}

TEST_CASE("A missile turns round for a target straight behind within its turn rate") {
    for (const int hz : frameRates) {
        Missile missile = launched({});
        for (Clock clock{hz}; clock.runsUntil(4) && !missile.get<Fuse>().isSpent();) {
            const glm::vec3 nose = forwardOf(missile.body.rotation);
            missile.tick(Sky{{{1, {0, 0, -20}}}}, clock.deltaTime);
            REQUIRE(angleBetween(nose, forwardOf(missile.body.rotation)) <=
                    halfTurn<> * clock.deltaTime + 1e-4f);
        }
        CHECK(distance(missile.body.position, glm::vec3(0, 0, -20)) == Approx(3));
    }
}

TEST_CASE("A fast missile cannot pass through its target") {
    const MissileDesign bullet{.rocket = {.speed = 1000, .turnRate = 1e-6f},
                               .fuse = {.radius = 5, .range = 500}};
    Missile missile = launched(bullet);
    const Outcome onLine = fly(missile, 10, 1, stillAt({0, 0, 50}));
    CHECK(onLine.hits == 1);
    CHECK(onLine.expiries == 0);
    CHECK(distance(onLine.position, glm::vec3(0, 0, 45)) < 1e-3);
    CHECK(missile.body.position == onLine.position);

    missile = launched(bullet);
    const Outcome wide = fly(missile, 10, 1, stillAt({6, 0, 50}));
    CHECK(wide.hits == 0);
    CHECK(wide.expiries == 1);
}

TEST_CASE("A missile expires at its range or lifetime exactly and hits nothing beyond") {
    for (const int hz : frameRates) {
        Missile missile = launched({});
        const Outcome ranged = fly(missile, hz, 8, stillAt({0, 0, 63.05f}));
        CHECK(ranged.hits == 0);
        CHECK(ranged.expiries == 1);
        CHECK(ranged.position.z == Approx(60).epsilon(1e-4));

        missile = launched({.fuse = {.lifetime = 1.234f}});
        CHECK(fly(missile, hz, 8, stillAt({0, 0, 50})).position.z == Approx(14.808).epsilon(1e-4));
    }
}

TEST_CASE("A missile whose target is removed flies straight on and adopts no other") {
    for (const int hz : frameRates) {
        Missile missile = launched({});
        fly(missile, hz, 1, stillAt({20, 0, 40}));
        const Body before = missile.body;
        const glm::vec3 inItsWay = before.position + before.velocity + glm::vec3(0, 1, 0);
        const Outcome outcome = fly(missile, hz, 6, [&](double) { return Sky{{{2, inItsWay}}}; });
        CHECK(outcome.hits == 0);
        CHECK(outcome.expiries == 1);
        CHECK(outcome.states == "coast ");
        CHECK(angleBetween(outcome.position - before.position, before.velocity) < 1e-3);
    }
}

TEST_CASE("A seeker finds its target again only within its memory") {
    for (const double hidden : {0.3, 0.7}) {
        Missile missile = launched({.seeker = {.cone = fromDegrees(90)}});
        const Outcome outcome = fly(missile, 60, 7, [&](double time) {
            const bool isAside = time > 0.5 && time < 0.5 + hidden;
            return Sky{{{1, isAside ? glm::vec3(40, 0, 0) : glm::vec3(-15, 0, 40)}}};
        });
        CHECK(outcome.states.starts_with("home coast home") == (hidden < 0.5));
    }
}

TEST_CASE("A missile sent after a decoy hits the decoy") {
    Missile missile = launched({});
    const auto sky = [](double) { return Sky{{{1, {0, 0, 40}}, {5, {20, 0, 30}}}}; };
    fly(missile, 60, 1, sky);
    missile.get<Seeker>().lockOn(5);
    const Outcome outcome = fly(missile, 60, 5, sky);
    CHECK(outcome.hits == 1);
    CHECK(outcome.targetId == 5);
}

TEST_CASE("A teleport across the fuse is not a hit") {
    for (const bool velocityKnown : {true, false}) {
        Missile missile = launched({});
        CHECK(fly(missile, 60, 1, [&](double time) {
                  Target target{1, {0, 0, time < 0.5 ? 30 : -30}};
                  target.velocityKnown = velocityKnown;
                  return Sky{{target}};
              }).hits == 0);
    }
    Missile missile = launched({});
    missile.body.position = {0, 0, 100};
    CHECK(fly(missile, 60, 0.1, stillAt({0, 0, 30})).hits == 0);
    CHECK_FALSE(missile.get<Fuse>().isSpent());
}

TEST_CASE("A rocket speeds up and then coasts the same at any frame rate") {
    for (const int hz : {10, 60, 240}) {
        const MissileDesign design{.rocket = {100, 50, 1, 3.f, 0.5f}, .fuse = {3, 1000, 10}};
        Missile missile = makeMissile({.design = design});
        fly(missile, hz, 5, [](double) { return Sky{}; });
        CHECK(missile.body.velocity.z == Approx(100 * std::exp(-1)).epsilon(1e-3));
        CHECK(missile.body.position.z == Approx(200 + 200 * (1 - std::exp(-1))).epsilon(1e-3));
    }
}

TEST_CASE("The envelope refuses what a missile cannot see or reach or turn onto") {
    const MissileDesign design = airToAir(Guidance::proportional);
    const Body shooter{.velocity = {0, 0, 250}};
    CHECK(isInEnvelope(design, shooter, {{0, 0, 3000}, {0, 0, 250}}));
    CHECK(isInEnvelope(design, shooter, {{0, 0, 7000}, {0, 0, -250}}));
    CHECK_FALSE(isInEnvelope(design, shooter, {{0, 0, 7000}, {0, 0, 250}}));
    CHECK_FALSE(isInEnvelope(design, shooter, {{3000, 0, 1000}}));
    CHECK_FALSE(isInEnvelope(design, shooter, {{300, 0, 300}}));
}

TEST_CASE("A missile flies the same after saving and in centimetres") {
    const Course course{{10, 0, 25}, {5, 1, 0}, {0, 1, 0}, 0.7};
    const auto sky = [&](double time) { return Sky{{course.targetAt(time, false)}}; };
    Missile missile = launched({});
    Missile scaled = missile;
    scaleUnits(scaled, 100);
    Missile reloaded = missile;
    for (Clock clock{30}; clock.runsUntil(4);) {
        const auto bytes = save(reloaded);
        REQUIRE(bytes);
        reloaded = {};
        REQUIRE(load(*bytes, reloaded));
        Sky world = sky(clock.time);
        missile.tick(world, clock.deltaTime);
        reloaded.tick(world, clock.deltaTime);
        world.list[0].position *= 100.f;
        scaled.tick(world, clock.deltaTime);
    }
    CHECK(missile.get<Fuse>().isSpent());
    CHECK(reloaded.body.position == missile.body.position);
    CHECK(distance(scaled.body.position / 100.f, missile.body.position) < 0.02);
}

TEST_CASE("A missile is made to its design and tag") {
    const MissileTag tag{.shooterId = 3, .targetId = 4, .serial = 5};
    const Missile missile = makeMissile(
        {.tag = tag, .design = {.homing = {.gain = 6}, .rocket = {.burnTime = 0.25f, .drag = 2}}});
    CHECK(missile.get<Fuse>().tag.serial == 5);
    CHECK(missile.get<Homing>().config.gain == 6);
    CHECK(missile.get<Rocket>().config.speedAfter(1.25f, 0, 0) == Approx(5 * std::exp(-2.)));
}

} // namespace test::homing_missile
