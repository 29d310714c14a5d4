#pragma once

#include <wits/nav/detail/itinerary.hpp>
#include <wits/nav/detail/overlay/bypasses.hpp>

#include <utility>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// The Planner for a mesh with blockers. Most blockers are not in the way, so it usually finds the
/// shortest path on the bare mesh first, and searches round blockers only if one cuts that.
class BlockedPlanner {
public:
    /// Allocates only for the first blockers, or if they have outgrown the memory.
    void makeRoom(const MeshData& mesh, const Overlay& overlay) {
        if (zoneRoom_ == 0) bypasses_ = Bypasses{mesh};
        bypasses_.makeRoom(mesh, overlay.prints());
        if (overlay.zones().slotCount() <= zoneRoom_) return;
        zoneRoom_ = 2 * overlay.zones().slotCount();
        reached_ = IndexSet{zoneRoom_};
    }

    /// Searches are shared if `shared` is given.
    Plan plan(const MeshData& mesh, const Overlay& overlay, std::span<const DoorState> doors,
              const RouteRequest& request, Planner& bare, SharedSearches* shared) {
        makeRoom(mesh, overlay);
        Plan plan = findEnds(mesh, overlay, doors, request);
        if (plan.status == PathStatus::startOffMesh) return plan;
        const std::uint32_t workLimit = request.options.workLimit;
        if (isWorthSharing(mesh, plan, workLimit) &&
            searchFar(mesh, overlay, shared != nullptr, plan))
            return plan;
        Plan onBareMesh = plan;
        bare.join(mesh, workLimit, shared, onBareMesh);
        if (isClear(mesh, overlay.prints(), onBareMesh)) return onBareMesh;
        const double least = greater(lengthOf(onBareMesh), distance(plan.start.at, plan.end.at));
        bypasses_.searchAlone(mesh, overlay, least, workLimit, plan);
        return plan;
    }

private:
    /// For ends that are far apart: searches round the blockers at once, if that is likely to be
    /// quicker. Otherwise it returns false, and the path on the bare mesh is tried first.
    bool searchFar(const MeshData& mesh, const Overlay& overlay, bool shares, Plan& plan) {
        const Surface& surface = mesh.surface;
        const bool isStraight =
            arrives(surface, walk(surface, plan.access, plan.start, plan.end.at), plan.end);
        if (shares && Bypasses::canShare(overlay)) {
            if (!isStraight || !isClear(mesh, overlay.prints(), plan))
                bypasses_.searchShared(mesh, overlay, plan);
            return true;
        }
        // A blocker on the straight line suggests that there are many, and one on the path too.
        const auto isOnLine = [&](const Footprint& print) {
            return isCutBy(print.outline, plan.start.at, plan.end.at);
        };
        if (isStraight || overlay.prints().firstAlong(plan.start.at, plan.end.at, isOnLine) == none)
            return false;
        bypasses_.searchAlone(mesh, overlay, 0.0, 0, plan);
        return true;
    }

    /// A plan with no stops yet. Its end is the nearest place to the goal that can be reached.
    Plan findEnds(const MeshData& mesh, const Overlay& overlay, std::span<const DoorState> doors,
                  const RouteRequest& request) {
        const Surface& surface = mesh.surface;
        const Located under = locate(mesh, request.from);
        if (!isInReach(surface, under, request.options)) return {};
        const Located start = overlay.steppedOut(surface, doors, request.from.position, under);
        const Located goal = overlay.freed(surface, request.to, locate(mesh, {request.to}));
        const Index from = start.found() ? overlay.zoneAt(start.place) : none;
        if (from == none || !goal.found()) return {};

        Plan plan = planBetween(surface, start, goal, doors, request.options);
        const Index to = overlay.zoneAt(goal.place);
        const RegionGraph& graph = overlay.zones().graph();
        if (graph.connects(from, to, plan.access, reached_)) return plan;

        const Located nearest = nearestReached(surface, overlay, request.to);
        plan.end = nearest.found() ? nearest.place : plan.start;
        // A goal on the very border of what can be reached is reached.
        if (plan.status == PathStatus::complete && nearest.gap() > goal.gap() + surface.tolerance) {
            plan.status = graph.connects(from, to, Access{}, reached_) ? PathStatus::barred
                                                                       : PathStatus::partial;
        }
        return plan;
    }

    /// The nearest free place to the goal in the zones of `reached_`. All the chasers of a
    /// walled-in target ask the same, so it keeps the last answer.
    Located nearestReached(const Surface& surface, const Overlay& overlay, const glm::vec3& goal) {
        std::uint64_t question = overlay.edition();
        for (const Index zone : reached_.items()) question += Random{zone}.next();
        question = digestOf(digestOf(digestOf(question, goal.x), goal.y), goal.z);
        if (std::exchange(lastQuestion_, question) == question) return lastNearest_;
        const auto isReached = [&](Index patch) {
            return reached_.contains(overlay.zones().zoneOf(patch));
        };
        return lastNearest_ = overlay.nearestFree(surface, goal, endless, isReached, Overlay::any);
    }

    static bool isClear(const MeshData& mesh, const Footprints& prints, const Plan& plan) {
        Stop last{plan.start};
        const auto leadsTo = [&](const Place& to) {
            if (last.startsLink) return !prints.cover(to);
            const Place from = last.pivot == none
                                   ? last.place
                                   : departure(mesh.surface, plan.access,
                                               mesh.pivots.all[last.pivot], last.place, to);
            return prints.blocking(mesh.surface, from, to.at) == none;
        };
        for (const Stop& stop : plan.stops) {
            if (!leadsTo(stop.place)) return false;
            last = stop;
        }
        return leadsTo(plan.end);
    }

    Bypasses bypasses_;
    IndexSet reached_; ///< zones
    Index zoneRoom_ = 0;
    std::uint64_t lastQuestion_ = 0; ///< a digest of what `lastNearest_` answers
    Located lastNearest_;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
