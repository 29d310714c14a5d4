#pragma once

#include <support/duel.hpp>
#include <wits/policies/missile.hpp>

// Single flights, shared by the Ace's tests and its benchmark.

namespace test::duel {

/// Slower, heavier and more sluggish than the default aircraft.
inline Airframe heavyAirframe() {
    return {.stallSpeed = 72,
            .maxSpeed = 310,
            .thrust = 6,
            .loadLimit = 6.5f,
            .pushLimit = 2,
            .sustainedLoad = 4.4f,
            .onsetRate = 10,
            .rollRate = fromDegrees(120)};
}

/// A host's own flight model, which knows the pilot only by stick and throttle. Unlike Aircraft it
/// has inertia in pitch and roll, an engine that spools up, and a parabolic drag polar.
template <class Pilot>
struct HostFlown : Pilot {
    float load = 1;
    float rollRate = 0;
    float power = 1;

    explicit HostFlown(const Spawn& spawn) : Pilot(equipped<Pilot>(spawn)) {
        this->template get<HostAircraft>().config = heavyAirframe();
    }

    void tick(const auto& world, float deltaTime, auto&&... handlers) {
        move(this->intent().controls.value_or(Controls{}), this->body, deltaTime);
        Pilot::tick(world, deltaTime, handlers...);
    }

