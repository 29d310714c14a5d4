#include <wits/aim/ballistics.hpp>
#include <wits/aim/tracker.hpp>

void aim(wits::Tracker& tracker, const glm::vec3& seenAt, float deltaTime) {
    // A straight shot at a target that keeps its velocity.
    const auto bullet = wits::intercept({0, 0, 0}, 50.f, {30, 0, 0}, {0, 40, 0});

    // A lob from a moving vehicle at a target known only by its positions.
    tracker.observe(seenAt, std::nullopt, deltaTime);
    const wits::Motion<> vehicle{.velocity = {8, 0, 0}};
    const wits::Ballistics<> mortar{
        .muzzleSpeed = 70, .inheritsVelocity = true, .gravity = 9.81f, .arc = wits::Arc::high};
    const auto shell = wits::intercept(vehicle, mortar, tracker.motion());
    (void)bullet, (void)shell;
}
