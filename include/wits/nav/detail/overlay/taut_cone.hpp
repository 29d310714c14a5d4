#pragma once

#include <wits/nav/detail/overlay/footprint.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// The directions in which a taut path can go on from a corner: less than a half circle,
/// anticlockwise from `right` to `left`. By default, any.
class TautCone {
public:
    TautCone() = default;

    /// It is a little wider than asked, to allow for rounding.
    TautCone(Point right, Point left) : right_(turned(right, -1e-6)), left_(turned(left, 1e-6)) {}

    /// For a path that comes to a blocker's corner in this direction, along a tangent.
    static TautCone round(const Bend& bend, Point heading) {
        const bool turnsLeft = cross(heading, bend.back) + cross(heading, bend.on) > 0.0;
        return turnsLeft ? TautCone{heading, bend.on} : TautCone{bend.back, heading};
    }

    /// For a pivot, given the bearing back along the way in.
    static TautCone round(const Fan& fan, Bearing back) {
        const bool turnsLeft = back + tautTurn <= fan.to;
        const Bearing low = (turnsLeft ? back + tautTurn : fan.from) - 1;
        const Bearing high = (turnsLeft ? fan.to : greater(back - tautTurn, low)) + 2;
        if (fan.isWide() || high - low >= halfCircle - 1) return {};
        return {directionOf(low), directionOf(high)};
    }

    /// Whether it comes within `radius` of a point at this offset from the corner.
    bool reaches(Point offset, double radius = 0.0) const {
        return lesser(cross(right_, offset), cross(offset, left_)) >= -radius;
    }

    /// Returns a function that says whether a bearing is in the cone, with a little room for
    /// rounding. Not for a cone that allows any.
    auto testOfBearings() const {
        const Bearing low = bearingOf(right_) - 2;
        const Bearing width = (bearingOf(left_) + 2 - low) & (fullCircle - 1);
        return [=](Bearing bearing) { return ((bearing - low) & (fullCircle - 1)) <= width; };
    }

private:
    static Point turned(Point v, double smallAngle) {
        return (v + Point{-v.y, v.x} * smallAngle) * (1.0 / length(v));
    }

    Point right_{};
    Point left_{};
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
