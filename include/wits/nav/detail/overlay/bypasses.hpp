#pragma once

#include <wits/nav/detail/overlay/bypass_search.hpp>
#include <wits/nav/detail/overlay/overlay.hpp>
#include <wits/nav/detail/planner.hpp>

#include <utility>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// Finds the way round blockers between the two ends of a plan, which must be connected.
class Bypasses {
public:
    Bypasses() = default;

    explicit Bypasses(const MeshData& mesh)
        : space_(mesh.surface), ranges_(mesh), scopes_(mesh.surface, mesh.pivots, mesh.waysOut),
          seen_(mesh.pivots.all.size()) {}

    /// Allocates only if the blockers have outgrown the memory.
    void makeRoom(const MeshData& mesh, const Footprints& prints) {
        const auto bends = static_cast<Index>(prints.bendCount());
        if (!stops_.empty() && prints.slotCount() <= slotRoom_ && bends <= bendRoom_) return;
        constexpr Index queueSize = 8192;
        const Index pivots = sizeOf(mesh.pivots.all);
        slotRoom_ = greater(slotRoom_, 2 * prints.slotCount() + 64);
        bendRoom_ = greater(bendRoom_, 2 * bends + 256);
        search_ = BypassSearch(pivots, slotRoom_, bendRoom_, queueSize);
        kept_ = {BypassSearch(pivots, slotRoom_, mostSharedBends, 0), mesh.doorCount};
        stops_.resize(std::size_t{pivots} + bendRoom_);
    }

    /// A shared search meets every blocker, and its work grows with the square of their number.
    static bool canShare(const Overlay& overlay) {
        return overlay.prints().bendCount() <= mostSharedBends;
    }

    /// A* from the start, for a way that is known to be no shorter than `least`. On a mesh that
    /// stores visibility that may be 0, for not known.
    void searchAlone(const MeshData& mesh, const Overlay& overlay, double least,
                     std::uint32_t workLimit, Plan& plan) {
        const Query query{mesh, plan.access, space_, scopeOf(mesh, overlay, plan)};
        const BypassQuery ask{query, overlay.prints(), ranges_};
        Work work{workLimit};
        Finish finish;
        // Without stored lines every step scans, and a narrow horizon saves more than trying again
        // costs.
        double detour =
            mesh.report.storesVisibility ? endless : (least + mesh.hints.cellSize()) / 128.0;
        for (;; detour *= 4.0) {
            const bool isLast = detour >= mesh.surface.diagonal();
            finish = attempt(ask, plan, least, isLast ? endless : least + detour, work);
            if (finish.last != none || isLast || work.isSpent()) break;
        }
        plan.stops = search_.trace(ask, finish.last != none ? finish.last : finish.closest, stops_);
        if (finish.last == none) endShort(plan, workLimit);
    }

    /// Spreads from the goal as far as this start needs, and keeps the search for the next asker.
    /// As with SharedSearches, an answer is the same whether the search was kept or is new.
    void searchShared(const MeshData& mesh, const Overlay& overlay, Plan& plan) {
        const Query fromStart{mesh, plan.access, space_, scopeOf(mesh, overlay, plan)};
        const Query everywhere{mesh, plan.access, space_, {}};
        const BypassQuery ask{everywhere, overlay.prints(), ranges_};
        BypassSearch& search = kept_.from(plan.end, plan.access, [&](BypassSearch& fresh) {
            fresh.start(ask, plan.end, {.backward = true});
            for (const Overlay::Laid& laid : overlay.laid()) fresh.meet(ask, laid.slot);
        });
        Finish finish{{.place = plan.start}};
        seen_.clear();
        fromStart.forEachFirstLeg(plan.start, {}, [&](const Sightline& line, double /*cost*/) {
            if (leadsOn(mesh.pivots, line)) seen_.add(line.to);
        });
        const auto consider = [&](Index node) {
            if (search.isExpanded(node)) tryToFinish(ask, search, node, finish);
        };
        for (const Index pivot : seen_.items()) consider(pivot);
        for (Index node = search.source(); node < search.endOfNodes(); ++node) consider(node);
        // Priorities are rounded, so it goes a little past the best cost, to settle every tie.
        while (search.frontier() < lesser(finish.cost * (1.0 + 1e-6), endless)) {
            if (const Index node = search.step(ask); node != none) consider(node);
        }
        plan.stops = search.trace(ask, finish.last != none ? finish.last : search.source(), stops_);
        if (finish.last == none) endShort(plan, 0);
    }

private:
    static constexpr Index mostSharedBends = 512;

    /// The best way found to the end that a search did not start from.
    struct Finish {
        PathEnd end{};
        double cost = endless;
        Index last = none;    ///< that way's last node
        Index closest = none; ///< the node that seemed closest to the end
    };

    /// The scope of a search, which leaves out dead ends as usual, but for those that a blocker
    /// stands in: it may reach out of one, so that the way round it leads inside.
    Scope scopeOf(const MeshData& mesh, const Overlay& overlay, const Plan& plan) {
        if (std::exchange(edition_, overlay.edition()) != overlay.edition()) {
            kept_.forget();
            scopes_.unpinAll(mesh.surface, mesh.pivots);
            for (const Overlay::Laid& laid : overlay.laid()) {
                for (const Index polygon : overlay.prints()[laid.slot].polygons)
                    scopes_.pin(mesh.surface, mesh.pivots, mesh.waysOut, polygon);
            }
        }
        return scopes_.between(mesh.surface, mesh.pivots, mesh.waysOut, plan.start.polygon,
                               plan.end.polygon);
    }

    void tryToFinish(const BypassQuery& ask, BypassSearch& search, Index node,
                     Finish& finish) const {
        if (search.isPivot(node) && !seen_.contains(node)) return;
        const double cost = search.costOnTo(ask, node, finish.end, finish.cost);
        if (cost == endless || (cost == finish.cost && node > finish.last)) return;
        finish.cost = cost;
        finish.last = node;
    }

    Finish attempt(const BypassQuery& ask, const Plan& plan, double least, double bound,
                   Work& work) {
        const Horizon horizon =
            bound == endless ? Horizon{} : Horizon{plan.start.at, plan.end.at, bound};
        Finish finish{.cost = bound, .closest = search_.source()};
        work.spend(Work::goalScans, space_, [&] {
            seen_.clear();
            finish.end =
                ask.endAt(plan.end, horizon, [&](const Sightline& line) { seen_.add(line.to); });
        });
        work.spend(Work::startScans, space_, [&] {
            search_.start(ask, plan.start, {finish.end, least, bound});
        });
        while (search_.frontier() < finish.cost) {
            Index node = none;
            work.spend(Work::cornerScans, space_, [&] { node = search_.step(ask); });
            if (node == none) continue;
            tryToFinish(ask, search_, node, finish);
            if (node == search_.source()) continue;
            const bool isFirst = finish.closest == search_.source();
            if (isFirst || search_.estimateOf(node) < search_.estimateOf(finish.closest))
                finish.closest = node;
            if (!work.takeCorner()) break;
        }
        return finish;
    }

    ScanSpace space_;
    PivotRanges ranges_;
    ScopeMarker scopes_;
    IndexSet seen_; ///< the pivots in sight of the end that a search did not start from
    BypassSearch search_;
    KeptSearches<BypassSearch> kept_;
    std::uint64_t edition_ = 0; ///< of the overlay that `kept_` and `scopes_` were made for
    std::vector<Stop> stops_;
    Index slotRoom_ = 0;
    Index bendRoom_ = 0;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
