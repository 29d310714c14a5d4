#pragma once

#include <wits/core/detail/boxed.hpp>
#include <wits/core/detail/compiled.hpp>
#include <wits/host/detail/each_agent.hpp>
#include <wits/host/detail/watchdog/sighting.hpp>
#include <wits/host/watchdog_finding.hpp>

namespace wits::inline WITS_AXES {

namespace detail::watch {
class HostWatch;
}

/// Looks for slips in how agents are composed and run, and says once what is wrong and how to mend
/// it. It changes nothing that it watches. It is a tool for development: it allocates, and only one
/// thread may use it at a time.
class Watchdog {
public:
    struct Config {
        bool prints = true; ///< each finding to stderr
    } config;

    Watchdog();

    /// Call once a frame, after the ticks and with their `deltaTime`. Pass agents, Targets as they
    /// now stand, or pointers, variants or ranges of those. Returns what is new, until the next
    /// call.
    template <class World>
    std::span<const WatchdogFinding> inspect(World&& world, float deltaTime,
                                             const auto&... agents) {
        [[maybe_unused]] const auto watchOne = [this](const auto& one) { this->watch(one); };
        (detail::forEachAgent(agents, watchOne), ...);
        detail::watch::WorldSighting seen{.targets = detail::allTargetsOf(world)};
        if constexpr (requires { world.updateCount(); }) seen.updateCount = world.updateCount();
        for (detail::watch::Sighting& each : sightings_) detail::watch::lookUp(each, world);
        ++frames_;
        return endFrame(seen, deltaTime);
    }

    /// Adds an agent to the next `inspect`, for a host that has no range of them.
    template <detail::AnyAgent Agent>
    void watch(const Agent& agent) {
        sightings_.push_back(detail::watch::sightingOf(agent));
        if ((frames_ + agent.id()) % framesBetweenAudits == 0)
            sightings_.back().badSettings = detail::watch::badSettingsOf(agent);
    }

    /// The same for a target, such as the player, as it stands at the end of the frame.
    void watch(const Target& target) { sightings_.push_back({.self = target}); }

private:
    /// Settings seldom change, so agents take turns to have theirs read.
    static constexpr std::uint64_t framesBetweenAudits = 32;

    std::span<const WatchdogFinding> endFrame(const detail::watch::WorldSighting& world,
                                              float deltaTime);

    std::vector<detail::watch::Sighting> sightings_;
    std::uint64_t frames_ = 0;
    detail::Boxed<detail::watch::HostWatch> judge_;
};

} // namespace wits::inline WITS_AXES

#ifndef WITS_COMPILED
#include <wits/host/detail/watchdog_impl.hpp>
#endif
