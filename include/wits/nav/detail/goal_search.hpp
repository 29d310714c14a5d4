#pragma once

#include <wits/nav/detail/search.hpp>
#include <wits/nav/detail/work.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// A* from one start to one goal. Neither is in the graph, so a scan from each finds the pivots
/// that it sees.
///
/// To keep those scans short, it first looks only for a way with a small detour, within the Horizon
/// of such ways. Each time that fails, it allows four times the detour (iterative deepening).
class GoalSearch {
public:
    explicit GoalSearch(std::size_t pivotCount = 0) : search_(pivotCount), lastLegs_(pivotCount) {}

    /// Returns whether it found a way. If it runs out of work first, `stops` lead to the pivot that
    /// seemed closest.
    bool run(const Query& query, const Place& start, const Place& goal, std::uint32_t workLimit,
             Stops& stops) {
        const MeshData& mesh = query.mesh;
        work_ = Work{workLimit};
        stops.clear();
        // Without stored lines every step scans, so the first detour is smaller still: a narrow
        // horizon then saves more than the further attempts cost.
        const double apart = distance(start.at, goal.at);
        const double diagonal = mesh.surface.diagonal();
        double detour = mesh.report.storesVisibility
                            ? apart + mesh.hints.cellSize()
                            : (apart + 16.0 * mesh.hints.cellSize()) / 256.0;
        for (;; detour *= 4.0) {
            const double limit = detour < diagonal ? apart + detour : endless;
            Guide guide{lastLegs_, mesh, goal.at, limit};
            const bool wasWhole = attempt(query, start, goal, guide, stops);
            if (guide.last != none) return true;
            if (wasWhole || work_.isSpent()) return false;
        }
    }

private:
    struct Guide {
        const EndLegs& lastLegs;
        const MeshData& mesh;
        Point goal{};
        double best = endless; ///< the cost of the best whole way so far, or the most worth finding
        Index last = none;     ///< that way's last pivot
        GoalBound landmarks{mesh.landmarks};
        /// Whether the scan from the goal ran out of work. The landmarks' bound holds only if every
        /// pivot that the goal sees is known, so it is then not used.
        bool isBlind = false;
        Index nearest = none; ///< if so, the nearest pivot to the goal of those reached

        float estimate(Index pivot) const {
            const auto straight = static_cast<float>(distance(mesh.pivots.all[pivot].at, goal));
            const bool usesLandmarks = mesh.report.storesVisibility && !isBlind;
            return usesLandmarks ? greater(straight, landmarks.from(pivot)) : straight;
        }

        void reached(Index pivot, double cost) {
            if (isBlind && (nearest == none || estimate(pivot) < estimate(nearest)))
                nearest = pivot;
            if (!lastLegs.has(pivot) || cost + lastLegs.costOf(pivot) >= best) return;
            best = cost + lastLegs.costOf(pivot);
            last = pivot;
        }

        double bound() const { return best; }

        Horizon horizon(Point from, double cost) const { return {from, goal, best - cost}; }
    };

    /// Searches within the guide's bound. True if nothing was left out, so that a wider bound could
    /// find no more.
    bool attempt(const Query& query, const Place& start, const Place& goal, Guide& guide,
                 Stops& stops) {
        const double limit = guide.best;
        const Horizon horizon = guide.horizon(start.at, 0.0);
        bool clipped = false;
        work_.spend(Work::goalScans, query.space,
                    [&] { clipped = findLastLegs(query, goal, horizon, guide.landmarks); });
        guide.isBlind = work_.isSpent(Work::goalScans);
        // With stored lines, only the two ends scan. If the horizon hides nothing from either, the
        // bound saves no work, so it is lifted.
        const bool mayLift = !clipped && query.mesh.report.storesVisibility;
        if (mayLift) guide.best = endless;
        work_.spend(Work::startScans, query.space, [&] {
            clipped = search_.start(query, start, horizon, false, guide) || !mayLift;
        });
        if (clipped && guide.best >= limit) {
            guide.best = limit;
            guide.last = none;
        }
        Index closest = none;
        while (search_.frontier() < guide.best && work_.takeCorner()) {
            Index pivot = none;
            work_.spend(Work::cornerScans, query.space,
                        [&] { pivot = search_.step(query, guide); });
            if (closest == none || search_[pivot].estimate < search_[closest].estimate)
                closest = pivot;
        }
        if (guide.isBlind) closest = guide.nearest;
        if (guide.last != none || closest != none)
            stops.trace(query, search_, guide.last != none ? guide.last : closest, false);
        return !clipped || limit == endless;
    }

    /// Scans from the goal for the pivots that a path can end by. Returns whether the horizon hid
    /// anything.
    bool findLastLegs(const Query& query, const Place& goal, const Horizon& horizon,
                      GoalBound& landmarks) {
        const MeshData& mesh = query.mesh;
        lastLegs_.clear();
        return query.forEachFirstLeg(goal, horizon, [&](const Sightline& line, double cost) {
            if (!lastLegs_.add(line.to, cost) || !mesh.report.storesVisibility) return;
            // A pivot with no lines cannot be reached from any other, so its ranges are of no use.
            if (mesh.sightlines[line.to].empty() && !mesh.pivots.isLinkEnd(line.to)) return;
            landmarks.addApproach(line.to, cost);
        });
    }

    Search search_;
    EndLegs lastLegs_;
    Work work_;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
