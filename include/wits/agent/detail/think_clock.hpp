#pragma once

#include <wits/core/fields.hpp>
#include <wits/math/scalar.hpp>

namespace wits::inline WITS_AXES {

/// A tick never simulates more than this many seconds: after a hitch, agents lose the rest.
inline constexpr float longestStep = 0.25f;

namespace detail {

/// Decides in which ticks an agent thinks, and keeps the time that it has not yet thought about.
class ThinkClock {
public:
    /// Multiples of the golden ratio spread any run of ids evenly round the cycle.
    explicit ThinkClock(std::uint64_t id)
        : phase_(static_cast<std::uint16_t>((id * 0x9e3779b97f4a7c15U) >> 48U)) {}

    void setInterval(float interval) {
        interval_ = isFinite(interval) ? clamped(interval, 0.f, longestStep) : 0.f;
    }

    bool skipsTicks() const { return interval_ > 0.f; }

    /// Makes the next tick think, without changing whose turn comes when.
    void wake() { isWoken_ = skipsTicks(); }

    /// Returns the seconds to think about in this tick, or 0 if it is not the agent's turn.
    float advance(float deltaTime) {
        if (interval_ + owed_ == 0.f) return deltaTime;
        const bool isDue = isTurn(deltaTime);
        if (isWoken_) {
            // What woke it began only now, so the time owed waits for an ordinary turn.
            isWoken_ = false;
            return deltaTime;
        }
        owed_ += deltaTime;
        if (!isDue) return 0.f;
        const float step = lesser(owed_, longestStep);
        owed_ = lesser(owed_ - step, longestStep);
        return step;
    }

    void fields(auto&& field) {
        field("interval", interval_, Unit::seconds, between(0, longestStep));
        field("phase", phase_);
        field("owed", owed_, Unit::seconds, atLeast(0));
        field("isWoken", isWoken_);
    }

private:
    bool isTurn(float deltaTime) {
        const float interval =
            lesser(interval_, longestStep - deltaTime); // a turn can be a tick late
        if (interval <= deltaTime) return true;
        const std::uint16_t before = phase_;
        const auto step = static_cast<std::uint32_t>(deltaTime / interval * 65535.f) + 1;
        phase_ = static_cast<std::uint16_t>(before + step);
        return phase_ <= before;
    }

    float interval_ = 0.f;
    float owed_ = 0.f;
    std::uint16_t phase_ = 0; // wraps round once in each interval
    bool isWoken_ = false;
};

} // namespace detail

} // namespace wits::inline WITS_AXES
