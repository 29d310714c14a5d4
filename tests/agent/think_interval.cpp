#include <wits/agent/agent.hpp>

#include <doctest/doctest.h>
#include <support/clock.hpp>

#include <vector>

namespace test::think_interval {
using namespace wits;

struct Nowhere {};
struct Nudge {};

struct Ponder {
    int thoughts = 0;
    double time = 0.0;
    float longest = 0.f;
    bool isBusy = false;

    bool needsEveryTick() const { return isBusy; }
    void receive(const auto& /*view*/, const Nudge& /*nudge*/) {}
    void decide(const auto& context, const Percept& /*percept*/, Intent& intent) {
        ++thoughts;
        time += static_cast<double>(context.deltaTime);
        longest = greater(longest, context.deltaTime);
        intent.velocity = forwardAxis();
        intent.aim = Aim{.fire = true};
    }
};

struct Glide {
    int shots = 0;

    void act(const auto& context, const Intent& intent, Body& body) {
        body.position += intent.velocity.value_or(glm::vec3(0)) * context.deltaTime;
        shots += intent.aim && intent.aim->fire ? 1 : 0;
    }
};

using Thinker = Agent<Ponder, Glide>;

TEST_CASE("an agent that thinks seldom moves in every tick and loses no time") {
    for (const int hz : frameRates) {
        Thinker agent{{.id = 5}};
        agent.tick(Nowhere{}, 0.001f);
        agent.setThinkInterval(0.125f);
        int stalls = 0;
        Clock clock{hz};
        while (clock.runsUntil(10)) {
            const glm::vec3 before = agent.body.position;
            agent.tick(Nowhere{}, clock.deltaTime);
            stalls += std::abs(distance(before, agent.body.position) - clock.deltaTime) > 1e-5f;
        }
        agent.setThinkInterval(0);
        agent.tick(Nowhere{}, 0.001f);

        const Ponder& ponder = agent.get<Ponder>();
        CAPTURE(hz);
        CHECK(stalls == 0);
        CHECK(std::abs(ponder.thoughts - 82) <= 1);
        CHECK(ponder.time == doctest::Approx(clock.time + 0.002));
        CHECK(agent.get<Glide>().shots == ponder.thoughts);
    }
}

TEST_CASE("agents take turns to think so that frames stay even") {
    std::vector<Thinker> agents;
    for (std::uint64_t id = 0; id < 1200; ++id) {
        agents.emplace_back(Spawn{.id = id}).setThinkInterval(0.2f);
    }
    for (int frame = 0; frame < 60; ++frame) {
        int thoughts = 0;
        for (Thinker& agent : agents) {
            agent.get<Ponder>().thoughts = 0;
            agent.tick(Nowhere{}, 1.f / 60);
            thoughts += agent.get<Ponder>().thoughts;
        }
        CHECK(std::abs(thoughts - 100) <= 3);
    }
}

TEST_CASE("a message makes an agent think in its next tick") {
    Thinker agent;
    agent.setThinkInterval(0.2f);
    agent.tick(Nowhere{}, 0.01f);
    CHECK(agent.get<Ponder>().thoughts == 0);
    agent.send(Nudge{});
    agent.tick(Nowhere{}, 0.01f);
    agent.tick(Nowhere{}, 0.01f);
    CHECK(agent.get<Ponder>().thoughts == 1);
    CHECK(agent.get<Ponder>().longest == 0.01f);
}

TEST_CASE("a policy can ask for every tick") {
    Thinker agent;
    agent.setThinkInterval(0.2f);
    agent.get<Ponder>().isBusy = true;
    for (int i = 0; i < 10; ++i) agent.tick(Nowhere{}, 0.01f);
    CHECK(agent.get<Ponder>().thoughts == 9);
}

TEST_CASE("an agent that gains a policy keeps its think interval") {
    Agent<Ponder> plain{{.id = 3}};
    plain.setThinkInterval(0.1f);
    Agent<Ponder>::With<Glide> agent{plain};
    for (Clock clock{100}; clock.runsUntil(1);) agent.tick(Nowhere{}, clock.deltaTime);
    CHECK(agent.get<Ponder>().thoughts == 10);
}

TEST_CASE("no think interval gives a policy more than the longest step") {
    for (const int hz : frameRates) {
        Thinker agent;
        agent.setThinkInterval(1e9f);
        for (Clock clock{hz}; clock.runsUntil(10);) agent.tick(Nowhere{}, clock.deltaTime);
        CHECK(agent.get<Ponder>().longest <= longestStep);
        CHECK(agent.get<Ponder>().time > 9.7);
    }
}

} // namespace test::think_interval
