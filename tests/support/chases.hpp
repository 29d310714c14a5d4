#pragma once

#include <support/rigid_aircraft.hpp>
#include <support/sorties.hpp>

// Chases of a target that does not fight back, which show how well a pilot handles its aircraft.

namespace test::duel {

enum class Quarry {
    straight, ///< level, high up
    turning,  ///< on a level circle at 1.5 to 3 g
    weaving,  ///< reversing that turn every 5 to 10 s
    low,      ///< weaving 60 to 200 m above the hills
};

struct Chase {
    int shots = 0;
    float rollRate = 0;  // rad/s, root mean square, after the first 15 s
    float lowest = 1e9f; // m above the hills
};

/// A minute behind a target at 130 to 210 m/s, from 500 to 900 m back and up to 150 m to one side.
Chase chase(auto makePilot, Quarry quarry, std::uint64_t seed, int hz) {
    Random random{Random{seed}.next()};
    const float speed = random.between(130, 210);
    const float load = random.between(1.5f, 3);
    const float turnRate =
        quarry == Quarry::straight ? 0 : 9.81f * std::sqrt(load * load - 1) / speed;
    const float period = quarry == Quarry::turning ? 1e9f : random.between(5, 10);
    const float height = random.between(60, 200);
    const auto placed = [&](const glm::vec3& at) {
        return withHeight(at, quarry == Quarry::low ? hills(at) + height : 3000);
    };
    glm::vec3 heading = forwardAxis();
    Airspace airspace{
        {{.id = 2, .position = placed({random.between(-9000, 9000), 0, 0}), .radius = hitRadius}}};
    Target& target = airspace.aircraft[0];
    const glm::vec3 behind{random.between(-150, 150), 0, -random.between(500, 900)};
    const glm::vec3 start = placed(target.position + behind) + upAxis() * random.between(50, 150);
    auto pilot =
        makePilot(Spawn{1, 2 * seed, {start, lookRotation(heading), heading * (speed + 20)}});

    Chase result;
    const float deltaTime = 1.f / static_cast<float>(hz);
    for (int frame = 0; frame < 60 * hz && result.lowest > 0; ++frame) {
        const bool turnsRight =
            static_cast<int>(static_cast<float>(frame) * deltaTime / period) % 2 == 0;
        heading = yawed(heading, (turnsRight ? turnRate : -turnRate) * deltaTime);
        const glm::vec3 next = placed(target.position + heading * (speed * deltaTime));
        target.velocity = withHeight(heading * speed, (next.y - target.position.y) / deltaTime);
        target.position = next;

        const glm::vec3 right = rightOf(pilot.body.rotation);
        pilot.tick(airspace, deltaTime, [&](const Fired&) { ++result.shots; });
        const float roll = dot(upOf(pilot.body.rotation), right) / deltaTime;
        if (frame >= 15 * hz) result.rollRate += roll * roll / static_cast<float>(45 * hz);
        result.lowest = lesser(result.lowest, pilot.body.position.y - hills(pilot.body.position));
    }
    result.rollRate = std::sqrt(result.rollRate);
    return result;
}

} // namespace test::duel
