#include <wits/math/trigonometry.hpp>

#include <doctest/doctest.h>

#include <cmath>
#include <limits>

namespace test::trigonometry {
using namespace wits;

TEST_CASE_TEMPLATE("trigonometry agrees with the standard library", T, float, double) {
    const T tolerance = std::numeric_limits<T>::epsilon() * 16;
    for (int i = -2000; i <= 2000; ++i) {
        const T x = static_cast<T>(i) / 199;
        CAPTURE(x);
        REQUIRE(std::abs(sine(x) - std::sin(x)) < tolerance);
        REQUIRE(std::abs(cosine(x) - std::cos(x)) < tolerance);
        REQUIRE(std::abs(arcTangent(x, -2) - std::atan2(x, T(-2))) < tolerance);
        REQUIRE(std::abs(arcSine(x / 11) - std::asin(x / 11)) < tolerance);
        REQUIRE(std::abs(exponential(x) / std::exp(x) - 1) < tolerance);
        REQUIRE(std::abs(logarithm(std::exp(x)) - x) < tolerance);
    }
}

TEST_CASE("trigonometry stays finite at the extremes") {
    CHECK(arcTangent(0.f, 0.f) == 0.f);
    CHECK(arcSine(1.0001f) == doctest::Approx(halfTurn<double> / 2));
    CHECK(exponential(-1e30f) == 0.f);
    CHECK(isFinite(exponential(1e30f)));
    CHECK(isFinite(logarithm(0.f)));
    CHECK(sine(std::numeric_limits<float>::infinity()) == 0.f);
}

} // namespace test::trigonometry
