#pragma once

#include <wits/nav/detail/movement.hpp>
#include <wits/nav/detail/scratch.hpp>

#include <utility>

namespace wits::inline WITS_AXES {
namespace detail::nav {

inline WallSegment wallAt(const Tiling& surface, Index edge) {
    const Vertex& from = surface.edges[edge].start;
    const Vertex& to = surface.edges[surface.edges[edge].next].start;
    return {positionOf(from.at(), from.level()), positionOf(to.at(), to.level()),
            positionOf(normalOf(surface, edge), 0.0)};
}

/// Questions about the polygons that can be walked to without leaving a circle.
class Surroundings {
public:
    explicit Surroundings(std::size_t polygonCount = 0)
        : polygons_(polygonCount), shares_(polygonCount) {}

    std::size_t walls(const Surface& surface, const Access& access, const Place& centre,
                      double radius, std::span<WallSegment> nearest) {
        const auto squareTo = [&](Point a, Point b) {
            const Point offset = closestOnSegment(a, b, centre.at) - centre.at;
            return dot(offset, offset);
        };
        std::size_t count = 0;
        flood(surface, access, centre, radius, [&](Index edge, double square) {
            if (sideOf(surface.startOf(edge), surface.endOf(edge), centre.at) < 0.0) return;
            std::size_t slot = count;
            for (; slot > 0 && square < squareTo(pointOf(nearest[slot - 1].from),
                                                 pointOf(nearest[slot - 1].to));
                 --slot) {
                if (slot < nearest.size()) nearest[slot] = nearest[slot - 1];
            }
            if (slot < nearest.size()) nearest[slot] = wallAt(surface, edge);
            count = lesser(count + 1, nearest.size());
        });
        return count;
    }

    /// Draws from each polygon, or from the circle if that is smaller, and keeps a point that is in
    /// both. Weighting each by the size of what it draws from keeps the spread even.
    std::optional<Place> randomPlace(const Surface& surface, const Access& access,
                                     const Place& start, const glm::vec3& centre, double reach,
                                     Random& random) {
        const auto radius = static_cast<float>(reach);
        const double circle = halfTurn<double> * squared(reach);
        flood(surface, access, {pointOf(centre), start.polygon}, reach, [](Index, double) {});
        double total = 0.0;
        for (Index i = 0; i < polygons_.size(); ++i) {
            total += lesser(areaOf(surface, polygons_[i]), circle);
            shares_[i] = total;
        }
        for (int attempt = 0; attempt < 200; ++attempt) {
            const double* last = shares_.data() + polygons_.size() - 1;
            const double* share =
                std::upper_bound(&std::as_const(shares_)[0], last, total * draw(random));
            const Index polygon = polygons_[static_cast<Index>(share - shares_.data())];
            const Point at = areaOf(surface, polygon) < circle
                                 ? pointIn(surface, polygon, random)
                                 : pointOf(centre) + pointOf(randomInDisc(radius, random));
            const Place place{at, polygon};
            if (surface.depthIn(polygon, at) > 0.0 &&
                wits::distance(centre, surface.positionAt(place)) <= radius) {
                return place;
            }
        }
        return std::nullopt;
    }

private:
    static double draw(Random& random) { return static_cast<double>(random.between(0.f, 1.f)); }

    static double sliceArea(const Surface& surface, Index first, Index edge) {
        return sideOf(surface.startOf(first), surface.startOf(edge), surface.startOf(edge + 1)) /
               2.0;
    }

    static double areaOf(const Surface& surface, Index polygon) {
        const Polygon& shape = surface.polygons[polygon];
        double area = 0.0;
        for (Index edge = shape.first + 1; edge + 1 < shape.end; ++edge)
            area += sliceArea(surface, shape.first, edge);
        return area;
    }

    static Point pointIn(const Surface& surface, Index polygon, Random& random) {
        const Polygon& shape = surface.polygons[polygon];
        double area = areaOf(surface, polygon) * draw(random);
        Index edge = shape.first + 1;
        for (; edge + 2 < shape.end; ++edge) {
            area -= sliceArea(surface, shape.first, edge);
            if (area < 0.0) break;
        }
        const Point apex = surface.startOf(shape.first);
        const Point onBase =
            surface.startOf(edge) + (surface.endOf(edge) - surface.startOf(edge)) * draw(random);
        return apex + (onBase - apex) * std::sqrt(draw(random));
    }

    /// Gathers the polygons, and calls `meet(edge, squared distance)` for each wall in the circle.
    void flood(const Surface& surface, const Access& access, const Place& centre, double radius,
               auto&& meet) {
        polygons_.clear();
        polygons_.add(centre.polygon);
        for (Index i = 0; i < polygons_.size(); ++i) {
            const Polygon& polygon = surface.polygons[polygons_[i]];
            for (Index edge = polygon.first; edge < polygon.end; ++edge) {
                const Point offset =
                    closestOnSegment(surface.startOf(edge), surface.endOf(edge), centre.at) -
                    centre.at;
                if (dot(offset, offset) > squared(radius)) continue;
                if (surface.isOpen(edge, access))
                    polygons_.add(surface.edges[surface.edges[edge].twin].polygon);
                else meet(edge, dot(offset, offset));
            }
        }
    }

    IndexSet polygons_;
    std::vector<double> shares_;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
