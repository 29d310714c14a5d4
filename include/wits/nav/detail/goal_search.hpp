#pragma once

#include <wits/nav/detail/search.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// A* from one start to one goal.
class GoalSearch {
public:
    explicit GoalSearch(std::size_t pivotCount = 0)
        : search_(pivotCount), approaches_(pivotCount), lastLegs_(pivotCount) {}

    /// Looks for a way that costs less than `direct`. Returns false if it runs out of work or of
    /// ways first; `stops` then lead to the pivot that seemed closest.
    bool run(const Query& query, const Place& start, const Place& goal, double direct,
             std::uint32_t workLimit, Stops& stops) {
        Guide guide{*this, query.mesh, goal.at, direct};
        findApproaches(query, goal, guide.landmarks);
        search_.start(query, start, false, guide);
        Index closest = none;
        for (std::uint32_t work = 0; search_.frontier() < guide.best; ++work) {
            if (work == workLimit && workLimit != 0) break;
            const Index pivot = search_.step(query, guide);
            if (closest == none || search_[pivot].estimate < search_[closest].estimate)
                closest = pivot;
        }
        const bool found = guide.best < endless;
        stops.trace(search_, found ? guide.last : closest, false);
        return found;
    }

private:
    struct Guide {
        const GoalSearch& owner;
        const MeshData& mesh;
        Point goal{};
        double best = endless; ///< the cost of the best whole way so far
        Index last = none;     ///< its last pivot
        GoalBound landmarks{};

        float estimate(Index pivot) const {
            const auto straight = static_cast<float>(distance(mesh.pivots.all[pivot].at, goal));
            return mesh.ranges.empty() ? straight
                                       : greater(straight, landmarks.from(mesh.ranges[pivot]));
        }

        void reached(Index pivot, double cost) {
            if (!owner.approaches_.contains(pivot) || cost + owner.lastLegs_[pivot] >= best) return;
            best = cost + owner.lastLegs_[pivot];
            last = pivot;
        }

        double bound() const { return best; }
    };

    void findApproaches(const Query& query, const Place& goal, GoalBound& landmarks) {
        const MeshData& mesh = query.mesh;
        approaches_.clear();
        query.forEachFirstLeg(goal, [&](const Sightline& line, double cost) {
            if (!approaches_.add(line.to) && lastLegs_[line.to] <= cost) return;
            lastLegs_[line.to] = cost;
            if (mesh.ranges.empty()) return;
            // No other pivot leads to one without lines, and its ranges mean nothing.
            if (mesh.sightlines[line.to].empty() && !mesh.pivots.isLinkEnd(line.to)) return;
            landmarks.addApproach(mesh.ranges[line.to], static_cast<float>(cost));
        });
    }

    Search search_;
    IndexSet approaches_; ///< the pivots that see the goal
    std::vector<double> lastLegs_;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
