#pragma once

#include <agents/ace.hpp>

#include <array>
#include <cmath>
#include <vector>

// Guns-only duels over hills, judged by a simulation that shares nothing with the pilots.

namespace test::duel {
using namespace wits;

inline constexpr float timeLimit = 300.f; // s
inline constexpr float hitRadius = 6.f;   // m
inline constexpr float shotLife = 1.5f;   // s
inline constexpr int hitsToKill = 4;

/// Rolling hills from 0 to 600 m, with slopes of up to 20 degrees.
inline float hills(const glm::vec3& at) {
    const auto wave = [](float phase) { // like a sine of period 4, and much cheaper
        const float x = phase - 4 * std::floor(phase / 4) - 2;
        return x * (2 - std::abs(x));
    };
    return 300 + 220 * wave(at.x / 1900) * wave(at.z / 2300) + 80 * wave((at.x + at.z) / 1500);
}

struct Sky {
    std::array<Target, 2> aircraft{};
    std::span<const Target> targets() const { return aircraft; }
    static float terrainHeight(const glm::vec3& at) { return hills(at); }
};

/// The baseline: at full throttle, it turns as hard as it can onto the lead point.
struct TurnOntoLead {
    void decide(const auto& context, const Percept& percept, Intent& intent) const {
        if (!percept.target) return;
        const Body& body = context.body;
        const glm::vec3 muzzle = body.position + body.velocity * bodyLag(context);
        const auto shot =
            intercept(muzzle, published<Armament>(context).shot.muzzleSpeed,
                      percept.target->position, percept.target->velocity - body.velocity);
        const glm::vec3 lead = shot ? shot->direction : percept.target->position - muzzle;
        intent.velocity = withLength(lead, 2 * published<Airframe>(context).maxSpeed);
    }
};

template <class Motor>
using SimplePilotIn =
    Agent<NearestTarget, TurnOntoLead, LeadAim, AvoidTerrain, Autopilot, Motor, Gun>;

/// Any pilot, with the Ace's senses and gun.
template <class Pilot>
Pilot equipped(const Spawn& spawn) {
    const example::Ace ace = example::makeAce(spawn);
    Pilot pilot{spawn};
    pilot.template get<NearestTarget>().config = ace.get<NearestTarget>().config;
    pilot.template get<Gun>().config = ace.get<Gun>().config;
    return pilot;
}

inline auto makeSimplePilot(const Spawn& spawn) { return equipped<SimplePilotIn<Aircraft>>(spawn); }

inline auto aceOfSkill(float skill) {
    return [skill](const Spawn& spawn) { return example::makeAce(spawn, skill); };
}

/// 1 to 3 km apart at any aspect, 1 to 4 km up, level at 150 to 300 m/s.
inline std::array<Body, 2> startFor(std::uint64_t seed) {
    Random random{Random{seed}.next()};
    const auto anyHeading = [&] { return yawed(forwardAxis(), random.between(0, 2 * halfTurn<>)); };
    const glm::vec3 first{random.between(-9000, 9000), random.between(1000, 4000),
                          random.between(-9000, 9000)};
    const float range = random.between(1000, 3000);
    const float rise = clamped(first.y + range * random.between(-0.5f, 0.5f), 1000, 4000) - first.y;
    const glm::vec3 second =
        first + withHeight(anyHeading() * std::sqrt(range * range - rise * rise), rise);
    const auto flying = [&](const glm::vec3& position) {
        const glm::vec3 heading = anyHeading();
        return Body{position, lookRotation(heading), heading * random.between(150, 300)};
    };
    return {flying(first), flying(second)};
}

struct Tally {
    int wins = 0;
    int losses = 0;
    int timeouts = 0;
    int bothDown = 0; // by each other's shots, or by collision
    int terrainHits = 0;
    float highestLoad = 0; // g, measured from the track
    double seconds = 0;

    int duels() const { return wins + losses + timeouts + bothDown; }
    int undecided() const { return timeouts + bothDown; }
};

/// The g across the flight path that takes one velocity to the next.
inline float loadBetween(const glm::vec3& before, const glm::vec3& after, float deltaTime) {
    const glm::vec3 felt = (after - before) / (deltaTime * 9.81f) + upAxis();
    return length(perpendicularPart(felt, withLength(before + after, 1)));
}

/// Whether an offset that moves by `step` comes within `radius` of zero.
inline bool passesWithin(const glm::vec3& offset, const glm::vec3& step, float radius) {
    const float share = clamped(-dot(offset, step) / greater(lengthSquared(step), 1e-9f), 0, 1);
    return isShorterThan(offset + step * share, radius);
}

/// One aircraft of a duel, and its shots in the air.
template <class Pilot>
struct Side {
    struct Shot {
        Fired fired;
        float age = 0;
    };

