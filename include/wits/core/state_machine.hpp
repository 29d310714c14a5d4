#pragma once

#include <wits/core/fields.hpp>

#include <type_traits>

namespace wits::inline WITS_AXES {

/// The current value of an enum and the time spent in it. It starts in the enum's first state.
template <class State>
requires std::is_enum_v<State>
class StateMachine {
public:
    /// Hooks that keep asking for further changes are cut off after this many.
    static constexpr int longestChain = 16;

    /// The current state.
    State state() const { return state_; }

    /// Whether this is the current state.
    bool is(State state) const { return state_ == state; }

    /// Seconds since the current state was entered.
    float timeInState() const { return static_cast<float>(timeInState_); }

    /// Call once a tick.
    void advance(float deltaTime) { timeInState_ += static_cast<double>(deltaTime); }

    /// Enters `next` with a fresh clock, even if it is the current state. A timed state passes its
    /// overshoot as `headStart`, so that a cycle lasts as long at any frame rate.
    /// Called from inside a hook, the change waits until the one under way is complete.
    void change(State next, float headStart = 0.f) {
        if (changing_) {
            queued_ = next;
            hasQueued_ = true;
            return;
        }
        state_ = next;
        timeInState_ = static_cast<double>(headStart);
    }

    /// Calls `exit(old)`, changes, calls `enter(next)`, then follows any change they asked for.
    template <class Exit, class Enter>
    requires std::is_invocable_v<Exit&, State> && std::is_invocable_v<Enter&, State>
    void change(State next, Exit&& exit, Enter&& enter) {
        queued_ = next;
        hasQueued_ = true;
        if (changing_) return;
        changing_ = true;
        for (int i = 0; i < longestChain && hasQueued_; ++i) {
            const State entered = queued_;
            hasQueued_ = false;
            exit(state_);
            state_ = entered;
            timeInState_ = 0.0;
            enter(entered);
        }
        changing_ = hasQueued_ = false;
    }

    void fields(auto&& field) {
        field("state", state_);
        field("timeInState", timeInState_, Unit::seconds);
    }

private:
    double timeInState_ = 0.0; // a float stops counting 240 Hz ticks within two days
    State state_{};
    State queued_{};
    bool changing_ = false;
    bool hasQueued_ = false;
};

} // namespace wits::inline WITS_AXES
