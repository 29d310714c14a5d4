#include <agents/fighter.hpp>
#include <wits/host/scene.hpp>

#include <doctest/doctest.h>
#include <support/allocations.hpp>
#include <support/clock.hpp>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace test::fighter {
using namespace wits;
using doctest::Approx;
using example::Fighter;

static_assert(sizeof(Fighter) <= 1280 && std::is_trivially_copyable_v<Fighter>);

const glm::vec3 home = upAxis() * 10.f;

Fighter jetAtHome(std::uint64_t seed = 1) {
    return example::makeFighter({.id = 7, .seed = seed, .body = {.position = home}});
}

/// A world of the host's own, with the one service that a Fighter needs.
struct Sky {
    std::vector<Target> aircraft;
    std::span<const Target> targets() const { return aircraft; }
};

Sky skyWith(const glm::vec3& position, std::uint64_t id = 1) { return {{{id, position}}}; }

Target circling(double time) {
    const auto angle = static_cast<float>(time * 0.3);
    return {1,
            {10 * std::cos(angle), 12, 10 * std::sin(angle)},
            {-3 * std::sin(angle), 0, 3 * std::cos(angle)}};
}

/// Flies for two minutes against the circling target. Returns the share of the fighting time that
/// the nose is on it.
double shareOnTarget(int hz, std::uint64_t seed) {
    Fighter jet = jetAtHome(seed);
    Scene scene;
    double fighting = 0;
    double onTarget = 0;
    for (Clock clock{hz}; clock.runsUntil(120);) {
        const Target target = circling(clock.time);
        const glm::vec3 before = forwardOf(jet.body.rotation);
        scene.update(std::array{target}, clock.deltaTime);
        jet.tick(scene, clock.deltaTime);

        const glm::vec3 nose = forwardOf(jet.body.rotation);
        const glm::vec3& at = jet.body.position;
        REQUIRE((std::abs(at.x) < 20 && std::abs(at.z) < 20 && at.y > 5 && at.y < 20));
        REQUIRE(angleBetween(before, nose) <= fromDegrees(120) * clock.deltaTime + 2e-6f);
        REQUIRE(std::abs(length(jet.body.velocity) - 5) < 2.001f);
        if (jet.stateName() == "cruise" || jet.stateName() == "breakOff") continue;
        fighting += clock.deltaTime;
        if (angleBetween(nose, target.position - at) < fromDegrees(30)) onTarget += clock.deltaTime;
    }
    CHECK(fighting > 40);
    return onTarget / fighting;
}

TEST_CASE("the Fighter keeps its nose on a circling target within its arena and turn rate") {
    for (const int hz : frameRates) {
        for (const std::uint64_t seed : {1U, 2U, 3U}) {
            CHECK(shareOnTarget(hz, seed) >= 0.6);
        }
    }
}

TEST_CASE("a Fighter ticks in a world type of the host's own and allocates nothing") {
    Fighter jet = jetAtHome();
    const Sky sky = skyWith(home + rightAxis() * 12.f);
    const auto before = allocationCount();
    for (Clock clock; clock.runsUntil(1);) jet.tick(sky, clock.deltaTime);
    CHECK(allocationCount() == before);
    CHECK(angleBetween(jet.body.velocity, sky.aircraft[0].position - jet.body.position) < 0.01f);
}

TEST_CASE("the Fighter takes the nearest target within 15 m that is above 5 m") {
    const Target low{1, {0, 4.5f, 1}};
    const Target fair{2, {0, 10, 12}};
    const Target farther{3, {0, 10, -14}};
    const Target outOfRange{4, {16, 10, 0}};
    for (const Sky& sky :
         {Sky{{low, fair, farther}}, Sky{{fair, low}}, Sky{{farther, low, fair}}}) {
        Fighter jet = jetAtHome();
        jet.tick(sky, 0.01f);
        CHECK(jet.intent().lockOn == fair.id);
    }
    Fighter jet = jetAtHome();
    jet.tick(Sky{{low, outOfRange}}, 0.01f);
    CHECK(jet.stateName() == "cruise");
}

