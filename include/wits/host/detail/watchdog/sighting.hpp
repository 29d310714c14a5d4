#pragma once

#include <wits/agent/policy_order.hpp>
#include <wits/agent/world/doors.hpp>
#include <wits/host/validate.hpp>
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

/// The first setting of a policy that is out of its range.
struct BadSetting {
    std::string_view policy{};
    std::string fault{};
};

/// The tree that an agent's Brain asks the world for.
struct WantedTree {
    std::uint32_t id = 0;
    bool isMissing = false;
};

/// The door that an agent stands at, and that it has a policy to open.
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
    std::vector<BadSetting> badSettings{};
    std::optional<WantedTree> tree{};
    bool followsPaths = false;
    float meshRadius = 0.f; ///< m that its mesh keeps it from walls; 0 if that is not known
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
    float doorReach = 2 * seen.self.radius; // m from which it asks, unless its policy says
    std::size_t index = 0;
    agent.forEachPolicy([&]<class Policy>(const char* name, [[maybe_unused]] const Policy& policy) {
        if (index++ == seen.intent.author) seen.decider = name;
        if constexpr (Chooses<Policy> && requires { WantedTree{policy.config.tree}; })
            seen.tree = WantedTree{policy.config.tree};
        if constexpr (Publishes<Policy, NextPassage>) {
            passage = policy.publish();
            seen.followsPaths = true;
        }
        if constexpr (Publishes<Policy, DoorUse>) {
            doorUse = policy.publish();
            if constexpr (requires { float{policy.config.reach}; }) doorReach = policy.config.reach;
        }
        if constexpr (Publishes<Policy, MotorLimits>) {
            limits = policy.publish();
            seen.movesItself = !LeavesBodyToHost<Policy>;
        }
    });
    seen.topSpeed = limits.maxSpeed;
    if (doorUse.opensDoors && passage.kind == PassageKind::door && passage.distance <= doorReach) {
        seen.door = DoorAhead{passage.id, doorUse.keys};
    }
    return seen;
}

std::vector<BadSetting> badSettingsOf(const auto& agent) {
    std::vector<BadSetting> found;
    agent.forEachPolicy([&]<class Policy>([[maybe_unused]] const char* name,
                                          [[maybe_unused]] const Policy& policy) {
        if constexpr (requires { requires HasFields<decltype(Policy::config)>; }) {
            if (const Result<> valid = wits::validate(policy.config); !valid)
                found.push_back({name, valid.error().message});
        }
    });
    return found;
}

template <class World>
float meshRadiusFor([[maybe_unused]] World& world, [[maybe_unused]] float radius) {
    if constexpr (requires { world.navigator(radius).mesh()->agentRadius(); }) {
        auto&& navigator = world.navigator(radius);
        return navigator.mesh() != nullptr ? navigator.mesh()->agentRadius() : 0.f;
    } else {
        return 0.f;
    }
}

/// Adds what the world has for an agent: its door, its tree and its mesh.
template <class World>
void lookUp(Sighting& seen, World& world) {
    if constexpr (HasDoors<World>) {
        if (seen.door) seen.door->lookAt(world.doors()[seen.door->id]);
    }
    if constexpr (requires { world.tree(seen.tree->id) == nullptr; }) {
        if (seen.tree) seen.tree->isMissing = world.tree(seen.tree->id) == nullptr;
    }
    if (seen.followsPaths) seen.meshRadius = meshRadiusFor(world, seen.self.radius);
}

} // namespace wits::inline WITS_AXES::detail::watch
