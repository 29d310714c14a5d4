#pragma once

#include <wits/nav/detail/surface.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// A corner of a face that is being mended, and the edge that starts there.
struct SoupCorner {
    Vertex vertex{};
    /// After welding, the same for all corners at one spot as seen from above. Before, the index of
    /// the caller's vertex, if it is one.
    Index site = none;
    Index twin = none;
    Index face = none;
};

struct SoupFace {
    Index first = 0;
    Index end = 0;
    Terrain terrain = 0;
};

/// A polygon soup: convex anticlockwise faces, which know their neighbours only once stitched.
struct Soup {
    std::vector<SoupCorner> corners{};
    std::vector<SoupFace> faces{};

    void add(std::span<const SoupCorner> outline, Terrain terrain) {
        const Index first = sizeOf(corners);
        for (const SoupCorner& corner : outline) {
            corners.push_back({corner.vertex, corner.site, none, sizeOf(faces)});
        }
        faces.push_back({first, sizeOf(corners), terrain});
    }

    std::span<const SoupCorner> outlineOf(const SoupFace& face) const {
        return {corners.data() + face.first, face.end - face.first};
    }

    Index next(Index corner) const {
        const SoupFace& face = faces[corners[corner].face];
        return corner + 1 == face.end ? face.first : corner + 1;
    }
};

/// The lengths that mending works to.
struct Tolerances {
    double weld = 0.0;   ///< points this close are one, and cracks this narrow close
    double sliver = 0.0; ///< faces thinner than this have no area
    double step = 0.0;   ///< edges join across this much height
};

/// Counts down the work that a step may do, so that no input can make it take quadratic time.
class Budget {
public:
    explicit Budget(std::size_t items) : left_(50'000'000 + 400 * std::uint64_t{items}) {}

    bool spend(std::size_t work = 1) {
        left_ -= lesser<std::uint64_t>(left_, work);
        return left_ > 0;
    }

    bool isSpent() const { return left_ == 0; }

private:
    std::uint64_t left_;
};

/// Calls `visit(a, b)` for each edge of an outline.
template <class T>
void forEachSide(std::span<const T> outline, auto&& visit) {
    for (std::size_t i = 0; i < outline.size(); ++i) {
        visit(outline[i], outline[i + 1 == outline.size() ? 0 : i + 1]);
    }
}

inline Box boxOf(std::span<const SoupCorner> outline) {
    Box box;
    for (const SoupCorner& corner : outline) box.add(corner.vertex);
    return box;
}

/// As seen from above; negative if the outline is clockwise.
inline double signedAreaOf(std::span<const SoupCorner> outline) {
    if (outline.size() < 3) return 0.0;
    double twiceArea = 0.0;
    forEachSide(outline, [&](const SoupCorner& a, const SoupCorner& b) {
        twiceArea += sideOf(outline[0].vertex.at(), a.vertex.at(), b.vertex.at());
    });
    return twiceArea / 2.0;
}

/// About the width of an outline across its longest direction; negative if it is clockwise.
inline double thicknessOf(std::span<const SoupCorner> outline) {
    const double area = signedAreaOf(outline);
    if (area == 0.0) return 0.0;
    const Box box = boxOf(outline);
    return 2.0 * area / distance(box.low.at(), box.high.at());
}

