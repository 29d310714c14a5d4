#include <doctest/doctest.h>
#include <policies/steer/throng.hpp>

// Walkers who are held up keep their composure: they neither shuffle, pace nor shove.

namespace test::composure {
using namespace wits;

/// Counts the times that a walker steps back by 5 cm, and keeps the most in any 3 s.
struct Shuffles {
    glm::vec3 anchor{0.f};
    glm::vec3 heading{0.f};
    std::vector<double> times{};
    std::size_t most = 0;

    void note(const glm::vec3& position, double time) {
        if (distance(position, anchor) < 0.05f) return;
        const glm::vec3 next = withLength(position - std::exchange(anchor, position), 1);
        if (dot(std::exchange(heading, next), next) < -0.5f) times.push_back(time);
        std::erase_if(times, [&](double old) { return old < time - 3; });
        most = std::max(most, times.size());
    }
};

TEST_CASE("where claims meet in a doorway, nobody shivers between backing off and going on") {
    Throng throng = doorwayOf(40, 2);
    throng.tellsRoles = true;
    int backing = 0, jolts = 0;
    for (Clock clock{60}; clock.runsUntil(40);) {
        throng.tick(clock.deltaTime);
        for (const Throng::Walker& walker : throng.walkers) {
            const Target& before = throng.targets[walker.id()];
            backing += before.role == CrowdRole::backing ? 1 : 0;
            jolts += dot(before.velocity, walker.body.velocity) < -0.1f ? 1 : 0;
        }
    }
    CAPTURE(backing);
    CHECK(backing > 1000);
    CHECK(jolts < backing / 1000);
}

TEST_CASE("a walker among others does not shuffle to and fro, however it is pulled about") {
    for (const int hz : frameRates) {
        CAPTURE(hz);
        Throng throng{20, 20, [](int, int) { return true; }};
        throng.bystanders = {{10, 0, 11}};
        throng.add({10, 0, 10}, glm::vec3{0.f});
        Throng::Walker& walker = throng.walkers[0];
        Shuffles shuffles;
        for (Clock clock{hz}; clock.runsUntil(5);) {
            const float x = std::fmod(clock.time, 0.4) < 0.2 ? 5.f : 15.f;
            walker.get<HoldPlace>().destination->position = {x, 0, 10};
            throng.tick(clock.deltaTime);
            shuffles.note(walker.body.position, clock.time);
        }
        CHECK(shuffles.most < 8);
    }
}

TEST_CASE("a walker does not pace before a gap that has barely the room that it likes") {
    Random random{2};
    Throng throng{40, 40, [](int, int) { return true; }};
    for (int trial = 0; trial < 60; ++trial) {
        CAPTURE(trial);
        throng.bystanders = {{random.between(18.2f, 18.35f), 0, 18.3f}};
        for (int i = 0; i < 6; ++i)
            throng.bystanders.emplace_back(19.86f + 0.57f * float(i), 0, 18.39f + 0.41f * float(i));
        throng.walkers.clear();
        throng.add({random.between(18.5f, 20), 0, 16}, glm::vec3{22.2f, 0, 33});
        CHECK(throng.run(30, 22).late == 0);
    }
}

TEST_CASE("those who gather round a goal claim no right of way into it") {
    Random random{3};
    for (int trial = 0; trial < 12; ++trial) {
        CAPTURE(trial);
        Throng throng{14, 14, [](int, int) { return true; }};
        throng.tellsRoles = true;
        const glm::vec3 goal{random.between(0.5f, 2), 0, random.between(0.5f, 2)};
        for (int i = 0; i < 25; ++i) {
            const int rank = i / 5;
            throng.add({3 + 2 * float(i % 5), 0, 3 + 2 * float(rank)}, goal);
        }
        int shoves = 0;
        for (Clock clock{10}; clock.runsUntil(25);) {
            throng.tick(clock.deltaTime);
            for (const Target& each : throng.targets)
                shoves += each.role == CrowdRole::backing ? 1 : 0;
        }
        CHECK(shoves == 0);
    }
}

TEST_CASE("one who backs out of a corridor does so at its walking speed") {
    Throng throng{30, 7, [](int x, int z) { return x < 5 || x >= 25 || z == 3; }};
    throng.tellsRoles = true;
    throng.add({6, 0, 3.5f}, glm::vec3{28, 0, 1});
    throng.add({24, 0, 3.5f}, glm::vec3{2, 0, 1});
    for (Throng::Walker& walker : throng.walkers)
        walker.get<AvoidCrowd>().config.sidestepSpeed = 0.75f;
    const Throng::Outcome outcome = throng.run(30, 60);
    CHECK(outcome.time < 35);
}

TEST_CASE("those who queue for the end of a route that falls short all say so in good time") {
    Throng throng{12, 20, [](int x, int z) { return z != 10 && (z < 6 || z > 10 || x > 9); }};
    throng.tellsRoles = true;
    for (int i = 0; i < 12; ++i)
        throng.add({0.5f + float(i % 6), 0, i < 6 ? 1.f : 3.f}, glm::vec3{11.5f, 0, 15});
    std::vector<bool> hasSaidSo(12);
    for (Clock clock{20}; clock.runsUntil(22);) {
        throng.tick(clock.deltaTime);
        for (const Throng::Walker& walker : throng.walkers) {
            if (walker.intent().progress == Progress::unreachable) hasSaidSo[walker.id()] = true;
        }
    }
    CHECK(std::ranges::count(hasSaidSo, true) == 12);
}

TEST_CASE("two who have both arrived at one point stand quite still") {
    Random random{5};
    for (int trial = 0; trial < 20; ++trial) {
        CAPTURE(trial);
        Throng throng{10, 10, [](int, int) { return true; }};
        throng.tellsRoles = true;
        for (const float x : {3.f, random.between(6, 9)}) {
            throng.add({x, 0, 5}, glm::vec3{5, 0, 5});
            throng.walkers.back().get<HoldPlace>().destination->arrivalRadius =
                random.between(0.35f, 0.5f);
        }
        float walked = 0;
        for (Clock clock{144}; clock.runsUntil(28);) {
            throng.tick(clock.deltaTime);
            for (const Throng::Walker& walker : throng.walkers) {
                if (clock.time > 25) walked += length(walker.body.velocity) * clock.deltaTime;
            }
        }
        CHECK(walked < 0.02f);
    }
}

} // namespace test::composure
