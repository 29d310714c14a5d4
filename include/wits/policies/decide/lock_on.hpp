#pragma once

#include <wits/agent/context.hpp>

namespace wits::inline WITS_AXES {

/// Offers the sensed target to a MissileLauncher. It proposes nothing but `Intent::lockOn`, so
/// listed after any movement policy, it joins that movement.
struct LockOn {
    void decide(const auto& /*context*/, const Percept& percept, Intent& intent) const {
        if (percept.target && percept.age == 0.f) intent.lockOn = percept.target->id;
    }
};

} // namespace wits::inline WITS_AXES
