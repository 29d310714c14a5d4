#pragma once

#include <wits/core/fixed_vector.hpp>
#include <wits/search/target.hpp>

#include <span>

namespace wits::inline WITS_AXES {

/// How sure an agent is of a contact.
enum class Alertness : std::uint8_t {
    unaware,    ///< it has not noticed enough to act on
    suspicious, ///< something is there
    alert,      ///< an enemy is there
};

/// What an agent knows of one enemy.
struct Contact {
    /// When the agent last saw it.
    enum class Seen : std::uint8_t {
        never,   ///< it has only been heard, felt or reported
        earlier, ///< it has been seen, but not at the last look
        now,     ///< at the last look
    };

    std::uint64_t id = 0;                     ///< the Target's
    glm::vec3 position{0.f};                  ///< m, where it was last sensed
    glm::vec3 velocity{0.f};                  ///< m/s, then
    Team team = 0;                            ///< the Target's
    float awareness = 0.f;                    ///< 0 to 1: the meter that a stealth game shows
    float age = 0.f;                          ///< s since it was last sensed
    Alertness alertness = Alertness::unaware; ///< alert from a full meter until it is forgotten
    Seen seen = Seen::never;                  ///< with this agent's own eyes
    bool isCrouching = false;                 ///< when it was last seen
    bool hasAttacked = false;                 ///< it has hit this agent, or nearly

    /// Whether the last look found it.
    bool isInView() const { return seen == Seen::now; }

    /// As a Target. One in view is moved on by its velocity for the time since the last look.
    Target asTarget() const {
        return {.id = id,
                .position = isInView() ? position + velocity * age : position,
                .velocity = velocity,
                .team = team,
                .isCrouching = isCrouching};
    }

    void fields(auto&& field) {
        field("id", id);
        field("position", position, Unit::point);
        field("velocity", velocity, Unit::metresPerSecond);
        field("team", team);
        field("awareness", awareness, Unit::none, between(0, 1));
        field("age", age, Unit::seconds);
        field("alertness", alertness, Unit::none, between(0, 2));
        field("seen", seen, Unit::none, between(0, 2));
        field("isCrouching", isCrouching);
        field("hasAttacked", hasAttacked);
    }
};

/// What Awareness publishes. Valid for this tick.
struct Contacts {
    std::span<const Contact> known{}; ///< in no order
    float pressure = 0.f;             ///< 0 to 1: how hard it has lately been shot at
};

} // namespace wits::inline WITS_AXES
