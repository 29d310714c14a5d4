#include <agents/wingman.hpp>
#include <wits/host/lockstep.hpp>
#include <wits/host/save.hpp>
#include <wits/host/scene.hpp>
#include <wits/host/validate.hpp>

#include <doctest/doctest.h>
#include <support/allocations.hpp>
#include <support/clock.hpp>
#include <support/duel.hpp>

#include <set>

namespace test::wingman {
using namespace test::duel;
using example::Wingman;
using Kind = FlightOrder::Kind;

static_assert(sizeof(Wingman) < 2048 && std::is_trivially_copyable_v<Wingman>);
static_assert(checkPolicyOrder<Wingman>());

constexpr std::uint64_t player = 50;

/// Wingmen with ids from 1 in a plain Scene, among others who fly lines and circles.
struct Sortie {
    struct Other {
        std::uint64_t id;
        Team team;
        Motion<> motion;
    };

    Clock clock{20};
    Scene scene{};
    std::vector<Wingman> flight{};
    std::vector<Other> others{};
    std::vector<Target> targets{};
    std::vector<std::uint32_t> waypoints{}; // as they were reached
    bool givesVelocities = true;
    int shots = 0;
    float closest = 1e9f;    // m between two of the flight
    float fastestRoll = 0.f; // rad/s

    void add(const glm::vec3& position, const glm::vec3& velocity = {0, 0, 180}) {
        flight.push_back(example::makeWingman(
            {flight.size() + 1, 1, {position, lookRotation(velocity), velocity}}));
    }

    void follow(std::uint64_t leader, FormationShape shape = FormationShape::wedge) {
        REQUIRE(scene.state().squads.order({}, {.leaderId = leader, .formation = {shape, 100}}));
    }

    void runUntil(double end) {
        while (clock.runsUntil(end)) {
            targets.clear();
            for (const Wingman& each : flight) targets.push_back(each.asTarget(clock.deltaTime));
            for (Other& other : others) {
                other.motion = other.motion.after(clock.deltaTime);
                const glm::vec3 velocity = givesVelocities ? other.motion.velocity : glm::vec3(0);
                targets.push_back(
                    {other.id, other.motion.position, velocity, other.team, 6, givesVelocities});
            }
            scene.update(targets, clock.deltaTime);
            for (Wingman& each : flight) fly(each);
        }
    }

    void fly(Wingman& pilot) {
        const glm::vec3 right = rightOf(pilot.body.rotation);
        pilot.tick(
            scene, clock.deltaTime, [&](const Fired&) { ++shots; },
            [&](const WaypointReached& reached) { waypoints.push_back(reached.index); });
        fastestRoll =
            greater(fastestRoll, std::abs(dot(upOf(pilot.body.rotation), right)) / clock.deltaTime);
        REQUIRE(pilot.body.position.y > 0);
        for (const Wingman& mate : flight) {
            if (mate.id() < pilot.id())
                closest = lesser(closest, distance(mate.body.position, pilot.body.position));
        }
    }

