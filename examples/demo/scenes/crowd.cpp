#include <demo/stage.hpp>

#include <wits/agent/agent.hpp>
#include <wits/host/scene.hpp>
#include <wits/policies/act/walk.hpp>
#include <wits/policies/steer/avoid_crowd.hpp>
#include <wits/policies/steer/follow_path.hpp>

namespace {
using namespace wits;

constexpr int hallWidth = 33;
constexpr int hallDepth = 16;
constexpr int commuterCount = 60;

bool isHallFloor(int x, int z) {
    if (x == 0 || z == 0 || x == hallWidth - 1 || z == hallDepth - 1) return false;
    return x != hallWidth / 2 || z == 7 || z == 8;
}

struct Commute {
    glm::vec3 goal{0.f};
    bool isThere = false;

    std::string_view stateName() const { return isThere ? "arrived" : "crossing"; }
    void decide(const auto& context, const Percept& /*percept*/, Intent& intent) {
        isThere = isThere || context.progress == Progress::arrived;
        context.explain("reached its place");
        intent.destination = Destination{.position = goal, .speed = 1.5f, .arrivalRadius = 0.3f};
    }
};

using Commuter = Agent<Commute, FollowPath, AvoidCrowd, Walk>;

Commuter makeCommuter(int index, Random& random) {
    const float side = index % 2 == 0 ? -1.f : 1.f;
    const int rank = index / 12;
    const glm::vec3 door{hallWidth / 2.f, 0, hallDepth / 2.f};
    const float across = 1.8f * (float(index / 2 % 6) - 2.5f);
    const glm::vec3 start{side * (5 + 2 * float(rank) + random.between(-0.5f, 0.5f)), 0, across};
    Commuter commuter{{.id = std::uint64_t(index), .body = {door + start, lookRotation(-start)}}};
    commuter.get<Commute>().goal = door + glm::vec3(-side * (14 - 1.7f * float(rank)), 0, across);
    return commuter;
}

float closestPair(const std::vector<Target>& people) {
    float closest = hallWidth;
    for (const Target& a : people) {
        for (std::size_t b = 0; b < a.id; ++b) {
            closest = lesser(closest, distance(a.position, people[b].position));
        }
    }
    return closest;
}

void play(demo::Stage& stage) {
    const NavMesh mesh =
        *NavMesh::fromGrid(hallWidth, hallDepth, isHallFloor, {.agentRadius = 0.3f});
    stage.level.addNavMesh(mesh);
    stage.level.addWalls(hallWidth, hallDepth, isHallFloor, 1.f);
    stage.keptFramesPerSecond = 6;
    stage.drawnActors = 2;
    stage.camera.pitch = 60;

    Random random{stage.seed()};
    std::vector<Commuter> commuters;
    std::vector<demo::Actor> actors;
    for (int i = 0; i < commuterCount; ++i) {
        commuters.push_back(makeCommuter(i, random));
        const char* const names[]{"Eastbound", "Westbound", ""};
        actors.push_back(
            stage.add({.name = names[lesser(i, 2)],
                       .colour = i % 2 == 0 ? demo::Colour::blue : demo::Colour::orange,
                       .trail = 2}));
    }

    Scene scene{mesh};
    std::vector<Target> people;
    float closest = hallWidth;
    int arrived = 0;
    while (arrived < commuterCount && stage.runsUntil(120)) {
        people.clear();
        for (const Commuter& each : commuters) {
            people.push_back(each.asTarget());
        }
        scene.update(people, stage.deltaTime());
        closest = lesser(closest, closestPair(people));
        arrived = 0;
        for (Commuter& each : commuters) {
            const demo::Actor actor = actors[each.id()];
            each.tick(scene, stage.deltaTime(), stage.timelineOf(actor));
            stage.show(actor, each);
            arrived += each.get<Commute>().isThere ? 1 : 0;
        }
        stage.inspect(scene);
    }
    stage.say("%d of %d walkers crossed in %.0f s. They are 0.6 m wide, and the closest two came "
              "within %.2f m, centre to centre.",
              arrived, commuterCount, double(stage.time()), double(closest));
}

const bool added = demo::addScript({.name = "crowd",
                                    .title = "Two crowds pass each other in a 2 m doorway",
                                    .order = 60,
                                    .play = play});

} // namespace
