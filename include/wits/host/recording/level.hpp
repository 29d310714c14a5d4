#pragma once

#include <wits/agent/debug_draw.hpp>

#include <span>
#include <string>
#include <vector>

namespace wits::inline WITS_AXES::recording {

/// A DebugDraw canvas that keeps what is drawn on it.
struct Drawing {
    struct Line {
        glm::vec3 from{0.f};
        glm::vec3 to{0.f};
        Mark mark{};
    };
    struct Label {
        glm::vec3 position{0.f};
        std::string text{};
        Mark mark{};
    };

    std::vector<Line> lines{};
    std::vector<Label> labels{};

    void line(const glm::vec3& from, const glm::vec3& to, Mark mark) {
        lines.push_back({from, to, mark});
    }

    void label(const glm::vec3& position, std::string_view text, Mark mark) {
        labels.push_back({position, std::string(text), mark});
    }
};

/// What stands still in a recording. It is only shown: agents learn of it through their world. The
/// viewer adds level ground of its own unless there is terrain or solid geometry.
struct Level {
    /// A mesh of triangles.
    struct Surface {
        std::vector<glm::vec3> vertices{};
        std::vector<std::uint32_t> indices{}; ///< three to a triangle

        void add(std::span<const glm::vec3> moreVertices,
                 std::span<const std::uint32_t> triangles) {
            const auto first = static_cast<std::uint32_t>(vertices.size());
            vertices.insert(vertices.end(), moreVertices.begin(), moreVertices.end());
            for (const std::uint32_t index : triangles) indices.push_back(first + index);
        }
    };
    /// A simple solid, as `addBox`, `addPillar` and `addBall` make them.
    struct Prop {
        enum class Form : std::uint8_t { box, pillar, ball };

        Form form = Form::box;
        glm::vec3 centre{0.f};
        glm::vec3 size{1.f};
    };

    Surface floor{};   ///< where agents may walk
    Surface solid{};   ///< any other geometry
    Surface terrain{}; ///< coloured by height
    Drawing edges{};   ///< of the floor; unlike markings, they can be hidden by what is before them
    Drawing markings{};        ///< waypoints, links, limits
    std::vector<Prop> props{}; ///< boxes, pillars and balls

    /// A box along the axes, from two opposite corners.
    void addBox(const glm::vec3& lowest, const glm::vec3& highest) {
        props.push_back({Prop::Form::box, (lowest + highest) / 2.f, highest - lowest});
    }

    /// An upright cylinder.
    void addPillar(const glm::vec3& foot, float radius, float height) {
        props.push_back({Prop::Form::pillar, foot + upAxis() * (height / 2),
                         withHeight(glm::vec3(2 * radius), height)});
    }

    /// A sphere.
    void addBall(const glm::vec3& centre, float radius) {
        props.push_back({Prop::Form::ball, centre, glm::vec3(2 * radius)});
    }

    /// The floor of a NavMesh, with its edges and links marked.
    void addNavMesh(const auto& mesh) {
        for (std::size_t i = 0; i < mesh.polygonCount(); ++i) {
            const auto outline = mesh.polygon(i);
            std::vector<std::uint32_t> fan;
            for (std::uint32_t corner = 2; corner < outline.size(); ++corner) {
                fan.insert(fan.end(), {0, corner - 1, corner});
            }
            floor.add(outline, fan);
        }
        for (const auto& wall : mesh.walls()) edges.line(wall.from, wall.to, Mark::boundary);
        for (const auto& link : mesh.links()) markings.line(link.from, link.to, Mark::path);
    }

    /// A wall on each 1 m cell that is not free, as `NavMesh::fromGrid` counts them.
    void addWalls(int width, int depth, auto&& isFree, float height = 1.6f) {
        for (int z = 0; z < depth; ++z) {
            for (int x = 0; x < width; ++x) {
                const int start = x;
                while (x < width && !isFree(x, z)) ++x;
                if (x == start) continue;
                addBox(fromGround(glm::vec2(start, z)), fromGround(glm::vec2(x, z + 1), height));
            }
        }
    }

    /// A square of ground round the origin, as high as `heightAt(x, z)` says.
    void addTerrain(float width, auto&& heightAt, std::uint32_t cells = 80) {
        const auto along = [&](std::uint32_t i) {
            return width * (static_cast<float>(i) / static_cast<float>(cells) - 0.5f);
        };
        std::vector<glm::vec3> vertices;
        std::vector<std::uint32_t> indices;
        for (std::uint32_t z = 0; z <= cells; ++z) {
            for (std::uint32_t x = 0; x <= cells; ++x) {
                const glm::vec2 ground{along(x), along(z)};
                vertices.push_back(fromGround(ground, heightAt(ground.x, ground.y)));
                if (x == cells || z == cells) continue;
                const std::uint32_t here = z * (cells + 1) + x;
                const std::uint32_t beyond = here + cells + 1;
                indices.insert(indices.end(),
                               {here, beyond, here + 1, here + 1, beyond, beyond + 1});
            }
        }
        terrain.add(vertices, indices);
    }
};

} // namespace wits::inline WITS_AXES::recording
