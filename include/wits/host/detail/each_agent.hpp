#pragma once

#include <wits/agent/world/targets.hpp>

#include <iterator>
#include <variant>

namespace wits::inline WITS_AXES::detail {

template <class T>
concept AnyAgent = requires(const T& agent) {
    agent.asTarget();
    agent.intent();
};

/// Calls `visit` with each agent or Target in `some`, which may be one, a pointer to one, an
/// optional, a variant, or a range of any of those.
template <class Some>
void forEachAgent(const Some& some, auto& visit) {
    if constexpr (AnyAgent<Some> || std::is_same_v<Some, Target>) {
        visit(some);
    } else if constexpr (requires { std::begin(some); }) {
        for (const auto& one : some) forEachAgent(one, visit);
    } else if constexpr (requires { some.valueless_by_exception(); }) {
        std::visit([&visit](const auto& one) { detail::forEachAgent(one, visit); }, some);
    } else if constexpr (!std::is_same_v<Some, std::monostate>) {
        static_assert(
            requires { *some; },
            "wits: pass agents or Targets, or pointers, variants or ranges of those");
        if (some) forEachAgent(*some, visit);
    }
}

/// All the targets of a world, which need not have any.
template <class World>
std::span<const Target> allTargetsOf([[maybe_unused]] World& world) {
    if constexpr (!HasTargets<World>) return {};
    else if constexpr (requires { world.targets().all(); }) return world.targets().all();
    else return world.targets();
}

} // namespace wits::inline WITS_AXES::detail
