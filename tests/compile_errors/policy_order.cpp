// expect: an order that cannot work
// expect: PolicyMustComeAfter
// expect: UseDoors
#include <agents/guard.hpp>
#include <wits/agent/policy_order.hpp>

static_assert(wits::checkPolicyOrder<wits::Agent<wits::UseDoors, wits::FollowPath, wits::Walk>>());
