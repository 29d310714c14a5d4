#pragma once

#include <wits/nav/route.hpp>

namespace wits::inline WITS_AXES {

/// What a door is doing, in the order of one visit.
enum class DoorPhase : std::uint8_t {
    shut,      ///< at rest, locked or not
    unlocking, ///< `bolt` is falling
    opening,   ///< `openness` is rising
    open,      ///< the only phase that lets anything through
    closing,   ///< `openness` is falling
    locking,   ///< `bolt` is rising
};

/// Asks for a door to be open in the next frame. It lapses unless it is made again.
struct DoorRequest {
    std::uint64_t agentId = 0; ///< who asks
    std::uint32_t door = 0;    ///< its id
    Keys keys = 0;             ///< those that the asker holds

    void fields(auto&& field) {
        field("agentId", agentId);
        field("door", door);
        field("keys", keys);
    }
};

/// One door, as Doors keeps it. It opens while anybody asks, then goes back to how it was set.
struct Door {
    DoorState setting{};               ///< how the host wants it left
    float swingTime = 1.f;             ///< s to open, and to close
    float lockTime = 0.5f;             ///< s to unlock, and to lock
    float openness = 1.f;              ///< 0 to 1, for the host to animate
    float bolt = 0.f;                  ///< 0 drawn back to 1 locked
    DoorPhase phase = DoorPhase::open; ///< what it is doing now
    std::uint8_t begunPhases = 0;      ///< bit n is set if phase n began in this frame
    std::uint64_t userId = 0; ///< who works it: the first to ask, and then the last to let go

    /// Whether this phase began in this frame: the moment for a sound or an animation.
    bool hasBegun(DoorPhase which) const { return (begunPhases & bitOf(which)) != 0; }

    /// Whether it heeds a request from somebody with these keys.
    bool admits(Keys keys) const {
        return phase == DoorPhase::open || mayPass(setting, {.keys = keys});
    }

    void fields(auto&& field) {
        field("setting", setting);
        field("swingTime", swingTime, Unit::seconds, atLeast(0));
        field("lockTime", lockTime, Unit::seconds, atLeast(0));
        field("openness", openness, Unit::none, between(0, 1));
        field("bolt", bolt, Unit::none, between(0, 1));
        field("phase", phase);
        field("begunPhases", begunPhases);
        field("userId", userId);
    }

private:
    friend class Doors;
    static unsigned bitOf(DoorPhase which) { return 1U << static_cast<unsigned>(which); }
};

} // namespace wits::inline WITS_AXES
