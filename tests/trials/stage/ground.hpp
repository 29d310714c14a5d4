#pragma once

#include <wits/nav/mesh_navigator.hpp>

namespace trials {

/// A mesh with blockers on it, apart from the Scene's. It points into itself, so it must not move.
struct Ground {
    wits::BlockerMap map;
    wits::MeshNavigator navigator;

    explicit Ground(const wits::NavMesh& mesh) : map(mesh), navigator(mesh) {}

    void lay(const wits::Blockers& blockers) {
        map.update(blockers);
        navigator.setBlockers(map);
    }
};

} // namespace trials
