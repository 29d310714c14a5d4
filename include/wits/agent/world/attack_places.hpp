#pragma once

#include <wits/core/fields.hpp>

#include <concepts>
#include <cstdint>
#include <optional>

namespace wits::inline WITS_AXES {

/// What a member of a pack means to do next.
enum class PlaceUse : std::uint8_t {
    wait,       ///< hold a place
    askForTurn, ///< hold it, and queue to attack
    attack,     ///< keep its turn
    leave,      ///< give up both
};

/// A request for one of the places round a target. They count to the right from the forward axis.
struct PlaceRequest {
    std::uint64_t agentId = 0;       ///< who asks
    std::uint64_t targetId = 0;      ///< whom it surrounds
    float bearing = 0.f;             ///< where the agent stands, counted in places
    std::uint32_t openPlaces = ~0U;  ///< bit n is set unless place n is blocked
    std::uint32_t places = 12;       ///< on the ring, up to 32
    std::uint32_t attackerLimit = 2; ///< it waits while this many have a turn
    PlaceUse use = PlaceUse::wait;   ///< what it wants

    void fields(auto&& field) {
        field("agentId", agentId);
        field("targetId", targetId);
        field("bearing", bearing);
        field("openPlaces", openPlaces);
        field("places", places, Unit::none, between(1, 32));
        field("attackerLimit", attackerLimit);
        field("use", use);
    }
};

/// What an agent holds round a target.
struct PlaceGrant {
    std::optional<std::uint8_t> place{}; ///< empty while it has none
    bool hasTurn = false;                ///< whether it may attack

    void fields(auto&& field) {
        field("place", place, Unit::none, between(0, 31));
        field("hasTurn", hasTurn);
    }
};

/// A world that takes claims during a tick, and answers them by the next. AttackPlaces does the
/// work.
template <class World>
concept HasAttackPlaces = requires(World& world, const PlaceRequest& claim, std::uint64_t id) {
    world.post(claim);
    { world.attackPlaces().grantTo(id, id) } -> std::convertible_to<PlaceGrant>;
};

/// Makes or renews a claim, and returns what earlier ones have won.
template <class World>
PlaceGrant claimPlace([[maybe_unused]] World& world, [[maybe_unused]] const PlaceRequest& claim) {
    static_assert(HasAttackPlaces<World>, "wits: the world needs `post(const PlaceRequest&)` and "
                                          "`const AttackPlaces& attackPlaces()`");
    if constexpr (HasAttackPlaces<World>) {
        world.post(claim);
        return world.attackPlaces().grantTo(claim.agentId, claim.targetId);
    } else {
        return {};
    }
}

} // namespace wits::inline WITS_AXES
