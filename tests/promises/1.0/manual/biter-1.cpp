#include <wits/host/scene.hpp>

#include <agents/biter.hpp>

void frame(example::Biter& biter, wits::Scene& scene, const wits::Target& player, float& health,
           bool playerStrikes, float deltaTime) {
    if (playerStrikes) biter.send(wits::Hit{.attackerId = player.id, .attackerPosition = player.position});
    scene.update({&player, 1}, deltaTime);
    biter.tick(
        scene, deltaTime, [&](const wits::BiteLanded& bite) { health -= bite.hit.damage; },
        [&](const wits::ContactMade& touch) { health -= touch.hit.damage; });
}
