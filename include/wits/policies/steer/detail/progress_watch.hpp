#pragma once

#include <wits/core/fields.hpp>

namespace wits::inline WITS_AXES::detail {

/// Times how long a walker has gone without a new best distance to its goal. Jitter and pacing to
/// and fro set no new best.
class ProgressWatch {
public:
    float timeStalled() const { return stalled_; }
    void wait(float deltaTime) { stalled_ += deltaTime; }

    /// The time that it has lost so far was lost for a good reason.
    void excuse() { excused_ = stalled_; }
    float timeUnexcused() const { return stalled_ - excused_; }

    /// `expected` is how far the walker could get in the time that it is allowed.
    void observe(float remaining, float expected) {
        if (remaining < best_ - expected / 20) {
            best_ = remaining;
            stalled_ = excused_ = 0.f;
        } else if (remaining > best_ + expected / 2) {
            best_ = remaining; // a teleport or a detour: the old best is out of reach
        }
    }

    /// The goal has moved, which is none of the walker's doing.
    void shift(float change) { best_ += change; }

    void fields(auto&& field) {
        field("best", best_, Unit::metres);
        field("stalled", stalled_, Unit::seconds);
        field("excused", excused_, Unit::seconds);
    }

private:
    float best_ = -1e18f;
    float stalled_ = 0.f;
    float excused_ = 0.f;
};

} // namespace wits::inline WITS_AXES::detail
