#include <support/yard.hpp>

#include <wits/policies/act/host_motor.hpp>
#include <wits/policies/act/walk.hpp>
#include <wits/policies/steer/follow_path.hpp>
#include <wits/policies/steer/route_to.hpp>

// A user's motor and door policy in place of the stock ones, written with public names alone.

namespace test::own_policies {
using namespace wits;

/// Has no inertia, and turns at once.
struct Hover {
    struct Published : MotorLimits, Footing {};
    std::uint64_t polygon = 0;

    Published publish() const { return {{.maxSpeed = 3.f}, {polygon}}; }

    void act(const auto& context, const Intent& intent, Body& body) {
        const glm::vec3 step = intent.velocity.value_or(glm::vec3(0)) * context.deltaTime;
        const SurfacePoint end =
            navigatorOf(context).slide(footingOf(context), body.position + step).end;
        body = {end.position, lookRotation(facingOf(intent, body)),
                (end.position - body.position) / context.deltaTime};
        polygon = end.polygon;
    }
};

/// Stands at a door for longer than FollowPath's `stuckTime`, and then has it opened.
struct PickLocks {
    static constexpr float pickingTime = 8.f;
    static constexpr Keys skeletonKey = ~Keys{0};
    float picked = 0.f;
    bool isWaiting = false;

    DoorUse publish() const { return {true, isWaiting, skeletonKey}; }

    void steer(const auto& context, const Percept& /*percept*/, Intent& intent) {
        const NextPassage next = published<NextPassage>(context);
        const bool isAtDoor = next.kind == PassageKind::door && next.distance < 1.f;
        picked = isAtDoor ? picked + context.deltaTime : 0.f;
        isWaiting = isAtDoor && doorOf(context.world, next.id).phase != DoorPhase::open;
        if (picked > pickingTime) requestDoor(context.world, {context.id, next.id, skeletonKey});
        if (isWaiting) intent.velocity = glm::vec3(0);
    }
};

/// Counts the searches, and those that start without a polygon hint.
struct Counted : Scene {
    using Scene::Scene;
    int searches = 0;
    int unhinted = 0;

    struct Counter : MeshNavigator {
        Counted* world = nullptr;
        Route route(const RouteRequest& request, std::span<Corner> corners) {
            ++world->searches;
            world->unhinted += request.from.polygon == 0 ? 1 : 0;
            return MeshNavigator::route(request, corners);
        }
    } counter;

    Counter& navigator() {
        counter.world = this;
        counter.setDoors(doors().states());
        return counter;
    }
};

TEST_CASE("a user's motor and door policy work with FollowPath as the stock ones do") {
    const NavMesh mesh = meshOfSlabs({{-8, -1, 8, 1}}, {.doors = {{{0, 0, -1}, {0, 0, 1}}}});
    for (const int hz : frameRates) {
        CAPTURE(hz);
        Counted world{mesh};
        world.counter = {MeshNavigator{mesh}};
        world.doors().set(0, DoorStatus::locked, 4);
        Agent<Errand, FollowPath, PickLocks, Hover> thief{{.body = {.position = {-5, 0, 0}}}};
        Clock clock{hz};
        while (thief.intent().progress != Progress::arrived && clock.runsUntil(20)) {
            thief.get<Errand>().destination.position = {clock.time < 1 ? -1.5f : 5.f, 0, 0};
            world.update({}, clock.deltaTime);
            thief.tick(world, clock.deltaTime);
            REQUIRE(thief.intent().progress != Progress::stuck);
        }
        CHECK(std::abs(clock.time - (10 / 2.0 + 8 + 1.5)) < 0.5);
        CHECK(world.searches > 1);
        CHECK(world.unhinted == 1); // the first, before the motor has found the ground
    }
}

/// Asks how far it is to the east end.
struct Surveyor {
    Route route{};
    Keys keys = 0;

    DoorUse publish() const { return {.opensDoors = true, .keys = keys}; }

    void sense(const auto& context, Percept& /*percept*/) { route = routeTo(context, {5, 0, 0}); }
};

TEST_CASE("a policy's own route query goes by its agent's keys") {
    Scene scene{meshOfSlabs({{-8, -1, 8, 1}}, {.doors = {{{0, 0, -1}, {0, 0, 1}}}})};
    scene.doors().set(0, DoorStatus::locked, 4);
    scene.update({}, 0.1f);

    Agent<Surveyor> surveyor{{.body = {.position = {-5, 0, 0}}}};
    const Route& route = surveyor.get<Surveyor>().route;
    surveyor.tick(scene, 0.1f);
    CHECK(route.status == PathStatus::barred);

    surveyor.get<Surveyor>().keys = 4;
    surveyor.tick(scene, 0.1f);
    CHECK(route.status == PathStatus::complete);
    CHECK(route.length == doctest::Approx(10));
}

} // namespace test::own_policies
