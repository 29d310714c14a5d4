#include <wits/wits.hpp>

using namespace wits;
using GuardThatBites = Agent<Sight, ChaseAndPatrol, Melee, FollowPath, Walk, Bite>;
using Archer = Agent<Sight, Hunt, KeepDistance, LeadAim, FollowPath, Walk, Gimbal, Gun>;
