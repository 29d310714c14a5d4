#pragma once

#include <wits/math/scalar.hpp>

#include <cmath>

// Platforms' maths libraries disagree in the last bit, so these are built from + - * / and sqrt,
// which do not. Each reduces its argument, then sums a Taylor series in double.

namespace wits::inline WITS_AXES {

/// The sine and cosine of one angle.
template <Real T>
struct SineCosine {
    T sine = 0;   ///< -1 to 1
    T cosine = 1; ///< -1 to 1
};

namespace detail {

inline constexpr double logOfTwo = 0.69314718055994530942;

template <Real T>
constexpr int termsFor(int forFloat, int forDouble) {
    return std::is_same_v<T, float> ? forFloat : forDouble;
}

constexpr double inverseFactorial(int n) { return n < 2 ? 1.0 : inverseFactorial(n - 1) / n; }

/// 1/First! + x/(First + Stride)! + x^2/(First + 2 Stride)! + ...
template <int Terms, int First, int Stride>
constexpr double factorialSeries(double x) {
    constexpr double coefficient = inverseFactorial(First);
    if constexpr (Terms == 1) return coefficient;
    else return coefficient + x * factorialSeries<Terms - 1, First + Stride, Stride>(x);
}

/// 1 + x/3 + x^2/5 + ...
template <int Terms, int First = 1>
constexpr double oddSeries(double x) {
    constexpr double coefficient = 1.0 / First;
    if constexpr (Terms == 1) return coefficient;
    else return coefficient + x * oddSeries<Terms - 1, First + 2>(x);
}

constexpr std::int64_t nearestInteger(double x) {
    return static_cast<std::int64_t>(x < 0 ? x - 0.5 : x + 0.5);
}

/// For a ratio from 0 to 1.
template <Real T>
constexpr double arcTangentOfRatio(double ratio) {
    constexpr double rootOfThree = 1.73205080756887729353;
    const bool shifted = ratio > 2 - rootOfThree; // beyond 15 degrees, measure from 30
    const double x = shifted ? (ratio * rootOfThree - 1) / (ratio + rootOfThree) : ratio;
    return x * oddSeries<termsFor<T>(6, 14)>(-x * x) + (shifted ? halfTurn<double> / 6 : 0.0);
}

} // namespace detail

/// Both at once. An angle beyond a billion radians, or not finite, counts as 0.
template <Real T>
constexpr SineCosine<T> sineCosine(T angle) {
    const auto whole = static_cast<double>(angle);
    if (!isFinite(angle) || whole > 1e9 || whole < -1e9) return {};
    const std::int64_t quarters = detail::nearestInteger(whole * (2 / halfTurn<double>));
    const double x = whole - static_cast<double>(quarters) * (halfTurn<double> / 2);
    constexpr int terms = detail::termsFor<T>(5, 9);
    const auto s = static_cast<T>(x * detail::factorialSeries<terms, 1, 2>(-x * x));
    const auto c = static_cast<T>(detail::factorialSeries<terms, 0, 2>(-x * x));
    switch (static_cast<std::uint64_t>(quarters) & 3U) {
    case 0: return {s, c};
    case 1: return {c, -s};
    case 2: return {-s, -c};
    default: return {-c, s};
    }
}

/// Like `std::sin`, with the same bits everywhere.
template <Real T>
constexpr T sine(T angle) {
    return sineCosine(angle).sine;
}

/// Like `std::cos`, with the same bits everywhere.
template <Real T>
constexpr T cosine(T angle) {
    return sineCosine(angle).cosine;
}

/// Like `std::atan2`, with the same bits everywhere; 0 at the origin.
template <Real T>
constexpr T arcTangent(T y, Scalar<T> x) {
    const auto rise = static_cast<double>(y < 0 ? -y : y);
    const auto run = static_cast<double>(x < 0 ? -x : x);
    if (rise == 0 && run == 0) return 0;
    double angle = detail::arcTangentOfRatio<T>(lesser(rise, run) / greater(rise, run));
    if (rise > run) angle = halfTurn<double> / 2 - angle;
    if (x < 0) angle = halfTurn<double> - angle;
    return static_cast<T>(y < 0 ? -angle : angle);
}

/// Like `std::asin`, with the same bits everywhere; the argument is clamped to [-1, 1].
template <Real T>
T arcSine(T value) {
    const T s = clamped(value, -1, 1);
    return arcTangent(s, std::sqrt((1 - s) * (1 + s)));
}

/// Like `std::exp`, with the same bits everywhere. It saturates rather than overflow.
template <Real T>
constexpr T exponential(T power) {
    constexpr T limit = std::is_same_v<T, float> ? 87 : 708;
    if (power < -limit) return 0;
    const auto whole = static_cast<double>(power < limit ? power : limit);
    const std::int64_t doublings = detail::nearestInteger(whole * (1 / detail::logOfTwo));
    const double rest = whole - static_cast<double>(doublings) * detail::logOfTwo;
    const auto scale = std::bit_cast<double>(static_cast<std::uint64_t>(doublings + 1023) << 52U);
    return static_cast<T>(scale * detail::factorialSeries<detail::termsFor<T>(8, 14), 0, 1>(rest));
}

/// Like `std::log` for a positive number, with the same bits everywhere.
template <Real T>
constexpr T logarithm(T value) {
    const auto bits = std::bit_cast<std::uint64_t>(greater(static_cast<double>(value), 1e-307));
    const auto mantissa = std::bit_cast<double>((bits << 12U >> 12U) | 0x3ff0000000000000U);
    const bool halved = mantissa > 1.4142135623730951;
    const double reduced = halved ? mantissa / 2 : mantissa;
    const double doublings = static_cast<double>(bits >> 52U) - (halved ? 1022 : 1023);
    const double x = (reduced - 1) / (reduced + 1);
    return static_cast<T>(doublings * detail::logOfTwo +
                          2 * x * detail::oddSeries<detail::termsFor<T>(5, 11)>(x * x));
}

/// The share of a gap to close in this step, so that it shrinks by `rate` per second at any frame
/// rate. Use it wherever `rate * deltaTime` would be the blend factor.
template <Real T>
constexpr T smoothingFactor(T rate, Scalar<T> deltaTime) {
    return static_cast<T>(1 - exponential(-static_cast<double>(rate * deltaTime)));
}

} // namespace wits::inline WITS_AXES
