#pragma once

#include <wits/search/target.hpp>

namespace wits::inline WITS_AXES::detail {

/// A digest of a target's id in half its bytes, enough to notice a change of target. Never zero.
inline std::uint32_t tagOf(const Target& target) {
    return static_cast<std::uint32_t>(target.id ^ target.id >> 32U) << 1U | 1U;
}

} // namespace wits::inline WITS_AXES::detail
