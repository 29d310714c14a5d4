#include <agents/guard.hpp>

void chooseDetail(example::Guard& guard, const glm::vec3& camera) {
    const bool isClose = wits::isShorterThan(guard.body.position - camera, 40.f);
    guard.setThinkInterval(isClose ? 0.f : 0.2f);
}
