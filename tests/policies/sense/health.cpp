#include <support/fight.hpp>

namespace test::health {
using namespace wits;
using doctest::Approx;

const glm::vec3 origin{0.f};

TEST_CASE("a hit costs hit points and shields from the next for half a second") {
    atEveryRate([](int hz) {
        Fight fight = biterAt(origin, hz);
        const Health& health = fight.agent.get<Health>();
        std::vector<Hurt> hurts;
        const auto note = [&](const Hurt& hurt) { hurts.push_back(hurt); };
        fight.strike(1);
        fight.strike(1);
        fight.run(0.4, note);
        CHECK(health.isInvulnerable());
        fight.strike(1);
        fight.run(0.1, note);
        fight.strike(0.5f);
        fight.tick(note);
        REQUIRE(hurts.size() == 2);
        CHECK(hurts[0].hitPointsLeft == 2);
        CHECK(hurts[1].hitPointsLeft == 1.5f);

        fight.agent.send(Heal{1});
        CHECK(health.hitPoints() == 2.5f);
        fight.agent.send(Heal{9});
        CHECK(health.hitPoints() == 3);
    });
}

TEST_CASE("a blow from outside the hurt arc neither hurts nor throws") {
    atEveryRate([](int hz) {
        for (const float degrees : {0.f, 118.f, -118.f, 122.f, -122.f, 180.f}) {
            Fight fight = biterAt(origin, hz);
            Health& health = fight.agent.get<Health>();
            health.config.hurtArc = fromDegrees(120);
            health.config.hurtArcYaw = halfTurn<>;
            fight.agent.send(Hit{7, yawed(forwardAxis(), fromDegrees(degrees))});
            bool deflected = false;
            fight.tick([&](const Deflected&) { deflected = true; });
            CHECK(deflected == (std::abs(degrees) < 120));
            CHECK(health.hitPoints() == (deflected ? 3 : 2));
            CHECK((fight.agent.stateName() == "hit") != deflected);
        }
    });
}

TEST_CASE("death comes once with the impulse of the last blow and is final") {
    atEveryRate([](int hz) {
        Fight fight = biterAt(origin, hz);
        Target& player = fight.addPlayer({0, 0, 2});
        fight.runUntil("attack");
        fight.agent.send(Hit{7, fight.agent.body.position + glm::vec3(2, 0, 0), {}, 5, 2});
        fight.strike(1);
        const glm::vec3 spot = player.position = fight.agent.body.position;
        std::vector<Died> deaths;
        for (int i = 0; i < 3; ++i) {
            fight.run(1, [&](const Died& death) { deaths.push_back(death); });
            fight.strike(1);
            fight.agent.send(Heal{});
        }
        REQUIRE(deaths.size() == 1);
        CHECK(distance(deaths[0].impulse, glm::vec3(-0.9397f, 0.342f, 0) * 220.f) < 0.1f);
        CHECK(fight.agent.get<Death>().isDead());
        CHECK(fight.states.ends_with("attack dead "));
        CHECK(fight.agent.body.position == spot);
        CHECK(fight.bites.empty());
        CHECK(fight.touches == 0);
    });
}

TEST_CASE("a host with its own health leaves Health out and sends Kill") {
    using Puppet = Agent<Sight, Hunt, Melee, Knockback, Death, FollowPath, Walk, Bite>;
    Fight<Puppet> fight{{60}, Puppet{{.id = 1}}};
    fight.strike(1000);
    fight.run(2);
    CHECK(fight.states == "hit returnHome idle ");
    fight.agent.send(Kill{{.attackerId = 7, .attackerPosition = {0, 0, 9}}});
    glm::vec3 impulse{0.f};
    fight.tick([&](const Died& death) { impulse = death.impulse; });
    CHECK(fight.reason == "killed by the host");
    CHECK(length(impulse) == Approx(110));
    CHECK(impulse.z < -100);
}

} // namespace test::health
