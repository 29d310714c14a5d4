// expect: write `decide(const auto& context, const Percept&, Intent&)`
// expect: Flee
#include <wits/agent/agent.hpp>

struct Flee {
    void decide(const auto& /*context*/, const wits::Percept& /*percept*/, wits::Intent intent) {
        intent.velocity = glm::vec3(1);
    }
};

void tick(wits::Agent<Flee>& agent) { agent.tick(0, 0.1f); }
