#pragma once

#include <support/battlefield.hpp>

#include <fstream>

namespace bench {

/// A Moving AI tile map from WITS_DATA_DIR, at a metre a tile.
struct TileMap {
    std::vector<std::string> rows;
    wits::NavMesh mesh;

    static TileMap read(const std::string& name) {
        std::ifstream file(std::string(std::getenv("WITS_DATA_DIR")) + "/grids/" + name + ".map");
        std::vector<std::string> lines;
        for (std::string word; file >> word && word != "map";) {
        }
        for (std::string row; file >> row;) lines.push_back(row);
        return {lines, test::Battlefield::meshOf(lines)};
    }

    /// The middle of any free tile.
    glm::vec3 drawPlace(wits::Random& random) const {
        while (true) {
            const std::uint32_t z = random.below(std::uint32_t(rows.size()));
            const std::uint32_t x = random.below(std::uint32_t(rows[0].size()));
            if (rows[z][x] == '.') return {float(x) + 0.5f, 0, float(z) + 0.5f};
        }
    }
};

/// A hall with pillars, a dungeon of rooms, and a lake shore.
inline std::vector<TileMap> battleMaps() {
    return {TileMap::read("arena"), TileMap::read("den312d"), TileMap::read("lak303d")};
}

} // namespace bench
