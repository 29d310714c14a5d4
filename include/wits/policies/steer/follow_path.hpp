#pragma once

#include <wits/agent/debug_draw.hpp>
#include <wits/agent/motor_limits.hpp>
#include <wits/policies/steer/detail/replanner.hpp>

namespace wits::inline WITS_AXES {

/// Turns the Intent's destination into a velocity along the navigator's route, and says how it is
/// going. A goal that cannot be reached is approached as nearly as can be, and only then reported.
/// Routes lead through shut doors only with UseDoors, and over links only with UseLinks.
class FollowPath {
    struct Published : NextPassage, RouteAhead {};

public:
    struct Config {
        float stuckTime = 5.f;       ///< s without progress before it is stuck
        float replanInterval = 0.5f; ///< s between reviews of the route, staggered by id
        float strayDistance = 1.f;   ///< m off the route at which it plans again at once
        float heightReach = 2.f;     ///< m above or below the mesh that still counts as on it
        float longestWait = 120.f;   ///< s in a queue without progress before it is stuck

        void fields(auto&& field) {
            field("stuckTime", stuckTime, Unit::seconds, aboveZero);
            field("replanInterval", replanInterval, Unit::seconds, atLeast(0));
            field("strayDistance", strayDistance, Unit::metres, aboveZero);
            field("heightReach", heightReach, Unit::metres, atLeast(0));
            field("longestWait", longestWait, Unit::seconds, atLeast(0));
        }
    } config;

    using Follows = TypeList<AttackTurn>;

    void start(const Spawn& spawn) { held_.stagger = Stagger{~spawn.id}; }

    /// Both its NextPassage and its RouteAhead.
    Published publish() const {
        return {
            held_.corridor.passage(held_.toFirstCorner),
            {held_.corridor.corners(), held_.corridor.beyond(), held_.plan == Plan::fallsShort}};
    }

    void steer(const auto& context, const Percept& /*percept*/, Intent& intent) {
        if (publishedOr(context, LinkUse{}).isCrossing) {
            held_.plan = Plan::none; // the corners stay, for they say where the link ends
            if (intent.destination) intent.progress = Progress::underWay;
            return;
        }
        const bool isFollowing = intent.destination && !intent.forced;
        if (!isFollowing || held_.plan == Plan::none || intent.author != held_.author)
            held_.clear();
        held_.author = intent.author;
        if (!isFollowing) return;
        if (!isFinite(lengthSquared(intent.destination->position - context.body.position))) {
            intent.progress = Progress::unreachable;
            return held_.clear();
        }

        const detail::Replanner replanner{context, config, held_};
        replanner.keepFresh(*intent.destination);
        // However near it is, a target is not reached while it is round a corner.
        if (intent.destination->targetId && held_.corridor.hasBend())
            intent.destination->arrivalRadius = 0.f;
        follow(context, *intent.destination, intent);
        if (intent.progress == Progress::unreachable)
            replanner.checkDeadEnd(*intent.destination, intent);
        held_.wasUnreachable = intent.progress == Progress::unreachable;
        held_.lastHeight = heightOf(context.body.position);
    }

    void draw(const auto& view, DebugDraw auto& canvas) const {
        glm::vec3 last = view.body.position;
        for (const Corner& corner : held_.corridor.corners()) {
            canvas.line(last, corner.position, Mark::path);
            last = corner.position;
        }
        if (held_.plan == Plan::none) return;
        const Mark mark = held_.plan == Plan::fallsShort ? Mark::blocked : Mark::path;
        drawCross(canvas, held_.goal, config.strayDistance / 4, mark);
    }

    void fields(auto&& field) { held_.fields(field); }

private:
    using Plan = detail::HeldRoute::Plan;

    float tolerance(const glm::vec3& position) const {
        return detail::toleranceAt(config, position);
    }

    /// Sets the velocity along the route that it holds, and says how that is going.
    void follow(const auto& context, const Destination& destination, Intent& intent) {
        const glm::vec3& position = context.body.position;
        held_.watch.wait(context.deltaTime);
        intent.velocity = glm::vec3(0);
        if (held_.corridor.empty()) {
            intent.progress =
                held_.plan == Plan::pending ? stuckOr(Progress::waiting) : Progress::unreachable;
            return;
        }
        const MotorLimits limits = published<MotorLimits>(context);
        const float speed = clamped(destination.speed, 0.f, limits.maxSpeed);
        const float remaining = held_.corridor.lengthFrom(position);
        const float away = greater(remaining, distance(position, destination.position));
        held_.watch.observe(remaining, speed * config.stuckTime);
        const CrowdDelay delay = publishedOr(context, CrowdDelay::none);
        if (delay != CrowdDelay::none) held_.watch.excuse();
        const float radius = destination.arrivalRadius;
        intent.progress = progressAt(position, radius, remaining, away);
        const bool isResting = intent.progress == Progress::arrived ||
                               held_.turnBacks.isWaiting() || delay == CrowdDelay::resting ||
                               publishedOr(context, DoorUse{}).isWaiting;
        if (isResting) held_.watch = {};

        // Stopping a little inside the radius lets it keep pace with a slow target smoothly.
        const float toGo = lesser(remaining, away - radius * 0.9f);
        held_.toFirstCorner = length(flattened(held_.corridor.corners()[0].position - position));
        if (toGo <= tolerance(position) / 2) return;
        if (held_.turnBacks.isWaiting() && detail::Replanner{context, config, held_}.isAtCut()) {
            if (intent.progress == Progress::underWay)
                intent.progress =
                    held_.turnBacks.isShutOut() ? Progress::unreachable : Progress::waiting;
            return;
        }
        const float step = stepToStopWithin(toGo, speed, limits.acceleration, context.deltaTime);
        intent.velocity = detail::stepAlong(held_.corridor, navigatorOf(context),
                                            footingOf(context), step, detail::marginOf(config)) /
                          context.deltaTime;
    }

    Progress progressAt(const glm::vec3& position, float arrivalRadius, float remaining,
                        float away) const {
        const bool isAtEnd = remaining <= tolerance(position);
        if (away <= arrivalRadius || (isAtEnd && held_.isComplete())) return Progress::arrived;
        const bool mayYetArrive = away - remaining <= arrivalRadius && !isAtEnd;
        if (held_.plan == Plan::fallsShort && remaining < config.strayDistance / 4 &&
            !mayYetArrive) {
            return Progress::unreachable;
        }
        const bool isQueueing = held_.watch.timeStalled() >= config.stuckTime;
        return stuckOr(isQueueing ? Progress::waiting : Progress::underWay);
    }

    Progress stuckOr(Progress otherwise) const {
        return held_.isStuck(config) ? Progress::stuck : otherwise;
    }

    /// Under steady braking the square root of the room that is left falls at a steady rate.
    static float stepToStopWithin(float room, float speed, float braking, float deltaTime) {
        const float root = greater(std::sqrt(room) - std::sqrt(braking / 2) * deltaTime, 0.f);
        const float step = speed * deltaTime;
        const bool staysClear = room - step >= squared(speed) / (2 * braking);
        return staysClear ? step : lesser(step, room - squared(root));
    }

    detail::HeldRoute held_;
};

} // namespace wits::inline WITS_AXES
