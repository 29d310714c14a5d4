#pragma once

#include <wits/agent/world/doors.hpp>
#include <wits/agent/world/navigation.hpp>
#include <wits/policies/act/footing.hpp>
#include <wits/policies/steer/detail/held_route.hpp>
#include <wits/policies/steer/detail/line_up.hpp>

namespace wits::inline WITS_AXES::detail {

/// Decides, for one tick of FollowPath, whether to ask the navigator for a new route, and takes in
/// the answer. It asks at once if the route is lost or cut, or the goal has moved far. Lesser
/// reasons wait for a review, which comes once in each `replanInterval`.
template <class Context, class Config>
class Replanner {
public:
    Replanner(const Context& context, const Config& config, HeldRoute& held)
        : context_(context), config_(config), held_(held) {}

    /// Drops the corners that have been passed, and plans again if need be.
    void keepFresh(const Destination& destination) const {
        const glm::vec3& position = context_.body.position;
        const bool hasMissedLeg = !takeNextLeg();
        const float remaining = held_.corridor.lengthFrom(position);
        const float drift = distance(destination.position, held_.goal);
        const bool hasMovedFar = drift > greater(remaining / 2, config_.strayDistance);
        if ((hasMovedFar && !destination.targetId) ||
            (held_.isStuck(config_) && drift > sideReach())) {
            held_.clear();
        }
        const bool hadRoute = !held_.corridor.empty();
        const bool isReviewDue = held_.stagger.isDue(config_.replanInterval, context_.deltaTime);
        const bool isCut = noticeGround();
        if (hasMovedFar) held_.turnBacks = {};
        held_.turnBacks.advance(context_.deltaTime);
        if (held_.turnBacks.isWaiting()) {
            if (isReviewDue) plan(destination);
        } else if (hasMovedFar || hasMissedLeg || isCut || mustReplan(remaining) ||
                   hasGoneRoundCorner(destination.position, remaining) ||
                   (isReviewDue && shouldReplan(destination, remaining))) {
            plan(destination);
        } else if (held_.plan == Plan::toGoal) {
            held_.corridor.retarget(position, destination.position);
        }
        if (hadRoute && drift > 0)
            held_.watch.shift(held_.corridor.lengthFrom(position) - remaining);
    }

    /// The route may be a review old, so before it gives up it asks again if the goal has moved, or
    /// if it has been pushed aside, perhaps into the doorway that barred it.
    void checkDeadEnd(const Destination& goal, Intent& intent) const {
        if (held_.wasUnreachable || held_.turnBacks.isWaiting()) return;
        const bool isAside =
            !held_.corridor.empty() && held_.corridor.strayOf(context_.body.position) > margin();
        if (goal.position == held_.goal && !isAside) return;
        plan(goal);
        if (held_.isComplete()) intent.progress = Progress::underWay;
    }

    /// Whether whatever has cut its route is just ahead, or the corners that it holds have run out.
    bool isAtCut() const {
        if (isDoorBarred() && held_.corridor.passage(held_.toFirstCorner).distance < sideReach())
            return true;
        const glm::vec3& position = context_.body.position;
        const glm::vec3 step = held_.corridor.stepFrom(position, sideReach(), margin());
        return isShorterThan(step, margin() / 2) ||
               !leadsTo(navigatorOf(context_), footingOf(context_), position + step, margin());
    }

private:
    using Plan = HeldRoute::Plan;

    float sideReach() const { return sideReachOf(config_); }
    float margin() const { return marginOf(config_); }

    static std::uint16_t doorRevisionOf([[maybe_unused]] auto& world) {
        if constexpr (HasDoors<std::remove_reference_t<decltype(world)>>) {
            return static_cast<std::uint16_t>(world.doors().revision());
        } else {
            return 0;
        }
    }

