#include <demo/guard_actor.hpp>

#include <wits/nav/nav_mesh.hpp>

namespace {

constexpr std::array<std::string_view, 19> house{"############################", //
                                                 "#........#........#........#", //
                                                 "#........#........#........#", //
                                                 "#........#.................#", //
                                                 "#........#.................#", //
                                                 "#........#........#........#", //
                                                 "#........#........#........#", //
                                                 "####..#######..#############", //
                                                 "#..........................#", //
                                                 "#..........................#", //
                                                 "#..........................#", //
                                                 "####..################..####", //
                                                 "#............#.............#", //
                                                 "#............#.............#", //
                                                 "#....##...........##.......#", //
                                                 "#....##...........##.......#", //
                                                 "#............#.............#", //
                                                 "#............#.............#", //
                                                 "############################"};

constexpr std::uint32_t vault = 0;
const std::vector<wits::Doorway> doorways{{{4, 0, 7.5f}, {6, 0, 7.5f}},
                                          {{13, 0, 7.5f}, {15, 0, 7.5f}},
                                          {{18.5f, 0, 3}, {18.5f, 0, 5}},
                                          {{4, 0, 11.5f}, {6, 0, 11.5f}},
                                          {{22, 0, 11.5f}, {24, 0, 11.5f}}};

/// Every door is shut, and the vault is locked.
wits::Scene buildHouse(demo::Stage& stage) {
    const auto isFree = [](int x, int z) {
        return house[static_cast<std::size_t>(z)][static_cast<std::size_t>(x)] == '.';
    };
    const wits::NavMesh mesh =
        *wits::NavMesh::fromGrid(28, 19, isFree, {.agentRadius = 0.3f}, {.doors = doorways});
    stage.level.addNavMesh(mesh);
    stage.level.addWalls(28, 19, isFree);
    stage.camera.pitch = 58;
    wits::Scene scene{mesh};
    for (std::uint32_t id = 0; id < doorways.size(); ++id) {
        scene.doors().set(id, id == vault ? wits::DoorStatus::locked : wits::DoorStatus::shut);
    }
    return scene;
}

std::string describe(const wits::DoorUsed& event) {
    constexpr std::array verbs{"unlocks", "opens", "waits for", "passes", "closes", "locks"};
    constexpr std::array rooms{"vault", "office", "study", "pantry", "kitchen"};
    return std::string(verbs[static_cast<std::size_t>(event.action)]) + " the " +
           rooms[event.door] + " door";
}

void playStealth(demo::Stage& stage) {
    wits::Scene scene = buildHouse(stage);
    const glm::vec3 keyholdersRound[] = {{11, 0, 9.5f}, {4, 0, 2.5f}, {14, 0, 3}};
    const glm::vec3 eastRound[] = {{25, 0, 2.5f}, {12, 0, 2.5f}, {25, 0, 9.5f}};
    const glm::vec3 stops[] = {{2, 0, 17},    {11, 0, 15},  {25, 0, 17},
                               {20, 0, 9.5f}, {8, 0, 9.5f}, {2, 0, 13}};
    demo::GuardActor guards[] = {
        {stage, {.name = "Keyholder"}, 1, keyholdersRound},
        {stage, {.name = "Bo", .colour = demo::Colour::green}, 2, eastRound}};
    for (auto& each : guards)
        each.guard.get<wits::ChaseAndPatrol>().config.order = wits::PatrolOrder::loop;
    guards[1].guard.get<wits::UseDoors>().config.keys = 0;
    demo::Intruder intruder{stage, stops};
    std::vector<demo::Actor> leaves;
    while (leaves.size() < doorways.size()) {
        leaves.push_back(
            stage.add({.shape = demo::Shape::door,
                       .size = 1.6f,
                       .colour = leaves.empty() ? demo::Colour::yellow : demo::Colour::orange}));
    }

    int passes = 0;
    int locks = 0;
    bool hasKnocked = false;
    while (stage.runsUntil(100)) {
        intruder.play(stage, scene, guards);
        const wits::Target target = intruder.target();
        scene.update({&target, 1}, stage.deltaTime());
        if (!hasKnocked && stage.time() > 24) {
            hasKnocked = true;
            stage.note(intruder.actor(), "knocks something over");
            stage.burst(target.position, 3);
            for (auto& each : guards) each.guard.send(wits::Noise{target.position, 18, target.id});
        }
        for (std::size_t i = 0; i < 2; ++i) {
            const auto shout = [&](const wits::TargetSpotted& event) {
                stage.note(guards[i].actor, "shouts");
                guards[1 - i].guard.send(wits::Alert{event.target});
            };
            guards[i].play(stage, scene, shout, [&](const wits::DoorUsed& event) {
                stage.note(guards[i].actor, describe(event));
                passes += event.action == wits::DoorAction::pass ? 1 : 0;
                locks += event.action == wits::DoorAction::lock ? 1 : 0;
            });
        }
        for (std::uint32_t id = 0; id < doorways.size(); ++id) {
            stage.showDoor(leaves[id], doorways[id].from, doorways[id].to,
                           scene.doors()[id].openness);
        }
        stage.inspect(scene);
    }
    stage.say("The guards passed a door %d times, and locked the vault behind them %d times.",
              passes, locks);
    stage.say("They gave chase %d times.", guards[0].chases + guards[1].chases);
}

const bool added = demo::addScript({.name = "stealth",
                                    .title = "Guards work doors, hear a noise and alert each other",
                                    .order = 11,
                                    .play = playStealth});

} // namespace
