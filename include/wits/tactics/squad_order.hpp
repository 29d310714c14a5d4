#pragma once

#include <wits/steering/formation.hpp>

#include <optional>

namespace wits::inline WITS_AXES {

/// What a squad is told to do: march to a point and halt there, or keep station on a leader.
struct SquadOrder {
    glm::vec3 position{0.f}; ///< m; it halts with its middle here
    /// A member, or any other target such as the player, to follow instead.
    std::optional<std::uint64_t> leaderId{};
    std::optional<glm::vec3> facing{}; ///< at the halt; without it, the way that it came
    float speed = 3.f;                 ///< m/s on the march, if its slowest member can keep up
    Formation formation{};             ///< on the march and at the halt

    void fields(auto&& field) {
        field("position", position, Unit::point);
        field("leaderId", leaderId);
        field("facing", facing, Unit::direction);
        field("speed", speed, Unit::metresPerSecond, aboveZero);
        field("formation", formation);
    }
};

/// Where one member of a formation should be now.
struct FormationPlace {
    glm::vec3 position{0.f}; ///< m; on the march it may lie beyond a wall
    glm::vec3 spine{0.f};    ///< m, the point of the formation's way that is level with it
    glm::vec3 heading = forwardAxis(); ///< level, of unit length
    float speed = 0.f;                 ///< m/s at which the formation moves
    glm::vec3 offset{0.f}; ///< m from the front in the formation's own axes, for a flyer
    bool isFinal = false;  ///< the formation has halted at its goal
};

} // namespace wits::inline WITS_AXES
