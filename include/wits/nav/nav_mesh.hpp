#pragma once

#include <wits/core/detail/compiled.hpp>
#include <wits/core/detail/function_view.hpp>
#include <wits/core/result.hpp>
#include <wits/nav/mesh_options.hpp>
#include <wits/nav/navigator.hpp>

#include <memory>

namespace wits::inline WITS_AXES {

namespace detail::nav {

struct MeshData;
} // namespace detail::nav

/// The ground that walkers may stand on. It never changes once built, and copies share it, so any
/// number of threads may use one.
class NavMesh {
public:
    /// From three indices to a triangle, as a tool exported them: in any winding, welded or not.
    static Result<NavMesh> fromTriangles(std::span<const glm::vec3> vertices,
                                         std::span<const std::uint32_t> indices,
                                         const MeshOptions& options = {});

    /// From a tile map at height 0. `isFree(x, z)` is asked once for each cell, which spans from x
    /// to x + 1 cells on the first ground axis and from z to z + 1 on the second.
    template <std::invocable<int, int> IsFree>
    static Result<NavMesh> fromGrid(std::integral auto width, std::integral auto height,
                                    IsFree&& isFree, const GridOptions& grid = {},
                                    const MeshOptions& options = {}) {
        const auto test = [&](int x, int z) { return static_cast<bool>(isFree(x, z)); };
        return fromCells(static_cast<std::int64_t>(width), static_cast<std::int64_t>(height), test,
                         grid, options);
    }

    /// The same level for a walker that is this much wider in radius. Doors and links keep their
    /// ids; one that it is too wide for leads nowhere.
    Result<NavMesh> shrunkBy(float metres) const;

    /// What building it had to mend.
    const BuildReport& report() const;

    /// The radius of the walker that it was built for, in metres.
    float agentRadius() const;

    /// How many doors there are: one more than the highest id.
    std::size_t doorCount() const;

    /// The doors that were given as doorways, by id.
    std::span<const Doorway> doorways() const;

    /// The links by id, with their ends moved onto the surface.
    std::span<const Link> links() const;

    /// How many flat convex polygons the surface was merged into.
    std::size_t polygonCount() const;

    /// The outline of one of them, for drawing.
    std::vector<glm::vec3> polygon(std::size_t index) const;

    /// The whole border of the surface, for drawing.
    std::vector<WallSegment> walls() const;

    /// The memory that it holds, in bytes.
    std::size_t memoryUsed() const;

private:
    friend class BlockerMap;
    friend class PathFinder;
    friend class MeshNavigator;

    explicit NavMesh(std::shared_ptr<const detail::nav::MeshData> data) : data_(std::move(data)) {}

    static Result<NavMesh> fromCells(std::int64_t width, std::int64_t height,
                                     detail::FunctionView<bool(int, int)> isFree,
                                     const GridOptions& grid, MeshOptions options);

    std::shared_ptr<const detail::nav::MeshData> data_;
};

} // namespace wits::inline WITS_AXES

#ifndef WITS_COMPILED
#include <wits/nav/detail/nav_mesh_impl.hpp>
#endif
