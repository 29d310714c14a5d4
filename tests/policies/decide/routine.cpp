#include <support/yard.hpp>

#include <wits/policies/act/walk.hpp>
#include <wits/policies/decide/routine.hpp>
#include <wits/policies/steer/follow_path.hpp>

namespace test::routine {
using namespace wits;

using Homebody = Agent<Routine, FollowPath, Walk>;

/// A wall at x = 10, up to z = `end`.
NavMesh hall(int end) {
    return *NavMesh::fromGrid(20, 20, [=](int x, int z) { return x != 10 || z >= end; });
}

TEST_CASE("with FollowPath a villager walks home round a wall and then stays there") {
    Random random{5};
    for (int trial = 0; trial < 12; ++trial) {
        CAPTURE(trial);
        Yard yard{trial % 2 == 0 ? 10 : uneven, hall(16)};
        const glm::vec3 home{random.between(1, 9.9f), 0, random.between(1, 14)};
        const glm::vec3 away{random.between(11.5f, 19), 0, random.between(1, 14)};
        Homebody villager{{.seed = random.next(), .body = {.position = home}}};
        villager.body.position = away;
        const float way = distance(away, {11, 0, 16}) + 1 + distance({10, 0, 16}, home);
        yard.run(villager, double(way) / 0.3 + 1);
        for (const double end = yard.clock.time + 40; yard.runsUntil(end);) {
            yard.tick(villager);
            REQUIRE(distance(villager.body.position, home) < 1.3f);
        }
    }
}

TEST_CASE("a villager on the floor below its home does not take itself to be there") {
    for (const float storey : {2.f, 4.f}) {
        Yard yard{10, meshOfSlabs({{0, 0, 10, 10}, {0, 0, 10, 10, storey}})};
        Homebody villager{{.body = {.position = {5, storey, 5}}}};
        villager.body.position.y = 0;
        auto gaveUp = yard.diary<GaveUp>();
        yard.run(villager, 5, gaveUp);
        CHECK_FALSE(gaveUp.events.empty());
    }
}

TEST_CASE("a villager that cannot get home says so and rests between tries") {
    Yard yard{30, hall(20)};
    Homebody villager{{.body = {.position = {7, 0, 4}}}};
    villager.body.position = {12, 0, 4};
    auto gaveUp = yard.diary<GaveUp>();
    yard.run(villager, 60, gaveUp);
    REQUIRE(gaveUp.events.size() > 1);
    CHECK(gaveUp.events.size() < 15);
    CHECK(gaveUp.events[0].cause == Progress::unreachable);
}

} // namespace test::routine
