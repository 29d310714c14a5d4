#pragma once

#include <wits/core/fields.hpp>
#include <wits/core/random.hpp>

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

    /// Seconds until it is ready.
    float timeLeft() const { return isReady() ? 0.f : wait_; }

    /// Adds to the wait, as for a reload.
    void prolong(float duration) { wait_ += duration > 0.f ? duration : 0.f; }

    void fields(auto&& field) { field("wait", wait_, Unit::seconds); }

private:
    static constexpr float shortestInterval = 1e-3f; // s; ends the caller's loop at interval 0
    float wait_ = 0.f;
};

/// Keeps a choice going for a while after its reason has gone, so that a policy does not take over
/// and let go on alternate ticks.
///
///     if (!fleeing.holds(isTooClose, 3.f, context.deltaTime)) return;
class Commitment {
public:
    /// Call once a tick. True while `isWanted`, and for `duration` seconds after it last was.
    bool holds(bool isWanted, float duration, float deltaTime) {
        timeLeft_ = isWanted ? duration : timeLeft_ - deltaTime;
        if (!(timeLeft_ > 0.f)) timeLeft_ = 0.f;
        return isWanted || isHeld();
    }

    /// Whether some of that time is left.
    bool isHeld() const { return timeLeft_ > 0.f; }

    /// Lets go at once.
    void release() { timeLeft_ = 0.f; }

    void fields(auto&& field) { field("timeLeft", timeLeft_, Unit::seconds, atLeast(0)); }

private:
    float timeLeft_ = 0.f;
};

/// Paces a costly job so that different agents do it in different frames.
class Stagger {
public:
    /// The id decides which frames are its own.
    Stagger() = default;
    explicit Stagger(std::uint64_t id) : phase_(Random{id}.between(0.f, 1.f)) {}

    /// Call once a tick. True once in each `interval` seconds.
    bool isDue(float interval, float deltaTime) {
        if (interval <= deltaTime) return true;
        phase_ += deltaTime / interval;
        if (phase_ < 1.f) return false;
        phase_ -= 1.f;
        return true;
    }

    void fields(auto&& field) { field("phase", phase_, Unit::none, between(0, 1)); }

private:
    float phase_ = 0.f; // the share of the interval that has passed
};

} // namespace wits::inline WITS_AXES
