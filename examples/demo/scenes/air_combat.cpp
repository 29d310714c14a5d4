#include <agents/wingman.hpp>
#include <demo/stage.hpp>
#include <wits/host/scene.hpp>
#include <wits/policies/act/missile_launcher.hpp>
#include <wits/policies/steer/stay_in_arena.hpp>

#include <set>
#include <string>

namespace {
using namespace wits;

constexpr float hitRadius = 6.f; // m
constexpr float shotLife = 1.f;  // s
constexpr int hitsToDown = 4;

struct Highlands : Scene {
    static float terrainHeight(const glm::vec3& at) {
        return 350 + 250 * sine(at.x / 1100) * sine(at.z / 1300 + 1) +
               90 * sine((at.x + at.z) / 600);
    }
};

/// The Ace, kept over the map and given a rail for missiles.
using Jet = Agent<NearestTarget, AirCombat, LeadAim, EvadeMissiles, AvoidCollision, AvoidTerrain,
                  StayInArena, Autopilot, Aircraft, Gun, MissileLauncher>;

Jet makeJet(const Spawn& spawn, float skill, std::uint32_t missiles) {
    const example::Ace ace = example::makeAce(spawn, skill);
    Jet jet{spawn};
    jet.get<NearestTarget>() = ace.get<NearestTarget>();
    jet.get<AirCombat>() = ace.get<AirCombat>();
    jet.get<LeadAim>() = ace.get<LeadAim>();
    jet.get<EvadeMissiles>() = ace.get<EvadeMissiles>();
    jet.get<Gun>() = ace.get<Gun>();
    jet.get<StayInArena>().config = {Arena::cylinder(glm::vec3(0), 6000, 20000), upAxis() * 2000.f,
                                     300, 600};
    jet.get<MissileLauncher>().config = {.range = 3000,
                                         .minRange = 700,
                                         .lockTime = 3,
                                         .capacity = missiles,
                                         .missile = {.seeker = {.cone = fromDegrees(80)},
                                                     .homing = {.responseTime = 0.5f},
                                                     .rocket = {600, 200, 0.25f, 5.f, 0.1f},
                                                     .fuse = {10, 6000, 12}}};
    return jet;
}

auto jetOf(float skill, std::uint32_t missiles) {
    return [=](const Spawn& spawn) { return makeJet(spawn, skill, missiles); };
}

template <class Plane>
struct PilotOf {
    Plane jet{};
    std::string name{};
    demo::Actor actor{};
    int damage = 0;
    std::set<std::string_view> flown{};

    bool isFlying() const { return damage < hitsToDown; }
};

struct Tracer {
    Fired shot{};
    std::size_t shooter = 0;
    demo::Actor actor{};
    float age = 0.f;
};

struct Round {
    Missile missile{};
    demo::Actor actor{};
};

/// A pilot's id is its place in the list.
template <class Plane>
struct Battle {
    using Pilot = PilotOf<Plane>;

    demo::Stage& stage;
    Highlands world{};
    std::vector<Pilot> pilots{};
    std::vector<Tracer> tracers{};
    std::vector<Round> rounds{};
    int launches = 0;
    int missileHits = 0;

    /// `make(spawn)` returns its aircraft.
    void add(const std::string& name, Team team, const Body& body, auto make) {
        const demo::Colour colour = team == 0 ? demo::Colour::blue : demo::Colour::red;
        pilots.push_back({make(Spawn{pilots.size(), stage.seed(), body, team}), name,
                          stage.add({name, demo::Shape::aircraft, 60, colour, 14})});
    }

    int flying(Team team) const {
        int count = 0;
        for (const Pilot& pilot : pilots) count += pilot.jet.team() == team && pilot.isFlying();
        return count;
    }

    void hurt(Pilot& pilot, int damage, const std::string& cause) {
        if (!pilot.isFlying()) return;
        pilot.damage += damage;
        stage.burst(pilot.jet.body.position, pilot.isFlying() ? 15 : 90);
        if (pilot.isFlying()) return;
        stage.enter(pilot.actor, "down", cause);
        stage.say("At %.0f s, %s was %s.", double(stage.time()), pilot.name.c_str(), cause.c_str());
    }

