#include <support/yard.hpp>

#include <agents/guard.hpp>

// Doors and links that do not do what a walker expects of them.

namespace test::gates {
using namespace wits;

/// A wall at x = 15 with a gate near z = 4, and perhaps a gap further along.
NavMesh gatedWall(int gap) {
    const auto isFree = [=](int x, int z) { return x != 15 || z == 3 || z == 4 || z == gap; };
    return *NavMesh::fromGrid(31, 30, isFree, {.agentRadius = 0.3f},
                              {.doors = {{{15.5f, 0, 3}, {15.5f, 0, 5}}}});
}

example::Guard guardBound(const glm::vec3& from, const glm::vec3& to) {
    return example::makeGuard({.id = 1, .body = {.position = from}}, {&to, 1});
}

TEST_CASE("a gate on a timer turns a walker round only a few times") {
    Random random{3};
    for (int trial = 0; trial < 60; ++trial) {
        CAPTURE(trial);
        Yard yard{trial % 2 == 0 ? 10 : uneven, gatedWall(12 + int(random.below(17)))};
        const double open = random.between(1, 8);
        const double period = open + double(random.between(1, 9));
        example::Guard guard = guardBound({random.between(1, 12), 0, random.between(1, 9)},
                                          {27, 0, random.between(1, 9)});
        auto reached = yard.diary<WaypointReached>();
        auto gaveUp = yard.diary<GaveUp>();
        glm::vec3 heading{0.f};
        int turns = 0;
        while (reached.events.empty() && yard.runsUntil(100)) {
            const bool isOpen = std::fmod(yard.clock.time, period) < open;
            yard.scene.doors().set(0, isOpen ? DoorStatus::open : DoorStatus::locked, 2);
            yard.tick(guard, reached, gaveUp);
            const glm::vec3 next = directionOr(guard.body.velocity, heading);
            turns += dot(next, heading) < -0.5f ? 1 : 0;
            heading = next;
        }
        CHECK(reached.events.size() == 1);
        CHECK(gaveUp.events.empty());
        CHECK(turns <= 4);
    }
}

TEST_CASE("a gate on a timer does not keep a walker pacing between two dead ends") {
    // The goal is walled in. The nearest spot is beyond the gate, and the next is before the wall.
    const auto isFree = [](int x, int z) { return x != 17 && (x != 15 || z == 3 || z == 4); };
    const NavMesh mesh = *NavMesh::fromGrid(31, 30, isFree, {.agentRadius = 0.3f},
                                            {.doors = {{{15.5f, 0, 3}, {15.5f, 0, 5}}}});
    Random random{4};
    for (int trial = 0; trial < 20; ++trial) {
        CAPTURE(trial);
        Yard yard{10, mesh};
        const double period = random.between(4, 8);
        example::Guard guard = guardBound({10, 0, 16}, {20, 0, random.between(18, 28)});
        auto gaveUp = yard.diary<GaveUp>();
        while (gaveUp.events.empty() && yard.runsUntil(70)) {
            const bool isOpen = std::fmod(yard.clock.time, period) < period / 2;
            yard.scene.doors().set(0, isOpen ? DoorStatus::open : DoorStatus::locked, 2);
            yard.tick(guard, gaveUp);
        }
        CHECK(gaveUp.events.size() == 1);
    }
}

TEST_CASE("a walker that waits at a gate takes the other way when it stays locked") {
    Yard yard{30, gatedWall(25)};
    example::Guard guard = guardBound({11, 0, 4}, {20, 0, 4});
    auto reached = yard.diary<WaypointReached>();
    for (const DoorStatus status : {DoorStatus::open, DoorStatus::locked, DoorStatus::open}) {
        yard.scene.doors().set(0, status, 2);
        yard.run(guard, status == DoorStatus::open ? 1 : 4);
    }
    yard.scene.doors().set(0, DoorStatus::locked, 2);
    CHECK(yard.runUntilProgress(Progress::waiting, guard, 8));
    CHECK(distance(guard.body.position, {15.5f, 0, 4}) < 1.5f);
    yard.run(guard, 45, reached);
    CHECK(reached.events.size() == 1);
}

TEST_CASE("a walker that waits at the only gate stays there, and says that there is no way") {
    Yard yard{30, gatedWall(-1)};
    example::Guard guard = guardBound({10, 0, 12}, {20, 0, 20});
    auto gaveUp = yard.diary<GaveUp>();
    for (const DoorStatus status : {DoorStatus::locked, DoorStatus::open}) {
        yard.scene.doors().set(0, status, 2);
        yard.run(guard, 2, gaveUp);
    }
    yard.scene.doors().set(0, DoorStatus::locked, 2);
    REQUIRE(yard.runUntil([&] { return !gaveUp.events.empty(); }, guard, 30, gaveUp));
    CHECK(gaveUp.events[0].cause == Progress::unreachable);
    CHECK(distance(guard.body.position, {15.5f, 0, 4}) < 2);
}

TEST_CASE("a walker says that it is stuck at a door that never gets open") {
    for (const int hz : frameRates) {
        for (const bool isSlammed : {false, true}) {
            CAPTURE(hz);
            Scene scene{gatedWall(-1)};
            scene.doors().set(0, DoorStatus::shut);
            example::Guard guard = guardBound({13, 0, 4}, {20, 0, 4});
            std::optional<GaveUp> told;
            for (Clock clock{hz}; !told && clock.runsUntil(isSlammed ? 20 : 7);) {
                if (isSlammed) { // otherwise the host has forgotten `update`
                    scene.doors().set(0, DoorStatus::shut, 1 + Keys(clock.time * 2) % 2);
                    scene.update({}, clock.deltaTime);
                }
                guard.tick(scene, clock.deltaTime, [&](const GaveUp& event) { told = event; });
            }
            REQUIRE(told);
            CHECK(told->cause == Progress::stuck);
        }
    }
}

NavMesh ledge() {
    return meshOfSlabs({{0, 0, 4, 4, 0}, {5, 0, 10, 4, 3}},
                       {.links = {{{3.8f, 0, 2}, {5.2f, 3, 2}, LinkKind::ladder}}});
}

TEST_CASE("a link that the host finishes without a move leaves the walker stuck") {
    for (const int hz : frameRates) {
        CAPTURE(hz);
        Yard yard{hz, ledge()};
        example::Guard guard = guardBound({2, 0, 2}, {9, 3, 2});
        guard.get<UseLinks>().config.byHost = true;
        auto left = yard.diary<LinkLeft>();
        auto gaveUp = yard.diary<GaveUp>();
        while (yard.runsUntil(20)) {
            guard.send(FinishLink{});
            yard.tick(guard, left, gaveUp);
        }
        CHECK(gaveUp.events.size() == 3);
        REQUIRE(left.events.size() == 4);
        CHECK_FALSE(left.events[0].crossed);
    }
}

TEST_CASE("a link that the host never finishes leaves the walker stuck") {
    Yard yard{10, ledge()};
    example::Guard guard = guardBound({2, 0, 2}, {9, 3, 2});
    guard.get<UseLinks>().config.byHost = true;
    auto gaveUp = yard.diary<GaveUp>();
    yard.run(guard, 130, gaveUp);
    REQUIRE(gaveUp.events.size() == 2);
    CHECK(std::abs(gaveUp.times[0] - 61) < 1);
}

} // namespace test::gates
