// Levels that are built from the seed alone.

#include "draw.hpp"
#include "level.hpp"

#include <algorithm>

namespace trials {
namespace {

constexpr std::size_t spotCount = 160;

Level groundLevel(std::string name, const wits::Result<wits::NavMesh>& mesh, wits::Random& random) {
    return {.name = std::move(name), .mesh = *mesh, .spots = scatterOver(*mesh, spotCount, random)};
}

/// A tile map of floor, walls, and pits that stop feet but not rays.
class Tiles {
public:
    enum Kind : char { floor, wall, pit };

    Tiles(int width, int depth) : width_(width), depth_(depth), kinds_(indexOf(0, depth), floor) {}

    void fill(int x, int z, int width, int depth, Kind kind) {
        for (int row = z; row < std::min(z + depth, depth_); ++row) {
            for (int column = x; column < std::min(x + width, width_); ++column) {
                kinds_[indexOf(column, row)] = kind;
            }
        }
    }

    Level build(std::string name, const wits::MeshOptions& options, wits::Random& random) const {
        const auto isFloor = [this](int x, int z) { return kinds_[indexOf(x, z)] == floor; };
        const auto isClear = [this](int x, int z) { return kinds_[indexOf(x, z)] != wall; };
        Level level = groundLevel(
            std::move(name),
            wits::NavMesh::fromGrid(width_, depth_, isFloor, {.agentRadius = 0.3f}, options),
            random);
        if (random.chance(0.6f)) {
            level.sightMesh = *wits::NavMesh::fromGrid(width_, depth_, isClear, {}, options);
        }
        return level;
    }

private:
    std::size_t indexOf(int x, int z) const {
        return static_cast<std::size_t>(z) * static_cast<std::size_t>(width_) +
               static_cast<std::size_t>(x);
    }

    int width_;
    int depth_;
    std::vector<Kind> kinds_;
};

Level drawHall(wits::Random& random) {
    const int width = drawBetween(16, 36, random);
    const int depth = drawBetween(16, 36, random);
    Tiles tiles{width, depth};
    for (int left = drawBetween(2, width * depth / 50, random); left > 0; --left) {
        const int x = drawBetween(0, width - 1, random);
        const int z = drawBetween(0, depth - 1, random);
        int along = drawBetween(1, 12, random);
        int across = drawBetween(1, 2, random);
        if (random.chance(0.5f)) std::swap(along, across);
        tiles.fill(x, z, along, across, random.chance(0.25f) ? Tiles::pit : Tiles::wall);
    }
    wits::Random sameDraws = random;
    Level level = tiles.build("hall", {}, random);
    tiles.fill(width / 3, 0, width / 3, depth, Tiles::floor);
    level.later = std::make_shared<Level>(tiles.build("hall", {}, sameDraws));
    return level;
}

DoorPlan drawDoor(wits::Random& random) {
    using wits::DoorStatus;
    switch (random.below(8)) {
    case 0: return {{DoorStatus::open, castKey}};
    case 1:
    case 2: return {{DoorStatus::shut, castKey}};
    case 3: return {{DoorStatus::locked, castKey}};
    case 4: return {{DoorStatus::locked, hostKey}};
    default: return {{DoorStatus::locked, hostKey}, random.between(2, 9), random.between(2, 9)};
    }
}

/// A grid of rooms. Most walls have a gap of 1 to 3 m, and half of the gaps a door.
Level drawRooms(wits::Random& random) {
    const int columns = drawBetween(2, 3, random);
    const int rows = drawBetween(1, 3, random);
    const int pitch = drawBetween(7, 13, random);
    Tiles tiles{columns * pitch - 1, rows * pitch - 1};
    wits::MeshOptions options;
    const auto addWall = [&](int x, int z, int stepX, int stepZ) {
        tiles.fill(x, z, std::max(stepX * pitch, 1), std::max(stepZ * pitch, 1), Tiles::wall);
        if (random.chance(0.1f)) return;
        const int gap = drawBetween(1, 3, random);
        const int offset = drawBetween(1, pitch - 2 - gap, random);
        x += stepX * offset;
        z += stepZ * offset;
        tiles.fill(x, z, std::max(stepX * gap, 1), std::max(stepZ * gap, 1), Tiles::floor);
        const glm::vec3 post = glm::vec3(x, 0, z) + glm::vec3(stepZ, 0, stepX) / 2.f;
        if (random.chance(0.5f)) {
            options.doors.push_back({post, post + glm::vec3(stepX * gap, 0, stepZ * gap)});
        }
    };
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            if (column > 0) addWall(column * pitch - 1, row * pitch, 0, 1);
            if (row > 0) addWall(column * pitch, row * pitch - 1, 1, 0);
        }
    }
    Level level = tiles.build("rooms", options, random);
    for (std::size_t i = 0; i < options.doors.size(); ++i) level.doors.push_back(drawDoor(random));
    return level;
}

