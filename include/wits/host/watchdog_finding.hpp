#pragma once

#include <wits/core/namespace.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace wits::inline WITS_AXES {

/// Something that a Watchdog has found wrong.
struct WatchdogFinding {
    enum class Kind : std::uint8_t {
        policyOrder,           ///< a policy stands before one that it must follow
        unfollowedDestination, ///< no policy turns a destination into movement
        sharedId,              ///< two agents or targets have one id
        forgottenUpdate,       ///< agents tick, but the world does not move on
        wrongDeltaTime,        ///< it is not a number of seconds that a frame could last
        lateTargets,           ///< the targets are where they were a frame ago
        brokenBody,            ///< it holds NaN, so the agent does nothing
        stateDither,           ///< an agent flips between states
        targetDither,          ///< or between targets
        headingDither,         ///< or between opposite ways
        stall,                 ///< it means to go somewhere, and gets nowhere
        badSetting,            ///< it is out of its range, such as an angle in degrees
        missingTree,           ///< the world has no tree with a Brain's id
        missingSize,           ///< a walker is much wider than its mesh was built for
    };

    Kind kind{};
    std::optional<std::uint64_t> agentId{}; ///< empty if it is about the whole world
    std::string text{}; ///< what is wrong and how to mend it, for people; its wording may change
};

} // namespace wits::inline WITS_AXES
