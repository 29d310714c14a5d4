// Runs the example agents and the manual's code of release 1.0.0, unchanged, on today's headers.
// Each piece is read in a namespace of its own, which supplies what it leaves to the game.

#include <agents/ace.hpp>
#include <agents/biter.hpp>
#include <agents/fighter.hpp>
#include <agents/guard.hpp>
#include <agents/turret.hpp>
#include <agents/villager.hpp>
#include <wits/wits.hpp>

#include <doctest/doctest.h>

#include <iostream>

namespace test::release {

constexpr float step = 1.f / 30;

void playFor(float seconds, auto&& frame) {
    for (int count = static_cast<int>(seconds / step); count > 0; --count) frame();
}

wits::NavMesh hall() {
    return *wits::NavMesh::fromGrid(20, 20, [](int /*x*/, int /*z*/) { return true; });
}

example::Guard guardAt(const glm::vec3& position, std::uint64_t id = 1) {
    return example::makeGuard({.id = id, .body = {.position = position}}, {&position, 1});
}

namespace readme {
#include <manual/readme-1.cpp>
TEST_CASE("1.0: the README's guard catches the thief") { CHECK(main() == 0); }
}

namespace air_combat {
#include <manual/air-combat-1.cpp>
int shots = 0;
void spawnBullet(const wits::Fired& /*shot*/) { ++shots; }

TEST_CASE("1.0: an Ace shoots at an aircraft ahead") {
    example::Ace ace = scramble(1);
    wits::Target bandit{.id = 2, .position = {0, 2000, 500}, .velocity = {0, 0, 200}};
    wits::Scene scene;
    playFor(10, [&] {
        bandit.position += bandit.velocity * step;
        scene.update({&bandit, 1}, step);
        update(ace, scene, nullptr, step);
    });
    CHECK(shots > 0);
}
}

namespace architecture {
#include <manual/architecture-1.cpp>
#include <manual/architecture-2.cpp>

TEST_CASE("1.0: the user's own policies flee and sit") {
    const glm::vec3 post{10, 0, 10};
    Coward coward = makeCoward({.id = 1, .body = {.position = post}}, {&post, 1});
    const wits::Target thief{.id = 2, .position = {10, 0, 12}};
    wits::Scene scene{hall()};
    playFor(1, [&] {
        scene.update({&thief, 1}, step);
        coward.tick(scene, step);
    });
    CHECK(wits::distance(coward.body.position, thief.position) > 3);

    wits::Agent<Sit> dog{wits::Spawn{}};
    whistleAt(dog);
    CHECK(dog.intent().velocity == glm::vec3(0));
}
}

namespace biter {
#include <manual/biter-1.cpp>

TEST_CASE("1.0: a Biter runs down the player and bites") {
    example::Biter biter = example::makeBiter({.id = 1, .body = {.position = {10, 0, 5}}});
    wits::Scene scene{hall()};
    float health = 100;
    playFor(8, [&] {
        frame(biter, scene, {.id = 2, .position = {10, 0, 10}}, health, false, step);
    });
    CHECK(health < 100);
}
}

namespace crowds {
#include <manual/crowds-1.cpp>

TEST_CASE("1.0: two citizens change places") {
    std::vector<Citizen> pair{Citizen{{.id = 1, .body = {.position = {5, 0, 5}}}},
                              Citizen{{.id = 2, .body = {.position = {10, 0, 5}}}}};
    pair[0].get<GoTo>().place = pair[1].body.position;
    pair[1].get<GoTo>().place = pair[0].body.position;
    wits::Scene scene{hall()};
    std::vector<wits::Target> targets;
    playFor(10, [&] { update(scene, pair, targets, step); });
    for (const Citizen& each : pair) {
        CHECK(wits::distance(each.body.position, each.get<GoTo>().place) < 0.5f);
    }
}
}

namespace fighter {
#include <manual/fighter-1.cpp>
int explosions = 0;
void explode(const glm::vec3& /*position*/) { ++explosions; }

TEST_CASE("1.0: a Fighter's missile hits") {
    example::Fighter jet = example::makeFighter({.id = 1, .body = {.position = {0, 10, -20}}});
    const wits::Target balloon{.id = 2, .position = {0, 10, 10}};
    std::vector<wits::Missile> missiles;
    wits::Scene scene;
    playFor(30, [&] {
        scene.update({&balloon, 1}, step);
        update(jet, missiles, scene, step);
    });
    CHECK(explosions > 0);
}
}

namespace guard {
#include <manual/guard-1.cpp>

TEST_CASE("1.0: a guard calls a colleague who faces away") {
    example::Guard guard = guardAt({10, 0, 2});
    example::Guard colleague = guardAt({10, 0, 18}, 3);
    const wits::Target thief{.id = 2, .position = {10, 0, 6}};
    wits::Scene scene{hall()};
    playFor(3, [&] { playFrame(scene, {&thief, 1}, guard, colleague, step); });
    CHECK(colleague.body.position.z < 15);
}
}

namespace gunnery {
#include <manual/gunnery-1.cpp>
glm::vec3 lastShot{0.f};
void spawnBullet(const glm::vec3& /*origin*/, const glm::vec3& velocity) { lastShot = velocity; }

TEST_CASE("1.0: a Turret shoots at a standing target") {
    const wits::Target intruder{.id = 2, .position = {12, 0, 16}};
    wits::Scene scene;
    playFor(3, [&] {
        scene.update({&intruder, 1}, step);
        update(scene, step);
    });
    CHECK(wits::distance(lastShot, glm::vec3(30, 0, 40)) < 2);
}
}

namespace integration {
#include <manual/integration-1.cpp>
#include <manual/integration-3.cpp>
bool Level::lineOfSight(const glm::vec3& /*from*/, const glm::vec3& /*to*/) const { return true; }

TEST_CASE("1.0: a guard gives chase in the game's own world") {
    Level level{{{.id = 2, .position = {10, 0, 8}}}, wits::MeshNavigator{hall()}, {}, {}};
    example::Guard guard = guardAt({10, 0, 2});
    playFor(5, [&] { update(level, {&guard, 1}, step); });
    CHECK(wits::distance(guard.body.position, level.people[0].position) < 2);
}

TEST_CASE("1.0: a Fighter in centimetres is validated") {
    CHECK(fighterInCentimetres({}, 900));
    CHECK_FALSE(fighterInCentimetres({}, -900));
}
}

namespace navigation {
#include <manual/navigation-1.cpp>

TEST_CASE("1.0: a path goes round the wall") {
    // From (2, 2) to (9.7, 16.3), along the wall's end for 1.6 m, and down to (18, 2).
    CHECK(lengthRoundTheWall() == doctest::Approx(16.24 + 1.6 + 15.79).epsilon(0.02));
}
}

namespace saving {
#include <manual/saving-1.cpp>
#include <manual/saving-2.cpp>

TEST_CASE("1.0: a game is copied through its bytes") {
    const Game game{{guardAt({3, 0, 4})}, {}};
    Game copy;
    wits::Scene scene;
    REQUIRE(copyThroughBytes(game, copy));
    CHECK(frameHash(copy.guards, scene) == frameHash(game.guards, scene));
    CHECK(frameHash(copy.guards, scene) != frameHash({guardAt({4, 0, 3})}, scene));
}
}

namespace villager {
#include <manual/villager-1.cpp>
int greetings = 0;
void showGreeting(wits::PartOfDay /*partOfDay*/) { ++greetings; }
void animate(const wits::Pose& /*pose*/) {}

TEST_CASE("1.0: a Villager greets whoever talks to it") {
    example::Villager villager = example::makeVillager({.id = 1});
    update(villager, {0, 0, 1}, true, step);
    playFor(3, [&] { update(villager, {0, 0, 1}, false, step); });
    CHECK(greetings == 1);
}
}

} // namespace test::release
