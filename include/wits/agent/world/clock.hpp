#pragma once

#include <wits/core/namespace.hpp>

#include <concepts>

namespace wits::inline WITS_AXES {

/// A world with a time of day: `hour()` runs from 0 to 24.
template <class World>
concept HasClock = requires(World& world) {
    { world.hour() } -> std::convertible_to<float>;
};

/// The world's time of day.
template <class World>
float hourOf([[maybe_unused]] World& world) {
    static_assert(HasClock<World>, "wits: the world needs `float hour()`");
    if constexpr (HasClock<World>) return static_cast<float>(world.hour());
    else return 0.f; // never runs; it keeps the error to the line above
}

} // namespace wits::inline WITS_AXES
