#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/debug_draw.hpp>
#include <wits/agent/motor_limits.hpp>
#include <wits/agent/world/navigation.hpp>
#include <wits/agent/world/targets.hpp>
#include <wits/policies/act/footing.hpp>
#include <wits/policies/steer/passage.hpp>
#include <wits/steering/crowd.hpp>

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
        Allegiance allegiance = Allegiance::friendly;
        CrowdStyle style{}; ///< how it gives way

        void fields(auto&& field) {
            field("range", range, Unit::metres, aboveZero);
            field("height", height, Unit::metres, atLeast(0));
            field("sidestepSpeed", sidestepSpeed, Unit::metresPerSecond, atLeast(0));
            field("allegiance", allegiance, Unit::none, between(0, 2));
            field("style", style);
        }
    } config;

    using Follows = TypeList<NextPassage>;

    void steer(const auto& context, const Percept& /*percept*/, Intent& intent) {
        const Target* nearest[CrowdStep::mostNeighbours];
        const auto neighbours = findNeighbours(context, intent, nearest);
        if (neighbours.empty()) {
            state_ = {};
            return;
        }
        const glm::vec3 wanted = flattened(intent.velocity.value_or(glm::vec3(0)));
        const Mover mover = moverFor(context, wanted);
        CrowdStep step{mover,  context.id,        limitLength(wanted, mover.speed),
                       state_, context.deltaTime, styleFor(context, mover, intent)};
        for (const Target* neighbour : neighbours) {
            const bool isGoal = intent.destination && intent.destination->targetId == neighbour->id;
            if (!isGoal || neighbour->team == context.team) step.addNeighbour(*neighbour);
        }
        if (step.isClear()) {
            state_ = {};
            return;
        }
        addWalls(context, step);
        take(step.resolve(state_), wanted, context.body, intent);
    }

    void draw(const auto& view, DebugDraw auto& canvas) const {
        if (lengthSquared(state_.detour) == 0.f) return;
        constexpr float shown = 0.5f; // s
        canvas.line(view.body.position, view.body.position + state_.detour * shown, Mark::steering);
    }

    void fields(auto&& field) { field("state", state_); }

private:
    TargetFilter filterFor(const auto& context, const glm::vec3& centre, float range) const {
        return {.range = range,
                .minHeight = heightOf(centre) - config.height,
                .maxHeight = heightOf(centre) + config.height,
                .allegiance = config.allegiance,
                .team = context.team,
                .ownId = context.id};
    }

    std::span<const Target*> findNeighbours(const auto& context, const Intent& intent,
                                            std::span<const Target*> found) const {
        if (intent.forced) return {};
        const glm::vec3& position = context.body.position;
        return nearestTargets(targetsOf(context.world), position, found,
                              filterFor(context, position, config.range));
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

    /// Near a destination that another has taken, a walker settles. Otherwise all who share
    /// one would mill round it for ever.
    CrowdStyle styleFor(const auto& context, const Mover& mover, const Intent& intent) const {
        CrowdStyle style = config.style;
        if (!intent.destination || state_.heldUp == 0.f || style.settles) return style;
        const Destination& goal = *intent.destination;
        if (!isShorterThan(goal.position - mover.position, 2 * config.range)) return style;
        const float taken = goal.arrivalRadius + mover.radius + style.margin;
        const auto isRival = [&](const Target& other) { return goal.targetId != other.id; };
        const TargetFilter filter = filterFor(context, goal.position, taken);
        style.settles =
            nearestTarget(targetsOf(context.world), goal.position, filter, isRival) != nullptr;
        return style;
    }

    static void addWalls(const auto& context, CrowdStep& step) {
        const SurfacePoint footing = footingOf(context);
        WallSegment walls[CrowdStep::mostWalls];
        auto&& navigator = navigatorFor(context);
        const std::size_t count = navigator.wallsNear(footing, step.wallReach(), walls);
        for (const WallSegment& wall : std::span(walls, count)) {
            step.addWall(wall.from, wall.to, wall.normal);
        }
    }

    /// A jostled walker keeps looking roughly where it is going, rather than spin with each nudge.
    void take(const glm::vec3& velocity, const glm::vec3& wanted, const Body& body,
              Intent& intent) const {
        const glm::vec3 heading = withLength(wanted, 1);
        const bool isStanding = lengthSquared(heading) == 0.f;
        if (isStanding && isShorterThan(velocity, 0.02f * config.sidestepSpeed)) return;
        if (!intent.facing) {
            const float least = 0.75f * greater(length(wanted), config.sidestepSpeed);
            intent.facing = isStanding
                                ? forwardOf(body.rotation)
                                : velocity + heading * greater(least - dot(velocity, heading), 0.f);
        }
        intent.velocity = withHeight(velocity, heightOf(intent.velocity.value_or(velocity)));
    }

    CrowdState state_;
};

} // namespace wits::inline WITS_AXES
