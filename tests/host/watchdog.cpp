#include <agents/ace.hpp>
#include <agents/biter.hpp>
#include <agents/fighter.hpp>
#include <agents/guard.hpp>
#include <agents/town_day.hpp>
#include <agents/turret.hpp>
#include <agents/villager.hpp>
#include <wits/host/scene.hpp>
#include <wits/host/watchdog.hpp>

#include <doctest/doctest.h>

#include <limits>
#include <variant>

namespace test::watchdog {
using namespace wits;
using Kind = WatchdogFinding::Kind;

static_assert(checkPolicyOrder<example::Ace>() && checkPolicyOrder<example::Biter>() &&
              checkPolicyOrder<example::Fighter>() && checkPolicyOrder<example::Guard>() &&
              checkPolicyOrder<example::Turret>() && checkPolicyOrder<example::Villager>());

constexpr float frameRates[] = {10, 60, 240};

glm::vec3 at(float x, float z, float height = 0.f) { return fromGround(glm::vec2(x, z), height); }

/// A Watchdog that keeps all it has said.
struct Listener {
    Watchdog watchdog;
    std::vector<WatchdogFinding> heard;

    Listener() { watchdog.config.prints = false; }

    void inspect(auto&& world, float deltaTime, const auto&... agents) {
        const auto news = watchdog.inspect(world, deltaTime, agents...);
        heard.insert(heard.end(), news.begin(), news.end());
    }

    void expectSilence() const {
        for (const WatchdogFinding& finding : heard) FAIL_CHECK(finding.text);
    }

