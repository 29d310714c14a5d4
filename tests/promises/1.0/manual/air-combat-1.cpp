#include <agents/ace.hpp>
#include <wits/host/scene.hpp>

void spawnBullet(const wits::Fired& shot);

example::Ace scramble(std::uint64_t id) {
    const wits::Body body{.position = {0, 2000, 0}, .velocity = wits::forwardAxis() * 200.f};
    return example::makeAce({.id = id, .body = body}, 0.7f); // skill: 0 is a rookie, 1 an ace
}

void update(example::Ace& ace, wits::Scene& scene, const wits::Body* incoming, float deltaTime) {
    if (incoming) ace.send(wits::MissileWarning{incoming->position, incoming->velocity});
    ace.tick(scene, deltaTime, spawnBullet);
}
