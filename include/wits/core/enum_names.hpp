#pragma once

#include <wits/core/namespace.hpp>

#include <array>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

namespace wits::inline WITS_AXES {

namespace detail {

template <auto value>
constexpr std::string_view signatureWithValue() {
#if defined(_MSC_VER) && !defined(__clang__)
    return __FUNCSIG__;
#else
    return __PRETTY_FUNCTION__;
#endif
}

/// The word that ends the template's argument. Compilers show a value with no name as a number.
constexpr std::string_view valueNameIn(std::string_view signature) {
#if defined(_MSC_VER) && !defined(__clang__)
    signature = signature.substr(0, signature.rfind(">(")); // ...WithValue<game::Mood::calm>(void)
#else
    const std::size_t start = signature.find("value = "); // ...() [value = game::Mood::calm]
    signature = signature.substr(0, signature.find_first_of(";]", start));
#endif
    const std::string_view word = signature.substr(signature.find_last_of(" :)<") + 1);
    return word.empty() || (word[0] >= '0' && word[0] <= '9') ? std::string_view{} : word;
}

template <class Enum, std::size_t... values>
constexpr auto namesOfValues(std::index_sequence<values...> /*values*/) {
    return std::array{valueNameIn(signatureWithValue<static_cast<Enum>(values)>())...};
}

} // namespace detail

/// The names of an enum's values from 0 to 63, by value, for editors and files. A gap has an empty
/// name. The list is empty for an enum that is neither an `enum class` nor has a declared type.
template <class Enum>
requires std::is_enum_v<Enum> std::span<const std::string_view> enumNames() {
    if constexpr (requires { Enum{std::underlying_type_t<Enum>{}}; }) {
        constexpr std::size_t most = std::is_same_v<std::underlying_type_t<Enum>, bool> ? 2 : 64;
        static constexpr auto names = detail::namesOfValues<Enum>(std::make_index_sequence<most>{});
        std::size_t count = names.size();
        while (count > 0 && names[count - 1].empty()) --count;
        return {names.data(), count};
    } else {
        return {};
    }
}

} // namespace wits::inline WITS_AXES
