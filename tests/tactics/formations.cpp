#include <doctest/doctest.h>
#include <support/army.hpp>

#include <limits>

namespace test::formations {
using namespace wits;

constexpr float deltaTime = 1 / 20.f;

void order(Army& army, const SquadOrder& what) {
    REQUIRE(static_cast<bool>(army.scene.state().squads.order({}, what)));
}

void run(Army& army, float seconds) {
    for (int frame = 0; float(frame) * deltaTime < seconds; ++frame) army.step(deltaTime);
}

/// How far the units reach along x and z.
glm::vec3 extentOf(const Army& army) {
    glm::vec3 low{1e9f};
    glm::vec3 high{-1e9f};
    for (const Unit& unit : army.units) {
        low = glm::min(low, unit.body.position);
        high = glm::max(high, unit.body.position);
    }
    return high - low;
}

float closestPair(const Army& army) {
    float closest = 1e9f;
    for (const Unit& a : army.units) {
        for (const Unit& b : army.units) {
            if (a.id() < b.id())
                closest = lesser(closest, distance(a.body.position, b.body.position));
        }
    }
    return closest;
}

TEST_CASE("each shape squeezes through a gate, forms again on the march, and halts in order") {
    struct Case {
        Formation formation;
        float depth;
        float width;
    };
    const Formation pairs{
        FormationShape::custom, 2.f, {fromAxes(-3, 0, 0), fromAxes(3, 0, 0), fromAxes(0, 0, -1)}};
    const NavMesh mesh = gatedField();
    for (const Case& each : {Case{{FormationShape::box}, 3, 3}, Case{{FormationShape::line}, 0, 12},
                             Case{{FormationShape::column}, 12, 0},
                             Case{{FormationShape::wedge}, 6, 12}, Case{pairs, 7, 6}}) {
        CAPTURE(each.formation.shape);
        Army army{Scene{mesh}};
        army.muster(9, {60, 0, 40}, 1);
        order(army, {.position = {130, 0, 40}, .formation = each.formation});
        const glm::vec3 extent{each.depth, 0, each.width};
        run(army, 22);
        CHECK(army.units[0].stateName() == "march");
        CHECK(distance(extentOf(army), extent) < 1.f);
        REQUIRE(army.timeToRest(20, deltaTime));
        CHECK(distance(extentOf(army), extent) < 0.75f);
        for (const Unit& unit : army.units) CHECK(forwardOf(unit.body.rotation).x > 0.99f);
    }
}

TEST_CASE("a line that is turned about does not cross itself") {
    Army army;
    army.muster(12, {0, 0, 0}, 2);
    order(army, {.position = {10, 0, 0}, .formation = {FormationShape::line}});
    REQUIRE(army.timeToRest(30, deltaTime));
    const std::vector<Unit> before = army.units;
    order(army, {.position = {-10, 0, 0}, .formation = {FormationShape::line}});
    REQUIRE(army.timeToRest(30, deltaTime));
    for (const Unit& unit : army.units)
        CHECK(std::abs(unit.body.position.z - before[unit.id()].body.position.z) < 1.f);
}

TEST_CASE("a hundred pass a gate and come to rest, though some are deleted on the way") {
    Army army{Scene{gatedField()}};
    army.scene.state().searchBudget.searchesPerFrame = 8;
    army.muster(110, {64, 0, 30}, 3);
    order(army, {.position = {100, 0, 45}});
    for (std::ptrdiff_t i = 0; i < 10; ++i) {
        run(army, 2);
        army.units.erase(army.units.begin() + 7 * i);
    }
    REQUIRE(army.timeToRest(60, deltaTime));
    CHECK(army.squad().members().size() == 100);
    CHECK(closestPair(army) > 0.9f);
}

TEST_CASE("a squad halts as near as it can to a goal in a wall, and fits into a winding corridor") {
    const auto isFree = [](int x, int z) {
        return x < 10 || (z >= 4 && z < 7 && x < 20) || (x >= 17 && x < 20);
    };
    Army army{Scene{*NavMesh::fromGrid(30, 14, isFree, {.agentRadius = 0.3f})}};
    army.muster(20, {5, 0, 6}, 4);
    order(army, {.position = {25, 0, 12}});
    REQUIRE(army.timeToRest(60, deltaTime));
    CHECK(closestPair(army) > 0.7f);
    for (const Unit& unit : army.units) CHECK(unit.body.position.x > 11.f);
}

TEST_CASE("a squad follows a player, waits while it is gone, and keeps its shape round a bend") {
    Army army;
    army.muster(4, {0, 0, 0}, 5);
    army.others = {{.id = 99, .position = {3, 0, 0}, .team = 0}};
    order(army, {.leaderId = 99, .formation = {FormationShape::column}});
    for (const glm::vec3& velocity : {glm::vec3(2, 0, 0), glm::vec3(0, 0, 2)}) {
        army.others[0].velocity = velocity;
        for (int frame = 0; frame < 200; ++frame) {
            army.others[0].position += velocity * deltaTime;
            army.step(deltaTime);
        }
        CHECK(distance(extentOf(army), velocity * 2.25f) < 0.6f);
        for (const Unit& unit : army.units) CHECK(distance(unit.body.velocity, velocity) < 0.4f);
    }
    army.others.clear();
    run(army, 3);
    for (const Unit& unit : army.units) CHECK(length(unit.body.velocity) < 0.05f);
}

TEST_CASE("when a member that leads is deleted, the next leads, and a dismissed squad stands") {
    Army army;
    army.muster(4, {0, 0, 0}, 6);
    order(army, {.leaderId = 0});
    run(army, 3);
    CHECK_FALSE(army.squad().placeOf(0));
    army.units.erase(army.units.begin());
    run(army, 2);
    CHECK(army.squad().order()->leaderId == 1);
    army.units[0].body.position = {15, 0, 0};
    run(army, 12);
    for (const Unit& unit : army.units) CHECK(distance(unit.body.position, {15, 0, 0}) < 3.f);
    army.scene.state().squads.dismiss({});
    run(army, 1);
    for (const Unit& unit : army.units) CHECK(unit.stateName() == "post");
}

TEST_CASE("a bad order is refused with its cause, and the last one stands") {
    Squads squads;
    REQUIRE(static_cast<bool>(squads.order({}, {.position = {1, 2, 3}})));
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const std::pair<SquadOrder, std::string> bad[]{
        {{.position = {nan, 0, 0}}, "position"},
        {{.speed = 0}, "speed"},
        {{.formation = {.spacing = -1}}, "spacing"},
        {{.formation = {FormationShape::custom}}, "at least one place"},
        {{.formation = {FormationShape::custom, 1, {{nan, 0, 0}}}}, "not finite"}};
    for (const auto& [what, cause] : bad) {
        const Result<> result = squads.order({}, what);
        REQUIRE_FALSE(static_cast<bool>(result));
        CHECK(result.error().message.find(cause) != std::string::npos);
    }
    CHECK(squads.find({})->order()->position == glm::vec3(1, 2, 3));
}

} // namespace test::formations
