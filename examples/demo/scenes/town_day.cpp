#include <agents/town_day.hpp>
#include <demo/stage.hpp>

#include <wits/host/scene.hpp>

#include <set>

namespace demo::town_day {
using namespace wits;
using example::Townsperson;

constexpr float secondsPerHour = 12.f;
constexpr float firstHour = 5.5f;
constexpr int width = 30;
constexpr int depth = 20;

// b: bed, w: workbench, m: market stall, p: bench, t: stool in the tavern, S: shelter
// clang-format off
constexpr const char* plan[depth] = {
    "##############################",
    "#b...b#b...b#b...b#.w..w..w..#",
    "#.....#.....#.....#..........#",
    "#.....#.....#.....#.........w#",
    "##...###...###...##..........#",
    "#...........................w#",
    "#............................#",
    "#.................#.........w#",
    "#.m...............#..........#",
    "#.......p...p.....#.w..w..w..#",
    "#.m......###......############",
    "#........###......#..t..t..t.#",
    "#.m.....p...p................#",
    "#...........................t#",
    "#............................#",
    "##...###...###...##.........t#",
    "#.....#.....#.....#..........#",
    "#.....#.....#..S..#..........#",
    "#b...b#b...b#.....#..t..t..t.#",
    "##############################",
};
// clang-format on

bool isFloor(int x, int z) { return plan[z][x] != '#'; }

/// Each faces the nearest wall, or south.
std::vector<Amenity> amenitiesOfPlan() {
    const char* const kinds[] = {"bed", "workbench", "stall", "bench", "stool", "shelter"};
    std::vector<Amenity> all;
    for (int z = 1; z < depth - 1; ++z) {
        for (int x = 1; x < width - 1; ++x) {
            const std::size_t kind = std::string_view("bwmptS").find(plan[z][x]);
            if (kind == std::string_view::npos) continue;
            const glm::vec3 facing = !isFloor(x, z - 1)   ? glm::vec3(0, 0, -1)
                                     : !isFloor(x + 1, z) ? glm::vec3(1, 0, 0)
                                     : kind == 2          ? glm::vec3(-1, 0, 0)
                                                          : glm::vec3(0, 0, 1);
            all.push_back({kinds[kind], glm::vec3(x, 0, z) + glm::vec3(0.5f, 0, 0.5f), facing});
        }
    }
    return all;
}

void furnish(Level& level, std::span<const Amenity> amenities) {
    level.addWalls(width, depth, isFloor, 0.8f);
    std::set<std::string> labelled;
    for (const Amenity& amenity : amenities) {
        const glm::vec3 half{0.35f, 0.06f, 0.35f};
        level.addBox(amenity.position - half, amenity.position + half);
        if (!labelled.insert(amenity.kind).second) continue;
        level.markings.label(amenity.position, amenity.kind, Mark::boundary);
    }
}

demo::Pose poseOf(const Townsperson& person) {
    const wits::Pose pose = person.get<Fidget>().pose();
    return {.fallen = person.intent().gesture == Gesture::sleep ? 1.f : 0.f,
            .eyesShut = pose.eyesShut ? 1.f : 0.f,
            .arms = person.intent().action == example::Pastime::work ? 2 * pose.arms : pose.arms,
            .leftFoot = pose.leftFoot,
            .rightFoot = pose.rightFoot,
            .lift = person.intent().action == example::Pastime::sit ? -0.2f : pose.bob};
}

/// From three to half past four, it runs through the workshop and out again.
std::optional<Target> wolfAt(float hour) {
    const float share = (hour - 15) / 1.5f;
    if (share < 0 || share > 1) return std::nullopt;
    return Target{
        .id = 99, .position = {27 - 46 * std::abs(share - 0.5f), 0, 6}, .velocityKnown = false};
}

void playDay(Stage& stage) {
    const char* const names[] = {"Ada",  "Bram", "Cleo", "Dov", "Edda",
                                 "Finn", "Gus",  "Hana", "Ivo", "June"};
    Scene scene{*NavMesh::fromGrid(width, depth, isFloor, {.agentRadius = 0.3f})};
    scene.setAmenities(amenitiesOfPlan());
    scene.setTree(0, example::townDay());
    furnish(stage.level, scene.amenities());
    stage.keptFramesPerSecond = 6;
    stage.camera = {.yaw = 0, .pitch = 60, .distance = 44};

    std::vector<Townsperson> people;
    std::vector<Actor> actors;
    for (const Amenity& bed : scene.amenities()) {
        if (bed.kind != "bed") continue;
        const auto colour = static_cast<Colour>(people.size() % 7);
        actors.push_back(stage.add({names[people.size()], Shape::villager, 1.4f, colour, 2.f}));
        people.emplace_back(Spawn{people.size(), stage.seed(), {bed.position}});
        people.back().get<Brain>().config.speed = 2.f;
        people.back().get<Sight>().config.range = 6.f;
    }
    const Actor wolf = stage.add({"Wolf", Shape::biter, 1.2f, Colour::red});

    std::map<std::string, int> counts;
    std::vector<Target> targets;
    while (stage.runsUntil(18.5 * secondsPerHour)) {
        const float hour = firstHour + stage.time() / secondsPerHour;
        scene.setHour(hour);
        targets.clear();
        for (const Townsperson& person : people) targets.push_back(person.asTarget());
        if (const std::optional<Target> danger = wolfAt(hour)) {
            targets.push_back(*danger);
            for (Townsperson& person : people)
                person.send(Noise{danger->position, 6.f, danger->id});
            stage.show(wolf, {danger->position, lookRotation({15.75f - hour, 0, 0})});
        }
        scene.update(targets, stage.deltaTime());
        stage.showLevelOf(scene);
        for (std::size_t i = 0; i < people.size(); ++i) {
            people[i].tick(scene, stage.deltaTime(), stage.timelineOf(actors[i]),
                           [&](const StateChanged& change) { ++counts[std::string(change.to)]; });
            stage.show(actors[i], people[i], poseOf(people[i]));
            stage.showTree(actors[i], people[i], scene);
        }
        const std::string clock = std::to_string(static_cast<int>(hour) % 24) + ":00";
        stage.canvas(actors[0]).label({10.5f, 1.5f, 11}, clock, Mark::target);
    }
    stage.say("Ten people share one tree, nine workbenches and eight stools.");
    stage.say("They set out for the market %d times, for a bench %d and for the tavern %d.",
              counts["market"], counts["bench"], counts["tavern"]);
    stage.say("At three a wolf came through, and they fled %d times.", counts["flee"]);
}

const bool added =
    addScript({.name = "town-day",
               .title = "A town's day, by a tree: work, market, tavern, bed, and a wolf",
               .order = 55,
               .play = playDay});

} // namespace demo::town_day
