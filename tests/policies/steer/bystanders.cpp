#include <doctest/doctest.h>
#include <policies/steer/throng.hpp>

// Walkers among those who stand in their way, or who have got there first.

namespace test::bystanders {
using namespace wits;

struct Ending {
    double time = 0; ///< s until all had stood for a second and said that they were there
    bool isAtRest = false;
    bool wasStuck = false;
    float worstOverlap = 0;
};

bool isThere(const Throng::Walker& walker) {
    const Progress progress = walker.intent().progress;
    return progress == Progress::arrived || progress == Progress::settled ||
           progress == Progress::none;
}

Ending runToRest(Throng& throng, int hz, double limit) {
    Ending ending;
    for (Clock clock{hz}; !ending.isAtRest && clock.runsUntil(limit);) {
        throng.tick(clock.deltaTime);
        ending.worstOverlap = std::max(ending.worstOverlap, throng.overlap());
        for (const Throng::Walker& walker : throng.walkers) {
            ending.wasStuck = ending.wasStuck || walker.intent().progress == Progress::stuck;
            if (!isThere(walker) || length(walker.body.velocity) > 0.05f) ending.time = clock.time;
        }
        ending.isAtRest = clock.time > ending.time + 1;
    }
    return ending;
}

void checkComesToRest(Throng& throng, int hz, double limit) {
    CAPTURE(hz);
    const Ending ending = runToRest(throng, hz, limit);
    CHECK(ending.isAtRest);
    CHECK_FALSE(ending.wasStuck);
    CHECK(ending.worstOverlap < 0.1f);
}

void checkFirstArrives(Throng& throng, int hz, double limit) {
    checkComesToRest(throng, hz, limit);
    CHECK(throng.walkers[0].intent().progress == Progress::arrived);
}

int rateFor(int trial) { return frameRates.at(std::size_t(trial) % frameRates.size()); }

TEST_CASE("a walker gets past a bystander anywhere near the corner of a wall") {
    Random random{1};
    Throng throng{20, 20, [](int x, int z) { return x >= 10 || z >= 10; }};
    for (int trial = 0; trial < 36; ++trial) {
        CAPTURE(trial);
        const glm::vec3 ends[]{{12, 0, 2}, {2, 0, 12}};
        throng.walkers.clear();
        throng.add(ends[trial / 6 % 2], ends[1 - trial / 6 % 2]);
        throng.bystanders = {{random.between(10.2f, 11), 0, random.between(10.2f, 11)}};
        checkFirstArrives(throng, rateFor(trial), 18);
    }
}

TEST_CASE("a walker goes round a row of ten that is straight or bent") {
    Random random{2};
    Throng throng{40, 40, [](int, int) { return true; }};
    for (int trial = 0; trial < 24; ++trial) {
        CAPTURE(trial);
        throng.walkers.clear();
        throng.add({20 + random.between(-2, 2), 0, 12}, glm::vec3{20, 0, 28});
        const float spacing = random.between(0.6f, 1.1f);
        const float bend = random.between(-0.15f, 0.15f);
        throng.bystanders.clear();
        for (int i = 0; i < 10; ++i) {
            const float across = (float(i) - 4.5f) * spacing;
            throng.bystanders.emplace_back(20 + across, 0, 20 + bend * squared(across));
        }
        checkFirstArrives(throng, rateFor(trial), 22);
    }
}

TEST_CASE(
    "a walker takes another doorway if a bystander fills one and is stuck if both are filled") {
    for (const int hz : {10, 60}) {
        Throng throng{21, 20, [](int x, int z) { return x != 10 || z == 5 || z == 12; }};
        throng.tellsRoles = true;
        throng.bystanders = {{10.5f, 0, 5.5f}};
        throng.add({6, 0, 5.5f}, glm::vec3{15, 0, 5.5f});
        Throng shutOut = throng;
        checkFirstArrives(throng, hz, 22);

        shutOut.bystanders.emplace_back(10.5f, 0, 12.5f);
        runToRest(shutOut, hz, 12);
        CHECK(shutOut.walkers[0].intent().progress == Progress::stuck);
        CHECK(length(shutOut.walkers[0].body.velocity) < 0.01f);
        shutOut.bystanders.clear();
        CHECK(runToRest(shutOut, hz, 10).isAtRest);
    }
}

TEST_CASE("passers-by do not move one who holds its place") {
    Random random{3};
    for (int trial = 0; trial < 6; ++trial) {
        Throng throng = doorwayOf(6, 3, 1, random.next());
        throng.tellsRoles = trial % 2 == 0;
        const glm::vec3 seat{random.between(17, 18.5f), 0, random.between(11.5f, 13.5f)};
        throng.add(seat, trial < 3 ? std::optional(seat) : std::nullopt);
        throng.walkers.back().get<HoldPlace>().sits = true;
        checkComesToRest(throng, trial % 3 == 0 ? uneven : 20, 45);
        CHECK(distance(throng.walkers.back().body.position, seat) < 1e-4f);
    }
}

TEST_CASE("a crowd bound for one point passes a gate and then settles round the point") {
    for (const bool tellsRoles : {true, false}) {
        for (const bool settles : {true, false}) {
            Throng throng{40, 24, [](int x, int z) { return x != 15 || (z > 9 && z < 13); }};
            throng.tellsRoles = tellsRoles;
            const glm::vec3 goal{25, 0, 12};
            for (int i = 0; i < 50; ++i) {
                const int rank = i / 10;
                throng.add({12 - float(rank), 0, 7 + float(i % 10)}, goal);
                throng.walkers.back().get<AvoidCrowd>().config.style.settles = settles;
            }
            checkComesToRest(throng, 10, 90);
            for (const auto& walker : throng.walkers) {
                CHECK(distance(walker.body.position, goal) < 6); // packed round, they need 3.2 m
            }
        }
    }
}

TEST_CASE("files that meet in a bent corridor one walker wide all get through") {
    const auto isFree = [](int x, int z) {
        return (x < 6 && z < 6) || (x > 7 && z > 9) || (z == 3 && x < 11) || (x == 10 && z >= 3);
    };
    Random random{4};
    for (int trial = 0; trial < 12; ++trial) {
        CAPTURE(trial);
        Throng throng{14, 16, isFree};
        throng.tellsRoles = true;
        for (int i = 0; i <= trial % 4; ++i) {
            const glm::vec3 near{random.between(0.5f, 2), 0, 1 + 1.3f * float(i)};
            const glm::vec3 far{9 + 1.3f * float(i), 0, random.between(14, 15.5f)};
            throng.add(near, far);
            throng.add(far, near);
        }
        checkComesToRest(throng, trial % 3 == 0 ? uneven : 10, 70);
        for (const auto& walker : throng.walkers)
            CHECK(walker.intent().progress == Progress::arrived);
    }
}

TEST_CASE("a bystander on a low floor above or below bars no corridor, and one on a slope does") {
    for (const float height : {-1.4f, 1.f, 1.4f, 0.6f}) {
        CAPTURE(height);
        Throng throng{12, 1, [](int, int) { return true; }};
        throng.bystanders = {{6, height, 0.5f}};
        throng.add({1, 0, 0.5f}, glm::vec3{11, 0, 0.5f});
        CHECK(throng.run(30, 12).late == (height == 0.6f ? 1 : 0));
    }
}

TEST_CASE("a walker does not set out on a way round that is longer than it can survey") {
    // The other doorway is farther off than the walker looks for what is in its way.
    Throng throng{21, 60, [](int x, int z) { return x != 10 || z == 2 || z == 19; }};
    throng.tellsRoles = true;
    throng.bystanders = {{10.5f, 0, 2.5f}};
    throng.add({6, 0, 2.5f}, glm::vec3{15, 0, 2.5f});
    throng.walkers[0].get<AvoidCrowd>().config.range = 2;
    float farthest = 0;
    for (Clock clock{20}; clock.runsUntil(40);) {
        throng.tick(clock.deltaTime);
        farthest = greater(farthest, throng.walkers[0].body.position.z);
    }
    CHECK(throng.walkers[0].intent().progress == Progress::stuck);
    CHECK(farthest < 5);
}

TEST_CASE("a walker settles beside those who have its goal, and not where a passer-by stopped it") {
    Throng throng{20, 1, [](int, int) { return true; }};
    throng.tellsRoles = true;
    const glm::vec3 goal{15, 0, 0.5f};
    throng.add({10, 0, 0.5f}, goal);
    throng.add(goal, goal);
    throng.bystanders = {{14.1f, 0, 0.5f}};
    REQUIRE(runToRest(throng, 30, 20).isAtRest);
    CHECK(throng.walkers[0].intent().progress == Progress::settled);
    CHECK(throng.walkers[0].body.position.x > 12.7f);
}

TEST_CASE("a block of walkers passes a gate, and most take their own slots while the rest settle") {
    Throng throng{40, 24, [](int x, int z) { return x != 19 || (z > 9 && z < 14); }};
    throng.tellsRoles = true;
    for (int i = 0; i < 60; ++i) {
        const int rank = i / 10;
        const glm::vec3 start{6 + 0.9f * float(i % 10), 0, 9.75f + 0.9f * float(rank)};
        throng.add(start, start + glm::vec3(20, 0, 0));
    }
    checkComesToRest(throng, 10, 150);
    int inSlots = 0;
    for (const Throng::Walker& walker : throng.walkers) {
        CHECK(walker.body.position.x > 22);
        inSlots += walker.intent().progress == Progress::arrived ? 1 : 0;
    }
    CHECK(inSlots >= 48);
}

TEST_CASE("a walker by a wall lets past a friend who comes along it and does not give way") {
    for (const int hz : frameRates) {
        for (const float wall : {0.3f, 5.7f}) {
            CAPTURE(hz);
            Throng throng{30, 6, [](int, int) { return true; }};
            throng.add({12, 0, wall}, glm::vec3{22, 0, wall});
            Throng::Walker& walker = throng.walkers[0];
            Target player{9, {18, 0, wall + (wall < 1 ? 0.02f : -0.02f)}, {-1.3f, 0, 0}, 0};
            for (Clock clock{hz}; clock.runsUntil(10);) {
                player.position += player.velocity * clock.deltaTime;
                throng.scene.update(std::array{walker.asTarget(), player}, clock.deltaTime);
                walker.tick(throng.scene, clock.deltaTime);
            }
            CHECK(walker.intent().progress == Progress::arrived);
        }
    }
}

} // namespace test::bystanders
