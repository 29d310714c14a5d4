#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/motor_limits.hpp>
#include <wits/policies/act/detail/gait.hpp>

namespace wits::inline WITS_AXES {

/// Stands in for a motor when the host moves the body: it tells the other policies what the host's
/// character can do, and moves nothing.
struct HostMotor {
    using Config = MotorLimits;
    Config config;

    static constexpr bool leavesBodyToHost = true;

    MotorLimits publish() const { return config; }
    void act(const auto& /*context*/, const Intent& /*intent*/, Body& /*body*/) const {}
};

/// The level direction, at unit length, that a walker should turn to: its `look`, else its
/// `facing`, else the way it chooses to go, else the one it faces already.
inline glm::vec3 facingOf(const Intent& intent, const Body& body) {
    return detail::levelHeadingOf(body, detail::wantedFacing(intent));
}

} // namespace wits::inline WITS_AXES
