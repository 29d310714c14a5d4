#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/hit.hpp>

namespace wits::inline WITS_AXES {

/// Message: gives back hit points, up to the full number. It does not raise the dead.
struct Heal {
    float hitPoints = 1.f; ///< how many
};

/// Blows have landed since the last tick.
struct Hurt {
    float hitPointsLeft = 0.f; ///< 0 if they were fatal
};

/// A blow came from outside the arc in which the agent can be hurt.
struct Deflected {};

/// Counts hit points. It consumes a Hit that does no harm, so list it before Knockback and Death.
class Health {
public:
    struct Config {
        float hitPoints = 3.f;          ///< when unhurt
        float invulnerableTime = 0.5f;  ///< s after a hit
        float hurtArc = 2 * halfTurn<>; ///< rad, the whole opening
        float hurtArcYaw = 0.f;         ///< rad from straight ahead to the middle of that arc

        void fields(auto&& field) {
            field("hitPoints", hitPoints, Unit::none, aboveZero);
            field("invulnerableTime", invulnerableTime, Unit::seconds, atLeast(0));
            field("hurtArc", hurtArc, Unit::radians, between(0, 6.2832));
            field("hurtArcYaw", hurtArcYaw, Unit::radians, between(-6.2832, 6.2832));
        }
    } config;

    using Events = EventList<Hurt, Deflected>;

    /// What is left of `config.hitPoints`.
    float hitPoints() const { return greater(config.hitPoints - damage_, 0.f); }

    /// Whether a recent hit still shields it.
    bool isInvulnerable() const { return shieldTime_ > 1e-4f; }

    HitPoints publish() const { return {hitPoints(), config.hitPoints}; }

    Delivery receive(const auto& view, const Hit& hit) {
        if (hitPoints() <= 0.f || isInvulnerable() || !isFinite(hit.damage)) {
            return Delivery::consumed;
        }
        const glm::vec3 weakSide = yawed(detail::levelHeadingOf(view.body), config.hurtArcYaw);
        if (angleBetween(weakSide, -detail::pushOf(hit, view.body)) > config.hurtArc / 2 + 1e-5f) {
            hasDeflected_ = true;
            return Delivery::consumed;
        }
        const float damage = clamped(hit.damage, 0.f, hitPoints());
        damage_ = damage < hitPoints() ? damage_ + damage : config.hitPoints;
        isHurt_ = true;
        shieldTime_ = config.invulnerableTime;
        return Delivery::passOn;
    }

    void receive(const auto& /*view*/, const Heal& heal) {
        if (hitPoints() <= 0.f || !isFinite(heal.hitPoints)) return;
        damage_ -= clamped(heal.hitPoints, 0.f, damage_);
    }

    void sense(const auto& context, Percept& /*percept*/) {
        if (hasDeflected_) context.emit(Deflected{});
        if (isHurt_) context.emit(Hurt{hitPoints()});
        hasDeflected_ = isHurt_ = false;
        shieldTime_ = greater(shieldTime_ - context.deltaTime, 0.f);
    }

    void fields(auto&& field) {
        field("isHurt", isHurt_);
        field("hasDeflected", hasDeflected_);
        field("damage", damage_);
        field("shieldTime", shieldTime_, Unit::seconds);
    }

private:
    float damage_ = 0.f; // counted up, so that tuning `hitPoints` after the spawn works
    float shieldTime_ = 0.f;
    bool isHurt_ = false;
    bool hasDeflected_ = false;
};

} // namespace wits::inline WITS_AXES
