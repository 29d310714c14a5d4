#pragma once

#include <wits/core/detail/wording.hpp>
#include <wits/core/result.hpp>

#include <optional>

namespace wits::inline WITS_AXES::detail::json {

inline constexpr std::size_t noLine = 0; ///< for a part that was not read from text

/// A part of a document. Unlike nlohmann's own, it knows its line, for error messages.
struct Value {
    enum class Kind : std::uint8_t { null, boolean, number, text, list, object };

    Kind kind = Kind::null;
    std::string key{}; ///< under which it stands in an object
    std::string text{};
    double number = 0.0;                  ///< 0 or 1 for a boolean
    std::optional<std::uint64_t> whole{}; ///< the same exactly, if it is a count
    std::vector<Value> parts{};
    std::size_t line = noLine;

    Value& add(std::string_view name, Value part) {
        part.key = name;
        parts.push_back(std::move(part));
        return *this;
    }

    const Value* find(std::string_view name) const {
        for (const Value& part : parts) {
            if (part.key == name) return &part;
        }
        return nullptr;
    }
};

using Names = std::vector<std::string>;

inline Value object() { return {.kind = Value::Kind::object}; }
inline Value list() { return {.kind = Value::Kind::list}; }
inline Value text(std::string_view words) {
    return {.kind = Value::Kind::text, .text = std::string(words)};
}
inline Value number(double value) { return {.kind = Value::Kind::number, .number = value}; }
inline Value boolean(bool value) {
    return {.kind = Value::Kind::boolean, .number = value ? 1.0 : 0.0};
}

inline Value listOf(const Names& names) {
    Value all = list();
    for (const std::string& name : names) all.add("", text(name));
    return all;
}

inline std::string pathTo(const std::string& path, const std::string& key) {
    return path.empty() ? shortText(key) : path + "." + shortText(key);
}

inline Error errorAt(std::size_t line, const std::string& fault) {
    if (line == noLine) return {fault};
    return {"line " + std::to_string(line) + ": " + fault};
}

inline std::string shown(const Value& value) {
    switch (value.kind) {
    case Value::Kind::null: return "null";
    case Value::Kind::boolean: return value.number != 0 ? "true" : "false";
    case Value::Kind::number: return numberText(value.number);
    case Value::Kind::text: return "the text " + quotedText(value.text);
    case Value::Kind::list: return "a list of " + std::to_string(value.parts.size());
    default: return "an object";
    }
}

inline Error mustBe(const Value& value, const std::string& path, const std::string& allowed) {
    return errorAt(value.line, (path.empty() ? "the file" : path) + " is " + shown(value) +
                                   ", but must be " + allowed);
}

inline Error unknownAt(const Value& value, const std::string& path, const char* what,
                       std::string_view name, const Names& allowed) {
    return errorAt(value.line,
                   (path.empty() ? "" : path + ": ") + unknownText(what, name, allowed));
}

} // namespace wits::inline WITS_AXES::detail::json
