#include <support/yard.hpp>

#include <agents/guard.hpp>
#include <wits/policies/steer/avoid_crowd.hpp>

namespace test::guard_squads {
using namespace wits;

using PoliteGuard =
    Agent<Sight, Hearing, ChaseAndPatrol, FollowPath, UseDoors, UseLinks, AvoidCrowd, Walk>;

/// Two rooms, joined by a door 2 m wide at the origin.
Yard lockedRooms(int hz) {
    Yard yard{hz, meshOfSlabs({{-15, -10, -0.3f, 10}, {-0.3f, -1, 0.3f, 1}, {0.3f, -10, 15, 10}},
                              {.doors = {{{0, 0, -1}, {0, 0, 1}}}})};
    yard.scene.doors().set(0, DoorStatus::locked);
    return yard;
}

template <class Guard>
Guard posted(std::uint64_t id, const glm::vec3& from, const glm::vec3& to) {
    Guard guard{{.id = id, .body = {.position = from}}};
    guard.template get<ChaseAndPatrol>().setWaypoints({&to, 1});
    return guard;
}

/// Runs until all have reached their posts and the door is locked, and counts who unlocked it.
template <class Guard>
int marchThrough(Yard& yard, std::vector<Guard>& guards, double seconds) {
    int unlockings = 0;
    std::vector<bool> hasArrived(guards.size());
    const auto isOver = [&] {
        return hasArrived == std::vector<bool>(guards.size(), true) &&
               yard.scene.doors()[0].bolt == 1;
    };
    bool closedOnSomebody = false;
    while (!isOver() && yard.runsUntil(seconds)) {
        yard.targets.clear();
        for (Guard& guard : guards) {
            const auto arrive = [&](const WaypointReached&) { hasArrived[guard.id()] = true; };
            const auto count = [&](const DoorUsed& event) {
                unlockings += event.action == DoorAction::unlock;
            };
            yard.tick(guard, arrive, count);
            const Body& body = guard.body;
            const glm::vec3 step = body.velocity * yard.clock.deltaTime; // which Yard adds again
            yard.targets.push_back({guard.id(), body.position - step, body.velocity, guard.team()});
            closedOnSomebody |=
                std::abs(body.position.x) < 0.29f && yard.scene.doors()[0].openness < 1;
        }
    }
    CHECK(isOver());
    CHECK_FALSE(closedOnSomebody);
    return unlockings;
}

glm::vec3 placeInRanks(std::uint64_t index, float side) {
    const std::uint64_t rank = index / 10;
    return {side * (4 + static_cast<float>(rank)), 0, 1.8f * static_cast<float>(index % 10) - 8};
}

TEST_CASE("a hundred guards spawned on one point all get through one door to their posts") {
    for (const int hz : {10, uneven}) {
        Yard yard = lockedRooms(hz);
        std::vector<example::Guard> guards;
        for (std::uint64_t id = 0; id < 100; ++id) {
            guards.push_back(posted<example::Guard>(id, {-3, 0, 0}, placeInRanks(id, 1)));
        }
        CHECK(marchThrough(yard, guards, 20) == 1);
    }
}

TEST_CASE("guards who avoid each other share a locked door from both sides") {
    for (const int hz : {10, 30, 60, uneven}) {
        CAPTURE(hz);
        Yard yard = lockedRooms(hz);
        std::vector<PoliteGuard> guards;
        for (std::uint64_t id = 0; id < 20; ++id) {
            const float side = id % 2 == 0 ? 1.f : -1.f;
            guards.push_back(
                posted<PoliteGuard>(id, placeInRanks(id / 2, side), placeInRanks(id / 2, -side)));
        }
        CHECK(marchThrough(yard, guards, 60) >= 1);
    }
}

TEST_CASE("guards who think only five times a second still get through a door") {
    for (const int hz : frameRates) {
        Yard yard = lockedRooms(hz);
        std::vector<example::Guard> guards;
        for (std::uint64_t id = 0; id < 10; ++id) {
            guards.push_back(posted<example::Guard>(id, placeInRanks(id, -1), placeInRanks(id, 1)));
            guards.back().setThinkInterval(0.2f);
        }
        CHECK(marchThrough(yard, guards, 20) == 1);
    }
}

} // namespace test::guard_squads
