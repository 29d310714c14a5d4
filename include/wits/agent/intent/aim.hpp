#pragma once

#include <wits/core/fields.hpp>
#include <wits/math/axes.hpp>

namespace wits::inline WITS_AXES {

/// Where to point a gun, and whether to shoot once it points there.
struct Aim {
    glm::vec3 direction = forwardAxis(); ///< of the barrel, at unit length
    glm::vec3 point{0.f};                ///< where shot and target should meet
    bool fire = false;                   ///< if false, it only tracks

    void fields(auto&& field) {
        field("direction", direction, Unit::direction);
        field("point", point, Unit::point);
        field("fire", fire);
    }
};

} // namespace wits::inline WITS_AXES
