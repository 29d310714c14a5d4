#include <wits/host/scene.hpp>
#include <wits/nav/nav_mesh.hpp>

#include <agents/biter.hpp>
#include <demo/stage.hpp>

namespace {
using namespace wits;

/// A moment of the hero's script: from then on he heads for a spot, and swings or does not.
struct Cue {
    float time = 0.f;
    glm::vec3 goal{0.f};
    float speed = 0.f;
    bool fights = false;
};

/// A hero and some biters in a walled yard.
class Brawl {
public:
    Brawl(demo::Stage& stage, int width, int depth, bool (*isFree)(int, int))
        : stage_(stage), mesh_(*NavMesh::fromGrid(width, depth, isFree, {.agentRadius = 0.3f})) {
        stage.level.addNavMesh(mesh_);
        stage.level.addWalls(width, depth, isFree, 1.3f);
    }

    void addBiter(const std::string& name, const glm::vec3& position, const glm::vec3& facing) {
        const Spawn spawn{beasts_.size() + 1, stage_.seed(), {position, lookRotation(facing)}};
        const demo::Role role{
            .name = name, .shape = demo::Shape::biter, .size = 1.1f, .colour = demo::Colour::red};
        beasts_.push_back({example::makeBiter(spawn), stage_.add(role)});
        beasts_.back().biter.get<Knockback>().config.lift = 2.f;
    }

    void play(std::span<const Cue> script, double seconds) {
        const demo::Actor hero = stage_.add(
            {.name = "Hero", .shape = demo::Shape::walker, .colour = demo::Colour::green});
        hero_.position = script[0].goal;
        while (stage_.runsUntil(seconds)) {
            while (script.size() > 1 && script[1].time <= stage_.time()) script = script.subspan(1);
            moveHero(script[0]);
            if (script[0].fights) swing(hero);
            updateScene();
            int attackers = 0;
            for (Beast& beast : beasts_) {
                tick(beast, hero);
                attackers += beast.biter.stateName() == "attack" ? 1 : 0;
            }
            mostAttackers = greater(mostAttackers, attackers);
            stage_.show(hero, hero_, {.arms = stage_.time() < lastSwing_ + 0.3f ? 1.5f : 0.2f});
            stage_.inspect(scene_);
        }
    }

    int attacks = 0;
    int bites = 0;
    int deaths = 0;
    int mostAttackers = 0;

private:
    struct Beast {
        example::Biter biter;
        demo::Actor actor{};
        demo::Pose pose{};
        glm::vec3 ragdollVelocity{0.f};
    };

    void moveHero(const Cue& cue) {
        const float deltaTime = stage_.deltaTime();
        const glm::vec3 next = moveTowards(hero_.position, cue.goal, cue.speed * deltaTime);
        hero_.velocity = (next - hero_.position) / deltaTime;
        hero_.position = next;
        if (lengthSquared(hero_.velocity) == 0) return;
        hero_.rotation = rotateTowards(hero_.rotation, lookRotation(hero_.velocity), 9 * deltaTime);
    }

    /// He answers a biter that has come within arm's reach and spent its attack.
    void swing(demo::Actor hero) {
        for (Beast& beast : beasts_) {
            const glm::vec3 offset = beast.biter.body.position - hero_.position;
            const bool isOpen = beast.biter.get<Melee>().phase() == AttackPhase::recovery;
            if (!isOpen || !isShorterThan(offset, 1.5f) || stage_.time() < lastSwing_ + 1) continue;
            beast.biter.send(Hit{0, hero_.position, offset});
            hero_.rotation = lookRotation(flattened(offset));
            lastSwing_ = stage_.time();
            stage_.note(hero, "swings");
        }
    }

    void updateScene() {
        std::vector<Target> targets{{0, hero_.position, hero_.velocity}};
        for (const Beast& beast : beasts_) {
            const example::Biter& biter = beast.biter;
            if (biter.get<Death>().isDead()) continue;
            targets.push_back(biter.asTarget());
        }
        scene_.update(targets, stage_.deltaTime());
    }

