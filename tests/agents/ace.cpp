#include <agents/ace.hpp>
#include <wits/host/lockstep.hpp>
#include <wits/host/save.hpp>
#include <wits/host/scene.hpp>
#include <wits/host/units.hpp>
#include <wits/host/validate.hpp>
#include <wits/policies/steer/stay_in_arena.hpp>

#include <doctest/doctest.h>
#include <support/allocations.hpp>
#include <support/chases.hpp>
#include <support/clock.hpp>
#include <support/league.hpp>
#include <support/mountains.hpp>
#include <support/sorties.hpp>

#include <limits>

namespace test::ace {
using namespace test::duel;
using doctest::Approx;
using example::Ace;

static_assert(sizeof(Ace) <= 1280 && std::is_trivially_copyable_v<Ace>);
static_assert(HasTerrain<Scene> && HasTerrain<Airspace>);

Ace aceAt(const glm::vec3& position, const glm::vec3& velocity, std::uint64_t id = 1) {
    return example::makeAce({id, id, {position, lookRotation(velocity), velocity}});
}

// The samples here are small, so their bounds are wide. tests/bench/duels.cpp has the figures.

TEST_CASE("the Ace beats the simple pilot within its g limit and clear of the ground") {
    for (const int hz : {30, 144}) {
        const Tally tally =
            fightMirrored(aceOfSkill(1), makeSimplePilot, 1, hz == 30 ? 20 : 10, hz);
        CHECK(tally.wins >= 0.7 * tally.duels());
        CHECK(tally.terrainHits == 0);
        CHECK(tally.highestLoad <= 8.005f);
        CHECK(tally.highestLoad > 7.9f);
    }
}

TEST_CASE("the Ace beats every pilot of the league") {
    for (const Rival& rival : league) {
        CAPTURE(rival.name);
        const Tally tally = fightMirrored(aceOfSkill(1), pilotOf(rival), 1, 7, 20);
        CHECK(tally.wins >= 8);
        CHECK(tally.terrainHits == 0);
    }
}

TEST_CASE("the league's search finds the best numbers for a score that is known") {
    const auto score = [](const Rival& rival, std::uint64_t /*firstSeed*/, int /*starts*/) {
        return -std::abs(rival.numbers[0] - 120) / 250 - std::abs(rival.numbers[3]);
    };
    const Rival found = tuned(league[0], score, 1, {.generations = 12});
    CHECK(std::abs(found.numbers[0] - 120) < 15);
    CHECK(std::abs(found.numbers[3]) < 0.06f);
}

TEST_CASE("the Autopilot finds out how a host's aircraft answers") {
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        CAPTURE(seed);
        RigidDesign design = drawDesign(seed);
        design.airframe.rollRate *= 0.75f;
        RigidAce ace{aceAt({0, 3000, 0}, {0, 0, 200}), design};
        Airspace airspace{{{2, {900, 3000, -500}, {0, 0, 150}}}};
        for (Clock clock{seed % 2 == 0 ? 30 : uneven}; clock.runsUntil(30);) {
            airspace.aircraft[0].position.z += 150 * clock.deltaTime;
            ace.tick(airspace, clock.deltaTime);
        }
        const Handling found = ace.get<Autopilot>().publish();
        CHECK(std::abs(found.rollLag - (design.rollLag + design.controlLag + design.delay)) < 0.1f);
        CHECK(std::abs(found.rollShare - 0.75f) < 0.1f);
        CHECK(std::abs(found.stallAngle / design.stallAngle - 1) < 0.15f);
    }
}

TEST_CASE("the Ace chases steadily and shoots in a rigid-body aircraft") {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        CAPTURE(seed);
        const int hz = seed % 2 == 0 ? 20 : 60;
        const Chase straight = duel::chase(makeRigidAce, Quarry::straight, seed, hz);
        CHECK(straight.rollRate < fromDegrees(15));
        CHECK(straight.shots > 800);
        CHECK(duel::chase(makeRigidAce, Quarry::turning, seed, hz).shots > 800);
        CHECK(duel::chase(makeRigidAce, Quarry::low, seed, hz).lowest > 0);
        CHECK(duel::chase(makeMisinformedAce, Quarry::low, seed, hz).lowest > 0);
    }
}

