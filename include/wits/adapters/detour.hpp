#pragma once

#include <wits/adapters/detail/detour_filter.hpp>
#include <wits/core/result.hpp>

#include <memory>
#include <vector>

namespace wits::inline WITS_AXES {

/// How a Detour mesh lies in the host's world, and how far to search it.
struct DetourOptions {
    /// Detour's x and z axes in the host's world, level and of unit length; its y is up.
    glm::vec3 xAxis{1.f, 0.f, 0.f};
    glm::vec3 zAxis = fromGround<float>({0.f, detail::isYUp ? 1.f : -1.f}); ///< see `xAxis`
    int searchNodes = 65'535; ///< up to 65,535; a search that needs more ends as `outOfWork`
};

/// A Navigator over the host's dtNavMesh, which must outlive it. Make one for each thread, and
/// link with Detour. It knows no doors, and its routes are Detour's, so not always the shortest.
/// It needs stock Detour: the signatures of Unreal's fork differ.
class DetourNavigator {
public:
    /// Which polygons may be walked and what they cost. The host may change it between ticks.
    dtQueryFilter filter;

    /// Fails if the options are out of range or memory runs out.
    static Result<DetourNavigator> fromMesh(const dtNavMesh& mesh,
                                            const DetourOptions& options = {}) {
        if (options.searchNodes < 4 || options.searchNodes > 65'535) {
            return Error{"searchNodes must be from 4 to 65,535"};
        }
        const float volume = dot(cross(options.xAxis, options.zAxis), upAxis());
        const float error = std::abs(std::abs(volume) - 1) + std::abs(length(options.xAxis) - 1) +
                            std::abs(length(options.zAxis) - 1);
        if (!isFinite(error) || error > 1e-4f) {
            return Error{"xAxis and zAxis must be level, of unit length and at right angles"};
        }
        DetourNavigator navigator{options};
        if (!navigator.query_ ||
            dtStatusFailed(navigator.query_->init(&mesh, options.searchNodes))) {
            return Error{"Detour could not allocate a query"};
        }
        navigator.noticeChanges();
        return navigator;
    }

    /// Uses a filter of the host's own class in place of `filter`, until it is called with null.
    /// Detour calls overridden functions only if it was built with DT_VIRTUAL_QUERYFILTER.
    void useFilter(const dtQueryFilter* own) { ownFilter_ = own; }

    /// Call it between frames, after tiles may have been added, removed or rebuilt. It looks once
    /// at each tile slot, and if any differs, walkers check their routes.
    void noticeChanges() {
        std::uint64_t digest = 0;
        for (int i = 0; i < mesh().getMaxTiles(); ++i) {
            const dtMeshTile* tile = mesh().getTile(i);
            if (tile->header != nullptr) digest += Random{mesh().getTileRef(tile)}.next();
        }
        revision_ = static_cast<std::uint32_t>(digest);
    }

    /// Differs once `noticeChanges` has found other tiles.
    std::uint32_t revision() const { return revision_; }

    /// For a point that has no surface near it, with the hint from where it last had. If its tile
    /// has been rebuilt without that ground, an obstacle is taken to stand there.
    NoGround whyNoGround(const SurfacePoint& point) const {
        const detail::DetourPoint at = toDetour(point);
        if (at.polygon == 0 || mesh().isValidPolyRef(at.polygon)) return NoGround::astray;
        return surface().tileNear(at.position, 0) != nullptr ? NoGround::covered
                                                             : NoGround::unloaded;
    }

    /// The nearest point of the surface within `radius`.
    std::optional<SurfacePoint> nearest(const SurfacePoint& point, float radius) const {
        const auto found = surface().locate(toDetour(point), radius, radius);
        if (!found || distance(toHost(found->position), point.position) > radius) return {};
        return toHost(*found);
    }

    /// Walks toward `to`, sliding along walls.
    SurfaceMove slide(const SurfacePoint& from, const glm::vec3& to) const {
        const auto start = footing(from);
        if (!start || !isFinite(to)) return {from, true};
        const glm::vec3 goal = toDetour(to);
        const detail::DetourPoint end = surface().slide(*start, goal);
        return moveTo(end, end.position - goal);
    }

    /// The same, but it stops at the first wall.
    SurfaceMove raycast(const SurfacePoint& from, const glm::vec3& to) {
        const auto start = footing(from);
        if (!start || !isFinite(to)) return {from, true};
        glm::vec3 normal{0.f};
        const detail::DetourPoint end = surface().raycast(*start, toDetour(to), corridor_, normal);
        return moveTo(end, normal);
    }

