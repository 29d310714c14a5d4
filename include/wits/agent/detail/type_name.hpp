#pragma once

#include <wits/core/namespace.hpp>

#include <cstddef>
#include <string_view>

namespace wits::inline WITS_AXES::detail {

template <class T>
constexpr const char* signatureWith() {
#if defined(_MSC_VER) && !defined(__clang__)
    return __FUNCSIG__;
#else
    return __PRETTY_FUNCTION__;
#endif
}

struct NameBuffer {
    char text[64]{};
    std::size_t size = 0;
};

/// Takes the last word outside angle brackets, which is the one part that compilers spell alike.
constexpr NameBuffer typeNameIn(const char* signature) {
#if defined(_MSC_VER) && !defined(__clang__)
    constexpr int wantedDepth = 1; // signatureWith<struct game::Flee>(void)
#else
    constexpr int wantedDepth = 0; // signatureWith() [T = game::Flee]
#endif
    NameBuffer name;
    int depth = 0;
    bool inWord = false;
    for (const char* c = signature; *c != 0; ++c) {
        depth += static_cast<int>(*c == '<') - static_cast<int>(*c == '>');
        const bool wasInWord = inWord;
        inWord = depth == wantedDepth && (*c == '_' || (*c >= '0' && *c <= '9') ||
                                          (*c >= 'a' && *c <= 'z') || (*c >= 'A' && *c <= 'Z'));
        if (inWord && !wasInWord) name.size = 0;
        if (inWord && name.size + 1 < sizeof name.text) name.text[name.size++] = *c;
    }
    name.text[name.size] = 0;
    return name;
}

template <class T>
inline constexpr NameBuffer nameBuffer = typeNameIn(signatureWith<T>());

/// A type's name without its namespace or template arguments. A zero follows its last character.
template <class T>
inline constexpr std::string_view typeName{nameBuffer<T>.text, nameBuffer<T>.size};

} // namespace wits::inline WITS_AXES::detail
