#include "level.hpp"

namespace demo {

void Drawing::line(const glm::vec3& from, const glm::vec3& to, wits::Mark mark) {
    lines.push_back({from, to, mark});
}

void Drawing::label(const glm::vec3& position, std::string_view text, wits::Mark mark) {
    labels.push_back({position, std::string(text), mark});
}

void Level::Surface::add(std::span<const glm::vec3> moreVertices,
                         std::span<const std::uint32_t> triangles) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    vertices.insert(vertices.end(), moreVertices.begin(), moreVertices.end());
    for (const std::uint32_t index : triangles) indices.push_back(first + index);
}

void Level::addBox(const glm::vec3& lowest, const glm::vec3& highest) {
    props.push_back({"box", (lowest + highest) / 2.f, highest - lowest});
}

void Level::addPillar(const glm::vec3& foot, float radius, float height) {
    props.push_back({"rod", foot + glm::vec3(0, height / 2, 0), {2 * radius, height, 2 * radius}});
}

void Level::addBall(const glm::vec3& centre, float radius) {
    props.push_back({"ball", centre, glm::vec3(2 * radius)});
}

std::vector<std::uint32_t> Level::gridTriangles(std::uint32_t cells) {
    std::vector<std::uint32_t> indices;
    for (std::uint32_t z = 0; z < cells; ++z) {
        for (std::uint32_t x = 0; x < cells; ++x) {
            const std::uint32_t here = z * (cells + 1) + x;
            const std::uint32_t beyond = here + cells + 1;
            indices.insert(indices.end(), {here, beyond, here + 1, here + 1, beyond, beyond + 1});
        }
    }
    return indices;
}

} // namespace demo
