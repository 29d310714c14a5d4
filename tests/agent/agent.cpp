#include <wits/agent/agent.hpp>
#include <wits/agent/motor_limits.hpp>
#include <wits/policies/act/free_walk.hpp>
#include <wits/policies/act/host_motor.hpp>

#include <doctest/doctest.h>

#include <limits>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace test::agent {
using namespace wits;

constexpr float notANumber = std::numeric_limits<float>::quiet_NaN();

struct Nowhere {};
struct Scare {
    bool on = true;
};
struct Stepped {
    float deltaTime = 0.f;
};

struct March {
    enum class State { marching, resting };
    StateMachine<State> machine;
    bool overruled = false;

    std::string_view stateName() const {
        return machine.is(State::marching) ? "marching" : "resting";
    }
    void decide(const auto& context, const Percept& /*percept*/, Intent& intent) {
        overruled = context.wasOverruled;
        machine.advance(context.deltaTime);
        if (machine.is(State::marching) && machine.timeInState() > 1) {
            context.change(machine, State::resting, "tired");
        }
        intent.velocity = forwardAxis();
        intent.aim = Aim{.fire = true};
    }
};

struct Freeze {
    bool scared = false;
    void receive(const auto& /*view*/, const Scare& scare) { scared = scare.on; }
    void decide(const auto& context, const Percept& /*percept*/, Intent& intent) const {
        if (!scared) return;
        context.explain("scared");
        intent.velocity = glm::vec3(0);
    }
};

struct Brave {
    Delivery receive(const auto& /*view*/, const Scare& /*scare*/) { return Delivery::consumed; }
    void decide(const auto& /*context*/, const Percept& /*percept*/, Intent& intent) const {
        intent.lockOn = 9;
    }
};

struct Slide {
    using Events = EventList<Stepped, Fired>;
    float gain = 1.f;
    void act(const auto& context, const Intent& intent, Body& body) const {
        body.position += intent.velocity.value_or(glm::vec3(0)) * context.deltaTime * gain;
        context.emit(Stepped{context.deltaTime});
        if (intent.aim) context.emit(Fired{.origin = body.position});
    }
};

using Soldier = Agent<Slide, March, Freeze>;
static_assert(std::is_trivially_copyable_v<Soldier>);

TEST_CASE("a later policy takes over, with a reason, and the earlier one is told") {
    Soldier soldier{{}};
    std::vector<std::string> log;
    int shots = 0;
    const auto tick = [&] {
        soldier.tick(
            Nowhere{}, 0.25f, [&](const Fired&) { ++shots; },
            [&](const StateChanged& change) {
                log.push_back(std::string(change.from) + ">" + std::string(change.to) + ": " +
                              std::string(change.reason) + " @" + std::string(change.policy));
            });
    };
    tick();
    soldier.send(Scare{});
    tick();
    tick();
    CHECK(soldier.stateName() == "Freeze");
    CHECK(soldier.get<March>().overruled);
    CHECK(shots == 1);
    CHECK(soldier.body.position == forwardAxis() * 0.25f);

    soldier.send(Scare{false});
    tick();
    tick();
    CHECK_FALSE(soldier.get<March>().overruled);
    CHECK(log == std::vector<std::string>{"marching>Freeze: scared @Freeze",
                                          "Freeze>marching: a later policy let go @March",
                                          "marching>resting: tired @March"});
}

TEST_CASE("an attack joins the earlier movement, and a consumed message goes no further") {
    Agent<March, Brave, Freeze> soldier;
    soldier.send(Scare{});
    soldier.tick(Nowhere{}, 0.1f);
    CHECK(soldier.stateName() == "marching");
    CHECK(soldier.intent().velocity == forwardAxis());
    CHECK(soldier.intent().lockOn == 9U);
}

TEST_CASE("a bad time step changes nothing, and a hitch is capped") {
    Soldier soldier;
    std::vector<float> steps;
    for (const float step : {0.f, -1.f, notANumber, std::numeric_limits<float>::infinity(), 30.f}) {
        soldier.tick(Nowhere{}, step,
                     [&](const Stepped& event) { steps.push_back(event.deltaTime); });
    }
    CHECK(steps == std::vector<float>{longestStep});
}

TEST_CASE("NaN from a policy never reaches the body") {
    Soldier soldier;
    soldier.get<Slide>().gain = notANumber;
    soldier.tick(Nowhere{}, 0.1f);
    CHECK(soldier.body.position == glm::vec3(0));
}

