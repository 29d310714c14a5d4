#pragma once

#include <wits/adapters/detail/json/schema.hpp>
#include <wits/adapters/detail/json/tree_file.hpp>
#include <wits/decision/detail/tree_check.hpp>

namespace wits::inline WITS_AXES::detail::json {

inline Value schemaOfAnyNode() { return object().add("$ref", text("#/definitions/node")); }

/// A file names its own variables, so for a signal an editor can only suggest.
inline Value schemaOfSignal(const TreeVocabulary& words) {
    return schemaOfType("string").add("examples", listOf(words.signals));
}

inline Value schemaOfBody(TreeNode::Kind kind, const TreeVocabulary& words) {
    using Kind = TreeNode::Kind;
    if (takesList(kind))
        return schemaOfList(schemaOfAnyNode(), 1,
                            hasOptions(kind) ? mostTreeOptions : mostTreeNodes - 1);
    if (takesChildren(kind)) return schemaOfAnyNode();
    if (kind == Kind::wait) return schemaOfNew<float>(waitLimits);
    if (kind == Kind::check) return schemaOfSignal(words);
    if (kind == Kind::subtree || kind == Kind::set) return schemaOfType("string");
    return schemaOfChoice(subjectsOf(kind, {}, words).names);
}

inline Value schemaOfScores(const TreeVocabulary& words) {
    TreeScore score;
    Value properties = propertiesOf(score);
    std::erase_if(properties.parts, [](const Value& part) { return part.key == "signal"; });
    properties.add("signal", schemaOfSignal(words));
    return schemaOfList(schemaOfRecord(properties).add("required", listOf({"signal"})), 0,
                        mostOptionScores);
}

inline Value schemaOfNode(TreeNode::Kind kind, const TreeVocabulary& words) {
    TreeNode node{kind};
    NodeSettings settings{node};
    Value properties = object().add(kindText(kind), schemaOfBody(kind, words));
    for (const Value& part : propertiesOf(settings).parts) {
        properties.add(part.key, part.key == "closestTo" ? schemaOfChoice(words.points)
                                 : part.key == "holding" ? schemaOfChoice(gesturesOf(words))
                                 : part.key == "scores"
                                     ? object().add("$ref", text("#/definitions/scores"))
                                     : part);
    }
    return schemaOfRecord(std::move(properties)).add("required", listOf({kindText(kind)}));
}

inline Value schemaOfTrees(const TreeVocabulary& words) {
    Value kinds = list();
    for (std::size_t kind = 0; kind < std::size(nodeKindNames); ++kind) {
        kinds.add("", schemaOfNode(static_cast<TreeNode::Kind>(kind), words));
    }
    const auto byName = [](Value each) {
        return schemaOfType("object").add("additionalProperties", std::move(each));
    };
    const Value parts = object()
                            .add("variables", byName(schemaOfNew<TreeVariable>({})))
                            .add("tree", schemaOfAnyNode())
                            .add("subtrees", byName(schemaOfAnyNode()));
    const Value definitions =
        object().add("node", object().add("anyOf", kinds)).add("scores", schemaOfScores(words));
    return schemaOfRecord(parts).add("required", listOf({"tree"})).add("definitions", definitions);
}

} // namespace wits::inline WITS_AXES::detail::json
