#include <wits/aim/guidance.hpp>
#include <wits/aim/scatter.hpp>

#include <doctest/doctest.h>

#include <limits>

namespace test::guidance_laws {
using namespace wits;
using doctest::Approx;

TEST_CASE("Proportional navigation is gain times closing speed times the turn of the sight line") {
    const Motion<double> missile{.velocity = {0, 0, 300}};
    Motion<double> target{{0, 0, 1000}, {50, 0, -200}};
    const double classic = 3 * 500 * (50.0 / 1000);
    CHECK(distance(proportionalNavigation(missile, target, 3), glm::dvec3(classic, 0, 0)) < 1e-9);
    target.acceleration = {0, 20, 0};
    CHECK(proportionalNavigation(missile, target, 3).y == Approx(3 * 20 / 2.0));
}

TEST_CASE("Proportional navigation leaves a collision course alone") {
    const Motion<> missile{.velocity = {30, 0, 40}};
    CHECK(length(proportionalNavigation(missile, Motion<>{{0, 0, 100}, {30, 0, 0}}, 4)) < 1e-5);
    CHECK(proportionalNavigation(missile, Motion<>{}, 4) == glm::vec3(0));
    CHECK(proportionalNavigation(Motion<>{}, Motion<>{{0, 0, 5}}, 4) == glm::vec3(0));
}

TEST_CASE("A swept contact is found however long the step") {
    const auto share = [](const glm::vec3& from, const glm::vec3& to) {
        return firstContact(from, to, 5).value_or(-1.f);
    };
    CHECK(share({0, 0, 50}, {0, 0, -50}) == Approx(0.45));
    CHECK(share({3, 0, 5e4f}, {3, 0, -5e4f}) == Approx(0.49996));
    CHECK(share({1, 0, 0}, {1, 0, 0}) == 0);
    CHECK(share({6, 0, 50}, {6, 0, -50}) == -1);
    CHECK(share({0, 0, 50}, {0, 0, 6}) == -1);
    CHECK(share({0, 0, 6}, {0, 0, 50}) == -1);
    CHECK(share({0, 0, 6}, {0, 0, 6}) == -1);
    CHECK(share({std::numeric_limits<float>::quiet_NaN(), 0, 0}, {0, 0, 0}) == -1);
}

TEST_CASE("Scatter has the asked deviation on each axis in any direction") {
    Random random{5};
    for (const glm::vec3& direction : {glm::vec3(0, 0, 1), glm::vec3(0, 1, 0)}) {
        glm::vec3 sum{0};
        float squares = 0;
        for (int i = 0; i < 4000; ++i) {
            const glm::vec3 error = scattered(direction, 0.02f, random) - direction;
            sum += error;
            squares += lengthSquared(error);
        }
        CHECK(length(sum) / 4000 < 0.0015);
        CHECK(std::sqrt(squares / 8000) / 0.02 == Approx(1).epsilon(0.02));
        CHECK(scattered(direction, 0, random) == direction);
    }
}

} // namespace test::guidance_laws
