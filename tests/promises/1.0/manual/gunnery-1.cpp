#include <agents/turret.hpp>
#include <wits/host/scene.hpp>

void spawnBullet(const glm::vec3& origin, const glm::vec3& velocity);

example::Turret turret = example::makeTurret({.id = 1}, 50.f);

void update(wits::Scene& scene, float deltaTime) {
    turret.tick(scene, deltaTime,
                [](const wits::Fired& shot) { spawnBullet(shot.origin, shot.velocity); });
}
