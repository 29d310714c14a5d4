#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/detail/policy_list.hpp>

namespace wits::inline WITS_AXES {

template <class... Policies>
class Agent;

namespace detail {

template <class Policy, class Message, class Slots>
concept Receives = requires(Policy& policy, const View<Slots>& view, const Message& message) {
    policy.receive(view, message);
};

// Functions, so that they also match a type that is derived from an Agent.
template <class Policy, class... Policies>
std::bool_constant<(std::is_same_v<Policy, Policies> || ...)>
listsPolicy(const Agent<Policies...>&);

template <class Message, class... Policies>
std::bool_constant<(Receives<Policies, Message, Slots<Policies...>> || ...)>
listsReceiver(const Agent<Policies...>&);

} // namespace detail

/// An agent on which `get<Policy>()` compiles. `Kind` may be const or a reference, so generic code
/// can ask about `decltype(agent)`.
template <class Kind, class Policy>
concept HasPolicy = decltype(detail::listsPolicy<Policy>(std::declval<Kind>()))::value;

/// Likewise, an agent on which `send` of this message compiles.
template <class Kind, class Message>
concept ReceivesMessage = decltype(detail::listsReceiver<Message>(std::declval<Kind>()))::value;

} // namespace wits::inline WITS_AXES
