#include <agents/guard.hpp>
#include <wits/host/scene.hpp>

#include <doctest/doctest.h>

namespace guard_gaze_tests {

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

} // namespace guard_gaze_tests
