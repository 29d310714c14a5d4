#pragma once

#include <wits/search/target.hpp>

#include <optional>

namespace wits::inline WITS_AXES {

/// What the `sense` stage found. It starts each tick blank; policies keep their own memory.
struct Percept {
    std::optional<Target> target{}; ///< as it was when last sensed
    float age = 0.f;                ///< s since then; 0 while it is being sensed

    void fields(auto&& field) {
        field("target", target);
        field("age", age, Unit::seconds);
    }
};

} // namespace wits::inline WITS_AXES
