#include <support/allocations.hpp>
#include <support/yard.hpp>

#include <agents/guard.hpp>

#include <limits>

namespace test::guard {
using namespace wits;
using example::Guard;
using example::makeGuard;

static_assert(sizeof(Guard) < 1280);
static_assert(std::is_trivially_copyable_v<Guard>);

/// A hall 40 m square with a wall from (0, -20) to (1, 10).
NavMesh hall() { return meshOfSlabs({{-20, -20, 0, 20}, {0, 10, 1, 20}, {1, -20, 21, 20}}); }

const std::vector<glm::vec3> corners{{-15, 0, 0}, {-5, 0, 0}, {-5, 0, 15}, {6, 0, 5}};

Guard guardAt(const glm::vec3& position, const std::vector<glm::vec3>& waypoints) {
    return makeGuard({.id = 1, .seed = 5, .body = {.position = position}}, waypoints);
}

std::string statesIn(const Diary<StateChanged>& diary) {
    std::string states;
    for (const StateChanged& change : diary.events) {
        CHECK(change.reason != "the policy gave no reason");
        states += std::string(change.to) + " ";
    }
    return states;
}

std::string indicesIn(const Diary<WaypointReached>& diary) {
    std::string indices;
    for (const WaypointReached& event : diary.events) indices += std::to_string(event.index);
    return indices;
}

TEST_CASE("the guard reaches every waypoint in the same random order at any frame rate") {
    const NavMesh mesh = hall();
    std::string firstOrder;
    for (const int hz : frameRates) {
        Yard yard{hz, mesh};
        Guard guard = guardAt({-18, 0, 0}, corners);
        auto reached = yard.diary<WaypointReached>();
        const auto isWithinReach = [&](const WaypointReached& event) {
            CHECK(std::abs(distance(guard.body.position, corners[event.index]) - 0.95f) < 0.06f);
        };
        REQUIRE(yard.runUntil([&] { return reached.events.size() == 10; }, guard, 250, reached,
                              isWithinReach));
        const std::string order = indicesIn(reached);
        CAPTURE(order);
        for (const char index : {'0', '1', '2', '3'}) CHECK(order.find(index) < 4);
        for (std::size_t i = 1; i < order.size(); ++i) CHECK(order[i] != order[i - 1]);
        CHECK(order.substr(0, 4) != order.substr(4, 4)); // not merely a loop
        if (firstOrder.empty()) firstOrder = order;
        CHECK(order == firstOrder);
    }
}

TEST_CASE("the guard patrols at 1.5 m/s and waits 3 s and chases at 3.5 m/s") {
    for (const int hz : frameRates) {
        Yard yard{hz};
        Guard guard = guardAt({0, 0, 0}, {{0, 0, 7}, {0, 0, 30}});
        REQUIRE(yard.runUntilState("wait", guard, 9));
        const double arrival = yard.clock.time;
        CHECK(std::abs(arrival - 6 / 1.5) < 0.31); // at 10 Hz, two ticks late
        REQUIRE(yard.runUntilState("patrol", guard, 9));
        CHECK(std::abs(yard.clock.time - arrival - 3) < 0.11);

        yard.targets = {{.id = 9, .position = {3, 0, 18}}};
        yard.run(guard, 1);
        CHECK(guard.stateName() == "chase");
        CHECK(length(guard.body.velocity) == doctest::Approx(3.5));
        yard.run(guard, 12);
        CHECK(guard.stateName() == "chase");
        CHECK(std::abs(distance(guard.body.position, {3, 0, 18}) - 0.95f) < 0.06f);
    }
}

TEST_CASE("a patrol may loop or go back and forth and need not pause") {
    for (const int hz : frameRates) {
        for (const PatrolOrder order : {PatrolOrder::loop, PatrolOrder::backAndForth}) {
            Yard yard{hz};
            Guard guard = guardAt({0, 0, 0}, {{0, 0, 0}, {4, 0, 0}, {4, 0, 4}, {0, 0, 4}});
            guard.get<ChaseAndPatrol>().config.order = order;
            guard.get<ChaseAndPatrol>().config.waitTime = 0;
            auto reached = yard.diary<WaypointReached>();
            auto changes = yard.diary<StateChanged>();
            yard.runUntil([&] { return reached.events.size() == 8; }, guard, 20, reached, changes);
            CHECK(indicesIn(reached) == (order == PatrolOrder::loop ? "01230123" : "01232101"));
            CHECK(changes.events.empty());
        }
    }
}

TEST_CASE("a guard that loses its target searches where it last sensed it and then patrols") {
    const NavMesh mesh = hall();
    for (const int hz : frameRates) {
        const auto trackWithTargetAt = [&](const glm::vec3& hiding) {
            Yard yard{hz, mesh};
            Guard guard = guardAt({-10, 0, -10}, {{-10, 0, -5}, {-10, 0, -18}});
            auto changes = yard.diary<StateChanged>();
            const glm::vec3 lastSeen{-10, 0, 3};
            yard.targets = {{.id = 9, .position = lastSeen}};
            yard.run(guard, 0.5, changes);
            yard.targets[0].position = hiding;
            REQUIRE(yard.runUntilState("lookAround", guard, 6, changes));
            CHECK(std::abs(distance(guard.body.position, lastSeen) - 0.95f) < 0.06f);
            float widest = 0;
            std::vector<glm::vec3> track;
            while (yard.runsUntil(13)) {
                yard.tick(guard, changes);
                track.push_back(guard.body.position);
                if (guard.stateName() != "lookAround") continue;
                widest = greater(widest, angleBetween(guard.body.rotation, identityRotation()));
            }
            CHECK(widest > fromDegrees(120)); // with half its cone, all round
            CHECK(statesIn(changes).starts_with("chase search lookAround patrol "));
            return track;
        };
        CHECK(trackWithTargetAt({2, 0, -3}) == trackWithTargetAt({19, 0, -19}));
    }
}

TEST_CASE("the track of a patrol does not depend on where an unsensed target is") {
    const NavMesh mesh = hall();
    for (const int hz : frameRates) {
        const auto trackWith = [&](const std::vector<Target>& targets) {
            Yard yard{hz, mesh};
            yard.targets = targets;
            Guard guard = guardAt({-4, 0, -15}, {{-4, 0, -15}, {-4, 0, -2}, {-9, 0, -8}});
            std::vector<glm::vec3> track;
            while (yard.runsUntil(30)) {
                yard.tick(guard);
                track.push_back(guard.body.position);
            }
            return track;
        };
        CHECK(trackWith({}) ==
              trackWith({{.id = 9, .position = {2, 0, -15}, .velocity = {0, 0, 0.4f}}}));
    }
}

TEST_CASE("a glimpse lost behind a pillar does not end the chase") {
    Yard yard{
        60,
        meshOfSlabs(
            {{-9, 0, 9, 12}, {-9, 12, -0.3f, 12.5f}, {0.3f, 12, 9, 12.5f}, {-9, 12.5f, 9, 30}})};
    Guard guard = guardAt({0, 0, 1}, {{0, 0, 20}});
    auto changes = yard.diary<StateChanged>();
    yard.targets = {{.id = 9, .position = {-2, 0, 13}, .velocity = {3, 0, 0}}};
    float longestUnseen = 0;
    while (yard.runsUntil(2)) {
        yard.tick(guard, changes);
        longestUnseen = greater(longestUnseen, guard.percept().age);
    }
    CHECK(longestUnseen > 0.1f);
    CHECK(statesIn(changes) == "chase ");
}

TEST_CASE("a guard that is held in place and jittered gives up after 5 s and picks another") {
    for (const int hz : frameRates) {
        Yard yard{hz};
        Guard guard = guardAt({0, 0, 0}, {{0, 0, 20}, {20, 0, 0}});
        auto gaveUp = yard.diary<GaveUp>();
        Random random{3};
        while (yard.runsUntil(6)) {
            yard.tick(guard, gaveUp);
            guard.body.position = yawed(forwardAxis() * 0.15f, random.between(0, 7));
        }
        REQUIRE(gaveUp.events.size() == 1);
        CHECK(gaveUp.events[0].cause == Progress::stuck);
        CHECK(gaveUp.events[0].destination == glm::vec3(0, 0, 20));
        CHECK(std::abs(gaveUp.times[0] - 5.1) < 0.21);
        CHECK(yard.runUntilState("wait", guard, 14));
        CHECK(guard.body.position.x > 18);
    }
}

TEST_CASE("a guard that stays stuck gives up once every 5 s even if its waypoints coincide") {
    Yard yard{30};
    Guard guard = guardAt({0, 0, 0}, {{0, 0, 20}, {0, 0, 20}});
    auto gaveUp = yard.diary<GaveUp>();
    while (yard.runsUntil(18)) {
        yard.tick(guard, gaveUp);
        guard.body.position = glm::vec3(0);
    }
    CHECK(gaveUp.events.size() == 3);
}

TEST_CASE("a wait that a chase interrupts starts again in full") {
    for (const int hz : frameRates) {
        Yard yard{hz};
        Guard guard = guardAt({0, 0, 0}, {{0, 0, 0}, {0, 0, 9}});
        guard.get<ChaseAndPatrol>().config.waitTime = 2;
        yard.run(guard, 1.5);
        yard.targets = {{.id = 9, .position = {0, 0, 0.5f}}};
        REQUIRE(yard.runUntilState("chase", guard, 0.2));
        yard.targets.clear(); // deleted in mid-chase
        REQUIRE(yard.runUntilState("wait", guard, 5));
        const double start = yard.clock.time;
        REQUIRE(yard.runUntilState("patrol", guard, 5));
        CHECK(std::abs(yard.clock.time - start - 2) < 0.11);
    }
}

TEST_CASE("patrols of no waypoints and of one stand quietly and still chase") {
    for (const std::vector<glm::vec3>& waypoints : {std::vector<glm::vec3>{}, {{0, 0, 4}}}) {
        Yard yard{30};
        Guard guard = guardAt({0, 0, 0}, waypoints);
        auto changes = yard.diary<StateChanged>();
        yard.run(guard, 20, changes);
        yard.targets = {{.id = 9, .position = {0, 0, 12}}};
        yard.run(guard, 4, changes);
        yard.targets.clear();
        yard.run(guard, 20, changes);
        CHECK(statesIn(changes) == (waypoints.empty()
                                        ? "wait chase search lookAround wait "
                                        : "wait chase search lookAround patrol wait "));
    }
}

TEST_CASE("waypoints off the mesh or not finite are given up and the patrol goes on") {
    const glm::vec3 nowhere(std::numeric_limits<float>::quiet_NaN());
    for (const int hz : frameRates) {
        Yard yard{hz, meshOfSlabs({{0, 0, 4, 4}, {6, 0, 10, 4}})};
        Guard guard = guardAt({-9, 5, 2}, {{8, 0, 2}, {2, 0, 50}, nowhere, {1, 0.5f, 1}});
        guard.get<ChaseAndPatrol>().config.order = PatrolOrder::loop;
        auto gaveUp = yard.diary<GaveUp>();
        auto reached = yard.diary<WaypointReached>();
        auto placed = yard.diary<PlacedOnMesh>();
        yard.run(guard, 18, gaveUp, reached, placed);
        CHECK(placed.events.size() == 1);
        CHECK(indicesIn(reached) == "3");
        CHECK(gaveUp.events.size() == 3);
        for (const GaveUp& event : gaveUp.events) CHECK(event.cause == Progress::unreachable);
    }
}

TEST_CASE("a guard watches a target that it cannot reach and then gives up and says why") {
    for (const int hz : frameRates) {
        Yard yard{hz, meshOfSlabs({{0, 0, 9, 4}, {0, 5.5f, 9, 9}})};
        Guard guard = guardAt({2, 0, 3.5f}, {{8, 0, 1}, {1, 0, 1}});
        auto gaveUp = yard.diary<GaveUp>();
        auto changes = yard.diary<StateChanged>();
        yard.targets = {{.id = 9, .position = {2, 0, 6}}};
        yard.run(guard, 9, gaveUp, changes);
        REQUIRE(gaveUp.events.size() == 1);
        CHECK(gaveUp.events[0].cause == Progress::unreachable);
        CHECK(std::abs(gaveUp.times[0] - 5.3) < 0.3);
        CHECK(statesIn(changes).starts_with("chase patrol "));
        CHECK(guard.body.position.x > 6);
    }
}

TEST_CASE("a noise or an alert or a blow brings a guard to look") {
    const glm::vec3 source{3, 0, 2};
    const auto investigates = [&](int hz, const auto& message) {
        Yard yard{hz, hall()};
        Guard guard = guardAt({-3, 0, 2}, {});
        guard.send(message);
        CHECK(yard.runUntilState("search", guard, 0.1));
        CHECK(yard.runUntilState("lookAround", guard, 9));
        CHECK(distance(guard.body.position, source) <= 3);
        CHECK(guard.body.position.x > 0); // round the wall, not merely near
    };
    for (const int hz : frameRates) {
        investigates(hz, Noise{source});
        investigates(hz, Alert{{.id = 9, .position = source}});
        investigates(hz, Hit{.attackerId = 9, .attackerPosition = source});
    }
}

TEST_CASE("one guard alerts another through the host") {
    Yard yard{60, hall()};
    yard.targets = {{.id = 9, .position = {-4, 0, 8}}};
    Guard witness = guardAt({-4, 0, 0}, {});
    Guard other = guardAt({9, 0, 0}, {});
    const auto shout = [&](const TargetSpotted& event) { other.send(Alert{event.target}); };
    while (yard.runsUntil(7)) {
        yard.tick(witness, shout);
        yard.tick(other);
    }
    CHECK(other.stateName() == "chase");
}

TEST_CASE("a guard sees nothing through a shut door and does not stop to close one in a chase") {
    Yard yard{60, meshOfSlabs({{-1, -9, 1, 20}}, {.doors = {{{-1, 0, 0}, {1, 0, 0}}}})};
    yard.scene.doors().set(0, DoorStatus::locked);
    yard.targets = {{.id = 9, .position = {0, 0, 9}}};
    Guard guard = guardAt({0, 0, -4}, {{0, 0, 5}});
    auto used = yard.diary<DoorUsed>();
    REQUIRE(yard.runUntilState("chase", guard, 9, used));
    CHECK(yard.scene.doors()[0].phase == DoorPhase::open);
    yard.run(guard, 3, used);
    CHECK(guard.body.position.z > 7.9f);
    CHECK(used.events.back().action == DoorAction::lock);
}

TEST_CASE("more than 16 waypoints are reported and a route in the world takes more") {
    std::vector<glm::vec3> ring;
    ring.reserve(40);
    for (int i = 0; i < 40; ++i)
        ring.push_back(yawed(forwardAxis() * 15.f, fromDegrees(9.f * static_cast<float>(i))));
    Yard yard{30};
    Guard guard = guardAt({0, 0, 0}, ring);
    auto dropped = yard.diary<WaypointsDropped>();
    yard.run(guard, 1, dropped);
    REQUIRE(dropped.events.size() == 1);
    CHECK(dropped.events[0].count == 24);

    Agent<Sight, ChaseAndPatrolRoute, FollowPath, Walk> ranger;
    auto& config = ranger.get<ChaseAndPatrolRoute>().config;
    config.route = yard.scene.addPatrolRoute(ring);
    config.order = PatrolOrder::loop;
    auto reached = yard.diary<WaypointReached>();
    REQUIRE(yard.runUntil([&] { return reached.events.size() == 41; }, ranger, 220, reached));
    for (std::uint32_t i = 0; i < 41; ++i) CHECK(reached.events[i].index == i % 40);
}

/// Runs from a target that comes too close.
struct RunAway {
    struct Config {
        float panicDistance = 6.f; ///< m
        float speed = 4.f;         ///< m/s
    } config;

