#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>

/// Each function returns JSON text that is safe inside an HTML script element.
namespace demo::json {

std::string text(std::string_view value);
std::string number(double value);
std::string object(std::initializer_list<std::pair<const char*, std::string>> members);

std::string array(const auto& items, auto&& toJson) {
    std::string list;
    for (const auto& item : items) list.append(list.empty() ? "" : ",").append(toJson(item));
    return '[' + list + ']';
}

/// Integers as a string in which small ones take one character, and a run of zeros two or three.
/// `unpack` in viewer/recording.js reads it.
std::string packed(std::span<const std::int64_t> values);

} // namespace demo::json
