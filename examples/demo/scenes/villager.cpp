#include <agents/villager.hpp>
#include <demo/stage.hpp>

namespace {
using namespace wits;

struct Village {
    float clock = 0.f;
    float hour() const { return clock; }
};

const char* greetingFor(PartOfDay partOfDay) {
    if (partOfDay == PartOfDay::morning) return "Good morning!";
    return partOfDay == PartOfDay::day ? "Good day!" : "Good evening!";
}

demo::Pose shown(const Pose& pose) {
    return {.eyesShut = pose.eyesShut ? 1.f : 0.f,
            .arms = pose.arms,
            .leftFoot = pose.leftFoot,
            .rightFoot = pose.rightFoot,
            .lift = pose.breath + pose.bob};
}

void play(demo::Stage& stage) {
    stage.keptFramesPerSecond = 30;
    stage.camera = {.yaw = 15, .pitch = 25};
    const std::vector<glm::vec3> lawn{{-2, 0, -2}, {2, 0, -2}, {2, 0, 2}, {-2, 0, 2}};
    stage.level.floor.add(lawn, std::vector<std::uint32_t>{0, 1, 2, 0, 2, 3});

    example::Villager villager = example::makeVillager({.id = 1, .seed = stage.seed()});
    const Body visitor{.position = {1.2f, 0, 1.5f}, .rotation = lookRotation({-1.2f, 0, -1.5f})};
    const demo::Actor actor =
        stage.add({.name = "Villager", .shape = demo::Shape::villager, .size = 0.7f});
    const demo::Actor guest = stage.add({.name = "Visitor",
                                         .shape = demo::Shape::walker,
                                         .size = 0.9f,
                                         .colour = demo::Colour::green});

    float walked = 0.f, farthest = 0.f, nextVisit = 14.f;
    int pokes = 0, greetings = 0;
    while (stage.runsUntil(72)) {
        const Village village{12.f + stage.time() / 3}; // noon to noon
        if (stage.time() >= nextVisit) {
            const bool asleep = villager.stateName() == "sleep";
            pokes += static_cast<int>(asleep);
            if (asleep) stage.note(actor, "poked");
            villager.send(Interact{visitor.position});
            nextVisit += 0.3f;
        }
        villager.tick(village, stage.deltaTime(), stage.timelineOf(actor),
                      [&](const Greeted& hello) {
                          stage.note(actor, greetingFor(hello.partOfDay));
                          nextVisit = 14.f + 25.f * static_cast<float>(++greetings);
                      });
        walked += length(villager.body.velocity) * stage.deltaTime();
        farthest = greater(farthest, length(villager.body.position));
        stage.show(actor, villager, shown(villager.get<Fidget>().pose()));
        stage.show(guest, visitor);
        const std::string time = std::to_string(static_cast<int>(village.hour()) % 24) + ":00";
        stage.canvas(actor).label({0, 0.3f, -2}, time, Mark::target);
    }
    stage.say("It walked %.1f m, never more than %.2f m from home.", walked, farthest);
    stage.say("It greeted %d times; at night, waking it took %d pokes.", greetings, pokes);
}

const bool added = demo::addScript({.name = "villager",
                                    .title = "A villager's day and night, with three visits",
                                    .order = 50,
                                    .play = play});

} // namespace
