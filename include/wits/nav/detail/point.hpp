#pragma once

#include <wits/math/axes.hpp>

#include <cstddef>
#include <cstdint>

namespace wits::inline WITS_AXES {
namespace detail::nav {

using Index = std::uint32_t;
inline constexpr Index none = 0xffffffffU;

/// Stands in for infinity, which -ffast-math does not honour.
inline constexpr double endless = 1e30;

/// Like && and ||, but with no branch to mispredict.
inline bool both(bool a, bool b) { return (unsigned{a} & unsigned{b}) != 0; }
inline bool either(bool a, bool b) { return (unsigned{a} | unsigned{b}) != 0; }

inline Index sizeOf(const auto& list) { return static_cast<Index>(list.size()); }

inline std::size_t bytesOf(const auto&... lists) {
    return ((lists.capacity() * sizeof(lists[0])) + ...);
}

/// A position or offset as seen from above. Vertices are floats, so in double the sign of a cross
/// product of their differences is exact. "Left" and "anticlockwise" mean from +x toward +y.
struct Point {
    double x = 0.0;
    double y = 0.0;

    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend Point operator*(Point a, double scale) { return {a.x * scale, a.y * scale}; }
    friend bool operator==(Point a, Point b) { return a.x == b.x && a.y == b.y; }
};

inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
inline double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
inline double length(Point v) { return std::sqrt(dot(v, v)); }
inline double distance(Point a, Point b) { return length(b - a); }

/// Positive if `point` is left of the line from `a` to `b`.
inline double sideOf(Point a, Point b, Point point) { return cross(b - a, point - a); }

/// The unit vector to the left of `v`, which must not be zero.
inline Point leftOf(Point v) { return Point{-v.y, v.x} * (1.0 / length(v)); }

inline Point closestOnSegment(Point a, Point b, Point point) {
    const double along = dot(point - a, b - a);
    const double whole = dot(b - a, b - a);
    if (along <= 0.0) return a;
    return along >= whole ? b : a + (b - a) * (along / whole);
}

inline Point pointOf(const glm::vec3& position) {
    const glm::vec2 ground = toGround(position);
    return {static_cast<double>(ground.x), static_cast<double>(ground.y)};
}

inline double levelOf(const glm::vec3& position) { return static_cast<double>(heightOf(position)); }

inline glm::vec3 positionOf(Point point, double height) {
    return fromGround(glm::vec2(static_cast<float>(point.x), static_cast<float>(point.y)),
                      static_cast<float>(height));
}

/// A stored vertex.
struct Vertex {
    float x = 0.f;
    float y = 0.f;
    float height = 0.f;

    Point at() const { return {static_cast<double>(x), static_cast<double>(y)}; }
    double level() const { return static_cast<double>(height); }
};

inline Vertex vertexAt(Point point, double height) {
    return {static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(height)};
}

inline Vertex vertexAt(const glm::vec3& position) {
    return vertexAt(pointOf(position), levelOf(position));
}

/// A pseudo-angle (the "diamond angle"): a measure of direction that needs no trigonometry. It
/// grows with the true angle, though not in proportion, and opposite directions are exactly
/// `halfCircle` apart.
using Bearing = std::int32_t;
inline constexpr Bearing quarterCircle = 2048;
inline constexpr Bearing halfCircle = 2 * quarterCircle;
inline constexpr Bearing fullCircle = 4 * quarterCircle;

/// From 0 to `fullCircle`. The direction must not be zero.
inline Bearing bearingOf(Point direction) {
    const Bearing lower = direction.y < 0.0 ? 1 : 0;
    const double x = direction.x * (1 - 2 * lower);
    const double share = x / (std::abs(x) + std::abs(direction.y));
    return static_cast<Bearing>((1.0 - share) * quarterCircle) + lower * halfCircle;
}

/// Unwraps a bearing: adds whole circles so that it is the first at or after `base`. So bearings
/// keep growing round a vertex, even where a ramp winds over the floor. The direction must be at
/// most a half circle anticlockwise from `base`.
inline Bearing bearingFrom(Bearing base, Bearing bearing) {
    constexpr Bearing slack = 16; // for a direction that rounding puts just before the base
    return base - slack + ((bearing - base + slack) & (fullCircle - 1));
}

inline Bearing bearingFrom(Bearing base, Point direction) {
    return bearingFrom(base, bearingOf(direction));
}

/// The inverse of `bearingOf`. The result is not of unit length.
inline Point directionOf(Bearing bearing) {
    const Bearing x = quarterCircle - (bearing & (halfCircle - 1));
    const Point upper{static_cast<double>(x),
                      static_cast<double>(quarterCircle - (x < 0 ? -x : x))};
    return (bearing & halfCircle) != 0 ? upper * -1.0 : upper;
}

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
