#pragma once

#include <wits/math/axes.hpp>

#include <glm/gtc/quaternion.hpp>

#include <initializer_list>

#if GLM_VERSION_MAJOR == 1 && GLM_VERSION_MINOR == 0 && GLM_VERSION_PATCH == 0 &&                  \
    (defined(GLM_FORCE_QUAT_DATA_XYZW) || defined(GLM_FORCE_QUAT_CTOR_XYZW))
#error "wits: glm 1.0.0 mixes up quaternions under its ..._XYZW macros; use glm 1.0.1 or later"
#endif

// Quaternions are built only as (w, vector) and read only by member name: glm's macros reorder the
// other constructors.

namespace wits::inline WITS_AXES {

/// `glm::quat` or `glm::dquat`.
template <Real T>
using Quat = glm::qua<T, glm::defaultp>;

/// No rotation, under any of glm's macros.
template <Real T = float>
inline Quat<T> identityRotation() {
    return Quat<T>(T(1), Vec3<T>(0));
}

namespace detail {

template <Real T>
inline Vec3<T> vectorPart(const Quat<T>& q) {
    return {q.x, q.y, q.z};
}

/// `rotated` for one of the axes, without its multiplications by zero.
template <Axis Which, Real T>
WITS_DETAIL_INLINE inline Vec3<T> rotatedAxis(const Quat<T>& q) {
    constexpr int i = Which.index, j = (i + 1) % 3, k = (i + 2) % 3;
    const T towardJ = component<k>(q) * (2 * Which.sign);
    const T towardK = component<j>(q) * (-2 * Which.sign);
    Vec3<T> v(0);
    component<i>(v) = Which.sign + (component<j>(q) * towardK - component<k>(q) * towardJ);
    component<j>(v) = towardJ * q.w - component<i>(q) * towardK;
    component<k>(v) = towardK * q.w + component<i>(q) * towardJ;
    return v;
}

/// The largest of the four components is found first, which keeps the division well conditioned.
template <Real T>
inline Quat<T> rotationFromColumns(const Vec3<T>& x, const Vec3<T>& y, const Vec3<T>& z) {
    const Vec3<T> skew{y.z - z.y, z.x - x.z, x.y - y.x};
    if (x.x + y.y + z.z > 0) return Quat<T>(1 + x.x + y.y + z.z, skew);
    if (x.x >= y.y && x.x >= z.z) {
        return Quat<T>(skew.x, Vec3<T>(1 + x.x - y.y - z.z, y.x + x.y, z.x + x.z));
    }
    if (y.y >= z.z) return Quat<T>(skew.y, Vec3<T>(y.x + x.y, 1 + y.y - x.x - z.z, z.y + y.z));
    return Quat<T>(skew.z, Vec3<T>(z.x + x.z, z.y + y.z, 1 + z.z - x.x - y.y));
}

} // namespace detail

/// `q` at unit length; no rotation if it is zero or not finite.
template <Real T>
inline Quat<T> normalized(const Quat<T>& q) {
    const T square = q.w * q.w + lengthSquared(detail::vectorPart(q));
    if (!detail::isUsableSquare(square)) return identityRotation<T>();
    const T scale = 1 / std::sqrt(square);
    return Quat<T>(q.w * scale, detail::vectorPart(q) * scale);
}

/// The rotation that undoes a unit `q`.
template <Real T>
inline Quat<T> inverted(const Quat<T>& q) {
    return Quat<T>(q.w, -detail::vectorPart(q));
}

/// `first`, then `second`: glm's `second * first`, summed in a fixed order.
template <Real T>
inline Quat<T> composed(const Quat<T>& first, const Quat<T>& second) {
    const Vec3<T> a = detail::vectorPart(second);
    const Vec3<T> b = detail::vectorPart(first);
    return Quat<T>(second.w * first.w - dot(a, b), b * second.w + a * first.w + cross(a, b));
}

/// `v` turned by a unit `rotation`.
template <Real T>
WITS_DETAIL_INLINE inline Vec3<T> rotated(const Vec3<T>& v, const Quat<T>& rotation) {
    const Vec3<T> axis = detail::vectorPart(rotation);
    const Vec3<T> twice = cross(axis, v) * T(2);
    return v + twice * rotation.w + cross(axis, twice);
}

/// Where a body with this rotation faces.
template <Real T>
inline Vec3<T> forwardOf(const Quat<T>& rotation) {
    return detail::rotatedAxis<detail::axes.forward>(rotation);
}

/// Where the top of a body with this rotation points.
template <Real T>
inline Vec3<T> upOf(const Quat<T>& rotation) {
    return detail::rotatedAxis<detail::axes.up>(rotation);
}

/// The right-hand side of a body with this rotation.
template <Real T>
inline Vec3<T> rightOf(const Quat<T>& rotation) {
    return detail::rotatedAxis<detail::axes.right>(rotation);
}

/// A turn about a unit `axis`, in the sense that carries `a` to `b` when the axis is `cross(a, b)`.
template <Real T>
inline Quat<T> rotationAbout(const Vec3<T>& axis, Scalar<T> angle) {
    const SineCosine<T> half = sineCosine(angle / 2);
    return Quat<T>(half.cosine, axis * half.sine);
}

/// The rotation that faces `forward` with its top as near to `up` as can be. Neither needs unit
/// length, and they may be parallel. A zero or non-finite `forward` gives no rotation.
template <Real T = float>
inline Quat<T> lookRotation(const Vec3<T>& forward, const Vec3<T>& up = upAxis<T>()) {
    const Vec3<T> nose = directionOr(forward, Vec3<T>(0));
    if (lengthSquared(nose) == 0) return identityRotation<T>();

    Vec3<T> side = rightOf(nose, directionOr(up, upAxis<T>()));
    for (const Vec3<T>& spare : {rightAxis<T>(), forwardAxis<T>()}) {
        if (lengthSquared(side) < static_cast<T>(1e-10)) side = perpendicularPart(spare, nose);
    }
    side = withLength(perpendicularPart(side, nose), 1);
    const Vec3<T> top = rightOf(side, nose);

    const Vec3<T> x = fromAxes<T>(side.x, top.x, nose.x);
    const Vec3<T> y = fromAxes<T>(side.y, top.y, nose.y);
    const Vec3<T> z = fromAxes<T>(side.z, top.z, nose.z);
    return normalized(inverted(detail::rotationFromColumns(x, y, z))); // x, y and z are its rows
}

/// The angle of the shortest turn from one rotation to the other, accurate for tiny angles.
template <Real T>
inline T angleBetween(const Quat<T>& a, const Quat<T>& b) {
    const Quat<T> turn = composed(inverted(a), b);
    return 2 * arcTangent(length(detail::vectorPart(turn)), std::abs(turn.w));
}

namespace detail {

/// Turns `from` the short way toward `to` by `angleFor(the whole angle)`.
template <Real T>
inline Quat<T> turnedToward(const Quat<T>& from, const Quat<T>& to, auto angleFor) {
    const Quat<T> start = normalized(from);
    const Quat<T> turn = composed(inverted(start), normalized(to));
    const Vec3<T> axis = turn.w < 0 ? -vectorPart(turn) : vectorPart(turn);
    const T whole = 2 * arcTangent(length(axis), std::abs(turn.w));
    return normalized(composed(start, rotationAbout(withLength(axis, 1), angleFor(whole))));
}

} // namespace detail

/// The rotation a share `t` of the short way from `from` to `to`.
template <Real T>
inline Quat<T> slerp(const Quat<T>& from, const Quat<T>& to, T t) {
    return detail::turnedToward(from, to, [t](T whole) { return whole * t; });
}

/// `from`, turned the short way toward `to` by at most `maxAngle`.
template <Real T>
inline Quat<T> rotateTowards(const Quat<T>& from, const Quat<T>& to, Scalar<T> maxAngle) {
    return detail::turnedToward(from, to, [=](T whole) { return clamped(maxAngle, 0, whole); });
}

/// The unit vector `from`, turned toward `to` by at most `maxAngle`. It stays if `to` is zero, and
/// turns to the right if `to` is straight behind.
template <Real T>
inline Vec3<T> rotateTowards(const Vec3<T>& from, const Vec3<T>& to, Scalar<T> maxAngle) {
    const Vec3<T> goal = directionOr(to, from);
    const SineCosine<T> turn = sineCosine(clamped(maxAngle, 0, halfTurn<T>));
    Vec3<T> across = perpendicularPart(goal, from);
    if (length(across) * turn.cosine <= dot(goal, from) * turn.sine && maxAngle > 0) return goal;
    if (lengthSquared(across) < static_cast<T>(1e-10) && dot(goal, from) < 0) {
        across = directionOr(rightOf(from), rightAxis<T>());
    }
    return directionOr(from * turn.cosine + withLength(across, turn.sine), from);
}

/// Eases `from` toward `to`, closing the gap by `rate` per second at any frame rate.
template <Real T>
inline Quat<T> smoothTowards(const Quat<T>& from, const Quat<T>& to, Scalar<T> rate,
                             Scalar<T> deltaTime) {
    return slerp(from, to, smoothingFactor(rate, deltaTime));
}

/// The same heading with no pitch and no roll. A vertical nose comes out the way it would pull up.
template <Real T>
inline Quat<T> levelled(const Quat<T>& rotation) {
    const Vec3<T> nose = forwardOf(rotation);
    const bool vertical = isShorterThan(flattened(nose), static_cast<T>(1e-4));
    return lookRotation(flattened(vertical ? upOf(rotation) * -heightOf(nose) : nose));
}

} // namespace wits::inline WITS_AXES
