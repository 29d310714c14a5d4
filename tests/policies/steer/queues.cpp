#include <support/yard.hpp>

#include <agents/guard.hpp>
#include <wits/policies/steer/avoid_crowd.hpp>

namespace test::queues {
using namespace wits;

using Guard = example::Guard::WithBefore<Walk, AvoidCrowd>;

void run(Yard& yard, std::vector<Guard>& guards, double end, auto&... handlers) {
    for (;;) {
        yard.targets.clear();
        for (const Guard& guard : guards) yard.targets.push_back(guard.asTarget());
        if (!yard.clock.runsUntil(end)) return;
        yard.scene.update(yard.targets, yard.clock.deltaTime);
        for (Guard& guard : guards) yard.tick(guard, handlers...);
    }
}

Guard guardOn(std::uint64_t id, const glm::vec3& start, const std::vector<glm::vec3>& waypoints) {
    return Guard{example::makeGuard({.id = id, .body = {.position = start}}, waypoints)};
}

TEST_CASE("guards who patrol through one narrow gap wait their turn and give nothing up") {
    const auto isFree = [](int x, int z) { return x != 10 || z == 10; };
    Yard yard{15, *NavMesh::fromGrid(21, 21, isFree, {.agentRadius = 0.3f})};
    Random random{1};
    std::vector<Guard> guards;
    for (std::uint64_t i = 0; i < 16; ++i) {
        const glm::vec3 from{i % 2 == 0 ? 2 : 19, 0, 1 + float(i)};
        guards.push_back(
            guardOn(random.next(), from, {{21 - from.x, 0, random.between(1, 20)}, from}));
    }
    auto reached = yard.diary<WaypointReached>();
    auto gaveUp = yard.diary<GaveUp>();
    run(yard, guards, 240, reached, gaveUp);
    CHECK(gaveUp.events.empty());
    CHECK(reached.events.size() > 100); // one through the gap in each 2.4 s
}

TEST_CASE("a friend who has arrived at the foot of a ladder makes room and then goes back") {
    const glm::vec3 foot{5, 0, 9.9f};
    const NavMesh mesh = meshOfSlabs({{0, 0, 10, 10}, {0, 10.5f, 10, 20, 5}},
                                     {.links = {{foot, {5, 5, 10.6f}, LinkKind::ladder}}});
    Random random{2};
    for (const int hz : frameRates) {
        CAPTURE(hz);
        Yard yard{hz, mesh};
        std::vector guards{guardOn(1, {random.between(1, 9), 0, 5}, {{5, 5, 14}}),
                           guardOn(2, foot, {foot})};
        guards[1].get<ChaseAndPatrol>().config.arrivalRadius = 0.3f;
        auto reached = yard.diary<WaypointReached>();
        auto gaveUp = yard.diary<GaveUp>();
        run(yard, guards, 20, reached, gaveUp);
        CHECK(gaveUp.events.empty());
        CHECK(distance(guards[0].body.position, {5, 5, 14}) < 1);
        CHECK(distance(guards[1].body.position, foot) < 0.31f);
    }
}

} // namespace test::queues
