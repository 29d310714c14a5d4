#pragma once

#include <wits/core/random.hpp>
#include <wits/nav/blocker.hpp>

#include <optional>

namespace trials {

struct Stage;

/// A change that the host makes to the ground.
struct Work {
    float time = 0.f;                       ///< s
    std::uint64_t id = 0;                   ///< of the blocker
    std::optional<wits::Blocker> blocker{}; ///< to add or move; without one, it is removed
    bool swapsMesh = false;                 ///< for the level's later one, instead
};

/// In some trials, plans a few rounds of crates that come, move and go, and a swap of the mesh.
void drawWorks(Stage& stage, wits::Random& random);

/// Carries out those that are due.
void doWorks(Stage& stage);

} // namespace trials
