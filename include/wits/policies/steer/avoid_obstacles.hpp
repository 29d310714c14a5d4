#pragma once

#include <wits/agent/debug_draw.hpp>
#include <wits/agent/detail/hovering.hpp>
#include <wits/agent/world/targets.hpp>
#include <wits/core/fixed_vector.hpp>
#include <wits/steering/detail/burn.hpp>

namespace wits::inline WITS_AXES {

/// Keeps a body with inertia, such as a Thruster's, clear of every target, each a ball that may
/// drift. It samples acceleration-velocity obstacles: of some 70 velocities, it takes the one
/// nearest to the wanted one that it can reach and then stop from in time.
struct AvoidObstacles {
    struct Config {
        float clearance = 1.f;       ///< m to leave between its own radius and another's
        float lookAhead = 3.f;       ///< s for which its course must stay clear, however slow
        float largestRadius = 100.f; ///< m, of any target; it looks that much farther
        float fastestDrift = 30.f;   ///< m/s, of any target; likewise

        void fields(auto&& field) {
            field("clearance", clearance, Unit::metres, atLeast(0));
            field("lookAhead", lookAhead, Unit::seconds, aboveZero);
            field("largestRadius", largestRadius, Unit::metres, atLeast(0));
            field("fastestDrift", fastestDrift, Unit::metresPerSecond, atLeast(0));
        }
    } config;

    void steer(const auto& context, const Percept& /*percept*/, Intent& intent) {
        if (intent.forced) return detour_.reset();
        const Body& body = context.body;
        const MotorLimits limits = published<MotorLimits>(context);
        const Mover mover{body.position, body.velocity, limits.maxSpeed, limits.acceleration,
                          limits.radius};
        const glm::vec3 wanted = detail::wantedVelocity(intent, body, limits, context.deltaTime);
        nextSearch_.advance(context.deltaTime);
        const bool isDue = detour_ && nextSearch_.isReady();
        if (isDue || !isClear(context, mover, detour_.value_or(wanted))) {
            nextSearch_.trigger(searchInterval);
            detour_ = search(context, mover, wanted);
        }
        if (detour_) intent.velocity = detour_;
    }

    void draw(const auto& view, DebugDraw auto& canvas) const {
        if (detour_) canvas.line(view.body.position, view.body.position + *detour_, Mark::steering);
    }

    void fields(auto&& field) {
        field("detour", detour_, Unit::metresPerSecond);
        field("nextSearch", nextSearch_);
    }

private:
    static constexpr float searchInterval = 0.25f; // s

    struct Option {
        detail::Burn burn{};
        float intrusion = 0.f;
    };
    using Options = FixedVector<Option, 72>;

    /// Gives each option its deepest intrusion into any target, so their order does not matter.
    void judge(const auto& context, const Mover& mover, std::span<Option> options,
               float clearance) const {
        float reach = 0.f;
        float duration = 0.f;
        for (const Option& option : options) {
            reach = greater(reach, option.burn.reach());
            duration = greater(duration, option.burn.duration());
        }
        const float room = mover.radius + clearance;
        const float range = reach + room + config.largestRadius + config.fastestDrift * duration;
        forEachTarget(
            targetsOf(context.world), mover.position, {.range = range, .ownId = context.id},
            [&](const Target& other) {
                const glm::vec3 drift = other.velocityKnown ? other.velocity : glm::vec3(0.f);
                const glm::vec3 offset = other.position - drift * bodyLag(context) - mover.position;
                if (!isShorterThan(offset, reach + room + other.radius + length(drift) * duration))
                    return;
                for (Option& option : options) {
                    option.intrusion =
                        greater(option.intrusion,
                                option.burn.intrusion(offset, drift, room + other.radius));
                }
            });
    }

    bool isClear(const auto& context, const Mover& mover, const glm::vec3& velocity) const {
        Option option{{mover, velocity, config.lookAhead}};
        judge(context, mover, {&option, 1}, config.clearance);
        return option.intrusion == 0.f;
    }

    /// Empty if the wanted velocity will do. It asks for more room than `isClear` does, so that its
    /// answer lasts.
    std::optional<glm::vec3> search(const auto& context, const Mover& mover,
                                    const glm::vec3& wanted) const {
        Options options = optionsFor(mover, wanted, context.random);
        judge(context, mover, options, 1.5f * config.clearance);
        const glm::vec3 present = detour_.value_or(mover.velocity);
        const auto isBetter = [&](const Option& a, const Option& b) {
            const auto costOf = [&](const glm::vec3& velocity) {
                return distance(velocity, wanted) + 0.4f * distance(velocity, present);
            };
            if (a.intrusion != b.intrusion) return a.intrusion < b.intrusion;
            return costOf(a.burn.velocity()) < costOf(b.burn.velocity());
        };
        const Option* best = options.begin();
        for (const Option& option : options) best = isBetter(option, *best) ? &option : best;
        return best == options.begin() ? std::nullopt : std::optional{best->burn.velocity()};
    }

    /// The wanted velocity first; then slower ones, and rings round it that are turned at random.
    Options optionsFor(const Mover& mover, const glm::vec3& wanted, Random& random) const {
        Options options;
        const auto offer = [&](const glm::vec3& velocity) {
            options.push({{mover, velocity, config.lookAhead}});
        };
        for (const float share : {1.f, 0.75f, 0.5f, 0.25f, 0.f}) offer(wanted * share);
        offer(detour_.value_or(limitLength(mover.velocity, mover.speed)));

        const glm::vec3 ahead = directionOr(wanted, forwardAxis());
        const glm::vec3 right = directionOr(rightOf(ahead), rightAxis());
        const glm::vec3 above = cross(ahead, right);
        const float speed = greater(length(wanted), mover.speed / 4);
        float round = random.between(0.f, 2 * halfTurn<>);
        for (const float angle : {0.12f, 0.3f, 0.6f, 1.f, 1.5f, 2.4f}) {
            const SineCosine<float> off = sineCosine(angle);
            for (int spoke = 0; spoke < 11; ++spoke) {
                const SineCosine<float> side = sineCosine(round += 2.4f); // the golden angle
                const glm::vec3 way =
                    ahead * off.cosine + (right * side.cosine + above * side.sine) * off.sine;
                offer(way * (spoke < 6 ? speed : spoke < 9 ? speed / 2 : speed / 5));
            }
        }
        return options;
    }

    std::optional<glm::vec3> detour_{};
    Cooldown nextSearch_;
};

} // namespace wits::inline WITS_AXES