    void showTargets() {
        std::vector<Target> targets;
        for (const Pilot& pilot : pilots) {
            if (!pilot.isFlying()) continue;
            const Body& body = pilot.jet.body;
            targets.push_back({pilot.jet.id(), body.position + body.velocity * stage.deltaTime(),
                               body.velocity, pilot.jet.team(), hitRadius});
        }
        world.update(targets, stage.deltaTime());
    }

    void note(const Pilot& /*pilot*/, const auto& /*event*/) {}

    void note(const Pilot& pilot, const Fired& shot) {
        tracers.push_back(
            {shot, pilot.jet.id(), stage.add({"", demo::Shape::shot, 8, demo::Colour::yellow, 0})});
    }

    void note(const Pilot& pilot, const MissileLaunched& launch) {
        ++launches;
        stage.note(pilot.actor, "launched a missile");
        rounds.push_back({makeMissile(launch),
                          stage.add({"", demo::Shape::missile, 30, demo::Colour::white, 3})});
    }

    void fly(Pilot& pilot) {
        pilot.jet.tick(world, stage.deltaTime(), stage.timelineOf(pilot.actor),
                       [&](const auto& event) { this->note(pilot, event); });
        stage.show(pilot.actor, pilot.jet);
        pilot.flown.insert(pilot.jet.stateName());
        const glm::vec3& position = pilot.jet.body.position;
        if (heightOf(position) < Highlands::terrainHeight(position))
            hurt(pilot, hitsToDown, "lost to the ground");
    }

    void fly(Tracer& tracer) {
        const glm::vec3 from = tracer.shot.origin + tracer.shot.velocity * tracer.age;
        const glm::vec3 to = from + tracer.shot.velocity * stage.deltaTime();
        tracer.age += stage.deltaTime();
        stage.show(tracer.actor, Body{to, lookRotation(tracer.shot.velocity)});
        for (Pilot& pilot : pilots) {
            if (!pilot.isFlying() || pilot.jet.id() == tracer.shooter) continue;
            const Body& body = pilot.jet.body;
            const glm::vec3 next = body.position + body.velocity * stage.deltaTime();
            if (!firstContact(from - body.position, to - next, hitRadius)) continue;
            hurt(pilot, 1, "shot down by " + pilots[tracer.shooter].name);
            tracer.age = shotLife;
        }
    }

    void fly(Round& round) {
        Missile& missile = round.missile;
        missile.tick(world, stage.deltaTime(), [&](const MissileHit& hit) {
            ++missileHits;
            hurt(pilots[hit.tag.targetId], hitsToDown,
                 "hit by a missile from " + pilots[hit.tag.shooterId].name);
        });
        stage.show(round.actor, missile.body);
        if (const auto& target = missile.percept().target) {
            pilots[target->id].jet.send(
                MissileWarning{missile.body.position, missile.body.velocity});
        }
    }

