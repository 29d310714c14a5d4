#pragma once

#include <wits/nav/detail/itinerary.hpp>
#include <wits/nav/path_finder.hpp>

namespace wits::inline WITS_AXES {

WITS_DETAIL_ONCE PathFinder::PathFinder(NavMesh mesh)
    : mesh_(std::move(mesh)), planner_(detail::nav::Planner{*mesh_.data_}) {}

WITS_DETAIL_ONCE Path PathFinder::find(const glm::vec3& from, const glm::vec3& to,
                                       const PathOptions& options) {
    Path path;
    fill(path, {.from = {from}, .to = to, .options = options});
    return path;
}

WITS_DETAIL_ONCE void PathFinder::find(const glm::vec3& from, const glm::vec3& to, Path& path,
                                       const PathOptions& options) {
    constexpr std::size_t room = 1024;
    const detail::nav::MeshData& mesh = *mesh_.data_;
    path.corners.reserve(lesser(mesh.pivots.all.size() + 2, room));
    path.crossings.reserve(lesser(4 * (mesh.doorCount + mesh.links.size()), room));
    fill(path, {.from = {from}, .to = to, .options = options});
}

WITS_DETAIL_ONCE void PathFinder::fill(Path& path, const RouteRequest& request) {
    const detail::nav::MeshData& mesh = *mesh_.data_;
    const detail::nav::Plan plan = planner_->plan(mesh, doors_, request, nullptr);
    path.status = plan.status;
    path.corners.clear();
    path.crossings.clear();
    path.length = 0.f;
    if (plan.status == PathStatus::startOffMesh) return;
    path.length = static_cast<float>(detail::nav::lengthOf(plan));
    path.corners.reserve(plan.stops.size() + 2);
    path.corners.push_back(mesh.surface.positionAt(plan.start));
    detail::nav::Itinerary(mesh, plan, [&](const Corner& corner) {
        if (corner.kind != CornerKind::turn) path.crossings.push_back(corner);
        if (corner.kind != CornerKind::doorEntry && corner.kind != CornerKind::doorExit) {
            path.corners.push_back(corner.position);
        }
        return true;
    }).spell();
}

} // namespace wits::inline WITS_AXES
