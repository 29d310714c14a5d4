#include <wits/nav/path_finder.hpp>

float lengthRoundTheWall() {
    const auto isFree = [](int x, int z) { return x != 10 || z > 15; };
    const auto mesh = wits::NavMesh::fromGrid(20, 20, isFree, {.agentRadius = 0.3f});
    if (!mesh) return -1; // mesh.error().message names the cause

    wits::PathFinder finder{*mesh};
    const wits::Path path = finder.find({2, 0, 2}, {18, 0, 2});
    return path.status == wits::PathStatus::complete ? path.length : -1;
}
