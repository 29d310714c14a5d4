#include <wits/agent/world/navigation.hpp>

#include <doctest/doctest.h>

namespace test::open_ground {
using namespace wits;

struct Field {
    static OpenGround navigator() { return {}; }
};

static_assert(HasNavigator<Field> && !HasNavigator<int>);

TEST_CASE("On open ground routes are straight and walkers keep their height") {
    Field field;
    auto&& navigator = navigatorOf(field);
    const SurfacePoint from{{1, 2, 1}};
    CHECK(navigator.slide(from, {4, 9, 5}).end.position == glm::vec3(4, 2, 5));

    std::array<Corner, 4> corners;
    const Route route = navigator.route({.from = from, .to = {4, 9, 5}}, corners);
    CHECK(route.status == PathStatus::complete);
    CHECK(route.cornerCount == 1);
    CHECK(route.length == 5.f);
    CHECK(corners[0].position == glm::vec3(4, 2, 5));
}

TEST_CASE("A locked door is passed only with one of its keys") {
    const DoorState door{DoorStatus::locked, 0b110};
    CHECK(mayPass(door, {.keys = 0b010}));
    CHECK_FALSE(mayPass(door, {.keys = 0b001}));
    CHECK_FALSE(mayPass(door, {.keys = 0b010, .opensDoors = false}));
}

} // namespace test::open_ground
