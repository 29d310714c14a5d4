#include <agents/guard.hpp> // from examples/agents/: copy it and make it yours
#include <wits/host/scene.hpp>

#include <iostream>

int main() {
    const auto isFree = [](int x, int z) { return x != 10 || z > 15; }; // a hall with one wall
    const wits::Result<wits::NavMesh> mesh = wits::NavMesh::fromGrid(20, 20, isFree);
    if (!mesh) return 1;
    wits::Scene scene{*mesh};

    const glm::vec3 waypoints[] = {{2, 0, 2}, {18, 0, 2}};
    example::Guard guard = example::makeGuard({.id = 1, .body = {.position = {2, 0, 2}}}, waypoints);
    const wits::Target thief[] = {{.id = 2, .position = {15, 0, 8}}};

    const float deltaTime = 1.f / 60;
    for (int frame = 0; frame < 1800; ++frame) {
        scene.update(thief, deltaTime);
        guard.tick(scene, deltaTime, [](const wits::StateChanged& change) {
            std::cout << change.from << " -> " << change.to << ": " << change.reason << '\n';
        });
    }
    return wits::distance(guard.body.position, thief[0].position) < 2 ? 0 : 1; // caught?
}
