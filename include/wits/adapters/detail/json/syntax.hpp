#pragma once

#include <wits/adapters/detail/json/value.hpp>
#include <wits/math/scalar.hpp>

#include <nlohmann/json.hpp>

#include <utility>

// Text to Value and back. Only this file uses nlohmann/json, and in no way that throws.

namespace wits::inline WITS_AXES::detail::json {

inline constexpr std::size_t mostBytes = std::size_t{1} << 20U;
inline constexpr std::size_t mostLevels = 100;
inline constexpr std::size_t mostValues = 50'000;
inline constexpr std::size_t mostKeys = 1000; ///< in one object

/// Counts the lines that the parser has read, up to the last character that is not blank.
struct LineCount {
    std::size_t line = 1;
    std::size_t ahead = 1;
};

struct CountingCursor {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* at = nullptr;
    LineCount* count = nullptr;

    const char& operator*() const { return *at; }
    bool operator==(const CountingCursor& other) const { return at == other.at; }

    CountingCursor& operator++() {
        if (*at == '\n') ++count->ahead;
        else if (static_cast<unsigned char>(*at) > ' ') count->line = count->ahead;
        ++at;
        return *this;
    }
};

/// A handler for nlohmann's SAX interface, which fixes the names of its functions.
class Builder {
public:
    LineCount lines;
    std::vector<Value> open{list()}; ///< the first holds the root
    Result<> result;

    bool null() { return add({}); }
    bool boolean(bool value) { return add(json::boolean(value)); }
    bool number_integer(std::int64_t value) { return add(number(static_cast<double>(value))); }
    bool number_float(double value, const std::string& /*text*/) { return add(number(value)); }
    bool string(const std::string& value) { return add(text(value)); }
    bool binary(const nlohmann::json::binary_t& /*bytes*/) { return add({}); }
    bool start_object(std::size_t /*size*/) { return enter(object()); }
    bool start_array(std::size_t /*size*/) { return enter(list()); }
    bool end_object() { return end_array(); }

    bool number_unsigned(std::uint64_t value) {
        return add(
            {.kind = Value::Kind::number, .number = static_cast<double>(value), .whole = value});
    }

    bool key(const std::string& name) {
        if (open.back().parts.size() == mostKeys)
            return refuse("an object has more than the limit of 1,000 names");
        key_ = name;
        return open.back().find(name) == nullptr || refuse(quotedText(name) + " is given twice");
    }

    bool end_array() {
        Value finished = std::move(open.back());
        open.pop_back();
        open.back().parts.back() = std::move(finished);
        return true;
    }

    bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                     const nlohmann::json::exception& error) {
        std::string_view why = error.what();
        const std::size_t dash = why.find(" - ");
        why.remove_prefix(dash != why.npos ? dash + 3 : lesser(why.find("] ") + 2, why.size()));
        const bool endsEarly =
            why.starts_with("unexpected '}'") || why.starts_with("unexpected ']'");
        return refuse("this is not JSON: " + shortText(why, 160) +
                      (endsEarly ? " (look for a comma or a bracket too many)" : ""));
    }

private:
    bool refuse(const std::string& fault) {
        result = errorAt(lines.line, fault);
        return false;
    }

    bool add(Value value) {
        if (++values_ > mostValues)
            return refuse("the file has more than the limit of 50,000 values");
        value.line = lines.line;
        open.back().add(std::exchange(key_, {}), std::move(value));
        return true;
    }

    bool enter(Value value) {
        if (open.size() > mostLevels)
            return refuse("the file is deeper than the limit of 100 levels");
        if (!add(std::move(value))) return false;
        open.push_back(Value{open.back().parts.back()});
        return true;
    }

    std::string key_;
    std::size_t values_ = 0;
};

/// A file's one object, less the "$schema" by which an editor finds its schema.
inline Result<Value> rootOf(Builder& builder) {
    if (!builder.result) return builder.result.error();
    Value& root = builder.open[0].parts[0];
    if (root.kind != Value::Kind::object) return mustBe(root, "", "an object, in { }");
    std::erase_if(root.parts, [](const Value& part) { return part.key == "$schema"; });
    return std::move(root);
}

inline Result<Value> parse(std::string_view file) {
    if (file.size() > mostBytes) return Error{"the file is larger than the limit of 1 MiB"};
    // The parser would take a zero byte for the end.
    if (file.find('\0') != file.npos)
        return Error{"the file has zero bytes in it, as UTF-16 does; save it as UTF-8"};
    Builder builder;
    const CountingCursor first{file.data(), &builder.lines}, last{file.data() + file.size()};
    nlohmann::json::sax_parse(first, last, &builder, nlohmann::json::input_format_t::json,
                              /*strict=*/true, /*ignore_comments=*/true);
    return rootOf(builder);
}

/// A `nlohmann::json`, an `ordered_json` or the like.
template <class Json>
concept Parsed = requires(const Json& json) {
    json.is_discarded();
};

/// Tells the builder what the parser would have. The builder's limit on levels ends the recursion.
template <Parsed Json>
bool retell(const Json& json, Builder& builder) {
    if (json.is_boolean()) return builder.boolean(json.template get<bool>());
    if (json.is_number_unsigned())
        return builder.number_unsigned(json.template get<std::uint64_t>());
    if (json.is_number()) return builder.number_float(json.template get<double>(), "");
    if (json.is_string()) return builder.string(json.template get<std::string>());
    if (!json.is_structured()) return builder.null();
    if (!(json.is_object() ? builder.start_object(0) : builder.start_array(0))) return false;
    for (auto part = json.begin(); part != json.end(); ++part) {
        if (json.is_object() && !builder.key(part.key())) return false;
        if (!retell(*part, builder)) return false;
    }
    return builder.end_array();
}

/// The same from what the host has parsed, which has no lines.
template <Parsed Json>
Result<Value> parse(const Json& json) {
    if (json.is_discarded()) return Error{"this is not JSON: the parser has discarded it"};
    Builder builder;
    builder.lines.line = noLine;
    retell(json, builder);
    return rootOf(builder);
}

inline std::string quoted(const std::string& words) {
    return nlohmann::json(words).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

inline std::string scalarText(const Value& value) {
    if (value.kind == Value::Kind::text) return json::quoted(value.text);
    if (value.kind != Value::Kind::number) return shown(value);
    if (value.whole) return std::to_string(*value.whole);
    const std::string digits = nlohmann::json(value.number).dump();
    return digits.ends_with(".0") ? digits.substr(0, digits.size() - 2) : digits;
}

/// A list or object goes on one line if it fits, and otherwise has a line for each part.
inline std::string print(const Value& value, const std::string& indent = "") {
    constexpr std::size_t width = 84;
    const bool isObject = value.kind == Value::Kind::object;
    if (!isObject && value.kind != Value::Kind::list) return scalarText(value);
    std::string wide, tall;
    for (const Value& part : value.parts) {
        const std::string item =
            (isObject ? json::quoted(part.key) + ": " : "") + print(part, indent + "  ");
        wide.append(wide.empty() ? "" : ", ").append(item);
        tall.append(tall.empty() ? "\n  " : ",\n  ").append(indent).append(item);
    }
    const bool fits =
        wide.empty() || (indent.size() + wide.size() <= width && wide.find('\n') == wide.npos);
    return (isObject ? "{" : "[") + (fits ? wide : tall + "\n" + indent) + (isObject ? "}" : "]");
}

} // namespace wits::inline WITS_AXES::detail::json
