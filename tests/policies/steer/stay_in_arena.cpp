#include <wits/agent/agent.hpp>
#include <wits/host/scene.hpp>
#include <wits/policies/act/flight.hpp>
#include <wits/policies/decide/dogfight.hpp>
#include <wits/policies/sense/nearest_target.hpp>
#include <wits/policies/steer/stay_in_arena.hpp>

#include <doctest/doctest.h>
#include <support/clock.hpp>

#include <array>

namespace test::stay_in_arena {
using namespace wits;

using Fighter = Agent<NearestTarget, Dogfight, StayInArena, Flight>;

/// 20 m/s and 90 degrees a second, in a sphere of 100 m.
template <class Jet = Fighter>
Jet fastJet(const glm::vec3& position) {
    Jet jet{{.body = {.position = position, .velocity = forwardAxis() * 20.f}}};
    jet.template get<Flight>().config = {.cruiseSpeed = 20, .turnRate = fromDegrees(90)};
    jet.template get<StayInArena>().config.arena = Arena::sphere(glm::vec3(0), 100);
    return jet;
}

void place(Scene& scene, const glm::vec3& position, float deltaTime) {
    scene.update(std::array{Target{.id = 1, .position = position}}, deltaTime);
}

TEST_CASE("a fighter leaving the arena head on is back within 4 s in every state") {
    const std::array<std::pair<std::string_view, float>, 4> leads{
        {{"cruise", 500.f}, {"pursue", 12.f}, {"maneuver", 4.f}, {"breakOff", -12.f}}};
    for (const int hz : frameRates) {
        for (const auto& [state, lead] : leads) {
            Fighter jet = fastJet({0, 0, 100});
            if (state == "breakOff") jet.get<Dogfight>().config.combatTime = 1e-3f;
            Scene scene;
            float farthest = 0;
            for (Clock clock{hz}; clock.runsUntil(4);) {
                place(scene, jet.body.position + forwardAxis() * lead, clock.deltaTime);
                jet.tick(scene, clock.deltaTime);
                farthest = greater(farthest, length(jet.body.position));
                if (clock.time > 3 && length(jet.body.position) < 100) break;
            }
            CHECK(jet.stateName() == state);
            CHECK(farthest < 115);
            CHECK(length(jet.body.position) < 100);
        }
    }
}

TEST_CASE("a target beyond the wall causes no flicker between chase and return") {
    for (const int hz : frameRates) {
        Fighter jet = fastJet({0, 0, 0});
        jet.get<NearestTarget>().config.range = 500;
        Scene scene;
        double lastReturn = -9;
        int returns = 0;
        for (Clock clock{hz}; clock.runsUntil(60);) {
            place(scene, {0, 0, 110}, clock.deltaTime);
            const bool before = jet.get<StayInArena>().isReturning();
            jet.tick(scene, clock.deltaTime);
            REQUIRE(length(jet.body.position) < 100);
            if (before || !jet.get<StayInArena>().isReturning()) continue;
            CHECK(clock.time - lastReturn > 2);
            lastReturn = clock.time;
            ++returns;
        }
        CHECK(returns > 3);
    }
}

TEST_CASE("a target beyond the wall can be ignored in favour of one inside") {
    auto jet =
        fastJet<Agent<NearestTargetIf<InsideArena>, Dogfight, StayInArena, Flight>>({0, 0, 98});
    Scene scene;
    scene.update(std::array{Target{1, {0, 0, 102}}, Target{2, {0, 0, 88}}}, 0.1f);
    jet.tick(scene, 0.1f);
    CHECK(jet.percept().target.value_or(Target{}).id == 2);
}

TEST_CASE("no lure draws a fighter out of a box or a sphere or a cylinder") {
    const glm::vec3 middle{0, 12.5f, 0};
    for (const Arena& arena : {Arena{}, Arena::sphere(middle, 15), Arena::cylinder(middle, 15, 12),
                               Arena::box({-20, 10, -20}, {20, 15, 20})}) {
        for (const int hz : frameRates) {
            Fighter jet{{.seed = 5, .body = {.position = middle}}};
            jet.get<StayInArena>().config.arena = arena;
            jet.get<NearestTarget>().config.range = 500;
            Random random{static_cast<std::uint64_t>(hz)};
            Scene scene;
            float least = 1e9f;
            Clock clock{hz};
            for (int lure = 1; lure <= 40; ++lure) {
                const glm::vec3 spot{random.between(-40, 40), random.between(-20, 45),
                                     random.between(-40, 40)};
                while (clock.runsUntil(lure * 4)) {
                    place(scene, spot, clock.deltaTime);
                    jet.tick(scene, clock.deltaTime);
                    least = lesser(least, arena.clearance(jet.body.position));
                }
            }
            CHECK(least > 0);
            CHECK(least < 3); // it does use the room that it has
        }
    }
}

TEST_CASE("a fighter placed outside flies back at its normal speed and resumes well inside") {
    for (const int hz : frameRates) {
        Fighter jet{{.body = {.position = {30, -5, 50}}}};
        Scene scene;
        Clock clock{hz};
        do {
            REQUIRE(clock.runsUntil(20));
            const Body before = jet.body;
            place(scene, before.position + glm::vec3(5, 0, 5), clock.deltaTime);
            jet.tick(scene, clock.deltaTime);
            REQUIRE(length(jet.body.velocity) < 5.01f + 4 * clock.deltaTime);
            REQUIRE(angleBetween(forwardOf(before.rotation), forwardOf(jet.body.rotation)) <
                    fromDegrees(120.1f) * clock.deltaTime);
        } while (jet.get<StayInArena>().isReturning());
        CHECK(Arena{}.clearance(jet.body.position) > 2.3f);
    }
}

} // namespace test::stay_in_arena
