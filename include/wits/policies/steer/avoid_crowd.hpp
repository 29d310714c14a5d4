#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/debug_draw.hpp>
#include <wits/agent/motor_limits.hpp>
#include <wits/agent/world/navigation.hpp>
#include <wits/agent/world/targets.hpp>
#include <wits/policies/act/footing.hpp>
#include <wits/policies/steer/detail/crowd_plan.hpp>
#include <wits/policies/steer/detail/line_up.hpp>
#include <wits/policies/steer/detail/right_of_way.hpp>
#include <wits/policies/steer/detail/sidestep.hpp>
#include <wits/policies/steer/passage.hpp>
#include <wits/steering/crowd.hpp>
#include <wits/steering/detail/wavering.hpp>

namespace wits::inline WITS_AXES {

/// Bends a walker's velocity round the others that the world lists as targets, and steps aside for
/// them when standing. List it after FollowPath. With nobody in the way it changes nothing.
struct AvoidCrowd {
    struct Config {
        float range = 4.f;         ///< m between centres
        float height = 1.5f;       ///< m above or below, beyond which others are on another floor
        float sidestepSpeed = 1.f; ///< m/s that it may use even when it meant to go slower
        /// Whom it avoids, bar an enemy that it is walking up to. It needs no senses for this, so
        /// `any` lets it dodge an enemy that it has not seen.
        Allegiance allegiance = Allegiance::peaceful;
        CrowdStyle style{}; ///< how it gives way

        void fields(auto&& field) {
            field("range", range, Unit::metres, aboveZero);
            field("height", height, Unit::metres, atLeast(0));
            field("sidestepSpeed", sidestepSpeed, Unit::metresPerSecond, atLeast(0));
            field("allegiance", allegiance, Unit::none, between(0, 3));
            field("style", style);
        }
    } config;

    using Follows = TypeList<NextPassage>;

    void start(const Spawn& spawn) { plan_.start(spawn.id); }

    CrowdDelay publish() const {
        if (plan_.mode() == Mode::settled || plan_.mode() == Mode::pausing)
            return CrowdDelay::resting;
        if (plan_.mode() == Mode::detour && !plan_.isInDoubt()) return CrowdDelay::detour;
        // At a goal that is taken, it must have the time to settle before it is called stuck.
        const bool maySettle = plan_.isGathering() && plan_.timeStalled() > 0.f &&
                               plan_.timeStalled() < 2 * config.style.patience;
        return isQueueing_ || maySettle || plan_.mode() == Mode::makingWay ? CrowdDelay::queueing
                                                                           : CrowdDelay::none;
    }

    void describe(const auto& view, Target& target) const {
        target.role = roleIn(view.intent);
        target.claim = rightOfWay_.claim();
    }

    void steer(const auto& context, const Percept& /*percept*/, Intent& intent) {
        isGoingSomewhere_ = lengthSquared(flattened(intent.velocity.value_or(glm::vec3(0)))) > 0.f;
        const bool isUnmoved = intent.forced || holdsPlace(intent);
        if (isUnmoved || !intent.destination) plan_.drop();
        if (isUnmoved) {
            state_ = {};
            rightOfWay_ = {};
            isQueueing_ = false;
            return;
        }
        const detail::CrowdSense sense = senseFor(context, intent);
        const glm::vec3& position = context.body.position;
        const Target* nearest[CrowdStep::mostNeighbours];
        const auto neighbours =
            nearestTargets(targetsOf(context.world), position, nearest, sense.filterAt(position),
                           [&](const Target& other) { return sense.sharesFloor(position, other); });
        const std::optional<glm::vec3> chosen = intent.velocity;
        if (intent.destination) followPlan(context, sense, neighbours, intent);
        giveWay(context, sense, neighbours, intent);
        isQueueing_ = rightOfWay_.isBacking();
        if (neighbours.empty() || !avoid(context, sense, neighbours, intent)) state_ = {};
        steady(sense, !neighbours.empty(), context.deltaTime, intent);
        if (intent.aim && intent.velocity != chosen) holdFireIfJostled(context, sense, intent);
    }

    void draw(const auto& view, DebugDraw auto& canvas) const {
        if (plan_.mode() == Mode::detour)
            canvas.line(view.body.position, plan_.via(), Mark::steering);
        if (lengthSquared(state_.detour) == 0.f) return;
        constexpr float shown = 0.5f; // s
        canvas.line(view.body.position, view.body.position + state_.detour * shown, Mark::steering);
    }

