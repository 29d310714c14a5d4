#pragma once

// Settings and behaviour trees as JSON. It needs nlohmann/json, which compiles slowly, so include
// this in one file of a game. Files are UTF-8, and may have a byte-order mark and comments.

#include <wits/adapters/detail/json/syntax.hpp>
#include <wits/adapters/detail/json/tree_schema.hpp>

namespace wits::inline WITS_AXES {

namespace detail::json {

template <class T>
Result<> readWholeOrNothing(const Result<Value>& file, T& value) {
    if (!file) return file.error();
    T changed = value;
    Result<> result = json::read(*file, changed, "");
    if (result) value = std::move(changed);
    return result;
}

inline Result<BehaviourTree> readTree(const Result<Value>& file, TreeVocabulary vocabulary) {
    if (!file) return file.error();
    return TreeReader{}.read(*file, std::move(vocabulary));
}

} // namespace detail::json

/// Sets those of an agent's settings that the text names: `{"Sight": {"range": 30, "cone": 90}}`.
/// Angles are in degrees and enums by name. It also takes any struct that lists its fields. The
/// error gives the line and what is allowed there, and after one, nothing has changed.
template <HasFields T>
Result<> configure(T& value, std::string_view json) {
    return detail::json::readWholeOrNothing(detail::json::parse(json), value);
}

/// The same from a `nlohmann::json`, such as one part of a larger file. The error has no line.
template <HasFields T>
Result<> configure(T& value, const detail::json::Parsed auto& json) {
    return detail::json::readWholeOrNothing(detail::json::parse(json), value);
}

/// Reads and builds a tree. The error gives the line and what is allowed there.
inline Result<BehaviourTree> parseTree(std::string_view json, TreeVocabulary vocabulary) {
    return detail::json::readTree(detail::json::parse(json), std::move(vocabulary));
}

/// The same from a `nlohmann::json`. The error has no line.
Result<BehaviourTree> parseTree(const detail::json::Parsed auto& json, TreeVocabulary vocabulary) {
    const Result<detail::json::Value> file = detail::json::parse(json);
    return detail::json::readTree(file, std::move(vocabulary));
}

/// Every setting, as text from which `configure` restores the same bits.
template <HasFields T>
std::string jsonOf(const T& value) {
    return detail::json::print(detail::json::written(detail::forReading(value))) + "\n";
}

/// Text from which `parseTree` builds the same tree.
inline std::string jsonOf(const BehaviourTree& tree) {
    return detail::json::print(detail::json::writtenTree(tree.definition())) + "\n";
}

/// A JSON Schema of what `configure` takes for this agent or struct, with its values as defaults.
template <HasFields T>
std::string jsonSchemaOf(const T& value) {
    namespace json = detail::json;
    return json::print(json::asDocument(json::schemaOf(detail::forReading(value)))) + "\n";
}

/// A JSON Schema of the trees that use this vocabulary.
inline std::string jsonSchemaOf(const TreeVocabulary& vocabulary) {
    namespace json = detail::json;
    return json::print(json::asDocument(json::schemaOfTrees(vocabulary))) + "\n";
}

} // namespace wits::inline WITS_AXES
