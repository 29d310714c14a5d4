#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/motor_limits.hpp>
#include <wits/nav/navigator.hpp>

#include <type_traits>

namespace wits::inline WITS_AXES {

/// A world with ground to walk on: `navigator()` gives a Navigator, by reference or by value.
template <class World>
concept HasNavigator = requires(World& world) {
    requires Navigator<std::remove_reference_t<decltype(world.navigator())>>;
};

/// The world's navigator. Hold it as `auto&&`.
template <class World>
decltype(auto) navigatorOf([[maybe_unused]] World& world) {
    static_assert(HasNavigator<World>,
                  "wits: the world needs `navigator()`, returning a wits::Navigator");
    if constexpr (HasNavigator<World>) return world.navigator();
    else return OpenGround{}; // never runs; it keeps the error to the line above
}

/// Given a policy's context, the navigator for that agent: `navigator(radius)` with its motor's
/// radius, in a world that serves several sizes of walker, and otherwise `navigator()`.
template <detail::PolicyContext Context>
decltype(auto) navigatorOf(Context& context) {
    if constexpr (requires { context.world.navigator(0.f); }) {
        return context.world.navigator(publishedOr(context, MotorLimits{.radius = 0.f}).radius);
    } else {
        return navigatorOf(context.world);
    }
}

} // namespace wits::inline WITS_AXES