TEST_CASE("the Ace flies the nose onto the shot not the flight path") {
    const auto pitchWith = [](float angleOfAttack) {
        example::Ace::Replacing<Aircraft, HostAircraft> pilot{example::makeAce({.id = 1})};
        for (Clock clock; clock.runsUntil(3);) {
            const auto z = static_cast<float>(200 * clock.time);
            const glm::vec3 nose{0, std::sin(angleOfAttack), std::cos(angleOfAttack)};
            pilot.body = {{0, 2000, z}, lookRotation(nose), {0, 0, 200}};
            pilot.tick(Airspace{{{2, {0, 2000, z + 500}, {0, 0, 200}}}}, clock.deltaTime);
        }
        return pilot.intent().controls.value_or(Controls{}).pitch;
    };
    CHECK(pitchWith(fromDegrees(2)) < 0.8f * pitchWith(0));
    CHECK(pitchWith(fromDegrees(5)) < pitchWith(fromDegrees(2)));
}

TEST_CASE("the Ace does not count on luck to get out of the ground") {
    // A near miss of one tower must not seem better than passing two others at a distance.
    CHECK_FALSE(crashesAmong(Relief::towers, aceOfSkill(1), 734, 30));
    // In a dive beside a slope, the pilot does not make the pull that would save it.
    CHECK_FALSE(crashesAmong(Relief::hills, makeRigidAce, 908, 30));
    // Only a pull-up that overshot its climb would clear these.
    for (const std::uint64_t seed : {457U, 960U})
        CHECK_FALSE(crashesAmong(Relief::hills, makeRigidAce, seed, 30));
}

TEST_CASE("the Ace turns away from hills and mesas and towers that it cannot climb") {
    for (const Relief relief : {Relief::hills, Relief::mesas, Relief::towers}) {
        for (std::uint64_t seed = 1; seed <= 6; ++seed) {
            CAPTURE(seed);
            CHECK_FALSE(crashesAmong(relief, aceOfSkill(1), seed, seed % 2 == 0 ? 10 : 30));
        }
    }
    for (const float slope : {20.f, 35.f, 60.f, 85.f}) {
        const Highlands lone{{{{0, 0, 12000}, 3500, std::tan(fromDegrees(slope))}}};
        Ace ace = aceAt({0, 250, 0}, {0, 0, 184});
        for (Clock clock{10}; clock.runsUntil(120);) {
            ace.tick(lone, clock.deltaTime);
            REQUIRE(ace.body.position.y > lone.terrainHeight(ace.body.position) + 30);
        }
    }
}

TEST_CASE("the Ace holds its fire while a friend is before or beyond its foe") {
    const auto shotsWithFriendAt = [](const glm::vec3& place) {
        Ace ace = aceAt({0, 2000, 0}, {0, 0, 200});
        Airspace airspace{{{2, {0, 2000, 600}, {0, 0, 200}},
                           {3, ace.body.position + place, {0, 0, 200}, ace.team(), 6}}};
        int shots = 0;
        for (Clock clock; clock.runsUntil(3);) {
            for (Target& each : airspace.aircraft) each.position += each.velocity * clock.deltaTime;
            ace.tick(airspace, clock.deltaTime, [&](const Fired&) { ++shots; });
        }
        return shots;
    };
    CHECK(shotsWithFriendAt({0, 0, 250}) == 0);
    CHECK(shotsWithFriendAt({0, 0, 1100}) == 0);
    CHECK(shotsWithFriendAt({60, 0, 250}) > 40);
    CHECK(shotsWithFriendAt({0, 0, -100}) > 40);
}

