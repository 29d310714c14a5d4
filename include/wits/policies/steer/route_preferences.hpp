#pragma once

#include <wits/agent/context.hpp>
#include <wits/nav/route.hpp>

namespace wits::inline WITS_AXES {

/// Tells FollowPath which ground to shun and how hard to search. It steers nothing itself, so it
/// may stand anywhere in the list.
struct RoutePreferences {
    struct Config {
        std::uint32_t avoidedAreas = 0; ///< bit n keeps it from entering area n
        /// What a metre of each area costs, from 1 up.
        std::array<float, areaCount> areaCosts = PathOptions{}.areaCosts;
        std::uint32_t workLimit = 0; ///< the most steps that one search may take; 0 for no limit

        void fields(auto&& field) {
            field("avoidedAreas", avoidedAreas);
            field("areaCosts", areaCosts, Unit::none, atLeast(1));
            field("workLimit", workLimit);
        }
    } config;

    PathOptions publish() const {
        return {.avoidedAreas = config.avoidedAreas,
                .areaCosts = config.areaCosts,
                .workLimit = config.workLimit};
    }

    void steer(const auto& /*context*/, const Percept& /*percept*/, Intent& /*intent*/) const {}
};

} // namespace wits::inline WITS_AXES
