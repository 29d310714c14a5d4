#include <support/firing_range.hpp>
#include <wits/aim/tracker.hpp>

#include <doctest/doctest.h>

#include <limits>

namespace test::motion_tracker {
using namespace wits;
using firing::Course;

const Course line{{10, 5, 60}, {20, 3, -9}};
const Course circle{{10, 5, 60}, {25, 0, -9}, {0, 1, 0}, 0.6};
const Course helix{{10, 5, 60}, {25, 12, -9}, {0, -1, 0}, 0.5};
const Course thrown{{10, 5, 60}, {15, 12, -9}, {0, 1, 0}, 0, {0, -9.81, 0}};
const Course launched{{10, 5, 60}, {0, 0, 0}, {0, 1, 0}, 0, {4, 0, 3}};

void watch(Tracker& tracker, const Course& course, const Clock& clock, bool velocityKnown) {
    const Target seen = course.targetAt(clock.time);
    tracker.observe(seen.position, velocityKnown ? std::optional{seen.velocity} : std::nullopt,
                    clock.deltaTime);
}

double errorAfter(float ahead, const Tracker& tracker, const Course& course, double now) {
    return distance(glm::dvec3(tracker.motion().after(ahead).position),
                    course.positionAt(now + static_cast<double>(ahead)));
}

TEST_CASE("A settled tracker predicts lines and circles and helices and parabolas") {
    for (const int hz : frameRates) {
        for (const bool velocityKnown : {true, false}) {
            for (const Course& course : {line, circle, helix, thrown, launched}) {
                INFO(hz, " Hz, velocity known ", velocityKnown, ", climb ", course.velocity.y);
                Tracker tracker;
                double worst = 0;
                for (Clock clock{hz}; clock.runsUntil(3);) {
                    watch(tracker, course, clock, velocityKnown);
                    if (clock.time > 0.45) REQUIRE(tracker.isSettled());
                    if (!tracker.isSettled()) continue;
                    worst = greater(worst, errorAfter(2, tracker, course, clock.time));
                }
                CHECK(worst < 0.25);
            }
        }
    }
}

TEST_CASE("A teleport at any moment never shows as speed") {
    for (const int hz : frameRates) {
        for (const int jumpFrame : {1, 2, 3, 4, 40}) {
            INFO(hz, " Hz, frame ", jumpFrame);
            Tracker tracker;
            Course course = line;
            Clock clock{hz};
            float fastest = 0;
            for (int frame = 0; clock.runsUntil(5); ++frame) {
                if (frame == jumpFrame) course.start.z += 15;
                watch(tracker, course, clock, false);
                fastest = greater(fastest, length(tracker.motion().velocity));
            }
            CHECK(fastest < length(line.velocity) + 0.1);
            CHECK(errorAfter(2, tracker, course, clock.time) < 0.01);
        }
    }
}

TEST_CASE("A tracker ignores a paused clock and bad sightings") {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    Tracker tracker;
    Clock clock;
    for (int frame = 0; clock.runsUntil(2); ++frame) {
        if (frame % 7 == 3) tracker.observe({nan, 0, 0}, std::nullopt, clock.deltaTime);
        else watch(tracker, circle, clock, false);
        for (const float step : {0.f, -1.f, nan}) tracker.observe({1, 2, 3}, std::nullopt, step);
    }
    CHECK(errorAfter(2, tracker, circle, clock.time) < 0.1);
}

TEST_CASE("Wild sightings never leave a tracker without a finite estimate") {
    Random random{8};
    Tracker tracker;
    const auto wild = [&] { return std::pow(10.0, firing::between(random, -44, 22)); };
    for (int i = 0; i < 3000; ++i) {
        const double size = wild();
        const glm::vec3 value(firing::anyVector(random, 0, size));
        const auto step = static_cast<float>(random.chance(0.8f) ? 0.06 : wild());
        tracker.observe(value, i % 200 < 100 ? std::optional{value} : std::nullopt, step);
        REQUIRE(isFinite(tracker.motion()));
    }
    Clock clock;
    while (clock.runsUntil(1)) watch(tracker, circle, clock, false);
    CHECK(errorAfter(2, tracker, circle, clock.time) < 0.1);
}

TEST_CASE("After a long gap a tracker starts afresh") {
    Tracker tracker;
    for (Clock clock; clock.runsUntil(1);) watch(tracker, circle, clock, true);
    tracker.observe({0, 0, 0}, glm::vec3(1, 0, 0), 30);
    CHECK_FALSE(tracker.isSettled());
    CHECK(tracker.motion().after(1).position == glm::vec3(1, 0, 0));
}

TEST_CASE("A sudden change of course is not mistaken for a lasting turn") {
    for (const int hz : {30, 60, 144}) {
        for (const bool velocityKnown : {true, false}) {
            INFO(hz, " Hz, velocity known ", velocityKnown);
            const Course before{{0, 0, 20}, {4, 0, 0}};
            const Course after{{4, 0, 16}, {0, 0, 4}};
            Tracker tracker;
            double wrongTime = 0;
            for (Clock clock{hz}; clock.runsUntil(3);) {
                const Course& course = clock.time < 1 ? before : after;
                watch(tracker, course, clock, velocityKnown);
                const bool wrong = errorAfter(1, tracker, course, clock.time) > 0.3;
                if (wrong && clock.time > 0.5) wrongTime += static_cast<double>(clock.deltaTime);
            }
            CHECK(wrongTime < (velocityKnown ? 0.1 : 0.4));
        }
    }
}

TEST_CASE("Declared noise is not mistaken for a turn") {
    Random random{3};
    Tracker tracker;
    Tracker told;
    double worst = 0;
    for (Clock clock; clock.runsUntil(10);) {
        const glm::dvec3 seen = line.positionAt(clock.time) + firing::anyVector(random, 0, 0.1);
        tracker.observe(glm::vec3(seen), std::nullopt, clock.deltaTime,
                        {.window = 1.5f, .noise = 0.1f});
        const glm::vec3 shaky(line.velocity + firing::anyVector(random, 0, 0.1));
        told.observe(glm::vec3(seen), shaky, clock.deltaTime, {.noise = 0.1f});
        if (clock.time > 2) worst = greater(worst, errorAfter(2, told, line, clock.time));
        if (clock.time > 2) worst = greater(worst, errorAfter(2, tracker, line, clock.time));
    }
    CHECK(worst < 0.5);
}

TEST_CASE("A host that steps with Euler's method is predicted as it really moves") {
    for (const bool turnsFirst : {true, false}) {
        constexpr double step = 1.0 / 30;
        Tracker tracker;
        glm::dvec3 position{0};
        for (int frame = 1; frame <= 90; ++frame) {
            position += circle.velocityAt((turnsFirst ? frame : frame - 1) * step) * step;
            if (frame > 30) continue;
            tracker.observe(glm::vec3(position), glm::vec3(circle.velocityAt(frame * step)),
                            static_cast<float>(step));
        }
        CHECK(distance(glm::dvec3(tracker.motion().after(2).position), position) < 0.02);
    }
}

} // namespace test::motion_tracker
