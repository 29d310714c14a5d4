#include <agents/guard.hpp>
#include <wits/host/scene.hpp>

#include <doctest/doctest.h>

namespace guard_chases_tests {

using namespace wits;

TEST_CASE("a Guard that shadows a target along a fence keeps facing it") {
    const auto mesh = NavMesh::fromGrid(9, 30, [](int x, int /*z*/) { return x != 4; });
    for (const float deltaTime : {1.f / 10, 1.f / 60, 1.f / 240}) {
        Scene scene{*mesh};
        example::Guard guard{{.id = 1, .body = {.position = {4, 0, 2}}}};
        float worst = 0.f;
        for (float time = 0.f; time < 4.5f; time += deltaTime) {
            const Target thief[] = {{.id = 2, .position = {5.5f, 0, 2 + time}}};
            scene.update(thief, deltaTime);
            guard.tick(scene, deltaTime);
            const glm::vec3 offset = thief[0].position - guard.body.position;
            const float error = angleBetween(forwardOf(guard.body.rotation), offset);
            if (time > 1.f) worst = greater(worst, error);
        }
        CHECK(guard.body.position.z > 5.f);
        CHECK(worst < fromDegrees(15));
    }
}

TEST_CASE("a Guard gives up on two targets out of reach, and catches a farther one for good") {
    const auto mesh = NavMesh::fromGrid(30, 30, [](int /*x*/, int /*z*/) { return true; });
    Scene scene{*mesh};
    example::Guard guard{{.id = 1, .body = {.position = {15, 0, 2}}}};
    guard.get<Sight>().config.cone = fromDegrees(360);
    const Target targets[] = {{.id = 2, .position = {15, 3, 4}},
                              {.id = 3, .position = {15, 3, 8}},
                              {.id = 4, .position = {15, 0, 17}}};
    int gaveUp = 0;
    for (int frame = 0; frame < 30 * 40; ++frame) {
        scene.update(targets, 1.f / 30);
        guard.tick(scene, 1.f / 30, [&](const GaveUp&) { ++gaveUp; });
    }
    CHECK(gaveUp == 2);
    CHECK(distance(guard.body.position, targets[2].position) < 1.1f);
}

TEST_CASE("a Guard stays in its chase of a target that keeps slipping in and out of view") {
    Scene scene;
    example::Guard guard{{.id = 1}};
    int searches = 0;
    for (int frame = 0; frame < 100; ++frame) {
        const bool isSeen = frame % 10 < 2;
        const glm::vec3 ahead = guard.body.position + glm::vec3(0, 0, isSeen ? 10 : 20);
        const Target thief[] = {{.id = 2, .position = ahead}};
        scene.update(thief, 0.1f);
        guard.tick(scene, 0.1f,
                   [&](const StateChanged& change) { searches += change.to == "search" ? 1 : 0; });
    }
    CHECK(searches == 1);
}

} // namespace guard_chases_tests
