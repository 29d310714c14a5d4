#pragma once

#include <wits/nav/mesh_navigator.hpp>
#include <wits/nav/path_finder.hpp>

#include <doctest/doctest.h>

#include <string>

namespace test::levels {

inline wits::NavMesh built(const wits::Result<wits::NavMesh>& mesh) {
    REQUIRE_MESSAGE(static_cast<bool>(mesh), mesh.error().message);
    return *mesh;
}

/// Unwelded triangles, put together by a test.
struct Triangles {
    std::vector<glm::vec3> vertices{};
    std::vector<std::uint32_t> indices{};

    Triangles& add(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c) {
        for (const glm::vec3& vertex : {a, b, c}) {
            indices.push_back(static_cast<std::uint32_t>(vertices.size()));
            vertices.push_back(vertex);
        }
        return *this;
    }

    /// A rectangle whose height goes from that of `low` to that of `high` along x.
    Triangles& floor(const glm::vec3& low, const glm::vec3& high) {
        return add(low, {high.x, high.y, low.z}, high).add(low, high, {low.x, low.y, high.z});
    }

    wits::Result<wits::NavMesh> build(const wits::MeshOptions& options = {}) const {
        return wits::NavMesh::fromTriangles(vertices, indices, options);
    }

    wits::NavMesh mesh(const wits::MeshOptions& options = {}) const {
        return built(build(options));
    }
};

/// A tile map drawn as text: `#` is a wall, a row is z and a column x.
inline wits::NavMesh drawn(const std::vector<std::string>& rows,
                           const wits::MeshOptions& options = {},
                           const wits::GridOptions& grid = {}) {
    const auto isFree = [&](int x, int z) {
        return rows[static_cast<std::size_t>(z)][static_cast<std::size_t>(x)] != '#';
    };
    return built(wits::NavMesh::fromGrid(rows[0].size(), rows.size(), isFree, grid, options));
}

inline bool isAt(const glm::vec3& found, const glm::vec3& wanted, float tolerance = 1e-4f) {
    return wits::distance(found, wanted) <= tolerance;
}

} // namespace test::levels
