#include <demo/stage.hpp>

#include <wits/agent/agent.hpp>
#include <wits/host/scene.hpp>
#include <wits/policies/act/walk.hpp>
#include <wits/policies/steer/avoid_crowd.hpp>
#include <wits/policies/steer/follow_path.hpp>

namespace {
using namespace wits;

constexpr int townWidth = 40;
constexpr int townDepth = 26;
constexpr float folkRadius = 0.3f; // m
constexpr float ogreRadius = 1.f;  // m
constexpr std::uint64_t plotCount = 15;

bool isTownFloor(int x, int z) { return x > 0 && z > 0 && x < townWidth - 1 && z < townDepth - 1; }

/// Walks from one side of the town to the other, and back.
struct CrossTown {
    glm::vec3 goal{0.f};
    int trips = 0;

    std::string_view stateName() const {
        return goal.x < townWidth / 2.f ? "going west" : "going east";
    }

    void decide(const auto& context, const Percept& /*percept*/, Intent& intent) {
        if (isShorterThan(goal - context.body.position, 1.5f)) {
            goal = {townWidth - goal.x, 0, context.random.between(3.f, townDepth - 3.f)};
            context.explain("reached the other side");
            ++trips;
        }
        intent.destination = Destination{.position = goal, .speed = 2.f};
    }
};

using Citizen = Agent<CrossTown, FollowPath, AvoidCrowd, Walk>;

Citizen makeCitizen(std::uint64_t id, std::uint64_t seed) {
    const glm::vec3 start{id % 2 == 0 ? 3 : townWidth - 3, 0, 3 + float(id * 7 % 20)};
    Citizen citizen{{.id = id, .seed = seed, .body = {start}}};
    citizen.get<CrossTown>().goal = {townWidth - start.x, 0, townDepth - start.z};
    citizen.get<Walk>().config.radius = id == 0 ? ogreRadius : folkRadius;
    return citizen;
}

/// The plots lie in five rows of three. The alleys between houses are too narrow for the ogre.
Blocker houseOn(std::uint64_t plot, Random& random) {
    const std::uint64_t row = plot / 3;
    const glm::vec3 centre{9 + 5.5f * float(row), 1.25f, 5 + 8 * float(plot % 3)};
    if (random.chance(0.2f)) return Blocker::cylinder(centre, 2.f, centre.y);
    return Blocker::box(centre, {1.7f, centre.y, 3.3f}, random.between(-0.06f, 0.06f));
}

/// Builds on the plots in a scattered order, then knocks the houses down again.
struct Builder {
    Random random;
    std::uint64_t turn = 0;
    int refusals = 0;

    void work(Scene& scene, demo::Stage& stage) {
        const std::uint64_t plot = turn * 4 % plotCount;
        if (turn++ >= plotCount + 5) return knockDown(plot, scene, stage);
        if (scene.blockers().find(plot) != nullptr) return;
        const Blocker house = houseOn(plot, random);
        const glm::vec3 west{3, 0, townDepth / 2.f};
        const glm::vec3 east{townWidth - 3, 0, townDepth / 2.f};
        if (*scene.wouldCutOff(house, west, east, {}, ogreRadius)) ++refusals;
        else (void)scene.setBlocker(plot, house);
    }

    static void knockDown(std::uint64_t plot, Scene& scene, demo::Stage& stage) {
        if (const Blocker* house = scene.blockers().find(plot)) {
            stage.burst(
                fromGround((house->outline[0] + house->outline[house->outline.size() / 2]) / 2.f),
                3.f);
        }
        scene.removeBlocker(plot);
    }
};

void playTown(demo::Stage& stage) {
    Scene scene{*NavMesh::fromGrid(townWidth, townDepth, isTownFloor, {.agentRadius = folkRadius})};
    (void)scene.addSize(ogreRadius);
    stage.level.addWalls(townWidth, townDepth, isTownFloor, 1.f);
    stage.keptFramesPerSecond = 8;
    stage.camera.pitch = 62;

    std::vector<Citizen> citizens;
    std::vector<demo::Actor> actors;
    for (std::uint64_t id = 0; id < 13; ++id) {
        citizens.push_back(makeCitizen(id, stage.seed()));
        actors.push_back(stage.add(
            id == 0 ? demo::Role{"Ogre", demo::Shape::walker, 4.5f, demo::Colour::green, 10.f}
                    : demo::Role{id < 3 ? "Citizen " + std::to_string(id) : ""}));
    }
    Builder builder{Random{stage.seed()}};
    std::vector<Target> targets;
    while (stage.runsUntil(76)) {
        if (stage.time() > 2 * float(builder.turn + 1)) builder.work(scene, stage);
        targets.clear();
        for (const Citizen& citizen : citizens) targets.push_back(citizen.asTarget());
        scene.update(targets, stage.deltaTime());
        stage.showLevelOf(scene);
        for (std::size_t i = 0; i < citizens.size(); ++i) {
            citizens[i].tick(scene, stage.deltaTime(), stage.timelineOf(actors[i]));
            stage.show(actors[i], citizens[i]);
        }
    }
    int trips = 0;
    for (const Citizen& citizen : citizens) trips += citizen.get<CrossTown>().trips;
    stage.say("The town was crossed %d times, %d of them by the ogre.", trips,
              citizens[0].get<CrossTown>().trips);
    stage.say("The builder gave up %d times, because a house would have shut the ogre's last way.",
              builder.refusals);
}

const bool added =
    demo::addScript({.name = "town",
                     .title = "A town is built and knocked down round its people and an ogre",
                     .order = 15,
                     .play = playTown});

} // namespace
