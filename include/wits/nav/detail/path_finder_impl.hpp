#pragma once

#include <wits/nav/detail/costs/cheap_ways.hpp>
#include <wits/nav/detail/overlay/blocked_planner.hpp>
#include <wits/nav/path_finder.hpp>

namespace wits::inline WITS_AXES {

/// The working memory of its searches.
struct PathFinder::Workspace {
    detail::nav::Planner planner;
    detail::nav::CheapWays cheap;
    detail::nav::BlockedPlanner blocked{};
};

WITS_DETAIL_ONCE PathFinder::PathFinder(NavMesh mesh)
    : mesh_(std::move(mesh)),
      work_(Workspace{detail::nav::Planner{*mesh_.data_}, detail::nav::CheapWays{*mesh_.data_}}) {}

WITS_DETAIL_ONCE void PathFinder::setBlockers(const BlockerMap& blockers) {
    WITS_ASSERT(blockers.mesh().data_ == mesh_.data_, "wits: these blockers lie on another mesh");
    blockers_ = &blockers;
    if (blockers.overlay() != nullptr) work_->blocked.makeRoom(*mesh_.data_, *blockers.overlay());
}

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
    path.corners.reserve(room);
    path.crossings.reserve(lesser(4 * (mesh.doorCount + mesh.links.size()), room));
    fill(path, {.from = {from}, .to = to, .options = options});
}

WITS_DETAIL_ONCE void PathFinder::fill(Path& path, const RouteRequest& request) {
    const detail::nav::MeshData& mesh = *mesh_.data_;
    const detail::nav::Overlay* overlay = blockers_ != nullptr ? blockers_->overlay() : nullptr;
    detail::nav::Plan plan =
        overlay != nullptr
            ? work_->blocked.plan(mesh, *overlay, doors_, request, work_->planner, nullptr)
            : work_->planner.plan(mesh, doors_, request, nullptr);
    work_->cheap.improve(mesh, overlay, request.options.workLimit, plan);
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
