#include <wits/host/save.hpp>
#include <wits/policies/decide/pursue.hpp>
#include <wits/policies/decide/wander.hpp>
#include <wits/policies/steer/flock.hpp>

#include <doctest/doctest.h>
#include <policies/steer/throng.hpp>

namespace test::wander_policy {
using namespace wits;

using Sheep = Agent<Wander, Pursue, Flock, AvoidCrowd, Walk>;

struct Pen {
    Scene scene{*NavMesh::fromGrid(6, 6, [](int, int) { return true; })};
    std::vector<Sheep> herd;

    explicit Pen(int count) {
        for (int i = 0; i < count; ++i) {
            herd.emplace_back(Spawn{.id = herd.size(), .body = {.position = {i + 1, 0, 3}}});
        }
    }

    void tick(float deltaTime) {
        std::vector<Target> targets;
        targets.reserve(herd.size());
        for (const Sheep& each : herd) {
            targets.push_back({each.id(), each.body.position, each.body.velocity, each.team()});
        }
        scene.update(targets, deltaTime);
        for (Sheep& each : herd) each.tick(scene, deltaTime);
    }
};

TEST_CASE("a wanderer in a small pen never stays stuck against a wall") {
    for (const int hz : frameRates) {
        CAPTURE(hz);
        Pen pen{1};
        glm::vec3 last = pen.herd[0].body.position;
        double movedAt = 0;
        double longestStay = 0;
        for (Clock clock{hz}; clock.runsUntil(120);) {
            pen.tick(clock.deltaTime);
            if (distance(pen.herd[0].body.position, last) > 1) {
                last = pen.herd[0].body.position;
                movedAt = clock.time;
            }
            longestStay = greater(longestStay, clock.time - movedAt);
        }
        CHECK(longestStay < 6);
    }
}

TEST_CASE("a herd that is saved and loaded goes on bit for bit") {
    Pen pen{4};
    for (Clock clock; clock.runsUntil(3);) pen.tick(clock.deltaTime);
    const auto bytes = save(pen.herd);
    REQUIRE(bytes);
    Pen loaded{4};
    REQUIRE(load(*bytes, loaded.herd));
    for (Clock clock; clock.runsUntil(3);) {
        pen.tick(clock.deltaTime);
        loaded.tick(clock.deltaTime);
    }
    for (const Sheep& each : pen.herd) {
        CHECK(each.body.position == loaded.herd[each.id()].body.position);
    }
}

struct MarkCounter {
    int steering = 0;
    int boundary = 0;
    void line(const glm::vec3& from, const glm::vec3& to, Mark mark) {
        if (from != to) ++(mark == Mark::steering ? steering : boundary);
    }
    void label(const glm::vec3& /*at*/, std::string_view /*text*/, Mark /*mark*/) {}
};

TEST_CASE("a jostled sheep draws its range and the pulls of flock and crowd") {
    Pen pen{2};
    pen.herd[1].body.position = pen.herd[0].body.position + forwardAxis() * 0.7f;
    pen.tick(0.1f);
    MarkCounter canvas;
    pen.herd[0].draw(canvas);
    CHECK(canvas.steering == 2);
    CHECK(canvas.boundary > 10);
}

} // namespace test::wander_policy
