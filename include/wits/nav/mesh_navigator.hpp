#pragma once

#include <wits/nav/blocker_map.hpp>

namespace wits::inline WITS_AXES {

namespace detail::nav {
struct Located;
struct Surface;
}

namespace detail {
class SceneNavigator;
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

    /// Keeps a view of blockers on the same mesh, and makes the working memory that they need. Call
    /// it again after each `update`, or the next query may allocate.
    void setBlockers(const BlockerMap& blockers);

    /// Takes another mesh, between frames, and so knows whose ground has been unloaded. It keeps
    /// its view of the doors, but needs blockers on the new mesh.
    void setMesh(const NavMesh& mesh);

    /// Changes when the mesh or the blockers do. The same ground always gives the same number.
    std::uint32_t revision() const {
        return meshDigest_ +
               static_cast<std::uint32_t>(blockers_ != nullptr ? blockers_->digest() : 0);
    }

    /// For a point that has no surface near it, with the hint from where it last had.
    NoGround whyNoGround(const SurfacePoint& point) const;

    /// Null on open ground.
    const NavMesh* mesh() const { return mesh_ ? &*mesh_ : nullptr; }

    /// The nearest point of the surface within `radius`, which also gives the floor's height.
    std::optional<SurfacePoint> nearest(const SurfacePoint& point, float radius) const;

    /// Walks toward `to` as seen from above, sliding along walls, shut doors and blockers.
    SurfaceMove slide(const SurfacePoint& from, const glm::vec3& to) const;

    /// The same, but it stops at the first.
    SurfaceMove raycast(const SurfacePoint& from, const glm::vec3& to) const;

    /// A point within `radius` that can be walked to without leaving that circle, evenly spread.
    std::optional<SurfacePoint> randomPoint(const SurfacePoint& centre, float radius,
                                            Random& random, const PathOptions& options = {});

    /// Writes the nearest walls, shut doors and sides of blockers that face a point, nearest
    /// first; returns how many.
    std::size_t wallsNear(const SurfacePoint& point, float radius, std::span<WallSegment> walls);

    /// Writes the first corners of the shortest way, after its start.
    Route route(const RouteRequest& request, std::span<Corner> corners);

    /// Whether no wall, shut door, blocker or floor stands between two points above the surface.
    /// Every border of the mesh counts as a wall. Each point must be within `sideReach` of a floor.
    bool lineOfSight(const glm::vec3& from, const glm::vec3& to, float sideReach = 0.5f) const;

    /// The door whose doorway a point stands in, if any.
    std::optional<std::uint32_t> doorAt(const SurfacePoint& point) const;

private:
    friend detail::SceneNavigator;
    struct Workspace;

    /// A caller's length, made safe: infinity means any distance.
    static double lengthOf(float length) {
        return isFinite(length) ? static_cast<double>(clamped(length, 0.f, 1e15f)) : 1e15;
    }

    const detail::nav::MeshData& data() const { return *mesh_->data_; }
    const detail::nav::Surface& surface() const;
    bool isOn(const NavMesh& mesh) const { return mesh_ && mesh_->data_ == mesh.data_; }

    const detail::nav::Overlay* overlay() const {
        return blockers_ != nullptr ? blockers_->overlay() : nullptr;
    }

    /// A hint holds the polygon in its lower half, and in its upper how many swaps came before.
    SurfacePoint stamped(SurfacePoint point) const {
        point.polygon |= std::uint64_t{swaps_} << 32U;
        return point;
    }

    static SurfacePoint unstamped(const SurfacePoint& point) {
        return {point.position, point.polygon & 0xffffffffU};
    }

    /// The end of a move that stays well inside the hinted polygon, on a mesh with no blockers.
    std::optional<SurfacePoint> stepWithinPolygon(const SurfacePoint& from,
                                                  const glm::vec3& to) const;

    /// Whether a whole circle does.
    bool isAmidPolygon(const SurfacePoint& point, float radius) const;

    /// The nearest place that no blocker covers, if the bare mesh has one with a gap under `limit`.
    detail::nav::Located locate(const SurfacePoint& point, double limit = 1e30) const;

    SurfaceMove moveAlong(const SurfacePoint& from, const glm::vec3& to, int turnLimit) const;
    bool isClear(const glm::vec3& from, const glm::vec3& to, float sideReach) const;
    Route routeOnMesh(const RouteRequest& request, std::span<Corner> corners);
    std::optional<SurfacePoint> randomPointOnMesh(const SurfacePoint& centre, float radius,
                                                  Random& random, const PathOptions& options);

    std::optional<NavMesh> mesh_;
    std::span<const DoorState> doors_{};
    const BlockerMap* blockers_ = nullptr;
    detail::Boxed<Workspace> work_;
    std::uint32_t meshDigest_ = 0;
    std::uint32_t swaps_ = 0;
};

static_assert(Navigator<MeshNavigator> && Navigator<OpenGround>);

} // namespace wits::inline WITS_AXES

#ifndef WITS_COMPILED
#include <wits/nav/detail/mesh_navigator_impl.hpp>
#endif
