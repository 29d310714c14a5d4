#pragma once

#include <wits/nav/nav_mesh.hpp>

namespace studio {

/// A hall of 20 m by 20 m.
wits::Result<wits::NavMesh> loadLevel();

} // namespace studio
