#pragma once

#include <wits/adapters/detail/json/fields.hpp>
#include <wits/decision/behaviour_tree.hpp>
#include <wits/decision/detail/tree_text.hpp>

// A node is an object with one name for its kind, under which stand its children or its subject,
// or the seconds of a `wait`. Its other names are settings.

namespace wits::inline WITS_AXES::detail::json {

/// The settings that stand beside a node's kind, as a field list.
struct NodeSettings {
    TreeNode& node;

    void fields(auto&& field) {
        node.settings([&](const char* name, auto& member, auto... limits) {
            const bool isUnderKind =
                node.kind == TreeNode::Kind::wait && name == std::string_view{"seconds"};
            if (!isUnderKind) field(name, member, limits...);
        });
    }
};

inline constexpr Limits waitLimits{Unit::seconds, between(0, longestTreeTime)};

class TreeReader {
public:
    Result<BehaviourTree> read(const Value& file, TreeVocabulary vocabulary) {
        TreeDefinition definition;
        for (const Value& part : file.parts) {
            if (const Result<> result = readPart(part, definition); !result) return result.error();
        }
        if (file.find("tree") == nullptr) return errorAt(file.line, "the file has no \"tree\"");
        Result<BehaviourTree> tree =
            BehaviourTree::build(std::move(definition), std::move(vocabulary));
        if (!tree) return placed(tree.error());
        return tree;
    }

private:
    struct Mark {
        std::string path{};
        std::size_t line = 0;
    };

    Result<> readPart(const Value& part, TreeDefinition& definition) {
        if (part.key == "tree") return readNode(part, definition.root, "tree");
        if (part.key != "subtrees" && part.key != "variables")
            return unknownAt(part, "", "part", part.key, {"tree", "subtrees", "variables"});
        if (part.kind != Value::Kind::object) return mustBe(part, part.key, "an object, in { }");
        marks_.push_back({part.key, part.line});
        Result<> result;
        for (auto each = part.parts.begin(); each != part.parts.end() && result; ++each) {
            const std::string path = pathTo(part.key, each->key);
            if (part.key == "subtrees") {
                definition.subtrees.push_back({each->key});
                result = readNode(*each, definition.subtrees.back().root, path);
            } else {
                marks_.push_back({path, each->line});
                definition.variables.push_back({each->key});
                result = readRecord(*each, definition.variables.back(), path);
            }
        }
        return result;
    }

    Result<> readNode(const Value& from, TreeNode& node, const std::string& path) {
        if (from.kind != Value::Kind::object)
            return mustBe(from, path, "a node, such as {\"wait\": 2}");
        marks_.push_back({path, from.line});
        const Result<const Value*> body = readKind(from, node, path);
        if (!body) return body.error();
        NodeSettings settings{node};
        const Result<> result = readRecord(from, settings, path, *body);
        return result ? readBody(**body, node, path) : result;
    }

    /// Returns what stands under the kind.
    static Result<const Value*> readKind(const Value& from, TreeNode& node,
                                         const std::string& path) {
        const Names kinds(std::begin(nodeKindNames), std::end(nodeKindNames));
        const Value* body = nullptr;
        for (const Value& part : from.parts) {
            const auto kind = std::find(kinds.begin(), kinds.end(), part.key);
            if (kind == kinds.end()) continue;
            if (body != nullptr) {
                return errorAt(part.line, path + ": a node is of one kind, but this has both " +
                                              body->key + " and " + part.key);
            }
            body = &part;
            node.kind = static_cast<TreeNode::Kind>(kind - kinds.begin());
        }
        if (body != nullptr) return body;
        std::string given;
        for (const Value& part : from.parts)
            given.append(given.empty() ? "" : ", ").append(part.key);
        return unknownAt(from, path, "kind of node", given, kinds);
    }

    Result<> readBody(const Value& body, TreeNode& node, const std::string& path) {
        const std::string here = pathTo(path, body.key);
        if (node.kind == TreeNode::Kind::wait)
            return json::read(body, node.seconds, here, waitLimits);
        if (!takesChildren(node.kind)) return json::read(body, node.subject, here);
        if (!takesList(node.kind)) return readNode(body, node.children.emplace_back(), here);
        if (body.kind != Value::Kind::list) return mustBe(body, here, "a list of nodes, in [ ]");
        Result<> result;
        for (std::size_t i = 0; i < body.parts.size() && result; ++i) {
            result = readNode(body.parts[i], node.children.emplace_back(),
                              pathOfChild(path, node.kind, i));
        }
        return result;
    }

    /// The builder's errors begin with a path.
    Error placed(const Error& error) const {
        for (const Mark& mark : marks_) {
            if (error.message.starts_with(mark.path + ": "))
                return errorAt(mark.line, error.message);
        }
        return error;
    }

    std::vector<Mark> marks_;
};

/// Adds to an object those of a record's settings that differ from another's.
template <class Record>
Value& addChanges(Value& to, Record record, Record usual) {
    const Value defaults = written(usual);
    for (const Value& part : written(record).parts) {
        const Value& other = *defaults.find(part.key);
        const bool isSame = part.kind == other.kind && part.text == other.text &&
                            part.number == other.number && part.parts.empty();
        if (!isSame) to.parts.push_back(part);
    }
    return to;
}

inline Value writtenNode(TreeNode& node) {
    Value children = list();
    for (TreeNode& child : node.children) children.add("", writtenNode(child));
    Value all = object();
    const std::string kind = kindText(node.kind);
    if (node.kind == TreeNode::Kind::wait) all.add(kind, written(node.seconds));
    else if (!takesChildren(node.kind)) all.add(kind, text(node.subject));
    TreeNode usual{node.kind};
    addChanges(all, NodeSettings{node}, NodeSettings{usual});
    if (takesChildren(node.kind))
        all.add(kind, std::move(takesList(node.kind) ? children : children.parts[0]));
    return all;
}

inline Value writtenTree(TreeDefinition definition) {
    Value file = object(), variables = object(), subtrees = object();
    for (const TreeVariable& variable : definition.variables) {
        Value settings = object();
        variables.add(variable.name, addChanges(settings, variable, TreeVariable{}));
    }
    for (auto& [name, root] : definition.subtrees) subtrees.add(name, writtenNode(root));
    if (!variables.parts.empty()) file.add("variables", std::move(variables));
    file.add("tree", writtenNode(definition.root));
    if (!subtrees.parts.empty()) file.add("subtrees", std::move(subtrees));
    return file;
}

} // namespace wits::inline WITS_AXES::detail::json