TEST_CASE("the Ace wins in another aircraft through stick and throttle alone") {
    const Tally tally =
        fightMirrored([](const Spawn& spawn) { return HeavyAce{spawn}; },
                      [](const Spawn& spawn) { return HeavySimplePilot{spawn}; }, 1, 10, 30);
    CHECK(tally.wins >= 0.65 * tally.duels());
    CHECK(tally.terrainHits == 0);
}

TEST_CASE("a more skilled pilot beats a less skilled one") {
    for (const float skill : {1.f, 0.5f}) {
        const Tally tally = fightMirrored(aceOfSkill(skill), aceOfSkill(skill - 0.5f), 1, 5, 20);
        CHECK(tally.wins > 2 * tally.losses);
    }
}

TEST_CASE("the Ace makes runs at a target that is too slow to fight back") {
    Random random{1};
    for (int trial = 0; trial < 8; ++trial) {
        CAPTURE(trial);
        const glm::vec3 bearing = yawed(forwardAxis(), random.between(-3, 3));
        Airspace airspace{{{.id = 2,
                            .position = withHeight(bearing * random.between(200, 1500), 3000),
                            .velocity = {trial % 2 == 0 ? 0 : 50, 0, 0}}}};
        Ace ace = aceAt({0, 3000, 0}, {0, 0, 200});
        int shots = 0;
        for (Clock clock{20}; clock.runsUntil(60);) {
            airspace.aircraft[0].position += airspace.aircraft[0].velocity * clock.deltaTime;
            ace.tick(airspace, clock.deltaTime, [&](const Fired&) { ++shots; });
        }
        CHECK(shots >= 10);
    }
}

TEST_CASE("an Ace whose hard pulls cost more than its engine gives does not sink into the ground") {
    for (const float speed : {45.f, 75.f, 150.f}) {
        CAPTURE(speed);
        Ace ace = aceAt({0, 1400, 0}, glm::vec3(0, -0.6f, 0.8f) * speed);
        ace.get<Aircraft>().config = {
            .stallSpeed = 52, .thrust = 9, .loadLimit = 11, .sustainedLoad = 2.6f};
        ace.get<AvoidTerrain>().config.lookAhead = 7;
        const Airspace airspace{{{.id = 2, .position = {0, hills({}), 0}}}};
        float lowest = 1e9f;
        for (Clock clock{20}; clock.runsUntil(90);) {
            ace.tick(airspace, clock.deltaTime);
            lowest = lesser(lowest, ace.body.position.y - hills(ace.body.position));
        }
        CHECK(lowest > 0);
    }
}

TEST_CASE("one number sets reaction time and aim and g and repertoire") {
    const PilotSkill rookie = pilotSkill(0);
    const PilotSkill ace = pilotSkill(1);
    CHECK(rookie.reactionTime > ace.reactionTime);
    CHECK(rookie.aimError > ace.aimError);
    CHECK(rookie.effort < ace.effort);
    CHECK_FALSE(rookie.repertoire.contains(Maneuver::highYoYo));
    CHECK(ace.repertoire.contains(Maneuver::highYoYo));
    CHECK(pilotSkill(7).effort == 1);
    CHECK(pilotSkill(-7).effort == rookie.effort);
    for (const float skill : {0.f, 1.f, std::numeric_limits<float>::quiet_NaN()}) {
        CHECK(validate(example::makeAce({}, skill)));
    }
}

TEST_CASE("the Ace hits no terrain from a recoverable start even when lured down") {
    int recoverable = 0;
    for (std::uint64_t seed = 1; seed <= 60; ++seed) {
        const Body start = upsetFor(seed);
        if (!isRecoverable(start)) continue;
        ++recoverable;
        CHECK_FALSE(hitsTerrain(start, seed % 2 == 0 ? 10 : 60));
    }
    CHECK(recoverable > 45);
}

