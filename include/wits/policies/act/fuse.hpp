#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/missile_events.hpp>
#include <wits/agent/world/targets.hpp>
#include <wits/aim/guidance.hpp>

namespace wits::inline WITS_AXES {

/// Ends a missile's flight with exactly one event, a hit or an expiry, and then holds it still.
/// List it after the motor.
class Fuse {
public:
    using Events = EventList<MissileHit, MissileExpired>;

    struct Config {
        float radius = 3.f;   ///< m from the target's position, or the target's radius if larger
        float range = 60.f;   ///< m flown
        float lifetime = 6.f; ///< s

        void fields(auto&& field) {
            field("radius", radius, Unit::metres, atLeast(0));
            field("range", range, Unit::metres, aboveZero);
            field("lifetime", lifetime, Unit::seconds, aboveZero);
        }
    } config;

    /// Goes into its events. `targetId` follows whatever the missile last sensed.
    MissileTag tag;

    /// Whether it has hit or expired, so that the host can delete it.
    bool isSpent() const { return spent_; }

    void start(const Spawn& spawn) { position_ = spawn.body.position; }

    void act(const auto& context, const Intent& intent, Body& body) {
        if (intent.lockOn) tag.targetId = *intent.lockOn;
        if (!spent_) sweep(context, body);
        if (!spent_) return;
        body.position = position_;
        body.velocity = glm::vec3(0);
    }

    void fields(auto&& field) {
        field("tag", tag);
        field("position", position_, Unit::point);
        field("targetPosition", targetPosition_, Unit::point);
        field("age", age_, Unit::seconds);
        field("flown", flown_, Unit::metres);
        field("spent", spent_);
    }

private:
    void sweep(const auto& context, const Body& body) {
        const float deltaTime = context.deltaTime;
        const glm::vec3 step = stepOf(position_, body.position, body.velocity, deltaTime);
        const float rangeLeft = config.range - flown_;
        const float expiry =
            lesser((config.lifetime - age_) / deltaTime,
                   length(step) > rangeLeft && length(step) > 0.f ? rangeLeft / length(step) : 2.f);
        const Target* target = findTarget(targetsOf(context.world), tag.targetId);
        const std::optional<float> contact = contactWith(target, body, step, deltaTime);
        const bool hits = contact && *contact <= expiry;

        age_ += deltaTime;
        flown_ += length(step);
        spent_ = hits || expiry <= 1.f;
        position_ = body.position - step * (1 - (hits ? *contact : clamped(expiry, 0.f, 1.f)));
        if (hits) context.emit(MissileHit{tag, position_});
        else if (spent_) context.emit(MissileExpired{tag, position_});
    }

    std::optional<float> contactWith(const Target* target, const Body& body, const glm::vec3& step,
                                     float deltaTime) {
        if (target == nullptr || !detail::isSound(*target)) {
            targetPosition_.reset();
            return std::nullopt;
        }
        glm::vec3 targetStep = target->position - targetPosition_.value_or(target->position);
        if (target->velocityKnown) targetStep = target->velocity * deltaTime;
        else if (!isShorterThan(targetStep, 4 * length(step))) targetStep = glm::vec3(0);
        targetPosition_ = target->position;

        const glm::vec3 offset = target->position - body.position;
        return firstContact(offset - targetStep + step, offset,
                            greater(config.radius, target->radius));
    }

    /// A teleport sweeps nothing: only the part of a move that the velocity explains was flown.
    static glm::vec3 stepOf(const glm::vec3& from, const glm::vec3& to, const glm::vec3& velocity,
                            float deltaTime) {
        const glm::vec3 expected = velocity * deltaTime;
        return isShorterThan(to - from - expected, length(expected)) ? to - from : expected;
    }

    glm::vec3 position_{0.f};
    std::optional<glm::vec3> targetPosition_{};
    float age_ = 0.f;
    float flown_ = 0.f;
    bool spent_ = false;
};

} // namespace wits::inline WITS_AXES
