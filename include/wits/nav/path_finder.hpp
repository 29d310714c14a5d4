#pragma once

#include <wits/nav/detail/itinerary.hpp>
#include <wits/nav/nav_mesh.hpp>

namespace wits::inline WITS_AXES {

/// A whole way from one point to another.
struct Path {
    PathStatus status = PathStatus::startOffMesh; ///< whether it reaches the goal
    std::vector<glm::vec3> corners{};             ///< both ends, every bend, and the ends of links
    float length = 0.f;                           ///< m, as seen from above
    std::vector<Corner> crossings{}; ///< where it enters and leaves doors and links, in order
};

/// Finds shortest paths on a mesh. It holds the working memory, so each thread needs its own; what
/// it has answered before never changes an answer.
class PathFinder {
public:
    /// Makes all the working memory that searches on this mesh need.
    explicit PathFinder(NavMesh mesh) : mesh_(std::move(mesh)), planner_(*mesh_.data_) {}

    /// Keeps a view of the doors' states, by id. Doors beyond its end are open.
    void setDoors(std::span<const DoorState> doors) { doors_ = doors; }

    /// The shortest path, or the way to the nearest reachable point with a status that says why.
    Path find(const glm::vec3& from, const glm::vec3& to, const PathOptions& options = {}) {
        Path path;
        fill(path, {.from = {from}, .to = to, .options = options});
        return path;
    }

    /// The same, into a Path that is used again. Only its first use allocates, and one that has
    /// more than 1,024 corners or crossings.
    void find(const glm::vec3& from, const glm::vec3& to, Path& path,
              const PathOptions& options = {}) {
        constexpr std::size_t room = 1024;
        const detail::nav::MeshData& mesh = *mesh_.data_;
        path.corners.reserve(lesser(mesh.pivots.all.size() + 2, room));
        path.crossings.reserve(lesser(4 * (mesh.doorCount + mesh.links.size()), room));
        fill(path, {.from = {from}, .to = to, .options = options});
    }

    /// The mesh that it searches.
    const NavMesh& mesh() const { return mesh_; }

private:
    void fill(Path& path, const RouteRequest& request) {
        const detail::nav::MeshData& mesh = *mesh_.data_;
        const detail::nav::Plan plan = planner_.plan(mesh, doors_, request, nullptr);
        path.status = plan.status;
        path.corners.clear();
        path.crossings.clear();
        path.length = 0.f;
        if (plan.status == PathStatus::startOffMesh) return;
        path.length = static_cast<float>(detail::nav::lengthOf(mesh, plan));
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

    NavMesh mesh_;
    std::span<const DoorState> doors_{};
    detail::nav::Planner planner_;
};

} // namespace wits::inline WITS_AXES
