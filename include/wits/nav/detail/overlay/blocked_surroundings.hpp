#pragma once

#include <wits/nav/detail/overlay/overlay.hpp>
#include <wits/nav/detail/surroundings.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// Offers one blocker's sides that face a point within `radius`, unless other blockers hide them.
inline void offerSides(const Surface& surface, const Footprints& prints, const Footprint& print,
                       Index polygon, double radius, NearestWalls& nearest) {
    const auto onFloor = [&](Point at) {
        return positionOf(at, surface.heightAt({surface.closestIn(polygon, at), polygon}));
    };
    for (std::size_t i = 0; i < print.shape.size(); ++i) {
        const ShardSide& side = print.shape.sides[i];
        const Point end = print.shape.endOf(i);
        const Point closest = closestOnSegment(side.start, end, nearest.centre);
        const double square = dot(closest - nearest.centre, closest - nearest.centre);
        if (side.depthOf(nearest.centre) > print.skin || square > squared(radius)) continue;
        const auto isHiddenAt = [&](double share) {
            return prints.cover(
                {side.start + (end - side.start) * share - side.inward * print.skin, polygon});
        };
        if (isHiddenAt(0.01) && isHiddenAt(0.5) && isHiddenAt(0.99)) continue;
        nearest.offer({onFloor(end), onFloor(side.start), positionOf(side.inward * -1.0, 0.0)},
                      square);
    }
}

/// Adds the sides of the blockers on the polygons that `findWalls` has just gone over.
inline void findBlockerWalls(const Surface& surface, const Footprints& prints,
                             const Surroundings& surroundings, double radius,
                             NearestWalls& nearest) {
    prints.forEachIn(Bounds{nearest.centre, nearest.centre}.grown(radius), [&](Index slot) {
        const Footprint& print = prints[slot];
        const auto polygon = std::find_if(print.polygons.begin(), print.polygons.end(),
                                          [&](Index one) { return surroundings.hasReached(one); });
        if (polygon != print.polygons.end())
            offerSides(surface, prints, print, *polygon, radius, nearest);
    });
}

/// Draws places from the free ground that can be walked to without leaving a circle.
class FreePlaces {
public:
    /// Allocates only if the patches have outgrown the memory.
    void makeRoom(const Overlay& overlay) {
        if (overlay.ground().slotCount() <= order_.size()) return;
        const std::size_t room = overlay.ground().slotCount() + overlay.ground().slotCount() / 2;
        patches_ = IndexSet{room};
        order_.resize(room);
        shares_.resize(room);
    }

    std::optional<Place> draw(const Surface& surface, const Overlay& overlay, const Access& access,
                              const Place& start, const glm::vec3& centre, double reach,
                              Random& random) {
        makeRoom(overlay);
        const FreeGround& ground = overlay.ground();
        const Index first = overlay.patchAt(start);
        if (first == none) return std::nullopt;
        flood(surface, ground, access, first, pointOf(centre), reach);
        // The order of the flood depends on past changes, and this order does not.
        const auto end =
            std::copy(patches_.items().begin(), patches_.items().end(), order_.begin());
        std::sort(order_.begin(), end, [&](Index a, Index b) {
            return std::pair(ground[a].cell, ground[a].rank) <
                   std::pair(ground[b].cell, ground[b].rank);
        });
        const auto shapeAt = [&](Index i) -> const Shard& { return ground[order_[i]].shard; };
        return drawPlace(surface, shapeAt, {shares_.data(), patches_.size()}, centre, reach,
                         random);
    }

private:
    void flood(const Surface& surface, const FreeGround& ground, const Access& access, Index first,
               Point centre, double radius) {
        patches_.clear();
        patches_.add(first);
        for (Index next = 0; next < patches_.size(); ++next) {
            const Patch& patch = ground[patches_[next]];
            for (const Index other : patch.neighbours) {
                const Shard& beyond = ground[other].shard;
                if (patches_.contains(other) ||
                    !access.allows(surface.polygons[beyond.polygon].terrain))
                    continue;
                if (meetWithin(patch.shard, beyond, centre, radius, ground.slack()))
                    patches_.add(other);
            }
        }
    }

    static bool meetWithin(const Shard& shard, const Shard& other, Point centre, double radius,
                           double slack) {
        if (distance(other.closestTo(centre), centre) > radius) return false;
        for (std::size_t i = 0; i < shard.size(); ++i) {
            const Point closest = closestOnSegment(shard[i], shard.endOf(i), centre);
            if (shard.sides[i].beyond == other.polygon && distance(closest, centre) <= radius &&
                shard.touches(i, other, 4.0 * slack)) {
                return true;
            }
        }
        return false;
    }

    IndexSet patches_;
    std::vector<Index> order_;
    std::vector<double> shares_;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
