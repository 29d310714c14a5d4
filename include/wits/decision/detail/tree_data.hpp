#pragma once

#include <wits/core/detail/name_key.hpp>
#include <wits/decision/tree_definition.hpp>
#include <wits/decision/tree_state.hpp>

namespace wits::inline WITS_AXES::detail {

/// Timers count whole beats, because a float that has a frame's time taken off it again and again
/// drifts by an amount that depends on the frame rate.
inline constexpr double beatsPerSecond = 10'000;

inline constexpr std::size_t deepestTree = 32;
inline constexpr std::size_t mostTreeOptions = 32; ///< one bit each in a counter
inline constexpr std::size_t mostOptionScores = 8;
inline constexpr std::size_t mostTreeVariables = 8;
inline constexpr std::size_t longestTreeName = 31; ///< bytes

/// What a tick reads of every node that it visits.
struct TreeStep {
    TreeNode::Kind kind{};
    bool isPlainLeaf = false; ///< its answer is the node's, with no time to keep it up for
    std::uint8_t counter = 0; ///< its place in the state's counters, if it needs one
    std::uint16_t end = 0;    ///< the node after its last descendant: its next sibling, if any
    std::uint32_t index = 0;  ///< of its subject in the vocabulary; of a gesture, for `use`
    const TreeNode* node = nullptr;
};

/// The rest of what is known about a node.
struct TreeNotes {
    std::uint32_t depth = 0;
    std::uint32_t subjectKey = 0;
    std::string state{}; ///< the nearest name at or above it; else its kind, unless an action
    std::string text{};  ///< one line that describes it
    std::array<std::string, 3> reasons{}; ///< by the TreeStatus with which it changed the path
    std::vector<std::uint32_t> signals{}; ///< of its scores
};

/// A built tree. Its parts point into `definition`, so it is never copied or moved.
struct TreeData {
    TreeDefinition definition{};
    TreeVocabulary vocabulary{}; ///< with the variables after the signals
    std::vector<TreeStep> steps{};
    std::vector<TreeNotes> notes{};
    std::vector<std::uint8_t> cooldowns{}; ///< the counters that run down in every tick
    std::vector<std::uint32_t> signalKeys{};
    std::uint64_t signature = 0;
    bool keepsTime = false; ///< some node has a timer

    static const TreeData& of(const BehaviourTree& tree);
};

/// As files spell them, in the order of TreeNode::Kind.
inline constexpr std::string_view nodeKindNames[] = {"sequence",
                                                     "fallback",
                                                     "reactiveSequence",
                                                     "reactiveFallback",
                                                     "parallel",
                                                     "race",
                                                     "random",
                                                     "utility",
                                                     "invert",
                                                     "succeed",
                                                     "fail",
                                                     "repeat",
                                                     "retry",
                                                     "timeLimit",
                                                     "cooldown",
                                                     "subtree",
                                                     "wait",
                                                     "check",
                                                     "action",
                                                     "goTo",
                                                     "use",
                                                     "face",
                                                     "gesture",
                                                     "task",
                                                     "set"};

inline std::string kindText(TreeNode::Kind kind) {
    return std::string(nodeKindNames[static_cast<std::size_t>(kind)]);
}

constexpr bool takesList(TreeNode::Kind kind) { return kind <= TreeNode::Kind::utility; }
constexpr bool takesChildren(TreeNode::Kind kind) { return kind <= TreeNode::Kind::cooldown; }
constexpr bool isLeafKind(TreeNode::Kind kind) { return kind >= TreeNode::Kind::action; }

constexpr bool hasOptions(TreeNode::Kind kind) {
    return kind == TreeNode::Kind::random || kind == TreeNode::Kind::utility;
}

inline bool isTimed(const TreeNode& node) { return node.seconds > 0.f || node.upTo > 0.f; }

} // namespace wits::inline WITS_AXES::detail
