#pragma once

#include <wits/nav/detail/builder/build.hpp>
#include <wits/nav/detail/builder/grid.hpp>
#include <wits/nav/detail/surroundings.hpp>

#include <memory>

namespace wits::inline WITS_AXES {

/// The ground that walkers may stand on. It never changes once built, and copies share it, so any
/// number of threads may use one.
class NavMesh {
public:
    /// From three indices to a triangle, as a tool exported them: in any winding, welded or not.
    static Result<NavMesh> fromTriangles(std::span<const glm::vec3> vertices,
                                         std::span<const std::uint32_t> indices,
                                         const MeshOptions& options = {}) {
        namespace nav = detail::nav;
        Result<> checked = nav::checkTriangles(vertices, indices);
        if (checked) checked = nav::checkOptions(options, indices.size() / 3);
        if (!checked) return checked.error();
        BuildReport report;
        nav::Soup soup = nav::soupOf(vertices, indices, options, report);
        return fromSoup(std::move(soup), options, report);
    }

    /// From a tile map at height 0. `isFree(x, z)` is asked once for each cell, which spans from x
    /// to x + 1 cells on the first ground axis and from z to z + 1 on the second.
    template <std::invocable<int, int> IsFree>
    static Result<NavMesh> fromGrid(std::integral auto width, std::integral auto height,
                                    IsFree&& isFree, const GridOptions& grid = {},
                                    MeshOptions options = {}) {
        namespace nav = detail::nav;
        Result<> checked = nav::checkGrid(static_cast<std::int64_t>(width),
                                          static_cast<std::int64_t>(height), grid);
        if (checked) checked = nav::checkOptions(options, 0);
        if (!checked) return checked.error();
        Result<nav::Soup> soup = nav::GridCover(static_cast<nav::Index>(width),
                                                static_cast<nav::Index>(height), grid, isFree)
                                     .rectangles();
        if (!soup) return soup.error();
        if (options.weldDistance == 0.f) options.weldDistance = grid.cellSize * 1e-3f;
        return fromSoup(std::move(*soup), options, {});
    }

    /// What building it had to mend.
    const BuildReport& report() const { return data_->report; }

    /// How many doors there are: one more than the highest id.
    std::size_t doorCount() const { return data_->doorCount; }

    /// The doors that were given as doorways, by id.
    std::span<const Doorway> doorways() const { return data_->doorways; }

    /// The links by id, with their ends moved onto the surface.
    std::span<const Link> links() const { return data_->links; }

    /// How many convex polygons the surface was merged into.
    std::size_t polygonCount() const { return data_->surface.polygons.size(); }

    /// The outline of one of them, for drawing.
    std::vector<glm::vec3> polygon(std::size_t index) const {
        WITS_ASSERT(index < polygonCount(), "wits: no such polygon");
        const detail::nav::Polygon& shape = data_->surface.polygons[index];
        std::vector<glm::vec3> outline;
        for (detail::nav::Index edge = shape.first; edge < shape.end; ++edge) {
            outline.push_back(detail::nav::wallAt(data_->surface, edge).from);
        }
        return outline;
    }

    /// The whole border of the surface, for drawing.
    std::vector<WallSegment> walls() const {
        std::vector<WallSegment> segments;
        for (detail::nav::Index edge = 0; edge < data_->surface.edges.size(); ++edge) {
            if (data_->surface.edges[edge].twin != detail::nav::none) continue;
            segments.push_back(detail::nav::wallAt(data_->surface, edge));
        }
        return segments;
    }

    /// The memory that it holds, in bytes.
    std::size_t memoryUsed() const { return data_->bytes(); }

private:
    friend class PathFinder;
    friend class MeshNavigator;

    NavMesh() = default;

    static Result<NavMesh> fromSoup(detail::nav::Soup soup, const MeshOptions& options,
                                    const BuildReport& report) {
        auto data = std::make_shared<detail::nav::MeshData>();
        data->report = report;
        const detail::nav::Tolerances tolerances = detail::nav::tolerancesOf(soup, options);
        const Result<> built = detail::nav::build(std::move(soup), tolerances, options, *data);
        if (!built) return built.error();
        NavMesh mesh;
        mesh.data_ = std::move(data);
        return mesh;
    }

    std::shared_ptr<const detail::nav::MeshData> data_;
};

} // namespace wits::inline WITS_AXES
