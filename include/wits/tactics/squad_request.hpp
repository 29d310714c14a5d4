#pragma once

#include <wits/search/target.hpp>

#include <optional>

namespace wits::inline WITS_AXES {

/// Names a squad. Each team has its own numbers.
struct SquadId {
    Team team = 0;            ///< of its members
    std::uint32_t number = 0; ///< their `SquadMember::config.squad`

    /// Both as one number, which sorts squads and serves as the item of a claim.
    std::uint64_t key() const { return std::uint64_t{team} << 32U | number; }

    void fields(auto&& field) {
        field("team", team);
        field("number", number);
    }
};

/// What a member last told its squad about itself.
struct SquadMate {
    std::uint64_t id = 0;                    ///< the agent's
    glm::vec3 position{0.f};                 ///< m
    float topSpeed = 0.f;                    ///< m/s
    float radius = 0.f;                      ///< m
    std::optional<std::uint64_t> targetId{}; ///< whom it is busy with

    void fields(auto&& field) {
        field("id", id);
        field("position", position, Unit::point);
        field("topSpeed", topSpeed, Unit::metresPerSecond);
        field("radius", radius, Unit::metres);
        field("targetId", targetId);
    }
};

/// A member's word that it is still there, and what it sees.
struct SquadRequest {
    std::uint64_t agentId = 0;        ///< who speaks
    SquadId squad{};                  ///< to whom
    SquadMate mate{};                 ///< of itself
    std::optional<Target> sighting{}; ///< an enemy in view, or one that it has seen die

    void fields(auto&& field) {
        field("agentId", agentId);
        field("squad", squad);
        field("mate", mate);
        field("sighting", sighting);
    }
};

/// An enemy that a member of a squad has told the others of.
struct SquadReport {
    Target target{};         ///< as it was last seen
    glm::vec3 seenFrom{0.f}; ///< m, where the member stood
    float age = 0.f;         ///< s since then
    float duration = 0.f;    ///< s since the first of this run of sightings

    void fields(auto&& field) {
        field("target", target);
        field("seenFrom", seenFrom, Unit::point);
        field("age", age, Unit::seconds);
        field("duration", duration, Unit::seconds);
    }
};

} // namespace wits::inline WITS_AXES
