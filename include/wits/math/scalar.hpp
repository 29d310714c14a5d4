#pragma once

#include <wits/core/namespace.hpp>

#include <bit>
#include <cstdint>
#include <type_traits>

namespace wits::inline WITS_AXES {

/// The number types that the maths works in.
template <class T>
concept Real = std::is_same_v<T, float> || std::is_same_v<T, double>;

/// A number argument that takes its type from the vectors beside it.
template <Real T>
using Scalar = std::type_identity_t<T>;

/// Half a turn, in radians.
template <Real T = float>
inline constexpr T halfTurn = static_cast<T>(3.14159265358979323846);

/// An angle given in degrees, as radians.
constexpr float fromDegrees(float degrees) { return degrees * (halfTurn<float> / 180.f); }

/// False for NaN and infinity. It reads the exponent bits, so it also works under -ffast-math.
template <Real T>
constexpr bool isFinite(T value) {
    if constexpr (std::is_same_v<T, float>) {
        return (std::bit_cast<std::uint32_t>(value) << 1U) < 0xff000000U;
    } else {
        return (std::bit_cast<std::uint64_t>(value) << 1U) < 0xffe0000000000000U;
    }
}

/// The smaller of two values. Unlike `std::min`, it survives the macros of windows.h.
template <class T>
constexpr T lesser(T a, std::type_identity_t<T> b) {
    return b < a ? b : a;
}

/// The larger of two values.
template <class T>
constexpr T greater(T a, std::type_identity_t<T> b) {
    return a < b ? b : a;
}

/// `value`, held between two bounds.
template <class T>
constexpr T clamped(T value, std::type_identity_t<T> lowest, std::type_identity_t<T> highest) {
    return lesser(greater(value, lowest), highest);
}

/// `value` times itself.
template <Real T>
constexpr T squared(T value) {
    return value * value;
}

/// `from`, moved toward `to` by at most `step`.
template <Real T>
constexpr T moveTowards(T from, Scalar<T> to, Scalar<T> step) {
    return clamped(to, from - step, from + step);
}

} // namespace wits::inline WITS_AXES