    /// Draws points until one can be walked to. Detour's own would ignore the radius.
    std::optional<SurfacePoint> randomPoint(const SurfacePoint& centre, float radius,
                                            Random& random, const PathOptions& options = {}) {
        const auto start =
            surface().locate(toDetour(centre), options.sideReach, options.heightReach);
        if (!start) return std::nullopt;
        glm::vec3 drawn = centre.position;
        for (int attempt = 0; attempt < 32; ++attempt) {
            drawn = centre.position + detail::randomInDisc(radius, random);
            const auto goal = surface().locate({toDetour(drawn)}, 0.f, radius);
            if (goal && search(*start, *goal, options).status == PathStatus::complete) {
                return toHost(*goal);
            }
        }
        return raycast(toHost(*start), drawn).end;
    }

    /// Writes the nearest walls, nearest first, and returns how many.
    std::size_t wallsNear(const SurfacePoint& point, float radius,
                          std::span<WallSegment> walls) const {
        const auto centre = footing(point);
        if (!centre) return 0;
        const auto gapTo = [&](const WallSegment& wall) {
            const glm::vec3 along = flattened(wall.to - wall.from);
            const glm::vec3 offset = flattened(point.position - wall.from);
            const float share = dot(offset, along) / greater(lengthSquared(along), 1e-20f);
            return distance(offset, along * clamped(share, 0.f, 1.f));
        };
        std::size_t count = 0;
        surface().forEachWall(*centre, radius, [&](auto from, auto to, auto normal) {
            WallSegment wall{toHost(from), toHost(to), withLength(toHost(normal), 1.f)};
            if (gapTo(wall) > radius) return;
            for (WallSegment& kept : walls.first(count)) {
                if (gapTo(wall) < gapTo(kept)) std::swap(wall, kept);
            }
            if (count < walls.size()) walls[count++] = wall;
        });
        return count;
    }

    /// An off-mesh connection comes as a jump, with its user id.
    Route route(const RouteRequest& request, std::span<Corner> corners) {
        const float side = request.options.sideReach;
        const float height = request.options.heightReach;
        const auto start = surface().locate(toDetour(request.from), side, height);
        if (!start || !isFinite(request.to)) return {};
        const detail::DetourPoint wanted{toDetour(request.to)};
        std::optional<detail::DetourPoint> goal = surface().locate(wanted, side, height);
        const bool isOnMesh = goal.has_value();
        const float farthest = distance(start->position, wanted.position);
        for (float share = 1.f / 64; !goal && share <= 1.f; share *= 4) {
            goal = surface().locate(wanted, farthest * share, farthest * share);
        }
        Corridor corridor = search(*start, goal.value_or(*start), request.options);
        if (!isOnMesh) corridor.status = PathStatus::goalOffMesh;
        return pullTaut(start->position, corridor, corners);
    }

private:
    /// The first `size` polygons of `corridor_`.
    struct Corridor {
        PathStatus status = PathStatus::complete;
        std::size_t size = 0;
        glm::vec3 end{0.f};
    };

    static constexpr std::size_t mostCorners = 2048; // the rest of a route is measured straight

    explicit DetourNavigator(const DetourOptions& options)
        : options_(options), corridor_(static_cast<std::size_t>(options.searchNodes)) {}

    const dtNavMesh& mesh() const { return *query_->getAttachedNavMesh(); }
    const dtQueryFilter& hostsFilter() const {
        return ownFilter_ != nullptr ? *ownFilter_ : filter;
    }
    detail::DetourSurface surface() const { return {*query_, hostsFilter()}; }

    glm::vec3 toDetour(const glm::vec3& v) const {
        return {dot(v, options_.xAxis), heightOf(v), dot(v, options_.zAxis)};
    }

    detail::DetourPoint toDetour(const SurfacePoint& point) const {
        return {toDetour(point.position), static_cast<dtPolyRef>(point.polygon)};
    }

    glm::vec3 toHost(const glm::vec3& v) const {
        return withHeight(options_.xAxis * v.x + options_.zAxis * v.z, v.y);
    }

    SurfacePoint toHost(const detail::DetourPoint& point) const {
        return {toHost(point.position), point.polygon};
    }

    SurfaceMove moveTo(const detail::DetourPoint& end, const glm::vec3& awayFromWall) const {
        const glm::vec3 normal = withLength(flattened(toHost(awayFromWall)), 1.f);
        return {toHost(end), lengthSquared(normal) > 0.f, normal};
    }

    /// For a point that should be on the surface already, give or take the mesh's own agent size.
    std::optional<detail::DetourPoint> footing(const SurfacePoint& point) const {
        const detail::DetourPoint at = toDetour(point);
        const dtMeshTile* tile = mesh().isValidPolyRef(at.polygon)
                                     ? surface().polygonOf(at.polygon).tile
                                     : surface().tileNear(at.position, 1);
        if (tile == nullptr) return std::nullopt;
        const float height = tile->header->walkableHeight / 2;
        return surface().locate(at, height / 2, height);
    }

