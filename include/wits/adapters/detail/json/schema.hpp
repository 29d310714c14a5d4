#pragma once

#include <wits/adapters/detail/json/fields.hpp>

// The JSON Schema (draft 7) of whatever a field list may hold.

namespace wits::inline WITS_AXES::detail::json {

inline Value schemaOfType(std::string_view type) { return object().add("type", text(type)); }

/// A list of choices may not be empty, so with none, nothing is allowed.
inline Value schemaOfChoice(const Names& names) {
    return names.empty() ? object().add("not", object()) : object().add("enum", listOf(names));
}

inline Value schemaOfRecord(Value properties) {
    return schemaOfType("object")
        .add("properties", std::move(properties))
        .add("additionalProperties", boolean(false));
}

inline Value schemaOfList(Value item, std::size_t fewest, std::size_t most) {
    Value schema = schemaOfType("array").add("items", std::move(item));
    if (fewest > 0) schema.add("minItems", writtenWhole(fewest));
    if (most < (std::numeric_limits<std::size_t>::max)())
        schema.add("maxItems", writtenWhole(most));
    return schema;
}

inline const char* unitText(Unit unit) {
    switch (unit) {
    case Unit::point:
    case Unit::height:
    case Unit::metres: return "metres";
    case Unit::metresPerSecond: return "metres a second";
    case Unit::metresPerSecondSquared: return "metres a second squared";
    case Unit::perMetre: return "per metre";
    case Unit::seconds: return "seconds";
    case Unit::perSecond: return "per second";
    case Unit::hours: return "hours";
    case Unit::radians: return "degrees";
    case Unit::radiansPerSecond: return "degrees a second";
    case Unit::kilograms: return "kilograms";
    case Unit::newtonSeconds: return "newton seconds";
    default: return nullptr;
    }
}

inline Value schemaOfNumber(std::string_view type, Unit unit, Range range) {
    Value schema = schemaOfType(type);
    if (unitText(unit) != nullptr) schema.add("description", text(unitText(unit)));
    if (range.lowest == aboveZero.lowest) schema.add("exclusiveMinimum", number(0));
    else if (range.lowest > Range{}.lowest) schema.add("minimum", number(range.lowest));
    if (range.highest < Range{}.highest) schema.add("maximum", number(range.highest));
    return schema;
}

/// For the top of a document, which may name its schema.
inline Value asDocument(Value schema) {
    Value document = object().add("$schema", text("http://json-schema.org/draft-07/schema#"));
    document.add("allowComments", boolean(true)); // for Visual Studio Code
    for (Value& part : schema.parts) {
        if (part.key == "properties") part.add("$schema", schemaOfType("string"));
        document.parts.push_back(std::move(part));
    }
    return document;
}

template <class T>
Value schemaOf(T& value, Limits limits = {});

template <class T>
Value schemaOfNew(Limits limits) {
    T value{};
    return schemaOf(value, limits);
}

/// Each has its present value for a default.
template <class T>
Value propertiesOf(T& record) {
    Value properties = object();
    forEachSetting(record,
                   [&]<class Member>(const std::string& name, Member& member, Limits limits) {
                       Value schema = schemaOf(member, limits);
                       if constexpr (!HasFields<Member>)
                           schema.add("default", written(member, limits));
                       properties.add(name, std::move(schema));
                   });
    return properties;
}

template <class T>
Value schemaOf([[maybe_unused]] T& value, [[maybe_unused]] Limits limits) {
    if constexpr (std::is_same_v<T, bool>) {
        return schemaOfType("boolean");
    } else if constexpr (std::is_same_v<T, std::string>) {
        return schemaOfType("string");
    } else if constexpr (std::is_enum_v<T>) {
        if (enumNames<T>().empty()) return schemaOfNew<std::underlying_type_t<T>>(limits);
        return schemaOfChoice(namesWithin(enumNames<T>(), limits.range));
    } else if constexpr (std::is_integral_v<T>) {
        return schemaOfNumber("integer", limits.unit, wholeRange<T>(limits.range));
    } else if constexpr (Real<T>) {
        return schemaOfNumber("number", limits.unit, rangeInFile(limits));
    } else if constexpr (isOptional<T>) {
        return object().add("anyOf", list()
                                         .add("", schemaOfNew<typename T::value_type>(limits))
                                         .add("", schemaOfType("null")));
    } else if constexpr (GlmValue<T>) {
        return schemaOfNew<Components<T>>(limits);
    } else if constexpr (Resizable<T>) {
        return schemaOfList(schemaOfNew<typename T::value_type>(limits), 0, capacityOf<T>());
    } else if constexpr (List<T>) {
        return schemaOfList(schemaOf(value[0], limits), std::size(value), std::size(value));
    } else {
        return schemaOfRecord(propertiesOf(value));
    }
}

} // namespace wits::inline WITS_AXES::detail::json
