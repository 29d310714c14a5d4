#include <demo/stage.hpp>

#include <wits/agent/agent.hpp>
#include <wits/host/scene.hpp>
#include <wits/policies/act/walk.hpp>
#include <wits/policies/decide/keep_formation.hpp>
#include <wits/policies/steer/avoid_crowd.hpp>
#include <wits/policies/steer/follow_path.hpp>

namespace {
using namespace wits;

using Pikeman = Agent<SquadMember, KeepFormation, FollowPath, AvoidCrowd, Walk>;

constexpr int fieldWidth = 64;
constexpr int fieldDepth = 28;
constexpr std::size_t pikemanCount = 100;

bool isFieldFloor(int x, int z) { return x != 28 || (z >= 12 && z < 16); }

void play(demo::Stage& stage) {
    const NavMesh mesh =
        *NavMesh::fromGrid(fieldWidth, fieldDepth, isFieldFloor, {.agentRadius = 0.3f});
    stage.level.addNavMesh(mesh);
    stage.level.addWalls(fieldWidth, fieldDepth, isFieldFloor, 2.f);
    stage.keptFramesPerSecond = 5;
    stage.drawnActors = 1;
    stage.camera.pitch = 60;
    stage.camera.yaw = 0;

    Random random{stage.seed()};
    std::vector<Pikeman> army;
    std::vector<demo::Actor> actors;
    for (std::size_t i = 0; i < pikemanCount; ++i) {
        const std::size_t rank = i / 20;
        const float x = 2 + 1.5f * float(rank) + random.between(-0.4f, 0.4f);
        const float z = 2 + 1.25f * float(i % 20) + random.between(-0.3f, 0.3f);
        army.emplace_back(Spawn{i, stage.seed(), {{x, 0, z}}});
        actors.push_back(stage.add({.name = i == 0 ? "Pikeman" : "", .trail = 0}));
    }

    Scene scene{mesh};
    (void)scene.state().squads.order({}, {.position = {54, 0, 14}});
    std::vector<Target> targets;
    float lastStir = 0.f;
    while (stage.runsUntil(double(lesser(lastStir + 3, 120.f)))) {
        targets.clear();
        for (const Pikeman& each : army) targets.push_back(each.asTarget());
        scene.update(targets, stage.deltaTime());
        for (Pikeman& each : army) {
            each.tick(scene, stage.deltaTime(), stage.timelineOf(actors[each.id()]));
            stage.show(actors[each.id()], each);
            if (!isShorterThan(each.body.velocity, 0.05f)) lastStir = stage.time();
        }
        stage.inspect(scene);
    }
    stage.say("%zu units came to rest %.0f s after one order.", pikemanCount, double(lastStir));
}

const bool added =
    demo::addScript({.name = "army",
                     .title = "One order sends a hundred through a 4 m gate, to form up beyond it",
                     .order = 64,
                     .play = play});

} // namespace