/// Triangles, as a modelling tool would export them.
struct Model {
    std::vector<glm::vec3> vertices{};
    std::vector<std::uint32_t> indices{};
    wits::MeshOptions options{};

    void addQuad(const std::array<glm::vec3, 4>& corners) {
        const auto first = static_cast<std::uint32_t>(vertices.size());
        vertices.insert(vertices.end(), corners.begin(), corners.end());
        for (const std::uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U})
            indices.push_back(first + corner);
    }

    /// A rectangle between two opposite corners, which slopes along z.
    void addSlab(const glm::vec3& from, const glm::vec3& to) {
        addQuad({from, {to.x, from.y, from.z}, to, {from.x, to.y, to.z}});
    }

    void addStairs(const glm::vec3& from, const glm::vec3& to) {
        const int count = static_cast<int>((to.y - from.y) / 0.2f) + 1;
        const glm::vec3 step = (to - from) / static_cast<float>(count);
        for (int i = 0; i < count; ++i) {
            const glm::vec3 start = from + step * static_cast<float>(i);
            addSlab({from.x, start.y + step.y, start.z},
                    {to.x, start.y + step.y, start.z + step.z});
        }
    }

    /// A pier from the upper floor, with a link from its end to the lower one.
    void addPier(const glm::vec3& from, const glm::vec3& to, wits::LinkKind kind) {
        addSlab({from.x, to.y, from.z + 0.5f}, to);
        const float x = (from.x + to.x) / 2;
        options.links.push_back({.from = {x, to.y, from.z + 0.6f},
                                 .to = {x, from.y, from.z - 0.1f},
                                 .kind = kind,
                                 .twoWay = kind == wits::LinkKind::ladder});
    }

    Level build(std::string name, wits::Random& random) const {
        return groundLevel(std::move(name),
                           wits::NavMesh::fromTriangles(vertices, indices, options), random);
    }
};

/// Fills the space between two floors with one to three ways up, side by side.
void addWaysUp(Model& model, const glm::vec3& low, const glm::vec3& high, wits::Random& random) {
    const int count = drawBetween(1, 3, random);
    const float lane = (high.x - low.x) / static_cast<float>(count);
    for (int i = 0; i < count; ++i) {
        const float width = random.between(1.f, lane - 1);
        const float x = lane * static_cast<float>(i) + random.between(0.f, lane - 1 - width);
        const glm::vec3 from{x, low.y, low.z};
        const glm::vec3 to{x + width, high.y, high.z};
        const std::uint32_t kind = random.below(i == 0 ? 6 : 7); // a drop is never the only way
        if (kind < 2) model.addSlab(from, to);
        else if (kind < 4) model.addStairs(from, to);
        else model.addPier(from, to, kind < 6 ? wits::LinkKind::ladder : wits::LinkKind::drop);
    }
}

/// Floors one above the next, joined by ramps and stairs of up to 45 degrees, ladders and drops.
Level drawTerraces(wits::Random& random) {
    Model model;
    const float width = random.between(12, 26);
    glm::vec3 start{0.f};
    for (int left = drawBetween(2, 3, random); left > 0; --left) {
        const glm::vec3 end{width, start.y, start.z + random.between(4, 10)};
        model.addSlab(start, end);
        if (left == 1) break;
        const float slope = wits::fromDegrees(random.between(10, 45));
        const float run = random.between(3, 8);
        start = {0, end.y + run * wits::sine(slope) / wits::cosine(slope), end.z + run};
        addWaysUp(model, {0, end.y, end.z}, {width, start.y, start.z}, random);
    }
    return model.build("terraces", random);
}

