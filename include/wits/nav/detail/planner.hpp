#pragma once

#include <wits/nav/detail/goal_search.hpp>
#include <wits/nav/detail/locate.hpp>
#include <wits/nav/detail/shared_search.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// A path as its ends and the pivots between them. It lasts until the planner's next.
struct Plan {
    PathStatus status = PathStatus::startOffMesh;
    Place start{};
    Place end{};
    std::span<const Stop> stops{};
    Access access{};
};

/// Whether a position is near enough to the surface to count as on it.
inline bool isInReach(const Surface& surface, const Located& located, const PathOptions& options) {
    return located.found() &&
           located.aside < greater(static_cast<double>(options.sideReach), surface.tolerance) &&
           std::abs(located.above) <= static_cast<double>(options.heightReach) + surface.tolerance;
}

/// A plan from one located point to another, with no stops yet.
inline Plan planBetween(const Surface& surface, const Located& start, const Located& goal,
                        std::span<const DoorState> doors, const PathOptions& options) {
    return {isInReach(surface, goal, options) ? PathStatus::complete : PathStatus::goalOffMesh,
            start.place,
            goal.place,
            {},
            Access(doors, options, surface.terrainAt(start.place), surface.areas)};
}

/// Whether to use a search that is kept for all who have this goal. Not with a work limit: the
/// answer would depend on how far others had taken the search. Nor for a short way, or a mesh that
/// stores no lines, where a search alone is cheaper.
inline bool isWorthSharing(const MeshData& mesh, const Plan& plan, std::uint32_t workLimit) {
    return workLimit == 0 && mesh.report.storesVisibility &&
           distance(plan.start.at, plan.end.at) > mesh.surface.diagonal() / 10.0;
}

/// Ends a plan at its last stop, after a search that found no way.
inline void endShort(Plan& plan, std::uint32_t workLimit) {
    plan.status = workLimit != 0 ? PathStatus::outOfWork : PathStatus::partial;
    plan.end = plan.stops.empty() ? plan.start : plan.stops.back().place;
}

/// Finds the shortest way for a request, on a mesh without blockers. CheapWays then allows for
/// costs.
///
/// 1. Both ends are located on the surface.
/// 2. If a straight walk joins them, that is the way.
/// 3. If the regions show that the goal cannot be reached, the nearest place that can takes its
///    place.
/// 4. GoalSearch or SharedSearches finds the pivots between them.
class Planner {
public:
    Planner() = default;

    explicit Planner(const MeshData& mesh)
        : space_(mesh.surface), reached_(mesh.regions.count()),
          scopes_(mesh.surface, mesh.pivots, mesh.waysOut), search_(mesh.pivots.all.size()),
          stops_(mesh.pivots.all.size()) {}

    /// Searches through `shared` if it is given.
    Plan plan(const MeshData& mesh, std::span<const DoorState> doors, const RouteRequest& request,
              SharedSearches* shared) {
        const Surface& surface = mesh.surface;
        const Located start = locate(mesh, request.from);
        if (!isInReach(surface, start, request.options)) return {};
        const Located goal = locate(mesh, {request.to});
        if (!goal.found()) return {};

        Plan result = planBetween(surface, start, goal, doors, request.options);
        if (isStraight(surface, result)) return result;
        if (!connects(mesh, result, result.access)) {
            settleForNearest(mesh, request.to, goal.gap(), result);
            if (isStraight(surface, result)) return result;
        }
        search(mesh, request.options.workLimit, shared, result);
        return result;
    }

    /// Finds the stops between a plan's two ends, which must be connected.
    void join(const MeshData& mesh, std::uint32_t workLimit, SharedSearches* shared, Plan& plan) {
        if (!isStraight(mesh.surface, plan)) search(mesh, workLimit, shared, plan);
    }

private:
    static bool isStraight(const Surface& surface, const Plan& plan) {
        if (arrives(surface, walk(surface, plan.access, plan.start, plan.end.at), plan.end))
            return true;
        const Index edge = surface.edgeFrom(plan.start);
        return edge != none && polygonToward(surface, plan.access, edge, plan.end) != none;
    }

    bool connects(const MeshData& mesh, const Plan& plan, const Access& access) {
        const std::vector<Polygon>& polygons = mesh.surface.polygons;
        return mesh.regions.connects(polygons[plan.start.polygon].region,
                                     polygons[plan.end.polygon].region, access, reached_);
    }

    /// Moves the end to the nearest place in `reached_`, the regions that the walker can get to.
    /// The status becomes `barred` if a walker that may go anywhere would reach the goal, else
    /// `partial`.
    void settleForNearest(const MeshData& mesh, const glm::vec3& goal, double goalGap, Plan& plan) {
        const Located nearest = locateAmong(mesh, reached_.items(), goal);
        // A goal on the very border of what can be reached is reached.
        if (plan.status == PathStatus::complete &&
            nearest.gap() > goalGap + mesh.surface.tolerance) {
            plan.status = connects(mesh, plan, Access{}) ? PathStatus::barred : PathStatus::partial;
        }
        plan.end = nearest.found() ? nearest.place : plan.start;
    }

    void search(const MeshData& mesh, std::uint32_t workLimit, SharedSearches* shared, Plan& plan) {
        const Query query{mesh, plan.access, space_,
                          scopes_.between(mesh.surface, mesh.pivots, mesh.waysOut,
                                          plan.start.polygon, plan.end.polygon)};
        const bool shares = shared != nullptr && isWorthSharing(mesh, plan, workLimit);
        const bool found = shares ? shared->run(query, plan.start, plan.end, stops_)
                                  : search_.run(query, plan.start, plan.end, workLimit, stops_);
        plan.stops = stops_.all();
        if (!found) endShort(plan, workLimit);
    }

    ScanSpace space_;
    IndexSet reached_;
    ScopeMarker scopes_;
    GoalSearch search_;
    Stops stops_;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