    Corridor search(const detail::DetourPoint& start, const detail::DetourPoint& goal,
                    const PathOptions& options) {
        const detail::PricedFilter priced{hostsFilter(), options};
        query_->initSlicedFindPath(start.polygon, goal.polygon, &start.position.x, &goal.position.x,
                                   &priced);
        const std::uint32_t work = options.workLimit == 0 ? ~0U : options.workLimit;
        const dtStatus status =
            query_->updateSlicedFindPath(static_cast<int>(lesser(work, 1U << 30U)), nullptr);
        int count = 0;
        corridor_[0] = start.polygon;
        query_->finalizeSlicedFindPath(corridor_.data(), &count, options_.searchNodes);

        Corridor found{.size = static_cast<std::size_t>(greater(count, 1))};
        if (corridor_[found.size - 1] != goal.polygon) {
            const bool ranOut =
                dtStatusInProgress(status) || dtStatusDetail(status, DT_OUT_OF_NODES);
            found.status = ranOut ? PathStatus::outOfWork : PathStatus::partial;
        }
        cutAtBarrier(found, options);
        found.end = surface().closestOn(corridor_[found.size - 1], goal.position).position;
        return found;
    }

    void cutAtBarrier(Corridor& corridor, const PathOptions& options) const {
        const auto areaAt = [&](std::size_t i) {
            return surface().polygonOf(corridor_[i]).poly->getArea();
        };
        for (std::size_t i = 1; i < corridor.size; ++i) {
            const bool entersAvoided =
                areaAt(i) != areaAt(i - 1) && detail::avoids(options, areaAt(i));
            if (entersAvoided || (!options.usesLinks && surface().isLink(corridor_[i]))) {
                corridor = {PathStatus::barred, i};
            }
        }
        while (corridor.size > 1 && surface().isLink(corridor_[corridor.size - 1])) --corridor.size;
    }

    /// Pulls each stretch between links by itself: Detour drops a link that starts where it stands.
    Route pullTaut(glm::vec3 from, const Corridor& corridor, std::span<Corner> corners) {
        Route route{.status = corridor.status, .end = toHost(corridor.end)};
        glm::vec3 last = toHost(from);
        const auto add = [&](const Corner& corner) {
            route.length += length(flattened(corner.position - last));
            last = corner.position;
            if (route.cornerCount < corners.size()) corners[route.cornerCount++] = corner;
            else route.truncated = true;
        };
        std::size_t first = 0;
        for (std::size_t i = 1; i < corridor.size; ++i) {
            const dtOffMeshConnection* link = mesh().getOffMeshConnectionByRef(corridor_[i]);
            if (link == nullptr) continue;
            glm::vec3 start{0.f};
            glm::vec3 end{0.f};
            mesh().getOffMeshConnectionPolyEndPoints(corridor_[i - 1], corridor_[i], &start.x,
                                                     &end.x);
            addTurns(from, start, {&corridor_[first], i - first}, add);
            add({toHost(start), link->userId, CornerKind::linkStart});
            add({toHost(end), link->userId, CornerKind::linkEnd});
            from = end;
            first = i + 1;
        }
        addTurns(from, corridor.end, {&corridor_[first], corridor.size - first}, add);
        add({route.end});
        return route;
    }

    void addTurns(const glm::vec3& from, const glm::vec3& to, std::span<const dtPolyRef> polygons,
                  auto&& add) {
        int count = 0;
        query_->findStraightPath(&from.x, &to.x, polygons.data(), static_cast<int>(polygons.size()),
                                 points_.data(), nullptr, nullptr, &count,
                                 static_cast<int>(mostCorners));
        for (std::size_t i = 1; i + 1 < static_cast<std::size_t>(count); ++i) {
            add(Corner{toHost(detail::DetourSurface::vectorAt(&points_[3 * i]))});
        }
    }

    DetourOptions options_;
    const dtQueryFilter* ownFilter_ = nullptr;
    std::uint32_t revision_ = 0;
    std::unique_ptr<dtNavMeshQuery, void (*)(dtNavMeshQuery*)> query_{dtAllocNavMeshQuery(),
                                                                      dtFreeNavMeshQuery};
    std::vector<dtPolyRef> corridor_;
    std::vector<float> points_ = std::vector<float>(3 * mostCorners);
};

static_assert(Navigator<DetourNavigator>);

} // namespace wits::inline WITS_AXES
