// expect: the world needs
// expect: targets()
// expect: Void
#include <wits/agent/agent.hpp>
#include <wits/policies/sense/nearest_target.hpp>

struct Void {};

void tick(wits::Agent<wits::NearestTarget>& agent, Void& world) { agent.tick(world, 0.1f); }
