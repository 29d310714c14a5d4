#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/debug_draw.hpp>
#include <wits/agent/motor_limits.hpp>
#include <wits/agent/world/doors.hpp>
#include <wits/agent/world/navigation.hpp>
#include <wits/policies/act/footing.hpp>
#include <wits/policies/steer/detail/line_up.hpp>
#include <wits/policies/steer/detail/progress_watch.hpp>
#include <wits/policies/steer/detail/turn_backs.hpp>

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

    void start(const Spawn& spawn) { stagger_ = Stagger{~spawn.id}; }

    /// Both its NextPassage and its RouteAhead.
    Published publish() const {
        return {corridor_.passage(toFirstCorner_),
                {corridor_.corners(), corridor_.beyond(), plan_ == Plan::fallsShort}};
    }

    void steer(const auto& context, const Percept& /*percept*/, Intent& intent) {
        if (publishedOr(context, LinkUse{}).isCrossing) {
            plan_ = Plan::none; // the corners stay, for they say where the link ends
            if (intent.destination) intent.progress = Progress::underWay;
            return;
        }
        const bool isFollowing = intent.destination && !intent.forced;
        if (!isFollowing || plan_ == Plan::none || intent.author != author_) startAfresh();
        author_ = intent.author;
        if (!isFollowing) return;
        if (!isFinite(lengthSquared(intent.destination->position - context.body.position))) {
            intent.progress = Progress::unreachable;
            return startAfresh();
        }

        keepRouteFresh(context, *intent.destination);
        // A target is not reached while it is round a corner, unless the two all but touch.
        if (float& radius = intent.destination->arrivalRadius;
            intent.destination->targetId && corridor_.hasBend()) {
            radius = lesser(radius, published<MotorLimits>(context).radius);
        }
        follow(context, *intent.destination, intent);
        if (intent.progress == Progress::unreachable)
            checkDeadEnd(context, *intent.destination, intent);
        wasUnreachable_ = intent.progress == Progress::unreachable;
        lastHeight_ = heightOf(context.body.position);
    }

    void draw(const auto& view, DebugDraw auto& canvas) const {
        glm::vec3 last = view.body.position;
        for (const Corner& corner : corridor_.corners()) {
            canvas.line(last, corner.position, Mark::path);
            last = corner.position;
        }
        if (plan_ == Plan::none) return;
        const Mark mark = plan_ == Plan::fallsShort ? Mark::blocked : Mark::path;
        drawCross(canvas, goal_, config.strayDistance / 4, mark);
    }

    void fields(auto&& field) {
        field("corridor", corridor_);
        field("watch", watch_);
        field("goal", goal_, Unit::point);
        field("toFirstCorner", toFirstCorner_, Unit::metres);
        field("lastHeight", lastHeight_, Unit::height);
        field("stagger", stagger_);
        field("doorRevision", doorRevision_);
        field("plan", plan_);
        field("author", author_, Unit::policyIndex);
        field("turnBacks", turnBacks_);
        field("groundRevision", groundRevision_);
        field("isStale", isStale_);
        field("wasUnreachable", wasUnreachable_);
    }

