// Turrets and archers among walls, and against enemies who do not stand still in the open.

#include <agents/turret.hpp>
#include <support/fight.hpp>
#include <wits/policies/decide/keep_distance.hpp>

namespace test::gunners {
using namespace wits;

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

TEST_CASE("an archer keeps pace with an enemy who walks away or toward it") {
    atEveryRate([&](int hz) {
        for (const float speed : {2.f, -1.4f}) {
            Fight<Archer> fight{{hz}, Archer{{.id = 1}}};
            fight.agent.get<KeepDistance>().config = {.minDistance = 5.f, .maxDistance = 7.f};
            fight.addPlayer({0, 0, 9}).velocityKnown = hz != 60;
            expectArchery(fight, [&](Target& player) { player.velocity.z = speed; });
            const float gap = distance(fight.agent.body.position, fight.targets[0].position);
            CHECK(gap == doctest::Approx(6).epsilon(0.17));
        }
    });
}

TEST_CASE("an archer steps back from an enemy who is too near to aim at") {
    Fight<Archer> fight{{30}, Archer{{.id = 1}}};
    fight.agent.get<Gun>().config.muzzle = upAxis() * 1.2f;
    fight.agent.get<Gimbal>().config.minPitch = fromDegrees(-55);
    fight.addPlayer({0, 0, 0.2f});
    int shots = 0;
    fight.run(6, [&](const Fired&) { ++shots; });
    CHECK(shots >= 5);
}

TEST_CASE("a turret stays engaged with an enemy who passes behind pillars, and spares them") {
    const NavMesh arcade =
        *NavMesh::fromGrid(60, 30, [](int x, int z) { return z != 18 || x % 3 != 0; });
    const Spawn spawn{.id = 1, .body = {.position = {30, 0, 1}}};
    Fight<example::Turret> fight{{60}, example::makeTurret(spawn, 500), Scene{arcade}};
    fight.agent.get<Gun>().config.interval = 0.05f;
    fight.addPlayer({20, 0, 20}).velocity = {3, 0, 0};
    int shots = 0;
    fight.run(6, [&](const Fired& shot) {
        ++shots;
        const glm::vec3 pastPillars = shot.origin + shot.velocity * (18.5f / shot.velocity.z);
        CHECK(fight.scene.lineOfSight(shot.origin + upAxis(), pastPillars + upAxis()));
    });
    CHECK(shots > 30);
    CHECK_MESSAGE(std::count(fight.states.begin(), fight.states.end(), ' ') <= 3, fight.states);
}

TEST_CASE("a turret stays engaged with an enemy who outruns its shots only for a moment") {
    Fight<example::Turret> fight{{30}, example::makeTurret({.id = 1}, 10)};
    Target& player = fight.addPlayer({0, 0, 10});
    for (int frame = 0; frame < 150; ++frame) {
        player.velocity.z = frame % 15 == 14 ? 12.f : 0.f;
        fight.tick();
    }
    CHECK_MESSAGE(fight.states.find("holdFire") == std::string::npos, fight.states);
}

TEST_CASE("an archer slips out of a corner past an enemy who stands on it") {
    const NavMesh room = meshOfRamps({{{0, 0, 0}, {20, 0, 20}}});
    const Spawn spawn{.id = 1, .body = {{0.01f, 0, 0.01f}, lookRotation(glm::vec3(1, 0, 1))}};
    Fight<Archer> fight{{30}, Archer{spawn}, Scene{room}};
    fight.addPlayer({0.1f, 0, 0.1f});
    fight.run(5);
    CHECK(length(fight.agent.body.position) > 4);
}

} // namespace test::gunners
