#pragma once

#include <wits/agent/agent.hpp>

namespace wits::inline WITS_AXES {

namespace detail {

template <class Other, class... Wanted>
constexpr bool isOrPublishesAny(TypeList<Wanted...> /*wanted*/) {
    return ((std::is_same_v<Other, Wanted> || Publishes<Other, Wanted>) || ...);
}

template <class Policy, class Other>
constexpr bool mustFollow() {
    if constexpr (requires { typename Policy::Follows; }) {
        return isOrPublishesAny<Other>(typename Policy::Follows{});
    } else {
        return false;
    }
}

/// Named so that a compiler's backtrace reads as the advice.
template <class Policy, class Other>
struct PolicyMustComeAfter {
    static constexpr std::string_view policy = typeName<Policy>;
    static constexpr std::string_view other = typeName<Other>;
};

/// A PolicyMustComeAfter for each pair that stands the wrong way round.
template <class... Policies>
struct Misorders {
    using List = TypeList<>;
};

template <class First, class... Later>
struct Misorders<First, Later...> {
    using List =
        Joined<std::conditional_t<mustFollow<First, Later>(),
                                  TypeList<PolicyMustComeAfter<First, Later>>, TypeList<>>...,
               typename Misorders<Later...>::List>;
};

/// Only for `decltype`. It also takes a class that derives from an Agent.
template <class... Policies>
typename Misorders<Policies...>::List misordersOf(const Agent<Policies...>*);

template <class Agent>
using MisordersOf = decltype(misordersOf(static_cast<const Agent*>(nullptr)));

template <class... Misorder>
constexpr bool refuse(TypeList<Misorder...> /*misorders*/) {
    static_assert(sizeof...(Misorder) == 0,
                  "wits: these policies are in an order that cannot work. For each "
                  "PolicyMustComeAfter<A, B> named here, list A after B in the Agent");
    return true;
}

} // namespace detail

/// For `static_assert(wits::checkPolicyOrder<MyAgent>());`. It does not compile, and names the
/// pair, if a policy stands before one that is or publishes a type in its `Follows`.
template <class Agent>
constexpr bool checkPolicyOrder() {
    return detail::refuse(detail::MisordersOf<Agent>{});
}

} // namespace wits::inline WITS_AXES
