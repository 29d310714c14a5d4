#include <agents/guard.hpp>

#include <doctest/doctest.h>
#include <support/yard.hpp>

namespace test::guard_factions {
using namespace wits;

TEST_CASE("a guard ignores a neutral, hunts it once it is hostile, and lets go at a truce") {
    Yard yard{30};
    example::Guard guard = example::makeGuard({.body = {{}, lookRotation(glm::vec3(1, 0, 0))}}, {});
    yard.targets = {{.id = 9, .position = {12, 0, 0}, .team = 2}};
    yard.scene.state().factions.set(0, 2, Relation::neutral);
    guard.send(Noise{{3, 0, 0}, 10, 9, 2});
    yard.run(guard, 1);
    CHECK_FALSE(guard.percept().target);

    // A neutral's noise, though nearer, does not drown out an enemy's.
    guard.send(Noise{{-5, 0, 0}, 10, 8, 1});
    guard.send(Noise{{1, 0, 0}, 10, 9, 2});
    yard.run(guard, 0.05);
    REQUIRE(guard.percept().target);
    CHECK(guard.percept().target->id == 8);

    guard = example::makeGuard({.body = {{}, lookRotation(glm::vec3(1, 0, 0))}}, {});
    yard.scene.state().factions.set(0, 2, Relation::hostile);
    CHECK(yard.runUntilState("chase", guard, 1));
    guard.setTeam(2);
    yard.run(guard, 0.05);
    CHECK_FALSE(guard.percept().target);
}

TEST_CASE("a guard's nearness senses through a wall unless it is told to need a line") {
    for (const bool needsLine : {false, true}) {
        Yard yard{30, meshOfSlabs({{0, 0, 5, 5}, {6, 0, 11, 5}})};
        example::Guard guard =
            example::makeGuard({.body = {{4.5f, 0, 2}, lookRotation(glm::vec3(1, 0, 0))}}, {});
        guard.get<Sight>().config.nearNeedsLine = needsLine;
        yard.targets = {{.id = 9, .position = {6.8f, 0, 2}}};
        yard.run(guard, 0.2);
        CHECK(guard.percept().target.has_value() != needsLine);
        yard.targets = {{.id = 8, .position = {3, 0, 2}}};
        yard.run(guard, 0.2);
        CHECK((guard.percept().target && guard.percept().target->id == 8));
    }
}

TEST_CASE("a guard before a hidden crowd casts few rays, and still finds and keeps one beyond it") {
    struct Walled : Scene {
        int rays = 0;
        bool lineOfSight(const glm::vec3& /*from*/, const glm::vec3& to) {
            return ++rays > 0 && to.z > 0;
        }
    } world;
    Random random{1};
    std::vector<Target> targets;
    for (std::uint64_t id = 1; id <= 300; ++id) {
        const float x = random.between(4, 9);
        targets.push_back({.id = id, .position = {x, 0, random.between(-4, -1)}});
    }
    Agent<Sight> eyes{{.body = {{}, lookRotation(glm::vec3(1, 0, 0))}}};
    int framesInView = 0;
    for (int frame = 0; frame < 120; ++frame) {
        if (frame == 30) targets.push_back({.id = 999, .position = {12, 0, 3}});
        world.update(targets, 1 / 60.f);
        world.rays = 0;
        eyes.tick(world, 1 / 60.f);
        if (frame > 0) REQUIRE(world.rays <= 12);
        const bool isInView = eyes.percept().target && eyes.percept().age == 0.f;
        REQUIRE((isInView || framesInView == 0));
        framesInView += isInView ? 1 : 0;
    }
    CHECK(framesInView > 70);
}

} // namespace test::guard_factions