TEST_CASE("a handler may delete the agent, and events keep their order") {
    auto soldier = std::make_unique<Soldier>();
    std::string order;
    soldier->tick(
        Nowhere{}, 0.1f, [&](const Fired&) { order += "fired "; },
        [&](const Stepped&) {
            soldier.reset();
            order += "stepped ";
        });
    CHECK(order == "stepped fired ");
}

TEST_CASE("an agent gains a policy and keeps its tuning and identity") {
    Agent<Slide, March> plain{{.id = 4, .body = {.position = {1, 2, 3}}, .team = 2}};
    plain.get<Slide>().gain = 3;
    Agent<Slide, March>::With<Freeze> extended{plain};
    static_assert(std::is_same_v<decltype(extended), Soldier>);
    extended.tick(Nowhere{}, 0.25f);
    CHECK(extended.body.position == plain.body.position + forwardAxis() * 0.75f);
    CHECK(extended.id() == 4);
    CHECK(extended.team() == 2);
}

struct FlatOut {
    void decide(const auto& context, const Percept& /*percept*/, Intent& intent) const {
        intent.velocity = forwardAxis() * published<MotorLimits>(context).maxSpeed;
    }
};

TEST_CASE("a host that moves the body supplies its limits and reads the intent") {
    Agent<FlatOut, HostMotor> runner;
    runner.get<HostMotor>().config.maxSpeed = 7;
    runner.tick(Nowhere{}, 0.1f);
    CHECK(runner.intent().velocity == forwardAxis() * 7.f);
    CHECK(runner.body.position == glm::vec3(0));
}

TEST_CASE("a host's walker faces as asked or else its way or else as it did") {
    const Body body{.rotation = lookRotation(rightAxis())};
    CHECK(distance(facingOf({}, body), rightAxis()) < 1e-6f);
    CHECK(distance(facingOf({.velocity = glm::vec3(0)}, body), rightAxis()) < 1e-6f);
    CHECK(facingOf({.velocity = forwardAxis() * 4.f}, body) == forwardAxis());
    CHECK(facingOf({.velocity = forwardAxis(), .facing = upAxis() - rightAxis()}, body) ==
          -rightAxis());
    CHECK(distance(facingOf({.velocity = forwardAxis(), .forced = true}, body), rightAxis()) <
          1e-6f);
}

static_assert(std::is_same_v<Soldier::Without<March>, Agent<Slide, Freeze>>);
static_assert(std::is_same_v<Soldier::Replacing<March, Brave>, Agent<Slide, Brave, Freeze>>);
static_assert(std::is_same_v<Soldier::WithBefore<Freeze, Brave, FlatOut>,
                             Agent<Slide, March, Brave, FlatOut, Freeze>>);

TEST_CASE("a stand-in keeps the limits of the motor that it replaces") {
    using Walker = Agent<FlatOut, FreeWalk>;
    Walker walker{{.id = 5, .team = 3}};
    walker.get<FreeWalk>().config.maxSpeed = 1;
    walker.get<FreeWalk>().config.radius = 0.7f;
    Walker::Replacing<FreeWalk, HostMotor> hosted{walker};
    hosted.tick(Nowhere{}, 0.1f);
    CHECK(hosted.intent().velocity == forwardAxis());

    hosted.body = {.position = {1, 2, 3}, .velocity = {4, 5, 6}};
    const Target seen = hosted.asTarget();
    CHECK((seen.id == 5 && seen.team == 3 && seen.radius == 0.7f));
    CHECK((seen.position == hosted.body.position && seen.velocity == hosted.body.velocity));
}

struct Odometer {
    float seconds = 0.f;
    void receive(const auto& /*view*/, const Stepped& step) { seconds += step.deltaTime; }
    void sense(const auto& /*context*/, Percept& /*percept*/) const {}
};

TEST_CASE("a policy receives its own agent's events before the host does") {
    Soldier::With<Odometer> soldier;
    soldier.tick(Nowhere{}, 0.25f);
    float secondsThen = 0.f;
    soldier.tick(Nowhere{}, 0.125f,
                 [&](const Stepped&) { secondsThen = soldier.get<Odometer>().seconds; });
    CHECK(secondsThen == 0.375f);
}

TEST_CASE("an editor is shown each policy by name and in order") {
    Soldier soldier;
    std::string names;
    const auto list = [&](const char* name, const auto& /*policy*/) { names += name; };
    soldier.forEachPolicy(list);
    std::as_const(soldier).forEachPolicy(list);
    CHECK(names == "SlideMarchFreezeSlideMarchFreeze");
}

} // namespace test::agent
