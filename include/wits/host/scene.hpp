#pragma once

#include <wits/agent/world/targets.hpp>

#include <vector>

namespace wits::inline WITS_AXES {

/// A ready world for prototypes and tests.
class Scene {
public:
    /// Call once a frame, before the ticks. It copies the targets.
    void update(std::span<const Target> targets, float /*deltaTime*/) {
        targets_.assign(targets.begin(), targets.end());
    }

    /// Sets the time of day, from 0 to 24.
    void setHour(float hour) { hour_ = hour; }

    std::span<const Target> targets() const { return targets_; }
    float hour() const { return hour_; }
    bool lineOfSight(const glm::vec3& /*from*/, const glm::vec3& /*to*/) const { return true; }

private:
    std::vector<Target> targets_;
    float hour_ = 12.f;
};

} // namespace wits::inline WITS_AXES
