#pragma once

#include <wits/core/result.hpp>
#include <wits/host/detail/field_walk.hpp>

#include <cstddef>
#include <span>
#include <string_view>

namespace wits::inline WITS_AXES::detail {

// docs/saving.md specifies the format. These numbers are in users' files: they never change.

inline constexpr std::string_view saveMagic = "WITS";
inline constexpr std::size_t saveHeaderSize = 12;
inline constexpr std::size_t saveChecksumSize = 4;
inline constexpr std::uint32_t saveVersion = 1;
inline constexpr std::size_t largestSave = std::size_t{1} << 30U;

enum class SavedKind : std::uint8_t {
    integer = 1,
    float32,
    float64,
    optional,
    list,
    record,
    agent
};

template <class T>
constexpr SavedKind savedKindOf() {
    if constexpr (std::is_same_v<T, float>) return SavedKind::float32;
    else if constexpr (std::is_same_v<T, double>) return SavedKind::float64;
    else if constexpr (Number<T>) return SavedKind::integer;
    else if constexpr (isOptional<T>) return SavedKind::optional;
    else if constexpr (List<T>) return SavedKind::list;
    else return HasPolicies<T> ? SavedKind::agent : SavedKind::record;
}

template <Number T>
inline constexpr std::size_t savedSize = std::is_same_v<T, float> ? 4 : 8;

/// What tells one kind of agent from another: "Sight, ChaseAndPatrol, Walk".
std::string policyNames(HasPolicies auto& agent) {
    std::string names;
    agent.forEachPolicy([&](const char* name, auto& /*policy*/) {
        names.append(names.empty() ? "" : ", ").append(name);
    });
    return names;
}

/// The CRC-32 of zip and PNG.
inline std::uint32_t saveChecksum(std::span<const std::byte> bytes) {
    static constexpr auto table = [] {
        std::array<std::uint32_t, 256> entries{};
        for (std::uint32_t i = 0; i < 256; ++i) {
            std::uint32_t crc = i;
            for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1U) ^ ((crc & 1U) * 0xedb88320U);
            entries[i] = crc;
        }
        return entries;
    }();
    std::uint32_t crc = ~0U;
    for (const std::byte byte : bytes) {
        crc = table[(crc ^ static_cast<std::uint32_t>(byte)) & 0xffU] ^ (crc >> 8U);
    }
    return ~crc;
}

} // namespace wits::inline WITS_AXES::detail
