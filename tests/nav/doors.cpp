#include <support/clock.hpp>

#include <wits/nav/doors.hpp>

#include <doctest/doctest.h>

#include <limits>

namespace test::doors {
using namespace wits;

TEST_CASE("a door takes as long to unlock and open at any frame rate") {
    for (const int hz : frameRates) {
        Doors doors{1};
        doors.set(0, DoorStatus::locked);
        const DoorRequest request{.agentId = 3, .keys = 1};
        Clock clock{hz};
        while (clock.runsUntil(1)) doors.settle({&request, 1}, clock.deltaTime);
        CHECK(std::abs(doors[0].openness - (clock.time - 0.5)) < 1e-4);
        CHECK(doors[0].phase == DoorPhase::opening);
        CHECK(doors[0].userId == 3);
        CHECK(doors.states()[0].status == DoorStatus::locked);
    }
}

TEST_CASE("an instant door goes through every phase in one frame") {
    Doors doors{1};
    doors.set(0, DoorStatus::locked);
    doors.setTimes(0, 0, 0);
    const DoorRequest request{.keys = 1};
    doors.settle({&request, 1}, 0.01f);
    CHECK(doors[0].hasBegun(DoorPhase::unlocking));
    CHECK(doors[0].hasBegun(DoorPhase::opening));
    CHECK(doors.states()[0].status == DoorStatus::open);
    doors.settle({}, 0.01f);
    CHECK_FALSE(doors[0].hasBegun(DoorPhase::opening));
    CHECK(doors[0].hasBegun(DoorPhase::locking));
    CHECK(doors[0].phase == DoorPhase::shut);
}

TEST_CASE("a closing door turns back for somebody with a key and for nobody else") {
    Doors doors{1};
    doors.set(0, DoorStatus::locked, 0b110);
    const DoorRequest holder{.agentId = 2, .keys = 0b010};
    const DoorRequest stranger{.agentId = 1, .keys = 0b001};
    doors.settle({&holder, 1}, 2.f);
    doors.settle({}, 0.25f);
    doors.settle({&stranger, 1}, 0.25f);
    CHECK(doors[0].openness == 0.5f);
    doors.settle({&holder, 1}, 0.25f);
    CHECK(doors[0].openness == 0.75f);
}

TEST_CASE("doors ignore unknown ids and bad time steps and repeated settings") {
    Doors doors{1};
    doors.set(0, DoorStatus::shut);
    const std::uint32_t revision = doors.revision();
    doors.set(0, DoorStatus::shut);
    doors.set(7, DoorStatus::shut);
    doors.setTimes(0, std::numeric_limits<float>::quiet_NaN(), 1);
    const DoorRequest requests[] = {{.door = 0}, {.door = 7}};
    for (const float step : {0.f, -1.f, std::numeric_limits<float>::quiet_NaN(), 0.25f}) {
        doors.settle(requests, step);
    }
    CHECK(doors[0].openness == 0.25f);
    CHECK(doors[7].phase == DoorPhase::open);
    CHECK(doors.revision() == revision);
}

} // namespace test::doors
