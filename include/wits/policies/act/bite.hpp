#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/debug_draw.hpp>
#include <wits/agent/hit.hpp>
#include <wits/policies/act/detail/touch.hpp>

namespace wits::inline WITS_AXES {

/// The wind-up has begun: time to start the animation.
struct AttackStarted {};

/// A bite has landed.
struct BiteLanded {
    std::uint64_t targetId = 0; ///< the victim
    Hit hit{};                  ///< to send on, if the victim is an agent
};

/// Carries out a Strike: sweeps a sphere ahead of the body while the strike is live, and lands at
/// most once. List it after the motor.
class Bite {
public:
    struct Config {
        float radius = 0.42f;    ///< m, of the sphere
        float reach = 0.5f;      ///< m from the body to its centre
        float height = 0.5f;     ///< m of that centre; a target's feet may be as far up or down
        float damage = 1.f;      ///< hit points
        float searchRange = 5.f; ///< m to look for victims; a longer move in a tick is a teleport

        void fields(auto&& field) {
            field("radius", radius, Unit::metres, atLeast(0));
            field("reach", reach, Unit::metres, atLeast(0));
            field("height", height, Unit::metres, atLeast(0));
            field("damage", damage, Unit::none, atLeast(0));
            field("searchRange", searchRange, Unit::metres, atLeast(0));
        }
    } config;

    using Events = EventList<AttackStarted, BiteLanded>;
    using Follows = TypeList<MotorLimits>;

    StrikeReach publish() const { return {config.reach + config.radius, config.height}; }

    void act(const auto& context, const Intent& intent, Body& body) {
        if (!intent.strike) return;
        const Strike& strike = *intent.strike;
        if (strike.begins) {
            context.emit(AttackStarted{});
            hasLanded_ = false;
            lastPosition_ = body.position;
        }
        if (!hasLanded_ && strike.liveFrom < strike.liveTo)
            snap(context, strike, headingOf(intent, body));
        lastPosition_ = body.position;
    }

    void draw(const auto& view, DebugDraw auto& canvas) const {
        if (!view.intent.strike) return;
        const Strike& strike = *view.intent.strike;
        const glm::vec3 neck = view.body.position + upAxis() * config.height;
        const glm::vec3 jaws = neck + headingOf(view.intent, view.body) * config.reach;
        canvas.line(neck, jaws, Mark::attack);
        if (strike.liveFrom < strike.liveTo) drawCircle(canvas, jaws, config.radius, Mark::attack);
    }

    void fields(auto&& field) {
        field("lastPosition", lastPosition_, Unit::point);
        field("hasLanded", hasLanded_);
    }

private:
    static glm::vec3 headingOf(const Intent& intent, const Body& body) {
        return detail::levelHeadingOf(body, intent.facing.value_or(glm::vec3(0)));
    }

    /// Long jaws draw back for a victim who is nearer than they reach.
    float reachFor(float ahead, const Target& target) const {
        return lesser(greater(ahead, config.radius + target.radius / 2), config.reach);
    }

    /// It bites any enemy that gets in the way, not only the one that it meant to.
    void snap(const auto& context, const Strike& strike, const glm::vec3& heading) {
        const glm::vec3& position = context.body.position;
        glm::vec3 moved = position - lastPosition_;
        if (!isShorterThan(moved, config.searchRange)) moved = glm::vec3(0);

        const auto isCaught = [&](const Target& target) {
            const glm::vec3 offset = target.position - position;
            const glm::vec3 atEnd = offset - heading * reachFor(dot(offset, heading), target);
            const glm::vec3 speed = target.velocityKnown ? target.velocity : glm::vec3(0);
            const auto offsetAt = [&](float share) {
                // A lunge ends when the strike does, which may be early in a long tick.
                const glm::vec3 lungeLeft = moved * (1 - share / strike.liveTo);
                const glm::vec3 walkLeft = speed * (context.deltaTime * (1 - share));
                return detail::withoutSlack(atEnd + lungeLeft - walkLeft, config.height);
            };
            return detail::comesWithin(offsetAt(strike.liveFrom), offsetAt(strike.liveTo),
                                       config.radius + target.radius) &&
                   detail::isExposed(context, target, config.height);
        };
        const Target* victim = detail::nearestEnemy(context, config.searchRange, isCaught);
        if (victim == nullptr) return;
        hasLanded_ = true;
        context.emit(BiteLanded{victim->id,
                                {context.id, position, heading, config.damage, 1.f, context.team}});
    }

    glm::vec3 lastPosition_{0.f};
    bool hasLanded_ = false;
};

} // namespace wits::inline WITS_AXES
