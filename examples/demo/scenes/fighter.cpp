#include <agents/fighter.hpp>
#include <demo/stage.hpp>
#include <wits/host/scene.hpp>

#include <array>

namespace {
using namespace wits;

/// Circles the origin at 10 m, 12 m up, at 3 m/s.
Body droneAt(float time) {
    const glm::vec3 outward = yawed(forwardAxis(), 0.3f * time);
    const glm::vec3 heading = rightOf(outward);
    return {withHeight(outward * 10.f, 12), lookRotation(heading), heading * 3.f};
}

struct Sortie {
    demo::Stage& stage;
    example::Fighter jet =
        example::makeFighter({.id = 1, .seed = stage.seed(), .body = {.position = {-14, 10, -14}}});
    demo::Actor jetActor = stage.add({"Fighter", demo::Shape::aircraft, 1.6f});
    Scene scene{};
    std::optional<Missile> missile{};
    demo::Actor missileActor{};
    int launches = 0;
    int hits = 0;

    void flyMissile() {
        if (!missile) return;
        missile->tick(
            scene, stage.deltaTime(),
            [&](const MissileHit& hit) {
                ++hits;
                stage.burst(hit.position, 1);
                stage.note(jetActor, "missile hit");
                jet.send(hit);
            },
            [&](const MissileExpired& expiry) {
                stage.note(jetActor, "missile expired");
                jet.send(expiry);
            });
        stage.show(missileActor, missile->body);
        if (missile->get<Fuse>().isSpent()) missile.reset();
    }

    void flyJet() {
        const bool wasReturning = jet.get<StayInArena>().isReturning();
        jet.tick(
            scene, stage.deltaTime(), stage.timelineOf(jetActor),
            [&](const LockAcquired&) { stage.note(jetActor, "locked"); },
            [&](const MissileLaunched& launch) {
                ++launches;
                missile = makeMissile(launch);
                missileActor = stage.add({"", demo::Shape::missile, 0.7f, demo::Colour::yellow, 1});
                stage.note(jetActor, "launched");
            });
        if (!wasReturning && jet.get<StayInArena>().isReturning()) {
            stage.note(jetActor, "turned back by the arena");
        }
        stage.show(jetActor, jet);
    }
};

void play(demo::Stage& stage) {
    stage.level.addBox({-22, -0.2f, -22}, {22, 0, 22});
    stage.camera = {.pitch = 28, .distance = 55};
    Sortie sortie{stage};
    const demo::Actor drone = stage.add({"Drone", demo::Shape::aircraft, 1.4f, demo::Colour::red});

    double fighting = 0;
    double onTarget = 0;
    float nearestWall = 1e9f;
    while (stage.runsUntil(60)) {
        const Body target = droneAt(stage.time());
        sortie.scene.update(std::array{Target{2, target.position, target.velocity}},
                            stage.deltaTime());
        stage.show(drone, target);
        sortie.flyMissile();
        sortie.flyJet();
        stage.inspect(sortie.scene);

        const Body& jet = sortie.jet.body;
        nearestWall = lesser(nearestWall, Arena{}.clearance(jet.position));
        if (!sortie.jet.intent().lockOn) continue;
        ++fighting;
        if (angleBetween(jet.velocity, target.position - jet.position) < fromDegrees(30))
            ++onTarget;
    }
    stage.say(
        "The Fighter had its nose within 30° of the drone for %.0f%% of the fight, and hit it "
        "with %d of %d missiles.",
        100 * onTarget / greater(fighting, 1), sortie.hits, sortie.launches);
    stage.say("It came no nearer than %.1f m to a wall of its arena.", double(nearestWall));
}

const bool added = demo::addScript({.name = "fighter",
                                    .title = "An arcade Fighter hunts a drone inside its arena",
                                    .order = 30,
                                    .play = play});

} // namespace
