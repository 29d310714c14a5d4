#pragma once

#include "abilities.hpp"

#include <wits/wits.hpp>

// Each `read` adds what one policy allows, in the order of the agent's list.

namespace trials {

template <class Policy, class Agent>
inline constexpr bool has = false;

template <class Policy, class... Policies>
inline constexpr bool has<Policy, wits::Agent<Policies...>> = (std::is_same_v<Policy, Policies> ||
                                                               ...);

/// The value of an optional, which is made if there is none.
template <class T>
T& ensured(std::optional<T>& part) {
    return part ? *part : part.emplace();
}

inline void read(const wits::Sight& sight, Abilities& can) {
    const wits::Sight::Config& config = sight.config;
    can.senses = {.range = config.range,
                  .cone = config.cone,
                  .nearRange = config.nearRange,
                  .heightBand = config.heightBand,
                  .eyeHeight = config.eyeHeight,
                  .targetHeight = config.targetHeight,
                  .needsClearLine = true};
}

inline void read(const wits::Awareness& awareness, Abilities& can) {
    const wits::Awareness::Config& config = awareness.config;
    can.senses = {.range = config.range,
                  .cone = config.cone,
                  .eyeHeight = config.eyeHeight,
                  .targetHeight = config.targetHeight,
                  .needsClearLine = true};
}

inline void read(const wits::NearestTarget& sense, Abilities& can) {
    can.senses = {.range = sense.config.range,
                  .cone = sense.config.cone,
                  .minHeight = sense.config.minHeight.value_or(-unlimited)};
}

inline void read(const wits::ShareFoes& sense, Abilities& can) {
    can.senses = {.range = sense.config.range};
}

inline void readPatrol(const wits::PatrolTuning& patrol, Abilities& can) {
    can.pursuit = {.speed = patrol.chaseSpeed, .catchDistance = patrol.arrivalRadius + 1};
}

inline void read(const wits::ChaseAndPatrol& patrol, Abilities& can) {
    readPatrol(patrol.config, can);
}

inline void read(const wits::ChaseAndPatrolRoute& patrol, Abilities& can) {
    readPatrol(patrol.config, can);
}

inline void read(const wits::Hunt& hunt, Abilities& can) {
    can.pursuit = {.speed = hunt.config.chaseSpeed, .attackTime = hunt.config.spottedTime};
}

inline void read(const wits::Melee& melee, Abilities& can) {
    ensured(can.pursuit).attackTime += 4 * (melee.config.duration + melee.config.restTime);
    ensured(can.pursuit).catchDistance = 0.f;
}

inline void read(const wits::Pursue& pursue, Abilities& can) {
    can.pursuit = {.speed = pursue.config.speed,
                   .attackTime = 10.f,
                   .catchDistance = pursue.config.arrivalRadius + 2};
}

inline void read(const wits::Routine& routine, Abilities& can) {
    can.home = {routine.config.home, routine.config.speed, routine.config.radius};
}

/// Its tree decides when it goes home, and then names the destination.
inline void read(const wits::Brain&, Abilities& can) { can.home.reset(); }

inline void read(const wits::UseDoors& doors, Abilities& can) {
    ensured(can.legs).ways.opensDoors = true;
    ensured(can.legs).ways.keys = doors.config.keys;
}

inline void read(const wits::UseLinks&, Abilities& can) { ensured(can.legs).ways.usesLinks = true; }

inline void read(const wits::AvoidCrowd&, Abilities& can) { ensured(can.legs).yields = true; }

inline void read(const wits::Flock&, Abilities& can) { can.flocks = true; }

inline void read(const wits::StayInArena& stay, Abilities& can) { can.arena = stay.config.arena; }

inline void limitSpeed(float topSpeed, Abilities& can) {
    if (can.pursuit) can.pursuit->speed = wits::lesser(can.pursuit->speed, topSpeed);
}

inline void readMotor(float topSpeed, Abilities& can) {
    ensured(can.legs).topSpeed = topSpeed;
    limitSpeed(topSpeed, can);
}

inline void read(const wits::Walk& walk, Abilities& can) { readMotor(walk.config.maxSpeed, can); }

inline void read(const wits::HostMotor& motor, Abilities& can) {
    readMotor(motor.config.maxSpeed, can);
}

inline void read(const wits::FreeWalk& walk, Abilities& can) {
    readMotor(walk.config.maxSpeed, can);
    ensured(can.legs).keepsToMesh = false;
}

inline void read(const wits::Glide& glide, Abilities& can) {
    limitSpeed(glide.config.maxSpeed, can);
}

inline void read(const wits::Thruster& thruster, Abilities& can) {
    limitSpeed(thruster.publish().maxSpeed, can);
}

inline void read(const wits::Flight& flight, Abilities& can) {
    limitSpeed(flight.config.cruiseSpeed, can);
}

inline void read(const wits::Gimbal& gimbal, Abilities& can) {
    const wits::Gimbal::Config& config = gimbal.config;
    can.weapon = {.minYaw = config.minYaw,
                  .maxYaw = config.maxYaw,
                  .minPitch = config.minPitch,
                  .maxPitch = config.maxPitch,
                  .readyTime = 2 * wits::halfTurn<> / config.turnRate};
}

/// Without a Gimbal it is the pilot who aims, which is judged as a pursuit.
inline void read(const wits::Gun& gun, Abilities& can) {
    if (!can.weapon) return;
    can.weapon->muzzle = gun.config.muzzle;
    can.weapon->range = gun.config.shot.range.value_or(unlimited);
    can.weapon->shotSpeed = gun.config.shot.muzzleSpeed;
    can.weapon->readyTime += gun.config.interval + gun.config.burstPause;
}

template <class... Policies>
Abilities abilitiesOf(const wits::Agent<Policies...>& agent) {
    Abilities can;
    const auto readIfKnown = [&can](const auto& policy) {
        if constexpr (requires { trials::read(policy, can); }) trials::read(policy, can);
    };
    (readIfKnown(agent.template get<Policies>()), ...);
    if constexpr (has<wits::LeadAim, wits::Agent<Policies...>>) {
        if (can.weapon)
            can.weapon->aimHeight = agent.template get<wits::LeadAim>().config.aimHeight;
    }
    return can;
}

} // namespace trials
