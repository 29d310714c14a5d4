#include <wits/host/scene.hpp>
#include <wits/policies/act/missile_launcher.hpp>
#include <wits/policies/decide/lock_on.hpp>
#include <wits/policies/sense/nearest_target.hpp>

#include <vector>

void explode(const glm::vec3& position, std::uint64_t targetId);

wits::Agent<wits::NearestTarget, wits::LockOn, wits::MissileLauncher> site;
std::vector<wits::Missile> missiles;

void update(wits::Scene& scene, float deltaTime) {
    // Missiles go first: a new one leaves at the end of its launcher's tick.
    for (wits::Missile& missile : missiles) {
        missile.tick(scene, deltaTime, [](const wits::MissileHit& hit) {
            explode(hit.position, hit.tag.targetId);
            site.send(hit); // optional: rearms it sooner
        });
    }
    std::erase_if(missiles, [](const auto& old) { return old.template get<wits::Fuse>().isSpent(); });

    site.tick(scene, deltaTime, [](const wits::MissileLaunched& launch) {
        missiles.push_back(wits::makeMissile(launch));
    });
}
