#include <support/clock.hpp>
#include <wits/core/fixed_vector.hpp>
#include <wits/core/timers.hpp>
#include <wits/math/vector.hpp>

#include <doctest/doctest.h>

namespace test::core_values {
using namespace wits;

TEST_CASE("a Cooldown keeps its rate at any frame rate and banks nothing while idle") {
    for (const int hz : {10, 24, 60, 144, uneven}) {
        Cooldown cooldown;
        Clock clock{hz};
        while (clock.runsUntil(5)) cooldown.advance(clock.deltaTime);
        CHECK(cooldown.isReady());
        int shots = 0;
        while (clock.runsUntil(15)) {
            cooldown.advance(clock.deltaTime);
            while (cooldown.trigger(0.1f)) ++shots;
        }
        CHECK(std::abs(shots - 100) <= 1);
    }
}

TEST_CASE("Random matches the published SplitMix64 sequence") {
    Random random{1234567};
    CHECK(random.next() == 6457827717110365317U);
    CHECK(random.next() == 3203168211198807973U);
}

TEST_CASE("Random draws have the spread that they promise") {
    Random random{3};
    double squares = 0;
    int sixes = 0;
    int lucky = 0;
    for (int i = 0; i < 60000; ++i) {
        squares += static_cast<double>(squared(random.bell()));
        sixes += static_cast<int>(random.below(6) == 5);
        lucky += static_cast<int>(random.chance(0.2f));
    }
    CHECK(squares == doctest::Approx(60000).epsilon(0.03));
    CHECK(sixes == doctest::Approx(10000).epsilon(0.03));
    CHECK(lucky == doctest::Approx(12000).epsilon(0.03));
}

TEST_CASE("a FixedVector refuses to overflow and erases in order") {
    FixedVector<int, 3> list;
    for (const int item : {1, 2, 3}) CHECK(list.push(item));
    CHECK_FALSE(list.push(4));
    list.erase(0);
    REQUIRE(list.size() == 2);
    CHECK(list[0] == 2);
    CHECK(list[1] == 3);
}

TEST_CASE("a slow mover does not stall far from the origin") {
    glm::vec3 position{20000, 0, 0};
    glm::vec3 remainder{0};
    for (int i = 0; i < 2400; ++i) position = advanced(position, {0.1f / 240, 0, 0}, remainder);
    CHECK(std::abs(position.x - 20001.f) < 0.003f);
}

TEST_CASE("a mover brought back from very far away does not jump") {
    glm::vec3 remainder{0};
    advanced({1e12f, 0, 0}, {500, 0, 0}, remainder);
    CHECK(advanced({1, 0, 0}, {1, 0, 0}, remainder).x == 2.f);
}

TEST_CASE("a FixedVector is written in braces, as a std::vector is") {
    FixedVector<int, 4> list = {7, 8, 9};
    list = {3, 5};
    CHECK(std::vector(list.begin(), list.end()) == std::vector{3, 5});
    list = {};
    CHECK(list.empty());
}

} // namespace test::core_values
