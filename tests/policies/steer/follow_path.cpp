#include <support/yard.hpp>

#include <wits/nav/path_finder.hpp>
#include <wits/policies/act/host_motor.hpp>
#include <wits/policies/act/walk.hpp>
#include <wits/policies/steer/follow_path.hpp>
#include <wits/policies/steer/route_preferences.hpp>

namespace test::follow_path {
using namespace wits;

using Runner = Agent<Errand, RoutePreferences, FollowPath, Walk>;

Runner runner(const glm::vec3& from, const glm::vec3& to, float speed = 2.f) {
    Runner agent{{.body = {.position = from}}};
    agent.get<Errand>().destination = {to, speed};
    return agent;
}

/// Counts searches, and can keep each waiting.
struct SlowNavigator : MeshNavigator {
    int delay = 0;
    int waited = 0;
    int searches = 0;

    Route route(const RouteRequest& request, std::span<Corner> corners) {
        if (waited++ < delay) return {.status = PathStatus::pending};
        waited = 0;
        ++searches;
        return MeshNavigator::route(request, corners);
    }
    SlowNavigator& navigator() { return *this; }
};

/// A floor with the block from -1 to 1 cut out.
NavMesh floorWithBlock() {
    return meshOfSlabs({{-8, -8, -1, 8}, {1, -8, 8, 8}, {-1, -8, 1, -1}, {-1, 1, 1, 8}});
}

/// Five lanes joined at alternate ends: 47.1 m from (0.5, 0.5) to (9.5, 5.3), all hairpins.
NavMesh maze() {
    std::vector<Slab> slabs;
    for (int i = 0; i < 5; ++i) {
        const float z = 1.2f * static_cast<float>(i);
        const float x = i % 2 == 0 ? 9.5f : 0.f;
        slabs.push_back({0, z, 10, z + 1});
        if (i < 4) slabs.push_back({x, z + 1, x + 0.5f, z + 1.2f});
    }
    return meshOfSlabs(slabs);
}

TEST_CASE("a walker arrives without overshoot and then stands still with its facing kept") {
    for (const int hz : frameRates) {
        Yard yard{hz};
        Runner agent = runner({0, 0, 0}, {10, 0, 0}, 5);
        while (yard.runsUntil(2.6)) {
            yard.tick(agent);
            CHECK(agent.body.position.x <= 10.0001f);
        }
        CHECK(agent.intent().progress == Progress::arrived);
        const Body arrived = agent.body;
        yard.run(agent, 7);
        CHECK(agent.intent().progress == Progress::arrived);
        CHECK(agent.body.position == arrived.position);
        CHECK(distance(agent.body.position, {10, 0, 0}) < 0.003f);
        CHECK(forwardOf(agent.body.rotation).x > 0.9999f);
    }
}

TEST_CASE("a step longer than a leg carries on round the corner") {
    Yard yard{10, meshOfSlabs({{0, -1, 2, 0}, {1, 0, 2, 6}})};
    Runner agent = runner({0, 0, 0}, {1, 0, 5}, 15);
    agent.get<Walk>().config = {.maxSpeed = 15, .acceleration = 1e6f};
    yard.run(agent, 0.1);
    CHECK(distance(agent.body.position, {1, 0, 0.5f}) < 0.01f);
    int arrivals = 0;
    while (yard.runsUntil(2)) {
        const Progress before = agent.intent().progress;
        yard.tick(agent);
        arrivals += before != Progress::arrived && agent.intent().progress == Progress::arrived;
    }
    CHECK(arrivals == 1);
}

TEST_CASE("one huge step does not overshoot the goal") {
    Scene scene;
    Runner agent = runner({0, 0, 0}, {1, 0, 0}, 5);
    for (int i = 0; i < 5; ++i) {
        agent.tick(scene, 30.f);
        CHECK(agent.body.position.x <= 1.0001f);
    }
    CHECK(agent.intent().progress == Progress::arrived);
}

TEST_CASE("planning on every tick keeps to one side of a block") {
    const NavMesh mesh = floorWithBlock();
    for (const int hz : frameRates) {
        SlowNavigator world{MeshNavigator{mesh}};
        Runner agent = runner({-5, 0, 0}, {5, 0, 0});
        agent.get<FollowPath>().config.replanInterval = 0;
        agent.get<Errand>().destination.arrivalRadius = 0.05f;
        float lowest = 0;
        float highest = 0;
        int ticks = 0;
        for (Clock clock{hz}; clock.runsUntil(5.5); ++ticks) {
            agent.get<Errand>().destination.position.y = ticks % 2 == 0 ? 0.f : 1.5f; // a new goal
            agent.tick(world, clock.deltaTime);
            lowest = lesser(lowest, agent.body.position.z);
            highest = greater(highest, agent.body.position.z);
        }
        CHECK(world.searches > ticks * 9 / 10);
        CHECK(lowest * highest > -0.05f);
        CHECK(distance(agent.body.position, {5, 0, 0}) < 0.06f);
    }
}

TEST_CASE("a maze takes the same time at any frame rate and few searches") {
    const NavMesh mesh = maze();
    const float shortest = PathFinder{mesh}.find({0.5f, 0, 0.5f}, {9.5f, 0, 5.3f}).length;
    for (const int hz : frameRates) {
        for (const int delay : {0, 3}) {
            SlowNavigator world{MeshNavigator{mesh}, delay};
            Runner agent = runner({0.5f, 0, 0.5f}, {9.5f, 0, 5.3f}, 3.5f);
            Clock clock{hz};
            while (agent.intent().progress != Progress::arrived && clock.runsUntil(30)) {
                agent.tick(world, clock.deltaTime);
            }
            CAPTURE(hz);
            CAPTURE(delay);
            CHECK(clock.time > shortest / 3.5);
            const double forAnswers = delay > 0 ? world.searches * (delay + 1) / 10.0 : 0.0;
            CHECK(clock.time < shortest / 3.5 * 1.06 + forAnswers);
            CHECK(world.searches <= 5);
        }
    }
}

/// Flights of stairs that zigzag up on both sides of the plane x = 0, with no wall between them.
NavMesh stairwell(int flights) {
    std::vector<Strip> strips;
    for (int i = 0; i <= flights; ++i) {
        const auto level = static_cast<float>(i);
        const float side = i % 2 == 0 ? 1.f : -1.f;
        strips.push_back({-1, 1, {0, level, side}, {0, level, 2 * side}});
        if (i < flights) strips.push_back({0, side, {0, level, side}, {0, level + 1, -side}});
    }
    return meshOfStrips(strips);
}

TEST_CASE("a walker takes the right flight where two meet at a wall of no thickness") {
    const NavMesh mesh = stairwell(6);
    for (const int hz : frameRates) {
        for (const float x : {-0.7f, 0.f, 0.7f}) {
            for (const float from : {0.f, 6.f}) {
                Yard yard{hz, mesh};
                Runner agent = runner({x, from, 1.5f}, {-x, 6 - from, 1.5f});
                CAPTURE(hz);
                CAPTURE(x);
                CAPTURE(from);
                CHECK(yard.runUntilProgress(Progress::arrived, agent,
                                            9.5)); // 13 m at 2 m/s, and six turns
                CHECK(agent.body.position.y == doctest::Approx(6 - from));
            }
        }
    }
}

/// A flight between two floors, whose sides rise straight from the lower one.
NavMesh flightInHall() {
    return meshOfStrips({{-3, 3, {0, 0, -3}, {0, 0, -1}},
                         {-3, -1, {0, 0, -1}, {0, 0, 3}},
                         {1, 3, {0, 0, -1}, {0, 0, 3}},
                         {-1, 1, {0, 0, -1}, {0, 2, 1}},
                         {-3, 3, {0, 2, 1}, {0, 2, 3}}});
}

TEST_CASE("a walker who turns at the foot of a flight does not climb it by mistake") {
    const NavMesh mesh = flightInHall();
    SlowNavigator world{MeshNavigator{mesh}};
    PathFinder finder{mesh};
    Random random{3};
    for (const int hz : {10, 20, 60}) {
        float worstExtra = 0;
        for (int trip = 0; trip < 200; ++trip) {
            const float climb = random.chance(0.5f) ? random.between(0.f, 2.f) : 0.f;
            const glm::vec3 from{random.between(-1.f, 1.f), climb,
                                 climb > 0 ? climb - 1 : random.between(-3.f, -1.f)};
            const glm::vec3 to{random.between(1.f, 1.3f), 0, random.between(0.f, 3.f)};
            Runner agent = runner(from, to, random.between(2.f, 5.f));
            float walked = 0;
            Clock clock{hz};
            while (agent.intent().progress != Progress::arrived && clock.runsUntil(10)) {
                const glm::vec3 before = agent.body.position;
                agent.tick(world, clock.deltaTime);
                walked += length(flattened(agent.body.position - before));
            }
            CHECK(agent.intent().progress == Progress::arrived);
            worstExtra = greater(worstExtra, walked - finder.find(from, to).length);
        }
        CAPTURE(hz);
        CHECK(worstExtra < 0.6f);
    }
}

TEST_CASE("a navigator that never answers leaves the walker waiting and then stuck") {
    SlowNavigator world{MeshNavigator{}, 1000};
    Runner agent = runner({0, 0, 0}, {5, 0, 0});
    agent.tick(world, 0.1f);
    CHECK(agent.intent().progress == Progress::waiting);
    for (int i = 0; i < 51; ++i) agent.tick(world, 0.1f);
    CHECK(agent.intent().progress == Progress::stuck);
}

TEST_CASE("an unreachable goal is approached and reported without a search on every frame") {
    const NavMesh mesh = meshOfSlabs({{0, 0, 4, 4}, {6, 0, 10, 4}});
    for (const int hz : frameRates) {
        SlowNavigator world{MeshNavigator{mesh}};
        Runner agent = runner({1, 0, 2}, {8, 0, 2});
        for (Clock clock{hz}; clock.runsUntil(10);) agent.tick(world, clock.deltaTime);
        CHECK(agent.intent().progress == Progress::unreachable);
        CHECK(distance(agent.body.position, {4, 0, 2}) < 0.01f);
        CHECK(world.searches <= 20);
        Sketch sketch;
        agent.draw(sketch);
        CHECK(sketch.linesOf(Mark::blocked) > 0);
    }
}

TEST_CASE("a goal too remote to measure is unreachable") {
    Scene scene;
    Runner agent = runner({0, 0, 0}, {1e30f, 0, 0});
    agent.tick(scene, 0.1f);
    CHECK(agent.intent().progress == Progress::unreachable);
    CHECK(agent.body.position == glm::vec3(0));
}

TEST_CASE("a walker under its goal has not arrived and one teleported upstairs plans again") {
    Yard yard{60, meshOfSlabs({{0, 0, 4, 4, 0}, {0, 0, 4, 4, 3}})};
    Runner agent = runner({1, 0.1f, 1}, {2, 3, 2});
    agent.get<Errand>().destination.arrivalRadius = 1;
    CHECK(yard.runUntilProgress(Progress::unreachable, agent, 2));
    CHECK(agent.body.position.y == 0);
    agent.body.position.y = 3;
    CHECK(yard.runUntilProgress(Progress::arrived, agent, 0.05));
}

TEST_CASE("a walker is not there yet while a thin wall parts it from its goal") {
    Yard yard{60, maze()};
    Runner agent = runner({1, 0, 0.9f}, {1, 0, 1.3f});
    agent.get<Errand>().destination.arrivalRadius = 1;
    CHECK(yard.runUntilProgress(Progress::arrived, agent, 12));
    CHECK(agent.body.position.z >= 1.19f);
}

TEST_CASE("a chaser does not stop short of a corner that hides its target") {
    const NavMesh mesh = floorWithBlock();
    for (const int hz : frameRates) {
        for (const float behind : {0.05f, 0.15f, 0.5f}) {
            Yard yard{hz, mesh};
            const glm::vec3 target{1, 0, 1 - behind};
            Runner agent = runner({-3, 0, 1.1f}, target);
            agent.get<Errand>().destination.arrivalRadius = 1;
            agent.get<Errand>().destination.targetId = 7;
            CHECK(yard.runUntilProgress(Progress::arrived, agent, 4));
            yard.run(agent, 1);
            CHECK(agent.body.position.x >= 1.f);
        }
    }
}

TEST_CASE("a walker that is shoved about and teleported still arrives and is never stuck") {
    const NavMesh mesh = maze();
    for (const int hz : frameRates) {
        Yard yard{hz, mesh};
        Runner agent = runner({0.5f, 0, 0.5f}, {9.5f, 0, 5.3f}, 3.5f);
        yard.run(agent, 8);
        agent.body.position = {2, 0, 0.5f};
        Random random{7};
        while (agent.intent().progress == Progress::underWay && yard.runsUntil(40)) {
            if (random.chance(3 * yard.clock.deltaTime)) {
                const glm::vec3 shove = yawed(forwardAxis() * 0.7f, random.between(0, 7));
                const glm::vec3 from = agent.body.position;
                agent.body.position =
                    yard.scene.navigator().slide({from}, from + shove).end.position;
            }
            yard.tick(agent);
        }
        CHECK(agent.intent().progress == Progress::arrived);
        CHECK(yard.clock.time < 8 + 20);
    }
}

TEST_CASE("a host that moves the body gets a velocity that brakes within its limits") {
    for (const int hz : frameRates) {
        Yard yard{hz, floorWithBlock()};
        Agent<Errand, FollowPath, HostMotor> agent{{.body = {.position = {-12, 0.9f, 0.2f}}}};
        agent.get<Errand>().destination = {{5, 0, 0}, 3, 0.1f};
        agent.get<HostMotor>().config.acceleration = 4;
        while (yard.runsUntil(8)) {
            yard.tick(agent);
            Body& body = agent.body;
            body.velocity =
                moveTowards(body.velocity, agent.intent().velocity.value_or(glm::vec3(0)),
                            6 * yard.clock.deltaTime);
            body.position += body.velocity * yard.clock.deltaTime;
            CHECK(body.position.x < 5.05f);
            CHECK(greater(std::abs(body.position.x), std::abs(body.position.z)) > 0.9f);
        }
        CHECK(agent.intent().progress == Progress::arrived);
    }
}

TEST_CASE("a chaser searches a few times a second and keeps pace with a slow target") {
    for (const int hz : frameRates) {
        SlowNavigator world;
        Runner agent = runner({0, 0, 0}, {20, 0, 0}, 3.5f);
        Destination& destination = agent.get<Errand>().destination;
        destination.arrivalRadius = 1;
        destination.targetId = 9;
        for (Clock clock{hz}; clock.runsUntil(20);) {
            destination.position.z += clock.deltaTime;
            agent.tick(world, clock.deltaTime);
            CHECK(agent.intent().progress != Progress::stuck);
            if (clock.time > 12) CHECK(std::abs(length(agent.body.velocity) - 1) < 0.4f);
        }
        CHECK(distance(agent.body.position, destination.position) < 1);
        CHECK(world.searches <= 41);
    }
}

TEST_CASE("route preferences keep a walker out of an area") {
    const AreaZone mud{.outline = {{-2, 0, -2}, {2, 0, -2}, {2, 0, 2}, {-2, 0, 2}}, .area = 1};
    const NavMesh mesh = meshOfSlabs({{-8, -8, 8, 8}}, {.areas = {mud}});
    RoutePreferences::Config costly;
    costly.areaCosts[1] = 9;
    for (const auto& config : {RoutePreferences::Config{.avoidedAreas = 2}, costly}) {
        Yard yard{30, mesh};
        Runner agent = runner({-5, 0, 0.1f}, {5, 0, 0});
        agent.get<RoutePreferences>().config = config;
        while (yard.runsUntil(8)) {
            yard.tick(agent);
            CHECK(greater(std::abs(agent.body.position.x), std::abs(agent.body.position.z)) > 1.9f);
        }
        CHECK(agent.intent().progress == Progress::arrived);
    }
}

TEST_CASE("a walker whose searches run out of work gets there in stages") {
    Yard yard{30, maze()};
    Runner agent = runner({0.5f, 0, 0.5f}, {9.5f, 0, 5.3f}, 3.5f);
    agent.get<RoutePreferences>().config.workLimit = 24;
    CHECK(yard.runUntilProgress(Progress::arrived, agent, 30));
}

TEST_CASE("a chaser makes for the corner as soon as its goal has gone round it") {
    Yard yard{60, floorWithBlock()};
    Runner agent = runner({-4, 0, -1.1f}, {0, 0, -1.1f}, 1);
    agent.get<FollowPath>().config.replanInterval = 100;
    glm::vec3& goal = agent.get<Errand>().destination.position;
    while (yard.runsUntil(1.3)) {
        (goal.x < 1.1f ? goal.x : goal.z) += 2 * yard.clock.deltaTime;
        yard.tick(agent);
        REQUIRE(forwardOf(agent.body.rotation).z < (yard.clock.time < 0.3 ? 1.f : 0.15f));
    }
}

} // namespace test::follow_path
