#pragma once

#include <wits/core/result.hpp>
#include <wits/host/detail/shape.hpp>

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

constexpr std::size_t savedSize(ValueKind number) { return number == ValueKind::float32 ? 4 : 8; }

/// What tells one kind of agent from another: "Sight, ChaseAndPatrol, Walk".
inline std::string policyNames(const AnyValue& agent) {
    std::string names;
    agent.shape->agent->forEachPolicyName(agent.address, [&](const char* name) {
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
