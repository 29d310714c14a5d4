// What a user's own policy can ask of the world, and exchange with the library's policies.

#include <wits/wits.hpp>

#include <agents/fighter.hpp>
#include <agents/guard.hpp>
#include <agents/turret.hpp>
#include <support/fight.hpp>

namespace test::vocabulary {
using namespace wits;
using doctest::Approx;

struct Nothing {};
static_assert(HasTargets<Scene> && HasClock<Scene> && HasLineOfSight<Scene> && HasDoors<Scene> &&
              HasPatrolRoutes<SceneView> && Navigator<OpenGround>);
static_assert(!HasTargets<Nothing> && !HasClock<Nothing> && !HasLineOfSight<Nothing> &&
              !HasDoors<Nothing> && !HasPatrolRoutes<Nothing> && !Navigator<Nothing>);

/// Two rooms, joined by a door at (5.5, 0, 5.5).
Scene twoRooms() {
    const auto isFree = [](int x, int z) { return x != 5 || z == 5; };
    return Scene{*NavMesh::fromGrid(11, 11, isFree, {}, {.doors = {{{5.5f, 0, 5}, {5.5f, 0, 6}}}})};
}

TEST_CASE("a policy reads the world through one function for each service") {
    Scene scene = twoRooms();
    scene.update(std::vector<Target>{{.id = 4}}, 0.1f);
    scene.setHour(7);
    const glm::vec3 waypoints[] = {{1, 0, 1}, {2, 0, 3}};
    const std::uint32_t route = scene.addPatrolRoute(waypoints);

    SceneView world = scene.forThread(0);
    CHECK(hourOf(world) == 7);
    CHECK(findTarget(targetsOf(world), 4) != nullptr);
    CHECK(patrolRouteOf(world, route).back() == waypoints[1]);
    CHECK(canSee(world, {1, 1, 1}, {4, 1, 4}));
    CHECK_FALSE(canSee(world, {1, 1, 1}, {9, 1, 1}));
    CHECK(sweepIn(world, {1, 0, 1}, {9, 0, 1}, 0.3f).position.x == Approx(5).epsilon(0.01));
    CHECK(groundHeightOf(world, {.position = {1, 1, 1}, .below = 2}) == 0.f);
}

TEST_CASE("a policy asks for a door and has it after the lock and the swing") {
    Scene scene = twoRooms();
    scene.doors().set(0, DoorStatus::locked, 0b10);
    const Door before = doorOf(scene, 0);
    CHECK((before.admits(0b10) && !before.admits(0b01)));

    float waited = 0.f;
    for (; doorOf(scene, 0).phase != DoorPhase::open && waited < 9; waited += 0.125f) {
        requestDoor(scene, {.agentId = 1, .door = 0, .keys = 0b10});
        REQUIRE(scene.state().unsettled.doors.size() == 1);
        scene.update({}, 0.125f);
    }
    CHECK(waited == before.lockTime + before.swingTime);
    CHECK(doorOf(scene, 0).begunPhases == 1U << static_cast<unsigned>(DoorPhase::open));
}

TEST_CASE("the lowest id works a door whatever the order of the requests") {
    std::array<DoorRequest, 3> requests{{{3}, {5}, {8}}};
    const auto byId = [](const auto& a, const auto& b) { return a.agentId < b.agentId; };
    do {
        Doors doors{1};
        doors.set(0, DoorStatus::shut);
        doors.settle(requests, 0.1f);
        CHECK(doors[0].userId == 3);
    } while (std::next_permutation(requests.begin(), requests.end(), byId));
}

TEST_CASE("a policy claims the one open place and has it in the next frame") {
    Scene scene;
    const PlaceRequest claim{.agentId = 1, .targetId = 2, .openPlaces = 1U << 7U};
    CHECK_FALSE(claimPlace(scene, claim).place);
    scene.update({}, 0.1f);
    const PlaceGrant grant = claimPlace(scene, claim);
    CHECK(grant.place == 7);
    CHECK(scene.state().attackPlaces.grantTo(1, 2).place == 7);
}

TEST_CASE("a world of one's own can budget searches") {
    MeshNavigator navigator{*twoRooms().navigator().mesh()};
    SearchBudget budget;
    budget.searchesPerFrame = 1;
    std::vector<SearchRequest> requests;
    const auto ask = [&](std::uint64_t id) {
        std::array<Corner, 4> corners;
        const auto post = [&](const SearchRequest& request) { requests.push_back(request); };
        return budget.route(navigator, {id, {{1, 0, 1}}, {9, 0, 1}}, corners, post).status;
    };
    CHECK((ask(1) == PathStatus::pending && ask(2) == PathStatus::pending));
    budget.settle(requests, 0.1f);
    CHECK((ask(1) == PathStatus::complete && ask(2) == PathStatus::pending));
}

/// Keeps the last of what another policy published.
template <class Value>
struct Reader {
    Value value{};
    void act(const auto& context, const Intent& /*intent*/, Body& /*body*/) {
        value = published<Value>(context);
    }
};

template <class Value>
struct Publisher {
    Value value{};
    Value publish() const { return value; }
    void sense(const auto& /*context*/, Percept& /*percept*/) const {}
};

TEST_CASE("a policy of one's own holds back a biter's attack and reads its wish and health") {
    using Leashed = example::Biter::With<Publisher<Aggression>, Publisher<AttackTurn>,
                                         Reader<AttackWish>, Reader<HitPoints>>;
    Fight<Leashed> fight{{60}, Leashed{example::makeBiter({.id = 1})}};
    bool& isRoused = fight.agent.get<Publisher<Aggression>>().value.isRoused;
    bool& isGranted = fight.agent.get<Publisher<AttackTurn>>().value.isGranted;
    const AttackWish& wish = fight.agent.get<Reader<AttackWish>>().value;
    fight.addPlayer({0, 0, 2.7f});
    isRoused = false;
    fight.run(2);
    CHECK((wish.isInReach && !wish.isReady));
    isRoused = true;
    isGranted = false;
    fight.run(2);
    CHECK((wish.isReady && fight.bites.empty()));

    isGranted = true;
    fight.tick();
    CHECK(fight.agent.intent().strike.value_or(Strike{}).begins);
    CHECK(fight.agent.intent().author == 3); // Sight, Health, Hunt, Melee
    fight.strike(1);
    fight.tick();
    CHECK(fight.agent.get<Reader<HitPoints>>().value.left == 2);
}

TEST_CASE("a policy of one's own reads the next door on a guard's way") {
    Scene scene = twoRooms();
    const glm::vec3 post[] = {{9, 0, 5.5f}};
    example::Guard::With<Reader<NextPassage>> guard{
        example::makeGuard({.body = {.position = {1, 0, 5.5f}}}, post)};
    PatrolTuning& tuning = guard.get<ChaseAndPatrol>().config;
    tuning.patrolSpeed = 0.5f;
    guard.tick(scene, 0.01f);
    CHECK(length(guard.intent().velocity.value_or(glm::vec3(0))) == Approx(0.5));
    const NextPassage& next = guard.get<Reader<NextPassage>>().value;
    CHECK(next.kind == PassageKind::door);
    CHECK(next.distance == Approx(4.2).epsilon(0.01));
}

TEST_CASE("a policy of one's own reads where the barrel points and whether a launcher has a lock") {
    const Target foe{.id = 9, .position = {1, 12, 12}};
    Scene scene;
    scene.update({&foe, 1}, 0.1f);
    example::Turret::With<Reader<Barrel>> turret{example::makeTurret({}, 50)};
    example::Fighter::With<Reader<LauncherStatus>> jet{
        example::makeFighter({.body = {.position = {0, 12, 0}}})};
    bool hasLocked = false;
    for (int frame = 0; frame < 30; ++frame) {
        turret.tick(scene, 0.1f);
        jet.tick(scene, 0.1f);
        hasLocked = hasLocked || jet.get<Reader<LauncherStatus>>().value.isLocked;
    }
    CHECK(angleBetween(turret.get<Reader<Barrel>>().value.direction, foe.position) < 0.01f);
    CHECK(hasLocked);
}

struct Knock {};

template <Delivery Answer>
struct Listener {
    int heard = 0;
    Delivery receive(const auto& /*view*/, const Knock& /*knock*/) { return ++heard, Answer; }
    void sense(const auto& context, Percept& percept) const {
        percept.age = publishedOr(context, MotorLimits{.minSpeed = 4}).minSpeed;
    }
};

TEST_CASE("a message that is passed on reaches the next policy and a fallback stands in") {
    Agent<Listener<Delivery::passOn>, Listener<Delivery::consumed>> agent;
    agent.send(Knock{});
    agent.tick(Nothing{}, 0.1f);
    CHECK(agent.get<Listener<Delivery::consumed>>().heard == 1);
    CHECK(agent.percept().age == 4);
}

struct Ruler {
    float total = 0.f;
    void line(const glm::vec3& from, const glm::vec3& to, Mark /*mark*/) {
        total += distance(from, to);
    }
    void label(const glm::vec3& /*position*/, std::string_view /*text*/, Mark /*mark*/) {}
};
static_assert(DebugDraw<Ruler> && !DebugDraw<Nothing>);

TEST_CASE("arcs and circles and crosses are drawn to their length") {
    Ruler arc;
    Ruler circle;
    Ruler cross;
    drawArc(arc, {5, 5, 5}, forwardAxis() * 2.f, 1.5f, Mark::sight);
    drawCircle(circle, {5, 5, 5}, 2, Mark::sight);
    drawCross(cross, {5, 5, 5}, 2, Mark::sight);
    CHECK(arc.total == Approx(3).epsilon(0.01));
    CHECK(circle.total == Approx(4 * halfTurn<>).epsilon(0.01));
    CHECK(cross.total == Approx(12));
}

} // namespace test::vocabulary
