// A game of its own that records itself, as a user's would, for `--view` to open.
// Usage: game FILE [MEMORY]
#include <agents/guard.hpp>
#include <wits/host/recorder.hpp>
#include <wits/host/scene.hpp>
#include <wits/host/watchdog.hpp>

#include <cstdio>
#include <cstdlib>
#include <limits>

namespace test::browser_game {
using namespace wits;

constexpr const char* markup = "</script><img src=x onerror=\"window.ran=1\"><!-- & \\ ' é\n";

/// Two rooms with a door between them.
NavMesh rooms(int depth) {
    const auto isFree = [](int x, int z) { return x != 10 || z == 4 || z == 5; };
    return *NavMesh::fromGrid(20, depth, isFree, {.agentRadius = 0.3f},
                              {.doors = {{{10.5f, 0, 4}, {10.5f, 0, 6}}}});
}

/// The player walks along z = 8 at 0.2 m/s, in frames of uneven length. From 4 to 8 s a cart rolls
/// along z = 1 at 1 m/s. At 12 s the game breaks the second guard's body, and at 15 s the rooms
/// grow.
void play(Recorder& recorder) {
    Scene scene{rooms(10)};
    scene.doors().set(0, DoorStatus::shut);
    const glm::vec3 round[] = {{3, 0, 2}, {17, 0, 5}};
    std::vector guards{example::makeGuard({.id = 7, .body = {.position = round[0]}}, round)};
    guards.push_back(example::makeGuard({.id = 8, .body = {.position = {2, 0, 8}}}, {}));
    recorder.setRole(7, {.name = markup});
    recorder.setRole(8, {.name = "Unlucky"});
    Watchdog watchdog;
    watchdog.config.prints = false;
    const NavMesh grown = rooms(16);

    float time = 0;
    for (int frame = 0; time < 20; ++frame) {
        const float deltaTime = frame % 50 < 25 ? 1.f / 144 : 1.f / 10;
        const bool grows = time < 15 && time + deltaTime >= 15;
        time += deltaTime;
        if (grows) scene.setMesh(grown);
        const Blocker cart = Blocker::box({time, 0.75f, 1}, {1, 0.75f, 0.5f});
        if (time < 4 || time > 8 || !scene.setBlocker(1, cart)) scene.removeBlocker(1);
        const Target player{.id = 1, .position = {14 + time / 5, 0, 8}, .velocity = {0.2f, 0, 0}};
        scene.update({&player, 1}, deltaTime);
        for (auto& guard : guards) guard.tick(scene, deltaTime, recorder.handlerFor(guard.id()));
        if (time > 12) guards[1].body.velocity.x = std::numeric_limits<float>::quiet_NaN();
        recorder.record(scene, deltaTime, guards);
        recorder.note(watchdog.inspect(scene, deltaTime, guards));
        if (frame == 100) recorder.note(std::array{WatchdogFinding{.agentId = 1, .text = markup}});
    }
}

} // namespace test::browser_game

int main(int argc, char** argv) {
    wits::Recorder recorder;
    if (argc > 2) recorder.config.memory = std::strtoul(argv[2], nullptr, 10);
    test::browser_game::play(recorder);
    const wits::Result<> saved = recorder.saveAs(argc > 1 ? argv[1] : "game.wits");
    if (!saved) std::fprintf(stderr, "%s\n", saved.error().message.c_str());
    return saved ? 0 : 1;
}
