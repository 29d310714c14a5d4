#pragma once

#include <wits/core/namespace.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Delta coding, then zigzag variable-length quantities with run-length coded zeros. Smooth motion
// differs little from what the frames before predict, so most numbers take a character or less.
// These constants are in users' files: they never change.

namespace wits::inline WITS_AXES::detail::tape {

using Integers = std::vector<std::int64_t>;

inline constexpr double timeStep = 1e-4;          // s
inline constexpr double fractionStep = 1.0 / 500; // of rotations, angles and shares
inline constexpr double lengthsPerDrawingStep = 4;
inline constexpr std::size_t motionChannels = 17;
inline constexpr std::size_t numbersPerStroke = 7; // a line or a label
inline constexpr std::size_t numbersPerProp = 7;
inline constexpr std::size_t numbersPerBurst = 5;

/// Each holds five bits, lowest first; the sixth bit says that more follow.
inline constexpr std::string_view digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
inline constexpr unsigned mostDigits = 10; // so that a double holds any number exactly

/// Each value less the one `stride` places before it.
inline Integers differences(Integers values, std::size_t stride) {
    for (std::size_t i = values.size(); i-- > stride;) values[i] -= values[i - stride];
    return values;
}

/// The sum, which wraps round rather than overflow.
inline std::int64_t wrappingSum(std::int64_t a, std::int64_t b) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b));
}

/// The inverse of `differences`.
inline Integers runningSums(Integers values, std::size_t stride) {
    for (std::size_t i = stride; i < values.size(); ++i) {
        values[i] = wrappingSum(values[i], values[i - stride]);
    }
    return values;
}

inline void appendDigits(std::string& text, std::uint64_t value) {
    for (; value >= 32; value /= 32) text += digits[static_cast<std::size_t>(32 + value % 32)];
    text += digits[static_cast<std::size_t>(value)];
}

inline std::string packed(const Integers& values) {
    std::string text;
    for (std::size_t i = 0; i < values.size();) {
        std::size_t zeros = 0;
        while (i + zeros < values.size() && values[i + zeros] == 0) ++zeros;
        if (zeros > 2) {
            text += '*';
            appendDigits(text, zeros);
            i += zeros;
        } else {
            const std::int64_t value = values[i++];
            appendDigits(text, static_cast<std::uint64_t>(value < 0 ? -2 * value - 1 : 2 * value));
        }
    }
    return text;
}

/// Takes one number off the front of the text.
inline std::optional<std::uint64_t> takeDigits(std::string_view& text) {
    std::uint64_t value = 0;
    for (unsigned place = 0; place < mostDigits && !text.empty(); ++place) {
        const std::uint64_t digit = digits.find(text[0]);
        if (digit >= digits.size()) break;
        text.remove_prefix(1);
        value |= (digit % 32) << (5 * place);
        if (digit < 32) return value;
    }
    return std::nullopt;
}

/// Calls `visit(value, repeats)` for each number or run of zeros. False if the text is malformed.
bool forEachRun(std::string_view text, auto&& visit) {
    while (!text.empty()) {
        const bool isZeros = text[0] == '*';
        if (isZeros) text.remove_prefix(1);
        const std::optional<std::uint64_t> code = takeDigits(text);
        if (!code) return false;
        const auto half = static_cast<std::int64_t>(*code / 2);
        if (isZeros) visit(std::int64_t{0}, *code);
        else visit(*code % 2 == 0 ? half : -half - 1, std::uint64_t{1});
    }
    return true;
}

/// The inverse of `packed`, for text whose length in numbers is known to be bearable.
inline Integers unpacked(std::string_view text) {
    Integers values;
    forEachRun(text, [&](std::int64_t value, std::uint64_t repeats) {
        values.insert(values.end(), static_cast<std::size_t>(repeats), value);
    });
    return values;
}

} // namespace wits::inline WITS_AXES::detail::tape
