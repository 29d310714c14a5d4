#pragma once

#include <wits/agent/detail/policy_traits.hpp>
#include <wits/nav/route.hpp>

namespace wits::inline WITS_AXES {

class Walk;

namespace detail {

/// The body's position, with Walk's polygon hint if the agent has that motor.
template <class Context, class Motor = Walk>
SurfacePoint footingOf(const Context& context) {
    if constexpr (std::is_convertible_v<decltype(&context.policies), const Slot<Motor>*>) {
        const Slot<Motor>& slot = context.policies;
        return {context.body.position, slot.policy.polygon()};
    } else {
        return {context.body.position};
    }
}

} // namespace detail

} // namespace wits::inline WITS_AXES
