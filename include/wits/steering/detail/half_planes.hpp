#pragma once

#include <wits/math/axes.hpp>

#include <span>

namespace wits::inline WITS_AXES::detail {

/// A level vector by its parts along the host's right and forward axes, so that crowds work out
/// the same in every convention.
struct Planar {
    float right = 0.f;
    float forward = 0.f;

    static Planar of(const glm::vec3& v) {
        const float across = component<axes.right.index>(v);
        const float along = component<axes.forward.index>(v);
        return {axes.right.sign < 0 ? -across : across, axes.forward.sign < 0 ? -along : along};
    }

    glm::vec3 inWorld() const { return fromAxes(right, 0, forward); }
    Planar turnedRight() const { return {forward, -right}; }
    float dot(Planar other) const { return right * other.right + forward * other.forward; }
    float square() const { return dot(*this); }

    Planar operator+(Planar other) const { return {right + other.right, forward + other.forward}; }
    Planar operator-(Planar other) const { return {right - other.right, forward - other.forward}; }
    Planar operator*(float scale) const { return {right * scale, forward * scale}; }
};

/// The velocities whose part along the unit vector `toward` is at most `limit`.
struct HalfPlane {
    Planar toward{};
    float limit = 0.f; ///< m/s

    float excess(Planar velocity) const { return velocity.dot(toward) - limit; }
};

/// The point on the edge of `plane` that is nearest to `wanted` and inside all the `others`.
inline Planar nearestOnEdge(const HalfPlane& plane, std::span<const HalfPlane> others,
                            Planar wanted) {
    const Planar foot = plane.toward * plane.limit;
    const Planar along = plane.toward.turnedRight();
    float shift = wanted.dot(along);
    for (const HalfPlane& other : others) {
        const float slope = along.dot(other.toward);
        const float room = -other.excess(foot);
        if (slope * shift > room && std::abs(slope) > 1e-4f) shift = room / slope;
    }
    return foot + along * shift;
}

/// The velocity nearest to `wanted` that is inside every plane. Each must admit standing still,
/// so there always is one.
inline Planar nearestInside(std::span<const HalfPlane> planes, Planar wanted) {
    Planar best = wanted;
    for (std::size_t i = 0; i < planes.size(); ++i) {
        if (planes[i].excess(best) > 0.f) best = nearestOnEdge(planes[i], planes.first(i), wanted);
    }
    return best;
}

} // namespace wits::inline WITS_AXES::detail