    void expectOnly(Kind kind, std::initializer_list<const char*> words) const {
        if (heard.size() != 1) expectSilence();
        REQUIRE(heard.size() == 1);
        CHECK_MESSAGE(heard[0].kind == kind, heard[0].text);
        for (const char* word : words) {
            CHECK_MESSAGE(heard[0].text.find(word) != std::string::npos, heard[0].text);
        }
    }
};

/// Senses, says and proposes whatever the test has written into it.
struct Told {
    std::optional<Target> target{};
    void sense(const auto& /*context*/, Percept& percept) const { percept.target = target; }
};
struct Puppetry {
    std::string_view state = "idle";
    Intent wish{};
    std::string_view stateName() const { return state; }
    void decide(const auto& /*context*/, const Percept& /*percept*/, Intent& intent) const {
        const std::uint8_t author = intent.author;
        intent = wish;
        intent.author = author;
    }
};
using Puppet = Agent<Told, Puppetry, FreeWalk>;
struct Nowhere {};

/// Three puppets, each pulled by `pull(puppet, time)`, for 15 s.
Listener watchPuppets(float rate, void (*pull)(Puppet&, float)) {
    Listener listener;
    std::vector puppets{Puppet{{.id = 1}}, Puppet{{.id = 2}}, Puppet{{.id = 3}}};
    for (int frame = 0; frame < static_cast<int>(15 * rate); ++frame) {
        for (Puppet& puppet : puppets) {
            pull(puppet, (static_cast<float>(frame) + 0.5f) / rate);
            puppet.tick(Nowhere{}, 1 / rate);
        }
        listener.inspect(Nowhere{}, 1 / rate, puppets);
    }
    return listener;
}

std::size_t beat(float time, float period) { return static_cast<std::size_t>(time / period); }

constexpr std::array<std::string_view, 3> moods{"flee", "chase", "hide"};

TEST_CASE("the Watchdog names dithering once, for any number of agents and at any frame rate") {
    for (const float rate : frameRates) {
        CAPTURE(rate);
        watchPuppets(rate, [](Puppet& puppet, float time) {
            puppet.get<Puppetry>().state = moods[beat(time, 0.2f) % 2];
            puppet.get<Puppetry>().wish.velocity = at(beat(time, 0.2f) % 2 == 0 ? 3 : -3, 0);
        }).expectOnly(Kind::stateDither, {"Agent 1", "\"chase\" and \"flee\"", "Commitment"});
        watchPuppets(rate, [](Puppet& puppet, float time) {
            puppet.get<Puppetry>().state = moods[beat(time, 0.1f) % 3];
        }).expectOnly(Kind::stateDither, {"chase", "flee", "hide"});
        watchPuppets(rate, [](Puppet& puppet, float time) {
            puppet.get<Told>().target = Target{.id = 40 + beat(time, 0.2f) % 2};
        }).expectOnly(Kind::targetDither, {"40", "41", "chooseTarget"});
        watchPuppets(rate, [](Puppet& puppet, float time) {
            puppet.get<Puppetry>().wish.velocity = at(beat(time, 0.1f) % 2 == 0 ? 3 : -3, 0);
        }).expectOnly(Kind::headingDither, {"Puppetry"});
        watchPuppets(rate, [](Puppet& puppet, float time) {
            puppet.get<Puppetry>().wish.facing = at(beat(time, 0.3f) % 2 == 0 ? 1 : -1, 0);
        }).expectOnly(Kind::headingDither, {"Puppetry"});
    }
}

TEST_CASE("to change one's mind every second, spin or work through many targets is no dithering") {
    for (const float rate : frameRates) {
        watchPuppets(rate, [](Puppet& puppet, float time) {
            puppet.get<Puppetry>().state = moods[beat(time, 1) % 2];
            puppet.get<Puppetry>().wish.velocity = at(beat(time, 1) % 2 == 0 ? 3 : -3, 0);
            puppet.get<Puppetry>().wish.facing = yawed(forwardAxis(), 9 * time);
            puppet.get<Told>().target = Target{.id = 40 + beat(time, 0.1f)};
        }).expectSilence();
    }
}

TEST_CASE("the Watchdog names a stall, but not a slow walk") {
    for (const float rate : frameRates) {
        watchPuppets(rate, [](Puppet& puppet, float /*time*/) {
            puppet.get<Puppetry>().wish.velocity = at(2, 0);
            puppet.body.position = at(4, 4); // a wall of the host's
        }).expectOnly(Kind::stall, {"Agent 1", "Puppetry", "FollowPath"});
        watchPuppets(rate, [](Puppet& puppet, float /*time*/) {
            puppet.get<Puppetry>().wish.velocity = at(0.03f, 0);
        }).expectSilence();
    }
}

TEST_CASE("to lean out of cover and back is no stall, though it stays near one spot") {
    for (const float rate : frameRates) {
        watchPuppets(rate, [](Puppet& puppet, float time) {
            const float lean = 0.4f * std::sin(2.5f * time); // m
            puppet.get<Puppetry>().wish.velocity = at(4 * (lean - puppet.body.position.x), 0);
        }).expectSilence();
    }
}

TEST_CASE("the Watchdog names a destination that nothing follows") {
    for (const float rate : frameRates) {
        watchPuppets(rate, [](Puppet& puppet, float /*time*/) {
            puppet.get<Puppetry>().wish.destination = Destination{at(9, 0), 2.f};
        }).expectOnly(Kind::unfollowedDestination, {"Puppetry", "FollowPath"});
        watchPuppets(rate, [](Puppet& puppet, float /*time*/) {
            puppet.get<Puppetry>().wish.destination = Destination{at(0.4f, 0), 2.f, 0.5f};
        }).expectSilence();
    }
}

TEST_CASE("the Watchdog names a body that holds NaN") {
    watchPuppets(60, [](Puppet& puppet, float time) {
        if (time > 1) puppet.body.velocity.x = std::numeric_limits<float>::quiet_NaN();
    }).expectOnly(Kind::brokenBody, {"agent 1", "NaN"});
}

TEST_CASE("the Watchdog names policies in an order that cannot work") {
    Listener crowd;
    const Agent<AvoidCrowd, FollowPath, Walk> walker;
    for (int frame = 0; frame < 3; ++frame) crowd.inspect(Nowhere{}, 0.1f, walker);
    crowd.expectOnly(Kind::policyOrder, {"List AvoidCrowd after FollowPath"});

    Listener arena;
    arena.inspect(Nowhere{}, 0.1f, example::Ace::With<StayInArena>{});
    arena.expectOnly(Kind::policyOrder, {"List Autopilot after StayInArena"});
    static_assert(checkPolicyOrder<example::Ace::WithBefore<Autopilot, StayInArena>>());
}

TEST_CASE("the Watchdog names a deltaTime that is not in seconds, but not a hitch or a pause") {
    const auto heardWith = [](std::initializer_list<float> steps) {
        Listener listener;
        for (int round = 0; round < 50; ++round) {
            for (const float step : steps) listener.inspect(Nowhere{}, step);
        }
        return listener;
    };
    heardWith({16.7f}).expectOnly(Kind::wrongDeltaTime, {"16.7", "milliseconds"});
    heardWith({-0.016f}).expectOnly(Kind::wrongDeltaTime, {"-0.016", "do nothing"});
    heardWith({0.016f, 3.f, 0.6f}).expectSilence();
    heardWith({0.f}).expectSilence();
}

Listener watchPack(std::uint64_t playerId, std::uint64_t firstId, std::uint64_t idStep) {
    Listener listener;
    Scene scene;
    std::vector<example::Biter> pack;
    for (std::uint64_t i = 0; i < 10; ++i) {
        const glm::vec3 den = at(static_cast<float>(i) - 5, -8);
        pack.push_back(example::makeBiter({.id = firstId + i * idStep, .body = {den}}));
    }
    for (int frame = 0; frame < 600; ++frame) {
        std::vector<Target> targets{{.id = playerId}};
        for (const auto& biter : pack) targets.push_back(biter.asTarget());
        scene.update(targets, 1.f / 30);
        for (auto& biter : pack) biter.tick(scene, 1.f / 30);
        listener.inspect(scene, 1.f / 30, pack, targets);
    }
    return listener;
}

TEST_CASE("the Watchdog names ids that are forgotten or shared") {
    watchPack(99, 0, 0).expectOnly(Kind::sharedId, {"Two agents", "id 0", "default"});
    watchPack(3, 1, 1).expectOnly(Kind::sharedId, {"Two targets", "id 3"});
    watchPack(0, 1, 1).expectSilence();

    Listener listener;
    Scene scene;
    example::Guard guard;
    const Target player{.position = at(0, 5)};
    for (int frame = 0; frame < 60; ++frame) {
        scene.update({&player, 1}, 1.f / 30);
        guard.tick(scene, 1.f / 30);
        listener.inspect(scene, 1.f / 30, guard);
    }
    listener.expectOnly(Kind::sharedId, {"never senses it", "default"});
}

/// Two seconds of an agent that stands by.
Listener watchIn(Scene& scene, const auto& agent) {
    Listener listener;
    for (int frame = 0; frame < 40; ++frame) {
        scene.update({}, 0.05f);
        listener.inspect(scene, 0.05f, agent);
    }
    return listener;
}

TEST_CASE("the Watchdog names a setting that is out of range") {
    Scene scene;
    example::Guard guard{{.id = 5}};
    guard.get<Sight>().config.cone = 120;
    watchIn(scene, guard).expectOnly(Kind::badSetting, {"Sight.cone is 120", "fromDegrees"});
}

TEST_CASE("the Watchdog names a tree that the world lacks") {
    Scene scene;
    const example::Townsperson person;
    watchIn(scene, person).expectOnly(Kind::missingTree, {"tree 0", "setTree"});
    scene.setTree(0, example::townDay());
    watchIn(scene, person).expectSilence();
}

TEST_CASE("the Watchdog names a wide walker on a narrow walker's mesh") {
    Scene scene{*NavMesh::fromGrid(9, 9, [](int, int) { return true; }, {.agentRadius = 0.3f})};
    example::Guard ogre;
    ogre.get<Walk>().config.radius = 0.5f;
    watchIn(scene, ogre).expectSilence();
    ogre.get<Walk>().config.radius = 1.2f;
    watchIn(scene, ogre).expectOnly(Kind::missingSize, {"radius of 1.2", "addSize"});
    REQUIRE(scene.addSize(1.2f));
    watchIn(scene, ogre).expectSilence();
}

TEST_CASE("the Watchdog looks into a list of several kinds") {
    using Mind = std::variant<std::monostate, example::Guard, const example::Turret*, Target>;
    const example::Turret turret{{.id = 4}};
    const std::vector<Mind> minds{{}, example::Guard{{.id = 4}}, Target{.id = 5}, &turret};
    Listener listener;
    listener.inspect(Nowhere{}, 0.1f, minds);
    listener.expectOnly(Kind::sharedId, {"Two agents", "id 4"});
}

/// The services of a Scene, in a world of the host's own that counts no updates.
struct OwnWorld : Scene {
    void updateCount() = delete;
};

Scene hallWithShutDoor() {
    const auto isFree = [](int x, int z) { return x != 10 || z == 5; };
    Scene scene{*NavMesh::fromGrid(20, 20, isFree, {}, {.doors = {{at(10.5f, 5), at(10.5f, 6)}}})};
    scene.doors().set(0, DoorStatus::shut);
    return scene;
}

template <class World>
Listener watchGuardAtDoor(bool updates, bool listsGuard = false) {
    World world{hallWithShutDoor()};
    const glm::vec3 way[] = {at(18, 5), at(2, 5)};
    example::Guard guard = example::makeGuard({.id = 1, .body = {.position = at(2, 5)}}, way);
    Listener listener;
    for (int frame = 0; frame < 270; ++frame) {
        const Target self = guard.asTarget();
        if (updates || frame == 0) world.update({&self, listsGuard ? 1U : 0U}, 1.f / 30);
        guard.tick(static_cast<Scene&>(world), 1.f / 30);
        listener.inspect(world, 1.f / 30, &guard);
    }
    return listener;
}

TEST_CASE("the Watchdog names a walker that is held fast, and one that is no longer ticked") {
    for (const bool isTicked : {true, false}) {
        Listener listener;
        Scene scene;
        const glm::vec3 way[] = {at(30, 0)};
        example::Guard guard = example::makeGuard({.id = 1}, way);
        guard.get<ChaseAndPatrol>().config.waitTime = 0;
        for (int frame = 0; frame < (isTicked ? 300 : 650); ++frame) {
            scene.update({}, 0.1f);
            if (isTicked || frame < 5) guard.tick(scene, 0.1f);
            guard.body.position = at(0, 0);
            listener.inspect(scene, 0.1f, guard);
        }
        listener.expectOnly(Kind::stall, {isTicked ? "stuck" : "ticked"});
    }
}

TEST_CASE("the Watchdog names a forgotten update, in a Scene and in a world of the host's") {
    watchGuardAtDoor<Scene>(false).expectOnly(Kind::forgottenUpdate, {"scene.update"});
    watchGuardAtDoor<OwnWorld>(false).expectOnly(Kind::forgottenUpdate, {"door 0", "settle"});
    watchGuardAtDoor<OwnWorld>(false, true).expectOnly(Kind::forgottenUpdate, {"anew"});
    watchGuardAtDoor<Scene>(true, true).expectSilence();
    watchGuardAtDoor<OwnWorld>(true, true).expectSilence();
}

/// Stands still, as one does who lets others go first.
struct HangsBack {
    static void steer(const auto& /*context*/, const Percept& /*percept*/, Intent& intent) {
        intent.velocity = glm::vec3(0);
    }
};

TEST_CASE("the Watchdog blames no door for a walker who waits too far off to ask for it") {
    Scene scene = hallWithShutDoor();
    Agent<Puppetry, FollowPath, UseDoors, HangsBack, Walk> walker{
        {.id = 1, .body = {.position = at(9.2f, 5.5f)}}};
    walker.get<Puppetry>().wish.destination = Destination{at(18, 5.5f), 1.f};
    Listener listener;
    for (int frame = 0; frame < 90; ++frame) {
        scene.update({}, 1.f / 30);
        walker.tick(scene, 1.f / 30);
        listener.inspect(scene, 1.f / 30, walker);
    }
    listener.expectSilence();
}

Listener watchGunner(float speed, bool listsOnTime) {
    constexpr float step = 1.f / 30;
    Listener listener;
    Scene scene;
    example::Turret turret = example::makeTurret({.id = 1}, 1000);
    turret.get<NearestTarget>().config = {.range = 2000};
    Target plane{.id = 2, .position = at(500, -300, 400), .velocity = at(0, speed), .radius = 3};
    for (int frame = 0; frame < 60; ++frame) {
        const Target before = plane;
        plane.position += plane.velocity * step;
        scene.update({listsOnTime ? &plane : &before, 1}, step);
        turret.tick(scene, step);
        listener.inspect(scene, step, turret, plane);
    }
    return listener;
}

TEST_CASE("the Watchdog names targets that are a frame late, if that is enough for a miss") {
    watchGunner(180, false).expectOnly(Kind::lateTargets, {"aims 6 m behind target 2"});
    watchGunner(180, true).expectSilence();
    watchGunner(5, false).expectSilence();
}

} // namespace test::watchdog
