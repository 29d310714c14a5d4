#pragma once

#include "options.hpp"
#include "stage.hpp"

#include <memory>

namespace demo {

/// What --navmesh or --level names.
struct UserLevel {
    std::shared_ptr<const wits::NavMesh> mesh{}; ///< null if neither was given
    Level level{};
    std::vector<std::string> account{}; ///< its size, and what is likely to be wrong with it
};

wits::Result<UserLevel> loadUserLevel(const Options& options);

} // namespace demo
