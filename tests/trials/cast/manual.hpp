#pragma once

#include <wits/wits.hpp>

// What the manual writes for itself, as it stands there.

namespace trials::manual {

using namespace wits;

/// From biter.md.
using GuardThatBites = Agent<Sight, ChaseAndPatrol, Melee, FollowPath, Walk, Bite>;
using Archer = Agent<Sight, Hunt, KeepDistance, LeadAim, FollowPath, AvoidCrowd, Walk, Gimbal, Gun>;

/// From crowds.md.
struct GoTo {
    glm::vec3 place{0.f};
    void decide(const auto&, const Percept&, Intent& intent) const {
        intent.destination = Destination{.position = place, .speed = 1.5f, .arrivalRadius = 0.3f};
    }
};

using Citizen = Agent<GoTo, FollowPath, AvoidCrowd, Walk>;

/// From missiles.md.
using MissileSite = Agent<NearestTarget, LockOn, MissileLauncher>;

/// From fighter.md.
using Interceptor = Agent<NearestTargetIf<InsideArena>, Dogfight, StayInArena, Flight>;

/// From steering.md.
using Fish = Agent<NearestTarget, Wander, Pursue, Flock, Flight>;

/// From search.md.
struct IsInArena {
    bool operator()(const auto& context, const Target& target) const {
        return published<Arena>(context).clearance(target.position) >= 0;
    }
};

using Drone = Agent<NearestTargetIf<IsInArena>, Pursue, StayInArena, Glide>;

} // namespace trials::manual