TEST_CASE("with no target the Fighter eases back to level alike at every frame rate") {
    for (const int hz : frameRates) {
        Fighter jet = jetAtHome();
        jet.body.rotation = lookRotation(fromAxes(0, 0.5f, 1), rightAxis());
        Clock clock{hz};
        while (clock.runsUntil(1)) jet.tick(Sky{}, clock.deltaTime);
        CHECK(std::asin(heightOf(forwardOf(jet.body.rotation))) ==
              Approx(std::atan(0.5) * std::exp(-1.5 * clock.time)).epsilon(1e-3));
        CHECK(std::abs(heightOf(rightOf(jet.body.rotation))) < 1e-3f);
        CHECK(length(jet.body.velocity) == Approx(5));
    }
}

TEST_CASE("the Fighter turns and banks toward its target on either side ahead or behind") {
    for (const float side : {-1.f, 1.f}) {
        for (const float ahead : {-10.f, -3.f, 3.f, 10.f}) {
            Fighter jet = jetAtHome();
            const Sky sky = skyWith(home + fromAxes(4 * side, 0, ahead));
            for (Clock clock; clock.runsUntil(0.15);) jet.tick(sky, clock.deltaTime);
            CHECK(jet.stateName() == (std::abs(ahead) < 5 ? "maneuver" : "pursue"));
            CHECK(dot(forwardOf(jet.body.rotation), rightAxis()) * side > 0.2f);
            CHECK(dot(upOf(jet.body.rotation), rightAxis()) * side > 0.2f);
            CHECK(heightOf(upOf(jet.body.rotation)) > 0.5f);
        }
    }
}

TEST_CASE("the Fighter's maneuvers vary with its seed and repeat with the same one") {
    const auto heightAfterTurning = [](std::uint64_t seed) {
        Fighter jet = jetAtHome(seed);
        const Sky sky = skyWith(home + fromAxes(1, 0, -4));
        for (Clock clock; clock.runsUntil(0.5);) jet.tick(sky, clock.deltaTime);
        return heightOf(jet.body.position);
    };
    CHECK(heightAfterTurning(1) == heightAfterTurning(1));
    CHECK(std::abs(heightAfterTurning(1) - heightAfterTurning(2)) > 0.01f);
}

TEST_CASE("the Fighter throttles back to stay behind a slower target") {
    for (const int hz : frameRates) {
        Fighter jet = jetAtHome();
        jet.body.position.z = -18;
        Sky sky{{{1, {0, 10, -10}, {0, 0, 3.5f}}}};
        for (Clock clock{hz}; clock.runsUntil(6);) {
            sky.aircraft[0].position.z += 3.5f * clock.deltaTime;
            jet.tick(sky, clock.deltaTime);
            REQUIRE(sky.aircraft[0].position.z - jet.body.position.z > 2.5f);
        }
        CHECK(jet.stateName() == "maneuver");
        CHECK(length(jet.body.velocity) == Approx(3.5).epsilon(0.02));
    }
}

TEST_CASE("the Fighter flies past a still target rather than shivering on it") {
    for (const int hz : frameRates) {
        Fighter jet = jetAtHome();
        const Sky sky = skyWith(home + fromAxes(0.1f, 0, 2));
        for (Clock clock{hz}; clock.runsUntil(0.8);) jet.tick(sky, clock.deltaTime);
        CHECK(jet.body.position.z > 2.5f);
        CHECK(angleBetween(jet.body.velocity, forwardAxis()) < fromDegrees(12));
    }
}

/// The times at which it starts and stops breaking off, with a target always 5 m to its right
/// whenever `idAt(time)` is not 0.
std::vector<double> breakTimes(int hz, double seconds, auto idAt) {
    Fighter jet = jetAtHome();
    std::vector<double> times;
    for (Clock clock{hz}; clock.runsUntil(seconds);) {
        const std::uint64_t id = idAt(clock.time);
        const glm::vec3 beside = withHeight(jet.body.position + rightAxis() * 5.f, 10);
        jet.tick(id ? skyWith(beside, id) : Sky{}, clock.deltaTime,
                 [&](const StateChanged& change) {
                     CHECK(change.reason != "the policy gave no reason");
                     if (change.to == "breakOff" || change.from == "breakOff")
                         times.push_back(clock.time);
                 });
    }
    return times;
}

TEST_CASE("the Fighter breaks off after 10 s for 5 s even with a threat on every tick") {
    for (const int hz : frameRates) {
        const std::vector<double> times = breakTimes(hz, 27, [](double) { return 1U; });
        REQUIRE(times.size() == 3);
        CHECK(std::abs(times[0] - 10) < 0.21);
        CHECK(std::abs(times[1] - times[0] - 5) < 0.11);
        CHECK(std::abs(times[2] - times[1] - 10) < 0.11);
    }
}