    void decide(const auto& context, const Percept& percept, Intent& intent) const {
        if (!percept.target) return;
        const glm::vec3 away = context.body.position - percept.target->position;
        if (isShorterThan(away, config.panicDistance))
            intent.velocity = withLength(away, config.speed);
    }
};

TEST_CASE("a policy of the user's overrules the guard which resumes without calling itself stuck") {
    using Coward =
        Agent<Sight, Hearing, ChaseAndPatrol, RunAway, FollowPath, UseDoors, UseLinks, Walk>;
    for (const int hz : frameRates) {
        Yard yard{hz, meshOfSlabs({{-9, -2, 9, 20}})};
        Coward coward;
        coward.get<ChaseAndPatrol>().setWaypoints(std::vector<glm::vec3>{{5, 0, 15}});
        auto gaveUp = yard.diary<GaveUp>();
        yard.targets = {{.id = 9, .position = {0, 0, 0.5f}}};
        yard.run(coward, 9, gaveUp); // cornered for longer than its stuckTime
        CHECK(coward.stateName() == "RunAway");
        CHECK(coward.body.position.z == doctest::Approx(-2));
        yard.targets.clear();
        CHECK(yard.runUntilState("wait", coward, 20, gaveUp));
        CHECK(distance(coward.body.position, {5, 0, 15}) <= 1);
        CHECK(gaveUp.events.empty());
    }
}

TEST_CASE("a guard allocates nothing and draws its waypoints and route and cone") {
    Yard yard{60, hall()};
    yard.targets = {{.id = 9, .position = {9, 0, 0}}};
    Guard guard = guardAt({-18, 0, 0}, {corners[3], corners[0]});
    yard.run(guard, 0.1);
    const std::size_t before = allocationCount();
    CHECK(yard.runUntilState("chase", guard, 30));
    CHECK(allocationCount() == before);
    Sketch sketch;
    guard.draw(sketch);
    for (const Mark mark : {Mark::path, Mark::sight, Mark::target, Mark::boundary}) {
        CHECK(sketch.linesOf(mark) > 0);
    }
}

} // namespace test::guard
