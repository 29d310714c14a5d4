#pragma once

#include <wits/nav/blocker_map.hpp>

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
    explicit PathFinder(NavMesh mesh);

    /// Keeps a view of the doors' states, by id. Doors beyond its end are open.
    void setDoors(std::span<const DoorState> doors) { doors_ = doors; }

    /// Keeps a view of blockers on the same mesh, and makes the working memory that they need. Call
    /// it again after each `update`, or the next query may allocate.
    void setBlockers(const BlockerMap& blockers);

    /// The shortest path, or the way to the nearest reachable point with a status that says why.
    Path find(const glm::vec3& from, const glm::vec3& to, const PathOptions& options = {});

    /// The same, into a Path that is used again. Only its first use allocates, and one that has
    /// more than 1,024 corners or crossings.
    void find(const glm::vec3& from, const glm::vec3& to, Path& path,
              const PathOptions& options = {});

    /// The mesh that it searches.
    const NavMesh& mesh() const { return mesh_; }

private:
    struct Workspace;

    void fill(Path& path, const RouteRequest& request);

    NavMesh mesh_;
    std::span<const DoorState> doors_{};
    const BlockerMap* blockers_ = nullptr;
    detail::Boxed<Workspace> work_;
};

} // namespace wits::inline WITS_AXES

#ifndef WITS_COMPILED
#include <wits/nav/detail/path_finder_impl.hpp>
#endif
