#pragma once

#include <wits/core/fields.hpp>

namespace wits::inline WITS_AXES {

/// Stick and throttle.
struct Controls {
    /// -1 to 1: the share of the Airframe's available load (pulling) or push. At 0 there is no
    /// lift.
    float pitch = 0.f;
    float roll = 0.f;     ///< -1 to 1: the share of its roll rate; positive rolls right
    float throttle = 0.f; ///< 0 to 1

    void fields(auto&& field) {
        field("pitch", pitch);
        field("roll", roll);
        field("throttle", throttle);
    }
};

} // namespace wits::inline WITS_AXES
