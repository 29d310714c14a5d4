#pragma once

#include <wits/core/namespace.hpp>

#include <cstdint>

// A struct lists its fields once, and validation, scaling, editors, origin shifts, hashing and
// saving all walk that list:
//
//     void fields(auto&& field) {
//         field("speed", speed, Unit::metresPerSecond, atLeast(0));
//         field("home", home, Unit::point);
//         field("timer", timer);
//     }
//
// A field is a bool, integer, enum, float, double, glm vector or quaternion, a struct with a list
// of its own, or a std::optional, std::array or FixedVector of those. Unit and range are optional.

namespace wits::inline WITS_AXES {

/// What a field measures, which decides how it scales and whether it moves with the origin.
enum class Unit : std::uint8_t {
    none,            ///< a count, a share or anything else that never scales
    point,           ///< a position in the world: scales, and moves with the origin
    height,          ///< a level along the world's up axis: scales, and moves with the origin
    direction,       ///< neither scales nor moves
    metres,          ///< a distance or an offset
    metresPerSecond, ///< a speed or a velocity
    metresPerSecondSquared, ///< an acceleration
    perMetre,               ///< scales the other way
    seconds,                ///< a duration
    perSecond,              ///< a rate
    hours,                  ///< a time of day
    radians,                ///< an angle
    radiansPerSecond,       ///< a rate of turn
    kilograms,              ///< a mass
    newtonSeconds,          ///< an impulse; scales as a length does
    policyIndex, ///< a place in the Agent's list, like `Intent::author`; a load renumbers it
};

/// The values that a number may take, both ends included. By default, any finite float.
struct Range {
    double lowest = -3.4e38; ///< in the field's own unit
    double highest = 3.4e38; ///< likewise
};

/// From `lowest` upward.
constexpr Range atLeast(double lowest) { return {.lowest = lowest}; }

/// From `lowest` to `highest`.
constexpr Range between(double lowest, double highest) { return {lowest, highest}; }

/// Anything above zero.
inline constexpr Range aboveZero = atLeast(1e-30);

namespace detail {
struct IgnoreField {
    void operator()(const char* /*name*/, auto& /*value*/, Unit = {}, Range = {}) const {}
};
} // namespace detail

/// A struct that lists its fields.
template <class T>
concept HasFields = requires(T& value, detail::IgnoreField& field) {
    value.fields(field);
};

} // namespace wits::inline WITS_AXES
