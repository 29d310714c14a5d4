#pragma once

#include <agents/guard.hpp>
#include <demo/stage.hpp>
#include <wits/host/scene.hpp>
#include <wits/host/units.hpp>

namespace demo {

/// Scales an agent, and stands it on the first of its waypoints.
void place(auto& agent, std::span<const glm::vec3> waypoints, float scale) {
    wits::scaleUnits(agent, scale);
    agent.template get<wits::ChaseAndPatrol>().setWaypoints(waypoints);
    agent.body.position = waypoints[0];
}

/// A guard on the stage, with a tally of what it did.
struct GuardActor {
    example::Guard guard;
    Actor actor{};
    int waypointsReached = 0;
    int chases = 0;

    GuardActor(Stage& stage, const Role& role, std::uint64_t id,
               std::span<const glm::vec3> waypoints, float scale = 1)
        : guard({id, stage.seed()}), actor(stage.add(role)) {
        place(guard, waypoints, scale);
    }

    void play(Stage& stage, wits::Scene& scene, auto&&... handlers) {
        guard.tick(
            scene, stage.deltaTime(), stage.timelineOf(actor),
            [&](const wits::WaypointReached&) { ++waypointsReached; },
            [&](const wits::StateChanged& change) { chases += change.to == "chase" ? 1 : 0; },
            [&](const wits::GaveUp& event) {
                const bool isStuck = event.cause == wits::Progress::stuck;
                stage.note(actor, isStuck ? "gave up: stuck" : "gave up: unreachable");
            },
            handlers...);
        stage.show(actor, guard, walkingPose(guard.body, stage.time()));
    }

    static Pose walkingPose(const wits::Body& body, float time) {
        const float stride =
            wits::lesser(wits::length(body.velocity) / 4, 0.6f) * wits::sine(time * 9);
        return {.leftFoot = stride, .rightFoot = -stride};
    }
};

/// Stands in for the player: sneaks from stop to stop, and runs while a guard is on its heels.
class Intruder {
public:
    static constexpr std::uint64_t id = 1000;

    Intruder(Stage& stage, std::span<const glm::vec3> stops, float scale = 1)
        : agent_({.id = id, .seed = stage.seed(), .team = 1}),
          actor_(stage.add({.name = "Intruder", .size = 1.8f * scale, .colour = Colour::red})),
          scale_(scale) {
        agent_.get<wits::ChaseAndPatrol>().config.order = wits::PatrolOrder::loop;
        agent_.get<wits::UseDoors>().config.keys = 0;
        agent_.get<wits::Walk>().config.maxSpeed = runningSpeed;
        place(agent_, stops, scale);
    }

    wits::Target target() const { return {id, agent_.body.position, agent_.body.velocity}; }
    Actor actor() const { return actor_; }

    void play(Stage& stage, wits::Scene& scene, std::span<const GuardActor> guards) {
        fright_ -= stage.deltaTime();
        for (const GuardActor& other : guards) {
            const float gap = wits::distance(other.guard.body.position, agent_.body.position);
            if (other.guard.stateName() == "chase" && gap < 7 * scale_) fright_ = 3.f;
        }
        const bool runs = fright_ > 0;
        auto& config = agent_.get<wits::ChaseAndPatrol>().config;
        config.patrolSpeed = (runs ? runningSpeed : 1.4f) * scale_;
        config.waitTime = runs ? 0.f : 4.f;
        agent_.tick(scene, stage.deltaTime());
        stage.enter(actor_, runs ? "run" : "sneak", runs ? "a guard is close" : "nobody is close");
        stage.show(actor_, agent_.body, GuardActor::walkingPose(agent_.body, stage.time()));
    }

private:
    static constexpr float runningSpeed = 6.f; // m/s

    wits::Agent<wits::ChaseAndPatrol, wits::FollowPath, wits::UseDoors, wits::UseLinks, wits::Walk>
        agent_;
    Actor actor_;
    float scale_;
    float fright_ = 0.f; // s
};

/// Plays the guards against the intruder, and gives an account of it.
inline void playChase(Stage& stage, wits::Scene& scene, std::span<GuardActor> guards,
                      Intruder& intruder, double seconds) {
    float lowest = guards[0].guard.body.position.y;
    float highest = lowest;
    while (stage.runsUntil(seconds)) {
        intruder.play(stage, scene, guards);
        const wits::Target target = intruder.target();
        scene.update({&target, 1}, stage.deltaTime());
        for (GuardActor& each : guards) {
            each.play(stage, scene);
            lowest = wits::lesser(lowest, each.guard.body.position.y);
            highest = wits::greater(highest, each.guard.body.position.y);
        }
        stage.inspect(scene);
    }
    int waypoints = 0;
    int chases = 0;
    for (const GuardActor& each : guards) {
        waypoints += each.waypointsReached;
        chases += each.chases;
    }
    stage.say("%zu guards reached %d waypoints and gave chase %d times.", guards.size(), waypoints,
              chases);
    if (highest - lowest > 1) stage.say("They ranged over %.1f m of height.", highest - lowest);
}

} // namespace demo