    /// Drops the corners that have been passed. False if the next cannot be walked to from here.
    bool takeNextLeg() const {
        Corridor& corridor = held_.corridor;
        const glm::vec3& position = context_.body.position;
        const float startHeight = heightOf(corridor.legStart());
        if (!corridor.advance(position, margin())) return !corridor.hairpin() || lineUp();
        return entersLeg(corridor, navigatorOf(context_), footingOf(context_), startHeight,
                         margin());
    }

    /// True if the ground has just changed, and that has cut the legs that it holds.
    bool noticeGround() const {
        auto&& navigator = navigatorOf(context_);
        const std::uint32_t revision = revisionOf(navigator);
        if (revision == held_.groundRevision) return false;
        held_.groundRevision = revision;
        held_.isStale = true;
        return isCutOff(held_.corridor, navigator, footingOf(context_), margin());
    }

    /// Whether a goal that was in a straight line has moved behind a wall. Heading straight for it
    /// until the next review would swing the walker toward that wall.
    bool hasGoneRoundCorner(const glm::vec3& goal, float remaining) const {
        if (held_.plan != Plan::toGoal || held_.corridor.corners().size() != 1) return false;
        const glm::vec3 way = withLength(flattened(held_.goal - context_.body.position), 1.f);
        const glm::vec3 aside = perpendicularPart(flattened(goal - held_.goal), way);
        return !isShorterThan(aside, greater(remaining / 10, margin())) &&
               navigatorOf(context_).raycast(footingOf(context_), goal).blocked;
    }

    bool mustReplan(float remaining) const {
        if (held_.plan == Plan::none || held_.plan == Plan::pending) return true;
        if (held_.corridor.empty()) return false;
        if (held_.corridor.isTruncated() && held_.corridor.corners().size() == 1) return true;
        if (held_.plan == Plan::unfinished && remaining < sideReach()) return true;
        const Body& body = context_.body;
        const float climb = heightOf(body.position) - held_.lastHeight;
        const float unexplained = climb - heightOf(body.velocity) * context_.deltaTime;
        return lesser(std::abs(climb), std::abs(unexplained)) > config_.strayDistance ||
               held_.corridor.strayOf(body.position) > config_.strayDistance;
    }

    /// A walker that is on its line and up to speed costs no query at all.
    bool shouldReplan(const Destination& destination, float remaining) const {
        const Body& body = context_.body;
        if (held_.corridor.empty() || hasWorldChanged()) return true;
        if (publishedOr(context_, CrowdDelay::none) == CrowdDelay::detour) return true;
        if (distance(destination.position, held_.goal) > remaining / 10) return true;
        if (held_.watch.timeStalled() > config_.stuckTime / 5) return true;
        if (held_.plan == Plan::fallsShort && remaining < config_.strayDistance) return true;
        const bool isHindered =
            held_.corridor.strayOf(body.position) > config_.strayDistance / 10 ||
            isShorterThan(body.velocity, destination.speed / 2);
        if (!isHindered) return false;
        return !leadsTo(navigatorOf(context_), footingOf(context_),
                        held_.corridor.corners()[0].position, margin());
    }

    /// A door that another agent shuts changes no revision, so it also looks at the next door.
    bool hasWorldChanged() const {
        return held_.isStale || held_.doorRevision != doorRevisionOf(context_.world) ||
               isDoorBarred();
    }

    bool isDoorBarred() const {
        if constexpr (HasDoors<std::remove_reference_t<decltype(context_.world)>>) {
            const NextPassage next = held_.corridor.passage(0.f);
            if (next.kind != PassageKind::door || next.entered) return false;
            const Door door = doorOf(context_.world, next.id);
            return door.phase != DoorPhase::open && !mayPass(door.setting, routeOptions());
        } else {
            return false;
        }
    }

    PathOptions routeOptions() const {
        PathOptions options = pathOptionsOf(context_);
        options.sideReach = sideReach();
        options.heightReach = config_.heightReach;
        return options;
    }

