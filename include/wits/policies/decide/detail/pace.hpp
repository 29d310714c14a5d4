#pragma once

#include <wits/agent/percept.hpp>
#include <wits/math/axes.hpp>
#include <wits/policies/decide/detail/target_tag.hpp>

#include <utility>

namespace wits::inline WITS_AXES::detail {

/// The level velocity of the sensed target: as given, or else smoothed from its positions.
class Pace {
public:
    glm::vec3 velocity() const { return fromGround(velocity_); }

    /// A step longer than `longestStep` is a teleport.
    void observe(const Percept& percept, float deltaTime, float longestStep) {
        if (!percept.target || percept.age > 0.f) {
            velocity_ = glm::vec2(0.f);
            tag_ = 0;
            return;
        }
        const Target& target = *percept.target;
        const glm::vec3 step = flattened(target.position - position_);
        position_ = target.position;
        const bool isSame = std::exchange(tag_, tagOf(target)) == tagOf(target);
        if (target.velocityKnown) {
            velocity_ = toGround(target.velocity);
        } else if (isSame && isShorterThan(step, longestStep)) {
            const glm::vec2 latest = toGround(step) / deltaTime;
            const bool isFirst = velocity_ == glm::vec2(0.f); // with nothing yet to smooth
            velocity_ +=
                (latest - velocity_) * (isFirst ? 1.f : smoothingFactor(response, deltaTime));
        } else {
            velocity_ = glm::vec2(0.f);
        }
    }

    void fields(auto&& field) {
        field("position", position_, Unit::point);
        field("velocity", velocity_, Unit::metresPerSecond);
        field("tag", tag_);
    }

private:
    static constexpr float response = 6.f; // per s

    glm::vec3 position_{0.f};
    glm::vec2 velocity_{0.f};
    std::uint32_t tag_ = 0; // of the target seen in the last tick, or 0
};

} // namespace wits::inline WITS_AXES::detail
