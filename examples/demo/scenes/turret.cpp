#include <agents/turret.hpp>
#include <demo/stage.hpp>
#include <wits/aim/guidance.hpp>
#include <wits/host/scene.hpp>

#include <array>

namespace {
using namespace wits;

constexpr float hitRadius = 0.5f; // m
constexpr float passTime = 6.f;   // s between drones

/// One drone's way across the range.
struct Pass {
    const char* name = "";
    Motion<> motion{};
    bool velocityKnown = true;
};

const std::array<Pass, 7> passes{{
    {"Straight", {{-34, 10, 38}, {12, 0, 0}}},
    {"Diving", {{30, 30, 55}, {-8, -4, -6}}},
    {"Turning", {{-20, 12, 30}, {8, 0, 10}, {}, {0, 0.5f, 0}}},
    {"Looping", {{5, 5, 45}, {-10, 0, 0}, {}, {0, 0, -0.9f}}},
    {"Spiral, seen without velocity", {{-14, 4, 42}, {0, 3, 11}, {}, {0, 0.8f, 0}}, false},
    {"Thrown, seen without velocity", {{28, 1, 45}, {-10, 15, 0}, {0, -5, 0}}, false},
    {"Too fast", {{-4, 6, 12}, {5, 4, 45}}},
}};

struct Bullet {
    demo::Actor actor{};
    Body body{};
    float age = 0.f;
};

/// A turret, its bullets and its score.
struct Gunner {
    example::Turret turret{};
    demo::Actor actor{};
    demo::Colour colour{};
    std::vector<Bullet> bullets{};
    int shots = 0;
    int hits = 0;

    void moveBullets(demo::Stage& stage, const Target& drone, const glm::vec3& droneStep) {
        for (Bullet& bullet : bullets) {
            const glm::vec3 before = drone.position - droneStep - bullet.body.position;
            bullet.body.position += bullet.body.velocity * stage.deltaTime();
            bullet.age += stage.deltaTime();
            stage.show(bullet.actor, bullet.body);
            if (!firstContact(before, drone.position - bullet.body.position, hitRadius)) continue;
            stage.burst(drone.position, 1.5f);
            stage.note(actor, "hit");
            bullet.age = passTime;
            ++hits;
        }
        std::erase_if(bullets, [](const Bullet& bullet) { return bullet.age > 2.5f; });
    }

    void tick(demo::Stage& stage, Scene& scene) {
        turret.tick(scene, stage.deltaTime(), stage.timelineOf(actor), [&](const Fired& shot) {
            const demo::Role role{"", demo::Shape::shot, 0.6f, colour, 0.25f};
            bullets.push_back(
                {stage.add(role), {shot.origin, lookRotation(shot.velocity), shot.velocity}});
            ++shots;
        });
        stage.show(actor, turret, {.aim = turret.get<Gimbal>().publish().direction});
    }
};

Gunner addGunner(demo::Stage& stage, std::uint64_t id, const char* name, demo::Colour colour,
                 float x) {
    const Spawn spawn{.id = id, .seed = stage.seed(), .body = {.position = {x, 0, 0}}};
    Gunner gunner{example::makeTurret(spawn, 40),
                  stage.add({name, demo::Shape::turret, 3, colour, 0}), colour};
    gunner.turret.get<Gun>().config.muzzle = {0, 2, 0};
    return gunner;
}

void play(demo::Stage& stage) {
    stage.level.addBox({-45, -0.5f, -6}, {45, 0, 70});
    stage.camera = {.yaw = 170, .pitch = 6, .distance = 55, .follows = true};
    std::array gunners{addGunner(stage, 101, "Marksman", demo::Colour::blue, 5),
                       addGunner(stage, 100, "Rookie", demo::Colour::orange, -5)};
    gunners[1].turret.get<LeadAim>().config = {
        .aimError = fromDegrees(4), .errorDecay = 0.8f, .reactionTime = 0.7f};

    Scene scene;
    for (std::size_t i = 0; i < passes.size(); ++i) {
        const Pass& pass = passes[i];
        const auto drone = stage.add({pass.name, demo::Shape::target, 1, demo::Colour::red});
        const float start = stage.time();
        while (stage.runsUntil(passTime * static_cast<double>(i + 1))) {
            const float flown = stage.time() - start;
            const Motion<> now = pass.motion.after(flown);
            const Target target{.id = i,
                                .position = now.position,
                                .velocity = pass.velocityKnown ? now.velocity : glm::vec3(0),
                                .velocityKnown = pass.velocityKnown};
            if (length(now.position) < 110) stage.show(drone, Body{now.position});

            // Each drone is withdrawn in time for the last shots at it to arrive.
            scene.update({&target, flown < passTime - 1.8f ? 1U : 0U}, stage.deltaTime());
            for (Gunner& gunner : gunners) {
                gunner.moveBullets(stage, target, now.velocity * stage.deltaTime());
                gunner.tick(stage, scene);
            }
            stage.inspect(scene);
        }
    }
    stage.say("The marksman hit with %d of %d shots.", gunners[0].hits, gunners[0].shots);
    stage.say("The rookie, slow to react and wild at first, hit with %d of %d.", gunners[1].hits,
              gunners[1].shots);
}

const bool added = demo::addScript({.name = "turret",
                                    .title = "Turrets lead straight, turning and falling drones",
                                    .order = 40,
                                    .play = play});

} // namespace
