#pragma once

#include <wits/core/fields.hpp>
#include <wits/math/scalar.hpp>

namespace wits::inline WITS_AXES {

/// What a body can do. Motors publish it, and steering reads it.
struct MotorLimits {
    float minSpeed = 0.f;              ///< m/s
    float maxSpeed = 5.f;              ///< m/s
    float acceleration = 20.f;         ///< m/s²
    float turnRate = fromDegrees(360); ///< rad/s
    float radius = 0.3f;               ///< m
    float cruiseSpeed = 0.f;           ///< m/s, when in no hurry; 0 means maxSpeed

    void fields(auto&& field) {
        field("minSpeed", minSpeed, Unit::metresPerSecond, atLeast(0));
        field("maxSpeed", maxSpeed, Unit::metresPerSecond, atLeast(0));
        field("acceleration", acceleration, Unit::metresPerSecondSquared, aboveZero);
        field("turnRate", turnRate, Unit::radiansPerSecond, aboveZero);
        field("radius", radius, Unit::metres, atLeast(0));
        field("cruiseSpeed", cruiseSpeed, Unit::metresPerSecond, atLeast(0));
    }
};

} // namespace wits::inline WITS_AXES
