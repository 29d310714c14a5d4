#pragma once

#include <wits/aim/intercept.hpp>
#include <wits/aim/motion.hpp>

namespace wits::inline WITS_AXES {

/// How a missile steers.
enum class Guidance : std::uint8_t {
    pursuit,      ///< at the target
    lead,         ///< at where it would meet a target that flew straight on
    proportional, ///< so as to stop the line of sight from turning
};

/// The acceleration, across the missile's velocity, that stops the line of sight from turning.
/// It allows for the target's turn. A `gain` of 3 to 5 is usual.
template <Real T>
Vec3<T> proportionalNavigation(const Motion<T>& missile, const Motion<T>& target, Scalar<T> gain) {
    const Vec3<T> offset = target.position - missile.position;
    if (!detail::isUsableSquare(lengthSquared(offset))) return Vec3<T>(0);
    const Vec3<T> sight = withLength(offset, 1);
    const Vec3<T> relative = target.velocity - missile.velocity;
    const T closing = greater(std::abs(dot(relative, sight)), length(missile.velocity) / 10);
    if (!detail::isUsableSquare(squared(closing))) return Vec3<T>(0);

    // The miss that flying straight on would give. For a target on a line, this is the classic law.
    const T timeToGo = length(offset) / closing;
    const Vec3<T> miss = Motion<T>{offset, target.velocity, target.acceleration, target.turn}
                             .after(timeToGo)
                             .position -
                         missile.velocity * timeToGo;
    const Vec3<T> wanted = perpendicularPart(miss, sight) * (gain / squared(timeToGo));

    // A missile can only push sideways. Adding a push along the line of sight makes it so, and
    // leaves the part that turns that line as it is.
    const Vec3<T> nose = directionOr(missile.velocity, sight);
    const T ahead = greater(dot(nose, sight), T(0.5));
    return perpendicularPart(wanted - sight * (dot(wanted, nose) / ahead), nose);
}

/// The share of a step, from 0 to 1, at which an offset that moves straight from `from` to `to`
/// first comes within `radius` of zero. However long the step, nothing passes through.
template <Real T>
std::optional<T> firstContact(const Vec3<T>& from, const Vec3<T>& to, Scalar<T> radius) {
    if (!isFinite(lengthSquared(from) + lengthSquared(to) + radius)) return std::nullopt;
    if (length(from) <= radius) return T(0);
    const Vec3<T> way = withLength(to - from, 1);
    const T ahead = -dot(from, way);
    const T spare = squared(radius) - lengthSquared(perpendicularPart(from, way));
    if (ahead <= 0 || spare < 0) return std::nullopt;
    const T share = greater(ahead - std::sqrt(spare), T(0)) / distance(from, to);
    return share <= 1 ? std::optional{share} : std::nullopt;
}

namespace detail {

/// How far `offset` lies inside the tightest circle that something heading along `nose` can fly
/// toward it; negative outside. Turning toward a point inside leads only to an orbit.
inline float depthInTurn(const glm::vec3& nose, float turnRadius, const glm::vec3& offset) {
    const float aside = length(perpendicularPart(offset, nose));
    return turnRadius - std::sqrt(squared(dot(offset, nose)) + squared(aside - turnRadius));
}

} // namespace detail

} // namespace wits::inline WITS_AXES
