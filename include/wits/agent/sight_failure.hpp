#pragma once

#include <wits/agent/context.hpp>

namespace wits::inline WITS_AXES {

/// Why a target is not in view. Sight publishes the one by which it lost the target in its memory.
enum class SightFailure : std::uint8_t {
    none,              ///< it is in view, or there is none to miss
    outOfRange,        ///< too far away
    outsideHeightBand, ///< too far above or below to be noticed
    outsideCone,       ///< too far round to the side
    blocked,           ///< something stands in between
    gone,              ///< no longer among the world's hostile targets
};

namespace detail {

std::string_view reasonForLoss(const auto& context) {
    switch (publishedOr(context, SightFailure::none)) {
    case SightFailure::outOfRange: return "lost the target: out of range";
    case SightFailure::outsideCone: return "lost the target: outside the cone";
    case SightFailure::blocked: return "lost the target: no line of sight";
    case SightFailure::gone: return "lost the target: gone, or no longer hostile";
    default: return "lost the target";
    }
}

} // namespace detail

} // namespace wits::inline WITS_AXES
