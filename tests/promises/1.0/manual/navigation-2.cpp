#include <wits/nav/path_finder.hpp>

wits::Path sneak(std::span<const glm::vec3> vertices, std::span<const std::uint32_t> indices) {
    wits::MeshOptions level;
    level.doors.push_back({.from = {5, 0, 2}, .to = {5, 0, 4}}); // its two posts
    level.links.push_back({.from = {8, 3, 1}, .to = {9, 0, 1}, .kind = wits::LinkKind::drop, .twoWay = false});
    level.areas.push_back({.outline = {{0, 0, 6}, {4, 0, 6}, {4, 0, 9}}, .area = 1});
    const auto mesh = wits::NavMesh::fromTriangles(vertices, indices, level);
    if (!mesh) return {};

    const wits::DoorState doors[]{{wits::DoorStatus::locked, 0b01}};
    wits::PathFinder finder{*mesh};
    finder.setDoors(doors);
    // The path's `crossings` say where it enters and leaves each door and link.
    return finder.find({1, 0, 1}, {9, 0, 9}, {.keys = 0b01, .avoidedAreas = 1U << 1});
}
