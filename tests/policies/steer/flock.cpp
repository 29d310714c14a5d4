#include <wits/agent/agent.hpp>
#include <wits/host/scene.hpp>
#include <wits/policies/decide/wander.hpp>
#include <wits/policies/steer/flock.hpp>

#include <doctest/doctest.h>
#include <steering/point_mass.hpp>
#include <support/clock.hpp>

#include <vector>

namespace test::flock {
using namespace wits;

TEST_CASE("the three flocking rules weigh neighbours by nearness") {
    const std::vector<Target> others{{.position = {1, 0, 0}, .velocity = {0, 0, 4}},
                                     {.position = {0, 3, 0}, .velocity = {4, 0, 0}},
                                     {.position = {0, 0, 9}, .velocity = {0, 4, 0}}};
    const Mover mover{.speed = 4};
    CHECK(distance(separation(mover, others, 4), {-3, -1, 0}) < 1e-5f);
    CHECK(distance(alignment(mover, others, 4), {1, 0, 3}) < 1e-5f);
    CHECK(distance(cohesion(mover, others, 4), {0.75f, 0.75f, 0}) < 1e-5f);
    CHECK(cohesion({.onGround = true}, others, 4).y == 0);
    CHECK(separation(mover, {}, 4) + alignment(mover, {}, 4) + cohesion(mover, {}, 4) ==
          glm::vec3(0));
}

using Bird = Agent<Wander, Flock, PointMass>;

struct Shape {
    float order = 0; ///< 1 if all fly the same way
    float tightest = 1e9f;
    float loneliest = 0;
};

Shape shapeOf(const std::vector<Bird>& birds) {
    Shape shape;
    glm::vec3 headings(0);
    for (const Bird& bird : birds) {
        headings += withLength(bird.body.velocity, 1);
        float gap = 1e9f;
        for (const Bird& other : birds) {
            if (&other != &bird)
                gap = lesser(gap, distance(bird.body.position, other.body.position));
        }
        shape.tightest = lesser(shape.tightest, gap);
        shape.loneliest = greater(shape.loneliest, gap);
    }
    shape.order = length(headings) / static_cast<float>(birds.size());
    return shape;
}

Shape flown(int hz, float spread) {
    std::vector<Bird> birds;
    Random random{5};
    for (std::uint64_t id = 0; id < 20; ++id) {
        const glm::vec3 position{random.bell(), random.bell(), random.bell()};
        const glm::quat rotation = rotationAbout(upAxis(), random.between(-3, 3));
        birds.emplace_back(Spawn{.id = id, .body = {position * spread, rotation}});
        birds.back().get<Wander>().config = {.speed = 3, .range = 100, .style = {.climb = 0.3f}};
    }
    Scene scene;
    std::vector<Target> targets;
    for (Clock clock{hz}; clock.runsUntil(15);) {
        targets.clear();
        for (const Bird& bird : birds) {
            targets.push_back({bird.id(), bird.body.position, bird.body.velocity, bird.team()});
        }
        scene.update(targets, clock.deltaTime);
        for (Bird& bird : birds) bird.tick(scene, clock.deltaTime);
    }
    return shapeOf(birds);
}

TEST_CASE("birds that face all ways fall into one spaced flock at any frame rate") {
    for (const int hz : frameRates) {
        CAPTURE(hz);
        const Shape shape = flown(hz, 1.5f);
        CHECK(shape.order > 0.9f);
        CHECK(shape.tightest > 0.8f);
        CHECK(shape.loneliest < 3);
    }
}

TEST_CASE("birds released from one point spread out and keep company") {
    const Shape shape = flown(30, 0);
    CHECK(shape.tightest > 0.8f);
    CHECK(shape.loneliest < 3);
}

TEST_CASE("Flock ignores other teams and changes nothing for a bird alone") {
    Bird bird{{.id = 1}};
    Agent<Wander, PointMass> loner{{.id = 1}};
    Scene scene;
    const Target hawk{.id = 2, .position = {1, 0, 1}, .velocity = {3, 0, 0}};
    for (Clock clock; clock.runsUntil(2);) {
        scene.update({&hawk, 1}, clock.deltaTime);
        bird.tick(scene, clock.deltaTime);
        loner.tick(scene, clock.deltaTime);
    }
    CHECK(bird.body.position == loner.body.position);
}

} // namespace test::flock
