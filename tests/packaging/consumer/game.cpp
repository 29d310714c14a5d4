#include <agents/turret.hpp>
#include <wits/host/scene.hpp>

int main() {
    example::Turret turret = example::makeTurret({.id = 1}, 50.f);
    const wits::Target targets[] = {{.id = 2, .position = {5, 0, 20}}};
    wits::Scene scene;
    int shots = 0;
    for (int frame = 0; frame < 120; ++frame) {
        scene.update(targets, 1.f / 60);
        turret.tick(scene, 1.f / 60, [&](const wits::Fired&) { ++shots; });
    }
    return shots == 4 ? 0 : 1;
}
