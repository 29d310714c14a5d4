#include <support/yard.hpp>

#include <wits/policies/act/free_walk.hpp>
#include <wits/policies/act/host_motor.hpp>
#include <wits/policies/act/walk.hpp>

namespace test::walk {
using namespace wits;

struct Puppet {
    Intent wish;
    void decide(const auto& /*context*/, const Percept&, Intent& intent) const { intent = wish; }
};

template <class Motor = Walk>
Agent<Puppet, Motor> walker(const glm::vec3& position, const Intent& wish) {
    Agent<Puppet, Motor> agent{{.body = {.position = position}}};
    agent.template get<Puppet>().wish = wish;
    return agent;
}

TEST_CASE("a free walker needs no world and covers the same ground at any frame rate") {
    struct Nowhere {};
    for (const int hz : frameRates) {
        auto agent = walker<FreeWalk>({0, 2, 0}, {.velocity = glm::vec3(30, 9, 0)});
        Clock clock{hz};
        while (clock.runsUntil(2)) agent.tick(Nowhere{}, clock.deltaTime);
        const double lostToRamp = 5.0 * 5.0 / (2 * 20);
        CHECK(std::abs(agent.body.position.x - (5 * clock.time - lostToRamp)) < 1e-3);
        CHECK(agent.body.position.y == 2);
        CHECK(forwardOf(agent.body.rotation).x > 0.9999f);
    }
}

TEST_CASE(
    "a walker stops swinging round after each swerve, but takes any facing that it is given") {
    for (const bool isTold : {false, true}) {
        Yard yard{60};
        auto agent = walker({0, 0, 0}, {});
        int swings = 0;
        for (float side = 1; yard.runsUntil(6);) {
            const glm::vec3 way{std::fmod(yard.clock.time, 0.4) < 0.2 ? 0.4f : -0.4f, 0, 1};
            Intent& wish = agent.get<Puppet>().wish;
            (isTold ? wish.facing : wish.velocity) = way;
            yard.tick(agent);
            if (forwardOf(agent.body.rotation).x * side > -0.2f) continue;
            side = -side;
            ++swings;
        }
        CHECK((isTold ? swings >= 29 : swings <= 11));
    }
}

TEST_CASE("a slow walker does not stall 20 km from the origin") {
    Yard yard{240, meshOfSlabs({{20000, 20000, 20010, 20010}})};
    auto agent = walker({20001, 0, 20001}, {.velocity = glm::vec3(0.1f, 0, 0)});
    yard.run(agent, 10);
    CHECK(std::abs(agent.body.position.x - 20002) < 0.01f);
}

TEST_CASE("a walker slides along a wall as fast at any frame rate") {
    const NavMesh mesh = meshOfSlabs({{0, 0, 20, 1}});
    for (const int hz : frameRates) {
        Yard yard{hz, mesh};
        auto agent = walker({1, 0, 0.5f}, {.velocity = glm::vec3(1, 0, 2)});
        yard.run(agent, 4);
        CHECK(distance(agent.body.position, {5, 0, 1}) < 0.12f);
        CHECK(distance(agent.body.velocity, {1, 0, 0}) < 0.02f);
        CHECK(agent.get<Walk>().polygon() != 0);
    }
}

TEST_CASE("a walker turns to its facing at its turn rate and then keeps it") {
    for (const int hz : frameRates) {
        Yard yard{hz};
        auto agent = walker({0, 0, 0}, {.facing = glm::vec3(0, 0, -1)});
        agent.get<Walk>().config.turnRate = 1;
        yard.run(agent, 2);
        CHECK(std::abs(angleBetween(agent.body.rotation, identityRotation()) - yard.clock.time) <
              1e-3);
        const glm::quat before = agent.body.rotation;
        agent.get<Puppet>().wish = {.velocity = glm::vec3(0), .facing = upAxis()};
        yard.run(agent, 1);
        CHECK(agent.body.rotation == before);
        CHECK(agent.body.position == glm::vec3(0));
    }
}

TEST_CASE("a forced walker leaves the mesh and walks back to it afterwards") {
    const NavMesh mesh = meshOfSlabs({{0, 0, 4, 4}});
    for (const int hz : frameRates) {
        Yard yard{hz, mesh};
        auto placed = yard.diary<PlacedOnMesh>();
        auto agent = walker({2, 0, 2}, {.velocity = glm::vec3(15, 3, 0), .forced = true});
        yard.run(agent, 0.2, placed);
        const auto time = static_cast<float>(yard.clock.time);
        CHECK(distance(agent.body.position, glm::vec3(2 + 15 * time, 3 * time, 2)) < 1e-4f);
        CHECK(agent.body.rotation == identityRotation());

        agent.get<Puppet>().wish = {};
        yard.run(agent, 0.1, placed);
        CHECK(agent.body.position.x > 4.3f);
        yard.run(agent, 0.5, placed);
        CHECK(distance(agent.body.position, {4, 0, 2}) < 0.01f);
        CHECK(placed.events.empty());
    }
}

TEST_CASE("a walker far from the mesh is put on it and says so") {
    for (const glm::vec3& start : {glm::vec3(30, 0, 2), glm::vec3(1e9f, -1e9f, 2)}) {
        Yard yard{60, meshOfSlabs({{0, 0, 4, 4}})};
        auto placed = yard.diary<PlacedOnMesh>();
        auto agent = walker(start, {});
        yard.run(agent, 0.1, placed);
        REQUIRE(placed.events.size() == 1);
        CHECK(placed.events[0].from == start);
        CHECK(placed.events[0].to == agent.body.position);
        CHECK(distance(agent.body.position, {2, 0, 2}) < 2.9f);
    }
}

TEST_CASE("a walker that the host lifts to the true ground still gets on") {
    Yard yard{240, meshOfSlabs({{0, 0, 9, 4}})};
    auto agent = walker({1, 0, 2}, {.velocity = glm::vec3(2, 0, 0)});
    while (yard.runsUntil(2)) {
        yard.tick(agent);
        agent.body.position.y = 0.2f;
    }
    CHECK(agent.body.position.x > 4.8f);
}

TEST_CASE("a walker faces its look while the walk goes on unless it is thrown") {
    Random random{2};
    for (const int hz : frameRates) {
        const glm::vec3 look = yawed(forwardAxis(), random.between(-3, 3));
        const glm::vec3 way = yawed(forwardAxis(), random.between(-3, 3));
        const auto check = [&](const Intent& wish, const glm::vec3& faced) {
            Yard yard{hz};
            auto onMesh = walker({0, 0, 0}, wish);
            auto free = walker<FreeWalk>({0, 0, 0}, wish);
            while (yard.runsUntil(2)) {
                yard.tick(onMesh);
                yard.tick(free);
            }
            for (const Body& body : {onMesh.body, free.body}) {
                CHECK(distance(body.position, way * 2.f) < 0.06f);
                CHECK(distance(forwardOf(body.rotation), faced) < 1e-3f);
            }
            CHECK(distance(facingOf(wish, Body{}), faced) < 1e-3f);
        };
        check({.velocity = way, .facing = -look, .look = look + upAxis()}, look);
        check({.velocity = way, .look = upAxis()}, way);
        check({.velocity = way, .forced = true, .look = look}, forwardAxis());
    }
}

TEST_CASE("a walker does not follow every swing of a loose facing, and keeps its own for none") {
    Yard yard{60};
    auto agent = walker({0, 0, 0}, {.facesLoosely = true});
    int swings = 0;
    for (float side = 1; yard.runsUntil(4);) {
        const float x = std::fmod(yard.clock.time, 0.4) < 0.2 ? 1.f : -1.f;
        agent.get<Puppet>().wish.facing = glm::vec3(x, 0, 1);
        yard.tick(agent);
        if (forwardOf(agent.body.rotation).x * side > -0.1f) continue;
        side = -side;
        ++swings;
    }
    CHECK(swings >= 3);
    CHECK(swings <= 9); // of 19

    const glm::quat rotation = agent.body.rotation;
    agent.get<Puppet>().wish = {.facing = glm::vec3(0)};
    yard.run(agent, 1);
    CHECK(agent.body.rotation == rotation);
}

} // namespace test::walk
