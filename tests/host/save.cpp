#include <support/courier.hpp>
#include <wits/host/lockstep.hpp>
#include <wits/host/save.hpp>
#include <wits/policies/act/host_motor.hpp>

#include <doctest/doctest.h>

namespace test::saving {
using namespace wits;
using Bytes = std::vector<std::byte>;

/// The error, having checked that the failed load changed nothing.
template <class T = Agent<Courier>>
std::string refusal(const Bytes& bytes, T into = {}) {
    const std::uint64_t before = stateHash(into);
    const Result<> result = load(bytes, into);
    REQUIRE_FALSE(result);
    REQUIRE(stateHash(into) == before);
    return result.error().message;
}

TEST_CASE("a user's policy is saved through its field list and continues bit for bit") {
    Agent<Courier> original = busyCourier();
    Agent<Courier> restored;
    REQUIRE(load(*save(original), restored));
    original.tick(0, 0.1f);
    restored.tick(0, 0.1f);
    CHECK(restored.body.position == original.body.position);
    CHECK(restored.id() == 5);
    CHECK(restored.get<Courier>().walked == original.get<Courier>().walked);
    CHECK(restored.get<Courier>().config.load == -3);
    CHECK(restored.get<Courier>().config.stops[0] == glm::vec3{1, 2, 3});
    CHECK(stateHash(restored) == stateHash(original));
}

TEST_CASE("a vector of agents is saved whole") {
    const std::vector<Agent<Courier>> original{busyCourier(), {}, busyCourier()};
    std::vector<Agent<Courier>> restored(7);
    REQUIRE(load(*save(original), restored));
    REQUIRE(restored.size() == 3);
    CHECK(restored[2].body.position == original[2].body.position);
}

TEST_CASE("a save cut anywhere is refused as truncated") {
    const Bytes whole = *save(busyCourier());
    for (auto end = whole.begin(); end != whole.end(); ++end) {
        REQUIRE(refusal({whole.begin(), end}).starts_with("the save is truncated"));
    }
}

TEST_CASE("a save with any byte changed is refused") {
    const Bytes whole = *save(busyCourier());
    for (std::size_t i = 0; i < whole.size(); ++i) {
        Bytes damaged = whole;
        damaged[i] ^= std::byte{0x10};
        const std::string message = refusal(damaged);
        if (i < 4) REQUIRE(message == "this is not a wits save");
        else if (i < 8) REQUIRE(message.find("newer than this version") != std::string::npos);
        else if (i >= 12) REQUIRE(message == "the save is corrupt: its checksum is wrong");
    }
}

TEST_CASE("a save of another type is refused by name") {
    CHECK(refusal(*save(Agent<HostMotor>{})) ==
          "the save is of another type: it holds Agent<HostMotor>, not Agent<Courier>");
    CHECK(refusal(*save(Body{})) == "the save is of another type: it holds another kind of value");
    CHECK(refusal<Body>(*save(Target{})) ==
          "the save is of another type: it has an unknown field 'id'");
    CHECK(refusal<FixedVector<int, 2>>(*save(std::vector{1, 2, 3})).ends_with("another length"));
    CHECK(refusal<std::uint8_t>(*save(256)).ends_with("does not fit"));
}

struct Older {
    float speed = 3.f;
    int count = 4;
    void fields(auto&& field) {
        field("speed", speed);
        field("count", count);
    }
};

struct Newer {
    int count = 0;
    float added = 7.f;
    float speed = 0.f;
    void fields(auto&& field) {
        field("count", count, Unit::none, between(0, 9));
        field("added", added);
        field("speed", speed);
    }
};

TEST_CASE("fields may be added and reordered after a save") {
    Newer newer;
    REQUIRE(load(*save(Older{}), newer));
    CHECK(newer.speed == 3.f);
    CHECK(newer.count == 4);
    CHECK(newer.added == 7.f);
}

TEST_CASE("a value out of range is refused both on saving and on loading") {
    CHECK(save(Newer{.count = 10}).error().message ==
          "cannot save: count is 10, but must be from 0 to 9");
    CHECK(refusal<Newer>(*save(Older{.count = 10})) ==
          "the save is invalid: count is 10, but must be from 0 to 9");
}

} // namespace test::saving
