#pragma once

#include <wits/agent/agent.hpp>
#include <wits/policies/act/thruster.hpp>
#include <wits/policies/steer/avoid_obstacles.hpp>

#include <vector>

// A ship's crossing of a field of drifting rocks, judged from its track alone.

namespace test::asteroids {
using namespace wits;

struct Field {
    std::vector<Target> rocks{};
    std::span<const Target> targets() const { return rocks; }
};

struct GoTo {
    Destination destination{};
    void decide(const auto& /*context*/, const Percept& /*percept*/, Intent& intent) const {
        intent.destination = destination;
    }
};

using Ship = Agent<GoTo, AvoidObstacles, Thruster>;

struct Crossing {
    bool hasArrived = false;
    bool wasHit = false;
    bool wasLineBlocked = false; // at the start, so that flying straight would not have done
    float thrustUsed = 0;        // the most, as a share of what it has
    float delay = 0;             // its time over that of a straight run at full speed
};

inline constexpr float fieldLength = 1000; // m
inline constexpr float fieldWidth = 500;   // m

/// 150 rocks of 5 to 50 m radius, most of them small, in three fields of four drifting at up to 8
/// m/s.
inline Field drawField(Random& random) {
    const float drift = random.chance(0.25f) ? 0 : 8;
    Field field;
    for (std::uint64_t id = 2; id < 152; ++id) {
        const glm::vec3 position{random.between(-0.5f, 0.5f) * fieldWidth,
                                 random.between(-0.5f, 0.5f) * fieldWidth,
                                 random.between(0, fieldLength)};
        const glm::vec3 way{random.bell(), random.bell(), random.bell()};
        field.rocks.push_back({id, position, withLength(way, random.between(0, drift)), 1,
                               5 + 45 * squared(random.between(0, 1))});
    }
    return field;
}

/// 5 to 30 m/s² to spare and 30 to 120 m/s. One in three has gravity and drag to fight as well.
inline Thruster::Config drawEngine(Random& random) {
    Thruster::Config engine{.thrust = random.between(5, 30),
                            .maxSpeed = random.between(30, 120),
                            .radius = random.between(1, 6)};
    if (random.chance(1.f / 3)) {
        engine.gravity = 9.81f;
        engine.thrust += engine.gravity;
        engine.drag = random.between(0, 0.2f);
    }
    return engine;
}

inline Crossing crossField(std::uint64_t seed, int hz) {
    Random random{Random{seed}.next()};
    Field field = drawField(random);
    const Thruster::Config engine = drawEngine(random);
    const glm::vec3 goal{0, 0, fieldLength + 200};
    Ship ship{{1, seed, {.position = {0, 0, -200}}}};
    ship.get<Thruster>().config = engine;
    ship.get<GoTo>().destination = {goal, engine.maxSpeed, 10};

    Crossing result;
    for (const Target& rock : field.rocks) {
        result.wasLineBlocked |=
            std::hypot(rock.position.x, rock.position.y) < rock.radius + engine.radius;
    }
    const float deltaTime = 1.f / static_cast<float>(hz);
    for (int frame = 0; frame < 180 * hz && !result.hasArrived; ++frame) {
        const Body before = ship.body;
        for (Target& rock : field.rocks) rock.position += rock.velocity * deltaTime;
        ship.tick(field, deltaTime);
        const glm::vec3 push = (ship.body.velocity - before.velocity) / deltaTime +
                               upAxis() * engine.gravity + ship.body.velocity * engine.drag;
        result.thrustUsed = greater(result.thrustUsed, length(push) / engine.thrust);
        for (const Target& rock : field.rocks) {
            const glm::vec3 gap = rock.position - ship.body.position;
            const glm::vec3 back = ship.body.position - before.position - rock.velocity * deltaTime;
            const float share =
                clamped(-dot(gap, back) / greater(lengthSquared(back), 1e-9f), 0, 1);
            result.wasHit |= isShorterThan(gap + back * share, rock.radius + engine.radius);
        }
        result.hasArrived = distance(ship.body.position, goal) < 10;
        result.delay += deltaTime * engine.maxSpeed / (fieldLength + 400);
    }
    return result;
}

} // namespace test::asteroids
