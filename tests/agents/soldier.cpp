#include <wits/agent/policy_order.hpp>
#include <wits/host/validate.hpp>

#include <doctest/doctest.h>
#include <support/firefight.hpp>
#include <support/yard.hpp>
#include <wits/policies/decide/flank.hpp>

namespace test::soldier {
using namespace wits;
using example::Soldier;

static_assert(std::is_trivially_copyable_v<Soldier> && sizeof(Soldier) < 2048);
static_assert(checkPolicyOrder<Soldier>());

bool sees(const auto& fight, const glm::vec3& eyesFeet, const auto& soldier) {
    const float head = soldier.asTarget().isCrouching ? 1.f : 1.6f;
    return fight.field.lineOfSight(eyesFeet + glm::vec3(0, 1.6f, 0),
                                   soldier.body.position + glm::vec3(0, head, 0));
}

std::size_t claimCount(Firefight& fight) { return fight.field.state().claims.size(); }

TEST_CASE("a soldier leans or rises from cover to fire, and reloads out of sight") {
    for (const char tile : {'#', 'o'}) {
        for (const int hz : {10, 60}) {
            CAPTURE(tile);
            CAPTURE(hz);
            Firefight fight{Tiles{40, 30}.fill(tile, 12, 17, 1, 3), hz};
            const Soldier& soldier = fight.addSoldier({9, 0, 14});
            const glm::vec3 enemy = fight.addDummy({27, 0, 17}).position;
            CHECK(static_cast<bool>(validate(soldier)));
            REQUIRE(fight.playUntilState(0, "peek", 8));
            CHECK(soldier.get<TakeCover>().spot()->isLow == (tile == 'o'));
            double reloading = 0;
            double hidden = 0;
            while (fight.playsUntil(30)) {
                if (!soldier.get<Gun>().isReloading()) continue;
                reloading += double(fight.clock.deltaTime);
                hidden += sees(fight, enemy, soldier) ? 0 : double(fight.clock.deltaTime);
            }
            CHECK(fight.gunfire.shots >= 36);
            CHECK(reloading > 6);
            CHECK(hidden > 0.8 * reloading);
        }
    }
}

TEST_CASE("a soldier leaves cover that has been flanked, and shows why each point was rejected") {
    Firefight fight{Tiles{40, 40}.fill('#', 18, 18, 3, 3)};
    const Soldier& soldier = fight.addSoldier({15, 0, 16});
    fight.addDummy({33, 0, 17});
    REQUIRE(fight.playUntilState(0, "peek", 8));
    Sketch sketch;
    soldier.draw(sketch);
    CHECK(sketch.labels.find_first_of("0123456789") != std::string::npos);

    const glm::vec3 flanker = fight.addDummy({8, 0, 8}).position;
    REQUIRE(fight.field.lineOfSight(flanker + upAxis(),
                                    soldier.get<TakeCover>().spot()->position + upAxis()));
    fight.soldiers[0].send(Hit{.attackerId = 101, .attackerPosition = flanker});
    fight.dummies[0].isDead = true;
    fight.play(4);
    REQUIRE(soldier.get<TakeCover>().spot());
    CHECK_FALSE(fight.field.lineOfSight(flanker + upAxis(),
                                        soldier.get<TakeCover>().spot()->position + upAxis()));
}

TEST_CASE(
    "soldiers never share a spot, and no claim or squad outlasts those who die or are deleted") {
    Firefight fight{Tiles{40, 30}.fill('o', 12, 10).fill('o', 12, 15).fill('#', 12, 19, 1, 2)};
    for (const float z : {11.f, 13.f, 14.f, 16.f, 18.f}) fight.addSoldier({8, 0, z});
    fight.addDummy({26, 0, 15});
    int mostInCover = 0;
    while (fight.playsUntil(15)) {
        std::vector<glm::vec3> spots;
        for (const Soldier& soldier : fight.soldiers) {
            if (soldier.stateName() != "peek" && soldier.stateName() != "hide") continue;
            for (const glm::vec3& other : spots)
                REQUIRE(distance(other, soldier.get<TakeCover>().spot()->position) > 1.f);
            spots.push_back(soldier.get<TakeCover>().spot()->position);
        }
        mostInCover = greater(mostInCover, int(spots.size()));
    }
    CHECK(mostInCover >= 3);
    CHECK(claimCount(fight) >= 2);
    fight.soldiers.resize(2);
    for (Soldier& soldier : fight.soldiers) soldier.send(Kill{});
    fight.play(1);
    CHECK(claimCount(fight) == 0);
    CHECK(fight.field.state().squads.find({}) == nullptr);
}

TEST_CASE("with no cover a soldier fights on, and strafes while it faces the enemy") {
    Firefight fight{Tiles{60, 60}};
    const Soldier& soldier = fight.addSoldier({20, 0, 30});
    const glm::vec3 enemy = fight.addDummy({35, 0, 30}).position;
    REQUIRE(fight.playUntilState(0, "strafe", 5));
    float sideways = 0.f;
    while (fight.playsUntil(15)) {
        const glm::vec3 ahead = directionOr(enemy - soldier.body.position, forwardAxis());
        REQUIRE(angleBetween(forwardOf(soldier.body.rotation), ahead) < 0.1f);
        sideways += length(perpendicularPart(soldier.body.velocity, ahead)) * fight.clock.deltaTime;
    }
    CHECK(sideways > 15.f);
    CHECK(fight.gunfire.shots >= 24);
}

TEST_CASE("a soldier who is pressed gives ground as far as a corner, and there stands and fights") {
    for (const int hz : {10, 60, 240}) {
        CAPTURE(hz);
        Firefight fight{Tiles{3, 3}, hz};
        const Soldier& soldier = fight.addSoldier({1.3f, 0, 0.9f});
        fight.addDummy({2.4f, 0, 2.4f});
        fight.play(4);
        CHECK(length(soldier.body.position) < 0.5f);
        const auto shotsBefore = fight.gunfire.shots;
        while (fight.playsUntil(10)) {
            REQUIRE(soldier.stateName() == "strafe");
            REQUIRE(length(*soldier.intent().velocity) < 0.05f); // or a host would animate a run
        }
        CHECK(fight.gunfire.shots > shotsBefore);
    }
}

TEST_CASE(
    "a soldier holds fire for a friend before or behind the enemy, but not one behind a wall") {
    const auto shotsWith = [](const glm::vec3& bystander) {
        Firefight fight{Tiles{40, 30}.fill('#', 30, 0, 1, 30)};
        fight.addSoldier({5, 0, 15}).get<Walk>().config.maxSpeed = 0.f;
        fight.addDummy({15, 0, 15});
        fight.addDummy(bystander, 2);
        fight.field.state().factions.set(0, 2, Relation::neutral);
        fight.play(5);
        return fight.gunfire.shots;
    };
    CHECK(shotsWith({10, 0, 15.3f}) == 0);
    CHECK(shotsWith({25, 0, 16}) == 0);
    CHECK(shotsWith({10, 0, 17}) > 5);
    CHECK(shotsWith({3, 0, 15}) > 5);
    CHECK(shotsWith({33, 0, 15}) > 5);
}

TEST_CASE("in drawn melees no shot goes through a friend, and one side wins") {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        Random random{seed};
        Firefight fight{
            Tiles{30, 20}.fill('#', 14, 4, 2, 3).fill('o', 10, 12, 1, 2).fill('o', 20, 9),
            frameRates[seed % 3]};
        for (Team i = 0; i < 12; ++i) {
            const float x = random.between(1, 8);
            fight.addSoldier({i % 2 == 0 ? x : 30 - x, 0, 1.5f + 1.5f * float(i)},
                             {i % 2 == 0 ? 1 : -1, 0, 0}, i % 2);
        }
        const auto isOver = [&] {
            return fight.clock.time > 1 && (fight.field.state().squads.find({0}) == nullptr ||
                                            fight.field.state().squads.find({1}) == nullptr);
        };
        CHECK(fight.playUntil(isOver, 90));
        CHECK(fight.gunfire.hits >= 60);
        CHECK(fight.gunfire.friendlyHits == 0);
    }
}

