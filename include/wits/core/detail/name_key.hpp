#pragma once

#include <wits/core/namespace.hpp>

#include <cstdint>
#include <string_view>

namespace wits::inline WITS_AXES::detail {

/// The FNV-1a hash of a name, which lets a plain value remember it. Given the key of a prefix, it
/// hashes the two joined.
constexpr std::uint32_t keyOfName(std::string_view name, std::uint32_t key = 2166136261U) {
    for (const char letter : name) key = (key ^ static_cast<unsigned char>(letter)) * 16777619U;
    return key;
}

} // namespace wits::inline WITS_AXES::detail
