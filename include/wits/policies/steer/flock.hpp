#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/debug_draw.hpp>
#include <wits/agent/world/targets.hpp>
#include <wits/core/fixed_vector.hpp>
#include <wits/policies/steer/passage.hpp>
#include <wits/steering/flocking.hpp>

namespace wits::inline WITS_AXES {

/// Bends the chosen velocity so as to move with the nearest friends among the world's targets. It
/// keeps the chosen speed, so alone it changes nothing.
struct Flock {
    /// The weights count against 1 for the velocity that was chosen.
    struct Config {
        float range = 6.f;      ///< m within which it heeds others
        float spacing = 2.f;    ///< m within which it moves away from them
        float separation = 4.f; ///< the weight of keeping apart
        float alignment = 2.f;  ///< the weight of going their way
        float cohesion = 2.f;   ///< the weight of making for their middle
        float response = 4.f;   ///< 1/s; how quickly it reacts
        bool onGround = false;  ///< ignore heights

        void fields(auto&& field) {
            field("range", range, Unit::metres, aboveZero);
            field("spacing", spacing, Unit::metres, aboveZero);
            field("separation", separation, Unit::none, atLeast(0));
            field("alignment", alignment, Unit::none, atLeast(0));
            field("cohesion", cohesion, Unit::none, atLeast(0));
            field("response", response, Unit::perSecond, aboveZero);
            field("onGround", onGround);
        }
    } config;

    using Follows = TypeList<NextPassage>;

    void steer(const auto& context, const Percept& /*percept*/, Intent& intent) {
        if (!intent.velocity || intent.forced) return;
        const TargetFilter filter =
            filterFor(context, Allegiance::friendly, greater(config.range, config.spacing));
        const Target* nearest[mostFriends];
        FixedVector<Target, mostFriends> friends;
        for (const Target* target :
             nearestTargets(targetsOf(context.world), context.body.position, nearest, filter)) {
            friends.push(*target);
        }
        const Mover mover{.position = context.body.position,
                          .speed = length(*intent.velocity),
                          .onGround = config.onGround};
        // Eased here rather than by the motor, or a nimble body would react once per frame.
        pull_ +=
            (pullOf(mover, friends) - pull_) * smoothingFactor(config.response, context.deltaTime);
        if (lengthSquared(pull_) > 0) {
            intent.velocity = withLength(*intent.velocity + pull_, mover.speed);
        }
    }

    void draw(const auto& view, DebugDraw auto& canvas) const {
        constexpr float shown = 0.1f; // s
        canvas.line(view.body.position, view.body.position + pull_ * shown, Mark::steering);
    }

    void fields(auto&& field) { field("pull", pull_, Unit::metresPerSecond); }

private:
    static constexpr std::size_t mostFriends = 8;

    glm::vec3 pullOf(const Mover& mover, std::span<const Target> friends) const {
        return separation(mover, friends, config.spacing) * config.separation +
               alignment(mover, friends, config.range) * config.alignment +
               cohesion(mover, friends, config.range) * config.cohesion;
    }

    glm::vec3 pull_{0.f};
};

} // namespace wits::inline WITS_AXES
