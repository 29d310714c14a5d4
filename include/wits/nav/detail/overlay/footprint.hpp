#pragma once

#include <wits/nav/detail/overlay/ranges.hpp>
#include <wits/nav/detail/overlay/shard.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// A corner of a blocker that stands on the mesh, so that paths can bend there.
struct Tip {
    Place place{};
    Point back{}; ///< along the side to the corner before
    Point on{};   ///< along the side to the corner after

    /// Whether a line in this direction touches the blocker here without entering it.
    bool isTangent(Point direction) const {
        return cross(direction, back) * cross(direction, on) >= 0.0;
    }
};

/// A tip, and what it sees of the bare mesh.
struct Bend : Tip {
    Ranges ranges{};
    std::vector<Sightline> lines{}; ///< to pivots, and tangent at both ends
};

/// A blocker as it lies on one mesh.
struct Footprint {
    std::uint64_t id = 0;
    Outline outline{}; ///< grown by the mesh's radius and by the skin
    Shard shape{};     ///< the same, with normals
    Bounds bounds{};
    Point centre{};
    double radius = 0.0; ///< of a circle that holds it
    /// A few roundings of a float. Blockers that are meant to touch each other or a wall overlap
    /// by this, so that no path slips between them.
    double skin = 0.0;
    Outline solid{}; ///< the real shape, which blocks sight
    double bottom = 0.0;
    double top = 0.0;
    std::vector<Index> polygons{}; ///< those that it blocks, in order
    bool sparesFloors = false;     ///< whether it leaves a floor above or below it open
    std::vector<Bend> bends{};

    bool standsOn(Index polygon) const {
        return std::binary_search(polygons.begin(), polygons.end(), polygon);
    }

    bool covers(const Place& place) const {
        return encloses(outline, place.at) && (!sparesFloors || standsOn(place.polygon));
    }

    /// Whether a straight walk goes through it, and not over or under it.
    bool blocks(const Surface& surface, const Place& from, Point to) const {
        if (!isCutBy(outline, from.at, to)) return false;
        if (!sparesFloors) return true;
        bool isBlocked = false;
        Place last = from;
        const auto step = [&](const Place& next) {
            isBlocked = isBlocked || (standsOn(last.polygon) && isCutBy(outline, last.at, next.at));
            last = next;
        };
        step(walk(surface, Access{}, from, to, step).place);
        return isBlocked;
    }
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