/// Rolling ground with a few holes in it, at its steepest 10 to 45 degrees.
Level drawHills(wits::Random& random) {
    constexpr int cells = 10;
    constexpr float cellSize = 3.f;
    const float slope = wits::fromDegrees(random.between(10, 45));
    const float waveNumber = random.between(0.2f, 0.5f); // rad/m
    const float height = wits::sine(slope) / wits::cosine(slope) / waveNumber;
    const auto cornerAt = [&](int column, int row) {
        const glm::vec3 point = glm::vec3(column, 0, row) * cellSize;
        return wits::withHeight(point, height * wits::sine(point.x * waveNumber) *
                                           wits::sine(point.z * waveNumber));
    };
    Model model;
    for (int z = 0; z < cells; ++z) {
        for (int x = 0; x < cells; ++x) {
            if (random.chance(0.08f)) continue;
            model.addQuad(
                {cornerAt(x, z), cornerAt(x + 1, z), cornerAt(x + 1, z + 1), cornerAt(x, z + 1)});
        }
    }
    return model.build("hills", random);
}

/// Spots are drawn within `inner` of the middle of the airspace, along each axis.
Level inTheAir(Level level, const glm::vec3& inner, wits::Random& random) {
    for (std::size_t i = 0; i < spotCount; ++i) {
        const glm::vec3 share{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
        level.spots.push_back(level.airspace.centre + share * inner);
    }
    return level;
}

Level drawArena(wits::Random& random) {
    return inTheAir({.name = "arena", .realm = Realm::arena}, {14, 4, 14}, random);
}

Level drawSky(wits::Random& random) {
    return inTheAir({.name = "sky",
                     .realm = Realm::sky,
                     .airspace = wits::Arena::box({-6000, 0, -6000}, {6000, 5000, 6000}),
                     .pace = 50.f,
                     .duration = 150.f},
                    {3000, 1200, 3000}, random);
}

Level drawRealOrHall(wits::Random& random) {
    std::optional<Level> level = drawRealLevel(random);
    return level ? std::move(*level) : drawHall(random);
}

} // namespace

Level drawField(wits::Random& random) { return Tiles{40, 40}.build("field", {}, random); }

Level drawLevel(wits::Random& random) {
    struct Kind {
        Level (*draw)(wits::Random&);
        std::uint32_t weight;
    };
    static constexpr Kind kinds[] = {{drawField, 5},     {drawHall, 15}, {drawRooms, 22},
                                     {drawTerraces, 15}, {drawHills, 6}, {drawRealOrHall, 27},
                                     {drawArena, 7},     {drawSky, 3}};
    return drawByWeight(kinds, random).draw(random);
}

std::vector<glm::vec3> scatterOver(const wits::NavMesh& mesh, std::size_t count,
                                   wits::Random& random) {
    std::vector<std::array<glm::vec3, 3>> triangles;
    std::vector<float> areaSoFar;
    float area = 0.f;
    for (std::size_t polygon = 0; polygon < mesh.polygonCount(); ++polygon) {
        const std::vector<glm::vec3> outline = mesh.polygon(polygon);
        for (std::size_t i = 2; i < outline.size(); ++i) {
            triangles.push_back({outline[0], outline[i - 1], outline[i]});
            area += wits::length(wits::cross(outline[i - 1] - outline[0], outline[i] - outline[0]));
            areaSoFar.push_back(area);
        }
    }
    std::vector<glm::vec3> points;
    while (points.size() < count) {
        const auto drawn =
            std::lower_bound(areaSoFar.begin(), areaSoFar.end() - 1, random.between(0.f, area));
        const auto& [a, b, c] = triangles[static_cast<std::size_t>(drawn - areaSoFar.begin())];
        const float u = random.between(0, 1);
        const float v = random.between(0, 1);
        if (u + v < 1) points.push_back(a + (b - a) * u + (c - a) * v);
    }
    return points;
}

} // namespace trials
