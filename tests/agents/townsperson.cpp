#include <support/allocations.hpp>
#include <support/township.hpp>
#include <wits/host/lockstep.hpp>
#include <wits/host/recorder.hpp>
#include <wits/host/save.hpp>
#include <wits/host/units.hpp>

#include <doctest/doctest.h>

#include <set>

namespace test::townspeople {
using namespace wits;
using example::Townsperson;

static_assert(sizeof(Townsperson) < 2048 && std::is_trivially_copyable_v<Townsperson>);

/// 36 by 24 m, with a wall down the middle that has one gap.
struct Hamlet : Township {
    static std::vector<std::string> rows() {
        std::vector<std::string> all(12, ".........#........");
        all[5][9] = all[6][9] = '.';
        return all;
    }

    Hamlet(std::size_t count, double startingHour) : Township(rows(), count) {
        hour = startingHour;
    }

    /// The clock stands still meanwhile.
    void pass(float seconds, auto&&... handlers) {
        const double now = hour;
        for (long tick = std::lround(seconds * 10); tick > 0; --tick) {
            step(0.1f, handlers...);
            hour = now;
        }
    }
};

TEST_CASE("a Townsperson in a plain Scene stays at home, and sleeps at night") {
    Scene scene;
    Townsperson person{{.id = 1, .body = {{3, 0, 4}}}};
    for (int tick = 0; tick < 300; ++tick) person.tick(scene, 0.1f);
    CHECK(person.body.position != glm::vec3(3, 0, 4));
    CHECK(distance(person.body.position, {3, 0, 4}) < 1.3f);
    scene.setHour(2);
    person.tick(scene, 0.1f);
    CHECK(person.stateName() == "sleep");
}

TEST_CASE("townspeople keep to their day, one to a seat") {
    Hamlet town{16, 0};
    for (int hour = 0; hour < 24; ++hour) town.liveAnHour(10);
    CHECK(town.tally.hoursChecked == 24 * 16);
    CHECK(town.tally.astray.empty());
    CHECK(town.tally.seatsShared == 0);
    CHECK(town.tally.giveUps == 0);
}

TEST_CASE("placed anywhere at any hour, townspeople do what fits, and not in step") {
    for (const double hour : {3, 7, 9, 19}) {
        Hamlet town{8, hour};
        for (Townsperson& person : town.people)
            person.body.position = {2.f * float(person.id()), 0, 1};
        town.liveAnHour(10);
        CHECK_MESSAGE(town.tally.astray.empty(), hour);
    }
    Hamlet town{8, 9};
    std::set<int> ticksOfSettingOut;
    for (int tick = 0; tick < 70; ++tick) {
        town.pass(0.1f, [&](const StateChanged& change) {
            if (change.to == "work") ticksOfSettingOut.insert(tick);
        });
    }
    CHECK(ticksOfSettingOut.size() >= 6);
}

TEST_CASE("with too few seats the rest stay at home, and one takes a seat that falls free") {
    Hamlet town{6, 9};
    town.scene.setAmenities({{"workbench", {5, 0, 5}}, {"workbench", {7, 0, 5}}});
    const auto isSeated = [&](const Townsperson& person) { return town.seatOf(person) != nullptr; };
    town.pass(60);
    CHECK(std::erase_if(town.people, isSeated) == 2);
    for (const Townsperson& person : town.people) {
        CHECK(distance(person.body.position, person.get<Brain>().config.home) < 2);
    }
    town.pass(60);
    CHECK(std::ranges::count_if(town.people, isSeated) == 2);
}

TEST_CASE("a hungry Townsperson eats before it goes to the tavern") {
    Hamlet town{1, 19};
    Brain& brain = town.people[0].get<Brain>();
    brain.setVariable("hunger", 1);
    brain.setVariable("tiredness", 0);
    std::vector<std::string> states;
    town.pass(90, [&](const StateChanged& change) { states.emplace_back(change.to); });
    CHECK(states == std::vector<std::string>{"dawdle", "market", "tavern"});
    CHECK(brain.variable("hunger").value_or(1) < 0.01f);
}

TEST_CASE("a Townsperson greets from its seat, keeps it, and is not shoved off") {
    Hamlet town{1, 9};
    town.pass(40);
    Townsperson& person = town.people[0];
    const glm::vec3 seat = person.body.position;
    person.send(Interact{seat + glm::vec3(2, 0, 0)});
    int greetings = 0;
    town.pass(2, [&](const Greeted& /*hello*/) { ++greetings; });
    CHECK((greetings == 1 && person.intent().gesture == Gesture::wave));
    CHECK(town.scene.state().claims.size() == 1);
    town.pass(8);
    town.strangers = {
        {.id = 50, .position = seat - glm::vec3(0.5f, 0, 0), .velocity = {1, 0, 0}, .team = 0}};
    town.pass(3);
    CHECK((person.body.position == seat && person.intent().action == example::Pastime::work));
}

TEST_CASE("a Townsperson flees to a shelter that is not past the danger, then takes up its day") {
    Hamlet town{1, 9};
    town.scene.setAmenities({{"workbench", {9, 0, 12}, {0, 0, 1}},
                             {"shelter", {9, 0, 23.5f}},
                             {"shelter", {30, 0, 3}}});
    town.pass(40);
    const Townsperson& person = town.people[0];
    town.strangers = {{.id = 50, .position = {9, 0, 15}}};
    town.pass(9);
    CHECK(distance(person.body.position, {30, 0, 3}) < 1.1f);
    CHECK(person.stateName() == "cower");
    town.strangers.clear();
    town.pass(35);
    CHECK(person.intent().action == example::Pastime::work);
}

TEST_CASE("a cornered Townsperson cowers, but makes a dash when the danger is upon it") {
    Hamlet town{1, 9};
    town.scene.setAmenities({{"workbench", {0.5f, 0, 0.5f}, {1, 0, 1}}});
    REQUIRE(town.scene.setBlocker(1, Blocker::box({3, 1, 4}, {0.5f, 1, 4})));
    town.people[0].body.position = {1, 0, 1};
    town.pass(10);
    town.strangers = {{.id = 50, .position = {1, 0, 7}}};
    town.pass(5);
    CHECK(town.people[0].stateName() == "cower");
    town.strangers[0].position = {1.8f, 0, 2};
    town.pass(7);
    CHECK(distance(town.people[0].body.position, town.strangers[0].position) > 5);
}

TEST_CASE("a recording keeps each tree's outline once") {
    Hamlet town{2, 19};
    Recorder recorder;
    for (int tick = 0; tick < 100; ++tick) {
        town.step(0.1f);
        recorder.record(town.scene, 0.1f, town.people);
    }
    const Result<recording::File> file = recording::read(*recorder.save());
    REQUIRE(file);
    CHECK(!file->actors.at(1).trees.empty());
    const auto isOutline = [](const std::string& word) {
        return word.starts_with("reactiveFallback\n\tRunAway\n");
    };
    CHECK(std::ranges::count_if(file->words, isOutline) == 1);
}

TEST_CASE("a town saved in mid-branch carries on bit for bit, and its ticks allocate nothing") {
    Hamlet town{8, 11.8}, restored{8, 0};
    for (int tick = 0; tick < 300; ++tick) town.step(0.1f);
    REQUIRE(load(*save(town.people), restored.people));
    REQUIRE(load(*save(town.scene.state()), restored.scene.state()));
    restored.hour = town.hour;
    std::ranges::reverse(restored.people);
    for (int tick = 0; tick < 600; ++tick) restored.step(0.1f);
    const std::size_t before = allocationCount();
    for (int tick = 0; tick < 600; ++tick) town.step(0.1f);
    CHECK(allocationCount() == before);
    std::ranges::reverse(restored.people);
    CHECK(stateHash(restored.people) == stateHash(town.people));
}

TEST_CASE("a Townsperson keeps its seat when the origin moves") {
    Scene scene;
    std::vector<Amenity> places{{"workbench", {4, 0, 0}}};
    scene.setAmenities(places);
    scene.setTree(0, example::townDay());
    scene.setHour(9);
    Townsperson person;
    for (int tick = 0; tick < 200; ++tick) {
        scene.update({}, 0.1f);
        person.tick(scene, 0.1f);
        if (tick >= 150) REQUIRE(person.intent().holdsPlace);
        if (tick != 150) continue;
        shiftOrigin(person, {100, 0, 7});
        shiftOrigin(scene.state(), {100, 0, 7});
        shiftOrigin(places, {100, 0, 7});
        scene.setAmenities(places);
    }
}

} // namespace test::townspeople
