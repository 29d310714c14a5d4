// Saves that were made before a patch changed the agents, their tuning or the level.

#include <wits/agent/agent.hpp>
#include <wits/host/lockstep.hpp>
#include <wits/host/save.hpp>
#include <wits/host/scene.hpp>
#include <wits/policies/sense/nearest_target.hpp>

#include <doctest/doctest.h>

namespace test::save_patches {
using namespace wits;

/// Marches off from where it was spawned, and counts its ticks and how often it was overruled.
struct March {
    struct Config {
        float speed = 1.f;
        void fields(auto&& field) { field("speed", speed); }
    } config;
    glm::vec3 home{0.f};
    int ticks = 0;
    int overruled = 0;

    void start(const Spawn& spawn) { home = spawn.body.position; }

    void decide(const auto& context, const Percept& /*percept*/, Intent& intent) {
        ++ticks;
        overruled += context.wasOverruled;
        intent.velocity = forwardAxis() * config.speed;
    }

    void fields(auto&& field) {
        field("home", home);
        field("ticks", ticks);
        field("overruled", overruled);
    }
};
struct Trot : March {};

struct Idle {
    void decide(const auto& /*context*/, const Percept& /*percept*/, Intent& /*intent*/) const {}
};

using Before = Agent<March, Idle>;
using After = Agent<Trot, Idle, March>;

Before marched(std::uint64_t id, int ticks) {
    Before agent{{.id = id, .body = {.position = {id, 0, 0}}}};
    agent.get<March>().config.speed = 2.f;
    for (int i = 0; i < ticks; ++i) agent.tick(0, 0.1f);
    return agent;
}

After tuned(std::uint64_t id, float speed) {
    After agent{{.id = id}};
    agent.get<March>().config.speed = agent.get<Trot>().config.speed = speed;
    return agent;
}

TEST_CASE("an agent that has gained and reordered policies carries on from its old save") {
    After agent;
    REQUIRE(load(*save(marched(7, 3)), agent));
    CHECK(agent.stateName() == "March");
    CHECK(agent.get<Trot>().home == glm::vec3{7, 0, 0});
    int changes = 0;
    agent.tick(0, 0.1f, [&](const StateChanged&) { ++changes; });
    CHECK(changes == 0);
    CHECK(agent.get<March>().ticks == 4);
    CHECK(agent.get<March>().overruled == 0);
    CHECK(agent.get<March>().config.speed == 2.f);
}

TEST_CASE("a save that holds a policy which the agent lacks is refused") {
    Before agent = marched(7, 3);
    const std::uint64_t hash = stateHash(agent);
    CHECK(load(*save(After{}), agent).error().message ==
          "the save is of another type: it holds Agent<Trot, Idle, March>, not Agent<March, Idle>");
    CHECK(stateHash(agent) == hash);
}

TEST_CASE("a host can keep today's settings and load only the state") {
    After agent = tuned(1, 5.f);
    REQUIRE(load(*save(marched(7, 3)), agent, {.keepSettings = true}));
    CHECK(agent.get<March>().config.speed == 5.f);
    CHECK(agent.get<March>().ticks == 3);
    CHECK(agent.id() == 7);
}

TEST_CASE("in a list, each agent takes what the save lacks from the one with its id") {
    const auto bytes = *save(std::vector{marched(1, 1), marched(2, 2), marched(3, 3)});
    for (const bool keepSettings : {false, true}) {
        std::vector<After> agents{tuned(3, 30.f), tuned(9, 90.f), tuned(1, 10.f)};
        REQUIRE(load(bytes, agents, {keepSettings}));
        REQUIRE(agents.size() == 3);
        CHECK(agents[0].get<March>().config.speed == (keepSettings ? 10.f : 2.f));
        CHECK(agents[1].get<March>().config.speed == 2.f);
        CHECK(agents[2].get<March>().config.speed == (keepSettings ? 30.f : 2.f));
        CHECK(agents[1].get<Trot>().home == glm::vec3{2, 0, 0});
        CHECK(agents[2].get<Trot>().config.speed == 30.f);
        CHECK(agents[2].get<March>().ticks == 3);
    }
}

template <int>
struct Anybody {
    bool operator()(const auto& /*context*/, const Target& /*target*/) const { return true; }
};

TEST_CASE("two policies made from one template each load their own fields") {
    using First = NearestTargetIf<Anybody<1>>;
    using Second = NearestTargetIf<Anybody<2>>;
    Agent<First, Second> saved;
    Agent<First, Second> loaded;
    saved.get<First>().config.range = 3;
    saved.get<Second>().config.range = 99;
    REQUIRE(load(*save(saved), loaded));
    CHECK(loaded.get<First>().config.range == 3);
    CHECK(loaded.get<Second>().config.range == 99);
}

TEST_CASE("a door that the level has gained since a save keeps its state, and works") {
    const auto isFree = [](int x, int z) { return x != 10 || z == 5 || z == 15; };
    MeshOptions level{.doors = {{{10.5, 0, 5}, {10.5, 0, 6}}}};
    Scene before{*NavMesh::fromGrid(20, 20, isFree, {}, level)};
    before.doors().set(0, DoorStatus::locked);
    level.doors.push_back({{10.5, 0, 15}, {10.5, 0, 16}});
    Scene after{*NavMesh::fromGrid(20, 20, isFree, {}, level)};
    after.doors().set(1, DoorStatus::locked);
    after.doors().setTimes(0, 3.f, 2.f);
    const auto way = [&] {
        after.update({}, 0.1f);
        Corner corners[8];
        return after.navigator().route({.from = {{2, 0, 15}}, .to = {18, 0, 15}}, corners).status;
    };

    REQUIRE(load(*save(before.state()), after.state(), {.keepSettings = true}));
    CHECK(after.doors()[0].swingTime == 3.f);
    CHECK(way() == PathStatus::barred);
    after.doors().set(1, DoorStatus::open);
    CHECK(way() == PathStatus::complete);
}

} // namespace test::save_patches
