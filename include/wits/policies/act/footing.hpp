#pragma once

#include <wits/agent/context.hpp>
#include <wits/nav/route.hpp>

namespace wits::inline WITS_AXES {

/// What a motor that keeps to a navigator may publish, to spare the other policies a search for
/// the ground under the body. Walk does.
struct Footing {
    std::uint64_t polygon = 0; ///< of the last SurfacePoint that the navigator gave it
};

/// The body's position, with its motor's Footing if it has one: the start for a navigator's query.
SurfacePoint footingOf(const auto& context) {
    return {context.body.position, publishedOr(context, Footing{}).polygon};
}

} // namespace wits::inline WITS_AXES