TEST_CASE("the Fighter's combat timer is not carried into the next fight") {
    const auto afterPause = breakTimes(60, 20, [](double time) { return time < 8 || time > 9; });
    const auto newOpponent = breakTimes(60, 20, [](double time) { return time < 9 ? 1U : 2U; });
    CHECK(afterPause.at(0) == Approx(19).epsilon(0.005));
    CHECK(newOpponent.at(0) == Approx(19).epsilon(0.005));
}

TEST_CASE("turning from one foe to another does not put off the Fighter's break") {
    Fighter jet = jetAtHome();
    Sky sky;
    for (std::uint64_t i = 0; i < 3; ++i) {
        sky.aircraft.push_back(
            {100 + i, home + yawed(forwardAxis() * 3.f, 2.1f * static_cast<float>(i))});
    }
    for (Clock clock; clock.runsUntil(10.5);) jet.tick(sky, clock.deltaTime);
    CHECK(jet.get<Dogfight>().state() == Dogfight::State::breakOff);
}

TEST_CASE("breaking off opens the distance") {
    Fighter jet = jetAtHome();
    jet.get<Dogfight>().config.combatTime = 0.1f;
    const Sky sky = skyWith(home + forwardAxis() * 5.f);
    for (Clock clock; clock.runsUntil(3.5);) jet.tick(sky, clock.deltaTime);
    CHECK(jet.get<Dogfight>().state() == Dogfight::State::breakOff);
    CHECK(distance(jet.body.position, sky.aircraft[0].position) > 12);
    CHECK_FALSE(jet.intent().lockOn);
}

TEST_CASE("equal fighters opposite on one circle break the stalemate") {
    for (const int hz : frameRates) {
        std::array<Fighter, 2> jets;
        for (const Team team : {0U, 1U}) {
            const float side = team == 0 ? 1.f : -1.f;
            const Body body{home + rightAxis() * (1.5f * side), lookRotation(forwardAxis() * side)};
            jets[team] = example::makeFighter({team, 1, body, team});
        }
        Sky sky;
        float widest = 0;
        float timeOnTarget = 0;
        int launches = 0;
        for (Clock clock{hz}; clock.runsUntil(25);) {
            sky.aircraft.clear();
            for (const Fighter& jet : jets) {
                sky.aircraft.push_back(
                    {jet.id(), jet.body.position, jet.body.velocity, jet.team()});
            }
            for (Fighter& jet : jets) {
                jet.tick(sky, clock.deltaTime, [&](const MissileLaunched&) { ++launches; });
            }
            const glm::vec3 line = jets[1].body.position - jets[0].body.position;
            widest = greater(widest, length(line));
            if (angleBetween(jets[0].body.velocity, line) < fromDegrees(10))
                timeOnTarget += clock.deltaTime;
        }
        CHECK(widest > 12);
        CHECK(launches > 0);
        CHECK(timeOnTarget > 1);
    }
}

/// A Fighter and its missiles, with a letter logged for each event.
struct Sortie {
    Fighter jet = jetAtHome();
    std::vector<Missile> missiles;
    std::string log;

    void tick(const Sky& sky, float deltaTime, bool reportsBack = true) {
        const auto end = [&](char letter, const auto& event) {
            log += letter;
            if (reportsBack) jet.send(event);
        };
        for (Missile& missile : missiles) {
            missile.tick(
                sky, deltaTime, [&](const MissileHit& hit) { end('H', hit); },
                [&](const MissileExpired& expiry) { end('X', expiry); });
        }
        jet.tick(
            sky, deltaTime, [&](const LockAcquired&) { log += '('; },
            [&](const LockLost&) { log += ')'; },
            [&](const MissileLaunched& launch) {
                log += 'L';
                missiles.push_back(makeMissile(launch));
            });
    }
};

