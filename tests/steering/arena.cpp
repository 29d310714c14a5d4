#include <wits/core/random.hpp>
#include <wits/math/rotation.hpp>
#include <wits/steering/arena.hpp>

#include <doctest/doctest.h>

namespace test::arena {
using namespace wits;
using doctest::Approx;

TEST_CASE("each arena shape measures the distance to its nearest wall") {
    const Arena box = Arena::box({20, 20, 20}, {-20, 5, -20});
    CHECK(box.clearance({0, 10, 0}) == 5);
    CHECK(box.clearance({18, 10, 0}) == 2);
    CHECK(box.clearance({0, 10, -23}) == -3);
    CHECK(box.centre == Arena{}.centre);
    CHECK(box.halfSize == Arena{}.halfSize);

    const Arena sphere = Arena::sphere({1, 1, 1}, 10);
    CHECK(sphere.clearance({4, 5, 1}) == Approx(5));
    CHECK_FALSE(sphere.contains({9, 9, 1}));

    const Arena cylinder = Arena::cylinder({0, 10, 0}, 10, 20);
    CHECK(cylinder.clearance({3, 12, 4}) == Approx(5));
    CHECK(cylinder.clearance({3, 19, 4}) == Approx(1));
    CHECK(cylinder.contains({6, 20, 0}));
    CHECK_FALSE(cylinder.contains({8, 10, 8}));
}

TEST_CASE("an escape turn has the clearance found by walking round its circle") {
    Random random{3};
    const auto draw = [&] {
        return glm::vec3{random.between(-9, 9), random.between(-9, 9), random.between(-9, 9)};
    };
    for (const Arena& arena : {Arena::box({-10, -6, -8}, {10, 6, 8}), Arena::sphere({1, 0, 0}, 12),
                               Arena::cylinder({0, 1, 0}, 11, 14)}) {
        for (int trial = 0; trial < 100; ++trial) {
            const glm::vec3 position = draw();
            const glm::vec3 heading = withLength(draw(), 1);
            const EscapeTurn turn = escapeTurn(arena, position, heading, 3);
            float least = 1e9f;
            for (int degrees = 0; degrees < 360; ++degrees) {
                const float angle = fromDegrees(static_cast<float>(degrees));
                const glm::vec3 along =
                    heading * std::sin(angle) + turn.side * (1 - std::cos(angle));
                least = lesser(least, arena.clearance(position + along * 3.f));
            }
            CHECK(turn.clearance <= least + 0.005f);
            if (arena.shape != Arena::Shape::cylinder) CHECK(turn.clearance >= least - 0.005f);
        }
    }
}

TEST_CASE("the escape turn in an arena lower than the turning circle is a level one") {
    const Arena hall = Arena::box({-20, 0, -20}, {20, 2, 20});
    const EscapeTurn turn = escapeTurn(hall, {18, 1, 0}, {0, 0, 1}, 5);
    CHECK(turn.side.x == Approx(-1));
    CHECK(turn.clearance == Approx(1));
}

} // namespace test::arena
