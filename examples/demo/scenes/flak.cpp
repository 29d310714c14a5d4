#include <agents/turret.hpp>
#include <demo/stage.hpp>
#include <wits/host/scene.hpp>
#include <wits/policies/act/flight.hpp>
#include <wits/policies/act/missile_launcher.hpp>
#include <wits/policies/decide/lock_on.hpp>

#include <string>

namespace {
using namespace wits;

constexpr float blastRadius = 12.f; // m
constexpr int hitsToDown = 4;
const Ballistics<> shell{.muzzleSpeed = 220, .gravity = 9.81f, .drag = 0.08f, .range = 750.f};

/// Circles the battery, either steadily or weaving to spoil its aim.
struct Raid {
    bool weaves = false;
    float time = 0.f;

    std::string_view stateName() const { return weaves ? "weave" : "circle"; }

    void decide(const auto& context, const Percept& /*percept*/, Intent& intent) {
        time += context.deltaTime;
        const glm::vec3 position = context.body.position;
        const glm::vec3 ahead = yawed(withLength(flattened(position), 430), 0.5f);
        const glm::vec3 course = withHeight(ahead, 260) - position;
        intent.facing = yawed(course, weaves ? 0.8f * sine(time * 1.1f) : 0.f);
    }
};

struct Raider {
    Agent<Raid, Flight> agent{};
    demo::Actor actor{};
    int damage = 0;
};

struct Flak {
    example::Turret agent{};
    demo::Actor actor{};
};

struct Shell {
    demo::Actor actor{};
    Fired fired{};
    glm::vec3 burstPoint{0.f};
    float age = 0.f;
};

struct Round {
    Missile agent{};
    demo::Actor actor{};
};

struct Battle {
    demo::Stage& stage;
    Scene scene{};
    std::vector<Raider> raiders{};
    std::vector<Flak> guns{};
    std::vector<Shell> shells{};
    std::vector<Round> missiles{};
    Agent<NearestTarget, LockOn, MissileLauncher> site{};
    demo::Actor siteActor{};
    int bursts[2]{}; // by whether the nearest raider weaves
    int hits[2]{};
    int downedByFlak = 0;
    int downedByMissile = 0;

    void addGun(const glm::vec3& position) {
        const Spawn spawn{.id = 100 + guns.size(), .seed = stage.seed(), .body = {position}};
        example::Turret gun{spawn};
        gun.get<NearestTarget>().config.range = 1000;
        gun.get<LeadAim>().config = {.aimError = 0.06f, .errorDecay = 0.25f, .reactionTime = 1};
        gun.get<Gimbal>().config = {.turnRate = fromDegrees(60), .minPitch = fromDegrees(10)};
        gun.get<Gun>().config = {shell, {0, 12, 0}, 0.3f, 3, 2.f, 0.012f};
        const std::string name = "Flak " + std::to_string(guns.size() + 1);
        guns.push_back({gun, stage.add({name, demo::Shape::turret, 20, demo::Colour::blue, 0})});
    }

    void addSite() {
        site.body = {.position = {0, 10, 0}, .rotation = lookRotation(upAxis())};
        site.get<NearestTarget>().config.range = 1000;
        MissileLauncher::Config& launcher = site.get<MissileLauncher>().config;
        launcher = {.cone = fromDegrees(160), .range = 800, .lockTime = 14, .reloadTime = 14};
        launcher.missile = {.rocket = {170, 120, fromDegrees(70)}, .fuse = {8, 1500, 9}};
        siteActor = stage.add({"Missile site", demo::Shape::turret, 20, demo::Colour::green, 0});
    }

    void addRaider(std::uint64_t id) {
        const glm::vec3 outward = yawed(forwardAxis(), 2.4f * static_cast<float>(id));
        Agent<Raid, Flight> raider{
            {.id = id, .body = {withHeight(outward * 950.f, 300), lookRotation(-outward)}}};
        raider.body.velocity = outward * -70.f;
        raider.get<Raid>().weaves = id % 2 == 0;
        raider.get<Flight>().config = {
            .cruiseSpeed = 70, .acceleration = 20, .turnRate = fromDegrees(35)};
        const bool weaves = raider.get<Raid>().weaves;
        const std::string name = (weaves ? "Weaver " : "Bomber ") + std::to_string(id);
        const demo::Colour colour = weaves ? demo::Colour::orange : demo::Colour::red;
        raiders.push_back({raider, stage.add({name, demo::Shape::aircraft, 26, colour})});
    }

    void flyRaiders() {
        std::erase_if(raiders, [](const Raider& raider) { return raider.damage >= hitsToDown; });
        std::vector<Target> targets;
        for (Raider& raider : raiders) {
            raider.agent.tick(scene, stage.deltaTime());
            stage.show(raider.actor, raider.agent);
            targets.push_back({raider.agent.id(), raider.agent.body.position, {}, 1, 5, false});
        }
        scene.update(targets, stage.deltaTime());
    }

