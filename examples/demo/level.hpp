#pragma once

#include "drawing.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace demo {

/// What stands still in a scene. It is only shown: agents learn of it through their world. The
/// viewer adds level ground of its own unless there is terrain or solid geometry.
struct Level {
    struct Surface {
        std::vector<glm::vec3> vertices{};
        std::vector<std::uint32_t> indices{}; ///< three to a triangle

        void add(std::span<const glm::vec3> moreVertices, std::span<const std::uint32_t> triangles);
    };
    struct Prop {
        const char* shape = "box";
        glm::vec3 centre{0.f};
        glm::vec3 size{1.f};
    };

    Surface floor{};   ///< where agents may walk
    Surface solid{};   ///< any other geometry
    Surface terrain{}; ///< coloured by height
    Drawing edges{};   ///< of the floor; unlike markings, they can be hidden by what is before them
    Drawing markings{}; ///< waypoints, links, limits
    std::vector<Prop> props{};

    void addBox(const glm::vec3& lowest, const glm::vec3& highest);
    void addPillar(const glm::vec3& foot, float radius, float height);
    void addBall(const glm::vec3& centre, float radius);

    /// The floor of a wits::NavMesh, with its edges and links marked.
    void addNavMesh(const auto& mesh) {
        for (std::uint32_t i = 0; i < mesh.polygonCount(); ++i) {
            const auto outline = mesh.polygon(i);
            std::vector<std::uint32_t> fan;
            for (std::uint32_t corner = 2; corner < outline.size(); ++corner) {
                fan.insert(fan.end(), {0, corner - 1, corner});
            }
            floor.add(outline, fan);
        }
        for (const auto& wall : mesh.walls()) edges.line(wall.from, wall.to, wits::Mark::boundary);
        for (const auto& link : mesh.links()) markings.line(link.from, link.to, wits::Mark::path);
    }

    /// A wall on each 1 m cell that is not free, as `NavMesh::fromGrid` counts them.
    void addWalls(int width, int depth, auto&& isFree, float height = 1.6f) {
        for (int z = 0; z < depth; ++z) {
            for (int x = 0; x < width; ++x) {
                const int start = x;
                while (x < width && !isFree(x, z)) ++x;
                if (x > start) addBox(glm::vec3(start, 0, z), glm::vec3(x, height, z + 1));
            }
        }
    }

    /// A square of ground round the origin, as high as `heightAt(x, z)` says.
    void addTerrain(float width, auto&& heightAt, std::uint32_t cells = 80) {
        std::vector<glm::vec3> vertices;
        const auto along = [&](std::uint32_t i) {
            return width * (static_cast<float>(i) / static_cast<float>(cells) - 0.5f);
        };
        for (std::uint32_t z = 0; z <= cells; ++z) {
            for (std::uint32_t x = 0; x <= cells; ++x) {
                vertices.emplace_back(along(x), heightAt(along(x), along(z)), along(z));
            }
        }
        terrain.add(vertices, gridTriangles(cells));
    }

private:
    static std::vector<std::uint32_t> gridTriangles(std::uint32_t cells);
};

} // namespace demo
