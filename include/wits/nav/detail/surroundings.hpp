#pragma once

#include <wits/nav/detail/movement.hpp>
#include <wits/nav/detail/random_place.hpp>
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

/// Keeps the nearest of the walls offered to it, in order.
struct NearestWalls {
    Point centre{};
    std::span<WallSegment> kept{};
    std::size_t count = 0;

    /// For a wall whose distance from the centre has this square.
    void offer(const WallSegment& wall, double square) {
        std::size_t slot = count;
        for (; slot > 0 && square < squareTo(kept[slot - 1]); --slot) {
            if (slot < kept.size()) kept[slot] = kept[slot - 1];
        }
        if (slot < kept.size()) kept[slot] = wall;
        count = lesser(count + 1, kept.size());
    }

    double squareTo(const WallSegment& wall) const {
        const Point offset =
            closestOnSegment(pointOf(wall.from), pointOf(wall.to), centre) - centre;
        return dot(offset, offset);
    }
};

/// Finds walls and random places near a point, by a flood fill over the polygons that can be walked
/// to without leaving a circle.
class Surroundings {
public:
    explicit Surroundings(std::size_t polygonCount = 0)
        : polygons_(polygonCount), shares_(polygonCount) {}

    void findWalls(const Surface& surface, const Access& access, const Place& centre, double radius,
                   NearestWalls& nearest) {
        flood(surface, access, centre, radius, [&](Index edge, double square) {
            if (sideOf(surface.startOf(edge), surface.endOf(edge), centre.at) < 0.0) return;
            nearest.offer(wallAt(surface, edge), square);
        });
    }

    /// Whether the last flood reached this polygon.
    bool hasReached(Index polygon) const { return polygons_.contains(polygon); }

    std::optional<Place> randomPlace(const Surface& surface, const Access& access,
                                     const Place& start, const glm::vec3& centre, double reach,
                                     Random& random) {
        flood(surface, access, {pointOf(centre), start.polygon}, reach, [](Index, double) {});
        const auto shapeAt = [&](Index i) { return Shape{surface, polygons_[i]}; };
        return drawPlace(surface, shapeAt, {shares_.data(), polygons_.size()}, centre, reach,
                         random);
    }

private:
    struct Shape {
        const Surface& surface;
        Index polygon = none;

        std::size_t size() const { return surface.polygons[polygon].end - first(); }
        Point operator[](std::size_t corner) const {
            return surface.startOf(first() + static_cast<Index>(corner));
        }
        double depthOf(Point point) const { return surface.depthIn(polygon, point); }
        Index first() const { return surface.polygons[polygon].first; }
    };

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