    void fields(auto&& field) {
        field("state", state_);
        field("plan", plan_);
        field("rightOfWay", rightOfWay_);
        field("steps", steps_);
        field("isQueueing", isQueueing_);
        field("isGoingSomewhere", isGoingSomewhere_);
    }

private:
    using Mode = detail::CrowdPlan::Mode;
    using Neighbours = std::span<const Target*>;

    /// On the way to the place that it will hold, it gives way like anybody.
    bool holdsPlace(const Intent& intent) const {
        if (!intent.holdsPlace) return false;
        return intent.destination ? intent.progress == Progress::arrived : !isGoingSomewhere_;
    }

    CrowdRole roleIn(const Intent& intent) const {
        if (intent.forced) return CrowdRole::walking; // a lunge or a climb is soon over
        if (holdsPlace(intent)) return CrowdRole::holding;
        if (rightOfWay_.isBacking()) return CrowdRole::backing;
        const Mode mode = plan_.mode();
        const bool rests =
            mode == Mode::arrived || mode == Mode::makingWay || mode == Mode::settled;
        if (!rests && !plan_.stands() && (mode != Mode::none || isGoingSomewhere_))
            return CrowdRole::walking;
        if (config.sidestepSpeed == 0.f) return CrowdRole::holding;
        return rests ? CrowdRole::resting : CrowdRole::idle;
    }

    detail::CrowdSense senseFor(const auto& context, const Intent& intent) const {
        const float speed = intent.destination ? intent.destination->speed : 0.f;
        return {.filter = filterFor(context, config.allegiance, config.range),
                .height = config.height,
                .prey = intent.destination ? intent.destination->targetId : std::nullopt,
                .radius = published<MotorLimits>(context).radius,
                .margin = config.style.margin,
                .stillSpeed = 0.03f * greater(speed, config.sidestepSpeed)};
    }

    void followPlan(const auto& context, const detail::CrowdSense& sense, Neighbours neighbours,
                    Intent& intent) {
        const RouteAhead route = publishedOr(context, RouteAhead{});
        const glm::vec3 wanted = flattened(intent.velocity.value_or(glm::vec3(0)));
        const detail::CrowdMoment now{*intent.destination,
                                      intent.progress,
                                      context.body.position,
                                      context.body.velocity,
                                      wanted,
                                      neighbours,
                                      sense,
                                      state_.heldUp,
                                      config.style.patience,
                                      route,
                                      isQueueing_,
                                      config.style.settles};
        if (plan_.update(now, context.deltaTime)) review(context, now);

        const Mode mode = plan_.mode();
        const bool isContent = plan_.isContent(now);
        if (plan_.stands() || isContent) intent.velocity = glm::vec3(0);
        // The swerve that went with its last step would carry it back off its spot.
        if (isContent && lengthSquared(state_.course) > 0.f) state_ = {};
        if (mode == Mode::settled) {
            intent.progress = route.fallsShort ? Progress::unreachable : Progress::settled;
        } else if (mode == Mode::detour && lengthSquared(wanted) > 0.f) {
            const glm::vec3 leg = flattened(plan_.via() - now.position);
            intent.velocity = limitLength(leg / context.deltaTime, length(wanted));
            if (intent.progress == Progress::waiting) intent.progress = Progress::underWay;
        } else if (plan_.stands() && intent.progress == Progress::underWay) {
            intent.progress = Progress::waiting;
        }
    }

