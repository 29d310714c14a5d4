// A 16-node tree against the same logic written as `if`s. Both call the same leaves, which cannot
// be inlined and do nothing but read their answer.

#include "stopwatch.hpp"

#include <wits/decision/behaviour_tree.hpp>

#include <cstdio>

namespace {
using namespace wits;
using Kind = TreeNode::Kind;

constexpr TreeStatus success = TreeStatus::success;
constexpr TreeStatus failure = TreeStatus::failure;
constexpr TreeStatus running = TreeStatus::running;

using Answers = std::array<TreeStatus, 11>;

struct Leaves {
    const Answers* answers = nullptr;
    std::uint64_t calls = 0;

    [[gnu::noinline]] TreeStatus call(std::uint32_t leaf) {
        ++calls;
        return (*answers)[leaf];
    }

    TreeStatus tick(const TreeLeaf& leaf) { return call(leaf.index); }
    void halt(const TreeLeaf& /*leaf*/) {}
    static float signal(std::uint32_t /*index*/) { return 0.f; }
};

/// Four branches by priority, each of conditions and then an action.
BehaviourTree buildTree() {
    TreeVocabulary words;
    TreeNode root{.kind = Kind::reactiveFallback};
    for (const int size : {3, 3, 3, 2}) {
        root.children.push_back({.kind = Kind::reactiveSequence});
        for (int i = 0; i < size; ++i) {
            words.actions.push_back(std::to_string(words.actions.size()));
            root.children.back().children.push_back({.subject = words.actions.back()});
        }
    }
    return *BehaviourTree::build({root}, words);
}

TreeStatus byHand(Leaves& leaves) {
    TreeStatus status = failure;
    const auto passes = [&](std::uint32_t leaf) { return (status = leaves.call(leaf)) == success; };
    if (passes(0) && passes(1)) passes(2);
    if (status == failure && passes(3) && passes(4)) passes(5);
    if (status == failure && passes(6) && passes(7)) passes(8);
    if (status == failure && passes(9)) passes(10);
    return status;
}

/// Each agent's conditions pass with this chance, and its actions run.
std::vector<Answers> drawAnswers(float chance) {
    Random random{7};
    std::vector<Answers> all(1000);
    for (Answers& answers : all) {
        for (TreeStatus& answer : answers) answer = random.chance(chance) ? success : failure;
        answers[2] = answers[5] = answers[8] = answers[10] = running;
    }
    return all;
}

bool compare(const char* name, const std::vector<Answers>& answers) {
    const BehaviourTree tree = buildTree();
    std::vector<TreeState> states(answers.size());
    Random random;
    Leaves ofTree, ofIfs;
    const auto timeOf = [&](Leaves& leaves, auto&& tick) {
        constexpr int frames = 20;
        const auto run = [&] {
            for (int frame = 0; frame < frames; ++frame) {
                for (std::size_t i = 0; i < answers.size(); ++i) {
                    leaves.answers = &answers[i];
                    tick(states[i]);
                }
            }
        };
        return bench::nanoseconds(run) / frames / static_cast<double>(answers.size());
    };
    std::vector<double> treeTimes, ifTimes;
    for (int round = 0; round < 300; ++round) {
        treeTimes.push_back(
            timeOf(ofTree, [&](TreeState& state) { tree.tick(state, 1.f / 60, random, ofTree); }));
        ifTimes.push_back(timeOf(ofIfs, [&](TreeState& /*state*/) { byHand(ofIfs); }));
    }
    const double byTree = bench::undisturbed(treeTimes), byIfs = bench::undisturbed(ifTimes);
    std::printf("| A %u-node tree, %s | %.1f ns a tick, %.1f times the %.1f ns of `if`s |\n",
                tree.nodeCount(), name, byTree, byTree / byIfs, byIfs);
    return ofTree.calls == ofIfs.calls;
}

} // namespace

int main() {
    const Answers longest{success, success, failure, success, success, failure,
                          success, success, failure, success, running};
    const bool agree = compare("every node visited", std::vector(1000, longest)) &&
                       compare("conditions drawn for each agent", drawAnswers(0.5f)) &&
                       compare("the first branch running", drawAnswers(1.f));
    std::printf("| An agent's place in a tree | %zu bytes |\n", sizeof(TreeState));
    return agree ? 0 : 1;
}
