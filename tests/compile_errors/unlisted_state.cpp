// expect: this policy has state, so it needs a `fields` function
// expect: Counter
#include <wits/agent/agent.hpp>
#include <wits/host/lockstep.hpp>

struct Counter {
    int ticks = 0;
    void sense(const auto& /*context*/, wits::Percept& /*percept*/) { ++ticks; }
};

const auto hash = wits::stateHash(wits::Agent<Counter>{});
