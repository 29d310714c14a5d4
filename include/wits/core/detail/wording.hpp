#pragma once

#include <wits/core/fields.hpp>

#include <cstdio>
#include <string>
#include <vector>

// The pieces that error messages are made of.

namespace wits::inline WITS_AXES::detail {

inline std::string numberText(double value) {
    char text[32];
    std::snprintf(text, sizeof text, "%g", value);
    return text;
}

inline std::string rangeText(Range range) {
    const bool hasLowest = range.lowest > Range{}.lowest;
    const bool hasHighest = range.highest < Range{}.highest;
    if (!hasHighest && !hasLowest) return "a finite number";
    if (!hasHighest && range.lowest == aboveZero.lowest) return "above 0";
    if (!hasHighest) return "at least " + numberText(range.lowest);
    if (!hasLowest) return "at most " + numberText(range.highest);
    return "from " + numberText(range.lowest) + " to " + numberText(range.highest);
}

/// A user's text, on one line of bounded length.
inline std::string shortText(std::string_view text, std::size_t longest = 60) {
    const auto continuesLetter = [](char byte) { return (byte & 0xc0) == 0x80; }; // in UTF-8
    while (longest > 0 && longest < text.size() && continuesLetter(text[longest])) --longest;
    std::string shown{text.substr(0, longest)};
    for (char& letter : shown) letter = static_cast<unsigned char>(letter) < ' ' ? '?' : letter;
    return text.size() > longest ? shown + "..." : shown;
}

inline std::string quotedText(std::string_view text) { return "'" + shortText(text) + "'"; }

inline std::string listText(const std::vector<std::string>& names) {
    std::string text;
    for (const std::string& name : names) text += (text.empty() ? "" : ", ") + name;
    return text;
}

inline std::string unknownText(const std::string& what, std::string_view name,
                               const std::vector<std::string>& allowed) {
    return "there is no " + what + " " + quotedText(name) +
           (allowed.empty() ? ", nor any other" : "; choose from " + listText(allowed));
}

} // namespace wits::inline WITS_AXES::detail
