#include <wits/policies/sense/nearest_target.hpp>

#include <support/fight.hpp>

namespace test::melee {
using namespace wits;

/// It senses through walls and floors, so that only the attack's own tests can stop it.
using Snapper = Agent<NearestTarget, Melee, Knockback, Walk, Bite, ContactDamage>;

Fight<Snapper> facing(const glm::vec3& player, int hz, const Scene& scene = {}) {
    Fight<Snapper> fight{{hz}, Snapper{{.id = 1}}, scene};
    fight.addPlayer(player);
    return fight;
}

TEST_CASE("an attack winds up then lunges then recovers and lands once in its window") {
    atEveryRate([](int hz) {
        Fight fight = facing({0, 0, 2.9f}, hz);
        int started = 0;
        fight.run(0.45, [&](const AttackStarted&) { ++started; });
        CHECK(started == 1);
        CHECK(fight.agent.get<Melee>().phase() == AttackPhase::windUp);
        CHECK(fight.agent.body.position == glm::vec3(0));
        while (fight.bites.empty() && fight.clock.time < 2) fight.tick();
        CHECK(fight.clock.time >= 0.57 * 1.2);
        CHECK(fight.clock.time <= 0.74 * 1.2 + fight.frame());
        fight.run(1.1 - fight.clock.time);
        CHECK(fight.agent.get<Melee>().phase() == AttackPhase::recovery);
        CHECK(fight.agent.body.position.z == doctest::Approx(2.1).epsilon(1e-3));
        CHECK(fight.bites.size() == 1);
        CHECK(fight.touches == 0);

        fight.run(19.9 - fight.clock.time);
        CHECK(fight.bites.size() == 10);
    });
}

TEST_CASE("an attack keeps its heading so a sidestep dodges it") {
    atEveryRate([](int hz) {
        Fight fight = facing({0, 0, 2}, hz);
        fight.run(0.3);
        fight.targets[0].position.x = 1;
        fight.run(0.9);
        CHECK(fight.bites.empty());
        CHECK(distance(fight.agent.body.position, {0, 0, 2.6f}) < 1e-3f);
    });
}

TEST_CASE("the bite is a sphere of 0.42 m swept while it is live") {
    atEveryRate([](int hz) {
        const auto catches = [&](float gap, float crossingTime) {
            Fight fight = facing({0, 0, 2}, hz);
            fight.agent.get<Melee>().config.lungeDistance = 0;
            fight.tick();
            const float ahead = crossingTime - static_cast<float>(fight.clock.time);
            fight.targets[0].position = {-30 * ahead, 0, 0.5f + 0.3f + gap};
            fight.targets[0].velocity = {30, 0, 0};
            fight.run(1);
            return fight.bites.size() == 1;
        };
        CHECK(catches(0.41f, 0.75f));
        CHECK_FALSE(catches(0.43f, 0.75f));
        CHECK(catches(0.41f, 0.69f));
        CHECK_FALSE(catches(0.41f, 0.67f));
        CHECK(catches(0.41f, 0.88f));
        CHECK_FALSE(catches(0.41f, 0.899f));
    });
}

TEST_CASE("a window of 0.1 s gives exactly one hit at steps of 0.001 and 0.2") {
    for (const int hz : {1000, 5}) {
        Fight fight = facing({0, 0, 2}, hz);
        Melee::Config& melee = fight.agent.get<Melee>().config;
        melee.duration = 1;
        melee.liveFrom = 0.65f;
        melee.liveTo = 0.75f;
        fight.run(1.6);
        CHECK(fight.bites.size() == 1);
    }
}

TEST_CASE("a stun cancels the attack and none starts while it lasts") {
    atEveryRate([](int hz) {
        Fight fight = facing({0, 0, 1}, hz);
        fight.agent.get<Knockback>().config.stunTime = 2;
        fight.run(0.5);
        fight.agent.send(Hit{.strength = 0});
        fight.run(1.9);
        CHECK(fight.bites.empty());
        CHECK(fight.states == "hit ");
        fight.run(1.5);
        CHECK(fight.bites.size() == 1);
    });
}

TEST_CASE("repeated hits cannot stun for ever") {
    atEveryRate([](int hz) {
        for (const double interval : {0.1, 0.45, 0.7, 1.1}) {
            CAPTURE(interval);
            Fight fight = facing({0, 0, 1}, hz);
            while (fight.clock.time < 7) {
                fight.agent.send(Hit{.strength = 0});
                fight.run(interval);
            }
            CHECK_FALSE(fight.bites.empty());
        }
    });
}

TEST_CASE("no bite goes through a shut door or a floor but a wall behind is no cover") {
    const NavMesh house = meshOfRamps({{{-1, 0, -2}, {1, 0, 3}}, {{-1, 3, -2}, {1, 3, 3}}},
                                      {.doors = {{{-1, 0, 0.3f}, {1, 0, 0.3f}, 0.2f}}});
    atEveryRate([&](int hz) {
        const auto harm = [&](const glm::vec3& player, DoorStatus door) {
            Fight fight = facing(player, hz, Scene{house});
            fight.agent.get<Melee>().config.range = 4;
            fight.scene.doors().set(0, door);
            fight.run(1.5);
            return static_cast<int>(fight.bites.size()) + fight.touches;
        };
        CHECK(harm({0, 0, 0.6f}, DoorStatus::open) > 0);
        CHECK(harm({0, 0, 0.6f}, DoorStatus::shut) == 0);
        CHECK(harm({0, 3, 0.1f}, DoorStatus::open) == 0);
        CHECK(harm({0, 0, 2.99f}, DoorStatus::open) == 1);
    });
}

TEST_CASE("a bite takes an enemy that steps in the way and spares a friend") {
    atEveryRate([](int hz) {
        for (const Team team : {0U, 1U}) {
            Fight fight = facing({0, 0, 2.9f}, hz);
            fight.tick();
            fight.targets.push_back({.id = 7, .position = {0.3f, 0, 1.8f}, .team = team});
            fight.targets[0].position.x = team == 0 ? 0.f : 9.f;
            fight.run(1);
            REQUIRE(fight.bites.size() == 1);
            CHECK(fight.bites[0].targetId == (team == 0 ? 100 : 7));
        }
    });
}

TEST_CASE("the host's animation may drive the lunge and the window") {
    atEveryRate([](int hz) {
        Fight fight = facing({0, 0, 2.9f}, hz);
        fight.agent.get<Melee>().config.followsAnimation = true;
        fight.agent.get<Melee>().config.lungeDistance = 0;
        fight.run(2);
        CHECK(fight.agent.get<Melee>().phase() == AttackPhase::windUp);
        CHECK(fight.agent.body.position == glm::vec3(0));

        fight.agent.send(AttackCue{AttackPhase::live});
        fight.agent.body.position.z = 4.5f; // root motion, right through the target
        fight.agent.send(AttackCue{AttackPhase::recovery});
        fight.run(0.3);
        CHECK(fight.bites.size() == 1);
        fight.agent.send(AttackCue{AttackPhase::none});
        fight.tick();
        CHECK(fight.agent.get<Melee>().phase() == AttackPhase::none);

        fight.run(6.2); // the next attack gets no cue
        CHECK(fight.agent.get<Melee>().phase() == AttackPhase::none);
        CHECK(fight.bites.size() == 1);
    });
}

TEST_CASE("a teleport in mid-attack does not bite along the way") {
    Fight fight = facing({0, 0, 2.9f}, 60);
    fight.run(0.7);
    fight.agent.body.position.z = 30;
    fight.run(0.4);
    CHECK(fight.bites.empty());
}

TEST_CASE("touching it hurts once a second outside an attack") {
    atEveryRate([](int hz) {
        const auto touches = [&](const glm::vec3& player, Team team) {
            Fight fight = facing(player, hz);
            fight.targets[0].team = team;
            fight.agent.get<Melee>().config.range = 0;
            fight.run(4.5, [&](const ContactMade& event) { CHECK(event.targetId == 100); });
            return fight.touches;
        };
        CHECK(touches({0.69f, 0, 0}, 1) == 5);
        CHECK(touches({0.71f, 0, 0}, 1) == 0);
        CHECK(touches({0.5f, 0, 0}, 0) == 0);

        Fight attacking = facing({0.5f, 0, 0}, hz);
        attacking.run(1.1);
        CHECK(attacking.touches == 0);
    });
}

} // namespace test::melee
