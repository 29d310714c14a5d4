#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/hit.hpp>
#include <wits/agent/motor_limits.hpp>
#include <wits/agent/world/navigation.hpp>
#include <wits/policies/decide/detail/thrown_body.hpp>
#include <wits/policies/steer/passage.hpp>

namespace wits::inline WITS_AXES {

/// Takes over when a Hit throws the agent or the ground is gone, and hands it back on the navmesh.
class Knockback {
public:
    struct Config {
        float speed = 5.5f;        ///< m/s, away from the attacker
        float lift = 0.f;          ///< m/s, upward
        float drag = 4.f;          ///< 1/s, on the level part of the speed
        float stunTime = 0.5f;     ///< s
        float longestStun = 1.5f;  ///< s of stuns in a row, after which it is immune for as long
        float gravity = 9.81f;     ///< m/s²
        bool gravityInStun = true; ///< if false, it flies straight and falls afterwards
        float stepHeight = 0.5f;   ///< m; a floor this near counts as underfoot
        float rejoinRange = 3.f;   ///< m that it scrambles to get back on the navmesh

        void fields(auto&& field) {
            field("speed", speed, Unit::metresPerSecond, atLeast(0));
            field("lift", lift, Unit::metresPerSecond, atLeast(0));
            field("drag", drag, Unit::perSecond, atLeast(0));
            field("stunTime", stunTime, Unit::seconds, atLeast(0));
            field("longestStun", longestStun, Unit::seconds, atLeast(0));
            field("gravity", gravity, Unit::metresPerSecondSquared, aboveZero);
            field("gravityInStun", gravityInStun);
            field("stepHeight", stepHeight, Unit::metres, aboveZero);
            field("rejoinRange", rejoinRange, Unit::metres, atLeast(0));
        }
    } config;

    using Follows = TypeList<HitPoints>;

    /// Whether the last tick found a floor underfoot.
    bool isGrounded() const { return thrown_.isGrounded; }

    std::string_view stateName() const { return state_ == State::falling ? "falling" : "hit"; }
    bool needsEveryTick() const { return state_ != State::steady; }

    void receive(const auto& view, const Hit& hit) {
        if (stunned_ >= config.longestStun - tolerance || !isFinite(view.body)) return;
        const glm::vec3 push = detail::pushOf(hit, view.body) * config.speed;
        thrown_.launch(view.body.position, withHeight(push, config.lift) * detail::strengthOf(hit));
        isStruck_ = true;
    }

    void decide(const auto& context, const Percept& /*percept*/, Intent& intent) {
        if (isStruck_) enter(context, State::hit, "struck");
        else if (state_ == State::steady) testGround(context);
        else if (!isStunned()) recover(context);
        isStruck_ = false;

        if (state_ != State::steady) {
            // It reels to face the blow, and so gets to see who struck from behind.
            const glm::vec3 back = isStunned() ? -flattened(thrown_.velocity) : glm::vec3(0);
            intent.facing = directionOr(back, detail::levelHeadingOf(context.body));
            intent.velocity = move(context) / context.deltaTime;
            intent.forced = true;
        }
        if (isStunned()) stunned_ += lesser(context.deltaTime, config.stunTime - time_);
        else if (time_ >= config.longestStun) stunned_ = 0.f;
        time_ += context.deltaTime;
    }

    void fields(auto&& field) {
        field("thrown", thrown_);
        field("time", time_, Unit::seconds);
        field("stunned", stunned_, Unit::seconds);
        field("state", state_);
        field("isStruck", isStruck_);
        field("isRejoining", isRejoining_);
    }

private:
    enum class State : std::uint8_t { steady, hit, falling };

    static constexpr float tolerance = 1e-4f; // s; ticks do not add up exactly

    void enter(const auto& context, State next, std::string_view why) {
        context.change(state_, next, why);
        time_ = 0.f;
        isRejoining_ = false;
    }

    bool isStunned() const {
        return state_ == State::hit && !isRejoining_ && time_ < config.stunTime - tolerance;
    }

    void testGround(const auto& context) {
        const GroundProbe feet{context.body.position, config.stepHeight, config.stepHeight};
        thrown_ = {flattened(context.body.velocity), heightOf(feet.position),
                   groundHeightOf(context.world, feet).has_value()};
        if (thrown_.isGrounded || publishedOr(context, LinkUse{}).isCrossing) return;
        enter(context, State::falling, "no ground underfoot");
    }

    void recover(const auto& context) {
        if (thrown_.isGrounded) rejoin(context);
        else if (state_ == State::hit || isRejoining_)
            enter(context, State::falling, "thrown off the ground");
    }

    /// Scrambles to the nearest point of the navmesh, at half its top speed.
    void rejoin(const auto& context) {
        if (!isRejoining_) time_ = 0.f;
        isRejoining_ = true;
        const glm::vec3& position = context.body.position;
        const auto nearest = navigatorOf(context).nearest({position}, config.rejoinRange);
        const float speed = publishedOr(context, MotorLimits{}).maxSpeed / 2;
        if (nearest &&
            isShorterThan(flattened(nearest->position - position), config.stepHeight / 50)) {
            enter(context, State::steady, state_ == State::hit ? "recovered" : "landed");
        } else if (nearest && speed > 0.f && time_ * speed <= config.rejoinRange) {
            const glm::vec3 way = flattened(nearest->position - position);
            thrown_.velocity = limitLength(way / context.deltaTime, speed);
        } else {
            enter(context, State::steady, "cannot get back to the navmesh");
        }
    }

    glm::vec3 move(const auto& context) {
        detail::ThrowPhysics physics{isRejoining_ ? 0.f : config.drag, config.gravity,
                                     config.stepHeight, publishedOr(context, MotorLimits{}).radius};
        float time = context.deltaTime;
        if (state_ == State::hit && !isRejoining_) {
            if (!config.gravityInStun) physics.gravity = 0.f;
            const bool stopsWithStun = thrown_.isGrounded || !config.gravityInStun;
            if (stopsWithStun) time = clamped(config.stunTime - time_, 0.f, time);
        }
        return thrown_.move(context.world, physics, context.body.position, time);
    }

    detail::ThrownBody thrown_;
    float time_ = 0.f;    // in this state, or since it began to rejoin the navmesh
    float stunned_ = 0.f; // since its last long respite
    State state_ = State::steady;
    bool isStruck_ = false;
    bool isRejoining_ = false;
};

} // namespace wits::inline WITS_AXES
