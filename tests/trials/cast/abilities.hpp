#pragma once

#include <wits/agent/intent/destination.hpp>
#include <wits/nav/route.hpp>
#include <wits/steering/arena.hpp>

#include <optional>

// What a character's settings allow it, and so what may be asked of it. Lengths are in metres,
// times in seconds and angles in radians.

namespace trials {

inline constexpr float unlimited = 1e9f;

struct Senses {
    float range = 0.f;
    float cone = 2 * wits::halfTurn<>;
    float nearRange = 0.f; ///< within which it needs neither the cone nor a clear line
    float heightBand = unlimited;
    float minHeight = -unlimited;
    float eyeHeight = 0.f;
    float targetHeight = 0.f;
    bool needsClearLine = false;
};

/// Which ways are open to a walker.
struct Ways : wits::PathOptions {
    float size = 0.f; ///< its radius, if it is wider than the level's mesh allows for
};

inline constexpr Ways onFoot{{.opensDoors = false, .usesLinks = false}};

struct Legs {
    float topSpeed = 0.f;
    Ways ways = onFoot;
    bool keepsToMesh = true;
    bool yields = false; ///< it avoids its friends, and so can be held up by them
};

/// It goes after the enemies that it senses.
struct Pursuit {
    float speed = 0.f;
    float attackTime = 0.f;    ///< that a few attempts may take, once it is there
    float catchDistance = 0.f; ///< for one with no weapon: coming this near is all that it does
};

/// A gun or a launcher that can fire without the body's help.
struct Weapon {
    glm::vec3 muzzle{0.f};
    float aimHeight = 0.f;
    float minRange = 0.f;
    float range = unlimited;
    float cone = 2 * wits::halfTurn<>;
    float minYaw = -wits::halfTurn<>;
    float maxYaw = wits::halfTurn<>;
    float minPitch = -wits::halfTurn<>;
    float maxPitch = wits::halfTurn<>;
    float shotSpeed = 0.f;
    float readyTime = 0.f; ///< the longest that it takes to turn, aim and reload
    /// By which a shot may leave its aim. One that has any also spares friends behind its target.
    float stray = 0.f;
};

struct Abilities {
    std::optional<Senses> senses{};
    std::optional<Legs> legs{};
    std::optional<Pursuit> pursuit{};
    std::optional<Weapon> weapon{};
    std::optional<wits::Arena> arena{};      ///< that it keeps inside
    std::optional<wits::Destination> home{}; ///< that it returns to without naming a destination
    bool flocks = false;                     ///< so its friends can keep it from an enemy
};

} // namespace trials
