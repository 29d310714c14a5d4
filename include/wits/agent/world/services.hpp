#pragma once

#include <wits/core/namespace.hpp>

#include <concepts>
#include <cstdint>
#include <span>

namespace wits::inline WITS_AXES {

/// State that agents share. They read it during their ticks and post requests to it, and once a
/// frame its `settle(requests, deltaTime)` gets those, in order of `agentId`. One that must look at
/// the world takes that as a third argument. It may also have:
///
/// - `reserve(agentCount)`, to make room so that settling allocates nothing;
/// - `static bool repeats(earlier, later)`, true if an agent's later request makes its earlier one
///   pointless. Without that, all are kept.
template <class Service>
concept SharedService = requires(const typename Service::Request& request) {
    { request.agentId } -> std::convertible_to<std::uint64_t>;
};

/// A world that has this service: `service<Service>()` reads it, and `post` takes its requests.
template <class World, class Service>
concept HasService = requires(World& world, const typename Service::Request& request) {
    { world.template service<Service>() } -> std::convertible_to<const Service&>;
    world.post(request);
};

/// One of the world's services, as it was settled before this frame's ticks.
template <SharedService Service, class World>
const Service& serviceOf(World& world) {
    static_assert(HasService<World, Service>,
                  "wits: the world needs `service<Service>()` and `post(const Service::Request&)`; "
                  "add a service of your own to a Scene with SceneWith");
    return world.template service<Service>();
}

} // namespace wits::inline WITS_AXES
