// Guards ticked on oneTBB's threads. It plays the same game on one thread and on all, and checks
// that the two end in the same state.

#include <agents/guard.hpp>
#include <wits/host/event_log.hpp>
#include <wits/host/lockstep.hpp>
#include <wits/host/scene.hpp>

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <chrono>
#include <cstdio>
#include <vector>

namespace {

constexpr int side = 120; // m
constexpr std::size_t guardCount = 2'000;
constexpr int frameCount = 300;
constexpr float deltaTime = 1.f / 60;

using Events = wits::EventLog<wits::TargetSpotted>;

/// A hall with a pillar every 8 m.
bool isFree(int x, int z) { return x % 8 < 6 || z % 8 < 6; }

std::vector<example::Guard> makeGuards(wits::Scene& scene) {
    wits::Random random{1};
    const auto somewhere = [&] {
        const wits::SurfacePoint middle{wits::fromGround(glm::vec2(side / 2.f))};
        return scene.navigator().randomPoint(middle, side / 2.f, random).value_or(middle).position;
    };
    std::vector<example::Guard> guards;
    for (std::uint64_t id = 1; id <= guardCount; ++id) {
        const glm::vec3 waypoints[] = {somewhere(), somewhere(), somewhere()};
        guards.push_back(example::makeGuard({.id = id, .body = {waypoints[0]}}, waypoints));
    }
    return guards;
}

/// The scene is frozen while the jobs run. Each thread has its own view of it, and its own writer.
void tickAll(std::span<example::Guard> guards, wits::Scene& scene, Events& events) {
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, guards.size(), 64), [&](const auto& job) {
        const auto thread = static_cast<std::size_t>(tbb::this_task_arena::current_thread_index());
        wits::tickRange(guards.subspan(job.begin(), job.size()), scene.forThread(thread), deltaTime,
                        events.forThread(thread));
    });
}

/// Returns a hash of the final state and of the order of events.
std::uint64_t play(const wits::NavMesh& mesh) {
    const auto threadCount = static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
    wits::Scene scene{mesh};
    scene.setThreadCount(threadCount);
    scene.reserve(guardCount);
    scene.state().searchBudget.searchesPerFrame = 32;
    Events events{threadCount};
    std::vector<example::Guard> guards = makeGuards(scene);

    wits::Target player{.position = wits::fromGround(glm::vec2(3, 59)),
                        .velocity = wits::fromGround(glm::vec2(5, 0))};
    std::vector<std::uint64_t> spotters;
    const auto start = std::chrono::steady_clock::now();
    for (int frame = 0; frame < frameCount; ++frame) {
        player.position += player.velocity * deltaTime;
        for (example::Guard& guard : guards) {
            const bool isClose = wits::isShorterThan(guard.body.position - player.position, 30.f);
            guard.setThinkInterval(isClose ? 0.f : 0.2f);
        }
        scene.update({&player, 1}, deltaTime);
        tickAll(guards, scene, events);
        events.deliver(
            [&](std::uint64_t id, const wits::TargetSpotted&) { spotters.push_back(id); });
    }
    const std::chrono::duration<double, std::milli> spent =
        std::chrono::steady_clock::now() - start;
    std::printf(
        "%zu guards on %zu threads: %.2f ms a frame, and the player was spotted %zu times\n",
        guardCount, threadCount, spent.count() / frameCount, spotters.size());
    return wits::stateHash(guards, wits::stateHash(scene.state(), wits::stateHash(spotters)));
}

} // namespace

int main() {
    const auto mesh = wits::NavMesh::fromGrid(side, side, isFree);
    if (!mesh) {
        std::fprintf(stderr, "%s\n", mesh.error().message.c_str());
        return 1;
    }
    const std::uint64_t alone = tbb::task_arena{1}.execute([&] { return play(*mesh); });
    const bool agree = play(*mesh) == alone;
    std::puts(agree ? "Both games ended in the same state." : "The games differ.");
    return agree ? 0 : 1;
}
