#pragma once

#include <wits/core/namespace.hpp>

namespace wits::inline WITS_AXES {

/// How `load` treats what the destination already holds.
struct LoadOptions {
    /// Loads only the state, and keeps the destination's `config`s, so that a patch's tuning
    /// reaches old saves.
    bool keepSettings = false;
};

} // namespace wits::inline WITS_AXES
