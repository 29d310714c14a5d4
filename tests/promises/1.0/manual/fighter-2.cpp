#include <wits/agent/agent.hpp>
#include <wits/policies/act/flight.hpp>
#include <wits/policies/decide/dogfight.hpp>
#include <wits/policies/sense/nearest_target.hpp>
#include <wits/policies/steer/stay_in_arena.hpp>

// This one ignores targets beyond the wall.
using Interceptor = wits::Agent<wits::NearestTargetIf<wits::InsideArena>, wits::Dogfight,
                                wits::StayInArena, wits::Flight>;

Interceptor makeInterceptor(const wits::Spawn& spawn) {
    Interceptor jet{spawn};
    jet.get<wits::Flight>().config.cruiseSpeed = 20.f;
    jet.get<wits::StayInArena>().config.arena = wits::Arena::sphere({0, 120, 0}, 100);
    return jet;
}