TEST_CASE("the Ace counts the time to roll level before it pulls up") {
    const auto pullsUpBelow = [](const glm::vec3& top) {
        const glm::vec3 dive = fromAxes(0, -150, 200);
        for (int height = 2000; height > 0; height -= 5) {
            Ace ace = aceAt(upAxis() * static_cast<float>(height), dive);
            ace.body.rotation = lookRotation(dive, top);
            ace.tick(Scene{}, 0.01f);
            if (ace.stateName() == "pullUp") return height;
        }
        return 0;
    };
    CHECK(pullsUpBelow(upAxis()) > 250);
    CHECK(pullsUpBelow(upAxis()) < 500);
    CHECK(pullsUpBelow(-upAxis()) > pullsUpBelow(upAxis()) + 150); // a second of sinking
}

TEST_CASE("the Ace climbs over a ridge that rises ahead of it") {
    struct Ridge : Scene {
        static float terrainHeight(const glm::vec3& at) {
            return greater(900 - std::abs(at.z - 5000) / 2, 0);
        }
    } ridge;
    for (const int hz : frameRates) {
        Ace ace = aceAt({0, 300, 0}, {0, 0, 200});
        for (Clock clock{hz}; clock.runsUntil(40);) {
            ace.tick(ridge, clock.deltaTime);
            REQUIRE(ace.body.position.y > terrainHeightOf(ridge, ace.body.position) + 50);
        }
        CHECK(ace.body.position.z > 5500);
    }
}

TEST_CASE("an arena does not steer an aircraft into the ground") {
    Agent<AvoidTerrain, StayInArena, Autopilot, Aircraft> plane{
        {.body = {.position = {0, 1500, 0}, .velocity = {0, 0, 200}}}};
    plane.get<StayInArena>().config.arena = Arena::sphere({0, -4000, 0}, 3000); // underground
    float lowest = 1e9f;
    for (Clock clock{30}; clock.runsUntil(120);) {
        plane.tick(Scene{}, clock.deltaTime);
        lowest = lesser(lowest, plane.body.position.y);
    }
    CHECK(lowest > 20);
    CHECK(lowest < 300);
}

TEST_CASE("two friendly Aces on a collision course miss each other") {
    for (const int hz : frameRates) {
        for (const float angle : {180.f, 90.f, 20.f}) {
            const glm::vec3 meeting{0, 2000, 0};
            const glm::vec3 first = forwardAxis() * 184.f;
            const glm::vec3 second = yawed(first, fromDegrees(angle));
            std::array aces{aceAt(meeting - first * 5.f, first, 1),
                            aceAt(meeting - second * 5.f, second, 2)};
            for (Clock clock{hz}; clock.runsUntil(8);) {
                Airspace airspace;
                for (const Ace& ace : aces) {
                    const glm::vec3 next = ace.body.position + ace.body.velocity * clock.deltaTime;
                    airspace.aircraft.push_back({ace.id(), next, ace.body.velocity, ace.team(), 6});
                }
                const glm::vec3 gap = aces[1].body.position - aces[0].body.position;
                for (Ace& ace : aces) ace.tick(airspace, clock.deltaTime);
                REQUIRE_FALSE(
                    passesWithin(gap, aces[1].body.position - aces[0].body.position - gap, 14));
            }
        }
    }
}

TEST_CASE("evasion spoils missiles that would hit an unwarned Ace") {
    int unwarned = 0;
    int warned = 0;
    for (std::uint64_t seed = 1; seed <= 40; ++seed) {
        if (launchAt(seed, earlyMissile(), false, 30) == Shot::hit) ++unwarned;
        if (launchAt(seed, earlyMissile(), true, 30) == Shot::hit) ++warned;
    }
    CHECK(unwarned > 15);
    CHECK(warned < unwarned / 2);
}

