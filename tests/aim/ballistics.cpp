#include <support/solver_trials.hpp>
#include <wits/aim/ballistics.hpp>

#include <doctest/doctest.h>

#include <limits>
#include <string>

namespace test::ballistic_intercept {
using namespace wits;
using doctest::Approx;

TEST_CASE_TEMPLATE("Every solver's shot hits when flown and none is overlooked", T, float, double) {
    for (const firing::SolverTrial& trial : firing::solverTrials) {
        INFO(std::string(trial.name));
        const firing::SolverResult result = firing::run<T>(trial, 300);
        CHECK(result.wrong == 0);
        CHECK(result.overlooked == 0);
        CHECK(result.solved.share() > 0.15);
        CHECK(result.solved.share() < 1);
    }
}

TEST_CASE("The shooter's velocity counts only if the shot inherits it") {
    const Motion<> shooter{.velocity = {0, 30, 0}};
    const Motion<> target{.position = {40, 0, 0}};
    const auto carried = intercept(shooter, Ballistics<>{.inheritsVelocity = true}, target);
    REQUIRE(carried);
    CHECK(distance(carried->direction, glm::vec3(0.8f, -0.6f, 0)) < 1e-6);
    CHECK(carried->time == Approx(1));

    const auto free = intercept(shooter, Ballistics<>{}, target);
    REQUIRE(free);
    CHECK(distance(free->direction, glm::vec3(1, 0, 0)) < 1e-6);
    CHECK(free->time == Approx(0.8));
}

TEST_CASE("The two arcs over level ground are the textbook's") {
    const auto elevation = [](Arc arc, double range) {
        const Ballistics<double> shot{.muzzleSpeed = 20, .gravity = 10, .arc = arc};
        const auto found = intercept(Motion<double>{}, shot, Motion<double>{{range, 0, 0}});
        return found ? std::asin(found->direction.y) / firing::degree : -1;
    };
    CHECK(elevation(Arc::low, 20) == Approx(15));
    CHECK(elevation(Arc::high, 20) == Approx(75));
    CHECK(elevation(Arc::low, 39.9999) == Approx(45).epsilon(0.005));
    CHECK(elevation(Arc::low, 40.0001) == -1);
    CHECK(elevation(Arc::high, 40.0001) == -1);
}

TEST_CASE("Without gravity the high arc is the low one") {
    const auto found = intercept(Motion<>{}, Ballistics<>{.arc = Arc::high}, Motion<>{{100, 0, 0}});
    REQUIRE(found);
    CHECK(found->time == Approx(2));
}

TEST_CASE("Drag and range and flight time each limit a gun's reach") {
    const auto reaches = [](const Ballistics<>& shot, float range) {
        return intercept(Motion<>{}, shot, Motion<>{{0, 0, range}}).has_value();
    };
    CHECK(reaches({.drag = 0.5f}, 99.9f));
    CHECK_FALSE(reaches({.drag = 0.5f}, 100.1f));
    CHECK(reaches({.range = 70.f}, 70));
    CHECK_FALSE(reaches({.range = 70.f}, 70.1f));
    CHECK(reaches({.longestFlight = 2}, 99));
    CHECK_FALSE(reaches({.longestFlight = 2}, 101));
}

TEST_CASE("A shot's position matches a stepped flight at any drag") {
    for (const double drag : {0.0, 1e-9, 0.003, 0.004, 0.3, 4.0}) {
        firing::Bullet bullet{{1, 2, 3}, {30, 40, 0}};
        for (int i = 0; i < 300; ++i) bullet.step(0.01, 9.81, drag);
        const Ballistics<double> shot{.gravity = 9.81, .drag = drag};
        const glm::dvec3 position = shotPosition({1, 2, 3}, {30, 40, 0}, shot, 3);
        CHECK(distance(position, bullet.position) < 1e-6);
    }
}

TEST_CASE("Bad ballistics give no intercept") {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const Motion<> target{{10, 0, 0}};
    for (const Ballistics<>& shot :
         {Ballistics<>{.muzzleSpeed = 0}, Ballistics<>{.gravity = nan}, Ballistics<>{.drag = -1},
          Ballistics<>{.delay = -1}, Ballistics<>{.range = nan},
          Ballistics<>{.longestFlight = 0}}) {
        CHECK_FALSE(intercept(Motion<>{}, shot, target));
    }
    CHECK_FALSE(intercept(Motion<>{.velocity = {nan, 0, 0}}, Ballistics<>{}, target));
    CHECK_FALSE(intercept(Motion<>{}, Ballistics<>{}, Motion<>{.turn = {0, nan, 0}}));
    const Motion<> whirling{{1e6f, 0, 0}, {0, 0, 1e6f}, {}, {0, 1e6f, 0}};
    CHECK_FALSE(intercept(Motion<>{}, Ballistics<>{}, whirling));
}

TEST_CASE("An impulse and a mass give a muzzle speed") {
    CHECK(muzzleSpeedFrom(10.f, 0.2f) == Approx(50));
    CHECK(muzzleSpeedFrom(10.f, 0) == 0);
    CHECK(muzzleSpeedFrom(10.0, -1) == 0);
}

} // namespace test::ballistic_intercept
