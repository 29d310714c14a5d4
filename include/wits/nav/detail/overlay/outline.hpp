#pragma once

#include <wits/nav/detail/point.hpp>

#include <algorithm>
#include <span>
#include <vector>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// The corners of a shape as seen from above. Unless a function says otherwise, it is convex and
/// anticlockwise.
using Outline = std::vector<Point>;

/// A rectangle along the axes, empty until something is added.
struct Bounds {
    Point low{endless, endless};
    Point high{-endless, -endless};

    void add(Point point) {
        low = {lesser(low.x, point.x), lesser(low.y, point.y)};
        high = {greater(high.x, point.x), greater(high.y, point.y)};
    }

    Bounds grown(double by) const { return {low - Point{by, by}, high + Point{by, by}}; }

    bool overlaps(const Bounds& other) const {
        return both(both(low.x <= other.high.x, other.low.x <= high.x),
                    both(low.y <= other.high.y, other.low.y <= high.y));
    }

    /// The largest coordinate, whatever its sign.
    double farthest() const { return greater(greater(-low.x, high.x), greater(-low.y, high.y)); }
};

inline Bounds boundsOf(std::span<const Point> points) {
    Bounds bounds;
    for (const Point point : points) bounds.add(point);
    return bounds;
}

/// For any outline; negative if it is clockwise.
inline double areaInside(const Outline& outline) {
    double twice = 0.0;
    for (std::size_t i = 2; i < outline.size(); ++i) {
        twice += sideOf(outline[0], outline[i - 1], outline[i]);
    }
    return twice / 2.0;
}

/// The convex hull of any points, by gift wrapping. No three of its corners are in line.
inline Outline hullOf(const Outline& points) {
    Outline hull;
    if (points.empty()) return hull;
    hull.reserve(points.size());
    Point corner = points[0];
    for (const Point point : points) {
        if (point.x < corner.x || (point.x == corner.x && point.y < corner.y)) corner = point;
    }
    do {
        hull.push_back(corner);
        const Point from = corner;
        for (const Point point : points) {
            const double side = sideOf(from, corner, point);
            const bool isFarther =
                dot(point - from, point - from) > dot(corner - from, corner - from);
            if (side < 0.0 || (side == 0.0 && isFarther)) corner = point;
        }
    } while (corner != hull[0] && hull.size() < points.size());
    return hull;
}

/// The Minkowski sum with a square that reaches `radius` along both axes.
inline Outline grownBySquare(const Outline& outline, double radius) {
    Outline corners;
    for (const Point corner : outline) {
        for (const Point offset : {Point{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}) {
            corners.push_back(corner + offset * radius);
        }
    }
    return hullOf(corners);
}

/// Moves each side out by `radius`, and joins them by tangents to the circle about each corner
/// that turn by at most `mostTurn`. The new corners are floats, like those of a mesh.
inline Outline grownByCircle(const Outline& outline, double radius, double mostTurn) {
    Outline corners;
    corners.reserve(outline.size());
    for (std::size_t i = 0, size = outline.size(); i < size; ++i) {
        const Point in = outline[i] - outline[(i + size - 1) % size];
        const Point out = outline[(i + 1) % size] - outline[i];
        const double turn = arcTangent(std::abs(cross(in, out)), dot(in, out));
        const int count = static_cast<int>(turn / mostTurn) + 1;
        const auto [sin, cos] = sineCosine(turn / count / 2.0);
        const Point halfStep{cos, sin};
        const auto turned = [&](Point v) { return v * halfStep.x + Point{-v.y, v.x} * halfStep.y; };
        Point spoke = turned(leftOf(in) * (-radius / halfStep.x));
        for (int step = 0; step < count; ++step, spoke = turned(turned(spoke))) {
            corners.push_back(vertexAt(outline[i] + spoke, 0.0).at());
        }
    }
    return hullOf(corners);
}

/// Whether a point is strictly inside.
inline bool encloses(const Outline& outline, Point point) {
    Point last = outline.back();
    for (const Point corner : outline) {
        if (sideOf(last, corner, point) <= 0.0) return false;
        last = corner;
    }
    return true;
}

/// Whether a segment passes through the inside, and not only along the border: the separating
/// axis test, which is exact for floats.
inline bool isCutBy(const Outline& outline, Point from, Point to) {
    bool hasLeft = false;
    bool hasRight = false;
    for (const Point corner : outline) {
        const double side = sideOf(from, to, corner);
        hasLeft |= side > 0.0;
        hasRight |= side < 0.0;
    }
    if (!both(hasLeft, hasRight)) return false;
    Point last = outline.back();
    for (const Point corner : outline) {
        if (both(sideOf(last, corner, from) <= 0.0, sideOf(last, corner, to) <= 0.0)) return false;
        last = corner;
    }
    return true;
}

/// The part of a segment that is inside a convex shape, as shares of its length.
struct Chord {
    double enters = 0.0;
    double leaves = 1.0;

    bool exists() const { return enters < leaves; }

    /// Keeps the part that is within one more bound, given how far within it each end is. Returns
    /// whether that moved the entry.
    bool keep(double fromDepth, double toDepth) {
        if (fromDepth <= 0.0 && toDepth <= 0.0) leaves = -1.0;
        if ((fromDepth > 0.0) == (toDepth > 0.0)) return false;
        const double share = fromDepth / (fromDepth - toDepth);
        if (fromDepth > 0.0) leaves = lesser(leaves, share);
        if (fromDepth > 0.0 || share < enters) return false;
        enters = share;
        return true;
    }
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