    /// A bend or a door takes several of the few corners that FollowPath holds, so it may have to
    /// ask for more, as it must when a wall has come between it and them. Without FollowPath, the
    /// way is straight.
    void review(const auto& context, const detail::CrowdMoment& now) {
        const RouteAhead& route = now.route;
        auto&& navigator = navigatorOf(context);
        auto&& targets = targetsOf(context.world);
        const Destination& goal = now.destination;
        Corner corners[24]{{goal.position}};
        detail::Way way{footingOf(context), route.corners, route.beyond == 0.f};
        if (route.corners.empty()) way.corners = {corners, 1};
        const glm::vec3& first = way.corners[0].position;
        const bool isOffRoute =
            !route.corners.empty() &&
            !detail::leadsTo(navigator, way.start, first, now.sense.stride() / 8);
        if (!way.isWhole || isOffRoute) {
            const Route longer = navigator.route(
                {context.id, way.start, goal.position, pathOptionsOf(context), goal.targetId},
                corners);
            // FollowPath may be waiting for a gate, and the best route then leads elsewhere.
            const bool isSame = isOffRoute || std::abs(longer.length - way.length() -
                                                       route.beyond) < 4 * now.sense.stride();
            if (longer.cornerCount > 0 && isSame)
                way = {way.start, {corners, longer.cornerCount}, !longer.truncated};
        }
        const float miss = distance(way.corners.back().position, goal.position);
        way.arrivalRadius = greater(goal.arrivalRadius - miss, 0.f);

        const Target* self = findTarget(targets, context.id);
        const detail::Bystanders<std::remove_reference_t<decltype(navigator)>,
                                 std::remove_cvref_t<decltype(targets)>>
            others{navigator, targets, now.sense};
        plan_.review(now, others, way, self != nullptr && self->role != CrowdRole::unknown);
    }

    /// It backs off without turning round.
    void giveWay(const auto& context, const detail::CrowdSense& sense, Neighbours neighbours,
                 Intent& intent) {
        const glm::vec3 heading =
            withLength(flattened(intent.velocity.value_or(glm::vec3(0))), 1.f);
        const detail::Meeting now{context.id,
                                  footingOf(context),
                                  context.body.velocity,
                                  heading,
                                  neighbours,
                                  sense,
                                  plan_.timeStalled(),
                                  config.style.patience,
                                  !plan_.isGathering()};
        auto way = rightOfWay_.update(now, navigatorOf(context), context.deltaTime);
        const bool isLosingGround =
            now.stalled > now.patience / 4 || plan_.mode() == Mode::makingWay;
        if (!way && isLosingGround) way = detail::sidestep(now, navigatorOf(context));
        if (way || rightOfWay_.hasClaim()) state_.waited = 0.f; // no coin need be tossed
        if (!way) return;
        const float walkingSpeed = intent.destination ? intent.destination->speed : 0.f;
        intent.velocity =
            *way * clamped(walkingSpeed, config.sidestepSpeed, 2 * config.sidestepSpeed);
        if (!intent.facing) intent.facing = forwardOf(context.body.rotation);
    }

    /// A detour already leads round those who are fixed, and backing off is agreed between the two.
    bool isPlannedFor(const Target& other, const detail::CrowdSense& sense) const {
        if (rightOfWay_.isBacking()) return true;
        if (other.role == CrowdRole::backing) return rightOfWay_.hasClaim();
        return (plan_.mode() == Mode::detour || plan_.mode() == Mode::squeezing) &&
               sense.isStanding(other, detail::Standing::fixed);
    }

    /// To step away for the sake of its margin would only be to push back to its spot again.
    static bool isRestingBeside(const Target& other, const detail::CrowdSense& sense,
                                const glm::vec3& position) {
        const float least = sense.radius + other.radius + sense.margin / 4;
        return other.role == CrowdRole::resting && sense.isStill(other) &&
               !isShorterThan(flattened(other.position - position), least);
    }

    /// False if nobody is in the way.
    bool avoid(const auto& context, const detail::CrowdSense& sense, Neighbours neighbours,
               Intent& intent) {
        const glm::vec3 wanted = flattened(intent.velocity.value_or(glm::vec3(0)));
        const Mover mover = moverFor(context, wanted);
        CrowdStyle style = config.style;
        style.settles = style.settles && !intent.destination; // the plan knows better when to
        // Veering leaves a lane for those who come the other way. Without any, it stirs the crowd.
        if (state_.heldUp > 0.f &&
            (plan_.isGathering() || detail::RightOfWay::isOneWay(neighbours, wanted))) {
            style.keepRight /= 4;
        }
        CrowdStep step{mover,  context.id,        limitLength(wanted, mover.speed),
                       state_, context.deltaTime, style};
        bool isAnyMoving = false;
        for (const Target* other : neighbours) {
            if (!sense.heeds(*other)) continue;
            isAnyMoving = isAnyMoving || !sense.isStill(*other);
            const bool staysBeside = intent.progress == Progress::arrived &&
                                     isRestingBeside(*other, sense, mover.position);
            if (staysBeside || isPlannedFor(*other, sense)) step.addObstacle(*other);
            else step.addNeighbour(*other);
        }
        // Where claims meet, it may back off in one tick and go on in the next.
        const bool isContested = rightOfWay_.hasClaim() || rightOfWay_.isBacking();
        if (step.isClear() && !isContested) return false;
        addWalls(context, step);
        take(context, step.resolve(state_, isContested), wanted, intent);
        const bool isHeldUp = state_.heldUp > 0.15f || rightOfWay_.hasClaim();
        isQueueing_ = isQueueing_ || (isAnyMoving && isHeldUp && plan_.mode() != Mode::resigned);
        return true;
    }

