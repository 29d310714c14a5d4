#pragma once

#include <wits/search/target.hpp>

#include <cstdint>

namespace play {

/// The game's own handle for a thing. wits asks only that it fit in 64 bits.
struct EntityId {
    enum class Kind : std::uint32_t { player, guard, biter, villager };

    Kind kind = Kind::player;
    std::uint32_t index = 0;

    static EntityId unpacked(std::uint64_t id) {
        return {static_cast<Kind>(id >> 32U), static_cast<std::uint32_t>(id)};
    }
    std::uint64_t packed() const { return (static_cast<std::uint64_t>(kind) << 32U) | index; }

    bool operator==(const EntityId&) const = default;
};

inline constexpr EntityId playerId{};

inline constexpr wits::Team keepTeam = 0;
inline constexpr wits::Team playerTeam = 1;

/// Everyone is an upright capsule of this size.
inline constexpr float characterRadius = 0.3f; // m
inline constexpr float characterHeight = 1.7f; // m

} // namespace play
