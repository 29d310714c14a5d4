#pragma once

#include <wits/host/obj.hpp>
#include <wits/nav/path_finder.hpp>

// Finely cut ground, shared by the tests and the benchmarks.

namespace test::terrain {
using namespace wits;

/// A square of 1 m cells, some of them missing, that can be built from triangles or as a grid.
struct Terrain {
    std::uint32_t side = 0;
    float hills = 0.f; ///< m above and below 0
    std::vector<bool> blocked = std::vector<bool>(std::size_t{side} * side);

    /// Blocks this share of the cells, no two of them touching.
    Terrain& plant(float share, std::uint64_t seed) {
        Random random{seed};
        for (std::uint32_t z = 1; z < side; z += 2) {
            for (std::uint32_t x = 1; x < side; x += 2)
                blocked[z * side + x] = random.chance(4 * share);
        }
        return *this;
    }

    /// Blocks nine tenths of the line down the middle.
    Terrain& divide() {
        for (std::uint32_t z = 0; z < side * 9 / 10; ++z) blocked[z * side + side / 2] = true;
        return *this;
    }

    bool isFree(int x, int z) const {
        return !blocked[static_cast<std::size_t>(z) * side + static_cast<std::size_t>(x)];
    }

    float cornerHeight(float x, float z) const {
        return hills * sine(0.2f * x) * cosine(0.13f * z);
    }

    /// The point on the triangles themselves.
    glm::vec3 at(float x, float z) const {
        const glm::vec2 cell{std::floor(x), std::floor(z)};
        const glm::vec2 part = glm::vec2(x, z) - cell;
        const glm::vec2 third = cell + (part.x > part.y ? glm::vec2(1, 0) : glm::vec2(0, 1));
        const float most = greater(part.x, part.y);
        const float least = lesser(part.x, part.y);
        return {x,
                cornerHeight(cell.x, cell.y) * (1 - most) +
                    cornerHeight(third.x, third.y) * (most - least) +
                    cornerHeight(cell.x + 1, cell.y + 1) * least,
                z};
    }

    glm::vec3 somewhere(Random& random) const {
        for (;;) {
            const float x = random.between(0.01f, static_cast<float>(side) - 0.01f);
            const float z = random.between(0.01f, static_cast<float>(side) - 0.01f);
            if (isFree(static_cast<int>(x), static_cast<int>(z))) return at(x, z);
        }
    }

    ObjMesh triangles() const {
        ObjMesh mesh;
        for (std::uint32_t z = 0; z <= side; ++z) {
            for (std::uint32_t x = 0; x <= side; ++x) {
                mesh.vertices.emplace_back(x, cornerHeight(float(x), float(z)), z);
                if (x == side || z == side || blocked[z * side + x]) continue;
                const std::uint32_t i = z * (side + 1) + x;
                mesh.indices.insert(mesh.indices.end(),
                                    {i, i + 1, i + side + 2, i, i + side + 2, i + side + 1});
            }
        }
        return mesh;
    }

    NavMesh fine(const MeshOptions& options = {}) const {
        const ObjMesh mesh = triangles();
        return *NavMesh::fromTriangles(mesh.vertices, mesh.indices, options);
    }

    /// The same outline, level.
    NavMesh grid(const MeshOptions& options = {}) const {
        return *NavMesh::fromGrid(
            side, side, [&](int x, int z) { return isFree(x, z); }, {}, options);
    }
};

} // namespace test::terrain
