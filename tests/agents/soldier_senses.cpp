#include <doctest/doctest.h>
#include <support/firefight.hpp>

#include <set>

namespace test::soldier_senses {
using namespace wits;
using example::Soldier;

std::span<const Contact> contactsOf(const Soldier& soldier) {
    return soldier.get<Awareness>().publish().known;
}

bool isFighting(const Soldier& soldier, std::uint64_t id) {
    return soldier.percept().target && soldier.percept().target->id == id;
}

/// How long one who stands and looks along x takes to be sure of a dummy.
double timeToNotice(const glm::vec3& offset, int hz = 30, float speed = 0.f,
                    bool isCrouching = false) {
    Firefight fight{Tiles{60, 60}, hz};
    Soldier& soldier = fight.addSoldier({5, 0, 30});
    soldier.get<Investigate>().config.stareTime = 100.f;
    Target& dummy = fight.addDummy(soldier.body.position + offset);
    dummy.velocity = {speed, 0, 0};
    dummy.isCrouching = isCrouching;
    REQUIRE(fight.playUntil([&] { return isFighting(soldier, 100); }, 20));
    return fight.clock.time;
}

TEST_CASE("a soldier is slower to notice one who is far, aside, still or crouching") {
    const double plain = timeToNotice({20, 0, 0});
    CHECK(timeToNotice({6, 0, 0}) < plain / 2);
    CHECK(timeToNotice({10, 0, 17}) > plain * 1.15);
    CHECK(timeToNotice({20, 0, 0}, 30, 3.f) < plain / 2);
    CHECK(timeToNotice({20, 0, 0}, 30, 0.f, true) > plain * 1.5);
    for (const int hz : frameRates) CHECK(std::abs(timeToNotice({20, 0, 0}, hz) - plain) < 0.25);
}

TEST_CASE("a soldier who hears something looks, walks over, looks around and goes back") {
    Firefight fight{Tiles{30, 30}};
    Soldier& soldier = fight.addSoldier({15, 0, 15});
    const glm::vec3 noise{7, 0, 15};
    soldier.send(Noise{noise, 10.f, 55});
    fight.play(1.2);
    CHECK(soldier.stateName() == "suspicious");
    CHECK(contactsOf(soldier)[0].alertness == Alertness::suspicious);
    CHECK(forwardOf(soldier.body.rotation).x < -0.99f);
    REQUIRE(fight.playUntilState(0, "lookAround", 10));
    CHECK(distance(soldier.body.position, noise) < 2.f);
    fight.play(15);
    CHECK(soldier.stateName() == "post");
    CHECK(distance(soldier.body.position, {15, 0, 15}) < 0.3f);
    CHECK(contactsOf(soldier).empty());
    CHECK(fight.gunfire.shots == 0);
}

TEST_CASE(
    "a soldier senses nobody through a wall, however near, nor one who crouches behind a crate") {
    Firefight fight{Tiles{30, 30}.fill('#', 10, 0, 1, 15).fill('o', 14, 20)};
    fight.addSoldier({9.6f, 0, 5});
    fight.addSoldier({5, 0, 20.5f}).get<Awareness>().config.cone = fromDegrees(30);
    fight.addDummy({11.3f, 0, 5});
    fight.addDummy({15.4f, 0, 20.5f}).isCrouching = true;
    fight.play(10);
    for (const Soldier& soldier : fight.soldiers) CHECK(contactsOf(soldier).empty());
    fight.dummies[1].isCrouching = false;
    CHECK(fight.playUntil([&] { return isFighting(fight.soldiers[1], 101); }, 4));
}

TEST_CASE("a squad's tracks do not depend on where an enemy is that none of it has sensed") {
    const auto tracksWith = [](const std::vector<glm::vec3>& hidden) {
        // The room at the top has no door.
        Firefight fight{
            Tiles{50, 30}.fill('#', 0, 5, 50, 1).fill('#', 14, 12, 2, 3).fill('o', 16, 20, 1, 3)};
        for (const float z : {14.f, 17.f, 20.f}) fight.addSoldier({10, 0, z});
        fight.addDummy({30, 0, 17});
        for (const glm::vec3& position : hidden) fight.addDummy(position).velocity = {0.5f, 0, 0};
        std::vector<glm::vec3> tracks;
        while (fight.playsUntil(20)) {
            if (fight.clock.time > 10) fight.dummies[0].position = {45, 0, 2};
            for (const Soldier& soldier : fight.soldiers) tracks.push_back(soldier.body.position);
        }
        CHECK(fight.gunfire.shots > 20);
        return tracks;
    };
    const std::vector<glm::vec3> alone = tracksWith({});
    CHECK(tracksWith({{12, 0, 4.5f}}) == alone);
    CHECK(tracksWith({{3, 0, 1}, {20, 0, 4}, {22, 0, 2}, {30, 0, 3}}) == alone);
}

TEST_CASE("a crowd behind a wall does not blind a soldier to one in the open") {
    Firefight fight{Tiles{50, 30}.fill('#', 0, 8, 50, 1)};
    const Soldier& soldier = fight.addSoldier({5, 0, 10});
    fight.addDummy({25, 0, 18});
    Random random{1};
    for (int i = 0; i < 300; ++i) {
        const float x = random.between(6, 20);
        fight.addDummy({x, 0, random.between(1, 7)});
    }
    CHECK(fight.playUntil([&] { return isFighting(soldier, 100); }, 5));
}

TEST_CASE("of more enemies than it can keep in mind, a soldier keeps the near and the attacker") {
    Firefight fight{Tiles{50, 30}};
    Soldier& soldier = fight.addSoldier({5, 0, 15});
    soldier.get<Walk>().config.maxSpeed = 0.f;
    for (int i = 0; i < 8; ++i) fight.addDummy({30 - 3 * float(i), 0, 12 + float(i % 3) * 3});
    fight.play(4);
    const auto known = [&] {
        std::set<std::uint64_t> ids;
        for (const Contact& contact : contactsOf(soldier)) ids.insert(contact.id);
        return ids;
    };
    CHECK(known().size() == 5);
    for (const std::uint64_t id : {104U, 105U, 106U, 107U}) CHECK(known().contains(id));
    CHECK(isFighting(soldier, 107));
    soldier.send(Hit{.attackerId = 55, .attackerPosition = {1, 0, 15}, .attackerTeam = 1});
    CHECK(known().contains(55));
    CHECK(known().contains(107));
}

TEST_CASE("a soldier does not flit between equal threats") {
    Firefight fight{Tiles{40, 30}};
    const Soldier& soldier = fight.addSoldier({5, 0, 15});
    fight.addDummy({20, 0, 11});
    fight.addDummy({20, 0, 19});
    REQUIRE(fight.playUntil([&] { return soldier.percept().target.has_value(); }, 5));
    fight.play(1);
    const std::uint64_t first = soldier.percept().target->id;
    while (fight.playsUntil(15)) REQUIRE(isFighting(soldier, first));
}

TEST_CASE("a squad hears of an enemy after a delay, and of its death") {
    for (const int hz : {10, 60}) {
        Firefight fight{Tiles{40, 40}.fill('#', 0, 20, 30, 1), hz};
        const Soldier& spotter = fight.addSoldier({5, 0, 10});
        const Soldier& mate = fight.addSoldier({5, 0, 38});
        Soldier& stranger = fight.addSoldier({8, 0, 38});
        stranger.get<SquadMember>().config.squad = 1;
        fight.addDummy({20, 0, 10});
        REQUIRE(fight.playUntil([&] { return isFighting(spotter, 100); }, 5));
        const double spotted = fight.clock.time;
        REQUIRE(fight.playUntil([&] { return isFighting(mate, 100); }, 2));
        CHECK(fight.clock.time - spotted == doctest::Approx(0.8).epsilon(0.2));
        CHECK(mate.percept().age > 0.f);
        fight.dummies[0].isDead = true;
        fight.play(4);
        for (const Soldier& soldier : fight.soldiers) CHECK(soldier.stateName() == "post");
        CHECK(stranger.body.position == glm::vec3(8, 0, 38));
    }
}

TEST_CASE("soldiers follow the table of factions as it changes, and a change of team") {
    Firefight fight{Tiles{30, 30}};
    Soldier& ours = fight.addSoldier({5, 0, 15});
    Soldier& theirs = fight.addSoldier({15, 0, 15}, {-1, 0, 0}, 1);
    for (Soldier& soldier : fight.soldiers) soldier.get<Health>().config.hitPoints = 1000.f;
    fight.field.state().factions.setMutual(0, 1, Relation::neutral);
    fight.play(5);
    CHECK(fight.gunfire.shots == 0);

    fight.field.state().factions.set(0, 1, Relation::hostile);
    fight.play(5);
    CHECK(theirs.get<Health>().hitPoints() < 1000.f);
    CHECK(ours.get<Health>().hitPoints() == 1000.f);

    ours.setTeam(1);
    fight.play(0.2);
    const int shots = fight.gunfire.shots;
    fight.play(5);
    CHECK(fight.gunfire.shots == shots);
    CHECK(ours.stateName() == "post");
}

} // namespace test::soldier_senses
