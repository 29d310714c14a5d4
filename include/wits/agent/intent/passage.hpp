#pragma once

#include <wits/core/fields.hpp>

#include <cstdint>

namespace wits::inline WITS_AXES {

/// A door or link that the route goes through next.
struct Passage {
    std::uint32_t id = 0;

    void fields(auto&& field) { field("id", id); }
};

} // namespace wits::inline WITS_AXES