    /// Until `aftermath` seconds after one side is down.
    void run(double longest, double aftermath = 4) {
        stage.keptFramesPerSecond = 6;
        stage.level.addTerrain(13000, [](float x, float z) {
            return Highlands::terrainHeight({x, 0, z});
        });
        double end = longest;
        while (stage.runsUntil(end)) {
            showTargets();
            for (Tracer& tracer : tracers) fly(tracer);
            for (Round& round : rounds) fly(round);
            std::erase_if(tracers, [](const Tracer& tracer) { return tracer.age >= shotLife; });
            std::erase_if(rounds,
                          [](const Round& round) { return round.missile.get<Fuse>().isSpent(); });
            for (Pilot& pilot : pilots) {
                if (pilot.isFlying()) fly(pilot);
            }
            stage.inspect(world);
            if (flying(0) == 0 || flying(1) == 0)
                end = lesser(end, double(stage.time()) + aftermath);
        }
    }
};

Body flyingFrom(const glm::vec3& position, float heading, float speed) {
    const glm::vec3 nose = yawed(forwardAxis(), heading);
    return {position, lookRotation(nose), nose * speed};
}

void playDuel(demo::Stage& stage) {
    stage.camera = {.pitch = 18, .distance = 2200, .follows = true};
    Random random{stage.seed()};
    Battle<Jet> battle{stage};
    battle.add("Ace", 0, flyingFrom({0, 1500, -600}, random.between(-0.5f, 0.5f), 200),
               jetOf(1, 0));
    battle.add("Bandit", 1, flyingFrom({700, 1800, -2100}, random.between(-0.5f, 0.5f), 220),
               jetOf(0.3f, 0));
    stage.say("The Bandit, less skilled, starts above and behind the Ace. Both have guns only.");
    battle.run(240);

    if (battle.flying(0) + battle.flying(1) == 2)
        stage.say("Neither was shot down in %.0f s.", double(stage.time()));
    for (const auto& pilot : battle.pilots) {
        std::string names;
        for (const std::string_view name : pilot.flown)
            names.append(names.empty() ? "" : ", ").append(name);
        stage.say("The %s flew: %s.", pilot.name.c_str(), names.c_str());
    }
}

void playFurball(demo::Stage& stage) {
    stage.camera = {.pitch = 24, .distance = 5000, .follows = true};
    Random random{stage.seed()};
    Battle<Jet> battle{stage};
    for (const Team team : {0U, 1U}) {
        for (int wing = 0; wing < 4; ++wing) {
            const auto place = static_cast<float>(wing);
            const glm::vec3 position{500 * place - 750, random.between(1500, 2300),
                                     team == 0 ? -2400 : 2400};
            battle.add((team == 0 ? "Blue " : "Red ") + std::to_string(wing + 1), team,
                       flyingFrom(position, team == 0 ? 0.f : halfTurn<>, 210),
                       jetOf(1 - 0.2f * place, 1));
        }
    }
    battle.run(90);
    stage.say("%d blue and %d red are left. %d of %d missiles hit.", battle.flying(0),
              battle.flying(1), battle.missileHits, battle.launches);
}

auto wingmanOn(std::initializer_list<glm::vec3> route, float skill) {
    FlyRoute::Config patrol;
    for (const glm::vec3& waypoint : route) patrol.waypoints.push(waypoint);
    return [=](const Spawn& spawn) {
        example::Wingman wingman = example::makeWingman(spawn, skill);
        wingman.get<FlyRoute>().config = patrol;
        wingman.get<FlyInFormation>().config.spacing = 120;
        wingman.get<ShareFoes>().config.range = 3500;
        return wingman;
    };
}

void playFlight(demo::Stage& stage) {
    stage.camera = {.pitch = 35, .distance = 2500, .follows = true};
    Battle<example::Wingman> battle{stage};
    const auto blue = wingmanOn(
        {{-4000, 1600, 3000}, {4000, 1900, 3000}, {4000, 1600, -4000}, {-4000, 1600, -4000}}, 1);
    const auto red = wingmanOn({{3000, 1900, 3000}, {-4000, 1900, -4000}}, 0.2f);
    const float files[] = {0, -1, 1};
    for (const float file : files) {
        battle.add("Blue " + std::to_string(battle.pilots.size() + 1), 0,
                   flyingFrom({-4000 + 300 * file, 1600, -4000 - 300 * file * file}, 0, 180), blue);
    }
    battle.add("Red 1", 1, flyingFrom({5000, 1900, -14000}, 0, 180), red);
    battle.add("Red 2", 1, flyingFrom({4880, 1900, -14120}, 0, 180), red);
    stage.say("Three Wingmen form up and patrol a square. Two rookies cross their route.");
    battle.run(300, 90);
    for (const auto& pilot : battle.pilots) {
        if (pilot.isFlying())
            stage.say("%s ends in %s.", pilot.name.c_str(),
                      std::string(pilot.jet.stateName()).c_str());
    }
}

const bool added =
    demo::addScript({.name = "duel",
                     .title = "A gun duel over hills, with each maneuver on the timeline",
                     .order = 70,
                     .play = playDuel}) &&
    demo::addScript({.name = "furball",
                     .title = "Four against four, of mixed skill, with guns and a missile each",
                     .order = 71,
                     .play = playFurball}) &&
    demo::addScript({.name = "flight",
                     .title = "A flight patrols, splits up to fight, and rejoins",
                     .order = 72,
                     .play = playFlight});

} // namespace
