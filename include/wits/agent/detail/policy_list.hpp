#pragma once

#include <wits/core/namespace.hpp>

#include <type_traits>

namespace wits::inline WITS_AXES::detail {

template <class... Policies>
struct PolicyList {
    template <template <class...> class Agent>
    using As = Agent<Policies...>;
};

template <class... Left, class... Right>
PolicyList<Left..., Right...> operator+(PolicyList<Left...>, PolicyList<Right...>);

/// The policies, with a PolicyList of any length where `Old` stood.
template <class Old, class News, class... Policies>
struct Spliced {
    static_assert((std::is_same_v<Policies, Old> || ...), "wits: this agent has no such policy");

    using List =
        decltype((PolicyList<>{} + ... +
                  std::conditional_t<std::is_same_v<Policies, Old>, News, PolicyList<Policies>>{}));
};

} // namespace wits::inline WITS_AXES::detail
