#pragma once

#include <wits/agent/intent/destination.hpp>
#include <wits/policies/steer/detail/way_round.hpp>
#include <wits/policies/steer/passage.hpp>

// What a walker can tell of a crowd at one moment, with no memory. CrowdPlan acts on the answers.

namespace wits::inline WITS_AXES::detail {

/// How a walker with a destination stands in this tick.
struct CrowdMoment {
    const Destination& destination;
    Progress progress;
    glm::vec3 position;
    glm::vec3 velocity;
    glm::vec3 wanted; ///< m/s, along its route
    std::span<const Target*> neighbours;
    const CrowdSense& sense;
    float heldUp;   ///< 0 to 1
    float patience; ///< s
    const RouteAhead& route;
    bool isQueueing;  ///< it is held up by some who are on the move
    bool settlesSoon; ///< even if nobody has taken its goal
};

inline bool isAnybodyStanding(const CrowdMoment& now) {
    for (const Target* other : now.neighbours) {
        if (now.sense.isStanding(*other, Standing::anyhow)) return true;
    }
    return false;
}

/// Whether the next strides would come within this many margins of anybody.
inline bool isHemmedIn(const CrowdMoment& now, float margins, float strides = 2.f) {
    const float toGo =
        distance(now.position, now.destination.position) - now.destination.arrivalRadius * 0.9f;
    const glm::vec3 step = withLength(now.wanted, clamped(toGo, 0.f, strides * now.sense.stride()));
    if (lengthSquared(step) == 0.f) return false;
    const float clearance = now.sense.radius + now.sense.margin * margins;
    for (const Target* other : now.neighbours) {
        if (now.sense.heeds(*other) && runsInto(now.position, step, *other, clearance)) return true;
    }
    return false;
}

inline bool isNearlyThere(const CrowdMoment& now, const Way& way) {
    return way.isWhole && way.length() < way.arrivalRadius + 2 * now.sense.stride();
}

/// A crowd that fills the route from here to its end, but for holes of `gap` strides.
std::optional<Obstruction> findPack(const auto& others, const Way& way, int gap) {
    const float within = others.sense.stride() * static_cast<float>(gap);
    const auto pack = findObstruction(others, way, Standing::jammed, within, gap);
    return pack && pack->isLast ? pack : std::nullopt;
}

/// Passers-by do not take a goal, but those round a target that it chases do. From afar, nor
/// do those who rest only beside it, as in a formation.
bool isGoalTaken(const CrowdMoment& now, auto others, const Way& way, const Obstruction& pack) {
    if (!pack.coversGoal || now.destination.targetId) return pack.coversGoal;
    others.sense.stillSpeed *= 10; // one of unknown role who rests there is being jostled
    if (isNearlyThere(now, way)) return others.cover(pack.end, Standing::resting);
    others.sense.margin = way.arrivalRadius - others.sense.radius;
    return others.cover(pack.beyond, Standing::resting);
}

/// On it or beside it. One who only bars the way there has not taken the goal.
bool isAnybodyAtGoal(auto others, const Way& way) {
    others.sense.margin += way.arrivalRadius + others.sense.radius;
    return others.cover(way.corners.back().position, Standing::jammed);
}

/// The search for a way round takes whole strides, and can miss the route's own tight turns.
bool hasRoomToSqueeze(auto others, const Way& way, const Obstruction& fixed) {
    others.sense.margin = others.sense.stride() / 30;
    return !findObstruction(others, way, Standing::fixed,
                            fixed.distance + 4 * others.sense.stride());
}

} // namespace wits::inline WITS_AXES::detail
