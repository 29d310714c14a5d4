// Hunters and gunners against prey that does something else than stand on level ground in the open.

#include <agents/turret.hpp>
#include <support/coward.hpp>
#include <support/fight.hpp>
#include <wits/policies/decide/keep_distance.hpp>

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

int shotsIn(double seconds, example::Turret& turret, Scene& scene,
            std::span<const Target> enemies) {
    int shots = 0;
    for (Clock clock{60}; clock.runsUntil(seconds);) {
        scene.update(enemies, clock.deltaTime);
        turret.tick(scene, clock.deltaTime, [&](const Fired&) { ++shots; });
    }
    return shots;
}

TEST_CASE("a nearer enemy that a turret cannot hurt does not hide one that it can") {
    const NavMesh yard = *NavMesh::fromGrid(40, 40, [](int x, int z) { return z != 8 || x < 22; });
    const glm::vec3 post{20, 0, 1};
    const auto shotsWith = [&](const Target& decoy) {
        Scene scene{yard};
        example::Turret turret = example::makeTurret({.id = 1, .body = {.position = post}}, 50);
        turret.get<Gimbal>().config.maxPitch = fromDegrees(20);
        turret.get<Gimbal>().config.minYaw = fromDegrees(-30);
        turret.get<Gimbal>().config.maxYaw = fromDegrees(30);
        const Target both[] = {{.id = 3, .position = {20, 0, 36}}, decoy};
        CHECK(shotsIn(3, turret, scene, {&decoy, 1}) == 0);
        return shotsIn(10, turret, scene, both);
    };
    CHECK(shotsWith({.id = 2, .position = {20, 8, 11}}) >= 18);                        // too high
    CHECK(shotsWith({.id = 2, .position = {12, 0, 8}}) >= 18);                         // too wide
    CHECK(shotsWith({.id = 2, .position = {24, 0, 12}}) >= 18);                        // walled off
    CHECK(shotsWith({.id = 2, .position = {20, 0, 9}, .velocity = {0, 0, 60}}) >= 18); // too fast
}

TEST_CASE("a navmesh's edges do not silence a turret on a tower, or one that shoots at aircraft") {
    const NavMesh yard = *NavMesh::fromGrid(40, 40, [](int, int z) { return z < 8 || z > 11; });
    const auto shots = [&](const glm::vec3& post, const glm::vec3& enemy, float wallHeight) {
        Scene scene{yard};
        example::Turret turret = example::makeTurret({.id = 1, .body = {.position = post}}, 50);
        turret.get<LeadAim>().config.wallHeight = wallHeight;
        const Target target{.id = 2, .position = enemy};
        return shotsIn(3, turret, scene, {&target, 1});
    };
    CHECK(shots({20, 0, 1}, {20, 0, 30}, 3) == 0);
    CHECK(shots({20, 0, 1}, {20, 0, 30}, 0) > 0);
    CHECK(shots({20, 0, 1}, {20, 15, 30}, 3) > 0);
    CHECK(shots({20, 0, 7}, {20, 15, 30}, 3) == 0);
    CHECK(shots({20, 2, 10}, {20, 0, 30}, 3) > 0);
}

TEST_CASE("an enemy on the edge of a turret's arc does not pull it to and fro") {
    Scene scene;
    example::Turret turret = example::makeTurret({.id = 1}, 50);
    turret.get<Gimbal>().config.maxPitch = fromDegrees(45);
    Target enemies[] = {{.id = 3, .position = {0, 0, 35}}, {.id = 2, .position = {0, 10, 10}}};
    int shots = 0;
    for (int step = 0; step < 100; ++step) {
        enemies[1].position.y = step % 2 == 0 ? 9.9f : 10.1f;
        shots += shotsIn(0.1, turret, scene, enemies);
    }
    CHECK(shots >= 10);
}

using Archer = Agent<Sight, Hunt, KeepDistance, LeadAim, FollowPath, Walk, Gimbal, Gun>;

/// Runs for 30 s, and checks that it commits, shoots, and never shoots into a wall.
void expectArchery(Fight<Archer>& fight, auto&& movePlayer) {
    const Target& player = fight.targets[0];
    int shots = 0;
    while (fight.clock.time < 30) {
        movePlayer(fight.targets[0]);
        fight.tick([&](const Fired& shot) {
            shots += fight.clock.time > 15;
            CHECK(fight.scene.lineOfSight(shot.origin + upAxis(), player.position + upAxis()));
        });
    }
    CHECK(shots >= 25);
    CHECK_MESSAGE(std::count(fight.states.begin(), fight.states.end(), ' ') <= 8, fight.states);
}

TEST_CASE("an archer who senses an enemy through a wall goes round for a line of fire") {
    const NavMesh hall = *NavMesh::fromGrid(20, 20, [](int x, int z) { return x != 10 || z > 15; },
                                            {.agentRadius = 0.3f});
    Random random{4};
    atEveryRate([&](int hz) {
        const Spawn spawn{.id = 1, .body = {.position = {9.4f, 0, 14}}};
        Fight<Archer> fight{{hz}, Archer{spawn}, Scene{hall}};
        fight.addPlayer({11.5f, 0, random.between(12.5f, 15.f)});
        expectArchery(fight, [](Target& /*player*/) {});
    });
}

TEST_CASE("an archer whose enemy steps behind a corner finds it again") {
    const NavMesh yard =
        *NavMesh::fromGrid(30, 30, [](int x, int z) { return z != 14 || x < 11 || x > 14; });
    Random random{5};
    atEveryRate([&](int hz) {
        const Spawn spawn{.id = 1, .body = {.position = {10, 0, 8}}};
        Fight<Archer> fight{{hz}, Archer{spawn}, Scene{yard}};
        fight.addPlayer({10, 0, 16});
        const float hideout = random.between(11.5f, 13.f);
        expectArchery(fight, [&](Target& player) {
            player.velocity.x = fight.clock.time > 5 && player.position.x < hideout ? 2.f : 0.f;
        });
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

} // namespace test::hunting
