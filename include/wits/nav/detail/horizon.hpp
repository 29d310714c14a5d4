#pragma once

#include <wits/nav/detail/point.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// A path from one point to another that is no longer than `longest` stays inside an ellipse with
/// those two as its foci. This is the rectangle round that ellipse. A scan stops at it, so a short
/// query costs the same on a map of any size. By default it has no bounds.
class Horizon {
public:
    Horizon() = default;

    Horizon(Point from, Point to, double longest) : centre_((from + to) * 0.5) {
        const double apart = distance(from, to);
        if (apart > 0.0) axis_ = (to - from) * (1.0 / apart);
        const double padded = greater(longest, apart) * (1.0 + 1e-6);
        halfLength_ = padded / 2.0;
        halfWidth_ = std::sqrt(squared(padded) - squared(apart)) / 2.0;
    }

    /// True only if all of a segment is outside.
    bool hides(Point a, Point b) const {
        const auto isBeyond = [](double first, double second, double limit) {
            return std::abs(first + second) - std::abs(first - second) > 2.0 * limit;
        };
        if (halfLength_ == endless) return false;
        return either(isBeyond(dot(axis_, a - centre_), dot(axis_, b - centre_), halfLength_),
                      isBeyond(cross(axis_, a - centre_), cross(axis_, b - centre_), halfWidth_));
    }

private:
    Point centre_{};
    Point axis_{1.0, 0.0};
    double halfLength_ = endless;
    double halfWidth_ = endless;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
