// Levels from the maps under WITS_DATA_DIR. Each is read once, and shared by all threads.

#include "draw.hpp"
#include "level.hpp"

#include <wits/host/obj.hpp>
#include <wits/nav/mesh_navigator.hpp>
#ifdef WITS_TRIALS_HAVE_RECAST
#include <wits/adapters/recast.hpp>
#endif

#include <cstdlib>
#include <fstream>
#include <map>
#include <mutex>
#include <sstream>

namespace trials {
namespace {

using MeshResult = wits::Result<wits::NavMesh>;

MeshResult fromExport(const std::string& text) {
    const auto model = wits::parseObj(text);
    if (!model) return model.error();
    return wits::NavMesh::fromTriangles(model->vertices, model->indices);
}

MeshResult fromTiles(const std::string& text) {
    std::istringstream words(text.substr(text.find("\nmap") + 4));
    std::vector<std::string> rows;
    for (std::string row; words >> row;) rows.push_back(row);
    if (rows.empty()) return wits::Error{"it has no tiles"};
    const auto isFree = [&](int x, int z) {
        return rows[static_cast<std::size_t>(z)][static_cast<std::size_t>(x)] == '.';
    };
    return wits::NavMesh::fromGrid(rows[0].size(), rows.size(), isFree, {.agentRadius = 0.3f});
}

MeshResult fromGeometry([[maybe_unused]] const std::string& text) {
#ifdef WITS_TRIALS_HAVE_RECAST
    const auto model = wits::parseObj(text);
    if (!model) return model.error();
    return wits::bakeNavMesh(model->vertices, model->indices,
                             {.winding = decltype(wits::BakeOptions::winding)::anticlockwise});
#else
    return wits::Error{"baking needs Recast"};
#endif
}

struct MapFile {
    const char* path;
    MeshResult (*build)(const std::string&);
    std::uint32_t weight;
};

constexpr MapFile mapFiles[] = {
    {"exported/blender-complex.obj", fromExport, 2},
    {"exported/blender-level.obj", fromExport, 2},
    {"exported/blender-tower.obj", fromExport, 2},
    {"exported/godot-islands.obj", fromExport, 2},
    {"exported/unity-field.obj", fromExport, 2},
    {"exported/unity-sample.obj", fromExport, 2},
    {"navmesh/aurora.obj", fromExport, 1},
    {"navmesh/iron-harvest.obj", fromExport, 3},
    {"grids/AR0011SR.map", fromTiles, 1},
    {"grids/IceFloes.map", fromTiles, 1},
    {"grids/arena.map", fromTiles, 1},
    {"grids/brc202d.map", fromTiles, 1},
    {"grids/den312d.map", fromTiles, 1},
    {"grids/lak303d.map", fromTiles, 1},
    {"levels/dungeon.obj", fromGeometry, 4},
    {"levels/nav_test.obj", fromGeometry, 4},
};

struct Map {
    wits::NavMesh mesh;
    std::vector<glm::vec3> centres;
};

std::optional<Map> readMap(const MapFile& file) {
    const char* folder = std::getenv("WITS_DATA_DIR");
    if (folder == nullptr) return std::nullopt;
    std::ostringstream text;
    text << std::ifstream(std::string(folder) + "/" + file.path, std::ios::binary).rdbuf();
    const MeshResult mesh = text ? file.build(text.str()) : wits::Error{"it cannot be read"};
    if (!mesh) {
        std::fprintf(stderr, "a hall stands in for %s: %s\n", file.path,
                     mesh.error().message.c_str());
        return std::nullopt;
    }
    wits::Random random;
    return Map{*mesh, scatterOver(*mesh, 2000, random)};
}

const std::optional<Map>& cachedMap(const MapFile& file) {
    static std::mutex mutex;
    static std::map<const MapFile*, std::optional<Map>> maps;
    const std::lock_guard lock{mutex};
    if (!maps.contains(&file)) maps[&file] = readMap(file);
    return maps[&file];
}

/// Most of them can be walked to from the centre. The rest are on any ground nearby.
std::vector<glm::vec3> spotsRound(const glm::vec3& centre, wits::MeshNavigator& navigator,
                                  wits::Random& random) {
    const float radius = random.between(10, 22);
    std::vector<glm::vec3> spots;
    for (int i = 0; i < 120; ++i) {
        const glm::vec3 heading = drawHeading(random);
        const auto spot = i % 10 == 0
                              ? navigator.nearest({centre + heading * random.between(0, radius)}, 5)
                              : navigator.randomPoint({centre}, radius, random);
        if (spot) spots.push_back(spot->position);
    }
    return spots;
}

bool isRoomy(const std::vector<glm::vec3>& spots, const glm::vec3& centre) {
    std::size_t far = 0;
    for (const glm::vec3& spot : spots) far += wits::distance(spot, centre) > 4 ? 1U : 0U;
    return 2 * far > spots.size();
}

} // namespace

std::optional<Level> drawRealLevel(wits::Random& random) {
    const MapFile& file = drawByWeight(mapFiles, random);
    const std::optional<Map>& map = cachedMap(file);
    if (!map) return std::nullopt;
    wits::MeshNavigator navigator{map->mesh};
    for (int attempt = 0; attempt < 20; ++attempt) {
        const glm::vec3 centre = drawFrom(map->centres, random);
        std::vector<glm::vec3> spots = spotsRound(centre, navigator, random);
        if (isRoomy(spots, centre)) {
            return Level{.name = file.path, .mesh = map->mesh, .spots = std::move(spots)};
        }
    }
    return std::nullopt;
}

} // namespace trials
