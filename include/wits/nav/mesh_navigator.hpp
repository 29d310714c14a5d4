#pragma once

#include <wits/core/detail/boxed.hpp>
#include <wits/nav/nav_mesh.hpp>

namespace wits::inline WITS_AXES {

namespace detail::nav {
struct Surface;
}

/// The Navigator of a NavMesh; without one, it is OpenGround. Each thread needs its own. No query
/// allocates, and none depends on those before it.
class MeshNavigator {
public:
    /// Open ground, or with a mesh, all the working memory that its queries need.
    MeshNavigator() = default;

    explicit MeshNavigator(const NavMesh& mesh);

    /// Keeps a view of the doors' states, by id. Doors beyond its end are open.
    void setDoors(std::span<const DoorState> doors) { doors_ = doors; }

    /// Null on open ground.
    const NavMesh* mesh() const { return mesh_ ? &*mesh_ : nullptr; }

    /// The nearest point of the surface within `radius`, which also gives the floor's height.
    std::optional<SurfacePoint> nearest(const SurfacePoint& point, float radius) const;

    /// Walks toward `to` as seen from above, sliding along walls and shut doors.
    SurfaceMove slide(const SurfacePoint& from, const glm::vec3& to) const;

    /// The same, but it stops at the first.
    SurfaceMove raycast(const SurfacePoint& from, const glm::vec3& to) const;

    /// A point within `radius` that can be walked to without leaving that circle, evenly spread.
    std::optional<SurfacePoint> randomPoint(const SurfacePoint& centre, float radius,
                                            Random& random, const PathOptions& options = {});

    /// Writes the nearest walls and shut doors that face a point, nearest first; returns how many.
    std::size_t wallsNear(const SurfacePoint& point, float radius, std::span<WallSegment> walls);

    /// Writes the first corners of the shortest way, after its start.
    Route route(const RouteRequest& request, std::span<Corner> corners);

    /// Whether no wall, shut door or floor stands between two points above the surface. Every
    /// border of the mesh counts as a wall. Each point must be within `sideReach` of a floor.
    bool lineOfSight(const glm::vec3& from, const glm::vec3& to, float sideReach = 0.5f) const;

    /// The door whose doorway a point stands in, if any.
    std::optional<std::uint32_t> doorAt(const SurfacePoint& point) const;

private:
    struct Workspace;

    /// A caller's length, made safe: infinity means any distance.
    static double lengthOf(float length) {
        return isFinite(length) ? static_cast<double>(clamped(length, 0.f, 1e15f)) : 1e15;
    }

    const detail::nav::MeshData& data() const { return *mesh_->data_; }
    const detail::nav::Surface& surface() const;

    SurfaceMove moveAlong(const SurfacePoint& from, const glm::vec3& to, int turnLimit) const;

    std::optional<NavMesh> mesh_;
    std::span<const DoorState> doors_{};
    detail::Boxed<Workspace> work_;
};

static_assert(Navigator<MeshNavigator> && Navigator<OpenGround>);

} // namespace wits::inline WITS_AXES

#ifndef WITS_COMPILED
#include <wits/nav/detail/mesh_navigator_impl.hpp>
#endif
