#pragma once

#include <wits/nav/detail/overlay/footprints.hpp>
#include <wits/nav/detail/search.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// What a straight walk costs, and where it ended.
struct PricedWalk {
    WalkEnd end{};
    double cost = 0.0;
};

inline PricedWalk priceWalk(const Surface& surface, const Access& access, const Place& from,
                            Point to) {
    double cost = 0.0;
    Place last = from;
    const auto pay = [&](const Place& next) {
        cost += distance(last.at, next.at) * access.costOf(surface.terrainAt(last));
        last = next;
    };
    const WalkEnd end = walk(surface, access, from, to, pay);
    pay(end.place);
    return {end, cost};
}

/// What the steps of one search for the cheapest way share.
struct CostQuery {
    const MeshData& mesh;
    const Access& access;
    const Footprints* blockers; ///< null if there are none
    Place start;
    Place goal;
    double leastRate; ///< what a metre of the cheapest ground costs
    double shortest;  ///< the length of the shortest way
    double bound;     ///< no way that costs more is of use

    double rateIn(Index polygon) const {
        return access.costOf(mesh.surface.polygons[polygon].terrain);
    }

    double costOfLink(Index end) const {
        const PlacedLink& link = mesh.placedLinks[mesh.pivots.linkOf(end)];
        return link.length * access.costOf(link.terrain);
    }

    bool isBlocked(const Place& from, Point to) const {
        return blockers != nullptr && blockers->blocking(mesh.surface, from, to) != none;
    }

    /// Exact at both ends.
    Point along(Index edge, double share) const {
        const Point a = mesh.surface.startOf(edge);
        const Point b = mesh.surface.endOf(edge);
        return share == 1.0 ? b : a + (b - a) * share;
    }
};

/// A point of a way whose every leg lies within one polygon, or is a link.
struct Knot {
    Place place{};         ///< in the polygon that the next leg crosses
    double share = 0.0;    ///< of the way along `edge`
    Index edge = none;     ///< the edge that it may slide along; none if it is fixed
    Index linkEnd = none;  ///< the pivot, if it is one
    bool endsLink = false; ///< whether the leg before it is a link
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
