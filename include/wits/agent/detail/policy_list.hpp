#pragma once

#include <wits/core/type_list.hpp>

namespace wits::inline WITS_AXES::detail {

/// The policies, with a TypeList of any length where `Old` stood.
template <class Old, class News, class... Policies>
struct Spliced {
    static_assert((std::is_same_v<Policies, Old> || ...), "wits: this agent has no such policy");

    using List =
        Joined<std::conditional_t<std::is_same_v<Policies, Old>, News, TypeList<Policies>>...>;
};

} // namespace wits::inline WITS_AXES::detail
