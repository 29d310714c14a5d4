#pragma once

#include <wits/nav/detail/costs/knot_slider.hpp>
#include <wits/nav/detail/costs/steiner_search.hpp>
#include <wits/nav/detail/itinerary.hpp>
#include <wits/nav/detail/overlay/overlay.hpp>

#include <utility>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// The weighted region problem: turns the shortest way into a nearly cheapest one. It searches over
/// points spaced along edges, slides those to where they cost least, and drops the ones that make
/// no bend. Whenever that fails or gains nothing, the shortest way stands.
class CheapWays {
public:
    CheapWays() = default;

    /// A mesh of one area needs no memory: there the shortest way is the cheapest.
    explicit CheapWays(const MeshData& mesh) {
        if (std::has_single_bit(mesh.surface.areas)) return;
        const std::size_t knotLimit = lesser<std::size_t>(mesh.surface.edges.size() + 256, 4096);
        search_ = SteinerSearch{mesh};
        slider_ = KnotSlider{knotLimit};
        knots_.resize(knotLimit);
        stops_.resize(knotLimit);
    }

    /// The plan's new stops last until the next call.
    void improve(const MeshData& mesh, const Overlay* overlay, std::uint32_t workLimit,
                 Plan& plan) {
        if (knots_.empty() || plan.status == PathStatus::startOffMesh ||
            plan.status == PathStatus::outOfWork)
            return;
        const Access& access = plan.access;
        if (!access.hasUnevenCosts()) return;
        const Footprints* blockers = overlay != nullptr ? &overlay->prints() : nullptr;
        CostQuery query{mesh,           access,   blockers,
                        plan.start,     plan.end, leastRateOf(mesh, access),
                        lengthOf(plan), endless};
        const double known = costOf(query, plan.stops);
        if (query.shortest == 0.0 || known <= 1.005 * query.leastRate * query.shortest) return;
        query.bound = 1.1 * known; // a way over spaced points costs too much until it is slid
        const std::uint64_t steps =
            workLimit == 0 ? ~std::uint64_t{0} : 256 + std::uint64_t{32} * workLimit;
        const std::span<Knot> knots = search_.run(query, steps, knots_);
        if (knots.empty()) return;
        slider_.slide(query, knots);
        const std::span<const Stop> stops = bendsOf(query, knots);
        if (costOf(query, stops) < known * (1.0 - 1e-6)) plan.stops = stops;
    }

private:
    static double leastRateOf(const MeshData& mesh, const Access& access) {
        double least = endless;
        for (unsigned area = 0; area < areaCount; ++area) {
            if ((mesh.surface.areas & terrainOf(area)) != 0)
                least = lesser(least, access.costOf(terrainOf(area)));
        }
        return least;
    }

    /// `endless` if it cannot be walked.
    static double costOfLeg(const CostQuery& query, const Stop& from, const Place& to) {
        if (from.startsLink) return query.costOfLink(from.pivot);
        const Surface& surface = query.mesh.surface;
        const Index edge = surface.edgeFrom(from.place);
        // From a vertex, the leg may run along a border, whose cheaper side counts.
        const Index facing = edge == none ? none : edgeFacing(surface, query.access, edge, to.at);
        PricedWalk priced = priceWalk(
            surface, query.access,
            {from.place.at, facing == none ? from.place.polygon : surface.edges[facing].polygon},
            to.at);
        if (arrives(surface, priced.end, to)) return priced.cost;
        const Index polygon = edge == none ? none : polygonToward(surface, query.access, edge, to);
        if (polygon == none) return endless;
        return priceWalk(surface, query.access, {from.place.at, polygon}, to.at).cost;
    }

    static double costOf(const CostQuery& query, std::span<const Stop> stops) {
        double cost = 0.0;
        Stop last{query.start};
        for (const Stop& stop : stops)
            cost += costOfLeg(query, std::exchange(last, stop), stop.place);
        return cost + costOfLeg(query, last, query.goal);
    }

    /// A knot in the middle of an edge is tucked into the cheaper side, in case the way runs along
    /// it.
    static Stop stopAt(const CostQuery& query, std::span<const Knot> knots, std::size_t i) {
        const Knot& knot = knots[i];
        const bool startsLink = i + 1 < knots.size() && knots[i + 1].endsLink;
        if (startsLink || knot.endsLink) return {knot.place, knot.linkEnd, startsLink};
        if (knot.edge == none || knot.share == 0.0 || knot.share == 1.0) return {knot.place};
        const Index before = knots[i - 1].place.polygon;
        const Index side =
            query.rateIn(before) < query.rateIn(knot.place.polygon) ? before : knot.place.polygon;
        return {query.mesh.surface.tuckedIn({knot.place.at, side})};
    }

    /// Drops each knot that a straight leg can pass by at no more cost.
    std::span<const Stop> bendsOf(const CostQuery& query, std::span<const Knot> knots) {
        std::size_t count = 0;
        Stop anchor{query.start};
        Stop here = stopAt(query, knots, 1);
        double cost = costOfLeg(query, anchor, here.place);
        for (std::size_t i = 2; i < knots.size(); ++i) {
            const Stop next = stopAt(query, knots, i);
            const double onward = costOfLeg(query, here, next.place);
            const double direct =
                here.pivot == none ? costOfLeg(query, anchor, next.place) : endless;
            if (direct < endless && direct <= (cost + onward) * (1.0 + 1e-7) &&
                !query.isBlocked(anchor.place, next.place.at)) {
                cost = direct;
            } else {
                stops_[count++] = anchor = here;
                cost = onward;
            }
            here = next;
        }
        return {stops_.data(), count};
    }

    SteinerSearch search_;
    KnotSlider slider_;
    std::vector<Knot> knots_;
    std::vector<Stop> stops_;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
