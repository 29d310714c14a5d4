#pragma once

#include <wits/core/fields.hpp>
#include <wits/math/vector.hpp>

#include <cstdint>

namespace wits::inline WITS_AXES {

/// Message: somebody has struck this agent.
struct Hit {
    std::uint64_t attackerId = 0;
    glm::vec3 position{0.f}; ///< the attacker's
    glm::vec3 facing{0.f};   ///< the attacker's; the way of the blow if both stand on one spot
    float damage = 1.f;      ///< hit points
    float strength = 1.f;    ///< multiplies the speed of the knockback; 0 only stuns

    void fields(auto&& field) {
        field("attackerId", attackerId);
        field("position", position, Unit::point);
        field("facing", facing, Unit::direction);
        field("damage", damage);
        field("strength", strength);
    }
};

} // namespace wits::inline WITS_AXES
