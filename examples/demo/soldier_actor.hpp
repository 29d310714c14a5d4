#pragma once

#include <agents/soldier.hpp>
#include <demo/guard_actor.hpp>

namespace demo {

/// A Soldier on the stage.
struct SoldierActor {
    example::Soldier soldier;
    Actor actor{};
    float fallen = 0.f;

    SoldierActor(Stage& stage, const Role& role, const wits::Spawn& spawn)
        : soldier(example::makeSoldier(spawn)), actor(stage.add(role)) {}

    /// Adds its shots to `shots`. One call site, so that the demo compiles its tick once.
    void play(Stage& stage, wits::Scene& scene, std::vector<wits::Fired>& shots) {
        soldier.tick(
            scene, stage.deltaTime(), stage.timelineOf(actor),
            [&](const wits::Fired& shot) { shots.push_back(shot); },
            [&](const wits::ReloadBegan&) { stage.note(actor, "reloads"); });
        const wits::Target self = soldier.asTarget();
        fallen = wits::moveTowards(fallen, self.isDead ? 1.f : 0.f, 3 * stage.deltaTime());
        Pose pose = GuardActor::walkingPose(soldier.body, stage.time());
        if (!self.isDead)
            pose.aim = wits::rotated(soldier.get<wits::Gimbal>().publish().direction,
                                     soldier.body.rotation);
        pose.fallen = fallen;
        pose.lift = self.isCrouching ? -0.7f : 0.f;
        stage.show(actor, soldier, pose);
    }
};

} // namespace demo
