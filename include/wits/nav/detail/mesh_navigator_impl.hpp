#pragma once

#include <wits/nav/detail/itinerary.hpp>
#include <wits/nav/detail/surroundings.hpp>
#include <wits/nav/mesh_navigator.hpp>

namespace wits::inline WITS_AXES {

/// The working memory of one thread's queries.
struct MeshNavigator::Workspace {
    explicit Workspace(const detail::nav::MeshData& mesh)
        : planner(mesh), shared(mesh), surroundings(mesh.surface.polygons.size()) {}

    detail::nav::Planner planner;
    detail::nav::SharedSearches shared;
    detail::nav::Surroundings surroundings;
};

WITS_DETAIL_ONCE MeshNavigator::MeshNavigator(const NavMesh& mesh)
    : mesh_(mesh), work_(Workspace{data()}) {}

WITS_DETAIL_ONCE std::optional<SurfacePoint> MeshNavigator::nearest(const SurfacePoint& point,
                                                                    float radius) const {
    if (!mesh_) return OpenGround::nearest(point, radius);
    const double reach = lengthOf(radius) + surface().tolerance;
    const detail::nav::Located located = detail::nav::locate(data(), point, 2.0 * reach);
    if (!located.found() || located.euclideanGap() > reach) return std::nullopt;
    return surfacePointAt(surface(), located.place);
}

WITS_DETAIL_ONCE SurfaceMove MeshNavigator::slide(const SurfacePoint& from,
                                                  const glm::vec3& to) const {
    constexpr int turnLimit = 8;
    return mesh_ ? moveAlong(from, to, turnLimit) : OpenGround::slide(from, to);
}

WITS_DETAIL_ONCE SurfaceMove MeshNavigator::raycast(const SurfacePoint& from,
                                                    const glm::vec3& to) const {
    return mesh_ ? moveAlong(from, to, 0) : OpenGround::raycast(from, to);
}

WITS_DETAIL_ONCE std::optional<SurfacePoint>
MeshNavigator::randomPoint(const SurfacePoint& centre, float radius, Random& random,
                           const PathOptions& options) {
    if (!mesh_) return OpenGround::randomPoint(centre, radius, random);
    const std::optional<SurfacePoint> start = nearest(centre, radius);
    if (!start) return std::nullopt;
    const detail::nav::Located located = detail::nav::locate(data(), centre);
    const detail::nav::Access access(doors_, options, surface().terrainAt(located.place),
                                     surface().areas);
    const std::optional<detail::nav::Place> place = work_->surroundings.randomPlace(
        surface(), access, located.place, centre.position, lengthOf(radius), random);
    return place ? surfacePointAt(surface(), *place) : start;
}

WITS_DETAIL_ONCE std::size_t MeshNavigator::wallsNear(const SurfacePoint& point, float radius,
                                                      std::span<WallSegment> walls) {
    if (!mesh_) return 0;
    const detail::nav::Located located = detail::nav::locate(data(), point);
    if (!located.found()) return 0;
    const detail::nav::Access access(doors_, surface().terrainAt(located.place));
    return work_->surroundings.walls(surface(), access, located.place, lengthOf(radius), walls);
}

WITS_DETAIL_ONCE Route MeshNavigator::route(const RouteRequest& request,
                                            std::span<Corner> corners) {
    if (!mesh_) return OpenGround::route(request, corners);
    const detail::nav::Plan plan =
        work_->planner.plan(data(), doors_, request, request.targetId ? &work_->shared : nullptr);
    if (plan.status == PathStatus::startOffMesh) return {};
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
    return !mesh_ || isInSight(data(), doors_, from, to, lengthOf(sideReach) + surface().tolerance);
}

WITS_DETAIL_ONCE std::optional<std::uint32_t>
MeshNavigator::doorAt(const SurfacePoint& point) const {
    if (!mesh_) return std::nullopt;
    const detail::nav::Located located = detail::nav::locate(data(), point);
    if (!located.found() || located.aside > surface().tolerance) return std::nullopt;
    const std::uint32_t door = detail::nav::doorOf(surface().terrainAt(located.place));
    return door == noDoor ? std::nullopt : std::optional(door);
}

WITS_DETAIL_ONCE const detail::nav::Surface& MeshNavigator::surface() const {
    return data().surface;
}

WITS_DETAIL_ONCE SurfaceMove MeshNavigator::moveAlong(const SurfacePoint& from, const glm::vec3& to,
                                                      int turnLimit) const {
    namespace nav = detail::nav;
    const nav::Located start = nav::locate(data(), from);
    if (!start.found()) return {from};
    const nav::Access access(doors_, surface().terrainAt(start.place));
    return nav::moveAlong(surface(), access, start.place,
                          nav::isInWorld(to) ? nav::pointOf(to) : start.place.at, turnLimit);
}

} // namespace wits::inline WITS_AXES