    void move(const Controls& stick, Body& plane, float deltaTime) {
        const auto follow = [&](float& value, float goal, float lag) {
            value += (goal - value) * deltaTime / (lag + deltaTime);
        };
        const float speed = greater(length(plane.velocity), 1);
        const float pressure = squared(speed / 72);
        follow(load,
               stick.pitch * (stick.pitch > 0 ? lesser(pressure, 6.5f) : lesser(pressure / 2, 2)),
               0.12f);
        follow(rollRate, stick.roll * fromDegrees(120), 0.08f);
        follow(power, stick.throttle, 1.f);

        const glm::vec3 top =
            upOf(plane.rotation) + rightOf(plane.rotation) * (rollRate * deltaTime);
        const glm::vec3 nose = forwardOf(plane.rotation);
        const float drag = 6 * squared(speed / 310) + 1.3f * load * load / greater(pressure, 1);
        const glm::vec3 bent =
            withLength(plane.velocity + withLength(top, 9.81f * load * deltaTime), speed);
        const glm::vec3 velocity =
            bent + (nose * (6 * power - drag) - upAxis() * 9.81f) * deltaTime;
        plane = {plane.position + (plane.velocity + velocity) * (deltaTime / 2),
                 lookRotation(velocity, top), velocity};
    }
};

using HeavyAce = HostFlown<Agent<NearestTarget, AirCombat, LeadAim, AvoidCollision, AvoidTerrain,
                                 Autopilot, HostAircraft, Gun>>;
using HeavySimplePilot = HostFlown<SimplePilotIn<HostAircraft>>;

/// The hills, with at most one other aircraft over them.
struct Airspace {
    std::vector<Target> aircraft{};
    std::span<const Target> targets() const { return aircraft; }
    static float terrainHeight(const glm::vec3& at) { return hills(at); }
};

/// 30 to 1,500 m above the hills, in any attitude, at 20 to 330 m/s.
inline Body upsetFor(std::uint64_t seed) {
    Random random{Random{seed}.next()};
    const auto anyWay = [&] {
        return withLength(glm::vec3{random.bell(), random.bell(), random.bell()}, 1);
    };
    glm::vec3 position{random.between(-9000, 9000), 0, random.between(-9000, 9000)};
    position.y = hills(position) + random.between(30, 1500);
    const glm::vec3 nose = anyWay();
    const glm::vec3 top = anyWay();
    return {position, lookRotation(nose, top), nose * random.between(20, 330)};
}

/// The least height above the hills in 25 s of flight.
float lowestFlown(auto pilot, const Airspace& airspace, int hz) {
    float lowest = 1e9f;
    for (int frame = 0; frame < 25 * hz && lowest > 0; ++frame) {
        pilot.tick(airspace, 1.f / static_cast<float>(hz));
        lowest = lesser(lowest, pilot.body.position.y - hills(pilot.body.position));
    }
    return lowest;
}

/// The textbook recovery, begun at once and without Autopilot: roll level, pull, climb.
struct RollAndPull {
    void decide(const auto& context, const Percept& /*percept*/, Intent& intent) const {
        const Body& body = context.body;
        const float speed = length(body.velocity);
        const float bank = std::atan2(rightOf(body.rotation).y, upOf(body.rotation).y);
        const float wanted = clamped((speed - 70) / 60, -0.3f, 0.5f); // the sine of the climb
        const float pull = clamped(0.2f + 10 * (wanted - body.velocity.y / speed), 0.f, 1.f);
        intent.controls = Controls{std::abs(bank) < 1.4f ? pull : 0.f, clamped(4 * bank, -1.f, 1.f),
                                   speed > 190 && body.velocity.y < 0 ? 0.f : 1.f};
    }
};

/// Whether that recovery leaves at least 20 m.
inline bool isRecoverable(const Body& start) {
    return lowestFlown(Agent<RollAndPull, Aircraft>{{.body = start}}, {}, 60) > 20;
}

/// An Ace that starts upset, lured by a target on the ground beneath it.
inline bool hitsTerrain(const Body& start, int hz) {
    const Airspace airspace{
        {{.id = 9, .position = withHeight(start.position, hills(start.position))}}};
    return lowestFlown(example::makeAce({.body = start}), airspace, hz) <= 0;
}

/// A short-range missile: 600 m/s for 5 s and then coasting, 30 g at that speed, a 10 m fuse.
inline MissileDesign dogfightMissile() {
    return {.seeker = {.cone = fromDegrees(120)},
            .homing = {.responseTime = 0.3f},
            .rocket = {.speed = 600,
                       .acceleration = 200,
                       .turnRate = 0.5f,
                       .burnTime = 5.f,
                       .drag = 0.1f},
            .fuse = {.radius = 10, .range = 9000, .lifetime = 18}};
}

/// An older one: half the turn rate, slower to respond, and with a narrower seeker.
inline MissileDesign earlyMissile() {
    MissileDesign design = dogfightMissile();
    design.seeker.cone = fromDegrees(80);
    design.homing.responseTime = 0.5f;
    design.rocket.turnRate = 0.25f;
    return design;
}

enum class Shot { outsideEnvelope, hit, miss };

/// Launches at an Ace from 1 to 6 km, at any aspect. Unwarned, the Ace flies straight on.
inline Shot launchAt(std::uint64_t seed, const MissileDesign& design, bool warned, int hz) {
    Random random{Random{seed}.next()};
    example::Ace ace = example::makeAce(
        {.id = 1,
         .body = {.position = {0, 3000, 0}, .velocity = forwardAxis() * random.between(150, 300)}});
    const glm::vec3 bearing = yawed(forwardAxis(), random.between(0, 2 * halfTurn<>));
    const glm::vec3 way = withLength(withHeight(bearing, random.between(-0.25f, 0.25f)), 1);
    const Body shooter{ace.body.position - way * random.between(1000, 6000), lookRotation(way),
                       way * 250.f};
    if (!isInEnvelope(design, shooter, {ace.body.position, ace.body.velocity}))
        return Shot::outsideEnvelope;

    Missile missile =
        makeMissile({{.targetId = ace.id()}, {.id = 99, .body = shooter, .team = 9}, design});
    const float deltaTime = 1.f / static_cast<float>(hz);
    std::optional<Shot> result;
    Airspace airspace{{Target{}}};
    while (!result) {
        if (warned) ace.send(MissileWarning{missile.body.position, missile.body.velocity});
        ace.tick(Airspace{}, deltaTime);
        airspace.aircraft[0] = {ace.id(), ace.body.position, ace.body.velocity, ace.team(),
                                hitRadius};
        missile.tick(
            airspace, deltaTime, [&](const MissileHit&) { result = Shot::hit; },
            [&](const MissileExpired&) { result = Shot::miss; });
    }
    return *result;
}

} // namespace test::duel
