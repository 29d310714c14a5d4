#pragma once

#include <wits/nav/door.hpp>

#include <concepts>

namespace wits::inline WITS_AXES {

/// A world whose doors agents can work: `doors()` gives a Doors, or something that reads like one,
/// and `post(request)` keeps a DoorRequest for its next `settle`.
template <class World>
concept HasDoors = requires(World& world, const DoorRequest& request) {
    { world.doors()[request.door] } -> std::convertible_to<Door>;
    { world.doors().revision() } -> std::convertible_to<std::uint32_t>;
    world.post(request);
};

/// One of the world's doors.
template <class World>
Door doorOf([[maybe_unused]] World& world, [[maybe_unused]] std::uint32_t id) {
    static_assert(HasDoors<World>, "wits: the world needs `const Doors& doors()` and "
                                   "`post(const DoorRequest&)`; with no doors, leave UseDoors out");
    if constexpr (HasDoors<World>) return world.doors()[id];
    else return {};
}

/// Asks the world for a door to be open in the next frame.
template <class World>
void requestDoor([[maybe_unused]] World& world, [[maybe_unused]] const DoorRequest& request) {
    if constexpr (HasDoors<World>) world.post(request);
    else doorOf(world, request.door); // for its error message
}

} // namespace wits::inline WITS_AXES