TEST_CASE("the Fighter locks and launches one missile at a time and hits") {
    for (const int hz : frameRates) {
        Sortie sortie;
        for (Clock clock{hz}; clock.runsUntil(60);)
            sortie.tick(Sky{{circling(clock.time)}}, clock.deltaTime);
        CHECK(sortie.log.starts_with("(LH"));
        std::erase_if(sortie.log, [](char letter) { return letter == '(' || letter == ')'; });
        CHECK(sortie.log.starts_with("LHLHLH"));
        CHECK(sortie.log.find("LL") == std::string::npos);
    }
    const MissileDesign design = jetAtHome().get<MissileLauncher>().config.missile;
    CHECK(design.fuse.radius == 3);
    CHECK(design.fuse.range == 60);
}

TEST_CASE("the Fighter's lock ends with its target and a missed missile still rearms it") {
    for (const bool reportsBack : {true, false}) {
        Sortie sortie;
        Clock clock;
        while (sortie.missiles.empty() && clock.runsUntil(5)) {
            sortie.tick(skyWith(home + forwardAxis() * 14.f), clock.deltaTime);
        }
        while (clock.runsUntil(10)) sortie.tick(Sky{}, clock.deltaTime, reportsBack);
        CHECK(sortie.log == "(L)X");

        sortie.jet.body = {.position = home};
        while (clock.runsUntil(11))
            sortie.tick(skyWith(home + forwardAxis() * 14.f, 2), clock.deltaTime);
        CHECK(sortie.log.starts_with("(L)X(L"));
    }
}

TEST_CASE("the Fighter does not lock a target behind it") {
    Sortie sortie;
    for (Clock clock; clock.runsUntil(3);) {
        sortie.tick(skyWith(withHeight(sortie.jet.body.position - sortie.jet.body.velocity, 10)),
                    clock.deltaTime);
    }
    CHECK(sortie.log.empty());
}

TEST_CASE("a target that slips in and out of a fighter's range does not make it dither") {
    example::Fighter fighter = example::makeFighter({.id = 1, .body = {.position = {0, 10, 0}}});
    const float range = fighter.get<NearestTarget>().config.range;
    Scene scene;
    int losses = 0;
    for (int frame = 0; frame < 180; ++frame) {
        const float gap = range * (frame / 3 % 2 == 0 ? 0.99f : 1.01f);
        const Target foe{.id = 2, .position = {0, 10, gap}};
        fighter.body.position = {0, 10, 0};
        scene.update({&foe, 1}, 1.f / 60);
        fighter.tick(scene, 1.f / 60,
                     [&](const StateChanged& change) { losses += change.to == "cruise"; });
    }
    CHECK(losses >= 1);
    CHECK(losses <= 3);
}

TEST_CASE("a Fighter that turns slowly makes passes at a still target, and launches") {
    for (const int hz : frameRates) {
        CAPTURE(hz);
        Fighter jet = jetAtHome();
        jet.get<Flight>().config.turnRate = fromDegrees(65);
        jet.get<Dogfight>().config.combatTime = 100;
        const Sky sky{{{.id = 1, .position = home + rightAxis() * 2.6f, .velocityKnown = true}}};
        int launches = 0;
        for (Clock clock{hz}; clock.runsUntil(15);) {
            jet.tick(sky, clock.deltaTime, [&](const MissileLaunched&) { ++launches; });
        }
        CHECK(launches > 0);
    }
}

/// The share of the time that six Fighters after one target spend within 1 m of one another.
double shareInHuddle(float spacing) {
    std::vector<Fighter> jets;
    for (const float x : {-5.f, -3.f, -1.f, 1.f, 3.f, 5.f}) {
        jets.push_back(example::makeFighter({jets.size() + 2, 1, {home + rightAxis() * x}, 0}));
        jets.back().get<Dogfight>().config.spacing = spacing;
    }
    double huddled = 0;
    for (Clock clock{30}; clock.runsUntil(60);) {
        Sky sky{{circling(clock.time)}};
        for (const Fighter& jet : jets) sky.aircraft.push_back(jet.asTarget());
        for (Fighter& jet : jets) {
            const auto isTooClose = [&](const Target& other) {
                return other.id > 1 && other.id != jet.id() &&
                       distance(other.position, jet.body.position) < 1;
            };
            if (std::ranges::any_of(sky.aircraft, isTooClose)) huddled += clock.deltaTime;
            jet.tick(sky, clock.deltaTime);
        }
    }
    return huddled / (6 * 60);
}

TEST_CASE("Fighters after one target keep apart, unless their spacing is zero") {
    CHECK(shareInHuddle(0) > 0.25);
    CHECK(shareInHuddle(3) < 0.08);
}

} // namespace test::fighter
