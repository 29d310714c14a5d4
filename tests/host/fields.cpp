#include <support/courier.hpp>
#include <wits/host/lockstep.hpp>
#include <wits/host/units.hpp>
#include <wits/host/validate.hpp>

#include <doctest/doctest.h>

#include <cfenv>
#include <limits>

namespace test::field_lists {
using namespace wits;

TEST_CASE("an invalid Config is reported by field and value and allowed range") {
    Agent<Courier> courier = busyCourier();
    Courier::Config& config = courier.get<Courier>().config;
    config.speed = 0.1f;
    CHECK(validate(courier));
    config.stops[0].z = std::numeric_limits<float>::infinity();
    CHECK(validate(config).error().message == "stops[0].z is inf, but must be a finite number");
    config.drag = 0;
    CHECK(validate(config).error().message == "drag is 0, but must be above 0");
    config.speed = -1.5f;
    CHECK(validate(courier).error().message ==
          "Courier.config.speed is -1.5, but must be from 0.1 to 900");
}

TEST_CASE("scaleUnits converts each field by its unit") {
    const Agent<Courier> metres = busyCourier();
    Agent<Courier> scaled = metres;
    scaleUnits(scaled, 100);
    const Courier& courier = scaled.get<Courier>();
    CHECK(courier.config.speed == 200.f);
    CHECK(courier.config.drag == 0.005f);
    CHECK(courier.config.stops[0] == glm::vec3{100, 200, 300});
    CHECK(courier.heading == metres.get<Courier>().heading);
    CHECK(scaled.body.position == metres.body.position * 100.f);
}

TEST_CASE("shiftOrigin moves points and heights and nothing else") {
    const Agent<Courier> before = busyCourier();
    Agent<Courier> after = before;
    const glm::vec3 origin = fromAxes(100, 4, -20);
    shiftOrigin(after, origin);
    CHECK(after.body.position == before.body.position - origin);
    CHECK(after.get<Courier>().config.stops[0] == glm::vec3{1, 2, 3} - origin);
    CHECK(after.get<Courier>().config.ceiling == 6.f);
    CHECK(after.get<Courier>().heading == before.get<Courier>().heading);
    CHECK(after.get<Courier>().walked == before.get<Courier>().walked);
}

TEST_CASE("stateHash notices one changed bit and the order of a chain") {
    const Agent<Courier> one = busyCourier();
    Agent<Courier> other = busyCourier();
    CHECK(stateHash(one) == stateHash(other));
    other.get<Courier>().flags[0] = true;
    CHECK(stateHash(one) != stateHash(other));
    CHECK(stateHash(one, stateHash(other)) != stateHash(other, stateHash(one)));
}

TEST_CASE("a thread that rounds differently does not qualify for lockstep") {
    CHECK(qualifiesForLockstep());
    std::fesetround(FE_UPWARD);
    const Result<> rounding = qualifiesForLockstep();
    std::fesetround(FE_TONEAREST);
    CHECK_FALSE(rounding);
}

struct Lamp {
    float glow = 1.f;
    float cone = 1.f;

    void fields(auto&& field) {
        field("glow", glow, Unit::none, atLeast(0.5));
        field("cone", cone, Unit::radians, between(0, 3));
    }
};

TEST_CASE("an Error gives a lower bound alone and says that angles are radians") {
    const Error dim = validate(Lamp{.glow = 0.25f}).error();
    CHECK(dim.message == "glow is 0.25, but must be at least 0.5");
    CHECK(validate(Lamp{.cone = 90}).error().message ==
          "cone is 90, but must be from 0 to 3 (radians)");
}

} // namespace test::field_lists
