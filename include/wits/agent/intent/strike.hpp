#pragma once

#include <wits/core/fields.hpp>

#include <cstdint>

namespace wits::inline WITS_AXES {

/// A melee attack under way.
struct Strike {
    std::uint64_t targetId = 0;

    void fields(auto&& field) { field("targetId", targetId); }
};

} // namespace wits::inline WITS_AXES
