#include <support/yard.hpp>

#include <wits/policies/act/walk.hpp>
#include <wits/policies/steer/follow_path.hpp>
#include <wits/policies/steer/use_doors.hpp>

namespace test::use_doors {
using namespace wits;

using Porter = Agent<Errand, FollowPath, UseDoors, Walk>;
using enum DoorAction;

Porter porter(std::uint64_t id, const glm::vec3& from, const glm::vec3& to, Keys keys = 1) {
    Porter agent{{.id = id, .body = {.position = from}}};
    agent.get<Errand>().destination = {to, 2.f};
    agent.get<UseDoors>().config.keys = keys;
    return agent;
}

const glm::vec3 west{-5, 0, 0};
const glm::vec3 east{5, 0, 0};

/// From west to east is 10 m through door 0, and 18 m round the wall. Door 1 is a cupboard's.
NavMesh twoRooms(bool hasWayRound) {
    std::vector<Slab> slabs{
        {-8, -3, -0.3f, 9}, {0.3f, -3, 8, 9}, {-0.3f, -1, 0.3f, 1}, {-4, -6, -2, -3}};
    if (hasWayRound) slabs.push_back({-0.3f, 7.32f, 0.3f, 9});
    return meshOfSlabs(slabs,
                       {.doors = {{{0, 0, -1}, {0, 0, 1}}, {{-4, 0, -3.3f}, {-2, 0, -3.3f}}}});
}

std::vector<DoorAction> actionsIn(const Diary<DoorUsed>& diary) {
    std::vector<DoorAction> actions;
    for (const DoorUsed& event : diary.events) actions.push_back(event.action);
    return actions;
}

Doors& doorsOf(Yard& yard) { return yard.scene.doors(); }
bool isInDoorway(const Porter& agent) { return std::abs(agent.body.position.x) < 0.29f; }

TEST_CASE("an agent unlocks and opens a door and waits and passes and closes and locks it") {
    const NavMesh mesh = twoRooms(true);
    for (const int hz : frameRates) {
        CAPTURE(hz);
        Yard yard{hz, mesh};
        doorsOf(yard).set(0, DoorStatus::locked);
        doorsOf(yard).set(1, DoorStatus::shut);
        auto used = yard.diary<DoorUsed>();
        Porter agent = porter(1, west, east);
        while (yard.runsUntil(10)) {
            yard.tick(agent, used);
            const Door door = doorsOf(yard)[0];
            if (isInDoorway(agent)) CHECK(door.openness == 1);
            if (door.phase == DoorPhase::locking) {
                CHECK(agent.intent().progress == Progress::waiting);
                CHECK(forwardOf(agent.body.rotation).x < -0.99f);
            }
        }
        REQUIRE(actionsIn(used) == std::vector{unlock, open, wait, pass, close, lock});
        CHECK(std::abs(used.times[3] - used.times[0] - 1.5) < 0.11);
        CHECK(agent.intent().progress == Progress::arrived);
        CHECK(doorsOf(yard).states()[0].status == DoorStatus::locked);
        CHECK(doorsOf(yard)[0].bolt == 1);
    }
}

TEST_CASE("an agent leaves each door as it found it") {
    const NavMesh mesh = twoRooms(true);
    for (const int hz : frameRates) {
        Yard yard{hz, mesh};
        auto used = yard.diary<DoorUsed>();
        Porter agent = porter(1, west, east);
        yard.run(agent, 5.4, used);
        CHECK(agent.intent().progress == Progress::arrived);
        CHECK(doorsOf(yard)[0].phase == DoorPhase::open);

        doorsOf(yard).set(0, DoorStatus::shut);
        agent.get<Errand>().destination.position = west;
        yard.run(agent, 9, used);
        CHECK(actionsIn(used) == std::vector{pass, open, wait, pass, close});
        CHECK(doorsOf(yard).states()[0].status == DoorStatus::shut);
    }
}

TEST_CASE("an agent does not touch a door that it only walks past") {
    Yard yard{60, twoRooms(true)};
    doorsOf(yard).set(0, DoorStatus::shut);
    auto used = yard.diary<DoorUsed>();
    Porter agent = porter(1, {-0.4f, 0, -2.5f}, {-0.4f, 0, 3});
    CHECK(yard.runUntilProgress(Progress::arrived, agent, 3.2, used));
    CHECK(used.events.empty());
}

TEST_CASE("a door locked mid-walk sends the agent round and an unrelated door changes nothing") {
    const NavMesh mesh = twoRooms(true);
    for (const int hz : frameRates) {
        const auto timeAfterLocking = [&](std::uint32_t door) {
            Yard yard{hz, mesh};
            Porter agent = porter(1, west, east, 0);
            yard.run(agent, 0.5);
            doorsOf(yard).set(door, DoorStatus::locked);
            CHECK(yard.runUntilProgress(Progress::arrived, agent, 20));
            return yard.clock.time;
        };
        CHECK(timeAfterLocking(1) == timeAfterLocking(99));
        CHECK(timeAfterLocking(1) < 5.4);
        CHECK(timeAfterLocking(0) > 9);
        CHECK(timeAfterLocking(0) < 10.2);
    }
}

TEST_CASE("a door locked on an agent still lets it out") {
    const NavMesh mesh = twoRooms(false);
    for (const int hz : frameRates) {
        Yard yard{hz, mesh};
        Porter agent = porter(1, west, east, 0);
        REQUIRE(yard.runUntil([&] { return isInDoorway(agent); }, agent, 5));
        doorsOf(yard).set(0, DoorStatus::locked);
        CHECK(yard.runUntilProgress(Progress::arrived, agent, 3.2));
    }
}

TEST_CASE("two agents who ask in one frame open a door once and it closes on neither") {
    const NavMesh mesh = twoRooms(false);
    for (const int hz : frameRates) {
        Yard yard{hz, mesh};
        doorsOf(yard).set(0, DoorStatus::shut);
        Porter quick = porter(1, {-0.9f, 0, 0.5f}, {5, 0, 0.5f});
        Porter slow = porter(2, {0.9f, 0, -0.5f}, {-3, 0, -0.5f});
        slow.get<Errand>().destination.speed = 0.5f;
        auto byQuick = yard.diary<DoorUsed>();
        auto bySlow = yard.diary<DoorUsed>();
        while (yard.runsUntil(12)) {
            yard.tick(slow, bySlow);
            yard.tick(quick, byQuick);
            if (isInDoorway(slow) || isInDoorway(quick)) CHECK(doorsOf(yard)[0].openness == 1);
        }
        CHECK(actionsIn(byQuick) == std::vector{open, wait, pass});
        CHECK(actionsIn(bySlow) == std::vector{wait, pass, close});
        CHECK(quick.intent().progress == Progress::arrived);
        CHECK(slow.intent().progress == Progress::arrived);
    }
}

TEST_CASE("without the key or without UseDoors there is no route through a door") {
    const NavMesh mesh = twoRooms(false);
    for (const int hz : frameRates) {
        Yard yard{hz, mesh};
        doorsOf(yard).set(0, DoorStatus::locked, 2);
        Porter keyless = porter(1, west, east, 1);
        CHECK(yard.runUntilProgress(Progress::unreachable, keyless, 4));
        yard.run(keyless, 6);
        CHECK(keyless.body.position.x < -0.29f);

        doorsOf(yard).set(0, DoorStatus::shut);
        Agent<Errand, FollowPath, Walk> dog{{.body = {.position = west}}};
        dog.get<Errand>().destination.position = east;
        CHECK(yard.runUntilProgress(Progress::unreachable, dog, 4));
        CHECK_FALSE(yard.runUntilProgress(Progress::stuck, keyless, 7));
        CHECK(keyless.intent().progress == Progress::arrived);
    }
}

TEST_CASE("a door waits for a bystander and then shuts though its user was deleted") {
    Yard yard{30, twoRooms(false)};
    doorsOf(yard).set(0, DoorStatus::locked);
    Porter agent = porter(1, west, east);
    REQUIRE(yard.runUntil([&] { return isInDoorway(agent); }, agent, 6));
    yard.targets = {{.id = 9, .position = {0, 0, 0.7f}}};
    while (yard.runsUntil(9)) CHECK(doorsOf(yard)[0].phase == DoorPhase::open);
    CHECK(yard.scene.lineOfSight(west + upAxis(), east + upAxis()));
    yard.targets.clear();
    while (yard.runsUntil(11)) CHECK(doorsOf(yard)[0].phase != DoorPhase::open);
    CHECK(doorsOf(yard)[0].bolt == 1);
    CHECK_FALSE(yard.scene.lineOfSight(west + upAxis(), east + upAxis()));
}

TEST_CASE("an agent gets through two doors close together with each open as it passes") {
    const NavMesh mesh = meshOfSlabs({{-8, -1, 8, 1}},
                                     {.doors = {{{0, 0, -1}, {0, 0, 1}}, {{1, 0, -1}, {1, 0, 1}}}});
    for (const int hz : frameRates) {
        Yard yard{hz, mesh};
        doorsOf(yard).set(0, DoorStatus::locked);
        doorsOf(yard).set(1, DoorStatus::locked);
        Porter agent = porter(1, west, east);
        while (yard.runsUntil(13)) {
            yard.tick(agent);
            if (isInDoorway(agent)) CHECK(doorsOf(yard)[0].openness == 1);
        }
        CHECK(agent.intent().progress == Progress::arrived);
        CHECK(doorsOf(yard)[0].bolt + doorsOf(yard)[1].bolt == 2);
    }
}

TEST_CASE("a slow door does not make its user stuck") {
    Yard yard{30, twoRooms(false)};
    doorsOf(yard).set(0, DoorStatus::shut);
    doorsOf(yard).setTimes(0, 8, 0);
    Porter agent = porter(1, west, east);
    CHECK_FALSE(yard.runUntilProgress(Progress::stuck, agent, 23));
    CHECK(agent.intent().progress == Progress::arrived);
}

} // namespace test::use_doors