TEST_CASE("the Ace runs from a missile then beams it then breaks and minds the nearest") {
    const auto stateFor = [](std::initializer_list<float> ranges, double silence = 0) {
        Ace ace = aceAt({0, 3000, 0}, {0, 0, 200});
        ace.get<EvadeMissiles>().config.reactionTime = 0;
        for (const float range : ranges) ace.send(MissileWarning{{0, 3000, -range}, {0, 0, 600}});
        for (Clock clock; clock.runsUntil(silence + 0.01);) ace.tick(Scene{}, clock.deltaTime);
        return ace.stateName();
    };
    CHECK(stateFor({3000}) == "missileDrag");
    CHECK(stateFor({700}) == "missileBeam");
    CHECK(stateFor({3000, 300, 700}) == "missileBreak");
    CHECK(stateFor({3000}, 1) == "cruise");
    CHECK(stateFor({std::numeric_limits<float>::quiet_NaN()}) == "cruise");
}

TEST_CASE("the Ace's priorities run ground then collision then missile then guns then attack") {
    const auto stateWith = [](int dangers) {
        const float height = dangers >= 4 ? 50.f : 3000.f;
        Ace ace = aceAt({0, height, 0}, {0, 0, 200});
        ace.get<EvadeMissiles>().config.reactionTime = 0;
        std::vector<Target> others{{2, {100, height, 700}, {0, 0, 200}}};
        if (dangers >= 1) others.push_back({3, {0, height, -400}, {0, 0, 200}});
        if (dangers >= 2) ace.send(MissileWarning{{0, height, -3000}, {0, 0, 600}});
        if (dangers >= 3) others.push_back({4, {0, height, 300}, {0, 0, -200}, ace.team()});
        Scene scene;
        scene.update(others, 0.01f);
        ace.tick(scene, 0.01f);
        return ace.stateName();
    };
    CHECK(stateWith(0) != "gunsJink");
    CHECK(stateWith(1) == "gunsJink");
    CHECK(stateWith(2) == "missileDrag");
    CHECK(stateWith(3) == "avoidCollision");
    CHECK(stateWith(4) == "pullUp");
}

/// Chases a foe round a wide circle, in a world of so many units to the metre. Counts its shots.
int chase(Ace& ace, double from, double to, float unit = 1, bool velocityKnown = true) {
    const Motion<> foe{{600, 3000, 1200}, {0, 0, 150}, glm::vec3(0), {0, 0.12f, 0}};
    struct World {
        std::array<Target, 1> foe{};
        std::span<const Target> targets() const { return foe; }
        static float terrainHeight(const glm::vec3& /*at*/) { return 0; }
    };
    int shots = 0;
    for (Clock clock{.hz = 32, .time = from}; clock.runsUntil(to);) {
        const Motion<> now = foe.after(static_cast<float>(clock.time));
        const glm::vec3 velocity = velocityKnown ? now.velocity * unit : glm::vec3(0);
        ace.tick(World{{Target{2, now.position * unit, velocity, 1, 6 * unit, velocityKnown}}},
                 clock.deltaTime, [&](const Fired&) { ++shots; });
    }
    return shots;
}

TEST_CASE("the Ace guns a turning foe from positions alone and allocates nothing") {
    Ace ace = aceAt({0, 3000, 0}, {0, 0, 200});
    const auto before = allocationCount();
    const int shots = chase(ace, 0, 40, 1, false);
    CHECK(allocationCount() == before);
    CHECK(shots > 20);
}

TEST_CASE("the Ace flies the same in centimetres") {
    Ace metres = aceAt({0, 3000, 0}, {0, 0, 200});
    Ace centimetres = metres;
    scaleUnits(centimetres, 100);
    CHECK(chase(centimetres, 0, 15, 100) == Approx(chase(metres, 0, 15)).epsilon(0.1));
    CHECK(distance(centimetres.body.position / 100.f, metres.body.position) < 5);
}

TEST_CASE("an Ace saved in mid fight continues bit for bit") {
    Ace ace = aceAt({0, 3000, 0}, {0, 0, 200});
    for (int second = 0; second < 20; ++second) {
        const auto bytes = save(ace);
        REQUIRE(bytes);
        Ace loaded;
        REQUIRE(load(*bytes, loaded));
        chase(ace, second, second + 1);
        chase(loaded, second, second + 1);
        CHECK(stateHash(loaded) == stateHash(ace));
    }
}

} // namespace test::ace
