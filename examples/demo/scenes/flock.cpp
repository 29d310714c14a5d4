#include <demo/stage.hpp>

#include <wits/agent/agent.hpp>
#include <wits/host/scene.hpp>
#include <wits/policies/act/flight.hpp>
#include <wits/policies/decide/pursue.hpp>
#include <wits/policies/decide/wander.hpp>
#include <wits/policies/sense/nearest_target.hpp>
#include <wits/policies/steer/flock.hpp>
#include <wits/steering/obstacles.hpp>

#include <array>

namespace {
using namespace wits;

constexpr float cruise = 5.f; // m/s
constexpr int starlingCount = 60;
const glm::vec3 roost{0, 16, 0};
const std::array<Obstacle, 3> balloons{{{{-9, 16, 6}, 3}, {{10, 15, -5}, 2.5f}, {{3, 18, 14}, 2}}};

// Two policies of the scene's own, each a single call to a steering function.
struct Scatter {
    Target threat{};
    float fright = 0.f; // s left

    void decide(const auto& context, const Percept& percept, Intent& intent) {
        fright = percept.target ? 1.f : fright - context.deltaTime;
        threat = percept.target.value_or(threat);
        context.explain(fright > 0 ? "the hawk is close" : "the hawk has gone");
        if (fright <= 0) return;
        const Mover mover{
            .position = context.body.position, .speed = 1.4f * cruise, .onGround = true};
        intent.velocity = evade(mover, threat);
    }
};

struct DodgeBalloons {
    void steer(const auto& context, const Percept& /*percept*/, Intent& intent) const {
        const Mover mover{.position = context.body.position,
                          .velocity = context.body.velocity,
                          .speed = 2 * cruise,
                          .radius = 1};
        if (intent.velocity)
            intent.velocity = avoidObstacles(mover, *intent.velocity, balloons, 1.5f);
    }
};

using Starling = Agent<NearestTarget, Wander, Scatter, Flock, DodgeBalloons, Flight>;
using Hawk = Agent<NearestTarget, Pursue, DodgeBalloons, Flight>;

Starling makeStarling(std::uint64_t id, std::uint64_t seed, Random& random) {
    const glm::vec3 offset{random.bell(), random.bell() / 2, random.bell()};
    const glm::quat heading = rotationAbout(upAxis(), random.between(-3, 3));
    Starling bird{{.id = id, .seed = seed, .body = {roost + offset * 2.5f, heading}}};
    bird.get<NearestTarget>().config.range = 4;
    bird.get<Wander>().config = {.speed = cruise, .range = 12, .style = {.climb = 0.4f}};
    bird.get<Wander>().home = roost;
    bird.get<Flight>().config.turnRate = fromDegrees(240);
    return bird;
}

Target targetOf(const auto& bird) { return bird.asTarget(); }

void play(demo::Stage& stage) {
    stage.keptFramesPerSecond = 8;
    stage.drawnActors = 1;
    for (const Obstacle& balloon : balloons) stage.level.addBall(balloon.position, balloon.radius);

    Random random{stage.seed()};
    std::vector<Starling> starlings;
    std::vector<demo::Actor> actors;
    for (std::uint64_t id = 0; id < starlingCount; ++id) {
        starlings.push_back(makeStarling(id, stage.seed(), random));
        actors.push_back(stage.add({.name = id == 0 ? "Starling" : "",
                                    .shape = demo::Shape::bird,
                                    .size = 0.9f,
                                    .trail = 1}));
    }
    Hawk hawk{{.id = starlingCount, .body = {.position = {25, 22, 25}}, .team = 1}};
    hawk.get<NearestTarget>().config.range = 100;
    const demo::Actor hunter = stage.add(
        {.name = "Hawk", .shape = demo::Shape::bird, .size = 2, .colour = demo::Colour::red});

    Scene scene;
    std::vector<Target> targets;
    float order = 0;
    while (stage.runsUntil(45)) {
        const bool isHunting = stage.time() > 20;
        targets.clear();
        for (const Starling& bird : starlings) targets.push_back(targetOf(bird));
        if (isHunting) targets.push_back(targetOf(hawk));
        scene.update(targets, stage.deltaTime());

        glm::vec3 headings(0);
        for (Starling& bird : starlings) {
            bird.tick(scene, stage.deltaTime(), stage.timelineOf(actors[bird.id()]));
            stage.show(actors[bird.id()], bird);
            headings += forwardOf(bird.body.rotation);
        }
        if (isHunting) {
            hawk.tick(scene, stage.deltaTime(), stage.timelineOf(hunter));
            stage.show(hunter, hawk);
        } else {
            order = length(headings) / starlingCount;
        }
        stage.inspect(scene);
    }
    stage.say("%d starlings set off every way. When the hawk came at 20 s, their headings agreed "
              "by %.0f%%.",
              starlingCount, double(order) * 100);
}

const bool added = demo::addScript({.name = "flock",
                                    .title = "Starlings flock among balloons, then a hawk comes",
                                    .order = 61,
                                    .play = play});

} // namespace
