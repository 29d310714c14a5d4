#pragma once

#include <wits/nav/detail/costs/cheap_ways.hpp>
#include <wits/nav/detail/overlay/blocked_movement.hpp>
#include <wits/nav/detail/overlay/blocked_planner.hpp>
#include <wits/nav/detail/overlay/blocked_surroundings.hpp>
#include <wits/nav/mesh_navigator.hpp>

namespace wits::inline WITS_AXES {

/// The working memory of one thread's queries.
struct MeshNavigator::Workspace {
    explicit Workspace(const detail::nav::MeshData& mesh)
        : planner(mesh), cheap(mesh), shared(mesh), surroundings(mesh.surface.polygons.size()) {}

    detail::nav::Planner planner;
    detail::nav::CheapWays cheap;
    detail::nav::SharedSearches shared;
    detail::nav::Surroundings surroundings;
    detail::nav::BlockedPlanner blocked{};
    detail::nav::FreePlaces freePlaces{};

    // The queries are called through pointers, so that only a file that makes a navigator compiles
    // them, and not each one that ticks an agent.
    decltype(&MeshNavigator::locate) locate = nullptr;
    decltype(&MeshNavigator::moveAlong) moveAlong = nullptr;
    decltype(&MeshNavigator::isClear) isClear = nullptr;
    decltype(&MeshNavigator::routeOnMesh) route = nullptr;
    decltype(&MeshNavigator::randomPointOnMesh) randomPoint = nullptr;
};

WITS_DETAIL_ONCE MeshNavigator::MeshNavigator(const NavMesh& mesh)
    : mesh_(mesh), work_(Workspace{data()}) {
    work_->locate = &MeshNavigator::locate;
    work_->moveAlong = &MeshNavigator::moveAlong;
    work_->isClear = &MeshNavigator::isClear;
    work_->route = &MeshNavigator::routeOnMesh;
    work_->randomPoint = &MeshNavigator::randomPointOnMesh;
    std::uint64_t digest = 0;
    for (const detail::nav::Edge& edge : surface().edges) {
        const float place = edge.start.x + 3.f * edge.start.y + 7.f * edge.start.height;
        digest = detail::nav::digestOf(digest + edge.twin + edge.terrain, place);
    }
    for (const Link& link : mesh.links()) {
        digest = detail::nav::digestOf(digest + link.twoWay + link.area,
                                       lengthSquared(link.from + 3.f * link.to));
    }
    meshDigest_ = static_cast<std::uint32_t>(digest);
}

WITS_DETAIL_ONCE void MeshNavigator::setMesh(const NavMesh& mesh) {
    MeshNavigator next{mesh};
    next.doors_ = doors_;
    next.swaps_ = swaps_ + 1;
    *this = std::move(next);
}

WITS_DETAIL_ONCE void MeshNavigator::setBlockers(const BlockerMap& blockers) {
    WITS_ASSERT(isOn(blockers.mesh()), "wits: these blockers lie on another mesh");
    blockers_ = &blockers;
    if (overlay() == nullptr) return;
    work_->blocked.makeRoom(data(), *overlay());
    work_->freePlaces.makeRoom(*overlay());
}

WITS_DETAIL_ONCE NoGround MeshNavigator::whyNoGround(const SurfacePoint& point) const {
    if (overlay() != nullptr) {
        const detail::nav::Located under = detail::nav::locate(data(), unstamped(point));
        if (isInReach(surface(), under, {}) && overlay()->prints().cover(under.place))
            return NoGround::covered;
    }
    const bool isOfOlderMesh = swaps_ != 0 && point.polygon != 0 && point.polygon >> 32U != swaps_;
    return isOfOlderMesh ? NoGround::unloaded : NoGround::astray;
}

WITS_DETAIL_INLINE inline std::optional<SurfacePoint>
MeshNavigator::stepWithinPolygon(const SurfacePoint& from, const glm::vec3& to) const {
    if (!mesh_ || overlay() != nullptr) return std::nullopt;
    const detail::nav::Polygon* floor = plainFloorOf(data().surface, unstamped(from));
    const detail::nav::Point end = detail::nav::pointOf(to);
    if (floor == nullptr || !floor->core.holds(end) || !detail::nav::isInWorld(to))
        return std::nullopt;
    return stamped({positionOf(end, floor->heightAt(end)), unstamped(from).polygon});
}

inline bool MeshNavigator::isAmidPolygon(const SurfacePoint& point, float radius) const {
    const detail::nav::Polygon* floor = plainFloorOf(data().surface, unstamped(point));
    const detail::nav::Point centre = detail::nav::pointOf(point.position);
    const detail::nav::Point corner{lengthOf(radius), lengthOf(radius)};
    return overlay() == nullptr && floor != nullptr && floor->core.holds(centre - corner) &&
           floor->core.holds(centre + corner);
}

WITS_DETAIL_ONCE std::optional<SurfacePoint> MeshNavigator::nearest(const SurfacePoint& point,
                                                                    float radius) const {
    if (!mesh_) return OpenGround::nearest(point, radius);
    if (const std::optional<SurfacePoint> same = stepWithinPolygon(point, point.position))
        return same;
    const double reach = lengthOf(radius) + surface().tolerance;
    const detail::nav::Located located = (this->*work_->locate)(point, 2.0 * reach);
    if (!located.found() || located.euclideanGap() > reach) return std::nullopt;
    return stamped(surfacePointAt(surface(), located.place));
}

WITS_DETAIL_ONCE SurfaceMove MeshNavigator::slide(const SurfacePoint& from,
                                                  const glm::vec3& to) const {
    constexpr int turnLimit = 8;
    if (const std::optional<SurfacePoint> end = stepWithinPolygon(from, to)) return {*end};
    return mesh_ ? (this->*work_->moveAlong)(from, to, turnLimit) : OpenGround::slide(from, to);
}

WITS_DETAIL_ONCE SurfaceMove MeshNavigator::raycast(const SurfacePoint& from,
                                                    const glm::vec3& to) const {
    if (const std::optional<SurfacePoint> end = stepWithinPolygon(from, to)) return {*end};
    return mesh_ ? (this->*work_->moveAlong)(from, to, 0) : OpenGround::raycast(from, to);
}

WITS_DETAIL_ONCE std::optional<SurfacePoint>
MeshNavigator::randomPoint(const SurfacePoint& centre, float radius, Random& random,
                           const PathOptions& options) {
    if (!mesh_) return OpenGround::randomPoint(centre, radius, random);
    return (this->*work_->randomPoint)(centre, radius, random, options);
}

WITS_DETAIL_ONCE std::optional<SurfacePoint>
MeshNavigator::randomPointOnMesh(const SurfacePoint& centre, float radius, Random& random,
                                 const PathOptions& options) {
    const std::optional<SurfacePoint> start = nearest(centre, radius);
    if (!start) return std::nullopt;
    const detail::nav::Located located = locate(centre);
    const detail::nav::Access access(doors_, options, surface().terrainAt(located.place),
                                     surface().areas);
    const std::optional<detail::nav::Place> place =
        overlay() != nullptr
            ? work_->freePlaces.draw(surface(), *overlay(), access, located.place, centre.position,
                                     lengthOf(radius), random)
            : work_->surroundings.randomPlace(surface(), access, located.place, centre.position,
                                              lengthOf(radius), random);
    return place ? stamped(surfacePointAt(surface(), *place)) : start;
}

WITS_DETAIL_ONCE std::size_t MeshNavigator::wallsNear(const SurfacePoint& point, float radius,
                                                      std::span<WallSegment> walls) {
    if (!mesh_ || isAmidPolygon(point, radius)) return 0;
    const detail::nav::Located located = locate(point);
    if (!located.found()) return 0;
    const detail::nav::Access access(doors_, surface().terrainAt(located.place));
    detail::nav::NearestWalls nearest{located.place.at, walls};
    work_->surroundings.findWalls(surface(), access, located.place, lengthOf(radius), nearest);
    if (overlay() != nullptr) {
        findBlockerWalls(surface(), overlay()->prints(), work_->surroundings, lengthOf(radius),
                         nearest);
    }
    return nearest.count;
}

WITS_DETAIL_ONCE Route MeshNavigator::route(const RouteRequest& request,
                                            std::span<Corner> corners) {
    return mesh_ ? (this->*work_->route)(request, corners) : OpenGround::route(request, corners);
}

WITS_DETAIL_ONCE Route MeshNavigator::routeOnMesh(const RouteRequest& request,
                                                  std::span<Corner> corners) {
    RouteRequest plain = request;
    plain.from = unstamped(request.from);
    detail::nav::SharedSearches* shared = request.targetId ? &work_->shared : nullptr;
    detail::nav::Plan plan =
        overlay() != nullptr
            ? work_->blocked.plan(data(), *overlay(), doors_, plain, work_->planner, shared)
            : work_->planner.plan(data(), doors_, plain, shared);
    if (plan.status == PathStatus::startOffMesh) return {};
    work_->cheap.improve(data(), overlay(), request.options.workLimit, plan);
    Route result{.status = plan.status,
                 .length = static_cast<float>(detail::nav::lengthOf(plan)),
                 .end = surface().positionAt(plan.end)};
    detail::nav::Itinerary(data(), plan, [&](const Corner& corner) {
        result.truncated = result.cornerCount == corners.size();
        if (!result.truncated) corners[result.cornerCount++] = corner;
        return !result.truncated;
    }).spell();
    return result;
}

WITS_DETAIL_ONCE bool MeshNavigator::lineOfSight(const glm::vec3& from, const glm::vec3& to,
                                                 float sideReach) const {
    return !mesh_ || (this->*work_->isClear)(from, to, sideReach);
}

WITS_DETAIL_ONCE bool MeshNavigator::isClear(const glm::vec3& from, const glm::vec3& to,
                                             float sideReach) const {
    return isInSight(data(), doors_, from, to, lengthOf(sideReach) + surface().tolerance) &&
           (overlay() == nullptr || !isHiddenBy(overlay()->prints(), from, to));
}

WITS_DETAIL_ONCE std::optional<std::uint32_t>
MeshNavigator::doorAt(const SurfacePoint& point) const {
    if (!mesh_) return std::nullopt;
    const detail::nav::Located located = detail::nav::locate(data(), unstamped(point));
    if (!located.found() || located.aside > surface().tolerance) return std::nullopt;
    const std::uint32_t door = detail::nav::doorOf(surface().terrainAt(located.place));
    return door == noDoor ? std::nullopt : std::optional(door);
}

WITS_DETAIL_ONCE const detail::nav::Surface& MeshNavigator::surface() const {
    return data().surface;
}

WITS_DETAIL_ONCE detail::nav::Located MeshNavigator::locate(const SurfacePoint& point,
                                                            double limit) const {
    const detail::nav::Located located = detail::nav::locate(data(), unstamped(point), limit);
    return overlay() != nullptr ? overlay()->steppedOut(surface(), doors_, point.position, located)
                                : located;
}

WITS_DETAIL_ONCE SurfaceMove MeshNavigator::moveAlong(const SurfacePoint& from, const glm::vec3& to,
                                                      int turnLimit) const {
    namespace nav = detail::nav;
    const nav::Located start = locate(from);
    if (!start.found()) return {from};
    const nav::Access access(doors_, surface().terrainAt(start.place));
    const auto stride = [&, over = overlay()](const nav::Place& place, nav::Point aim) {
        return over != nullptr ? strideAmong(surface(), over->prints(), access, place, aim)
                               : strideOn(surface(), access, place, aim);
    };
    const nav::Point goal = nav::isInWorld(to) ? nav::pointOf(to) : start.place.at;
    SurfaceMove move = nav::moveAlong(surface(), start.place, goal, turnLimit, stride);
    move.end = stamped(move.end);
    return move;
}

} // namespace wits::inline WITS_AXES
