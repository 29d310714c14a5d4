#include <support/clock.hpp>
#include <wits/agent/agent.hpp>
#include <wits/policies/act/fidget.hpp>

#include <doctest/doctest.h>

#include <vector>

namespace test::fidget {
using namespace wits;

struct Puppet {
    Intent wish;
    void decide(const auto& /*context*/, const Percept& /*percept*/, Intent& intent) const {
        intent = wish;
    }
};

struct Motion {
    double lowest = 1e9;
    double highest = -1e9;
    double strokeTime = 0;
};

Motion measure(const Intent& wish, float Pose::*part, int hz) {
    Agent<Puppet, Fidget> agent;
    agent.get<Puppet>().wish = wish;
    Motion motion;
    int strokes = 0;
    float last = 0;
    bool rising = false;
    for (Clock clock{hz}; clock.runsUntil(121);) {
        agent.tick(0, clock.deltaTime);
        const float value = agent.get<Fidget>().pose().*part;
        if (clock.time > 1) {
            motion.lowest = lesser(motion.lowest, value);
            motion.highest = greater(motion.highest, value);
            strokes += static_cast<int>((value > last) != rising);
        }
        rising = value > last;
        last = value;
    }
    motion.strokeTime = 120.0 / strokes;
    return motion;
}

void expect(const Motion& motion, double lowest, double highest, double strokeTime) {
    CHECK(std::abs(motion.lowest - lowest) < (highest - lowest) / 40);
    CHECK(std::abs(motion.highest - highest) < (highest - lowest) / 40);
    CHECK(std::abs(motion.strokeTime / strokeTime - 1) < 0.04);
}

TEST_CASE("each part of the pose has its own range and pace") {
    const double degree = halfTurn<double> / 180;
    const Intent asleep{.gesture = Gesture::sleep};
    const Intent walking{.velocity = forwardAxis()};
    for (const int hz : {30, 144, uneven}) {
        CAPTURE(hz);
        expect(measure({}, &Pose::breath, hz), -0.003, 0.003, 1.5);
        expect(measure(asleep, &Pose::breath, hz), -0.003, 0.003, 2);
        expect(measure({}, &Pose::arms, hz), 30 * degree, 40 * degree, 1.5);
        expect(measure(asleep, &Pose::arms, hz), 30 * degree, 35 * degree, 2);
        expect(measure({.gesture = Gesture::wave}, &Pose::arms, hz), 30 * degree, 120 * degree,
               0.175);
        expect(measure(walking, &Pose::arms, hz), 30 * degree, 40 * degree, 1.5);
        expect(measure(walking, &Pose::bob, hz), -0.005, 0.005, 0.25);
        expect(measure(walking, &Pose::leftFoot, hz), -35 * degree, 20 * degree, 0.5);
    }
}

TEST_CASE("the pose blends across changes and the feet take turns") {
    Agent<Puppet, Fidget> agent;
    const std::vector<Intent> wishes{
        {.velocity = forwardAxis()}, {.gesture = Gesture::wave}, {.gesture = Gesture::sleep}};
    Pose last = agent.get<Fidget>().pose();
    for (std::size_t frame = 0; frame < 20000; ++frame) {
        agent.get<Puppet>().wish = wishes[frame / 731 % 3];
        agent.tick(0, 0.001f);
        const Pose pose = agent.get<Fidget>().pose();
        REQUIRE(std::abs(pose.arms - last.arms) < fromDegrees(1.5f));
        REQUIRE(std::abs(pose.leftFoot - last.leftFoot) < fromDegrees(0.4f));
        REQUIRE((pose.leftFoot <= 0 || pose.rightFoot <= 0));
        last = pose;
    }
}

TEST_CASE("eyes blink first at two seconds and one time in five twice") {
    Agent<Puppet, Fidget> agent;
    std::vector<double> changes;
    for (Clock clock{100}; clock.runsUntil(4000);) {
        agent.tick(0, clock.deltaTime);
        const bool wasShut = changes.size() % 2 == 1;
        if (agent.get<Fidget>().pose().eyesShut != wasShut) changes.push_back(clock.time);
    }
    CHECK(changes.at(0) == doctest::Approx(2).epsilon(0.01));
    double doubles = 0, singles = 0;
    for (std::size_t i = 0; i + 2 < changes.size(); i += 2) {
        REQUIRE(std::abs(changes[i + 1] - changes[i] - 0.2) < 0.115);
        const double gap = changes[i + 2] - changes[i + 1];
        REQUIRE((std::abs(gap - 0.3) < 0.015 || std::abs(gap - 6) < 4.015));
        ++(gap < 1 ? doubles : singles);
    }
    CHECK(std::abs(doubles / singles - 0.2) < 0.05);
}

TEST_CASE("a swing of one's own sets the arms' range") {
    Agent<Puppet, Fidget> agent;
    agent.get<Fidget>().config.restingArms = Swing{.from = 1, .to = 2, .strokeTime = 0.5f};
    Motion arms;
    for (Clock clock{144}; clock.runsUntil(3);) {
        agent.tick(0, clock.deltaTime);
        if (clock.time < 1) continue;
        arms.lowest = lesser(arms.lowest, agent.get<Fidget>().pose().arms);
        arms.highest = greater(arms.highest, agent.get<Fidget>().pose().arms);
    }
    CHECK((std::abs(arms.lowest - 1) < 0.01 && std::abs(arms.highest - 2) < 0.01));
}

} // namespace test::fidget