private:
    enum class Plan : std::uint8_t {
        none,
        pending,    // any corners are those of the last answer
        toGoal,     // ends on the goal
        besideGoal, // ends as near as the mesh allows, which is near enough
        unfinished, // the search ran out of work
        fallsShort,
    };

    float sideReach() const { return config.strayDistance / 2; }
    float margin() const { return config.strayDistance / 16; } // by which it clears a sharp corner

    /// Distances below this are rounding.
    float tolerance(const glm::vec3& position) const {
        const glm::vec2 ground = toGround(position);
        return config.strayDistance / 500 + (std::abs(ground.x) + std::abs(ground.y)) * 2.4e-7f;
    }

    static std::uint16_t doorRevisionOf([[maybe_unused]] auto& world) {
        if constexpr (HasDoors<std::remove_reference_t<decltype(world)>>) {
            return static_cast<std::uint16_t>(world.doors().revision());
        } else {
            return 0;
        }
    }

    void startAfresh() {
        corridor_.clear();
        watch_ = {};
        turnBacks_ = {};
        plan_ = Plan::none;
    }

    bool isComplete() const { return plan_ == Plan::toGoal || plan_ == Plan::besideGoal; }

    /// True if the ground has just changed, and that has cut the legs that it holds.
    bool noticeGround(const auto& context) {
        auto&& navigator = navigatorOf(context);
        const std::uint32_t revision = revisionOf(navigator);
        if (revision == groundRevision_) return false;
        groundRevision_ = revision;
        isStale_ = true;
        return detail::isCutOff(corridor_, navigator, footingOf(context), margin());
    }

    void keepRouteFresh(const auto& context, const Destination& destination) {
        const glm::vec3& position = context.body.position;
        const bool isNewLeg = corridor_.advance(position, margin());
        const bool hasMissedLeg = (isNewLeg || corridor_.hairpin()) && !lineUp(context);
        const float remaining = corridor_.lengthFrom(position);
        const float drift = distance(destination.position, goal_);
        const bool hasMovedFar = drift > greater(remaining / 2, config.strayDistance);
        if ((hasMovedFar && !destination.targetId) || (isStuck() && drift > sideReach())) {
            startAfresh();
        }
        const bool hadRoute = !corridor_.empty();
        const bool isReviewDue = stagger_.isDue(config.replanInterval, context.deltaTime);
        const bool isCut = noticeGround(context);
        if (hasMovedFar) turnBacks_ = {};
        turnBacks_.advance(context.deltaTime);
        if (turnBacks_.isWaiting()) {
            if (isReviewDue) plan(context, destination);
        } else if (hasMovedFar || hasMissedLeg || isCut || mustReplan(context, remaining) ||
                   hasGoneRoundCorner(context, destination.position, remaining) ||
                   (isReviewDue && shouldReplan(context, destination, remaining))) {
            plan(context, destination);
        } else if (plan_ == Plan::toGoal) {
            corridor_.retarget(position, destination.position);
        }
        if (hadRoute && drift > 0) watch_.shift(corridor_.lengthFrom(position) - remaining);
    }

    /// Heading straight for such a goal until the next review would swing it toward the wall.
    bool hasGoneRoundCorner(const auto& context, const glm::vec3& goal, float remaining) const {
        if (plan_ != Plan::toGoal || corridor_.corners().size() != 1) return false;
        const glm::vec3 way = withLength(flattened(goal_ - context.body.position), 1.f);
        const glm::vec3 aside = perpendicularPart(flattened(goal - goal_), way);
        return !isShorterThan(aside, greater(remaining / 10, margin())) &&
               navigatorOf(context).raycast(footingOf(context), goal).blocked;
    }

    bool mustReplan(const auto& context, float remaining) const {
        if (plan_ == Plan::none || plan_ == Plan::pending) return true;
        if (corridor_.empty()) return false;
        if (corridor_.isTruncated() && corridor_.corners().size() == 1) return true;
        if (plan_ == Plan::unfinished && remaining < sideReach()) return true;
        const Body& body = context.body;
        const float climb = heightOf(body.position) - lastHeight_;
        const float unexplained = climb - heightOf(body.velocity) * context.deltaTime;
        return lesser(std::abs(climb), std::abs(unexplained)) > config.strayDistance ||
               corridor_.strayOf(body.position) > config.strayDistance;
    }

    /// The route may be a review old, so before it gives up it asks again if the goal has moved, or
    /// if it has been pushed aside, perhaps into the doorway that barred it.
    void checkDeadEnd(const auto& context, const Destination& goal, Intent& intent) {
        if (wasUnreachable_ || turnBacks_.isWaiting()) return;
        const bool isAside =
            !corridor_.empty() && corridor_.strayOf(context.body.position) > margin();
        if (goal.position == goal_ && !isAside) return;
        plan(context, goal);
        if (isComplete()) intent.progress = Progress::underWay;
    }

    /// A walker that is on its line and up to speed costs no query at all.
    bool shouldReplan(const auto& context, const Destination& destination, float remaining) const {
        const Body& body = context.body;
        if (corridor_.empty() || hasWorldChanged(context)) return true;
        if (publishedOr(context, CrowdDelay::none) == CrowdDelay::detour) return true;
        if (distance(destination.position, goal_) > remaining / 10) return true;
        if (watch_.timeStalled() > config.stuckTime / 5) return true;
        if (plan_ == Plan::fallsShort && remaining < config.strayDistance) return true;
        const bool isHindered = corridor_.strayOf(body.position) > config.strayDistance / 10 ||
                                isShorterThan(body.velocity, destination.speed / 2);
        if (!isHindered) return false;
        return !detail::leadsTo(navigatorOf(context), footingOf(context),
                                corridor_.corners()[0].position, margin());
    }

    /// Doors that others work change no revision, so it looks at the next one too.
    bool hasWorldChanged(const auto& context) const {
        return isStale_ || doorRevision_ != doorRevisionOf(context.world) || isDoorBarred(context);
    }

    bool isDoorBarred([[maybe_unused]] const auto& context) const {
        if constexpr (HasDoors<std::remove_reference_t<decltype(context.world)>>) {
            const NextPassage next = corridor_.passage(0.f);
            if (next.kind != PassageKind::door || next.entered) return false;
            const Door door = doorOf(context.world, next.id);
            return door.phase != DoorPhase::open && !mayPass(door.setting, optionsFor(context));
        } else {
            return false;
        }
    }

    PathOptions optionsFor(const auto& context) const {
        PathOptions options = pathOptionsOf(context);
        options.sideReach = sideReach();
        options.heightReach = config.heightReach;
        return options;
    }

    RouteRequest requestFor(const auto& context, const Destination& goal) const {
        return {context.id, footingOf(context), goal.position, optionsFor(context), goal.targetId};
    }

    void plan(const auto& context, const Destination& destination) {
        auto&& navigator = navigatorOf(context);
        const glm::vec3& position = context.body.position;
        RouteRequest request = requestFor(context, destination);
        Corner corners[detail::Corridor::capacity];
        Route route = navigator.route(request, corners);
        if (route.status == PathStatus::startOffMesh) {
            if (whyNoGround(navigator, request.from) == NoGround::unloaded) {
                startAfresh();
                plan_ = Plan::pending;
                return;
            }
            constexpr float anyDistance = 1e18f;
            request.from = navigator.nearest(request.from, anyDistance).value_or(request.from);
            route = navigator.route(request, corners);
        }
        if (staysOnCourse(context, destination, route, corners[0].position)) return;
        goal_ = destination.position;
        const bool fellShort = plan_ == Plan::fallsShort;
        plan_ = planFor(route);
        if (fellShort && plan_ != Plan::fallsShort) watch_ = {}; // a way may have opened
        if (plan_ == Plan::pending) return;
        doorRevision_ = doorRevisionOf(context.world);
        isStale_ = false;
        if (route.cornerCount == 0 && route.status != PathStatus::startOffMesh) {
            corners[route.cornerCount++] = {route.end};
        }
        corridor_.assign(position, {corners, route.cornerCount}, route, 2 * tolerance(position));
        corridor_.advance(position, margin());
        lineUp(context);
    }

    /// Whether it would rather wait for the route that it holds than be turned round once more.
    bool staysOnCourse(const auto& context, const Destination& destination, const Route& route,
                       const glm::vec3& firstCorner) {
        if (route.status == PathStatus::pending) return turnBacks_.isWaiting();
        if (corridor_.empty()) return false;
        const glm::vec3& position = context.body.position;
        const float remaining = corridor_.lengthFrom(position);
        const float extra = route.length - remaining;
        // A door that others work far ahead shows only in a route that is suddenly quite another.
        const bool isAnother = std::abs(extra) > 4 * config.strayDistance &&
                               plan_ != Plan::unfinished &&
                               isShorterThan(destination.position - goal_, sideReach()) &&
                               corridor_.strayOf(position) < sideReach();
        if (!turnBacks_.isWaiting() && !isAnother && !hasWorldChanged(context)) return false;
        const glm::vec3 oldWay = flattened(corridor_.corners()[0].position - position);
        const bool fellShort = plan_ == Plan::fallsShort;
        const bool turnsBack =
            fellShort && remaining < sideReach()
                ? extra > config.strayDistance
                : route.cornerCount > 0 && dot(oldWay, firstCorner - position) < 0.f;
        return !turnBacks_.accepts({.extra = fellShort ? 0.f : extra,
                                    .fallsShort = planFor(route) == Plan::fallsShort,
                                    .fellShort = fellShort,
                                    .turnsBack = turnsBack},
                                   sideReach(), config.stuckTime);
    }

    /// Whether whatever has cut its route is just ahead, or the corners that it holds have run out.
    bool isAtCut(const auto& context) const {
        if (isDoorBarred(context) && corridor_.passage(toFirstCorner_).distance < sideReach())
            return true;
        const glm::vec3& position = context.body.position;
        const glm::vec3 step = corridor_.stepFrom(position, sideReach(), margin());
        return isShorterThan(step, margin() / 2) ||
               !detail::leadsTo(navigatorOf(context), footingOf(context), position + step,
                                margin());
    }

    bool lineUp(const auto& context) {
        return detail::lineUp(corridor_, navigatorOf(context), footingOf(context), margin());
    }

    Plan planFor(const Route& route) const {
        const bool endsOnGoal = isShorterThan(flattened(goal_ - route.end), tolerance(goal_));
        switch (route.status) {
        case PathStatus::pending: return Plan::pending;
        case PathStatus::complete: return endsOnGoal ? Plan::toGoal : Plan::besideGoal;
        case PathStatus::outOfWork:
            return route.length > 2 * sideReach() ? Plan::unfinished : Plan::fallsShort;
        default: return Plan::fallsShort;
        }
    }

    void follow(const auto& context, const Destination& destination, Intent& intent) {
        const glm::vec3& position = context.body.position;
        watch_.wait(context.deltaTime);
        intent.velocity = glm::vec3(0);
        if (corridor_.empty()) {
            intent.progress =
                plan_ == Plan::pending ? stuckOr(Progress::waiting) : Progress::unreachable;
            return;
        }
        const MotorLimits limits = published<MotorLimits>(context);
        const float speed = clamped(destination.speed, 0.f, limits.maxSpeed);
        const float remaining = corridor_.lengthFrom(position);
        const float away = greater(remaining, distance(position, destination.position));
        watch_.observe(remaining, speed * config.stuckTime);
        const CrowdDelay delay = publishedOr(context, CrowdDelay::none);
        if (delay != CrowdDelay::none) watch_.excuse();
        const float radius = destination.arrivalRadius;
        intent.progress = progressAt(position, radius, remaining, away);
        const bool isResting = intent.progress == Progress::arrived || turnBacks_.isWaiting() ||
                               delay == CrowdDelay::resting ||
                               publishedOr(context, DoorUse{}).isWaiting;
        if (isResting) watch_ = {};

        // Stopping a little inside the radius lets it keep pace with a slow target smoothly.
        const float toGo = lesser(remaining, away - radius * 0.9f);
        toFirstCorner_ = length(flattened(corridor_.corners()[0].position - position));
        if (toGo <= tolerance(position) / 2) return;
        if (turnBacks_.isWaiting() && isAtCut(context)) {
            if (intent.progress == Progress::underWay)
                intent.progress =
                    turnBacks_.isShutOut() ? Progress::unreachable : Progress::waiting;
            return;
        }
        const float step = stepToStopWithin(toGo, speed, limits.acceleration, context.deltaTime);
        intent.velocity = corridor_.stepFrom(position, step, margin()) / context.deltaTime;
    }

    Progress progressAt(const glm::vec3& position, float arrivalRadius, float remaining,
                        float away) const {
        const bool isAtEnd = remaining <= tolerance(position);
        if (away <= arrivalRadius || (isAtEnd && isComplete())) return Progress::arrived;
        const bool mayYetArrive = away - remaining <= arrivalRadius && !isAtEnd;
        if (plan_ == Plan::fallsShort && remaining < config.strayDistance / 4 && !mayYetArrive) {
            return Progress::unreachable;
        }
        const bool isQueueing = watch_.timeStalled() >= config.stuckTime;
        return stuckOr(isQueueing ? Progress::waiting : Progress::underWay);
    }

    bool isStuck() const {
        return watch_.timeUnexcused() >= config.stuckTime ||
               watch_.timeStalled() >= greater(config.longestWait, config.stuckTime);
    }

    Progress stuckOr(Progress otherwise) const { return isStuck() ? Progress::stuck : otherwise; }

    /// Under steady braking the square root of the room that is left falls at a steady rate.
    static float stepToStopWithin(float room, float speed, float braking, float deltaTime) {
        const float root = greater(std::sqrt(room) - std::sqrt(braking / 2) * deltaTime, 0.f);
        const float step = speed * deltaTime;
        const bool staysClear = room - step >= squared(speed) / (2 * braking);
        return staysClear ? step : lesser(step, room - squared(root));
    }

    detail::Corridor corridor_;
    detail::ProgressWatch watch_;
    glm::vec3 goal_{0.f}; // the destination when the route was asked for
    float toFirstCorner_ = 0.f;
    float lastHeight_ = 0.f; // gives away a teleport to the floor above
    Stagger stagger_;
    std::uint16_t doorRevision_ = 0;
    Plan plan_ = Plan::none;
    std::uint8_t author_ = 0;
    detail::TurnBacks turnBacks_;
    std::uint32_t groundRevision_ = 0;
    bool isStale_ = false;        // the ground has changed since the route was planned
    bool wasUnreachable_ = false; // in the last tick
};

} // namespace wits::inline WITS_AXES
