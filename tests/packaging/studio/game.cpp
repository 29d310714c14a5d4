#include "engine.hpp"

#include <wits/nav/path_finder.hpp>

int main() {
    const wits::Result<wits::NavMesh> level = studio::loadLevel();
    if (!level) return 1;
    // On the ground only if wits.cpp, too, takes z for up.
    const wits::Path path = wits::PathFinder{*level}.find({2, 2, 0}, {5, 6, 0});
    return path.status == wits::PathStatus::complete && std::abs(path.length - 5) < 0.01f ? 0 : 1;
}
