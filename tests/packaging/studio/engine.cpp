#include "engine.hpp"

namespace studio {

wits::Result<wits::NavMesh> loadLevel() {
    return wits::NavMesh::fromGrid(20, 20, [](int /*x*/, int /*y*/) { return true; });
}

} // namespace studio