TEST_CASE("a soldier fires for a moment at where the enemy vanished, and keeps shots in hand") {
    Firefight fight{Tiles{40, 30}.fill('o', 20, 14, 1, 3)};
    Soldier& soldier = fight.addSoldier({5, 0, 15.5f});
    soldier.get<Walk>().config.maxSpeed = 0.f;
    soldier.get<Gun>().config.magazine = 30;
    fight.addDummy({21.4f, 0, 15.5f});
    REQUIRE(fight.playUntil([&] { return fight.gunfire.shots > 0; }, 6));
    fight.dummies[0].isCrouching = true;
    fight.play(2.6);
    const int shots = fight.gunfire.shots;
    CHECK(shots > 6);
    CHECK(soldier.get<Gun>().shotsLeft() >= 18);
    fight.play(6);
    CHECK(fight.gunfire.shots == shots);
    fight.play(1);
    CHECK(soldier.get<Gun>().shotsLeft() == 30);
}

TEST_CASE("one soldier at a time goes round a dug-in enemy, mostly out of its sight") {
    // A lane runs beside the yard, and opens into it level with the enemy.
    using Flanker = Soldier::WithBefore<Death, Flank>;
    FirefightOf<Flanker> fight{Tiles{40, 24}
                                   .fill('#', 10, 6, 16, 1)
                                   .fill('o', 11, 12)
                                   .fill('o', 11, 17)
                                   .fill('#', 8, 8, 3, 1)};
    for (const float z : {10.f, 13.f, 17.f}) fight.addSoldier({8, 0, z});
    const glm::vec3 enemy = fight.addDummy({29, 0, 14}).position;
    double flanking = 0;
    double seen = 0;
    const auto hasComeRound = [&] {
        int flankers = 0;
        for (const Flanker& soldier : fight.soldiers) {
            if (soldier.body.position.x > 22) return true;
            if (soldier.stateName() != "flank") continue;
            ++flankers;
            flanking += 1;
            seen += sees(fight, enemy, soldier) ? 1 : 0;
        }
        CHECK(flankers <= 1);
        return false;
    };
    REQUIRE(fight.playUntil(hasComeRound, 40));
    CHECK(flanking > 60);
    CHECK(seen < 0.4 * flanking);
}

