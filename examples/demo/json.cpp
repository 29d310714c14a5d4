#include "json.hpp"

#include <cmath>
#include <cstdio>

namespace demo::json {
namespace {

/// Five bits to a character, lowest first; the sixth bit says that more follow.
void appendDigits(std::string& out, std::uint64_t value) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (; value >= 32; value /= 32) out += digits[32 + value % 32];
    out += digits[value];
}

} // namespace

std::string text(std::string_view value) {
    std::string out = "\"";
    for (const char c : value) {
        if (static_cast<unsigned char>(c) < ' ' || c == '"' || c == '\\' || c == '<') {
            char escape[8];
            std::snprintf(escape, sizeof escape, "\\u%04x", static_cast<unsigned char>(c));
            out += escape;
        } else {
            out += c;
        }
    }
    return out + '"';
}

std::string number(double value) {
    char digits[32];
    std::snprintf(digits, sizeof digits, "%.7g", std::isfinite(value) ? value : 0.0);
    return digits;
}

std::string object(std::initializer_list<std::pair<const char*, std::string>> members) {
    std::string list;
    for (const auto& [name, value] : members) {
        list.append(list.empty() ? "" : ",").append(text(name)).append(":").append(value);
    }
    return '{' + list + '}';
}

std::string packed(std::span<const std::int64_t> values) {
    std::string out = "\"";
    for (std::size_t i = 0; i < values.size();) {
        std::size_t zeros = 0;
        while (i + zeros < values.size() && values[i + zeros] == 0) ++zeros;
        if (zeros > 2) {
            out += '*';
            appendDigits(out, zeros);
            i += zeros;
        } else {
            const std::int64_t value = values[i++];
            appendDigits(out, static_cast<std::uint64_t>(value < 0 ? -2 * value - 1 : 2 * value));
        }
    }
    return out + '"';
}

} // namespace demo::json
