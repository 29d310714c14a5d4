#pragma once

#include <wits/nav/detail/surface.hpp>
#include <wits/nav/navigator.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// A convex piece of one polygon, as its corners anticlockwise.
template <class T>
concept ConvexGround = requires(const T& shape, Point point) {
    { shape.polygon } -> std::convertible_to<Index>;
    { shape[shape.size() - 1] } -> std::convertible_to<Point>;
    { shape.depthOf(point) } -> std::convertible_to<double>;
};

inline double drawShare(Random& random) { return static_cast<double>(random.between(0.f, 1.f)); }

/// The area of the triangle between the first corner, this one and the next.
double sliceArea(const ConvexGround auto& shape, std::size_t corner) {
    return sideOf(shape[0], shape[corner], shape[corner + 1]) / 2.0;
}

double wholeArea(const ConvexGround auto& shape) {
    double area = 0.0;
    for (std::size_t corner = 1; corner + 1 < shape.size(); ++corner)
        area += sliceArea(shape, corner);
    return area;
}

/// An evenly spread point: it picks a triangle of the shape's fan by area, then a point in that.
Point drawPoint(const ConvexGround auto& shape, Random& random) {
    double area = wholeArea(shape) * drawShare(random);
    std::size_t corner = 1;
    for (; corner + 2 < shape.size(); ++corner) {
        area -= sliceArea(shape, corner);
        if (area < 0.0) break;
    }
    const Point onBase = shape[corner] + (shape[corner + 1] - shape[corner]) * drawShare(random);
    return shape[0] + (onBase - shape[0]) * std::sqrt(drawShare(random));
}

/// A place within `reach` of the centre, on one of the shapes that `shapeAt(i)` gives. `shares` is
/// working memory, with one number for each.
///
/// Rejection sampling: it picks a shape, draws from that or from the circle, whichever is smaller,
/// and keeps a point that is in both. Picking by that smaller area keeps the spread even.
std::optional<Place> drawPlace(const Surface& surface, auto&& shapeAt, std::span<double> shares,
                               const glm::vec3& centre, double reach, Random& random) {
    const auto radius = static_cast<float>(reach);
    const double circle = halfTurn<double> * squared(reach);
    double total = 0.0;
    for (Index i = 0; i < shares.size(); ++i) {
        total += lesser(wholeArea(shapeAt(i)), circle);
        shares[i] = total;
    }
    for (int attempt = 0; attempt < 200; ++attempt) {
        const auto share =
            std::upper_bound(shares.begin(), shares.end() - 1, total * drawShare(random));
        const auto& shape = shapeAt(static_cast<Index>(share - shares.begin()));
        const Point at = wholeArea(shape) < circle
                             ? drawPoint(shape, random)
                             : pointOf(centre) + pointOf(randomInDisc(radius, random));
        const Place place{at, shape.polygon};
        if (shape.depthOf(at) > 0.0 &&
            wits::distance(centre, surface.positionAt(place)) <= radius) {
            return place;
        }
    }
    return std::nullopt;
}

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