    Pilot pilot;
    Body before = pilot.body;
    std::vector<Shot> shots{};
    int hitsTaken = 0;

    bool isDown() const { return hitsTaken >= hitsToKill; }

    /// Where it will be at the end of the frame, which is what a world shows.
    Target target(float deltaTime) const {
        const Body& body = pilot.body;
        const glm::vec3 change = body.velocity - before.velocity;
        return {pilot.id(), body.position + (body.velocity + change / 2.f) * deltaTime,
                body.velocity + change, pilot.team(), hitRadius};
    }

    void fly(auto& sky, float deltaTime, Tally& tally) {
        before = pilot.body;
        pilot.tick(sky, deltaTime, [&](const Fired& fired) {
            if (!isDown()) shots.push_back({fired, -deltaTime});
        });
        tally.highestLoad = greater(tally.highestLoad,
                                    loadBetween(before.velocity, pilot.body.velocity, deltaTime));
        if (isDown() || pilot.body.position.y > hills(pilot.body.position)) return;
        ++tally.terrainHits;
        hitsTaken = hitsToKill;
    }

    /// Returns how many of its shots hit the other in this frame.
    int hit(auto& other, float deltaTime) {
        const glm::vec3 otherStep = other.pilot.body.position - other.before.position;
        const int hitsBefore = other.hitsTaken;
        for (Shot& shot : shots) {
            const glm::vec3 offset =
                shot.fired.origin + shot.fired.velocity * shot.age - other.before.position;
            if (shot.age >= 0 && shot.age < shotLife &&
                passesWithin(offset, shot.fired.velocity * deltaTime - otherStep, hitRadius)) {
                ++other.hitsTaken;
                shot.age = shotLife;
            }
        }
        return other.hitsTaken - hitsBefore;
    }

    void ageShots(float deltaTime) {
        for (Shot& shot : shots) shot.age += deltaTime;
        std::erase_if(shots, [](const Shot& shot) { return shot.age >= shotLife; });
    }

    void shootAt(auto& foe, float deltaTime) {
        hit(foe, deltaTime);
        ageShots(deltaTime);
    }
};

bool haveCollided(const auto& first, const auto& second) {
    const glm::vec3 gap = second.before.position - first.before.position;
    const glm::vec3 newGap = second.pilot.body.position - first.pilot.body.position;
    return passesWithin(gap, newGap - gap, 2 * hitRadius);
}

/// Fights one duel, and counts it from the first pilot's side.
template <class First, class Second>
void fight(const First& firstPilot, const Second& secondPilot, int hz, Tally& tally,
           float limit = timeLimit) {
    Side<First> first{firstPilot};
    Side<Second> second{secondPilot};
    const float deltaTime = 1.f / static_cast<float>(hz);
    for (int frame = 0; frame < static_cast<int>(limit) * hz; ++frame) {
        const Sky sky{{first.target(deltaTime), second.target(deltaTime)}};
        first.fly(sky, deltaTime, tally);
        second.fly(sky, deltaTime, tally);
        first.shootAt(second, deltaTime);
        second.shootAt(first, deltaTime);
        tally.seconds += deltaTime;

        const bool collided = haveCollided(first, second);
        const bool won = collided || second.isDown();
        const bool lost = collided || first.isDown();
        // The loser's last shots still count.
        if (won != lost && !(won ? second.shots.empty() : first.shots.empty())) continue;
        if (!won && !lost) continue;
        ++(won && lost ? tally.bothDown : won ? tally.wins : tally.losses);
        return;
    }
    ++tally.timeouts;
}

/// Fights each start twice, the second time with the pilots' places swapped.
Tally fightMirrored(auto makeFirst, auto makeSecond, std::uint64_t firstSeed, int starts, int hz) {
    Tally tally;
    for (int start = 0; start < starts; ++start) {
        const std::uint64_t seed = firstSeed + static_cast<std::uint64_t>(start);
        const std::array<Body, 2> bodies = startFor(seed);
        for (const std::size_t place : {0U, 1U}) {
            fight(makeFirst(Spawn{1, 2 * seed + place, bodies[place], 1}),
                  makeSecond(Spawn{2, 2 * seed + place, bodies[1 - place], 2}), hz, tally);
        }
    }
    return tally;
}

} // namespace test::duel
