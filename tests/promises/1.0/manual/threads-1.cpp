#include <agents/turret.hpp>
#include <wits/host/event_log.hpp>
#include <wits/host/scene.hpp>

using Events = wits::EventLog<wits::Fired>; // constructed with the number of threads

void spawnBullet(std::uint64_t shooter, const wits::Fired& shot);

// Called on any thread. No two jobs run at once with the same `thread`.
void job(std::span<example::Turret> some, std::size_t thread, wits::Scene& scene, Events& events,
         float deltaTime) {
    wits::tickRange(some, scene.forThread(thread), deltaTime, events.forThread(thread));
}

// Called once all jobs are done.
void finishFrame(Events& events) {
    events.deliver([](std::uint64_t id, const wits::Fired& shot) { spawnBullet(id, shot); });
}
