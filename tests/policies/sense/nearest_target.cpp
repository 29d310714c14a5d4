#include <wits/agent/agent.hpp>
#include <wits/host/scene.hpp>
#include <wits/policies/sense/nearest_target.hpp>

#include <doctest/doctest.h>

#include <limits>
#include <vector>

namespace test::nearest_target_policy {
using namespace wits;

constexpr std::uint64_t nobody = 999;

Target ahead(std::uint64_t id, float distance, Team team = 1) {
    return {.id = id, .position = forwardAxis() * distance, .team = team};
}

std::uint64_t sensed(auto& agent, const std::vector<Target>& targets) {
    Scene scene;
    scene.update(targets, 0.1f);
    agent.tick(scene, 0.1f);
    return agent.percept().target ? agent.percept().target->id : nobody;
}

TEST_CASE("NearestTarget stays on its target until another is clearly nearer") {
    Agent<NearestTarget> agent;
    CHECK(sensed(agent, {ahead(2, -10), ahead(1, 10)}) == 1);
    for (const float rival : {9.9f, 10.1f, 9.9f, 10.1f}) {
        CHECK(sensed(agent, {ahead(2, rival), ahead(1, 10)}) == 1);
    }
    CHECK(sensed(agent, {ahead(2, 8), ahead(1, 10)}) == 2);
    CHECK(sensed(agent, {ahead(2, 10.1f), ahead(1, 10)}) == 2);
    CHECK(sensed(agent, {ahead(2, 15.1f), ahead(1, 14.9f)}) == 1);
}

TEST_CASE("NearestTarget skips itself and friends and NaN and drops a removed target") {
    Agent<NearestTarget> agent{{.id = 7}};
    const Target broken = ahead(3, std::numeric_limits<float>::quiet_NaN());
    CHECK(sensed(agent, {broken, ahead(7, 0), ahead(1, 2, 0), ahead(2, 5)}) == 2);
    CHECK(sensed(agent, {broken, ahead(7, 0), ahead(1, 2, 0)}) == nobody);
    agent.get<NearestTarget>().config.allegiance = Allegiance::friendly;
    CHECK(sensed(agent, {ahead(2, 1), ahead(1, 2, 0)}) == 1);
}

TEST_CASE("a target that fails a filter never hides one that passes") {
    Agent<NearestTarget> agent{{.body = {.rotation = lookRotation(rightAxis(), upAxis())}}};
    agent.get<NearestTarget>().config = {.cone = fromDegrees(120), .minHeight = 1, .maxHeight = 3};
    CHECK(sensed(agent, {{.id = 1, .position = fromAxes(2, 0, 0)},
                         {.id = 2, .position = fromAxes(5, 4, 0)},
                         {.id = 3, .position = fromAxes(1, 2, 4)},
                         {.id = 4, .position = fromAxes(9, 2, 9)}}) == 4);
}

struct IsMoving {
    bool operator()(const auto& /*context*/, const Target& target) const {
        return length(target.velocity) > 0;
    }
};

TEST_CASE("NearestTargetIf applies the user's predicate") {
    Agent<NearestTargetIf<IsMoving>> agent;
    Target runner = ahead(2, 9);
    runner.velocity = rightAxis();
    CHECK(sensed(agent, {ahead(1, 2), runner}) == 2);
    CHECK(sensed(agent, {ahead(1, 2), ahead(2, 9)}) == nobody);
}

} // namespace test::nearest_target_policy
