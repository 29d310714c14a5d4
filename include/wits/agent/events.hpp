#pragma once

#include <wits/core/type_list.hpp>

#include <glm/vec3.hpp>

#include <string_view>

namespace wits::inline WITS_AXES {

/// How a policy declares what it emits: `using Events = EventList<Fired>;`
template <class... Events>
using EventList = TypeList<Events...>;

/// `stateName()` has changed. Every agent emits it, at most once a tick.
struct StateChanged {
    std::string_view from{};   ///< the old `stateName()`
    std::string_view to{};     ///< the new one
    std::string_view reason{}; ///< for people to read; its wording may change
    std::string_view policy{}; ///< the one now in charge
};

/// A shot. It leaves at the tick's end, against the targets as the world gives them.
struct Fired {
    glm::vec3 origin{0.f};   ///< m, at the muzzle
    glm::vec3 velocity{0.f}; ///< m/s
};

} // namespace wits::inline WITS_AXES
