#include <agents/fighter.hpp>
#include <wits/host/scene.hpp>

#include <vector>

void explode(const glm::vec3& position);

void update(example::Fighter& jet, std::vector<wits::Missile>& missiles, wits::Scene& scene,
            float deltaTime) {
    for (wits::Missile& missile : missiles) {
        missile.tick(
            scene, deltaTime,
            [&](const wits::MissileHit& hit) { explode(hit.position); jet.send(hit); },
            [&](const wits::MissileExpired& expiry) { jet.send(expiry); });
    }
    std::erase_if(missiles, [](const wits::Missile& m) { return m.get<wits::Fuse>().isSpent(); });
    jet.tick(scene, deltaTime, [&](const wits::MissileLaunched& launch) {
        missiles.push_back(wits::makeMissile(launch));
    });
}
