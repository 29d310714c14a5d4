#include "level.hpp"

namespace play {
namespace {

constexpr float wallHeight = 2.5f; // m

// clang-format off
constexpr const char* plan[Level::depth] = {
    "################################",
    "#......#...............#.......#",
    "#......#...............#.......#",
    "#......#...##.....##...#.......#",
    "#......#...##.....##...........#",
    "#......#.......................#",
    "#......#...............#.......#",
    "#......#......###......#.......#",
    "#......#......###......#.......#",
    "#......................#####...#",
    "#......................#.......#",
    "#......#...##.....##...#.......#",
    "#......#...##.....##...#..#....#",
    "#..##..#...............#.......#",
    "#..##..#######..########.......#",
    "#......#...............#.......#",
    "#......#...............#.......#",
    "#......#...............#.......#",
    "#......#...##.....##...#.......#",
    "################################",
};
// clang-format on

bool isFree(int x, int z) { return plan[z][x] != '#'; }

} // namespace

std::vector<Box> Level::wallBoxes() {
    std::vector<Box> boxes;
    for (int z = 0; z < depth; ++z) {
        for (int x = 0; x < width; ++x) {
            const int start = x;
            while (x < width && !isFree(x, z)) ++x;
            if (x > start) boxes.push_back({{start, 0, z}, {x, wallHeight, z + 1}});
        }
    }
    return boxes;
}

wits::Result<wits::NavMesh> Level::buildNavMesh() const {
    wits::MeshOptions options;
    for (const LevelDoor& door : doors) options.doors.push_back(door.doorway);
    // A little more than the capsule, so that a route never asks it to scrape a wall.
    return wits::NavMesh::fromGrid(width, depth, isFree, {.agentRadius = characterRadius + 0.1f},
                                   options);
}

} // namespace play
