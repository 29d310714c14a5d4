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

} // namespace test::guard_factions
