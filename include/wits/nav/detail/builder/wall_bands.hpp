#pragma once

#include <wits/nav/detail/builder/cut.hpp>
#include <wits/nav/detail/groups.hpp>
#include <wits/nav/detail/scratch.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// Stencils that cover the floor within some distance of its walls: a strip along each wall, and a
/// rounded wedge at each corner that juts into the floor. Each cuts only the polygons that can be
/// reached by heading away from its wall, so floors above and below are left alone.
class WallBands {
public:
    /// Gaps between strips that are narrower than `tolerance` get no wedge.
    WallBands(const Tiling& floor, double width, double tolerance)
        : floor_(floor), width_(width), tolerance_(tolerance), reached_(floor.polygons.size()) {}

    /// What is left of the floor. It is incomplete if the budget has run out.
    Soup cutAway(const Tolerances& tolerances, Budget& budget) {
        for (Index edge = 0; edge < floor_.edges.size() && !budget.isSpent(); ++edge) {
            if (floor_.edges[edge].twin == none) addStrip(edge, budget);
        }
        for (Index edge = 0; edge < floor_.edges.size() && !budget.isSpent(); ++edge) {
            if (floor_.edges[edge].twin == none) addWedge(edge, budget);
        }
        const Groups<Index> byPolygon(floor_.polygons.size(), [&](auto&& add) {
            for (const auto& cut : cuts_) add(cut.first, cut.second);
        });
        Cutter cutter(stencils_, tolerances);
        Soup left;
        std::vector<SoupCorner> outline;
        for (Index index = 0; index < floor_.polygons.size(); ++index) {
            const Polygon& polygon = floor_.polygons[index];
            outline.clear();
            for (Index edge = polygon.first; edge < polygon.end; ++edge)
                outline.push_back({floor_.edges[edge].start});
            cutter.cutFace(outline, polygon.terrain, byPolygon[index], budget, left);
        }
        return left;
    }

private:
    /// A circle is drawn with this many tangents, so its corners are 1.2% too far out.
    static constexpr double tangents = 20.0;

    /// Its ends slant outward, to overlap its neighbours and leave no sliver between them.
    void addStrip(Index wall, Budget& budget) {
        const Point a = floor_.startOf(wall);
        const Point b = floor_.endOf(wall);
        const Point inward = leftOf(b - a);
        const Point along{inward.y, -inward.x};
        const Point behind = inward * (-width_ / 4.0);
        const Point beyond = along * (width_ / 2.0);
        reached_.clear();
        reached_.add(floor_.edges[wall].polygon);
        const std::array outline{a - beyond + behind, b + beyond + behind, b + inward * width_,
                                 a + inward * width_};
        add(outline, budget, [&](Point from, Point to) {
            // A ray from the wall leaves a polygon by an edge that runs against the wall.
            return dot(to - from, along) < 0.0 && dot(from - a, along) >= 0.0 &&
                   dot(to - b, along) <= 0.0 &&
                   lesser(dot(from - a, inward), dot(to - a, inward)) <= width_;
        });
    }

    /// For the corner that a wall starts at.
    void addWedge(Index wall, Budget& budget) {
        const Point at = floor_.startOf(wall);
        const Point first = floor_.endOf(wall) - at;
        double spread = 0.0;
        reached_.clear();
        for (Index edge = wall; edge != none; edge = floor_.turnedLeft(edge)) {
            const Point from = floor_.endOf(edge) - at;
            const Point to = floor_.startOf(floor_.previous(edge)) - at;
            spread += arcTangent(std::abs(cross(from, to)), dot(from, to));
            reached_.add(floor_.edges[edge].polygon);
        }
        const double arc = spread - halfTurn<double>;
        if (arc * width_ <= tolerance_) return;
        add(wedgeOf(at, leftOf(first), arc), budget, [&](Point from, Point to) {
            return sideOf(from, to, at) > 0.0 &&
                   distance(at, closestOnSegment(from, to, at)) <= 1.02 * width_;
        });
    }

    /// Tangents to a circle, from one direction anticlockwise. Past a half circle, all the way
    /// round.
    std::vector<Point> wedgeOf(Point centre, Point first, double arc) const {
        const bool isWhole = arc > 0.99 * halfTurn<double>;
        if (isWhole) arc = 2.0 * halfTurn<double>;
        const auto toward = [&](double angle, double reach) {
            const SineCosine<double> turn = sineCosine(angle);
            return centre + (first * turn.cosine + leftOf(first) * turn.sine) * reach;
        };
        const int corners = static_cast<int>(arc / (2.0 * halfTurn<double>)*tangents - 0.01) + 1;
        const double step = arc / corners;
        std::vector<Point> outline;
        if (!isWhole)
            outline = {toward(arc, width_), toward(arc / 2.0, -width_ / 2.0), toward(0.0, width_)};
        for (int i = 0; i < corners; ++i)
            outline.push_back(toward((i + 0.5) * step, width_ / cosine(step / 2.0)));
        return outline;
    }

    /// Adds a stencil for the polygons reached so far, and those beyond each edge that it
    /// `crosses`.
    void add(std::span<const Point> points, Budget& budget, auto&& crosses) {
        for (Index i = 0; i < reached_.size() && budget.spend(10); ++i) {
            cuts_.emplace_back(reached_[i], sizeOf(stencils_));
            const Polygon& polygon = floor_.polygons[reached_[i]];
            for (Index edge = polygon.first; edge < polygon.end; ++edge) {
                const Index twin = floor_.edges[edge].twin;
                if (twin != none && crosses(floor_.startOf(edge), floor_.endOf(edge)))
                    reached_.add(floor_.edges[twin].polygon);
            }
        }
        std::vector<SoupCorner> outline;
        for (const Point point : points) {
            const Vertex corner = vertexAt(point, 0.0);
            if (outline.empty() || (corner.at() != outline.back().vertex.at() &&
                                    corner.at() != outline.front().vertex.at()))
                outline.push_back({corner});
        }
        stencils_.push_back(stencilOf(std::move(outline), 3e38f, ~Terrain{0}, noFloor));
    }

    const Tiling& floor_;
    double width_;
    double tolerance_;
    IndexSet reached_;
    std::vector<Stencil> stencils_;
    std::vector<std::pair<Index, Index>> cuts_; ///< a polygon, and a stencil that may cut it
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
