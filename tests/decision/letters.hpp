#pragma once

#include <wits/decision/behaviour_tree.hpp>

#include <doctest/doctest.h>

namespace test {

/// Leaves called "a" to "z" that answer as they are told, and the signals "x" and "y".
struct Letters {
    std::string answers{}; ///< S, F or R for each, from "a" on
    std::string ticked{};
    std::string halted{};
    std::array<float, 2> signals{};

    static wits::TreeVocabulary vocabulary() {
        wits::TreeVocabulary words{.signals = {"x", "y"}, .places = {"bench"}};
        for (char letter = 'a'; letter <= 'z'; ++letter) words.actions.emplace_back(1, letter);
        return words;
    }

    wits::TreeStatus tick(const wits::TreeLeaf& leaf) {
        const std::uint32_t index = leaf.node.kind == wits::TreeNode::Kind::action ? leaf.index : 0;
        ticked += static_cast<char>('a' + index);
        return static_cast<wits::TreeStatus>(std::string_view("SFR").find(answers.at(index)));
    }

    void halt(const wits::TreeLeaf& leaf) { halted += leaf.node.subject; }
    float signal(std::uint32_t index) const { return signals.at(index); }
};

inline wits::TreeNode leaf(const char* name) { return {.subject = name}; }

inline wits::BehaviourTree treeOf(wits::TreeDefinition definition) {
    auto tree = wits::BehaviourTree::build(std::move(definition), Letters::vocabulary());
    REQUIRE_MESSAGE(tree, tree.error().message);
    return *tree;
}

/// A tree with all that it takes to tick it.
struct Ticker {
    explicit Ticker(wits::TreeNode root) : tree(treeOf({std::move(root)})) {}

    wits::BehaviourTree tree;
    wits::TreeState state{};
    wits::Random random{1};
    Letters leaves{};
    wits::TreeTrace trace{};

    /// The result, the leaves ticked and those halted, such as "R ab c", with "-" for none.
    std::string operator()(const std::string& answers, float deltaTime = 0.1f) {
        leaves = {.answers = answers, .signals = leaves.signals};
        trace = {};
        const wits::TreeStatus status = tree.tick(state, deltaTime, random, leaves, &trace);
        const auto shown = [](const std::string& list) { return list.empty() ? "-" : list; };
        return std::string(1, "SFR"[static_cast<int>(status)]) + " " + shown(leaves.ticked) + " " +
               shown(leaves.halted);
    }
};

} // namespace test