/// How far each corner of a convex outline is to the left of a line. Of a run of corners within
/// `tolerance` of it, only one counts as on it, and only if the outline crosses there: otherwise
/// the parts on its two sides would overlap. The result is empty if all are that near.
inline std::vector<double> offsetsFrom(std::span<const SoupCorner> outline, Point from, Point to,
                                       double tolerance) {
    const Point normal = leftOf(to - from);
    const Point middle = (from + to) * 0.5; // so that swapping the two only changes signs
    std::vector<double> offsets(outline.size());
    std::size_t first = outline.size();
    for (std::size_t i = 0; i < outline.size(); ++i) {
        offsets[i] = dot(normal, outline[i].vertex.at() - middle);
        if (std::abs(offsets[i]) > tolerance) first = i;
    }
    if (first == outline.size()) return {};
    const auto at = [&](std::size_t i) -> double& { return offsets[(first + i) % offsets.size()]; };
    for (std::size_t before = 0, after = 1; before < offsets.size(); before = after++) {
        std::size_t nearest = after;
        for (; std::abs(at(after)) <= tolerance; ++after) {
            if (std::abs(at(after)) < std::abs(at(nearest))) nearest = after;
        }
        for (std::size_t i = before + 1; i < after; ++i) at(i) = at(i < nearest ? before : after);
        if (nearest != after && at(before) * at(after) < 0.0) at(nearest) = 0.0;
    }
    return offsets;
}

/// The part of a convex outline to the left of a line (Sutherland-Hodgman clipping). The line bends
/// by up to `tolerance` to meet a corner.
inline std::vector<SoupCorner> leftPart(std::span<const SoupCorner> outline, Point from, Point to,
                                        double tolerance) {
    const std::vector<double> offsets = offsetsFrom(outline, from, to, tolerance);
    std::vector<SoupCorner> part;
    if (offsets.empty()) return part;
    forEachSide(outline, [&](const SoupCorner& a, const SoupCorner& b) {
        const double offsetA = offsets[static_cast<std::size_t>(&a - outline.data())];
        const double offsetB = offsets[static_cast<std::size_t>(&b - outline.data())];
        if (offsetA >= 0.0) part.push_back(a);
        if (offsetA * offsetB >= 0.0) return;
        const double share = offsetA / (offsetA - offsetB);
        part.push_back(
            {vertexAt(a.vertex.at() + (b.vertex.at() - a.vertex.at()) * share,
                      a.vertex.level() + (b.vertex.level() - a.vertex.level()) * share)});
    });
    return part;
}

/// Whether going from `a` by `b` to `c` turns left or goes straight on.
inline bool isConvexTurn(Point a, Point b, Point c) {
    const double turn = cross(b - a, c - b);
    return turn > 0.0 || (turn == 0.0 && dot(b - a, c - b) > 0.0);
}

inline bool isConvex(std::span<const SoupCorner> outline) {
    Point a = outline[outline.size() - 2].vertex.at();
    Point b = outline.back().vertex.at();
    int peaks = 0; // a star turns left all the way too, but goes round more than once
    for (const SoupCorner& corner : outline) {
        const Point c = corner.vertex.at();
        if (!isConvexTurn(a, b, c)) return false;
        if (b.x > a.x && c.x <= b.x) ++peaks;
        a = b;
        b = c;
    }
    return peaks == 1;
}

/// The plane that best fits an outline with some area, by Newell's method.
inline Plane planeOf(std::span<const SoupCorner> outline) {
    Point middle;
    double height = 0.0;
    Point tilt;
    double twiceArea = 0.0;
    const Vertex& origin = outline[0].vertex;
    forEachSide(outline, [&](const SoupCorner& from, const SoupCorner& to) {
        const Point a = from.vertex.at() - origin.at();
        const Point b = to.vertex.at() - origin.at();
        const double riseA = from.vertex.level() - origin.level();
        const double riseB = to.vertex.level() - origin.level();
        tilt = tilt + Point{riseA * b.y - riseB * a.y, riseB * a.x - riseA * b.x};
        twiceArea += cross(a, b);
        middle = middle + a;
        height += riseA;
    });
    const double share = 1.0 / static_cast<double>(outline.size());
    const Point rise = twiceArea > 0.0 ? tilt * (1.0 / twiceArea) : Point{};
    const Point exact = origin.at() + middle * share;
    const Point rounded = vertexAt(exact, 0.0).at();
    return {vertexAt(rounded, origin.level() + height * share + dot(rise, rounded - exact)),
            static_cast<float>(clamped(rise.x, -1e9, 1e9)),
            static_cast<float>(clamped(rise.y, -1e9, 1e9))};
}

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
