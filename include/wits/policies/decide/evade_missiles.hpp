#pragma once

#include <wits/agent/debug_draw.hpp>
#include <wits/agent/detail/flying.hpp>

namespace wits::inline WITS_AXES {

/// A missile is coming for this agent. Send it every frame or so, for each such missile.
struct MissileWarning {
    glm::vec3 position{0.f}; ///< m, the missile's
    glm::vec3 velocity{0.f}; ///< m/s

    void fields(auto&& field) {
        field("position", position, Unit::point);
        field("velocity", velocity, Unit::metresPerSecond);
    }
};

/// Defends a flyer against the most urgent missile that it is warned of. While there is time it
/// runs, then it turns across the missile's path, and at the last moment it breaks out of that
/// plane.
struct EvadeMissiles {
    struct Config {
        float reactionTime = 0.f; ///< s from the first warning
        float beamTime = 2.2f;    ///< s to impact at which it stops running and turns across
        float breakTime = 1.1f;   ///< s to impact at which it breaks
        float memory = 0.5f;      ///< s after the last warning until it stands down

        void fields(auto&& field) {
            field("reactionTime", reactionTime, Unit::seconds, atLeast(0));
            field("beamTime", beamTime, Unit::seconds, atLeast(0));
            field("breakTime", breakTime, Unit::seconds, atLeast(0));
            field("memory", memory, Unit::seconds, aboveZero);
        }
    } config;

    std::string_view stateName() const {
        switch (phase_) {
        case Phase::beam: return "missileBeam";
        case Phase::breakAway: return "missileBreak";
        default: return "missileDrag";
        }
    }

    void receive(const auto& view, const MissileWarning& warning) {
        if (!isFinite(lengthSquared(warning.position) + lengthSquared(warning.velocity))) return;
        const bool isNews = !missile_ || silence_ > 0;
        if (isNews || timeToImpact(warning, view.body) < timeToImpact(*missile_, view.body)) {
            missile_ = warning;
        }
        silence_ = 0.f;
    }

    void decide(const auto& context, const Percept& /*percept*/, Intent& intent) {
        if (!missile_) return;
        if (silence_ > config.memory) {
            missile_.reset();
            alertTime_ = 0.f;
            return context.explain("the missile is gone");
        }
        if (silence_ > 0) missile_->position += missile_->velocity * context.deltaTime;
        silence_ += context.deltaTime;
        alertTime_ += context.deltaTime;
        if (alertTime_ < config.reactionTime) return;

        const float time = timeToImpact(*missile_, context.body);
        phase_ = time < config.breakTime  ? Phase::breakAway
                 : time < config.beamTime ? Phase::beam
                                          : Phase::drag;
        context.explain(phase_ == Phase::breakAway ? "the missile is about to hit"
                                                   : "a missile is coming");
        intent.velocity =
            withLength(escape(context.body), published<MotorLimits>(context).maxSpeed);
    }

    void draw(const auto& view, DebugDraw auto& canvas) const {
        if (missile_) canvas.line(view.body.position, missile_->position, Mark::blocked);
    }

    void fields(auto&& field) {
        field("missile", missile_);
        field("silence", silence_, Unit::seconds);
        field("alertTime", alertTime_, Unit::seconds);
        field("phase", phase_);
    }

private:
    enum class Phase : std::uint8_t { drag, beam, breakAway };

    static float timeToImpact(const MissileWarning& missile, const Body& body) {
        constexpr float never = 1e3f; // s
        const glm::vec3 offset = body.position - missile.position;
        const float closing = dot(missile.velocity - body.velocity, offset);
        return closing * never > lengthSquared(offset) ? lengthSquared(offset) / closing : never;
    }

    glm::vec3 escape(const Body& body) const {
        const glm::vec3 path = detail::pathOf(body);
        const glm::vec3 away = directionOr(body.position - missile_->position, path);
        const glm::vec3 top = upOf(body.rotation);
        const glm::vec3 across = directionOr(perpendicularPart(path, away), top);
        if (phase_ == Phase::drag)
            return detail::levelHeading(away, top) - upAxis() * 0.25f; // downhill is faster

        if (phase_ == Phase::beam) return across;
        const glm::vec3 outOfPlane = cross(away, across);
        return dot(outOfPlane, top) < 0 ? -outOfPlane : outOfPlane;
    }

    std::optional<MissileWarning> missile_{};
    float silence_ = 0.f;   // s since the last warning
    float alertTime_ = 0.f; // s since the first
    Phase phase_ = Phase::drag;
};

} // namespace wits::inline WITS_AXES
