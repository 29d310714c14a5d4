#pragma once

#include <wits/nav/detail/builder/grid.hpp>
#include <wits/nav/detail/builder/shrink.hpp>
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
    auto data = std::make_shared<nav::MeshData>();
    data->roundRadius = options.agentRadius;
    nav::Soup soup = nav::soupOf(vertices, indices, options, data->report);
    checked = nav::checkUpAxis(soup, data->report);
    if (checked) checked = nav::build(std::move(soup), nav::Faces::triangles, options, *data);
    if (!checked) return checked.error();
    return NavMesh{std::move(data)};
}

WITS_DETAIL_ONCE Result<NavMesh> NavMesh::fromCells(std::int64_t width, std::int64_t height,
                                                    detail::FunctionView<bool(int, int)> isFree,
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
    auto data = std::make_shared<nav::MeshData>();
    data->squareRadius = grid.agentRadius;
    checked = nav::build(std::move(*soup), nav::Faces::rectangles, options, *data);
    if (!checked) return checked.error();
    return NavMesh{std::move(data)};
}

WITS_DETAIL_ONCE Result<NavMesh> NavMesh::shrunkBy(float metres) const {
    if (!detail::nav::isLength(metres)) return Error{"a mesh can be shrunk by 0 to 1e9"};
    if (metres == 0.f) return *this;
    auto data = std::make_shared<detail::nav::MeshData>();
    if (const Result<> built = detail::nav::shrink(*data_, metres, *data); !built)
        return built.error();
    return NavMesh{std::move(data)};
}

WITS_DETAIL_ONCE const BuildReport& NavMesh::report() const { return data_->report; }

WITS_DETAIL_ONCE float NavMesh::agentRadius() const {
    return data_->squareRadius + data_->roundRadius;
}

WITS_DETAIL_ONCE std::size_t NavMesh::doorCount() const { return data_->doorCount; }

WITS_DETAIL_ONCE std::span<const Doorway> NavMesh::doorways() const { return data_->doorways; }

WITS_DETAIL_ONCE std::span<const Link> NavMesh::links() const { return data_->links; }

WITS_DETAIL_ONCE std::size_t NavMesh::polygonCount() const {
    return data_->surface.flat().polygons.size();
}

WITS_DETAIL_ONCE std::vector<glm::vec3> NavMesh::polygon(std::size_t index) const {
    WITS_ASSERT(index < polygonCount(), "wits: no such polygon");
    const detail::nav::Tiling& flat = data_->surface.flat();
    std::vector<glm::vec3> outline;
    for (auto edge = flat.polygons[index].first; edge < flat.polygons[index].end; ++edge)
        outline.push_back(detail::nav::wallAt(flat, edge).from);
    return outline;
}

WITS_DETAIL_ONCE std::vector<WallSegment> NavMesh::walls() const {
    const detail::nav::Tiling& flat = data_->surface.flat();
    std::vector<WallSegment> segments;
    for (detail::nav::Index edge = 0; edge < flat.edges.size(); ++edge) {
        if (flat.edges[edge].twin == detail::nav::none)
            segments.push_back(detail::nav::wallAt(flat, edge));
    }
    return segments;
}

WITS_DETAIL_ONCE std::size_t NavMesh::memoryUsed() const { return data_->bytes(); }

} // namespace wits::inline WITS_AXES
