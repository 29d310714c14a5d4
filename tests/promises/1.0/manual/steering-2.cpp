#include <wits/agent/agent.hpp>
#include <wits/policies/act/flight.hpp>
#include <wits/policies/decide/pursue.hpp>
#include <wits/policies/decide/wander.hpp>
#include <wits/policies/sense/nearest_target.hpp>
#include <wits/policies/steer/flock.hpp>

using Fish = wits::Agent<wits::NearestTarget, wits::Wander, wits::Pursue, wits::Flock, wits::Flight>;

Fish makeFish(const wits::Spawn& spawn) {
    Fish fish{spawn};
    fish.get<wits::Wander>().config = {.speed = 4, .range = 30, .style = {.climb = 0.3f}};
    return fish;
}
