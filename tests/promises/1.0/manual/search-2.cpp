#include <wits/agent/agent.hpp>
#include <wits/policies/act/glide.hpp>
#include <wits/policies/decide/pursue.hpp>
#include <wits/policies/sense/nearest_target.hpp>
#include <wits/policies/steer/stay_in_arena.hpp>

struct IsInArena {
    bool operator()(const auto& context, const wits::Target& target) const {
        return wits::published<wits::Arena>(context).clearance(target.position) >= 0;
    }
};

using Drone =
    wits::Agent<wits::NearestTargetIf<IsInArena>, wits::Pursue, wits::StayInArena, wits::Glide>;
