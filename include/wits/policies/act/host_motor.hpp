#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/motor_limits.hpp>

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

} // namespace wits::inline WITS_AXES
