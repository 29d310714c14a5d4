#include <agents/villager.hpp>
#include <support/clock.hpp>

#include <doctest/doctest.h>

#include <map>
#include <set>
#include <vector>

namespace test::villager {
using namespace wits;

struct Village {
    float time = 12.f;
    float hour() const { return time; }
};

struct Life {
    example::Villager villager = example::makeVillager({.id = 1, .seed = 4});
    Village village{};
    Clock clock{};
    std::vector<PartOfDay> greetings{};

    void live(double seconds, auto eachFrame) {
        for (const double end = clock.time + seconds; clock.runsUntil(end);) {
            villager.tick(village, clock.deltaTime,
                          [&](const Greeted& greeted) { greetings.push_back(greeted.partOfDay); });
            eachFrame();
        }
    }
    void live(double seconds) {
        live(seconds, [] {});
    }
    std::string_view interact(const Interact& message = {}) {
        villager.send(message);
        live(0.001);
        return villager.stateName();
    }
};

TEST_CASE("a Villager spends a day in its circle and walks as far at any frame rate") {
    std::vector<double> distances;
    for (const int hz : {30, 60, 144}) {
        Life life{.clock = {hz}};
        life.village.time = 0;
        glm::vec3 last{0};
        double walked = 0;
        float farthest = 0;
        life.live(24 * 3600, [&] {
            life.village.time = static_cast<float>(life.clock.time / 3600);
            walked += static_cast<double>(distance(last, life.villager.body.position));
            last = life.villager.body.position;
            farthest = greater(farthest, length(last));
        });
        CHECK(farthest <= 1.25f);
        CHECK(farthest > 1.1f);
        distances.push_back(walked);
        CHECK(walked > 0.3 * 18 * 3600 / 3); // a third to a half of its waking hours
        CHECK(walked < 0.3 * 18 * 3600 / 2);
        CHECK(std::abs(walked / distances[0] - 1) < 0.02);
    }
}

TEST_CASE("a Villager rests and walks about six seconds each within its limits") {
    for (const int hz : frameRates) {
        CAPTURE(hz);
        Life life{.clock = {hz}};
        Body last;
        int rests = 0;
        bool wasResting = false;
        std::map<std::string_view, double> timeIn;
        float fastest = 0, fastestTurn = 0, farthest = 0;
        life.live(600, [&] {
            const Body& body = life.villager.body;
            const float step = life.clock.deltaTime;
            fastest = greater(fastest, distance(last.position, body.position) / step);
            fastestTurn = greater(fastestTurn, angleBetween(last.rotation, body.rotation) / step);
            farthest = greater(farthest, length(body.position));
            last = body;
            timeIn[life.villager.stateName()] += static_cast<double>(step);
            const bool resting = life.villager.stateName() == "rest";
            rests += static_cast<int>(resting && !wasResting);
            wasResting = resting;
        });
        CHECK(fastest == doctest::Approx(0.3).epsilon(0.002));
        CHECK(fastestTurn == doctest::Approx(fromDegrees(144)).epsilon(0.002));
        CHECK(farthest <= 1.25f);
        CHECK(std::abs(timeIn["rest"] / rests - 6) < 0.7);
        CHECK(std::abs((timeIn["move"] + timeIn["rotate"]) / rests - 6) < 0.7);
    }
}

TEST_CASE("a Villager placed outside its circle walks home") {
    for (const int hz : frameRates) {
        for (const float away : {1.26f, 8.f}) {
            Life life{.clock = {hz}};
            life.live(7);
            life.villager.body.position = forwardAxis() * away;
            life.live(static_cast<double>((away - 1.25f) / 0.3f) + 4);
            CHECK(length(life.villager.body.position) <= 1.25f);
        }
    }
}

TEST_CASE("a Villager sleeps by the host's clock from the first tick") {
    Life life{.village = {3}};
    life.live(0.001);
    CHECK(life.villager.stateName() == "sleep");
    CHECK(life.villager.get<Fidget>().pose().eyesShut);
    life.live(60);
    CHECK(life.villager.body.position == glm::vec3(0));

    life.villager.get<Routine>().config.bedtime = 22;
    for (const float hour : {6.f, 21.9f, 22.f, 0.f, 5.9f, 36.f, -1.f}) {
        life.village.time = hour;
        life.live(0.1);
        const bool awake = hour == 6.f || hour == 21.9f || hour == 36.f;
        CHECK((life.villager.stateName() != "sleep") == awake);
    }
}

TEST_CASE("a Villager greets for three seconds to suit the hour and faces the visitor") {
    for (const int hz : frameRates) {
        Life life{.clock = {hz}};
        for (const float hour : {6.f, 10.9f, 11.f, 17.9f, 18.f}) {
            life.village.time = hour;
            CHECK(life.interact({life.villager.body.position + rightAxis()}) == "greet");
            life.live(2.8);
            CHECK(life.villager.stateName() == "greet");
            CHECK(distance(forwardOf(life.villager.body.rotation), rightAxis()) < 0.01f);
            life.live(0.35);
            CHECK(life.villager.stateName() == "rest");
        }
        using Part = PartOfDay;
        CHECK(life.greetings ==
              std::vector{Part::morning, Part::morning, Part::day, Part::day, Part::evening});
        CHECK(life.interact() == "greet");
        CHECK(life.interact() == "rest");
    }
}

TEST_CASE("a sleeping Villager takes one to eleven pokes and dozes off again") {
    Life life{.village = {2}, .clock = {10}};
    life.live(1);
    std::set<int> pokeCounts;
    for (int night = 0; night < 150; ++night) {
        REQUIRE(life.villager.stateName() == "sleep");
        int pokes = 1;
        while (life.interact() == "sleep" && pokes < 99) ++pokes;
        pokeCounts.insert(pokes);
        life.live(7);
    }
    CHECK(pokeCounts == std::set{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11});
    CHECK(life.greetings == std::vector<PartOfDay>(150, PartOfDay::evening));
}

TEST_CASE("a Villager that its host holds against a wall turns away") {
    Life life;
    life.live(8);
    REQUIRE(life.villager.stateName() == "move");
    const glm::vec3 heading = forwardOf(life.villager.body.rotation);
    life.live(2.5, [&] { life.villager.body.position = glm::vec3(0); });
    CHECK(dot(forwardOf(life.villager.body.rotation), heading) < 0);
}

} // namespace test::villager
