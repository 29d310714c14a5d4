#pragma once

#include <wits/agent/motor_limits.hpp>
#include <wits/math/vector.hpp>

namespace wits::inline WITS_AXES {

/// What an aircraft can do. A load is lift over weight: 1 in level flight, and "g" to a pilot.
struct Airframe {
    float stallSpeed = 65.f;           ///< m/s, at which the wings can just hold it level
    float maxSpeed = 340.f;            ///< m/s, level at full throttle
    float thrust = 7.5f;               ///< m/s², at full throttle
    float loadLimit = 8.f;             ///< g
    float pushLimit = 3.f;             ///< g, with the stick forward
    float sustainedLoad = 5.f;         ///< g that it can hold at corner speed without slowing
    float onsetRate = 16.f;            ///< g per s
    float rollRate = fromDegrees(180); ///< rad/s
    float gravity = 9.81f;             ///< m/s²
    float radius = 6.f;                ///< m

    /// The slowest speed at which it can pull its load limit, and so where it turns fastest.
    float cornerSpeed() const { return stallSpeed * std::sqrt(loadLimit); }

    /// The load that a full pull gives at this speed.
    float availableLoad(float speed) const {
        return lesser(squared(speed / stallSpeed), loadLimit);
    }

    /// The load, as a positive number, that a full push gives at this speed.
    float availablePush(float speed) const {
        return lesser(squared(speed / stallSpeed) / 2, pushLimit);
    }

    /// m/s² lost to the air. The part that lift causes doubles as the wings near the stall.
    float drag(float speed, float load) const {
        const auto liftDrag = [](float lift, float mostLift) {
            const float share = lesser(std::abs(lift) / greater(mostLift, 1e-6f), 1.f);
            return std::abs(lift) * share * (1 + share * share);
        };
        const float spareAtCorner = greater(1 - squared(stallSpeed / maxSpeed) * loadLimit, 0.1f);
        const float induced =
            liftDrag(load, squared(speed / stallSpeed)) / liftDrag(sustainedLoad, loadLimit);
        return thrust * (squared(speed / maxSpeed) + spareAtCorner * induced);
    }

    /// The same in the terms that any steering policy reads. The turn is one that it can hold.
    operator MotorLimits() const {
        return {.minSpeed = stallSpeed,
                .maxSpeed = maxSpeed,
                .acceleration = thrust,
                .turnRate = gravity * std::sqrt(squared(sustainedLoad) - 1) / cornerSpeed(),
                .radius = radius,
                .cruiseSpeed = cornerSpeed()};
    }

    void fields(auto&& field) {
        field("stallSpeed", stallSpeed, Unit::metresPerSecond, aboveZero);
        field("maxSpeed", maxSpeed, Unit::metresPerSecond, aboveZero);
        field("thrust", thrust, Unit::metresPerSecondSquared, aboveZero);
        field("loadLimit", loadLimit, Unit::none, atLeast(1.5));
        field("pushLimit", pushLimit, Unit::none, atLeast(0.1));
        field("sustainedLoad", sustainedLoad, Unit::none, atLeast(1.1));
        field("onsetRate", onsetRate, Unit::perSecond, aboveZero);
        field("rollRate", rollRate, Unit::radiansPerSecond, aboveZero);
        field("gravity", gravity, Unit::metresPerSecondSquared, aboveZero);
        field("radius", radius, Unit::metres, atLeast(0));
    }
};

namespace detail {

/// The sine of the steepest climb worth asking for: a dive below the stall speed, and no limit
/// from one and a half times it.
inline float steepestClimb(const Airframe& airframe, float speed) {
    return clamped(2 * (speed / airframe.stallSpeed - 1), -0.3f, 1.f);
}

/// Near the stall, a pull that costs more speed than the engine gives back only makes it sink.
inline float clearOfMush(const Airframe& airframe, float speed, float load) {
    if (airframe.availableLoad(speed) > 2.f) return load;
    const float drag = airframe.drag(speed, load);
    return drag > airframe.thrust ? load * std::sqrt(airframe.thrust / drag) : load;
}

} // namespace detail

} // namespace wits::inline WITS_AXES
