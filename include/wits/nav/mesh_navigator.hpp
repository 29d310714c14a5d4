#pragma once

#include <wits/nav/detail/itinerary.hpp>
#include <wits/nav/nav_mesh.hpp>

namespace wits::inline WITS_AXES {

/// The Navigator of a NavMesh; without one, it is OpenGround. Each thread needs its own. No query
/// allocates, and none depends on those before it.
class MeshNavigator {
public:
    /// Open ground, or with a mesh, all the working memory that its queries need.
    MeshNavigator() = default;

    explicit MeshNavigator(const NavMesh& mesh)
        : mesh_(mesh), planner_(data()), shared_(data()), surroundings_(mesh.polygonCount()) {}

    /// Keeps a view of the doors' states, by id. Doors beyond its end are open.
    void setDoors(std::span<const DoorState> doors) { doors_ = doors; }

    /// Null on open ground.
    const NavMesh* mesh() const { return mesh_ ? &*mesh_ : nullptr; }

    /// The nearest point of the surface within `radius`, which also gives the floor's height.
    std::optional<SurfacePoint> nearest(const SurfacePoint& point, float radius) const {
        if (!mesh_) return OpenGround::nearest(point, radius);
        const double reach = lengthOf(radius) + surface().tolerance;
        const detail::nav::Located located = detail::nav::locate(data(), point, 2.0 * reach);
        if (!located.found() || located.euclideanGap() > reach) return std::nullopt;
        return surfacePointAt(surface(), located.place);
    }

    /// Walks toward `to` as seen from above, sliding along walls and shut doors.
    SurfaceMove slide(const SurfacePoint& from, const glm::vec3& to) const {
        constexpr int turnLimit = 8;
        return mesh_ ? moveAlong(from, to, turnLimit) : OpenGround::slide(from, to);
    }

    /// The same, but it stops at the first.
    SurfaceMove raycast(const SurfacePoint& from, const glm::vec3& to) const {
        return mesh_ ? moveAlong(from, to, 0) : OpenGround::raycast(from, to);
    }

    /// A point within `radius` that can be walked to without leaving that circle, evenly spread.
    std::optional<SurfacePoint> randomPoint(const SurfacePoint& centre, float radius,
                                            Random& random, const PathOptions& options = {}) {
        if (!mesh_) return OpenGround::randomPoint(centre, radius, random);
        const std::optional<SurfacePoint> start = nearest(centre, radius);
        if (!start) return std::nullopt;
        const detail::nav::Located located = detail::nav::locate(data(), centre);
        const detail::nav::Access access(doors_, options, surface().terrainAt(located.place),
                                         surface().areas);
        const std::optional<detail::nav::Place> place = surroundings_.randomPlace(
            surface(), access, located.place, centre.position, lengthOf(radius), random);
        return place ? surfacePointAt(surface(), *place) : start;
    }

    /// Writes the nearest walls and shut doors that face a point, nearest first; returns how many.
    std::size_t wallsNear(const SurfacePoint& point, float radius, std::span<WallSegment> walls) {
        if (!mesh_) return 0;
        const detail::nav::Located located = detail::nav::locate(data(), point);
        if (!located.found()) return 0;
        const detail::nav::Access access(doors_, surface().terrainAt(located.place));
        return surroundings_.walls(surface(), access, located.place, lengthOf(radius), walls);
    }

    /// Writes the first corners of the shortest way, after its start.
    Route route(const RouteRequest& request, std::span<Corner> corners) {
        if (!mesh_) return OpenGround::route(request, corners);
        const detail::nav::Plan plan =
            planner_.plan(data(), doors_, request, request.targetId ? &shared_ : nullptr);
        if (plan.status == PathStatus::startOffMesh) return {};
        Route result{.status = plan.status,
                     .length = static_cast<float>(detail::nav::lengthOf(data(), plan)),
                     .end = surface().positionAt(plan.end)};
        detail::nav::Itinerary(data(), plan, [&](const Corner& corner) {
            result.truncated = result.cornerCount == corners.size();
            if (!result.truncated) corners[result.cornerCount++] = corner;
            return !result.truncated;
        }).spell();
        return result;
    }

    /// Whether no wall, shut door or floor stands between two points above the surface. Every
    /// border of the mesh counts as a wall. Each point must be within `sideReach` of a floor.
    bool lineOfSight(const glm::vec3& from, const glm::vec3& to, float sideReach = 0.5f) const {
        return !mesh_ ||
               isInSight(data(), doors_, from, to, lengthOf(sideReach) + surface().tolerance);
    }

    /// The door whose doorway a point stands in, if any.
    std::optional<std::uint32_t> doorAt(const SurfacePoint& point) const {
        if (!mesh_) return std::nullopt;
        const detail::nav::Located located = detail::nav::locate(data(), point);
        if (!located.found() || located.aside > surface().tolerance) return std::nullopt;
        const std::uint32_t door = detail::nav::doorOf(surface().terrainAt(located.place));
        return door == noDoor ? std::nullopt : std::optional(door);
    }

private:
    /// A caller's length, made safe: infinity means any distance.
    static double lengthOf(float length) {
        return isFinite(length) ? static_cast<double>(clamped(length, 0.f, 1e15f)) : 1e15;
    }

    const detail::nav::MeshData& data() const { return *mesh_->data_; }
    const detail::nav::Surface& surface() const { return data().surface; }

    SurfaceMove moveAlong(const SurfacePoint& from, const glm::vec3& to, int turnLimit) const {
        namespace nav = detail::nav;
        const nav::Located start = nav::locate(data(), from);
        if (!start.found()) return {from};
        const nav::Access access(doors_, surface().terrainAt(start.place));
        return nav::moveAlong(surface(), access, start.place,
                              nav::isInWorld(to) ? nav::pointOf(to) : start.place.at, turnLimit);
    }

    std::optional<NavMesh> mesh_;
    std::span<const DoorState> doors_{};
    detail::nav::Planner planner_;
    detail::nav::SharedSearches shared_;
    detail::nav::Surroundings surroundings_;
};

static_assert(Navigator<MeshNavigator> && Navigator<OpenGround>);

} // namespace wits::inline WITS_AXES
