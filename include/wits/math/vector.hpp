#pragma once

#include <wits/core/detail/hints.hpp>
#include <wits/math/trigonometry.hpp>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

// glm's dot, cross and normalize sum in an order that depends on its version and macros, and give
// NaN for a zero vector. These are more specialised, so an unqualified call picks them over glm's.
// The templates here and in the other maths headers say `inline` because GCC at -O2 takes the hint.
// In a large file it stops doing so, which is why the smallest insist.

namespace wits::inline WITS_AXES {

/// `glm::vec3` or `glm::dvec3`.
template <Real T>
using Vec3 = glm::vec<3, T, glm::defaultp>;

/// False if any component is NaN or infinite.
template <Real T>
WITS_DETAIL_INLINE inline bool isFinite(const Vec3<T>& v) {
    return isFinite(v.x) && isFinite(v.y) && isFinite(v.z);
}

/// The dot product, summed in a fixed order.
template <Real T>
WITS_DETAIL_INLINE inline T dot(const Vec3<T>& a, const Vec3<T>& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/// The cross product.
template <Real T>
WITS_DETAIL_INLINE inline Vec3<T> cross(const Vec3<T>& a, const Vec3<T>& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// The length times itself, which needs no square root.
template <Real T>
WITS_DETAIL_INLINE inline T lengthSquared(const Vec3<T>& v) {
    return dot(v, v);
}

/// The Euclidean length.
template <Real T>
WITS_DETAIL_INLINE inline T length(const Vec3<T>& v) {
    return std::sqrt(dot(v, v));
}

/// The straight-line distance between two points.
template <Real T>
inline T distance(const Vec3<T>& a, const Vec3<T>& b) {
    return length(b - a);
}

/// Compares without a square root.
template <Real T>
WITS_DETAIL_INLINE inline bool isShorterThan(const Vec3<T>& v, Scalar<T> limit) {
    return dot(v, v) < limit * limit;
}

namespace detail {

/// Squared lengths outside this range have lost their precision.
template <Real T>
constexpr bool isUsableSquare(T square) {
    // One comparison of the bits, which also refuses NaN under -ffast-math.
    using Bits = std::conditional_t<std::is_same_v<T, float>, std::uint32_t, std::uint64_t>;
    constexpr auto lowest = std::bit_cast<Bits>(static_cast<T>(1e-30)) + 1;
    constexpr auto infinity = static_cast<Bits>(sizeof(T) == 4 ? 0x7f800000U : 0x7ffULL << 52U);
    return std::bit_cast<Bits>(square) - lowest < infinity - lowest;
}

} // namespace detail

/// The unit vector along `v`, or `fallback` if `v` is zero or not finite.
template <Real T>
WITS_DETAIL_INLINE inline Vec3<T> directionOr(const Vec3<T>& v,
                                              const std::type_identity_t<Vec3<T>>& fallback) {
    const T square = dot(v, v);
    return detail::isUsableSquare(square) ? v * (1 / std::sqrt(square)) : fallback;
}

/// `v` stretched to this length; zero if it has no direction.
template <Real T>
WITS_DETAIL_INLINE inline Vec3<T> withLength(const Vec3<T>& v, Scalar<T> wanted) {
    const T square = dot(v, v);
    return detail::isUsableSquare(square) ? v * (wanted / std::sqrt(square)) : Vec3<T>(0);
}

/// `v`, shortened to `limit` if it is longer.
template <Real T>
inline Vec3<T> limitLength(const Vec3<T>& v, Scalar<T> limit) {
    return isShorterThan(v, limit) ? v : withLength(v, limit);
}

/// The part of `v` at right angles to a unit `axis`.
template <Real T>
inline Vec3<T> perpendicularPart(const Vec3<T>& v, const Vec3<T>& axis) {
    return v - axis * dot(v, axis);
}

/// From 0 to half a turn, and accurate at both ends; 0 if either vector is zero.
template <Real T>
inline T angleBetween(const Vec3<T>& a, const Vec3<T>& b) {
    return arcTangent(length(cross(a, b)), dot(a, b));
}

/// `from`, moved straight toward `to` by at most `step`.
template <Real T>
inline Vec3<T> moveTowards(const Vec3<T>& from, const Vec3<T>& to, Scalar<T> step) {
    return isShorterThan(to - from, step) ? to : from + withLength(to - from, step);
}

/// `position + step`, with what rounding loses kept in `remainder` for the next call. Without it a
/// slow mover stalls far from the origin.
inline glm::vec3 advanced(const glm::vec3& position, const glm::vec3& step, glm::vec3& remainder) {
    // More than rounding could lose here is left over from before a teleport.
    const bool isStale = lengthSquared(remainder) > lengthSquared(position) * 0x1p-44f;
    const glm::vec3 owed = isStale ? step : step + remainder;
    const glm::vec3 moved = position + owed;
    remainder = owed - (moved - position);
    if (!isFinite(remainder.x + remainder.y + remainder.z)) remainder = glm::vec3(0);
    return moved;
}

} // namespace wits::inline WITS_AXES
