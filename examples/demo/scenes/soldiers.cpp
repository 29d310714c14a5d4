// Two scenes in one file, since each would otherwise compile the Soldier again.

#include <demo/soldier_actor.hpp>

#include <algorithm>
#include <string_view>

namespace {
using namespace wits;
using demo::SoldierActor;

// `#` is a wall, and `o` a crate that hides one who crouches.
constexpr std::string_view yard[]{
    "############################################", "#..........................................#",
    "#..........................................#", "#.......###########....##########..........#",
    "#.......#.......................#..........#", "#...........o.................o.....###....#",
    "#...........o.......##........o.....###....#", "#...................##.....................#",
    "#....##....................................#", "#....##.........o..........o...............#",
    "#...............o..........o.........##....#", "#..........##........................##....#",
    "#..........##..................##..........#", "#...................oo.........##..........#",
    "#..........................................#", "#....###.....o..............o..............#",
    "#....###.....o.....###......o......#.......#", "#..................###.............#.......#",
    "#.........########.....#############.......#", "#..........................................#",
    "#..........................................#", "############################################"};
constexpr int yardWidth = int(yard[0].size());
constexpr int yardDepth = int(std::size(yard));

bool isYardFloor(int x, int z) { return yard[z][std::size_t(x)] != '#'; }

/// The walls are the mesh's, and the crates are blockers.
Scene buildYard(demo::Stage& stage) {
    Scene scene{*NavMesh::fromGrid(yardWidth, yardDepth, isYardFloor, {.agentRadius = 0.3f})};
    stage.level.addWalls(yardWidth, yardDepth, isYardFloor, 2.f);
    stage.camera.pitch = 60;
    stage.camera.yaw = 0;
    stage.drawnActors = 4;
    for (int tile = 0; tile < yardWidth * yardDepth; ++tile) {
        const int x = tile % yardWidth;
        const int z = tile / yardWidth;
        if (yard[z][std::size_t(x)] != 'o') continue;
        const glm::vec3 half{0.5f, 0.55f, 0.5f};
        (void)scene.setBlocker(std::uint64_t(tile), Blocker::box(glm::vec3(x, 0, z) + half, half));
    }
    return scene;
}

void addSquad(demo::Stage& stage, std::vector<SoldierActor>& soldiers, Team team,
              const glm::vec3& place) {
    for (int i = 0; i < 4; ++i) {
        const demo::Role role{.name = (team == 0 ? "Blue " : "Red ") + std::to_string(i + 1),
                              .colour = team == 0 ? demo::Colour::blue : demo::Colour::red};
        const Body body{place + glm::vec3(0, 0, 1.5f * float(i)),
                        lookRotation(glm::vec3(team == 0 ? 1 : -1, 0, 0))};
        soldiers.emplace_back(stage, role, Spawn{soldiers.size(), stage.seed(), body, team});
    }
}

/// The host's part: finds where a shot ends, and tells everybody.
void flyShot(demo::Stage& stage, Scene& scene, std::span<SoldierActor> soldiers,
             const SoldierActor& shooter, const Fired& shot) {
    const Target from = shooter.soldier.asTarget();
    const glm::vec3 step = withLength(shot.velocity, 0.25f);
    glm::vec3 end = shot.origin + 2.f * step;
    const auto isStruck = [&](const SoldierActor& each) {
        const Target body = each.soldier.asTarget();
        return !body.isDead && isShorterThan(flattened(end - body.position), body.radius) &&
               heightOf(end) < heightWhen(body.isCrouching, 1.8f);
    };
    while (std::ranges::none_of(soldiers, isStruck) && scene.lineOfSight(end, end + step) &&
           heightOf(end) > 0)
        end += step;
    stage.canvas(shooter.actor).line(shot.origin, end, Mark::attack);
    for (SoldierActor& each : soldiers) {
        each.soldier.send(Gunshot{{from.position, 20.f, from.id, from.team}, end});
        if (!isStruck(each)) continue;
        each.soldier.send(Hit{
            .attackerId = from.id, .attackerPosition = from.position, .attackerTeam = from.team});
        stage.burst(end, 0.3f);
    }
}

/// Plays one frame, and returns how many shots were fired.
std::size_t playFrame(demo::Stage& stage, Scene& scene, std::span<SoldierActor> soldiers,
                      std::vector<Target> targets) {
    for (const SoldierActor& each : soldiers) targets.push_back(each.soldier.asTarget());
    scene.update(targets, stage.deltaTime());
    stage.showLevelOf(scene);
    std::size_t count = 0;
    for (SoldierActor& each : soldiers) {
        std::vector<Fired> shots;
        each.play(stage, scene, shots);
        for (const Fired& shot : shots) flyShot(stage, scene, soldiers, each, shot);
        count += shots.size();
    }
    stage.inspect(scene);
    return count;
}

void playFireFight(demo::Stage& stage) {
    Scene scene = buildYard(stage);
    std::vector<SoldierActor> soldiers;
    addSquad(stage, soldiers, 0, {2, 0, 8});
    addSquad(stage, soldiers, 1, {41, 0, 8});
    (void)scene.state().squads.order(
        {0}, {.position = {40, 0, 11}, .formation = {FormationShape::wedge}});
    (void)scene.state().squads.order(
        {1}, {.position = {30, 0, 10}, .formation = {FormationShape::line, 3.f}});
    const auto living = [&](Team team) {
        return int(std::ranges::count_if(soldiers, [&](const SoldierActor& each) {
            return each.soldier.team() == team && !each.soldier.asTarget().isDead;
        }));
    };
    std::size_t shots = 0;
    for (float end = 90; stage.runsUntil(double(end));) {
        shots += playFrame(stage, scene, soldiers, {});
        if (living(0) == 0 || living(1) == 0) end = lesser(end, stage.time() + 5);
    }
    stage.say("After %zu shots, %d of the blue squad and %d of the red are standing.", shots,
              living(0), living(1));
}

void playManhunt(demo::Stage& stage) {
    Scene scene = buildYard(stage);
    std::vector<SoldierActor> soldiers;
    addSquad(stage, soldiers, 0, {2, 0, 10});
    const demo::Actor actor = stage.add({.name = "Intruder", .colour = demo::Colour::red});
    const glm::vec3 way[]{{9, 0, 14}, {9.3f, 0, 19.6f}, {36.6f, 0, 19.6f}, {36.6f, 0, 17}};
    Body intruder{way[0]};
    std::size_t corner = 1;
    float foundAt = 0.f;
    while (stage.runsUntil(foundAt > 0 ? double(foundAt) + 3 : 70)) {
        const bool runs = stage.time() > 1.3f && corner < std::size(way);
        const glm::vec3 next =
            runs ? moveTowards(intruder.position, way[corner], 7 * stage.deltaTime())
                 : intruder.position;
        intruder.velocity = (next - intruder.position) / stage.deltaTime();
        intruder.position = next;
        if (runs) intruder.rotation = lookRotation(intruder.velocity);
        if (runs && next == way[corner]) ++corner;
        stage.show(actor, intruder, demo::GuardActor::walkingPose(intruder, stage.time()));
        const bool isShotAt =
            playFrame(stage, scene, soldiers, {{100, intruder.position, intruder.velocity}}) > 0;
        if (isShotAt && corner == std::size(way) && foundAt == 0) foundAt = stage.time();
    }
    if (foundAt > 0) stage.say("The squad found the intruder after %.0f s.", double(foundAt));
    else stage.say("The intruder was not found.");
}

const bool addedFight =
    demo::addScript({.name = "fire-fight",
                     .title = "Two squads of Soldiers meet among walls and crates",
                     .order = 62,
                     .play = playFireFight});
const bool addedHunt =
    demo::addScript({.name = "manhunt",
                     .title = "A squad spreads out to search for an intruder who got away",
                     .order = 63,
                     .play = playManhunt});

} // namespace
