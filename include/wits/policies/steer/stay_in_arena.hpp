#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/debug_draw.hpp>
#include <wits/agent/detail/flying.hpp>
#include <wits/steering/arena.hpp>

namespace wits::inline WITS_AXES {

/// Keeps a flyer inside an arena, whatever it has decided. It always holds one full turning circle
/// in reserve, flies it when that is about to touch a wall, and heads home until it is well inside.
/// It gives way only to AvoidTerrain.
struct StayInArena {
    struct Config {
        Arena arena{};                    ///< the region to stay in
        glm::vec3 home = upAxis() * 10.f; ///< where it heads; the centre, if this is near a wall
        float margin = 1.f;               ///< m that it keeps from the walls
        float resumeDepth = 3.f;          ///< m inside, before it lets go again

        void fields(auto&& field) {
            field("arena", arena);
            field("home", home, Unit::point);
            field("margin", margin, Unit::metres, atLeast(0));
            field("resumeDepth", resumeDepth, Unit::metres, atLeast(0));
        }
    } config;

    /// Whether it overruled the last tick's movement.
    bool isReturning() const { return returning_; }

    Arena publish() const { return config.arena; }

    void steer(const auto& context, const Percept& /*percept*/, Intent& intent) {
        if (intent.forced || publishedOr(context, detail::PullingUp{}).now) return;
        const MotorLimits limits = published<MotorLimits>(context);
        const Mover mover = moverFor(context.body, limits, context.deltaTime);
        const float enough = returning_ ? mover.reserve + mover.turnRadius : mover.reserve;
        const EscapeTurn turn = escapeTurn(config.arena, mover.position, mover.heading,
                                           mover.turnRadius, side_, enough);
        side_ = turn.side;
        returning_ = returning_ ? !mayResume(mover, turn) : turn.clearance < mover.reserve;
        if (!returning_) return;

        intent.velocity = wayBack(mover, turn) * detail::cruiseSpeedOf(limits);
        intent.effort = 1.f;
        intent.destination.reset();
        intent.facing.reset();
        intent.up.reset();
        intent.controls.reset();
    }

    void draw(const auto& view, DebugDraw auto& canvas) const {
        const Arena& arena = config.arena;
        if (arena.shape == Arena::Shape::box) drawBox(canvas);
        else drawRings(canvas);
        if (returning_) canvas.line(view.body.position, home(), Mark::steering);
    }

    void fields(auto&& field) {
        field("side", side_, Unit::direction);
        field("returning", returning_);
    }

private:
    struct Mover {
        glm::vec3 position{0.f};
        glm::vec3 heading{0.f};
        float turnRadius = 0.f; // m
        float stride = 0.f;     // m flown in this tick
        float reserve = 0.f;    // m that the turning circle must keep from the walls
    };

    Mover moverFor(const Body& body, const MotorLimits& limits, float deltaTime) const {
        const float speed = greater(length(body.velocity), detail::cruiseSpeedOf(limits));
        const float stride = speed * deltaTime;
        // One tick of turning the wrong way moves the far side of the circle by three strides.
        return {body.position, forwardOf(body.rotation), speed / limits.turnRate, stride,
                greater(config.margin, 3 * stride)};
    }

    glm::vec3 home() const {
        return config.arena.clearance(config.home) > config.resumeDepth ? config.home
                                                                        : config.arena.centre;
    }

    /// A cramped arena may have no place as deep as asked, so reaching home counts too.
    bool mayResume(const Mover& mover, const EscapeTurn& turn) const {
        if (turn.clearance < mover.reserve) return false;
        if (isShorterThan(home() - mover.position, mover.turnRadius)) return true;
        return turn.clearance >= mover.reserve + mover.turnRadius &&
               config.arena.clearance(mover.position) >= config.resumeDepth;
    }

    /// Straight home, unless a step that way would use up the turn held in reserve.
    glm::vec3 wayBack(const Mover& mover, const EscapeTurn& turn) const {
        const glm::vec3 homeward = directionOr(home() - mover.position, mover.heading);
        if (!config.arena.contains(mover.position)) return homeward;
        const glm::vec3 heading =
            rotateTowards(mover.heading, homeward, mover.stride / mover.turnRadius);
        const glm::vec3 position = mover.position + (mover.heading + heading) * (mover.stride / 2);
        const float needed = lesser(turn.clearance, mover.reserve);
        const EscapeTurn next =
            escapeTurn(config.arena, position, heading, mover.turnRadius, turn.side, needed);
        return next.clearance >= needed ? homeward : turn.side;
    }

    void drawBox(auto& canvas) const {
        const auto corner = [&](unsigned bits) {
            const glm::vec3 signs{bits & 1U ? 1 : -1, bits & 2U ? 1 : -1, bits & 4U ? 1 : -1};
            return config.arena.centre + config.arena.halfSize * signs;
        };
        for (unsigned from = 0; from < 8; ++from) {
            for (const unsigned axis : {1U, 2U, 4U}) {
                if (!(from & axis)) canvas.line(corner(from), corner(from | axis), Mark::boundary);
            }
        }
    }

    void drawRings(auto& canvas) const {
        const Arena& arena = config.arena;
        const bool sphere = arena.shape == Arena::Shape::sphere;
        for (const float level : {-1.f, 0.f, 1.f}) {
            const float height = level * (sphere ? 0.8f * arena.radius : heightOf(arena.halfSize));
            const float radius = sphere && level != 0 ? 0.6f * arena.radius : arena.radius;
            drawCircle(canvas, arena.centre + upAxis() * height, radius, Mark::boundary);
        }
    }

    glm::vec3 side_{0.f};
    bool returning_ = false;
};

/// Ignores targets beyond the walls: sense with `NearestTargetIf<InsideArena>`.
struct InsideArena {
    /// Whether the target is inside the arena that StayInArena publishes.
    bool operator()(const auto& context, const Target& target) const {
        return published<Arena>(context).contains(target.position);
    }
};

} // namespace wits::inline WITS_AXES