    std::uint64_t foeOf(std::size_t index) const {
        return flight[index].percept().target.value_or(Target{}).id;
    }
};

/// From a place of the first rank of a wedge, on either side.
float errorOf(const Wingman& pilot, const glm::vec3& leader, const glm::vec3& velocity,
              float spacing) {
    const glm::vec3 ahead = withLength(velocity, spacing);
    const glm::vec3 middle = leader - ahead;
    return lesser(distance(pilot.body.position, middle + rightOf(ahead)),
                  distance(pilot.body.position, middle - rightOf(ahead)));
}

TEST_CASE("a Wingman alone in a plain Scene flies level") {
    Sortie sortie;
    sortie.add({0, 2000, 0});
    CHECK(validate(sortie.flight[0]));
    sortie.runUntil(10);
    CHECK(sortie.flight[0].stateName() == "cruise");
    CHECK(std::abs(sortie.flight[0].body.position.y - 2000) < 5);
}

TEST_CASE("Wingmen join the player from anywhere and hold their places without rocking") {
    Random random{1};
    for (const int hz : {10, 10, 20, 20, 60, uneven}) {
        CAPTURE(hz);
        Sortie sortie{Clock{hz}};
        sortie.givesVelocities = hz != 20;
        const glm::vec3 turn = upAxis() * (random.chance(0.3f) ? 0 : random.between(-0.06f, 0.06f));
        sortie.others = {{player,
                          0,
                          {.position = {0, 2000, 0},
                           .velocity = {0, 0, random.between(140, 220)},
                           .turn = turn}}};
        for (int i = 0; i < 2; ++i) {
            const glm::vec3 position{random.between(-2000, 2000), random.between(1500, 2500),
                                     random.between(-2000, 2000)};
            sortie.add(position, yawed(forwardAxis(), random.between(-3, 3)) * 180.f);
        }
        sortie.follow(player);
        sortie.runUntil(130);
        sortie.fastestRoll = 0;
        sortie.runUntil(150);
        const Motion<>& leader = sortie.others[0].motion;
        for (const Wingman& each : sortie.flight) {
            CHECK(each.stateName() == "formation");
            CHECK(errorOf(each, leader.position, leader.velocity, 100) < 20);
        }
        CHECK(sortie.fastestRoll < fromDegrees(5));
        CHECK(sortie.closest > 20);
    }
}

TEST_CASE("a flight keeps to its route when its leader dies or vanishes") {
    for (const bool hasOrder : {false, true}) {
        Sortie sortie;
        for (const float x : {0.f, 100.f, -100.f}) sortie.add({x, 2000, -std::abs(x)});
        for (Wingman& each : sortie.flight) {
            for (const glm::vec3& point :
                 {glm::vec3{0, 2000, 5000}, {6000, 2300, 5000}, {6000, 2000, -1000}})
                each.get<FlyRoute>().config.waypoints.push(point);
        }
        if (hasOrder) sortie.follow(1);
        sortie.runUntil(45);
        CHECK(sortie.flight[0].stateName() == "patrol");
        CHECK(sortie.flight[2].stateName() == "formation");
        sortie.flight.erase(sortie.flight.begin());
        sortie.runUntil(150);
        sortie.waypoints.resize(4);
        CHECK(sortie.waypoints == std::vector<std::uint32_t>{0, 1, 2, 0});
        CHECK(sortie.flight[0].stateName() == "patrol");
        CHECK(sortie.flight[1].stateName() == "formation");
        CHECK(sortie.closest > 20);
    }
}

TEST_CASE("Wingmen form on each other when the player whom they follow is gone") {
    Sortie sortie;
    sortie.others = {{player, 0, {{0, 2000, 100}, {0, 0, 180}}}};
    sortie.add({100, 2000, 0});
    sortie.add({-100, 2000, 0});
    sortie.follow(player);
    sortie.runUntil(5);
    sortie.others.clear();
    sortie.runUntil(70);
    const Body& leader = sortie.flight[0].body;
    CHECK(errorOf(sortie.flight[1], leader.position, leader.velocity, 100) < 20);
    CHECK(sortie.closest > 20);
}

TEST_CASE("a flight goes where its squad is sent") {
    Sortie sortie;
    sortie.add({0, 2000, 0});
    sortie.add({100, 2000, -100});
    const glm::vec3 goal{-6000, 2500, -3000};
    REQUIRE(sortie.scene.state().squads.order(
        {}, {.position = goal, .formation = {FormationShape::wedge, 100}}));
    sortie.runUntil(150);
    for (const Wingman& each : sortie.flight) CHECK(distance(each.body.position, goal) < 3500);
    CHECK(sortie.flight[0].stateName() == "lead");
}

/// Two Wingmen abreast, and two foes ahead who fly away. Foe 11 is the nearer to both.
Sortie twoOnTwo() {
    Sortie sortie;
    sortie.add({0, 3000, 0});
    sortie.add({150, 3000, 0});
    sortie.others = {{11, 1, {{0, 3000, 2500}, {0, 0, 180}}},
                     {12, 1, {{500, 3000, 2800}, {0, 0, 180}}}};
    return sortie;
}

TEST_CASE("a flight shares out its foes and rejoins when they are gone") {
    Sortie sortie = twoOnTwo();
    sortie.runUntil(3);
    CHECK(std::set{sortie.foeOf(0), sortie.foeOf(1)} == std::set<std::uint64_t>{11, 12});
    sortie.runUntil(20);
    sortie.others.clear();
    sortie.runUntil(140);
    CHECK(sortie.flight[1].stateName() == "formation");
}

TEST_CASE("a Wingman clears a friend's tail before it goes for a nearer foe") {
    for (const bool isThreat : {true, false}) {
        Sortie sortie;
        sortie.add({0, 3000, 0});
        sortie.others = {{player, 0, {{600, 3000, 2400}, {0, 0, 180}}},
                         {11, 1, {{-200, 3000, 1100}, {0, 0, 180}}},
                         {12, 1, {{600, 3000, 1500}, {isThreat ? 0 : 180, 0, isThreat ? 180 : 0}}}};
        sortie.others[1].motion.velocity = {-120, 0, 120};
        sortie.follow(player);
        sortie.runUntil(1);
        CHECK(sortie.foeOf(0) == (isThreat ? 12 : 11));
    }
}

TEST_CASE("a Wingman obeys orders to attack and to cover and to rejoin") {
    Sortie sortie = twoOnTwo();
    const auto foeAfter = [&](const FlightOrder& order) {
        sortie.flight[1].send(order);
        sortie.runUntil(sortie.clock.time + 0.5);
        return sortie.foeOf(1);
    };
    sortie.others.push_back({13, 1, {{0, 3000, -30000}}});
    CHECK(foeAfter({Kind::attack, 13}) == 13);
    CHECK(foeAfter({Kind::rejoin}) == 0);
    CHECK(sortie.flight[1].stateName() == "rejoin");
    CHECK(foeAfter({Kind::attack, 1}) > 10); // never a friend
    CHECK(sortie.flight[1].get<ShareFoes>().order().kind == Kind::engage);

    sortie.others.push_back({player, 0, {{3000, 3000, 0}, {0, 0, 180}}});
    CHECK(foeAfter({Kind::cover, player}) == 0);
    sortie.others.push_back({14, 1, {{3000, 3000, -1000}, {0, 0, 200}}});
    CHECK(foeAfter({Kind::cover, player}) == 14);
}

TEST_CASE("Wingmen strafe a target on the ground") {
    Sortie sortie;
    sortie.add({0, 1000, 0});
    sortie.add({100, 1000, -100});
    sortie.others = {{11, 1, {{1500, 0, 3000}, {10, 0, 0}}}};
    int runs = 0;
    for (bool wasFiring = false; sortie.clock.time < 150;) {
        sortie.shots = 0;
        sortie.runUntil(sortie.clock.time + 3);
        runs += sortie.shots >= 4 && !wasFiring ? 1 : 0;
        wasFiring = sortie.shots >= 4;
    }
    CHECK(runs >= 3);
    CHECK(sortie.closest > 12);
}

TEST_CASE("a flight allocates nothing and continues bit for bit from a save") {
    Sortie sortie = twoOnTwo();
    sortie.flight[1].send(FlightOrder{Kind::rejoin});
    sortie.runUntil(3);
    Sortie copy = sortie;
    const auto bytes = save(sortie.flight);
    REQUIRE(bytes);
    copy.flight.clear();
    REQUIRE(load(*bytes, copy.flight));
    const auto before = allocationCount();
    sortie.runUntil(8);
    CHECK(allocationCount() == before);
    copy.runUntil(8);
    CHECK(stateHash(copy.flight) == stateHash(sortie.flight));
}

} // namespace test::wingman