    RouteRequest requestFor(const Destination& goal) const {
        return {context_.id, footingOf(context_), goal.position, routeOptions(), goal.targetId};
    }

    void plan(const Destination& destination) const {
        auto&& navigator = navigatorOf(context_);
        const glm::vec3& position = context_.body.position;
        RouteRequest request = requestFor(destination);
        Corner corners[Corridor::capacity];
        Route route = navigator.route(request, corners);
        if (route.status == PathStatus::startOffMesh) {
            if (whyNoGround(navigator, request.from) == NoGround::unloaded) {
                held_.clear();
                held_.plan = Plan::pending;
                return;
            }
            constexpr float anyDistance = 1e18f;
            request.from = navigator.nearest(request.from, anyDistance).value_or(request.from);
            route = navigator.route(request, corners);
        }
        if (staysOnCourse(destination, route, corners[0].position)) return;
        held_.goal = destination.position;
        const bool fellShort = held_.plan == Plan::fallsShort;
        held_.plan = planFor(route);
        if (fellShort && held_.plan != Plan::fallsShort) held_.watch = {}; // a way may have opened
        if (held_.plan == Plan::pending) return;
        held_.doorRevision = doorRevisionOf(context_.world);
        held_.isStale = false;
        if (route.cornerCount == 0 && route.status != PathStatus::startOffMesh) {
            corners[route.cornerCount++] = {route.end};
        }
        held_.corridor.assign(position, {corners, route.cornerCount}, route,
                              2 * toleranceAt(config_, position));
        held_.corridor.advance(position, margin());
        lineUp();
    }

    /// Whether to refuse a new route that would turn the walker round once more, and wait for the
    /// way that it holds to open.
    bool staysOnCourse(const Destination& destination, const Route& route,
                       const glm::vec3& firstCorner) const {
        if (route.status == PathStatus::pending) return held_.turnBacks.isWaiting();
        if (held_.corridor.empty()) return false;
        const glm::vec3& position = context_.body.position;
        const float remaining = held_.corridor.lengthFrom(position);
        const float extra = route.length - remaining;
        // A door that others work far ahead shows only as a sudden change in the route's length.
        const bool isAnother = std::abs(extra) > 4 * config_.strayDistance &&
                               held_.plan != Plan::unfinished &&
                               isShorterThan(destination.position - held_.goal, sideReach()) &&
                               held_.corridor.strayOf(position) < sideReach();
        if (!held_.turnBacks.isWaiting() && !isAnother && !hasWorldChanged()) return false;
        const glm::vec3 oldWay = flattened(held_.corridor.corners()[0].position - position);
        const bool fellShort = held_.plan == Plan::fallsShort;
        const bool turnsBack =
            fellShort && remaining < sideReach()
                ? extra > config_.strayDistance
                : route.cornerCount > 0 && dot(oldWay, firstCorner - position) < 0.f;
        return !held_.turnBacks.accepts({.extra = fellShort ? 0.f : extra,
                                         .fallsShort = planFor(route) == Plan::fallsShort,
                                         .fellShort = fellShort,
                                         .turnsBack = turnsBack},
                                        sideReach(), config_.stuckTime);
    }

    bool lineUp() const {
        return detail::lineUp(held_.corridor, navigatorOf(context_), footingOf(context_), margin());
    }

    Plan planFor(const Route& route) const {
        const bool endsOnGoal =
            isShorterThan(flattened(held_.goal - route.end), toleranceAt(config_, held_.goal));
        switch (route.status) {
        case PathStatus::pending: return Plan::pending;
        case PathStatus::complete: return endsOnGoal ? Plan::toGoal : Plan::besideGoal;
        case PathStatus::outOfWork:
            return route.length > 2 * sideReach() ? Plan::unfinished : Plan::fallsShort;
        default: return Plan::fallsShort;
        }
    }

    const Context& context_;
    const Config& config_;
    HeldRoute& held_;
};

} // namespace wits::inline WITS_AXES::detail
