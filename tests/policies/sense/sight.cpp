#include <support/yard.hpp>

#include <wits/policies/sense/hearing.hpp>
#include <wits/policies/sense/sight.hpp>

#include <limits>

namespace test::senses {
using namespace wits;

/// The agent stands at the origin and faces +z. A wall may hide everything.
struct Room {
    std::vector<Target> list{};
    bool isClear = true;
    int rays = 0;
    glm::vec3 rayFrom{0.f};
    glm::vec3 rayTo{0.f};

    std::span<const Target> targets() const { return list; }
    bool lineOfSight(const glm::vec3& from, const glm::vec3& to) {
        ++rays;
        rayFrom = from;
        rayTo = to;
        return isClear;
    }
};

using Sentry = Agent<Sight, Hearing>;

glm::vec3 at(float degrees, float away) {
    return yawed(forwardAxis() * away, fromDegrees(degrees));
}

std::string verdictOn(const glm::vec3& position, bool isClear = true) {
    Room room{{{.id = 1, .position = position}}, isClear};
    Sentry sentry;
    sentry.get<Sight>().config.heightBand = 4;
    sentry.tick(room, 0.1f);
    Sketch sketch;
    sentry.draw(sketch);
    CHECK(sketch.linesOf(Mark::sight) > 0);
    CHECK(sketch.linesOf(Mark::blocked) == (sketch.labels.empty() ? 0 : 1));
    return sentry.percept().target ? "sensed" : sketch.labels;
}

TEST_CASE("sight covers 15 m and 120 degrees and draws why a test failed") {
    CHECK(verdictOn(at(0, 14.9f)) == "sensed");
    CHECK(verdictOn(at(0, 15.1f)).empty());
    for (const float side : {-1.f, 1.f}) {
        CHECK(verdictOn(at(side * 59, 10)) == "sensed");
        CHECK(verdictOn(at(side * 61, 10)) == "outside the cone");
    }
    CHECK(verdictOn(at(0, 10), false) == "no line of sight");
    CHECK(verdictOn({0, 4.1f, 10}) == "outside the height band");
}

TEST_CASE("a target within 3 m is sensed from behind and through a blocked ray") {
    CHECK(verdictOn(at(180, 2.9f), false) == "sensed");
    CHECK(verdictOn(at(0, 2.9f), false) == "sensed");
    CHECK(verdictOn(at(180, 3.1f)) == "outside the cone");
}

TEST_CASE("a ray runs from the eye to the target and no further") {
    Room room{{{.id = 1, .position = {0, 0, 9}}}};
    Sentry{}.tick(room, 0.1f);
    CHECK(room.rayFrom == glm::vec3(0, 1.6f, 0));
    CHECK(room.rayTo == glm::vec3(0, 1, 9));
}

TEST_CASE("the height band limits noticing but not following") {
    Room room{{{.id = 1, .position = {0, 0, 9}}}};
    Sentry sentry;
    sentry.get<Sight>().config.heightBand = 1;
    sentry.tick(room, 0.1f);
    room.list[0].position.y = 3;
    sentry.tick(room, 0.1f);
    REQUIRE(sentry.percept().target);
    CHECK(sentry.percept().target->position.y == 3);
}

TEST_CASE("sight remembers where a target was until the memory fades") {
    for (const int hz : frameRates) {
        Room room{{{.id = 1, .position = {0, 0, 9}, .velocity = {0, 0, 1}}}};
        Sentry sentry;
        Clock clock{hz};
        Diary<TargetSpotted> spotted{&clock};
        Diary<TargetLost> forgot{&clock};
        while (clock.runsUntil(1)) sentry.tick(room, clock.deltaTime, spotted);
        room.list[0].position = {0, 0, 40};
        while (clock.runsUntil(5.8)) sentry.tick(room, clock.deltaTime, forgot);
        REQUIRE(sentry.percept().target);
        CHECK(sentry.percept().target->position == glm::vec3(0, 0, 9));
        CHECK(std::abs(sentry.percept().age - 4.8f) < 0.06f);
        Sketch sketch;
        sentry.draw(sketch);
        CHECK(sketch.labels == "out of range");

        while (clock.runsUntil(6.2)) sentry.tick(room, clock.deltaTime, forgot);
        CHECK_FALSE(sentry.percept().target);
        CHECK(spotted.events.size() == 1);
        CHECK(forgot.events.size() == 1);
    }
}

TEST_CASE("sight skips friends and drops a target that is deleted in view") {
    Room room{{{.id = 1, .position = {0, 0, 2}, .team = 0}, {.id = 2, .position = {0, 0, 5}}}};
    Sentry sentry;
    sentry.tick(room, 0.1f);
    CHECK(sentry.percept().target.value_or(Target{}).id == 2);
    room.list.pop_back();
    std::uint64_t forgotten = 0;
    sentry.tick(room, 0.1f, [&](const TargetLost& event) { forgotten = event.targetId; });
    CHECK_FALSE(sentry.percept().target);
    CHECK(forgotten == 2);
}

TEST_CASE("sight does not flicker between near-equal targets") {
    Room room{{{.id = 1, .position = at(10, 10)}, {.id = 2, .position = at(-10, 10.1f)}}};
    Sentry sentry;
    std::vector<std::uint64_t> ids;
    for (const float away : {10.1f, 9.9f, 10.1f, 9.9f, 8.f, 8.f}) {
        room.list[1].position = at(-10, away);
        sentry.tick(room, 0.1f,
                    [&](const TargetSpotted& event) { ids.push_back(event.target.id); });
    }
    CHECK(ids == std::vector<std::uint64_t>{1, 2});
}

TEST_CASE("an interval spreads the rays of many agents evenly over frames") {
    Room room{{{.id = 1000, .position = {0, 0, 9}}}};
    std::vector<Sentry> sentries;
    for (std::uint64_t id = 0; id < 240; ++id) {
        sentries.emplace_back(Spawn{.id = id}).get<Sight>().config.interval = 0.2f;
    }
    int busiest = 0;
    for (int frame = 0; frame < 60; ++frame) {
        const int before = room.rays;
        for (Sentry& sentry : sentries) sentry.tick(room, 1.f / 60);
        busiest = greater(busiest, room.rays - before);
    }
    CHECK(std::abs(room.rays - 240 * 5) < 10);
    CHECK(busiest < 40);
    for (const Sentry& sentry : sentries) CHECK(sentry.percept().age == 0);
}

TEST_CASE("between looks sight does not know that a target has swerved") {
    Room room{{{.id = 1, .position = {0, 0, 9}, .velocity = {1, 0, 0}}}};
    Sentry sentry;
    sentry.tick(room, 0.01f);
    sentry.get<Sight>().config.interval = 1000;
    room.list[0].position = {-3, 0, 9};
    sentry.tick(room, 0.25f);
    CHECK(sentry.percept().target.value_or(Target{}).position == glm::vec3(0.25f, 0, 9));
}

std::optional<Target> after(const auto&... messages) {
    Sentry sentry;
    (sentry.send(messages), ...);
    sentry.tick(Room{}, 0.1f);
    CHECK((!sentry.percept().target || sentry.percept().age > 0));
    return sentry.percept().target;
}

TEST_CASE("hearing minds hostile noises in range and alerts and hits") {
    const glm::vec3 behind{0, 0, -8};
    const glm::vec3 nowhere(std::numeric_limits<float>::quiet_NaN());
    CHECK(after(Noise{.position = behind, .sourceId = 4}).value_or(Target{}).position == behind);
    CHECK_FALSE(after(Noise{.position = behind, .range = 7}));
    CHECK_FALSE(after(Noise{.position = behind, .team = 0}));
    CHECK_FALSE(after(Noise{.position = nowhere}, Hit{.attackerPosition = nowhere}));
    CHECK(after(Alert{{.id = 5, .position = behind * 9.f}}).value_or(Target{}).id == 5);
    CHECK(after(Hit{.attackerId = 6, .attackerPosition = behind}).value_or(Target{}).id == 6);

    const Noise nearer{.position = behind / 2.f, .sourceId = 7};
    CHECK(after(nearer, Noise{behind}).value_or(Target{}).id == 7);
    CHECK(after(Noise{behind}, nearer).value_or(Target{}).id == 7);
}

TEST_CASE("the sense with the newest knowledge wins and a noise fades") {
    Room room{{{.id = 1, .position = {0, 0, 9}}}};
    Sentry sentry;
    const auto idAfterTick = [&] {
        sentry.tick(room, 0.25f);
        return sentry.percept().target.value_or(Target{}).id;
    };
    sentry.send(Noise{.sourceId = 2});
    CHECK(idAfterTick() == 1);
    room.isClear = false;
    CHECK(idAfterTick() == 1);
    sentry.send(Noise{.sourceId = 2});
    CHECK(idAfterTick() == 2);
    Sketch sketch;
    sentry.draw(sketch);
    CHECK(sketch.labels == "no line of sightheard");
    for (int i = 0; i < 21; ++i) idAfterTick();
    CHECK(idAfterTick() == 0);
}

} // namespace test::senses
