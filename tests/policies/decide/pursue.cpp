#include <wits/agent/agent.hpp>
#include <wits/host/scene.hpp>
#include <wits/policies/act/flight.hpp>
#include <wits/policies/decide/pursue.hpp>
#include <wits/policies/decide/wander.hpp>
#include <wits/policies/sense/nearest_target.hpp>

#include <doctest/doctest.h>
#include <steering/point_mass.hpp>
#include <support/clock.hpp>

namespace test::pursue_policy {
using namespace wits;

using Hunter = Agent<NearestTarget, Wander, Pursue, PointMass>;

TEST_CASE("Pursue takes over from Wander and keeps pace with its target until that is gone") {
    for (const int hz : frameRates) {
        CAPTURE(hz);
        Hunter hunter{{.id = 1}};
        Target prey{.id = 2, .position = {10, 3, 0}, .velocity = {0, 0, 3}};
        Scene scene;
        float closest = 1e9f;
        for (Clock clock{hz}; clock.runsUntil(5);) {
            prey.position += prey.velocity * clock.deltaTime;
            scene.update({&prey, 1}, clock.deltaTime);
            hunter.tick(scene, clock.deltaTime);
            closest = lesser(closest, distance(hunter.body.position, prey.position));
        }
        CHECK(hunter.stateName() == "Pursue");
        CHECK(closest == doctest::Approx(1).epsilon(0.02));
        CHECK(distance(hunter.body.velocity, prey.velocity) < 0.01f);

        scene.update({}, 0.1f);
        std::string_view reason;
        hunter.tick(scene, 0.1f, [&](const StateChanged& change) { reason = change.reason; });
        CHECK(hunter.stateName() == "Wander");
        CHECK(reason == "lost the target");
    }
}

TEST_CASE("Wander roams all round its home and never far beyond its range") {
    for (const int hz : frameRates) {
        CAPTURE(hz);
        const glm::vec3 home{50, 7, -20};
        Agent<Wander, PointMass> sheep{{.seed = 3, .body = {.position = home}}};
        const Scene scene;
        float farthest = 0;
        bool visited[2][2]{};
        for (Clock clock{hz}; clock.runsUntil(240);) {
            sheep.tick(scene, clock.deltaTime);
            const glm::vec3 offset = sheep.body.position - home;
            farthest = greater(farthest, length(offset));
            if (length(offset) > 3) visited[offset.x > 0][offset.z > 0] = true;
        }
        CHECK(farthest < 12);
        CHECK((visited[0][0] && visited[0][1] && visited[1][0] && visited[1][1]));
        CHECK(sheep.body.position.y == home.y);
    }
}

TEST_CASE("a flyer flies out to reach a still target inside its turning circle") {
    for (const int hz : frameRates) {
        CAPTURE(hz);
        Agent<NearestTarget, Pursue, Flight> fish{{.id = 1}};
        fish.get<Flight>().config.turnRate = fromDegrees(60); // a radius of 4.8 m
        const Target bait{.id = 2, .position = rightAxis() * 4.f};
        Scene scene;
        float closest = 1e9f;
        for (Clock clock{hz}; clock.runsUntil(10);) {
            scene.update({&bait, 1}, clock.deltaTime);
            fish.tick(scene, clock.deltaTime);
            closest = lesser(closest, distance(fish.body.position, bait.position));
        }
        CHECK(closest < 1);
    }
}

} // namespace test::pursue_policy
