#pragma once

#include <wits/nav/mesh_navigator.hpp>
#include <wits/nav/path_finder.hpp>

// Turns any bytes into a mesh and some queries. The fuzzer and the tests that replay it share this.

namespace test::fuzzed_mesh {
using namespace wits;

class Reader {
public:
    explicit Reader(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

    bool empty() const { return bytes_.empty(); }

    std::uint8_t byte() {
        if (empty()) return 0;
        const std::uint8_t value = bytes_[0];
        bytes_ = bytes_.subspan(1);
        return value;
    }

    /// Mostly on a small lattice, so that faces meet; else slightly off it, or any bits at all.
    float number() {
        const unsigned kind = byte();
        const auto whole = static_cast<float>(kind & 7U);
        if (kind < 192) return whole;
        if (kind < 255)
            return whole + (static_cast<float>(byte()) - 128.f) * (kind < 224 ? 2e-5f : 4e-3f);
        std::uint32_t bits = 0;
        for (int i = 0; i < 4; ++i) bits = bits << 8U | byte();
        return std::bit_cast<float>(bits);
    }

    glm::vec3 point() {
        const float x = number();
        const float y = number();
        return {x, y / 8.f, number()};
    }

private:
    std::span<const std::uint8_t> bytes_;
};

inline MeshOptions optionsFrom(Reader& reader) {
    MeshOptions options;
    const unsigned features = reader.byte();
    for (unsigned i = 0; i < (features & 3U); ++i)
        options.doors.push_back({reader.point(), reader.point()});
    for (unsigned i = 0; i < (features >> 2U & 3U); ++i) {
        options.links.push_back({reader.point(), reader.point(), LinkKind::jump, i != 1, 0, 9.f});
    }
    if ((features & 16U) != 0)
        options.areas.push_back({{reader.point(), reader.point(), reader.point()}, 1});
    if ((features & 32U) != 0) options.weldDistance = reader.number() / 16.f;
    return options;
}

inline Result<NavMesh> meshFrom(Reader& reader) {
    const bool isGrid = reader.byte() % 4 == 0;
    const MeshOptions options = optionsFrom(reader);
    if (isGrid) {
        const GridOptions grid{reader.number() / 2.f, reader.number() / 16.f};
        return NavMesh::fromGrid(
            12, 12, [&](int, int) { return reader.byte() < 200; }, grid, options);
    }
    std::vector<glm::vec3> vertices(3U + reader.byte() % 32U);
    for (glm::vec3& vertex : vertices) vertex = reader.point();
    std::vector<std::uint32_t> indices;
    while (!reader.empty() || indices.size() % 3 != 0) {
        indices.push_back(reader.byte() % static_cast<std::uint32_t>(vertices.size()));
    }
    return NavMesh::fromTriangles(vertices, indices, options);
}

inline const char* faultInTrip(PathFinder& finder, MeshNavigator& navigator, const glm::vec3& from,
                               const glm::vec3& to, const PathOptions& options, Random& random) {
    const Path path = finder.find(from, to, options);
    if (path.corners.size() < 2) return "a path from the surface has no ends";
    for (const glm::vec3& corner : path.corners) {
        if (!isFinite(corner)) return "a corner is not finite";
    }
    const float slack = 1e-3f * path.length + 4.f * finder.mesh().report().weldDistance;
    if (!(path.length + slack >= length(flattened(path.corners.back() - path.corners[0]))))
        return "a path is too short";
    std::array<Corner, 4> corners;
    const Route shared =
        navigator.route({.from = {from}, .to = to, .options = options, .targetId = 1}, corners);
    if (shared.status != path.status) return "a shared search ends otherwise";
    // With uneven costs, which leaving an avoided area has too, neither need be the shortest.
    const bool isEven = options.areaCosts[1] == 1.f && options.avoidedAreas == 0;
    if (isEven && std::abs(shared.length - path.length) > slack)
        return "a shared search finds another length";
    if (!isFinite(navigator.slide({from}, to).end.position)) return "a slide is not finite";
    std::array<WallSegment, 4> walls;
    navigator.wallsNear({from}, 3.f, walls);
    navigator.randomPoint({from}, 3.f, random, options);
    navigator.lineOfSight(from, to);
    return nullptr;
}

/// A broken promise, or null.
inline const char* faultIn(std::span<const std::uint8_t> bytes) {
    Reader reader{bytes};
    const Result<NavMesh> mesh = meshFrom(reader);
    if (!mesh) return mesh.error().message.empty() ? "an error has no message" : nullptr;
    PathFinder finder{*mesh};
    MeshNavigator navigator{*mesh};
    const std::array<DoorState, 2> doors{{{DoorStatus::locked}, {DoorStatus::shut}}};
    finder.setDoors(doors);
    navigator.setDoors(doors);
    Random random{bytes.size()};
    const auto anywhere = [&] {
        const std::vector<glm::vec3> outline =
            mesh->polygon(random.below(static_cast<std::uint32_t>(mesh->polygonCount())));
        glm::vec3 point = outline[0];
        for (std::uint32_t i = random.below(3); i > 0; --i) point = (point + outline[i]) / 2.f;
        return point;
    };
    for (std::uint32_t i = 0; i < 8; ++i) {
        PathOptions options{.avoidedAreas = i & 2U, .sideReach = 1e9f, .heightReach = 1e9f};
        options.areaCosts[1] = i < 6 ? 1.f : 3.f;
        const glm::vec3 from = anywhere();
        const glm::vec3 to = anywhere();
        if (const char* fault = faultInTrip(finder, navigator, from, to, options, random))
            return fault;
        const bool isOnePiece = mesh->report().islands == 1;
        if (isOnePiece && finder.find(from, to, options).status == PathStatus::partial)
            return "one island is not joined";
    }
    return nullptr;
}

} // namespace test::fuzzed_mesh
