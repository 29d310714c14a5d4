#include <wits/core/random.hpp>
#include <wits/math/rotation.hpp>

#include <doctest/doctest.h>

#include <limits>

namespace test::rotation {
using namespace wits;

glm::quat yaw(float degrees) { return rotationAbout(upAxis(), fromDegrees(degrees)); }

glm::vec3 anyVector(Random& random) { return {random.bell(), random.bell(), random.bell()}; }

TEST_CASE("lookRotation aims there, along the up axis too") {
    for (const glm::vec3& forward : {glm::vec3{0, -1, 0}, glm::vec3{0, 1, 0}, glm::vec3{3, 4, 0},
                                     glm::vec3{0.001f, -1, 0}, glm::vec3{0, 0, -1}}) {
        const glm::quat q = lookRotation(forward, upAxis());
        CHECK(glm::length(q) == doctest::Approx(1));
        CHECK(distance(q * forwardAxis(), glm::normalize(forward)) < 1e-5f);
    }
}

TEST_CASE("lookRotation of zero or NaN is no rotation") {
    const glm::vec3 bad(std::numeric_limits<float>::quiet_NaN());
    CHECK(lookRotation(glm::vec3(0), upAxis()) == identityRotation());
    CHECK(lookRotation(bad, upAxis()) == identityRotation());
    CHECK(distance(forwardOf(lookRotation(rightAxis(), bad)), rightAxis()) < 1e-6f);
}

TEST_CASE("lookRotation keeps the top as near to up as it can") {
    Random random{1};
    for (int i = 0; i < 1000; ++i) {
        const glm::vec3 forward = glm::normalize(anyVector(random));
        const glm::vec3 up = anyVector(random);
        const glm::quat q = lookRotation(forward, up);
        REQUIRE(distance(q * forwardAxis(), forward) < 1e-5f);
        REQUIRE(distance(q * upAxis(), glm::normalize(perpendicularPart(up, forward))) < 1e-4f);
        REQUIRE(distance(rightOf(q), rightOf(forwardOf(q), upOf(q))) < 1e-5f);
    }
}

TEST_CASE("slerp goes the short way, in float and double") {
    CHECK(angleBetween(slerp(yaw(170), yaw(-170), 0.5f), yaw(180)) < 1e-5f);
    CHECK(angleBetween(slerp(yaw(30), -yaw(30), 0.5f), yaw(30)) < 1e-5f);
    const glm::dquat to = lookRotation(glm::dvec3{1, 2, 3});
    const glm::dquat from = identityRotation<double>();
    CHECK(angleBetween(slerp(from, to, 0.3), glm::slerp(from, to, 0.3)) < 1e-14);
}

TEST_CASE("rotateTowards does not lose small steps") {
    glm::quat q = identityRotation();
    glm::vec3 v = forwardAxis();
    for (int i = 0; i < 1000; ++i) {
        q = rotateTowards(q, yaw(90), 0.1f * 0.001f);
        v = rotateTowards(v, rightAxis(), 0.1f * 0.001f);
    }
    CHECK(angleBetween(q, identityRotation()) == doctest::Approx(0.1).epsilon(1e-4));
    CHECK(angleBetween(v, forwardAxis()) == doctest::Approx(0.1).epsilon(1e-4));
}

TEST_CASE("rotateTowards turns a direction by the limit, or onto its goal") {
    Random random{2};
    for (int i = 0; i < 1000; ++i) {
        const glm::vec3 from = glm::normalize(anyVector(random));
        const glm::vec3 to = i % 10 == 0 ? -from : anyVector(random);
        const float limit = random.between(0, 3.5f);
        const float left = greater(angleBetween(from, to) - limit, 0.f);
        REQUIRE(std::abs(angleBetween(rotateTowards(from, to, limit), to) - left) < 1e-4f);
    }
    CHECK(rotateTowards(rightAxis(), glm::vec3(0), 1.f) == rightAxis());
}

TEST_CASE("smoothTowards closes the same gap at any frame rate") {
    for (const int steps : {1, 15, 120}) {
        glm::quat q = identityRotation();
        const float step = 0.5f / static_cast<float>(steps);
        for (int i = 0; i < steps; ++i) q = smoothTowards(q, yaw(90), 5.f, step);
        CHECK(angleBetween(q, yaw(90)) / fromDegrees(1) == doctest::Approx(7.388).epsilon(1e-3));
    }
}

TEST_CASE("levelled keeps the heading and drops pitch and roll") {
    const glm::quat banked = lookRotation(fromAxes(1, 2, 1), fromAxes(1, 0, 0));
    CHECK(angleBetween(levelled(banked), lookRotation(fromAxes(1, 0, 1))) < 1e-5f);
    const glm::quat diving = lookRotation(-upAxis(), rightAxis());
    CHECK(distance(forwardOf(levelled(diving)), rightAxis()) < 1e-5f);
}

TEST_CASE("positive yaw is to the right") {
    CHECK(distance(yawed(forwardAxis(), fromDegrees(90)), rightAxis()) < 1e-6f);
    CHECK(yawBetween(forwardAxis(), rightAxis()) == doctest::Approx(halfTurn<double> / 2));
    const glm::vec3 point{1, 2, 3};
    CHECK(fromGround(toGround(point), heightOf(point)) == point);
}

} // namespace test::rotation
