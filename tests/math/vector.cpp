#include <wits/core/random.hpp>
#include <wits/math/rotation.hpp>

#include <doctest/doctest.h>

#include <cmath>
#include <limits>

namespace test::vectors {
using namespace wits;
using doctest::Approx;

static_assert(Real<float> && Real<double> && !Real<int> && std::is_same_v<Scalar<float>, float>);

TEST_CASE("a vector with no direction gives the fallback and a long one is cut") {
    const glm::vec3 fallback{1, 0, 0};
    CHECK(directionOr(glm::vec3(0), fallback) == fallback);
    CHECK(directionOr(glm::vec3(std::numeric_limits<float>::infinity()), fallback) == fallback);
    CHECK(directionOr(glm::vec3(0, -8, 0), fallback) == glm::vec3(0, -1, 0));
    CHECK(limitLength(glm::vec3(0, 3, 4), 6) == glm::vec3(0, 3, 4));
    CHECK(distance(limitLength(glm::vec3(0, 30, 40), 5), glm::vec3(0, 3, 4)) < 1e-5f);
}

TEST_CASE("rotations compose and turn vectors as glm's do") {
    Random random{7};
    const auto anyVector = [&] {
        return glm::dvec3{random.between(-9, 9), random.between(-9, 9), random.between(-9, 9)};
    };
    for (int i = 0; i < 100; ++i) {
        const Quat<double> first{2., anyVector()};
        const Quat<double> second{-3., anyVector()};
        const glm::dvec3 v = anyVector();
        const glm::dvec3 expected = glm::normalize(second) * (glm::normalize(first) * v);
        CHECK(distance(rotated(v, normalized(composed(first, second))), expected) < 1e-9);
    }
}

TEST_CASE("smoothing closes the same gap in one step as in many") {
    double gap = 1;
    for (int step = 0; step < 144; ++step) gap -= gap * smoothingFactor(3., 1. / 144);
    CHECK(gap == Approx(1 - smoothingFactor(3., 1.)));
    CHECK(gap == Approx(std::exp(-3.)));
}

TEST_CASE("sine and cosine come together and are safe for any angle") {
    const SineCosine<double> both = sineCosine(2.);
    CHECK(both.sine == Approx(std::sin(2.)));
    CHECK(both.cosine == Approx(std::cos(2.)));
    CHECK(sineCosine(std::numeric_limits<float>::quiet_NaN()).cosine == 1);
}

} // namespace test::vectors