    void tick(Beast& beast, demo::Actor hero) {
        const float deltaTime = stage_.deltaTime();
        const auto onBite = [&](const BiteLanded&) {
            ++bites;
            stage_.note(beast.actor, "bites");
            stage_.note(hero, "is bitten");
            stage_.burst(hero_.position + upAxis() * 0.6f, 0.5f);
        };
        const auto onDeath = [&](const Died& death) {
            constexpr float mass = 20.f;
            ++deaths;
            beast.ragdollVelocity = flattened(death.impulse) / mass;
        };
        beast.biter.tick(scene_, deltaTime, stage_.timelineOf(beast.actor), onBite, onDeath,
                         [&](const AttackStarted&) { ++attacks; });

        glm::vec3& position = beast.biter.body.position;
        if (beast.biter.get<Death>().isDead()) {
            position =
                scene_.sweep(position, position + beast.ragdollVelocity * deltaTime, 0.3f).position;
            beast.ragdollVelocity *= 1 - smoothingFactor(3.f, deltaTime);
            beast.pose.fallen = moveTowards(beast.pose.fallen, 1.f, 3 * deltaTime);
        }
        const bool gapes = beast.biter.get<Melee>().phase() == AttackPhase::windUp;
        beast.pose.open = clamped(beast.pose.open + (gapes ? 2.f : -8.f) * deltaTime, 0.f, 1.f);
        if (beast.pose.fallen > 0) stage_.show(beast.actor, beast.biter.body, beast.pose);
        else stage_.show(beast.actor, beast.biter, beast.pose);
    }

    demo::Stage& stage_;
    NavMesh mesh_;
    Scene scene_{mesh_};
    std::vector<Beast> beasts_;
    Body hero_;
    float lastSwing_ = -1.f;
};

void playOne(demo::Stage& stage) {
    Brawl brawl{stage, 26, 18, [](int x, int z) {
                    const bool isOuterWall = x == 0 || z == 0 || x == 25 || z == 17;
                    return !isOuterWall && !(x == 17 && z < 13) && !(x > 17 && x < 23 && z == 8);
                }};
    brawl.addBiter("Biter", {4, 0, 4}, {1, 0, 1});
    const Cue script[] = {
        {0, {20, 0, 10}},          {1, {19, 0, 15}, 2},     {4, {11, 0, 13}, 2},
        {9.6f, {13.5f, 0, 12}, 5}, {13, {20, 0, 15}, 6},    {14.5f, {24, 0, 10}, 6},
        {15.6f, {24, 0, 5}, 6},    {16.5f, {19, 0, 3}, 6},  {25, {24, 0, 6}, 3},
        {27, {24, 0, 10}, 3},      {28.5f, {18, 0, 15}, 3}, {31, {11, 0, 11}, 3, true}};
    brawl.play(script, 42);
    stage.say("The biter attacked %d times and landed %d bites. %s", brawl.attacks, brawl.bites,
              brawl.deaths > 0 ? "The hero's third blow killed it." : "It survived.");
}

void playPack(demo::Stage& stage) {
    Brawl brawl{stage, 24, 20, [](int x, int z) {
                    const bool isOuterWall = x == 0 || z == 0 || x == 23 || z == 19;
                    return !isOuterWall && !(x / 2 == 3 && z / 2 == 5) &&
                           !(x / 2 == 8 && z / 2 == 3);
                }};
    for (int i = 0; i < 8; ++i) {
        const glm::vec3 den(7 + 3 * (i % 4), 0, 2 + 2 * (i / 4));
        brawl.addBiter("Biter " + std::to_string(i + 1), den, forwardAxis());
    }
    const Cue script[] = {{0, {3, 0, 18}},
                          {1, {12, 0, 13}, 2.5f},
                          {15, {15, 0, 18.3f}, 2},
                          {26, {14, 0, 13}, 2, true}};
    stage.keptFramesPerSecond = 12;
    stage.camera = {.yaw = 10, .pitch = 55, .distance = 20, .follows = true};
    brawl.play(script, 56);
    stage.say("Eight biters made %d attacks, at most %d at once, and landed %d bites. The hero "
              "killed %d.",
              brawl.attacks, brawl.mostAttackers, brawl.bites, brawl.deaths);
}

const bool addedOne = demo::addScript(
    {"biter", "A biter lunges, loses its prey, goes home, and is beaten at last", 20, playOne});
const bool addedPack = demo::addScript(
    {"pack", "A pack spreads round its prey and attacks two at a time", 21, playPack});

} // namespace
