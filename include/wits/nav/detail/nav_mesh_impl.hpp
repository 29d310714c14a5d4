#pragma once

#include <wits/nav/detail/builder/build.hpp>
#include <wits/nav/detail/builder/grid.hpp>
#include <wits/nav/detail/surroundings.hpp>
#include <wits/nav/nav_mesh.hpp>

namespace wits::inline WITS_AXES {

WITS_DETAIL_ONCE Result<NavMesh> NavMesh::fromTriangles(std::span<const glm::vec3> vertices,
                                                        std::span<const std::uint32_t> indices,
                                                        const MeshOptions& options) {
    namespace nav = detail::nav;
    Result<> checked = nav::checkTriangles(vertices, indices);
    if (checked) checked = nav::checkOptions(options, indices.size() / 3);
    if (!checked) return checked.error();
    BuildReport report;
    nav::Soup soup = nav::soupOf(vertices, indices, options, report);
    if (checked = nav::checkUpAxis(soup, report); !checked) return checked.error();
    return fromSoup(std::move(soup), options, report, 0.f);
}

WITS_DETAIL_ONCE Result<NavMesh> NavMesh::fromCells(std::int64_t width, std::int64_t height,
                                                    detail::nav::CellTest isFree,
                                                    const GridOptions& grid, MeshOptions options) {
    namespace nav = detail::nav;
    Result<> checked = nav::checkGrid(width, height, grid);
    if (checked) checked = nav::checkOptions(options, 0);
    if (!checked) return checked.error();
    Result<nav::Soup> soup = nav::GridCover(static_cast<nav::Index>(width),
                                            static_cast<nav::Index>(height), grid, isFree)
                                 .rectangles();
    if (!soup) return soup.error();
    if (options.weldDistance == 0.f) options.weldDistance = grid.cellSize * 1e-3f;
    options.agentRadius = 0.f;
    return fromSoup(std::move(*soup), options, {}, grid.agentRadius);
}

WITS_DETAIL_ONCE Result<NavMesh> NavMesh::fromSoup(detail::nav::Soup soup,
                                                   const MeshOptions& options,
                                                   const BuildReport& report, float squareRadius) {
    auto data = std::make_shared<detail::nav::MeshData>();
    data->report = report;
    data->squareRadius = squareRadius;
    data->roundRadius = options.agentRadius;
    const detail::nav::Tolerances tolerances = detail::nav::tolerancesOf(soup, options);
    const Result<> built = detail::nav::build(std::move(soup), tolerances, options, *data);
    if (!built) return built.error();
    NavMesh mesh;
    mesh.data_ = std::move(data);
    return mesh;
}

WITS_DETAIL_ONCE const BuildReport& NavMesh::report() const { return data_->report; }

WITS_DETAIL_ONCE float NavMesh::agentRadius() const {
    return data_->squareRadius + data_->roundRadius;
}

WITS_DETAIL_ONCE std::size_t NavMesh::doorCount() const { return data_->doorCount; }

WITS_DETAIL_ONCE std::span<const Doorway> NavMesh::doorways() const { return data_->doorways; }

WITS_DETAIL_ONCE std::span<const Link> NavMesh::links() const { return data_->links; }

WITS_DETAIL_ONCE std::size_t NavMesh::polygonCount() const {
    return data_->surface.polygons.size();
}

WITS_DETAIL_ONCE std::vector<glm::vec3> NavMesh::polygon(std::size_t index) const {
    WITS_ASSERT(index < polygonCount(), "wits: no such polygon");
    const detail::nav::Polygon& shape = data_->surface.polygons[index];
    std::vector<glm::vec3> outline;
    for (detail::nav::Index edge = shape.first; edge < shape.end; ++edge) {
        outline.push_back(detail::nav::wallAt(data_->surface, edge).from);
    }
    return outline;
}

WITS_DETAIL_ONCE std::vector<WallSegment> NavMesh::walls() const {
    std::vector<WallSegment> segments;
    for (detail::nav::Index edge = 0; edge < data_->surface.edges.size(); ++edge) {
        if (data_->surface.edges[edge].twin != detail::nav::none) continue;
        segments.push_back(detail::nav::wallAt(data_->surface, edge));
    }
    return segments;
}

WITS_DETAIL_ONCE std::size_t NavMesh::memoryUsed() const { return data_->bytes(); }

} // namespace wits::inline WITS_AXES
