#include <wits/host/lockstep.hpp>
#include <wits/host/save.hpp>
#include <wits/policies/act/gimbal.hpp>
#include <wits/policies/act/gun.hpp>
#include <wits/policies/decide/chase_and_patrol.hpp>
#include <wits/policies/decide/keep_distance.hpp>
#include <wits/policies/decide/lead_aim.hpp>

#include <support/fight.hpp>

namespace test::biter {
using namespace wits;

static_assert(std::is_trivially_copyable_v<example::Biter> && sizeof(example::Biter) < 1280);

const glm::vec3 origin{0.f};

TEST_CASE("a biter spots then chases then bites and goes home when its prey is gone") {
    atEveryRate([](int hz) {
        Fight fight = biterAt(origin, hz);
        fight.run(1);
        CHECK(fight.agent.stateName() == "idle");
        fight.addPlayer({10, 0, 0});
        CHECK(fight.runUntil("spotted") <= fight.frame());
        CHECK(std::abs(fight.runUntil("chase") - 0.5) <= fight.frame());
        CHECK(distance(fight.agent.body.position, origin) < 0.3f);
        CHECK(forwardOf(fight.agent.body.rotation).x > 0.99f);

        fight.runUntil("attack");
        const float gap = distance(fight.agent.body.position, {10, 0, 0});
        CHECK((gap > 2.5f && gap < 3.f));
        fight.runUntil("chase");
        REQUIRE(fight.bites.size() == 1);
        CHECK(fight.bites[0].targetId == fight.playerId);
        CHECK(fight.bites[0].hit.attackerId == 1);

        fight.targets.clear();
        fight.runUntil("idle");
        fight.run(1);
        CHECK(fight.states == "spotted chase attack chase returnHome idle ");
        CHECK(distance(fight.agent.body.position, origin) <= 0.3f);
        CHECK(forwardOf(fight.agent.body.rotation).z > 0.99f);
        CHECK(fight.touches == 0);
    });
}

TEST_CASE("a biter sees 15 m over 270 degrees within 1 m of its own height") {
    atEveryRate([](int hz) {
        const auto notices = [&](float range, float degrees, float height) {
            Fight fight = biterAt(origin, hz);
            fight.addPlayer(withHeight(yawed(forwardAxis() * range, fromDegrees(degrees)), height));
            fight.run(0.2);
            return fight.agent.stateName() == "spotted";
        };
        CHECK(notices(14.9f, 0, 0));
        CHECK_FALSE(notices(15.1f, 0, 0));
        CHECK(notices(5, -133, 0));
        CHECK_FALSE(notices(5, 137, 0));
        CHECK_FALSE(notices(1, 180, 0));
        CHECK(notices(5, 0, -0.9f));
        CHECK_FALSE(notices(5, 0, 1.1f));
    });
}

TEST_CASE("a biter says how it lost its prey") {
    const auto reasonAfter = [](auto&& escape) {
        Fight fight = biterAt(origin, 60);
        Target& player = fight.addPlayer({0, 0, 12});
        fight.runUntil("chase");
        escape(player);
        SightFailure cause = SightFailure::none;
        for (int i = 0; i < 600 && fight.agent.stateName() != "returnHome"; ++i) {
            fight.tick([&](const TargetLost& lost) { cause = lost.cause; });
        }
        return std::pair{cause, fight.reason};
    };
    using Loss = std::pair<SightFailure, std::string>;
    CHECK(reasonAfter([](Target& player) { player.velocity.z = 20; }) ==
          Loss{SightFailure::outOfRange, "lost the target: out of range"});
    CHECK(reasonAfter([](Target& player) { player.position.z = -12; }) ==
          Loss{SightFailure::outsideCone, "lost the target: outside the cone"});
    CHECK(reasonAfter([](Target& player) { player.team = 0; }) ==
          Loss{SightFailure::gone, "lost the target: gone, or no longer hostile"});
}

TEST_CASE("a biter bites or goes home whatever the height of the crate that its prey climbs") {
    const NavMesh floor = meshOfRamps({{{-9, 0, -9}, {9, 0, 20}}});
    atEveryRate([&](int hz) {
        for (const float height : {0.5f, 0.9f, 1.1f, 1.5f, 1.9f, 2.1f, 4.f}) {
            CAPTURE(height);
            Fight fight = biterAt(origin, hz, floor);
            Target& player = fight.addPlayer({0, 0, 10});
            fight.runUntil("chase");
            player.position.y = height;
            fight.run(12);
            CHECK((height < 1 ? !fight.bites.empty() : fight.agent.stateName() == "idle"));
        }
    });
}

/// Never stops running and shooting.
struct Rampage {
    void decide(const auto& context, const Percept& /*percept*/, Intent& intent) const {
        context.explain("raging");
        intent.velocity = glm::vec3(1, 0, 0);
        intent.aim = Aim{.fire = true};
    }
};

TEST_CASE("a state added last overrules neither a knockback nor death") {
    Fight<example::Biter::With<Rampage>> fight{{60}, {}};
    fight.run(1);
    fight.strike();
    fight.run(0.1);
    CHECK(fight.reason == "struck");
    fight.runUntil("Rampage");
    fight.agent.send(Kill{});
    const glm::vec3 grave = fight.agent.body.position;
    fight.run(2);
    CHECK(fight.states == "Rampage hit Rampage dead ");
    CHECK(fight.reason == "killed by the host");
    CHECK(fight.agent.body.position == grave);
    CHECK_FALSE(fight.agent.intent().aim);
}

TEST_CASE("a biter forgets after 3 s and never tracks through a wall") {
    const NavMesh rooms = meshOfRamps({{{-9, 0, -2}, {9, 0, 12}}, {{-9, 0, 13}, {9, 0, 20}}});
    atEveryRate([&](int hz) {
        const auto endWithPlayerAt = [&](float x) {
            Fight fight = biterAt(origin, hz, rooms);
            Target& player = fight.addPlayer({0, 0, 11.5f});
            fight.runUntil("chase");
            player.position = {x, 0, 13.2f};
            CHECK(std::abs(fight.runUntil("returnHome") - 3) <= 2 * fight.frame());
            CHECK(fight.reason == "lost the target: no line of sight");
            CHECK(fight.bites.empty());
            return fight.agent.body.position;
        };
        const glm::vec3 end = endWithPlayerAt(0);
        CHECK(end == endWithPlayerAt(-6));
        CHECK(end.z > 10);
    });
}

TEST_CASE("a biter gives up on a target across a pit until that target moves") {
    struct OpenView : Scene {
        using Scene::Scene;
        static bool lineOfSight(const glm::vec3&, const glm::vec3&) { return true; }
    };
    const NavMesh banks = meshOfRamps({{{-9, 0, -2}, {9, 0, 6}}, {{-9, 0, 8}, {9, 0, 20}}});
    atEveryRate([&](int hz) {
        OpenView world{banks};
        example::Biter biter = biterAt(origin, hz).agent;
        Target player{.id = 100, .position = {0, 0, 8.2f}};
        std::string log;
        Clock clock{hz};
        const auto runTo = [&](double time) {
            while (clock.runsUntil(time)) {
                world.update({&player, 1}, clock.deltaTime);
                biter.tick(world, clock.deltaTime, [&](const StateChanged& change) {
                    log +=
                        std::string(change.to == "returnHome" ? change.reason : change.to) + ", ";
                });
            }
        };
        runTo(14);
        CHECK(log == "spotted, chase, the target is unreachable, idle, ");
        player.position.z = 5;
        runTo(14.2);
        CHECK(biter.stateName() == "spotted");
    });
}

TEST_CASE("a teleported biter walks home and retries a home that is cut off without flicker") {
    const NavMesh banks = meshOfRamps({{{-9, 0, -2}, {9, 0, 6}}, {{-9, 0, 8}, {9, 0, 20}}});
    atEveryRate([&](int hz) {
        Fight fight = biterAt(origin, hz, banks);
        fight.agent.body.position = {0, 0, 10};
        fight.run(14);
        CHECK(fight.states == "returnHome idle ");
        CHECK(fight.reason == "cannot reach home");
        fight.agent.body.position = {4, 0, 0};
        fight.run(6);
        CHECK(fight.states == "returnHome idle returnHome idle ");
        CHECK(distance(fight.agent.body.position, origin) <= 0.3f);
    });
}

TEST_CASE("a biter struck from behind turns on its attacker") {
    atEveryRate([](int hz) {
        Fight fight = biterAt(origin, hz);
        fight.addPlayer({0, 0, -1});
        fight.run(0.5);
        fight.strike(1);
        fight.run(4);
        CHECK(fight.states.starts_with("hit "));
        CHECK_FALSE(fight.bites.empty());
    });
}

TEST_CASE("a biter follows a runner up a ramp and round a corner") {
    const NavMesh level = meshOfRamps(
        {{{-2, 0, -2}, {2, 0, 6}}, {{-2, 0, 6}, {2, 3, 12}}, {{-2, 3, 12}, {14, 3, 16}}});
    atEveryRate([&](int hz) {
        Fight fight = biterAt(origin, hz, level);
        glm::vec3& player = fight.addPlayer({0, 0, 5}).position;
        while (fight.clock.time < 14) {
            const glm::vec3 goal = player.z < 14 ? glm::vec3(0, 0, 14) : glm::vec3(10, 0, 14);
            player = moveTowards(flattened(player), goal, 3 * fight.clock.deltaTime);
            player.y = clamped((player.z - 6) / 2, 0.f, 3.f);
            fight.tick();
            const glm::vec3 at = fight.agent.body.position;
            REQUIRE(std::abs(at.y - clamped((at.z - 6) / 2, 0.f, 3.f)) < 0.01f);
        }
        CHECK_MESSAGE(fight.bites.size() >= 2, fight.states);
        CHECK(fight.states.find("returnHome") == std::string::npos);
    });
}

TEST_CASE("a biter saved at any frame of a fight carries on bit for bit") {
    Fight straight = biterAt(origin, 30);
    Fight reloaded = biterAt(origin, 30);
    for (Fight<>* fight : {&straight, &reloaded}) fight->addPlayer({1, 0, 6});
    for (int frame = 0; frame < 200; ++frame) {
        for (Fight<>* fight : {&straight, &reloaded}) {
            if (frame == 90 || frame == 180) fight->strike(2);
            fight->tick();
        }
        const auto bytes = save(reloaded.agent);
        REQUIRE_MESSAGE(bytes, bytes.error().message);
        reloaded.agent = {};
        REQUIRE(load(*bytes, reloaded.agent));
        REQUIRE(stateHash(reloaded.agent) == stateHash(straight.agent));
    }
    CHECK(straight.bites.size() >= 1);
    CHECK(reloaded.states == straight.states);
    CHECK(reloaded.agent.stateName() == "dead");
}

TEST_CASE("a biter that thinks seldom still bites once an attack and is thrown as far") {
    atEveryRate([](int hz) {
        Fight fight = biterAt(origin, hz);
        fight.agent.setThinkInterval(0.2f);
        fight.addPlayer({0, 0, 6});
        fight.runUntil("attack");
        fight.runUntil("chase");
        CHECK(fight.bites.size() == 1);
        fight.run(0.3);
        const glm::vec3 before = fight.agent.body.position;
        fight.strike();
        fight.run(0.5);
        CHECK(distance(fight.agent.body.position, before) == doctest::Approx(1.189).epsilon(0.01));
    });
}

TEST_CASE("a biter draws its home and its place and its live bite") {
    struct Canvas {
        std::vector<std::pair<Mark, glm::vec3>> ends;
        void line(const glm::vec3&, const glm::vec3& to, Mark mark) { ends.emplace_back(mark, to); }
        void label(const glm::vec3&, std::string_view, Mark) {}
        int circled(Mark mark, const glm::vec3& centre, float radius) const {
            int count = 0;
            for (const auto& end : ends) {
                count +=
                    end.first == mark && std::abs(distance(end.second, centre) - radius) < 1e-3f;
            }
            return count;
        }
    } canvas;
    Fight fight = biterAt(origin, 60);
    fight.addPlayer({0, 0, 6});
    fight.runUntil("attack");
    fight.run(0.8);
    fight.agent.draw(canvas);
    CHECK(canvas.circled(Mark::boundary, origin, 0.3f) > 12);
    CHECK(canvas.circled(Mark::attack, {0, 0, 3.3f}, 0.3f) > 12);
    CHECK(canvas.circled(Mark::attack, fight.agent.body.position + glm::vec3(0, 0.5f, 0.5f),
                         0.42f) > 12);
}

TEST_CASE("a guard that bites is one line of composition") {
    using Hound = Agent<Sight, ChaseAndPatrol, Melee, FollowPath, Walk, Bite>;
    atEveryRate([](int hz) {
        Fight<Hound> fight{{hz}, Hound{{.id = 1}}};
        const std::vector<glm::vec3> waypoints{{0, 0, 0}, {0, 0, 6}};
        fight.agent.get<ChaseAndPatrol>().setWaypoints(waypoints);
        fight.addPlayer({2, 0, 9});
        fight.run(9);
        CHECK(fight.bites.size() >= 3);
        fight.targets.clear();
        fight.runUntil("patrol");

        fight.addPlayer(fight.agent.body.position + upAxis() * 1.8f); // just too high to bite
        fight.runUntil("chase");
        fight.runUntil("patrol");
    });
}

TEST_CASE("a walker that keeps its distance and leads its shots is one line of composition") {
    using Archer = Agent<Sight, Hunt, KeepDistance, LeadAim, FollowPath, Walk, Gimbal, Gun>;
    atEveryRate([](int hz) {
        Fight<Archer> fight{{hz}, Archer{{.id = 1}}};
        Target& player = fight.addPlayer({0, 0, 14});
        fight.runUntil("standOff");
        player.velocity = {0.3f, 0, -2};
        int shots = 0;
        const auto flyShot = [&](const Fired& shot) {
            const glm::vec3 closing = withLength(shot.velocity - player.velocity, 1.f);
            CHECK(length(perpendicularPart(player.position - shot.origin, closing)) < 0.3f);
            ++shots;
        };
        for (const double end = fight.clock.time + 8; fight.clock.time < end;) {
            fight.tick(flyShot);
            REQUIRE(distance(fight.agent.body.position, player.position) > 4.5f);
        }
        CHECK(shots >= 12);
        CHECK(fight.states.starts_with("spotted chase standOff backOff "));
        player.velocity = {0, 0, 3};
        fight.runUntil("chase");
        CHECK(fight.reason == "the target is too far");
    });
}

} // namespace test::biter
