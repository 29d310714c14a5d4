#include <wits/host/units.hpp>

#include <doctest/doctest.h>
#include <policies/steer/throng.hpp>
#include <support/allocations.hpp>

// The full crowds run here at a few frame rates, and at all of them in bench/crowd_flow.cpp.

namespace test::throngs {
using namespace wits;

void checkGetsThrough(Throng throng, int hz, double limit) {
    CAPTURE(hz);
    const Throng::Outcome outcome = throng.run(hz, limit);
    CHECK(outcome.late == 0);
    CHECK(outcome.worstOverlap < 0.1f);
    CHECK(outcome.offMesh == 0);
    CHECK(outcome.shake < 2); // a shiver of 2 cm/s each way at 60 Hz would exceed this
}

void pass(Throng& throng, int hz, double seconds) {
    for (Clock clock{hz}; clock.runsUntil(seconds);) throng.tick(clock.deltaTime);
}

float meanSpeed(const Throng& throng) {
    float total = 0;
    for (const Throng::Walker& walker : throng.walkers) total += length(walker.body.velocity);
    return total / float(throng.walkers.size());
}

TEST_CASE("200 walkers swap sides across a circle of radius 30 m within 120 s") {
    for (const int hz : {10, uneven}) checkGetsThrough(circleOf(200, 30), hz, 120);
}

TEST_CASE("a ring that closes in perfect step at a high frame rate does not lock") {
    Throng throng = circleOf(200, 22);
    pass(throng, 144, 6);
    CHECK(meanSpeed(throng) > 1);
}

TEST_CASE("50 walkers from each side pass a 2 m doorway within 180 s") {
    for (const int hz : {10, 30, uneven}) checkGetsThrough(doorwayOf(50, 2), hz, 180);
}

TEST_CASE("a small ring and a small doorway crowd get through at any frame rate") {
    for (const int hz : frameRates) {
        checkGetsThrough(circleOf(12, 4), hz, 25);
        checkGetsThrough(doorwayOf(8, 2), hz, 35);
    }
}

TEST_CASE("files that meet in a corridor one walker wide take turns") {
    for (const int hz : frameRates) {
        checkGetsThrough(doorwayOf(1, 1), hz, 25);
        checkGetsThrough(doorwayOf(3, 1, 5), hz, 60);
    }
}

TEST_CASE("one who stands in a narrow doorway makes room") {
    for (const int hz : frameRates) {
        for (const float side : {-1.f, 1.f}) {
            Throng throng = doorwayOf(0, 1);
            throng.add({20.5f, 0, 11.5f}, std::nullopt);
            throng.add({20.5f + 4 * side, 0, 11.5f}, glm::vec3{20.5f - 5 * side, 0, 11.5f});
            checkGetsThrough(throng, hz, 20);
        }
    }
}

TEST_CASE("a hundred spawned on one point spread out and come to rest even in a corner") {
    for (const int hz : {10, 60}) {
        for (const glm::vec3& point : {glm::vec3(10, 0, 12), glm::vec3(0.5f, 0, 0.5f)}) {
            CAPTURE(hz);
            CAPTURE(point.x);
            Throng throng = doorwayOf(0, 2);
            for (int i = 0; i < 100; ++i) throng.add(point, std::nullopt);
            pass(throng, hz, point.x < 1 ? 30 : 10);
            CHECK(throng.overlap() == 0);
            CHECK(meanSpeed(throng) < 0.05f);
            for (const auto& walker : throng.walkers)
                CHECK(throng.isClearOfWalls(walker.body.position));
        }
    }
}

TEST_CASE("walkers sent to one point gather round it and settle") {
    for (const int hz : {10, 60}) {
        CAPTURE(hz);
        Throng throng = circleOf(30, 6);
        for (auto& walker : throng.walkers)
            walker.get<HoldPlace>().destination->position = {35, 0, 35};
        CHECK(throng.run(hz, 30).worstOverlap < 0.1f);
        CHECK(meanSpeed(throng) < 0.05f);
        for (const auto& walker : throng.walkers)
            CHECK(distance(walker.body.position, {35, 0, 35}) < 3.5f);
    }
}

TEST_CASE("a walker comes right up to the enemy that it makes for while it avoids all others") {
    for (const int hz : frameRates) {
        Throng throng = doorwayOf(0, 2);
        throng.add({5, 0, 12}, std::nullopt);
        Throng::Walker& walker = throng.walkers[0];
        const Target enemy{.id = 9, .position = {10, 0, 12}};
        walker.get<HoldPlace>().destination = {enemy.position, 1.5f, 0.2f, enemy.id};
        walker.get<AvoidCrowd>().config.allegiance = Allegiance::any;
        for (Clock clock{hz}; clock.runsUntil(4);) {
            throng.scene.update({&enemy, 1}, clock.deltaTime);
            walker.tick(throng.scene, clock.deltaTime);
        }
        CHECK(walker.intent().progress == Progress::arrived);
    }
}

/// Moves a doorway crowd to other ground and other units, and lets it cross there.
void checkCrossesElsewhere(float scale, const glm::vec3& shift) {
    Throng throng = doorwayOf(8, 2);
    std::vector<glm::vec3> vertices;
    std::vector<std::uint32_t> indices;
    const NavMesh mesh = *throng.scene.navigator().mesh();
    for (std::uint32_t i = 0; i < mesh.polygonCount(); ++i) {
        const auto first = std::uint32_t(vertices.size());
        for (const glm::vec3& corner : mesh.polygon(i)) vertices.push_back(corner * scale + shift);
        for (std::uint32_t last = first + 2; last < vertices.size(); ++last) {
            indices.insert(indices.end(), {first, last - 1, last});
        }
    }
    throng.scene = Scene{*NavMesh::fromTriangles(vertices, indices)};
    for (auto& walker : throng.walkers) {
        scaleUnits(walker, scale);
        shiftOrigin(walker, -shift);
    }
    float closest = 1e9f;
    for (Clock clock; clock.runsUntil(35);) {
        throng.tick(clock.deltaTime);
        for (const Target& a : throng.targets) {
            for (std::size_t b = 0; b < a.id; ++b) {
                closest = lesser(closest, distance(a.position, throng.targets[b].position));
            }
        }
    }
    CHECK(closest > 0.54f * scale);
    for (const auto& walker : throng.walkers) CHECK(walker.intent().progress == Progress::arrived);
}

TEST_CASE("a crowd passes a doorway in centimetres and 20 km from the origin") {
    checkCrossesElsewhere(100, glm::vec3(0));
    checkCrossesElsewhere(1, {20000, 0, -20000});
}

TEST_CASE("a crowd allocates nothing and does not depend on the order of ticks or targets") {
    Throng throng = doorwayOf(10, 2);
    pass(throng, 30, 1);
    Throng reversed = throng;
    std::reverse(reversed.walkers.begin(), reversed.walkers.end());
    const std::size_t before = allocationCount();
    pass(throng, 30, 8);
    CHECK(allocationCount() == before);
    pass(reversed, 30, 8);
    for (const auto& walker : reversed.walkers) {
        CHECK(walker.body.position == throng.walkers[walker.id()].body.position);
    }
}

} // namespace test::throngs
