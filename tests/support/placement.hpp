#pragma once

#include <wits/host/units.hpp>
#include <wits/nav/nav_mesh.hpp>
#include <wits/search/target.hpp>

namespace test {

/// Lays a scripted game out alike in any axes, unit and place.
struct Placement {
    float unit = 1.f;      ///< in a metre
    glm::vec3 origin{0.f}; ///< in that unit

    glm::vec3 at(float right, float up, float forward) const {
        return origin + wits::fromAxes(right, up, forward) * unit;
    }

    /// A position as metres to the right, up and forward.
    glm::vec3 neutral(const glm::vec3& position) const {
        const glm::vec3 offset = (position - origin) / unit;
        return {wits::dot(offset, wits::rightAxis()), wits::heightOf(offset),
                wits::dot(offset, wits::forwardAxis())};
    }

    /// Converts something that was made in metres, about the true origin.
    template <class T>
    T placed(T value) const {
        wits::scaleUnits(value, unit);
        wits::shiftOrigin(value, -origin);
        return value;
    }

    /// Level tiles of 2 m, from `start` metres to the right. A '#' is a wall.
    wits::NavMesh tiles(std::span<const std::string_view> rows, float start,
                        const wits::MeshOptions& options) const {
        std::vector<glm::vec3> vertices;
        std::vector<std::uint32_t> indices;
        for (std::size_t cell = 0; cell < rows.size() * rows[0].size(); ++cell) {
            const std::size_t row = cell % rows.size(), column = cell / rows.size();
            if (rows[row][column] == '#') continue;
            for (const std::size_t corner : {0U, 1U, 3U, 0U, 3U, 2U}) {
                const std::size_t across = column + corner % 2, along = row + corner / 2;
                indices.push_back(static_cast<std::uint32_t>(vertices.size()));
                vertices.push_back(
                    at(start + 2 * static_cast<float>(across), 0, 2 * static_cast<float>(along)));
            }
        }
        return *wits::NavMesh::fromTriangles(vertices, indices, options);
    }

    /// Somebody who has gone round a level circle for `time` seconds.
    wits::Target circling(std::uint64_t id, const glm::vec3& centre, float radius, float speed,
                          float time) const {
        const glm::vec3 spoke = wits::yawed(wits::forwardAxis(), time * speed / radius);
        return {.id = id,
                .position = centre + spoke * (radius * unit),
                .velocity = wits::rightOf(spoke) * (speed * unit),
                .radius = 0.3f * unit};
    }
};

} // namespace test
