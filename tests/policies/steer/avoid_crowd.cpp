#include <wits/agent/agent.hpp>
#include <wits/policies/steer/avoid_crowd.hpp>

#include <doctest/doctest.h>
#include <steering/point_mass.hpp>
#include <support/clock.hpp>

#include <vector>

namespace test::avoid_crowd {
using namespace wits;

struct Field {
    std::vector<Target> others;
    std::span<const Target> targets() const { return others; }
    static OpenGround navigator() { return {}; }
};

struct March {
    Intent order{.velocity = glm::vec3(0, 0, 1.5f)};
    void decide(const auto& /*context*/, const Percept& /*percept*/, Intent& intent) const {
        intent = order;
    }
};

using Marcher = Agent<March, AvoidCrowd, PointMass>;

glm::vec3 marchedTo(Marcher marcher, const Field& field) {
    for (Clock clock; clock.runsUntil(5);) marcher.tick(field, clock.deltaTime);
    return marcher.body.position;
}

const Target friendAhead{.id = 1, .position = {0.1f, 0, 4}, .team = 0};

TEST_CASE(
    "AvoidCrowd changes nothing for itself or enemies or other floors or friends out of the way") {
    Agent<March, PointMass> plain;
    for (Clock clock; clock.runsUntil(5);) plain.tick(Field{}, clock.deltaTime);
    const glm::vec3 alone = plain.body.position;

    CHECK(marchedTo({}, {}) == alone);
    CHECK(marchedTo({}, {{{.id = 0, .team = 0}}}) == alone);
    CHECK(marchedTo({}, {{{.id = 1, .position = friendAhead.position}}}) == alone);
    CHECK(marchedTo({}, {{{.id = 1, .position = {0, 3, 4}, .team = 0}}}) == alone);
    CHECK(marchedTo({}, {{{.id = 1, .position = {2, 0, 4}, .team = 0}}}) == alone);
    CHECK(marchedTo({}, {{friendAhead}}) != alone);
}

TEST_CASE("AvoidCrowd leaves a forced velocity alone and dodges enemies when told to") {
    Marcher thrown;
    thrown.get<March>().order.forced = true;
    CHECK(marchedTo(thrown, {{friendAhead}}).x == 0);

    Marcher wary;
    wary.get<AvoidCrowd>().config.allegiance = Allegiance::any;
    CHECK(marchedTo(wary, {{{.id = 1, .position = friendAhead.position}}}).x < -0.4f);
}

TEST_CASE("a walker gets round a wide friend who will not budge") {
    const Field field{{{.id = 1, .position = {0, 0, 5}, .team = 0, .radius = 1}}};
    for (const int hz : frameRates) {
        CAPTURE(hz);
        Marcher marcher;
        float closest = 1e9f;
        for (Clock clock{hz}; clock.runsUntil(9);) {
            marcher.tick(field, clock.deltaTime);
            closest = lesser(closest, distance(marcher.body.position, {0, 0, 5}));
        }
        CHECK(closest > 1.3f);
        CHECK(marcher.body.position.z > 11);
    }
}

TEST_CASE("a bystander steps aside without turning and is then still") {
    for (const int hz : frameRates) {
        CAPTURE(hz);
        Marcher bystander;
        bystander.get<March>().order = {};
        Field field{{{.id = 1, .position = {-5, 0, 0.1f}, .velocity = {1.5f, 0, 0}, .team = 0}}};
        Target& passer = field.others[0];
        float closest = 1e9f;
        for (Clock clock{hz}; clock.runsUntil(6);) {
            bystander.tick(field, clock.deltaTime);
            passer.position += passer.velocity * clock.deltaTime;
            closest = lesser(closest, distance(bystander.body.position, passer.position));
            REQUIRE(bystander.intent().facing.value_or(forwardAxis()) == forwardAxis());
        }
        CHECK(closest > 0.6f);
        CHECK(bystander.body.velocity == glm::vec3(0));
    }
}

} // namespace test::avoid_crowd
