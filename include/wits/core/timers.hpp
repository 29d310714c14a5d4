#pragma once

#include <wits/core/fields.hpp>

namespace wits::inline WITS_AXES {

/// Paces a repeated action at the same rate whatever the frame rate, banking nothing while idle.
///
///     cooldown.advance(deltaTime);
///     while (triggerHeld && cooldown.trigger(interval)) shoot();
class Cooldown {
public:
    /// Call once a tick, before `trigger`.
    void advance(float deltaTime) { wait_ = wait_ > 0.f ? wait_ - deltaTime : 0.f; }

    /// Whether `trigger` would succeed.
    bool isReady() const { return wait_ <= 0.f; }

    /// If ready, starts the next wait, shortened by the part of this tick that was left over.
    bool trigger(float interval) {
        if (!isReady()) return false;
        wait_ += interval > shortestInterval ? interval : shortestInterval;
        return true;
    }

    void fields(auto&& field) { field("wait", wait_, Unit::seconds); }

private:
    static constexpr float shortestInterval = 1e-3f; // s; ends the caller's loop at interval 0
    float wait_ = 0.f;
};

} // namespace wits::inline WITS_AXES
