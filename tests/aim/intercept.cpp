#include <wits/aim/intercept.hpp>

#include <doctest/doctest.h>

#include <limits>

namespace test::straight_intercept {
using namespace wits;
using doctest::Approx;

TEST_CASE_TEMPLATE("The lead allows for the longer flight to the meeting point", T, float, double) {
    const auto found = intercept(Vec3<T>(0), 50, Vec3<T>(30, 0, 0), Vec3<T>(0, 40, 0));
    REQUIRE(found);
    CHECK(found->time == Approx(1));
    CHECK(distance(found->point, Vec3<T>(30, 40, 0)) < 1e-5);
    CHECK(distance(found->direction, Vec3<T>(0.6, 0.8, 0)) < 1e-6);
}

TEST_CASE("An intercept keeps its digits at near-equal speeds") {
    const auto timeFor = [](const glm::vec3& velocity) {
        const auto found = intercept({0, 0, 0}, 10, {100, 0, 0}, velocity);
        return found ? found->time : -1.f;
    };
    CHECK(timeFor({-10, 0, 0}) == Approx(5));
    CHECK(timeFor({-30, 0, 0}) == Approx(2.5));
    CHECK(timeFor({0, 9.999f, 0}) == Approx(707).epsilon(0.001));
    CHECK(timeFor({0, 10, 0}) == -1);
    CHECK(timeFor({10, 0, 0}) == -1);
    CHECK(timeFor({-5, 30, 0}) == -1);
}

TEST_CASE("A target at the muzzle is hit at once") {
    const auto found = intercept({1, 2, 3}, 10, {1, 2, 3}, {50, 0, 0});
    REQUIRE(found);
    CHECK(found->time == 0);
    CHECK(length(found->direction) == Approx(1));
}

TEST_CASE("Bad numbers give no intercept") {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const float infinity = std::numeric_limits<float>::infinity();
    for (const float speed : {0.f, -5.f, nan, infinity}) {
        CHECK_FALSE(intercept({0, 0, 0}, speed, {10, 0, 0}, {-1, 0, 0}));
    }
    CHECK_FALSE(intercept({nan, 0, 0}, 5, {10, 0, 0}, {0, 0, 0}));
    CHECK_FALSE(intercept({0, 0, 0}, 5, {10, infinity, 0}, {0, 0, 0}));
    CHECK_FALSE(intercept({0, 0, 0}, 5, {10, 0, 0}, {0, 0, nan}));
    CHECK_FALSE(intercept({0, 0, 0}, 1e-20f, {3e38f, 0, 0}, {0, 0, 0}));
}

} // namespace test::straight_intercept
