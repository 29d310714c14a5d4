#pragma once

#include <wits/core/namespace.hpp>

#include <cstddef>
#include <type_traits>

namespace wits::inline WITS_AXES {

/// A list of types, such as the policies that another must follow.
template <class... Types>
struct TypeList {};

namespace detail {

/// Only for `decltype`.
template <class... Left, class... Right>
TypeList<Left..., Right...> operator+(TypeList<Left...>, TypeList<Right...>);

template <class... Lists>
struct Join {
    using List = decltype((TypeList<>{} + ... + Lists{}));
};

template <class... Lists>
using Joined = typename Join<Lists...>::List;

/// The place of the first T among the types, or their number if there is none.
template <class T, class... Types>
constexpr std::size_t indexOf() {
    std::size_t index = 0;
    (void)((std::is_same_v<T, Types> || (++index, false)) || ...);
    return index;
}

template <class T, class List>
inline constexpr bool isListed = false;
template <class T, class... Types>
inline constexpr bool isListed<T, TypeList<Types...>> = (std::is_same_v<T, Types> || ...);

/// Only for `decltype`.
template <template <class...> class Template, class... Types>
Template<Types...> applied(TypeList<Types...>);

} // namespace detail

} // namespace wits::inline WITS_AXES