TEST_CASE(
    "a squad searches different places for a lost enemy, finds it, or goes back to its posts") {
    for (const bool staysOnMap : {true, false}) {
        Tiles tiles{44, 40};
        for (std::size_t x = 16; x < 40; x += 7) {
            for (std::size_t z = 3; z < 36; z += 7) tiles.fill('#', x, z, 4, 4);
        }
        Firefight fight{tiles.fill('#', 40, 36, 1, 4).fill('#', 40, 36, 4, 1)};
        for (const float z : {18.f, 20.f, 22.f})
            fight.addSoldier({4, 0, z}).get<Awareness>().config.range = 14.f;
        fight.addDummy({14, 0, 22});
        REQUIRE(fight.playUntil([&] { return fight.gunfire.shots > 0; }, 5));
        fight.dummies[0].position = staysOnMap ? glm::vec3(27.5f, 0, 33) : glm::vec3(42, 0, 38);
        fight.play(9);
        const auto isFound = [&] {
            return std::ranges::any_of(fight.soldiers, [](const Soldier& each) {
                return each.percept().target && each.percept().age == 0.f;
            });
        };
        if (staysOnMap) {
            CHECK(fight.playUntil(isFound, 50));
            continue;
        }
        for (std::size_t i = 0; i < 3; ++i) {
            REQUIRE(fight.soldiers[i].stateName() == "manhunt");
            CHECK(distance(fight.soldiers[i].intent().destination->position,
                           fight.soldiers[(i + 1) % 3].intent().destination->position) > 3.f);
        }
        fight.play(95);
        for (const Soldier& soldier : fight.soldiers) CHECK(soldier.body.position.x < 4.5f);
        CHECK(fight.field.state().manhunts.find(0, 100) == nullptr);
    }
}

TEST_CASE("when a fight is over, a soldier searches for the enemy that it lost before it") {
    Firefight fight{Tiles{40, 30}.fill('#', 24, 0, 1, 24)};
    const Soldier& soldier = fight.addSoldier({8, 0, 12});
    fight.addDummy({20, 0, 8});
    fight.addDummy({18, 0, 16});
    fight.play(3);
    fight.dummies[0].position = {34, 0, 3};
    fight.play(5);
    fight.dummies[1].isDead = true;
    const auto hasFound = [&] {
        const Percept& percept = soldier.percept();
        return percept.target && percept.target->id == 100 && percept.age == 0.f;
    };
    CHECK(fight.playUntil(hasFound, 50));
}

} // namespace test::soldier
