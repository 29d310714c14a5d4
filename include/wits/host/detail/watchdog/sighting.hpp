#pragma once

#include <wits/agent/policy_order.hpp>
#include <wits/nav/door.hpp>
#include <wits/policies/steer/passage.hpp>

#include <span>
#include <string>
#include <vector>

namespace wits::inline WITS_AXES::detail::watch {

/// A policy that stands before one that it must follow.
struct Misorder {
    std::string_view policy{};
    std::string_view other{};
};

/// The door that an agent is about to pass, and that it has a policy to open.
struct DoorAhead {
    std::uint32_t id = 0;
    Keys keys = 0;
    bool isIdle = false; ///< it would open for the agent, yet stands shut

    void lookAt(const Door& door) { isIdle = door.phase == DoorPhase::shut && door.admits(keys); }
};

/// What a world offers in one frame.
struct WorldSighting {
    std::span<const Target> targets{};
    std::optional<std::uint64_t> updateCount{};
};

/// An agent or a plain target at the end of a frame, with its type left behind.
struct Sighting {
    Target self{};
    bool isAgent = false;
    bool isSound = true;      ///< its body holds no NaN
    bool movesItself = false; ///< it has a motor
    float topSpeed = 0.f;     ///< m/s
    std::string state{};
    std::string_view decider{}; ///< the policy in charge
    Percept percept{};
    Intent intent{};
    std::optional<DoorAhead> door{};
    std::vector<Misorder> misorders{};
};

template <class... Pairs>
std::vector<Misorder> listed(TypeList<Pairs...> /*pairs*/) {
    return {Misorder{Pairs::policy, Pairs::other}...};
}

template <class Agent>
Sighting sightingOf(const Agent& agent) {
    Sighting seen{.self = agent.asTarget(),
                  .isAgent = true,
                  .isSound = isFinite(agent.body),
                  .state = std::string(agent.stateName()),
                  .percept = agent.percept(),
                  .intent = agent.intent(),
                  .misorders = listed(MisordersOf<Agent>{})};
    MotorLimits limits;
    NextPassage passage;
    DoorUse doorUse;
    std::size_t index = 0;
    agent.forEachPolicy([&]<class Policy>(const char* name, [[maybe_unused]] const Policy& policy) {
        if (index++ == seen.intent.author) seen.decider = name;
        if constexpr (Publishes<Policy, NextPassage>) passage = policy.publish();
        if constexpr (Publishes<Policy, DoorUse>) doorUse = policy.publish();
        if constexpr (Publishes<Policy, MotorLimits>) {
            limits = policy.publish();
            seen.movesItself = !LeavesBodyToHost<Policy>;
        }
    });
    seen.topSpeed = limits.maxSpeed;
    if (doorUse.opensDoors && passage.kind == PassageKind::door &&
        passage.distance < 6 * seen.self.radius) {
        seen.door = DoorAhead{passage.id, doorUse.keys};
    }
    return seen;
}

} // namespace wits::inline WITS_AXES::detail::watch
