#include <wits/host/lockstep.hpp>
#include <wits/host/scene.hpp>

#include <doctest/doctest.h>

#include <limits>

namespace test::scene {
using namespace wits;

glm::vec3 at(float x, float z, float height = 0.f) { return fromGround(glm::vec2(x, z), height); }

/// Two rooms, joined by a door at (5.5, 5.5).
NavMesh twoRooms() {
    const auto isFree = [](int x, int z) { return x != 5 || z == 5; };
    return *NavMesh::fromGrid(11, 11, isFree, {}, {.doors = {{at(5.5f, 5), at(5.5f, 6)}}});
}

bool seesThroughDoor(Scene& scene) { return scene.lineOfSight(at(1, 5.5f, 1), at(9, 5.5f, 1)); }

void wait(Scene& scene, std::span<const Target> targets, bool asksForDoor) {
    for (int frame = 0; frame < 50; ++frame) {
        scene.update(targets, 0.1f);
        if (asksForDoor) scene.post(DoorRequest{.agentId = 1, .door = 0});
    }
}

TEST_CASE("a Scene copies its targets and ignores an hour that is no number") {
    Scene scene;
    scene.update(std::vector<Target>{{.id = 4, .position = at(1, 2)}}, 0.f);
    REQUIRE(findTarget(scene.targets(), 4) != nullptr);
    CHECK(findTarget(scene.targets(), 4)->position == at(1, 2));

    scene.setHour(3);
    scene.setHour(std::numeric_limits<float>::quiet_NaN());
    CHECK(scene.hour() == 3);
}

TEST_CASE("a Scene's walls and shut doors block sight") {
    CHECK(Scene{}.lineOfSight(at(1, 1, 1), at(9, 1, 1)));
    Scene scene{twoRooms()};
    CHECK_FALSE(scene.lineOfSight(at(1, 1, 1), at(9, 1, 1)));
    CHECK(seesThroughDoor(scene));

    Scene copy = scene;
    scene.doors().set(0, DoorStatus::shut);
    CHECK_FALSE(seesThroughDoor(scene));
    CHECK(seesThroughDoor(copy));
}

TEST_CASE("a Scene's door does not close on a target") {
    Scene scene{twoRooms()};
    scene.doors().set(0, DoorStatus::shut);
    wait(scene, {}, true);
    wait(scene, std::vector<Target>{{.position = at(5.5f, 5.5f)}}, false);
    CHECK(seesThroughDoor(scene));
    wait(scene, std::vector<Target>{{.position = at(4.5f, 5.5f)}}, false);
    CHECK_FALSE(seesThroughDoor(scene));
}

TEST_CASE("a Scene's state holds the requests of all its threads in one order") {
    Scene alone{twoRooms()};
    Scene shared{twoRooms()};
    shared.setThreadCount(3);
    const SceneState before = shared.state();
    for (std::uint64_t id = 0; id < 6; ++id) {
        alone.post(DoorRequest{.agentId = id});
        shared.forThread(id % 3).post(DoorRequest{.agentId = 5 - id});
    }
    CHECK(stateHash(shared.state()) == stateHash(alone.state()));
    CHECK(stateHash(shared.state()) != stateHash(before));

    shared.forThread(2).post(DoorRequest{});
    shared.state() = before;
    CHECK(stateHash(shared.state()) == stateHash(before));
}

TEST_CASE("requests do not pile up in a Scene that is never updated") {
    for (const int framesBetweenLooks : {1, 20000}) {
        Scene scene{twoRooms()};
        for (int frame = 1; frame <= 20000; ++frame) {
            for (const std::uint64_t id : {7U, 3U}) {
                scene.post(DoorRequest{.agentId = id, .door = 0});
                scene.post(DoorRequest{.agentId = id, .door = 1});
                scene.post(PlaceRequest{.agentId = id, .bearing = static_cast<float>(frame)});
            }
            if (frame % framesBetweenLooks == 0) scene.state();
        }
        const auto& kept = scene.state().unsettled;
        CHECK(kept.doors.size() == 4);
        CHECK(kept.doors.capacity() < 100); // nor did they on the way here
        REQUIRE(kept.places.size() == 2);
        CHECK(kept.places[0].bearing == 20000);
    }
}

TEST_CASE("a Scene loses no request of more agents than it made room for") {
    Scene scene{twoRooms()};
    scene.update({}, 0.1f);
    for (std::uint64_t id = 5000; id > 0; --id) scene.post(DoorRequest{.agentId = id});
    CHECK(scene.state().unsettled.doors.size() == 5000);
}

TEST_CASE("a Scene keeps long patrol routes") {
    Scene scene;
    scene.addPatrolRoute({});
    const std::uint32_t id = scene.addPatrolRoute(std::vector(40, at(1, 2)));
    CHECK(scene.patrolRoute(id).size() == 40);
    CHECK(scene.patrolRoute(id + 1).empty());
}

bool getsRoute(Scene& scene, std::uint64_t agentId, const glm::vec3& to = at(9, 1)) {
    Corner corners[4];
    const Route route = scene.navigator().route({agentId, {at(1, 1)}, to}, corners);
    return route.status == PathStatus::complete;
}

/// Each agent asks in every frame, from the highest id down.
std::vector<std::uint64_t> servedInFrame(Scene& scene, const std::vector<std::uint64_t>& askers) {
    scene.update({}, 0.02f);
    std::vector<std::uint64_t> served;
    for (auto id = askers.rbegin(); id != askers.rend(); ++id) {
        if (getsRoute(scene, *id)) served.insert(served.begin(), *id);
    }
    return served;
}

TEST_CASE("a search budget serves agents in turn and by id so that none starves") {
    using Ids = std::vector<std::uint64_t>;
    Scene scene{twoRooms()};
    const Ids greedy{1, 2, 3, 4, 5};
    CHECK(servedInFrame(scene, greedy) == greedy);

    scene.state().searchBudget.searchesPerFrame = 2;
    CHECK(servedInFrame(scene, greedy).empty());
    CHECK(getsRoute(scene, 9, at(4, 9))); // a straight line costs no turn
    CHECK(servedInFrame(scene, greedy) == Ids{1, 2});
    CHECK(scene.state().searchBudget.waiting() == 3);
    CHECK(servedInFrame(scene, greedy) == Ids{3, 4});
    CHECK(servedInFrame(scene, greedy) == Ids{1, 5});
}

TEST_CASE("a turn to search waits for a slow agent but not for a deleted one") {
    Scene scene{twoRooms()};
    scene.state().searchBudget.searchesPerFrame = 1;
    CHECK(servedInFrame(scene, {1, 2}).empty());
    for (int frame = 0; frame < 12; ++frame) scene.update({}, 0.02f);
    CHECK(getsRoute(scene, 1));
    for (int frame = 0; frame < 20; ++frame) scene.update({}, 0.02f);
    CHECK_FALSE(getsRoute(scene, 2));
}

} // namespace test::scene
