#pragma once

#include <wits/agent/intent/destination.hpp>

namespace wits::inline WITS_AXES {

/// How a patrol picks its next waypoint. Every order starts with the first.
enum class PatrolOrder : std::uint8_t {
    random,       ///< never the same one twice running
    loop,         ///< from the last, on to the first
    backAndForth, ///< from the last, back the way it came
};

/// Event: a patrol has arrived at one of its waypoints.
struct WaypointReached {
    std::uint32_t index = 0; ///< in the list of waypoints
};

/// Event: the agent no longer tries to get to a waypoint, a target or the place of a clue.
struct GaveUp {
    glm::vec3 destination{0.f};       ///< m
    Progress cause = Progress::stuck; ///< `stuck` or `unreachable`
};

/// The settings that ChaseAndPatrol and ChaseAndPatrolRoute share.
struct PatrolTuning {
    PatrolOrder order = PatrolOrder::random; ///< of the waypoints
    float patrolSpeed = 1.5f;                ///< m/s
    float chaseSpeed = 3.5f;                 ///< m/s
    float arrivalRadius = 1.f;               ///< m, from a waypoint or a target
    float waitTime = 3.f;                    ///< s at each waypoint
    float searchRadius = 3.f; ///< m from a clue, where it slows down and is near enough
    float lookTime = 4.f;     ///< s of looking around there
    float giveUpTime = 5.f;   ///< s that it watches a target out of reach, and then ignores it

    void fields(auto&& field) {
        field("order", order);
        field("patrolSpeed", patrolSpeed, Unit::metresPerSecond, aboveZero);
        field("chaseSpeed", chaseSpeed, Unit::metresPerSecond, aboveZero);
        field("arrivalRadius", arrivalRadius, Unit::metres, atLeast(0));
        field("waitTime", waitTime, Unit::seconds, atLeast(0));
        field("searchRadius", searchRadius, Unit::metres, atLeast(0));
        field("lookTime", lookTime, Unit::seconds, aboveZero);
        field("giveUpTime", giveUpTime, Unit::seconds, atLeast(0));
    }
};

} // namespace wits::inline WITS_AXES
