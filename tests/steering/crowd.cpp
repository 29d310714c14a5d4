#include <wits/steering/crowd.hpp>
#include <wits/steering/seek.hpp>

#include <doctest/doctest.h>
#include <steering/point_mass.hpp>
#include <support/clock.hpp>

#include <limits>
#include <vector>

namespace test::crowd_step {
using namespace wits;

TEST_CASE("the nearest velocity inside some half-planes agrees with a search of a grid") {
    Random random{4};
    for (int trial = 0; trial < 200; ++trial) {
        std::vector<detail::HalfPlane> planes(6);
        for (detail::HalfPlane& plane : planes) {
            plane.toward = detail::Planar::of(detail::scatterDirection(random.next()));
            plane.limit = greater(random.between(-0.3f, 1.f), 0.f);
        }
        const detail::Planar wanted{random.between(-1, 1), random.between(-1, 1)};
        const auto excess = [&](detail::Planar velocity) {
            float worst = 0;
            for (const auto& plane : planes) worst = greater(worst, plane.excess(velocity));
            return worst;
        };
        float best = 1e9f;
        for (int i = 0; i < 61 * 61; ++i) {
            const int row = i / 61;
            const detail::Planar point{float(i % 61 - 30) / 20, float(row - 30) / 20};
            if (excess(point) <= 0) best = lesser(best, (point - wanted).square());
        }
        const detail::Planar found = detail::nearestInside(planes, wanted);
        CHECK(excess(found) < 1e-3f);
        CHECK((found - wanted).square() <= best + 1e-5f);
    }
}

struct Meeting {
    float closest = 1e9f;
    float side = 0;     ///< how far to its right the first was as they passed
    float leftToGo = 0; ///< m
};

Meeting meetHeadOn(int hz, float speed, const CrowdStyle& style = {}) {
    const glm::vec3 ends[2]{forwardAxis() * -5.f, forwardAxis() * 5.f};
    Mover movers[2]{{.position = ends[0], .speed = speed}, {.position = ends[1], .speed = speed}};
    CrowdState states[2];
    Meeting meeting;
    for (Clock clock{hz}; clock.runsUntil(10 / double(speed) + 1);) {
        const Target seen[2]{{0, movers[0].position, movers[0].velocity},
                             {1, movers[1].position, movers[1].velocity}};
        for (std::size_t i = 0; i < 2; ++i) {
            const glm::vec3 wanted = arrive(movers[i], ends[1 - i], clock.deltaTime);
            CrowdStep step{movers[i], i, wanted, states[i], clock.deltaTime, style};
            step.addNeighbour(seen[1 - i]);
            drive(movers[i], step.resolve(states[i]), clock.deltaTime);
        }
        const float gap = distance(movers[0].position, movers[1].position);
        if (gap < meeting.closest) meeting = {gap, dot(movers[0].position, rightAxis())};
    }
    meeting.leftToGo = distance(movers[0].position, ends[1]);
    return meeting;
}

TEST_CASE("two who meet exactly head on keep right and lose little time") {
    for (const int hz : frameRates) {
        for (const float speed : {1.5f, 6.f}) {
            CAPTURE(hz);
            CAPTURE(speed);
            const Meeting meeting = meetHeadOn(hz, speed);
            CHECK(meeting.closest > 0.7f);
            CHECK(meeting.side > 0.3f);
            CHECK(meeting.leftToGo < 0.1f);
        }
    }
    CHECK(meetHeadOn(60, 1.5f, {.keepRight = -0.7f}).side < -0.3f);
}

TEST_CASE("a walker squeezed against a wall does not step through it") {
    const Mover mover{.speed = 1.5f};
    CrowdState state;
    CrowdStep step{mover, 0, {0, 0, 1.5f}, state, 0.1f};
    step.addNeighbour({.id = 1, .position = {-0.5f, 0, 0.4f}});
    CHECK_FALSE(step.isClear());
    CrowdState spare;
    CHECK(step.resolve(spare).x > 0.5f);
    CHECK(step.wallReach() == doctest::Approx(0.15));
    step.addWall({0, 0, -5}, {0, 0, 5}, {-1, 0, 0});
    CHECK(step.resolve(state).x <= 0);
}

TEST_CASE("a NaN neighbour is left out of a crowd step") {
    CrowdState state;
    CrowdStep step{{}, 0, {0, 0, 1}, state, 0.1f};
    step.addNeighbour({.id = 1, .position = glm::vec3(std::numeric_limits<float>::quiet_NaN())});
    CHECK(step.isClear());
    CHECK(step.resolve(state) == glm::vec3(0, 0, 1));
}

TEST_CASE("a crowd step leaves out neighbours and walls beyond its counts") {
    const auto stepAfter = [](std::size_t neighbours, std::size_t walls) {
        CrowdState state;
        CrowdStep step{{}, 0, {0, 0, 1}, state, 0.1f};
        for (std::size_t i = 0; i < neighbours; ++i) step.addNeighbour({i + 2, {0, 0, -90}});
        if (neighbours > 0) step.addNeighbour({1, {0, 0, 0.6f}});
        for (std::size_t i = 0; i < walls; ++i)
            step.addWall({-1, 0, 0.09f}, {1, 0, 0.09f}, {0, 0, -1});
        if (walls > 0) step.addWall({-1, 0, 0.01f}, {1, 0, 0.01f}, {0, 0, -1});
        return step.resolve(state).z;
    };
    CHECK(stepAfter(CrowdStep::mostNeighbours - 1, 0) < stepAfter(CrowdStep::mostNeighbours, 0));
    CHECK(stepAfter(0, CrowdStep::mostWalls - 1) < stepAfter(0, CrowdStep::mostWalls));
}

} // namespace test::crowd_step
