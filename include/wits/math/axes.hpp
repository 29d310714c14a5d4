#pragma once

#include <wits/math/vector.hpp>

namespace wits::inline WITS_AXES {

namespace detail {

struct Axis {
    int index = 0;
    int sign = 1;
};

struct Axes {
    Axis right;
    Axis up;
    Axis forward;
};

struct Conventions {
    Axes GltfAxes{{0, -1}, {1, 1}, {2, 1}};
    Axes UnityAxes{{0, 1}, {1, 1}, {2, 1}};
    Axes OpenGlAxes{{0, 1}, {1, 1}, {2, -1}};
    Axes GodotAxes = OpenGlAxes;
    Axes UnrealAxes{{1, 1}, {2, 1}, {0, 1}};
    Axes BlenderAxes{{0, 1}, {2, 1}, {1, 1}};
};

inline constexpr Axes axes = Conventions{}.WITS_AXES;
inline constexpr bool isYUp = axes.up.index == 1;

/// Written out because `vec[i]` is a switch in some versions of glm.
template <int Index>
constexpr auto& component(auto& v) {
    if constexpr (Index == 0) return v.x;
    else if constexpr (Index == 1) return v.y;
    else return v.z;
}

} // namespace detail

/// A vector from its parts along the host's right, up and forward axes.
template <Real T = float>
inline Vec3<T> fromAxes(Scalar<T> right, Scalar<T> up, Scalar<T> forward) {
    Vec3<T> v(0);
    detail::component<detail::axes.right.index>(v) = detail::axes.right.sign < 0 ? -right : right;
    detail::component<detail::axes.up.index>(v) = up;
    detail::component<detail::axes.forward.index>(v) =
        detail::axes.forward.sign < 0 ? -forward : forward;
    return v;
}

/// The world's up, and the top of an unrotated body.
template <Real T = float>
inline Vec3<T> upAxis() {
    return fromAxes<T>(0, 1, 0);
}

/// Where an unrotated body faces.
template <Real T = float>
inline Vec3<T> forwardAxis() {
    return fromAxes<T>(0, 0, 1);
}

/// The right-hand side of an unrotated body.
template <Real T = float>
inline Vec3<T> rightAxis() {
    return fromAxes<T>(1, 0, 0);
}

/// The component along the up axis.
template <Real T>
inline T heightOf(const Vec3<T>& v) {
    return detail::component<detail::axes.up.index>(v);
}

/// `v` with its component along the up axis replaced.
template <Real T>
inline Vec3<T> withHeight(Vec3<T> v, Scalar<T> height) {
    detail::component<detail::axes.up.index>(v) = height;
    return v;
}

/// The part of `v` in the ground plane.
template <Real T>
inline Vec3<T> flattened(const Vec3<T>& v) {
    return withHeight(v, 0);
}

/// The two ground coordinates: (x, z) if y is up, (x, y) if z is.
template <Real T>
inline glm::vec<2, T, glm::defaultp> toGround(const Vec3<T>& v) {
    return {v.x, detail::isYUp ? v.z : v.y};
}

/// The inverse of `toGround`.
template <Real T = float>
inline Vec3<T> fromGround(const glm::vec<2, T, glm::defaultp>& ground, Scalar<T> height = 0) {
    return withHeight(Vec3<T>(ground.x, ground.y, ground.y), height);
}

/// The right-hand side of something that faces `forward` with its top toward `up`. Unlike a cross
/// product, it means the same in left- and right-handed worlds.
template <Real T>
inline Vec3<T> rightOf(const Vec3<T>& forward, const Vec3<T>& up = upAxis<T>()) {
    constexpr bool cyclic = (detail::axes.forward.index + 1) % 3 == detail::axes.up.index;
    constexpr bool rightHanded = cyclic == (detail::axes.forward.sign == detail::axes.right.sign);
    return rightHanded ? cross(forward, up) : cross(up, forward);
}

/// The turn about the up axis from one direction to another; positive is to the right.
template <Real T>
inline T yawBetween(const Vec3<T>& from, const Vec3<T>& to) {
    return arcTangent(dot(rightOf(from), to), dot(flattened(from), to));
}

/// `v` turned about the up axis; positive is to the right.
template <Real T>
inline Vec3<T> yawed(const Vec3<T>& v, Scalar<T> angle) {
    const SineCosine<T> turn = sineCosine(angle);
    return withHeight(v * turn.cosine + rightOf(v) * turn.sine, heightOf(v));
}

} // namespace wits::inline WITS_AXES