    /// Returns whether this brought the nearest raider down.
    bool blast(const glm::vec3& position, int damage) {
        stage.burst(position, blastRadius);
        const Target* nearest = nearestTarget(scene.targets(), position);
        for (Raider& raider : raiders) {
            if (nearest == nullptr || nearest->id != raider.agent.id()) continue;
            const bool isHit = distance(position, nearest->position) < blastRadius;
            if (damage == 1) ++bursts[raider.agent.get<Raid>().weaves];
            if (damage == 1 && isHit) ++hits[raider.agent.get<Raid>().weaves];
            if (!isHit || raider.damage >= hitsToDown) return false;
            raider.damage += damage;
            stage.note(raider.actor, raider.damage < hitsToDown ? "hit" : "shot down");
            if (raider.damage >= hitsToDown) stage.burst(position, 3 * blastRadius);
            return raider.damage >= hitsToDown;
        }
        return false;
    }

    /// A shell is timed to burst as it passes the point that it was aimed at.
    void flyShells() {
        for (Shell& round : shells) round.age += stage.deltaTime();
        std::erase_if(shells, [&](const Shell& round) {
            const auto [origin, velocity] = round.fired;
            const glm::vec3 position = shotPosition(origin, velocity, shell, round.age);
            stage.show(round.actor, Body{position, lookRotation(velocity)});
            if (dot(round.burstPoint - position, round.burstPoint - origin) > 0) return false;
            downedByFlak += blast(position, 1) ? 1 : 0;
            return true;
        });
    }

    void fireGuns() {
        for (Flak& gun : guns) {
            const auto load = [&](const Fired& fired) {
                const demo::Role role{"", demo::Shape::shot, 5, demo::Colour::yellow, 0.2f};
                shells.push_back(
                    {stage.add(role), fired, gun.agent.intent().aim.value_or(Aim{}).point});
            };
            gun.agent.tick(scene, stage.deltaTime(), stage.timelineOf(gun.actor), load);
            stage.show(gun.actor, gun.agent, {.aim = gun.agent.get<Gimbal>().publish().direction});
        }
    }

    void fireMissiles() {
        for (Round& missile : missiles) {
            missile.agent.tick(scene, stage.deltaTime(), [&](const MissileHit& hit) {
                downedByMissile += blast(hit.position, hitsToDown) ? 1 : 0;
                site.send(hit);
            });
            stage.show(missile.actor, missile.agent);
        }
        std::erase_if(missiles,
                      [](const Round& round) { return round.agent.get<Fuse>().isSpent(); });
        site.tick(
            scene, stage.deltaTime(), [&](const LockAcquired&) { stage.note(siteActor, "lock"); },
            [&](const MissileLaunched& launch) {
                stage.note(siteActor, "launch");
                const demo::Role role{"", demo::Shape::missile, 14, demo::Colour::green};
                missiles.push_back({makeMissile(launch), stage.add(role)});
            });
        stage.show(siteActor, Body{}, {.aim = upAxis()});
    }
};

void play(demo::Stage& stage) {
    stage.level.addTerrain(
        2000,
        [](float x, float z) {
            const float rim = clamped(std::sqrt(x * x + z * z) / 600 - 0.4f, 0.f, 1.f);
            return rim * (45 + 40 * sine(x / 130) * cosine(z / 170));
        },
        40);
    stage.camera = {.pitch = 22, .distance = 1300};
    stage.keptFramesPerSecond = 10;
    Battle battle{stage};
    for (const float bearing : {0.f, 2.1f, 4.2f})
        battle.addGun(yawed(forwardAxis(), bearing) * 130.f);
    battle.addSite();

    std::uint64_t arrivals = 0;
    while (stage.runsUntil(70)) {
        if (battle.raiders.size() < 3 && stage.time() > 4 * static_cast<float>(arrivals)) {
            battle.addRaider(++arrivals);
        }
        battle.flyRaiders();
        battle.flyShells();
        battle.fireGuns();
        battle.fireMissiles();
        stage.inspect(battle.scene);
    }
    stage.say(
        "From positions alone, %d of %d shells burst within %.0f m of a steady bomber, and %d "
        "of %d of a weaving one.",
        battle.hits[0], battle.bursts[0], static_cast<double>(blastRadius), battle.hits[1],
        battle.bursts[1]);
    stage.say("Flak brought down %d aircraft, and missiles %d.", battle.downedByFlak,
              battle.downedByMissile);
}

const bool added =
    demo::addScript({.name = "flak",
                     .title = "Flak and missiles against steady and weaving aircraft",
                     .order = 72,
                     .play = play});

} // namespace
