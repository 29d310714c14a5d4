#pragma once

#include <wits/adapters/detail/json/numbers.hpp>
#include <wits/core/enum_names.hpp>
#include <wits/host/detail/field_walk.hpp>

#include <algorithm>

// Reads, writes and describes whatever a field list may hold.

namespace wits::inline WITS_AXES::detail::json {

template <class T>
concept Resizable = List<T> && requires(T& items) {
    items.clear();
};

template <class T>
constexpr std::size_t capacityOf() {
    if constexpr (requires { T::capacity(); }) return T::capacity();
    else return (std::numeric_limits<std::size_t>::max)();
}

/// Of a glm value, by name, since the order in memory depends on glm's settings.
template <GlmValue T>
auto componentsOf(T& value) {
    std::vector<typename T::value_type*> components;
    forEachMember(value,
                  [&](const char*, auto& part, Unit, Range) { components.push_back(&part); });
    return components;
}

/// Calls `visit(name, member, limits)` for a struct's fields, or for an agent's policies' settings.
/// A second of one name, such as two policies made from one template, is called "Name#2".
template <class T>
void forEachSetting(T& value, auto&& visit) {
    Names seen;
    const auto field = [&](const char* name, auto& member, Unit unit = {}, Range range = {}) {
        const auto namesakes = std::count(seen.begin(), seen.end(), name);
        seen.emplace_back(name);
        const std::string suffix = namesakes > 0 ? "#" + std::to_string(namesakes + 1) : "";
        visit(name + suffix, member, Limits{unit, range});
    };
    if constexpr (HasPolicies<T>) {
        value.forEachPolicy([&]([[maybe_unused]] const char* name, auto& policy) {
            if constexpr (requires { policy.config; }) field(name, policy.config);
        });
    } else {
        static_assert(HasFields<T>, "wits: this type needs a `fields` function");
        value.fields(field);
    }
}

template <class T>
Result<> read(const Value& from, T& value, const std::string& path, Limits limits = {});

/// What the object leaves out keeps its value. `besides` is a name that the caller reads.
template <class T>
Result<> readRecord(const Value& from, T& value, const std::string& path,
                    const Value* besides = nullptr) {
    if (from.kind != Value::Kind::object) return mustBe(from, path, "an object, in { }");
    for (const Value& part : from.parts) {
        if (&part == besides) continue;
        std::optional<Result<>> result;
        Names names;
        forEachSetting(value, [&](const std::string& name, auto& member, Limits limits) {
            names.push_back(name);
            if (name == part.key) result = json::read(part, member, pathTo(path, name), limits);
        });
        if (!result)
            return unknownAt(part, path, HasPolicies<T> ? "policy with settings" : "setting",
                             part.key, names);
        if (!*result) return *result;
    }
    return {};
}

template <class Enum>
Result<> readEnum(const Value& from, Enum& value, const std::string& path, Limits limits) {
    const std::span<const std::string_view> names = enumNames<Enum>();
    if (names.empty()) {
        std::underlying_type_t<Enum> code{};
        Result<> result = readWhole(from, code, path, limits);
        if (result) value = static_cast<Enum>(code);
        return result;
    }
    const Names allowed = namesWithin(names, limits.range);
    if (std::count(allowed.begin(), allowed.end(), from.text) == 0)
        return mustBe(from, path, "one of " + listText(allowed));
    value = static_cast<Enum>(std::find(names.begin(), names.end(), from.text) - names.begin());
    return {};
}

template <class T>
Result<> readList(const Value& from, T& items, const std::string& path, Limits limits) {
    const bool isList = from.kind == Value::Kind::list;
    if constexpr (Resizable<T>) {
        if (!isList) return mustBe(from, path, "a list, in [ ]");
        if (from.parts.size() > capacityOf<T>())
            return mustBe(from, path, "a list of at most " + std::to_string(capacityOf<T>()));
        items.clear();
        for (std::size_t i = 0; i < from.parts.size(); ++i) {
            if constexpr (requires { T::capacity(); }) items.push(typename T::value_type{});
            else items.emplace_back();
        }
    } else if (!isList || from.parts.size() != std::size(items)) {
        return mustBe(from, path, "a list of " + std::to_string(std::size(items)));
    }
    Result<> result;
    for (std::size_t i = 0; i < from.parts.size() && result; ++i) {
        result = json::read(from.parts[i], items[i], path + "[" + std::to_string(i) + "]", limits);
    }
    return result;
}

template <GlmValue T>
using Components = std::array<typename T::value_type, std::size_t{componentCount<T>}>;

template <class T>
Result<> read(const Value& from, T& value, const std::string& path,
              [[maybe_unused]] Limits limits) {
    if constexpr (std::is_same_v<T, bool>) {
        if (from.kind != Value::Kind::boolean) return mustBe(from, path, "true or false");
        value = from.number != 0;
        return {};
    } else if constexpr (std::is_same_v<T, std::string>) {
        if (from.kind != Value::Kind::text) return mustBe(from, path, "text, in quotes");
        value = from.text;
        return {};
    } else if constexpr (std::is_enum_v<T>) {
        return readEnum(from, value, path, limits);
    } else if constexpr (std::is_integral_v<T>) {
        return readWhole(from, value, path, limits);
    } else if constexpr (Real<T>) {
        return readReal(from, value, path, limits);
    } else if constexpr (isOptional<T>) {
        if (from.kind == Value::Kind::null) value.reset();
        else if (!value) value = typename T::value_type{};
        return value ? json::read(from, *value, path, limits) : Result<>{};
    } else if constexpr (GlmValue<T>) {
        Components<T> numbers{};
        Result<> result = readList(from, numbers, path, limits);
        for (std::size_t i = 0; auto* component : componentsOf(value)) *component = numbers[i++];
        return result;
    } else if constexpr (List<T>) {
        return readList(from, value, path, limits);
    } else {
        return readRecord(from, value, path);
    }
}

template <class T>
Value written(T& value, [[maybe_unused]] Limits limits = {}) {
    if constexpr (std::is_same_v<T, bool>) {
        return boolean(value);
    } else if constexpr (std::is_same_v<T, std::string>) {
        return text(value);
    } else if constexpr (std::is_enum_v<T>) {
        const auto code = static_cast<std::underlying_type_t<T>>(value);
        const auto place = static_cast<std::size_t>(code);
        const bool isNamed = place < enumNames<T>().size() && !enumNames<T>()[place].empty();
        return isNamed ? text(enumNames<T>()[place]) : writtenWhole(code);
    } else if constexpr (std::is_integral_v<T>) {
        return writtenWhole(value);
    } else if constexpr (Real<T>) {
        return number(toFile(value, limits));
    } else if constexpr (isOptional<T>) {
        return value ? written(*value, limits) : Value{};
    } else if constexpr (GlmValue<T>) {
        Value all = list();
        for (auto* component : componentsOf(value)) all.add("", written(*component, limits));
        return all;
    } else if constexpr (List<T>) {
        Value all = list();
        for (auto& item : value) all.add("", written(item, limits));
        return all;
    } else {
        Value all = object();
        forEachSetting(value, [&](const std::string& name, auto& member, Limits itsLimits) {
            all.add(name, written(member, itsLimits));
        });
        return all;
    }
}

} // namespace wits::inline WITS_AXES::detail::json
