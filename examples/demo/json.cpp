#include "json.hpp"

#include <cstdio>

namespace demo {
namespace {

void appendText(std::string& out, std::string_view text) {
    out += '"';
    for (const char c : text) {
        if (static_cast<unsigned char>(c) < ' ' || c == '"' || c == '\\' || c == '<') {
            char escape[8];
            std::snprintf(escape, sizeof escape, "\\u%04x", static_cast<unsigned char>(c));
            out += escape;
        } else {
            out += c;
        }
    }
    out += '"';
}

void appendNumber(std::string& out, double number) {
    char digits[32];
    std::snprintf(digits, sizeof digits, "%.10g", number);
    out += digits;
}

void appendComma(std::string& out) {
    if (out.back() != '[' && out.back() != '{') out += ',';
}

template <class T>
void append(std::string& out, const T& value) {
    if constexpr (std::is_same_v<T, std::string>) {
        appendText(out, value);
    } else if constexpr (std::is_enum_v<T>) {
        appendNumber(out, static_cast<int>(value));
    } else if constexpr (std::is_arithmetic_v<T>) {
        appendNumber(out, value);
    } else if constexpr (wits::HasFields<T>) {
        out += '{';
        // One field list serves for reading and for writing, so it is not const.
        const_cast<T&>(value).fields([&](const char* name, const auto& member, auto... /*limits*/) {
            appendComma(out);
            appendText(out, name);
            append(out += ':', member);
        });
        out += '}';
    } else if constexpr (requires { value.has_value(); }) {
        if (value) append(out, *value);
        else out += "null";
    } else {
        out += '[';
        for (const auto& item : value) {
            appendComma(out);
            append(out, item);
        }
        out += ']';
    }
}

} // namespace

std::string toJson(std::span<const wits::recording::File> recordings) {
    std::string out;
    append(out, recordings);
    return out;
}

} // namespace demo
