#pragma once

#include <support/rigid_aircraft.hpp>

// Flights among ground that is too steep to climb.

namespace test::duel {

/// A cone, cut off at `height`: with a wide top a mesa, and with a narrow one and sheer sides a
/// tower.
struct Mountain {
    glm::vec3 centre{0};
    float height = 0;    // m
    float slope = 0;     // a tangent
    float topRadius = 0; // m
    bool isSquare = false;

    float heightAt(const glm::vec3& at) const {
        const glm::vec3 offset = flattened(at - centre);
        const float reach =
            isSquare ? greater(std::abs(offset.x), std::abs(offset.z)) : length(offset);
        return height - greater(reach - topRadius, 0) * slope;
    }
};

struct Highlands {
    std::vector<Mountain> mountains{};
    std::vector<Target> lures{};

    std::span<const Target> targets() const { return lures; }

    float terrainHeight(const glm::vec3& at) const {
        float highest = 0;
        for (const Mountain& mountain : mountains)
            highest = greater(highest, mountain.heightAt(at));
        return highest;
    }
};

enum class Relief { hills, mesas, towers };

/// One to eight within 4 km of the origin, 0.5 to 3.5 km high. Hills slope at 20 to 85 degrees,
/// mesas are 0.4 to 3 km across with sides of 85 degrees, and towers are sheer and 30 to 200 m
/// across.
inline Highlands drawHighlands(Relief relief, Random& random) {
    Highlands land;
    for (std::uint32_t count = 1 + random.below(8); count > 0; --count) {
        Mountain mountain{
            {random.between(-4000, 4000), 0, random.between(-4000, 4000)},
            random.between(500, 3500),
            std::tan(fromDegrees(relief == Relief::hills ? random.between(20, 85) : 85))};
        if (relief == Relief::mesas) mountain.topRadius = random.between(200, 1500);
        if (relief == Relief::towers) mountain.topRadius = random.between(15, 100);
        if (relief == Relief::towers) mountain.slope = 1e4f;
        mountain.isSquare = relief != Relief::hills && random.chance(0.5f);
        land.mountains.push_back(mountain);
    }
    return land;
}

/// Whether two seconds straight on and then a level circle at 6 g, to either side, stay 50 m from
/// the ground.
inline bool hasRoomToTurn(const Highlands& land, const Body& start) {
    const float radius = greater(lengthSquared(start.velocity) / (6 * 9.81f), 600);
    const auto isClear = [&](const glm::vec3& at) {
        for (const glm::vec3& aside :
             {glm::vec3(0), {50, 0, 0}, {-50, 0, 0}, {0, 0, 50}, {0, 0, -50}}) {
            if (land.terrainHeight(at + aside) > at.y - 50) return false;
        }
        return true;
    };
    const auto fits = [&](float side) {
        const glm::vec3 inward = withLength(rightOf(start.velocity), side * radius);
        for (float share = 0; share < 1; share += 1.f / 256) {
            const glm::vec3 round = inward - yawed(inward, 2 * halfTurn<> * share);
            if (!isClear(start.position + start.velocity * (2 * share))) return false;
            if (!isClear(start.position + start.velocity * 2.f + round)) return false;
        }
        return true;
    };
    return fits(1) || fits(-1);
}

/// Whether a pilot hits the ground in 90 s. It starts level at 120 to 300 m/s, 150 to 1,500 m up,
/// with room to turn and bound for a mountain. In two flights of three, a target flies through
/// that.
bool crashesAmong(Relief relief, auto makePilot, std::uint64_t seed, int hz) {
    Random random{Random{seed}.next()};
    Highlands land = drawHighlands(relief, random);
    const glm::vec3 centre = land.mountains[0].centre;
    Body start;
    for (float reach = 3000; start.position.y == 0 || !hasRoomToTurn(land, start); reach += 100) {
        const glm::vec3 way = yawed(forwardAxis(), random.between(0, 2 * halfTurn<>));
        const glm::vec3 position = centre - way * random.between(500, reach);
        start = {withHeight(position, random.between(150, 1500)), lookRotation(way),
                 way * random.between(120, 300)};
    }
    if (seed % 3 > 0) {
        const glm::vec3 way = withLength(start.velocity, 1);
        land.lures = {{.id = 2, .position = start.position + way * 600.f, .velocity = way * 150.f}};
    }
    auto pilot = makePilot(Spawn{1, 2 * seed, start});
    const float deltaTime = 1.f / static_cast<float>(hz);
    for (int frame = 0; frame < 90 * hz; ++frame) {
        for (Target& lure : land.lures) { // the second kind keeps turning back through the mountain
            const glm::vec3 way =
                rotateTowards(withLength(lure.velocity, 1), flattened(centre - lure.position),
                              seed % 3 == 2 ? 0.2f * deltaTime : 0);
            lure.velocity = way * 150.f;
            lure.position += lure.velocity * deltaTime;
        }
        const glm::vec3 before = pilot.body.position;
        pilot.tick(land, deltaTime);
        for (const glm::vec3& at : {(before + pilot.body.position) / 2.f, pilot.body.position}) {
            if (at.y <= land.terrainHeight(at)) return true;
        }
    }
    return false;
}

} // namespace test::duel
