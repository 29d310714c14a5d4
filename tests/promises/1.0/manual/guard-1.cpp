#include <agents/guard.hpp>
#include <wits/host/scene.hpp>

void playFrame(wits::Scene& scene, std::span<const wits::Target> players, example::Guard& guard,
               example::Guard& colleague, float deltaTime) {
    scene.update(players, deltaTime);
    guard.tick(scene, deltaTime,
               [&](const wits::TargetSpotted& event) { colleague.send(wits::Alert{event.target}); });
    colleague.tick(scene, deltaTime);
}
