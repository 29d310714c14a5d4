#include <wits/host/scene.hpp>

void lockVault(wits::Scene& scene, std::uint32_t vault, wits::Keys brassKey) {
    scene.doors().set(vault, wits::DoorStatus::locked, brassKey);
    scene.doors().setTimes(vault, 2.f, 0.5f); // s to swing, s to turn the lock
}

float hingeAngle(const wits::Scene& scene, std::uint32_t door) {
    return scene.doors()[door].openness * wits::fromDegrees(90);
}
