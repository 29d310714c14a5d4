#include <agents/guard.hpp>
#include <wits/host/scene.hpp>
#include <wits/policies/act/host_motor.hpp>

using Guard = example::Guard::Replacing<wits::Walk, wits::HostMotor>;

struct Character {
    wits::Body body() const;
    void move(const glm::vec3& velocity, const glm::vec3& facing);
};

void update(Guard& guard, Character& character, wits::Scene& scene, float deltaTime) {
    guard.body = character.body();
    guard.tick(scene, deltaTime);
    const wits::Intent& intent = guard.intent();
    character.move(intent.velocity.value_or(glm::vec3(0)), wits::facingOf(intent, guard.body));
}
