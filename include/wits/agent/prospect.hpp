#pragma once

#include <wits/agent/context.hpp>
#include <wits/core/detail/hints.hpp>

namespace wits::inline WITS_AXES {

/// What a policy's `appraise(context, target)` answers: whether the agent can do anything about a
/// target as things stand. Senses pass over a poor one while there is another.
enum class Prospect : std::uint8_t {
    unknown, ///< it has no opinion
    poor,    ///< out of reach, out of arc or behind a wall
    good,    ///< it can hurt it, whatever other policies say
};

namespace detail {

/// Never inlined: a sense that is flattened would take in every ray and search that this can reach,
/// and then need minutes to compile.
WITS_DETAIL_APART Prospect askApart(const auto& policy, const auto& context, const Target& target) {
    return policy.appraise(context, target);
}

template <class Policy>
Prospect appraisal([[maybe_unused]] const Slot<Policy>& slot, [[maybe_unused]] const auto& context,
                   [[maybe_unused]] const Target& target) {
    if constexpr (requires { slot.policy.appraise(context, target); }) {
        return askApart(slot.policy, context, target);
    } else {
        return Prospect::unknown;
    }
}

template <class... Policies>
Prospect bestAppraisal(const Slots<Policies...>& slots, const auto& context, const Target& target) {
    Prospect best = Prospect::unknown;
    ((best = greater(best, appraisal<Policies>(slots, context, target))), ...);
    return best;
}

} // namespace detail

/// What this agent's policies together make of a target.
Prospect prospectOf(const auto& context, const Target& target) {
    return detail::bestAppraisal(context.policies, context, target);
}

} // namespace wits::inline WITS_AXES