    /// Rather than shuffle to and fro among others, it stands for a moment, which is always safe.
    void steady(const detail::CrowdSense& sense, bool hasCompany, float deltaTime, Intent& intent) {
        steps_.advance(deltaTime);
        if (!hasCompany || !intent.velocity) return;
        const float leastStep = sense.stride() / (plan_.mode() == Mode::arrived ? 60.f : 15.f);
        if (steps_.allows(flattened(*intent.velocity) * (deltaTime / leastStep))) return;
        intent.velocity = withHeight(glm::vec3(0), heightOf(*intent.velocity));
    }

    /// A shot was aimed, and cleared of walls, from where its last velocity would have taken it.
    static void holdFireIfJostled(const auto& context, const detail::CrowdSense& sense,
                                  Intent& intent) {
        const glm::vec3 change = intent.velocity.value_or(glm::vec3(0)) - context.body.velocity;
        if (!isShorterThan(flattened(change) * bodyLag(context), sense.stride() / 10))
            intent.aim->fire = false;
    }

    Mover moverFor(const auto& context, const glm::vec3& wanted) const {
        const MotorLimits limits = published<MotorLimits>(context);
        return {.position = context.body.position,
                .velocity = context.body.velocity,
                .speed = lesser(greater(length(wanted), config.sidestepSpeed), limits.maxSpeed),
                .acceleration = limits.acceleration,
                .radius = limits.radius,
                .onGround = true};
    }

    static void addWalls(const auto& context, CrowdStep& step) {
        const SurfacePoint footing = footingOf(context);
        WallSegment walls[CrowdStep::mostWalls];
        auto&& navigator = navigatorOf(context);
        const std::size_t count = navigator.wallsNear(footing, step.wallReach(), walls);
        for (const WallSegment& wall : std::span(walls, count)) {
            step.addWall(wall.from, wall.to, wall.normal);
        }
    }

    /// A jostled walker keeps looking roughly where it is going, rather than spin with each nudge.
    void take(const auto& context, const glm::vec3& velocity, const glm::vec3& wanted,
              Intent& intent) const {
        const glm::vec3 heading = withLength(wanted, 1);
        const bool isStanding = lengthSquared(heading) == 0.f;
        if (isStanding && isShorterThan(velocity, 0.02f * config.sidestepSpeed)) return;
        if (!intent.facing) {
            const float least = 0.75f * greater(length(wanted), config.sidestepSpeed);
            const glm::vec3 ahead =
                velocity + heading * greater(least - dot(velocity, heading), 0.f);
            intent.facing = isStanding ? forwardOf(context.body.rotation) : eased(context, ahead);
        }
        intent.velocity = withHeight(velocity, heightOf(intent.velocity.value_or(velocity)));
    }

    /// The more it is held up, the more slowly it turns. A host that moves the body has its own
    /// way.
    glm::vec3 eased(const auto& context, const glm::vec3& direction) const {
        if (bodyLag(context) == 0.f) return direction;
        const glm::vec3 facing = detail::levelHeadingOf(context.body);
        const float rate = 8.f / (1 + 6 * state_.heldUp); // 1/s
        return yawed(facing,
                     yawBetween(facing, direction) * smoothingFactor(rate, context.deltaTime));
    }

    CrowdState state_;
    detail::CrowdPlan plan_;
    detail::RightOfWay rightOfWay_;
    detail::Wavering steps_;
    bool isQueueing_ = false;
    bool isGoingSomewhere_ = false; // by its own wish, before any step aside
};

} // namespace wits::inline WITS_AXES
