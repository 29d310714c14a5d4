#pragma once

#include <wits/math/axes.hpp>

#include <optional>

namespace wits::inline WITS_AXES {

/// How a shot meets its target.
template <Real T = float>
struct Intercept {
    Vec3<T> direction{0}; ///< of the barrel, at unit length
    Vec3<T> point{0};     ///< where they meet
    T time = 0;           ///< s of flight
};

namespace detail {

/// The first time at which `|offset + velocity * t| = speed * t`.
inline std::optional<double> meetingTime(const glm::dvec3& offset, const glm::dvec3& velocity,
                                         double speed) {
    const double gap = lengthSquared(offset);
    if (gap == 0) return 0.0;
    const double surplus = squared(speed) - lengthSquared(velocity);
    const double receding = dot(offset, velocity);
    const double discriminant = squared(receding) + surplus * gap;
    if (discriminant < 0 || (receding >= 0 && surplus <= 0)) return std::nullopt;

    // Each form of the root adds numbers of one sign, so near-equal speeds lose no digits.
    const double root = std::sqrt(discriminant);
    return receding < 0 ? gap / (root - receding) : (root + receding) / surplus;
}

/// Solvers work in double. An answer too large for the caller's type is no answer.
template <Real T>
std::optional<Intercept<T>> interceptAlong(const glm::dvec3& barrel, const glm::dvec3& point,
                                           double time) {
    const Intercept<T> found{Vec3<T>(directionOr(barrel, forwardAxis<double>())), Vec3<T>(point),
                             static_cast<T>(time)};
    if (!isFinite(found.point) || !isFinite(found.time)) return std::nullopt;
    return found;
}

} // namespace detail

/// The earliest meeting of a straight shot with a target that keeps its velocity, if there is one.
template <Real T = float>
std::optional<Intercept<T>> intercept(const Vec3<T>& from, Scalar<T> speed,
                                      const Vec3<T>& targetPosition,
                                      const Vec3<T>& targetVelocity) {
    const glm::dvec3 offset = glm::dvec3(targetPosition) - glm::dvec3(from);
    const glm::dvec3 velocity(targetVelocity);
    if (!isFinite(offset) || !isFinite(velocity) || !isFinite(speed) || speed <= 0) {
        return std::nullopt;
    }
    const auto time = detail::meetingTime(offset, velocity, static_cast<double>(speed));
    if (!time) return std::nullopt;
    const glm::dvec3 travel = velocity * *time;
    return detail::interceptAlong<T>(offset + travel, glm::dvec3(targetPosition) + travel, *time);
}

} // namespace wits::inline WITS_AXES
