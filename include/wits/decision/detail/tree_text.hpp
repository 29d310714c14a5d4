#pragma once

#include <wits/core/detail/wording.hpp>
#include <wits/decision/detail/tree_data.hpp>

// How a tree's nodes are put into words, for debuggers and for the reasons of changes.

namespace wits::inline WITS_AXES::detail {

inline std::string checkText(const TreeNode& node, bool holds) {
    if (!node.atLeast && !node.below) return (holds ? "" : "not ") + node.subject;
    if (node.atLeast && node.below) {
        return node.subject + (holds ? " is from " : " is not from ") + numberText(*node.atLeast) +
               " to " + numberText(*node.below);
    }
    return node.subject + (node.atLeast.has_value() == holds ? " is at least " : " is below ") +
           numberText(node.atLeast.value_or(node.below.value_or(0.f)));
}

inline std::string nodeText(const TreeNode& node) {
    if (node.kind == TreeNode::Kind::check) return checkText(node, true) + "?";
    if (node.kind == TreeNode::Kind::action) return node.subject;
    std::string text = kindText(node.kind);
    if (!node.subject.empty()) text += " " + node.subject;
    if (node.kind == TreeNode::Kind::set) text += " to " + numberText(node.to);
    if (node.times != 0) text += " " + std::to_string(node.times) + " times";
    if (!isTimed(node)) return text;
    return text + " " + numberText(node.seconds) +
           (node.upTo > 0.f ? " to " + numberText(node.upTo) : "") + " s";
}

/// For a debugger, which may hide a node's children: a sequence with no name tells how it begins.
inline std::string lineText(const TreeNode& node) {
    if (!node.name.empty()) return node.name + ": " + nodeText(node);
    const bool isSequence =
        node.kind == TreeNode::Kind::sequence || node.kind == TreeNode::Kind::reactiveSequence;
    if (!isSequence) return nodeText(node);
    const TreeNode& first = node.children.front();
    return nodeText(node) + " (" + (first.name.empty() ? nodeText(first) : first.name) + ")";
}

/// A branch with no name goes by the first thing that it does.
inline std::string branchText(const TreeNode& node) {
    if (!node.name.empty()) return node.name;
    for (const TreeNode& child : node.children) {
        if (child.kind != TreeNode::Kind::check) return branchText(child);
    }
    return nodeText(node);
}

/// For success, failure and running, in that order.
inline std::array<std::string, 3> reasonsOf(const TreeNode& node, bool isScored) {
    if (node.kind == TreeNode::Kind::check)
        return {checkText(node, true), checkText(node, false), checkText(node, true)};
    const std::string text = nodeText(node);
    return {text + " is done",
            text + (node.kind == TreeNode::Kind::timeLimit ? " ran out" : " failed"),
            branchText(node) + (isScored ? " scored best" : " comes first")};
}

/// The way to a child as a file has it, such as `tree.sequence[2].invert`.
inline std::string pathOfChild(const std::string& path, TreeNode::Kind parent, std::size_t child) {
    return path + "." + kindText(parent) +
           (takesList(parent) ? "[" + std::to_string(child) + "]" : "");
}

} // namespace wits::inline WITS_AXES::detail
