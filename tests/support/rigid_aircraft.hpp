#pragma once

#include <support/duel.hpp>

// A host's aircraft with six degrees of freedom. It knows its pilot only by stick and throttle.

namespace test::duel {

/// What an Airframe does not say about an aircraft.
struct RigidDesign {
    float rollLag = 0.3f;               // s
    float controlLag = 0.05f;           // s, from the stick to the control surfaces
    float delay = 0.03f;                // s before they begin to move at all
    float engineLag = 1.f;              // s
    float stallAngle = fromDegrees(15); // the angle of attack at which the wings lift most
    float pitchFrequency = 5.f;         // rad/s, of the short-period mode at corner speed
    float pitchDamping = 0.7f;
    float yawFrequency = 3.f; // rad/s, of the Dutch roll
    float yawDamping = 0.4f;
    float sideForce = 0.2f; // of sideslip, as a share of the lift at the same angle of attack
    Airframe airframe{};
};

inline RigidDesign drawDesign(std::uint64_t seed) {
    Random random{Random{~seed}.next()};
    return {.rollLag = random.between(0.1f, 0.6f),
            .controlLag = random.between(0.02f, 0.12f),
            .delay = random.between(0, 0.08f),
            .engineLag = random.between(0.3f, 2.f),
            .stallAngle = fromDegrees(random.between(8, 20)),
            .pitchFrequency = random.between(3.5f, 8),
            .pitchDamping = random.between(0.4f, 0.9f),
            .yawFrequency = random.between(2, 5),
            .yawDamping = random.between(0.25f, 0.7f),
            .sideForce = random.between(0.1f, 0.3f)};
}

/// The default Airframe with each figure a quarter too high or too low.
inline Airframe misstatedAirframe(std::uint64_t seed) {
    Random random{Random{seed}.next() + 1};
    Airframe stated;
    for (float* figure :
         {&stated.stallSpeed, &stated.maxSpeed, &stated.thrust, &stated.loadLimit,
          &stated.pushLimit, &stated.sustainedLoad, &stated.onsetRate, &stated.rollRate}) {
        *figure *= random.chance(0.5f) ? 1.25f : 0.75f;
    }
    return stated;
}

/// The stick sets an angle of attack, which a damped spring brings the nose to, and lift follows
/// from that angle. It rolls about its nose, so a roll turns angle of attack into sideslip.
class RigidAircraft {
public:
    explicit RigidAircraft(const RigidDesign& design) : design_(design) {}

    void fly(const Controls& stick, Body& body, float deltaTime) {
        const int steps = 1 + static_cast<int>(deltaTime * 55);
        const float time = deltaTime / static_cast<float>(steps);
        const auto late =
            lesser(static_cast<std::size_t>(std::lround(design_.delay / time)), past_.size() - 1);
        for (int i = 0; i < steps; ++i) {
            past_[++count_ % past_.size()] = stick;
            step(past_[(count_ - late) % past_.size()], body, time);
        }
    }

private:
    void step(const Controls& stick, Body& body, float time) {
        const auto follow = [time](float& value, float goal, float lag) {
            value += (goal - value) * time / (lag + time / 2);
        };
        follow(surfaces_.pitch, stick.pitch, design_.controlLag);
        follow(surfaces_.roll, stick.roll, design_.controlLag);
        follow(surfaces_.throttle, stick.throttle, design_.engineLag);

        const Airframe& airframe = design_.airframe;
        const glm::vec3 nose = forwardOf(body.rotation);
        const glm::vec3 top = upOf(body.rotation);
        const glm::vec3 right = rightOf(body.rotation);
        const glm::vec3 path = directionOr(body.velocity, nose);
        const float speed = greater(length(body.velocity), 5);
        const float attack = -dot(path, top);
        const float slip = dot(path, right);
        const float loadPerAngle = squared(speed / airframe.stallSpeed) / design_.stallAngle;
        const float load =
            loadPerAngle * clamped(attack, -design_.stallAngle / 2, design_.stallAngle);

        const glm::vec3 force =
            withLength(perpendicularPart(top, path), load) -
            perpendicularPart(right, path) * (slip * loadPerAngle * design_.sideForce);
        const glm::vec3 acceleration = (force - upAxis()) * airframe.gravity +
                                       nose * (surfaces_.throttle * airframe.thrust) -
                                       path * airframe.drag(speed, load);
        const glm::vec3 bend = perpendicularPart(acceleration, path) / speed;

        const float stiffness = std::sqrt(clamped(speed / airframe.cornerSpeed(), 0.3f, 1.5f));
        const auto spring = [&](float error, float rate, float frequency, float damping) {
            return (error * frequency * stiffness - 2 * damping * rate) * frequency * stiffness *
                   time;
        };
        const float full =
            surfaces_.pitch > 0 ? airframe.availableLoad(speed) : airframe.availablePush(speed);
        pitchRate_ +=
            spring(surfaces_.pitch * full / loadPerAngle - attack, pitchRate_ - dot(bend, top),
                   design_.pitchFrequency, design_.pitchDamping);
        yawRate_ +=
            spring(slip, yawRate_ - dot(bend, right), design_.yawFrequency, design_.yawDamping);
        const float authority = clamped(speed / airframe.stallSpeed, 0.25f, 1.f);
        follow(rollRate_, surfaces_.roll * authority * airframe.rollRate, design_.rollLag);

        body.rotation = lookRotation(nose + (top * pitchRate_ + right * yawRate_) * time,
                                     top + (right * rollRate_ - nose * pitchRate_) * time);
        const glm::vec3 velocity =
            withLength(body.velocity + acceleration * time, speed + dot(acceleration, path) * time);
        body.position += (body.velocity + velocity) * (time / 2);
        body.velocity = velocity;
    }

    RigidDesign design_;
    std::array<Controls, 32> past_{};
    std::size_t count_ = 0; // of steps
    Controls surfaces_{};
    float pitchRate_ = 0; // rad/s
    float yawRate_ = 0;
    float rollRate_ = 0;
};

/// A pilot with HostAircraft, and the aircraft that its host flies for it.
template <class Pilot>
struct RigidFlown : Pilot {
    RigidAircraft aircraft;

    RigidFlown(const auto& pilot, const RigidDesign& design) : Pilot(pilot), aircraft(design) {}

    void tick(const auto& world, float deltaTime, auto&&... handlers) {
        aircraft.fly(this->intent().controls.value_or(Controls{}), this->body, deltaTime);
        Pilot::tick(world, deltaTime, handlers...);
    }
};

using RigidAce = RigidFlown<example::Ace::Replacing<Aircraft, HostAircraft>>;
using RigidSimplePilot = RigidFlown<SimplePilotIn<HostAircraft>>;

/// Both places of a mirrored start get the same aircraft.
inline RigidAce makeRigidAce(const Spawn& spawn) {
    return {example::makeAce(spawn), drawDesign(spawn.seed / 2)};
}

inline RigidAce makeMisinformedAce(const Spawn& spawn) {
    RigidAce ace = makeRigidAce(spawn);
    ace.get<HostAircraft>().config = misstatedAirframe(spawn.seed);
    return ace;
}

inline RigidSimplePilot makeRigidSimplePilot(const Spawn& spawn) {
    return {makeSimplePilot(spawn), drawDesign(spawn.seed / 2)};
}

} // namespace test::duel
