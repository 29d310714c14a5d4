#include "letters.hpp"

#include <support/data.hpp>

namespace test::tree_traces {
using namespace wits;

/// From text such as "sequence(a invert(b))".
TreeNode readNode(std::istream& text) {
    using Kind = TreeNode::Kind;
    std::string word;
    while (std::isalpha((text >> std::ws).peek()) != 0 && word.size() < 20) {
        word += static_cast<char>(text.get());
        if (text.peek() == ' ') break;
    }
    if (word.size() == 1) return leaf(word.c_str());
    TreeNode node{.kind = word == "sequence"           ? Kind::sequence
                          : word == "fallback"         ? Kind::fallback
                          : word == "reactiveSequence" ? Kind::reactiveSequence
                          : word == "reactiveFallback" ? Kind::reactiveFallback
                          : word == "invert"           ? Kind::invert
                          : word == "succeed"          ? Kind::succeed
                                                       : Kind::fail};
    for (text.ignore(); text.peek() != ')';) node.children.push_back(readNode(text));
    text.ignore();
    return node;
}

TEST_CASE("trees do what BehaviorTree.CPP did with them") {
    SKIP_WITHOUT_DATA();
    std::istringstream lines(readData("trees/traces.txt"));
    std::optional<Ticker> tick;
    int trees = 0;
    for (std::string first, rest; lines >> first && std::getline(lines >> std::ws, rest);) {
        if (first == "tree") {
            std::istringstream text(rest);
            tick.emplace(readNode(text));
            ++trees;
        } else if (tick) {
            INFO("tree ", trees);
            CHECK((*tick)(first) == rest);
        }
    }
    CHECK(trees == 300);
}

} // namespace test::tree_traces
