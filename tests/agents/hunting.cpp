// Hunters against prey that does something else than stand on level ground in the open.

#include <support/coward.hpp>
#include <support/fight.hpp>

namespace test::hunting {
using namespace wits;

constexpr glm::vec3 origin{0.f};

/// A pit does not block a physics ray.
struct OpenView : Scene {
    using Scene::Scene;
    static bool lineOfSight(const glm::vec3& /*from*/, const glm::vec3& /*to*/) { return true; }
};

TEST_CASE("a biter bites prey that stands on any walkable slope, above it or below") {
    Random random{1};
    atEveryRate([&](int hz) {
        for (const float sign : {1.f, -1.f}) {
            const float degrees = random.between(20, 45);
            CAPTURE(degrees);
            const float rise = sign * std::tan(fromDegrees(degrees));
            const NavMesh hill =
                meshOfRamps({{{-5, 0, -5}, {5, 0, 6}}, {{-5, 0, 6}, {5, 14 * rise, 20}}});
            Fight fight = biterAt(origin, hz, hill);
            glm::vec3& player = fight.addPlayer({0, 0, 5}).position;
            while (fight.clock.time < 12) {
                player.z = lesser(player.z + 3 * fight.clock.deltaTime, 14.f);
                player.y = greater(player.z - 6, 0.f) * rise;
                fight.tick();
            }
            CHECK_MESSAGE(fight.bites.size() >= 3, fight.states);
        }
    });
}

TEST_CASE("a biter bites prey on stairs") {
    std::vector<Ramp> steps{{{-2, 0, -2}, {2, 0, 4}}};
    for (int i = 1; i <= 30; ++i) {
        const auto step = static_cast<float>(i);
        steps.push_back({{-2, 0.2f * step, 3.7f + 0.3f * step}, {2, 0.2f * step, 4 + 0.3f * step}});
    }
    const NavMesh stairs = meshOfRamps(steps);
    atEveryRate([&](int hz) {
        Fight fight = biterAt(origin, hz, stairs);
        glm::vec3& player = fight.addPlayer({0, 0, 3.9f}).position;
        while (fight.clock.time < 12) {
            player.z = lesser(player.z + 3 * fight.clock.deltaTime, 11.f);
            player.y = 0.2f * greater(std::ceil((player.z - 4) / 0.3f), 0.f);
            fight.tick();
        }
        CHECK_MESSAGE(fight.bites.size() >= 3, fight.states);
    });
}

TEST_CASE("every attack lands on slower prey that holds its course") {
    Random random{2};
    atEveryRate([&](int hz) {
        for (int trial = 0; trial < 8; ++trial) {
            Fight fight = biterAt(origin, hz);
            Target& player = fight.addPlayer({0, 0, 6});
            const float speed = random.between(0.5f, 3.6f);
            const glm::vec3 velocity = yawed(forwardAxis() * speed, random.between(-2.5f, 2.5f));
            player.velocityKnown = trial % 2 == 0;
            CAPTURE(trial);
            CAPTURE(speed);
            std::size_t attacks = 0;
            while (fight.clock.time < 30 || fight.agent.stateName() == "attack") {
                player.velocity = velocity;
                fight.tick([&](const AttackStarted&) { ++attacks; });
            }
            CHECK(attacks >= 3);
            CHECK(fight.bites.size() == attacks);
        }
    });
}

TEST_CASE("prey that swerves in time dodges a running attack") {
    atEveryRate([](int hz) {
        Fight fight = biterAt(origin, hz);
        Target& player = fight.addPlayer({0, 0, 6});
        player.velocity = {0, 0, 3};
        fight.runUntil("attack");
        fight.run(0.3);
        player.velocity = {3, 0, 0};
        fight.runUntil("chase");
        CHECK(fight.bites.empty());
    });
}

TEST_CASE("a biter bites however its ring, range, lunge and jaws are tuned against each other") {
    Random random{3};
    for (int trial = 0; trial < 40; ++trial) {
        CAPTURE(trial);
        Fight fight = biterAt(origin, 30);
        Melee::Config& melee = fight.agent.get<Melee>().config;
        Bite::Config& bite = fight.agent.get<Bite>().config;
        for (float* setting : {&melee.range, &melee.lungeDistance, &melee.lungeGap, &bite.radius,
                               &bite.reach, &fight.agent.get<Surround>().config.radius}) {
            *setting *= random.between(0.5f, 1.5f);
        }
        fight.addPlayer({1, 0, 9});
        fight.run(8);
        CHECK(fight.bites.size() >= 2);
    }
}

TEST_CASE("a lunge that grazes a wall goes on") {
    const NavMesh lane = meshOfRamps({{{-0.2f, 0, -2}, {0, 0, 30}}});
    atEveryRate([&](int hz) {
        Fight fight = biterAt(origin, hz, lane);
        Target& player = fight.addPlayer({0, 0, 2.9f});
        fight.runUntil("spotted");
        // It is never let past the wall, but the biter leads it into it.
        player.velocity = {0.3f, 0, 0};
        for (; fight.clock.time < 2; player.position.x = 0) fight.tick();
        CHECK(fight.bites.size() == 1);
    });
}

TEST_CASE("a biter aims at where prey that walks past it will be") {
    atEveryRate([&](int hz) {
        Fight fight = biterAt(origin, hz);
        fight.agent.get<Melee>().config.range = 1.7f;
        fight.agent.get<Hunt>().config = {.chaseSpeed = 0.f, .spottedTime = 0.f};
        fight.addPlayer({1, 0, 5}).velocity = {0, 0, -3};
        fight.runUntil("attack");
        fight.run(1.2);
        CHECK(fight.bites.size() == 1);
    });
}

TEST_CASE("long jaws catch prey that stands inside their reach") {
    Fight fight = biterAt(origin, 60);
    fight.agent.get<Bite>().config = {.radius = 0.2f, .reach = 1.5f};
    fight.agent.get<Melee>().config.lungeDistance = 0.f;
    Target& player = fight.addPlayer({0, 0, 2});
    fight.runUntil("attack");
    player.position = fight.agent.body.position + forwardOf(fight.agent.body.rotation) * 0.1f;
    fight.runUntil("chase");
    CHECK(fight.bites.size() == 1);
}

TEST_CASE("a quick lunge that ends early in a long tick still lands") {
    for (float liveTo = 0.6f; liveTo < 0.7f; liveTo += 0.01f) {
        CAPTURE(liveTo);
        Fight fight = biterAt(origin, 10);
        fight.agent.get<Melee>().config = {.duration = 1.f,
                                           .lungeFrom = liveTo - 0.1f,
                                           .liveFrom = liveTo - 0.05f,
                                           .liveTo = liveTo};
        fight.agent.get<Bite>().config = {.radius = 0.2f, .reach = 0.3f};
        fight.addPlayer({0, 0, 6});
        fight.runUntil("attack");
        fight.runUntil("chase");
        CHECK(fight.bites.size() == 1);
    }
}

TEST_CASE("a biter does not lunge at a shut door that its prey stands behind") {
    const NavMesh house =
        meshOfRamps({{{-1, 0, -2}, {1, 0, 5}}}, {.doors = {{{-1, 0, 2.5f}, {1, 0, 2.5f}, 0.2f}}});
    Fight fight = biterAt(origin, 60, house);
    fight.agent.get<Sight>().config.nearRange = 5;
    fight.scene.doors().set(0, DoorStatus::shut);
    fight.addPlayer({0, 0, 2.8f});
    fight.run(6);
    CHECK(fight.states.starts_with("spotted chase "));
    CHECK(fight.states.find("attack") == std::string::npos);
}

TEST_CASE("enemies across a pit do not hide one that a biter can reach") {
    const NavMesh banks = meshOfRamps({{{-9, 0, -9}, {20, 0, 2}}, {{-9, 0, 4}, {20, 0, 9}}});
    atEveryRate([&](int hz) {
        OpenView world{banks};
        std::vector<Target> enemies{{.id = 100, .position = {12, 0, 1}}};
        for (std::uint64_t i = 0; i < 6; ++i) {
            enemies.push_back({.id = 2 + i, .position = {2.5f * static_cast<float>(i) - 7, 0, 5}});
        }
        example::Biter biter = biterAt(origin, hz).agent;
        int bites = 0;
        for (Clock clock{hz}; clock.runsUntil(30);) {
            world.update(enemies, clock.deltaTime);
            biter.tick(world, clock.deltaTime, [&](const BiteLanded&) { ++bites; });
        }
        CHECK(bites >= 10);
    });
}

TEST_CASE("a corpse in a doorway neither blocks its pack nor draws an enemy") {
    const NavMesh rooms = *NavMesh::fromGrid(
        21, 21, [](int x, int z) { return x != 10 || z == 10; }, {.agentRadius = 0.3f});
    for (const Team team : {0U, 1U}) {
        Fight corpse = biterAt(origin, 30);
        corpse.agent =
            example::makeBiter({.id = 2, .body = {.position = {10.5, 0, 10.5}}, .team = team});
        corpse.agent.send(Kill{});
        corpse.tick();

        Fight fight = biterAt({5, 0, 10.5}, 30, rooms);
        fight.targets.push_back(corpse.agent.asTarget());
        fight.addPlayer({16, 0, 10.5});
        fight.run(10);
        REQUIRE_FALSE(fight.bites.empty());
        for (const BiteLanded& bite : fight.bites) CHECK(bite.targetId == fight.playerId);
    }
}

TEST_CASE("the dead sense nothing") {
    Fight fight = biterAt(origin, 60);
    fight.agent.send(Kill{});
    fight.run(1);
    fight.addPlayer({0, 0, 8});
    int alarms = 0;
    fight.run(1, [&](const TargetSpotted&) { ++alarms; });
    CHECK(alarms == 0);
    CHECK_FALSE(fight.agent.percept().target);
}

TEST_CASE("a friend's stray blow makes no enemy of it, and an enemy keeps its own team") {
    const auto suspectAfter = [](std::optional<Team> listed, std::optional<Team> declared) {
        Fight<Coward> fight{{60}, Coward{{.id = 1}}};
        const glm::vec3 behind{0, 0, -10};
        if (listed) fight.addPlayer(behind).team = *listed;
        fight.agent.send(Hit{fight.playerId, behind, {}, 1, 1, declared});
        fight.tick();
        const std::optional<Target>& suspect = fight.agent.percept().target;
        return suspect ? std::optional{suspect->team} : std::nullopt;
    };
    CHECK_FALSE(suspectAfter(0, {}));
    CHECK_FALSE(suspectAfter({}, 0));
    CHECK(suspectAfter(7, {}) == 7U);
    CHECK(suspectAfter({}, 7) == 7U);
    CHECK(suspectAfter({}, {}).value_or(0) != 0);
}

TEST_CASE("a rotation that is not of unit length faces the same way") {
    Random random{6};
    for (int trial = 0; trial < 20; ++trial) {
        const glm::vec3 ahead = yawed(forwardAxis(), random.between(-3.f, 3.f));
        const glm::quat unit = lookRotation(ahead);
        const float scale = exponential(random.between(-3.f, 3.f));
        for (const float side : {1.f, -1.f}) {
            Fight<Coward> fight{{60}, Coward{{.id = 1}}};
            fight.agent.body.rotation =
                glm::quat(unit.w * scale, glm::vec3(unit.x, unit.y, unit.z) * scale);
            fight.addPlayer(ahead * (8 * side));
            fight.tick();
            CHECK(fight.agent.percept().target.has_value() == (side > 0));
        }
    }
}

TEST_CASE("a biter with a long range and a short lunge attacks only from where it can land") {
    Fight fight = biterAt(origin, 30);
    fight.agent.get<Melee>().config.range = 4.4f;
    fight.agent.get<Melee>().config.lungeDistance = 1.3f;
    fight.agent.get<Surround>().config.radius = 3.9f;
    fight.agent.get<Walk>().config.maxSpeed = 3;
    fight.addPlayer({0, 0, 4}).velocity = {0, 0, 2.2f};
    std::size_t attacks = 0;
    while (fight.clock.time < 20 || fight.agent.stateName() == "attack") {
        fight.tick([&](const AttackStarted&) { ++attacks; });
    }
    CHECK(attacks > 0);
    CHECK(fight.bites.size() == attacks);
}

TEST_CASE("a turn to another target is not taken for a stride of the first") {
    detail::Pace pace;
    Percept percept{Target{.id = 1, .position = {0, 0, 2}, .velocityKnown = false}};
    pace.observe(percept, 0.1f, 1.5f);
    percept.target = Target{.id = 2, .position = {1, 0, 2}, .velocityKnown = false};
    pace.observe(percept, 0.1f, 1.5f);
    CHECK(pace.velocity() == glm::vec3(0));
}

TEST_CASE("a biter that has waited under one target gives the next its own time") {
    Fight fight = biterAt(origin, 30);
    fight.agent.get<Sight>().config.heightBand = 5;
    fight.addPlayer({0, 1.8f, 3});
    fight.runUntil("chase");
    Fight alone = fight;
    const double patience = alone.runUntil("returnHome");
    fight.run(patience - 0.2);
    fight.targets[0].id += 1;
    CHECK(fight.runUntil("returnHome") > 2.5);
}

TEST_CASE("a biter takes another place if a corner hides its prey from where it has stopped") {
    const NavMesh corner = meshOfRamps({{{-5, 0, -5}, {5, 0, 0.5f}}, {{-5, 0, 0.5f}, {0, 0, 9}}});
    atEveryRate([&](int hz) {
        Fight fight = biterAt({-0.5f, 0, -2}, hz, corner);
        fight.addPlayer({-0.001f, 0, 2.7f});
        fight.agent.get<Melee>().config.restTime = 4;
        fight.runUntil("attack");
        fight.run(3);
        fight.agent.body.position = {0.08f, 0, 0};
        fight.run(5);
        CHECK_MESSAGE(fight.bites.size() == 2, fight.states);
    });
}

} // namespace test::hunting
