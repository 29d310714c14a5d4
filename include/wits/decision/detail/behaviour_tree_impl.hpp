#pragma once

#include <wits/decision/behaviour_tree.hpp>
#include <wits/decision/detail/tree_check.hpp>

namespace wits::inline WITS_AXES {
namespace detail {

/// Checks a tree's nodes and lays them out in preorder, with its subtrees written out.
class TreeBuilder {
public:
    /// Replaces the steps and notes of `data` by those of the tree that has this root.
    static Result<> layOut(TreeData& data, TreeNode& root, const std::string& path) {
        data.steps.clear();
        data.notes.clear();
        data.cooldowns.clear();
        data.keepsTime = false;
        TreeBuilder builder{data};
        Result<> result = builder.add(root, {.path = path});
        data.signature = builder.signature_ | 1U; // a new state has 0
        return result;
    }

private:
    using Kind = TreeNode::Kind;

    /// The nodes on one path take the counters of a lane in turn, and other paths take the same
    /// ones. Each child of a `parallel` or `race` starts a lane, and each cooldown has its own.
    struct Lane {
        std::size_t firstNode = 0;
        std::size_t taken = 0;

        bool operator==(const Lane&) const = default;
    };

    struct Spot {
        std::string path{};
        std::uint32_t depth = 0;
        Kind parent = Kind::sequence;
        std::string_view branch{};
        Lane lane{};
    };

    explicit TreeBuilder(TreeData& data) : data_(data) {}

    Result<> add(TreeNode& node, Spot spot) {
        if (const std::string fault = faultOf(node, spot); !fault.empty())
            return Error{spot.path + ": " + fault};
        const std::size_t at = data_.steps.size();
        if (!node.name.empty()) spot.branch = node.name;
        if (spot.parent == Kind::parallel || spot.parent == Kind::race) spot.lane = {at, 0};
        data_.steps.push_back(stepFor(node, spot.lane));
        data_.notes.push_back(notesFor(node, spot));
        data_.keepsTime = data_.keepsTime || isTimed(node);
        if (counters_.size() > mostTreeCounters) {
            return Error{spot.path + ": the tree needs more than the limit of 20 timers; each "
                                     "cooldown takes one, as does each timed branch of a parallel"};
        }
        sign(node, spot.depth);

        Spot below{"", spot.depth + 1, node.kind, spot.branch, spot.lane};
        Result<> result =
            node.kind == Kind::subtree ? addSubtree(node, spot.path, below) : Result<>{};
        for (std::size_t i = 0; i < node.children.size() && result; ++i) {
            below.path = pathOfChild(spot.path, node.kind, i);
            result = add(node.children[i], below);
        }
        data_.steps[at].end = static_cast<std::uint16_t>(data_.steps.size());
        return result;
    }

    Result<> addSubtree(const TreeNode& caller, const std::string& path, Spot spot) {
        const std::string& name = caller.subject;
        if (const std::uint32_t first = placeOfName(entered_, name); first < entered_.size()) {
            std::string circle;
            for (std::size_t i = first; i < entered_.size(); ++i) circle += entered_[i] + " > ";
            return Error{path + ": subtrees may not use each other in a circle: " + circle + name};
        }
        spot.path = "subtrees." + name;
        entered_.push_back(name);
        Result<> result = add(data_.definition.subtrees[data_.steps.back().index].root, spot);
        entered_.pop_back();
        return result;
    }

    std::string faultOf(TreeNode& node, const Spot& spot) const {
        if (data_.steps.size() == mostTreeNodes)
            return "the tree has more than the limit of 256 nodes, with its subtrees written out";
        if (spot.depth == deepestTree) return "the tree is deeper than the limit of 32 levels";
        if (node.kind > Kind::set) return "the node is of no known kind";
        std::string fault = faultOfChildren(node);
        if (fault.empty()) fault = faultOfSettings(node, hasOptions(spot.parent));
        if (fault.empty()) fault = faultOfWords(node, data_.vocabulary);
        const Subjects subjects = subjectsOf(node.kind, data_.definition, data_.vocabulary);
        if (!fault.empty() || subjects.what == nullptr) return fault;
        return faultOfChoice(subjects.what, node.subject, subjects.names);
    }

    TreeStep stepFor(const TreeNode& node, Lane& lane) {
        const Kind kind = node.kind;
        const bool isKeptUp = isTimed(node) || kind == Kind::use || kind == Kind::gesture;
        TreeStep step{.kind = kind, .isPlainLeaf = isLeafKind(kind) && !isKeptUp, .node = &node};
        step.index = kind == Kind::use
                         ? placeOfName(gesturesOf(data_.vocabulary), node.holding)
                         : placeOfName(subjectsOf(kind, data_.definition, data_.vocabulary).names,
                                       node.subject);
        if (kind == Kind::cooldown) {
            step.counter = counterFor({data_.steps.size(), deepestTree});
            data_.cooldowns.push_back(step.counter);
        } else if (isKeptUp || hasOptions(kind) || kind == Kind::wait || kind == Kind::repeat ||
                   kind == Kind::retry) {
            step.counter = counterFor(lane);
            ++lane.taken;
        }
        return step;
    }

    std::uint8_t counterFor(const Lane& lane) {
        const auto place = std::find(counters_.begin(), counters_.end(), lane) - counters_.begin();
        if (place == std::ssize(counters_)) counters_.push_back(lane);
        return static_cast<std::uint8_t>(place);
    }

    TreeNotes notesFor(const TreeNode& node, const Spot& spot) const {
        const std::string unnamed = node.kind == Kind::action ? "" : kindText(node.kind);
        TreeNotes notes{spot.depth, keyOfName(node.subject),
                        spot.branch.empty() ? unnamed : std::string(spot.branch), lineText(node),
                        reasonsOf(node, spot.parent == Kind::utility)};
        for (const TreeScore& score : node.scores) {
            notes.signals.push_back(placeOfName(data_.vocabulary.signals, score.signal));
        }
        return notes;
    }

    void sign(TreeNode& node, std::uint32_t depth) {
        sign(depth);
        sign(node.kind);
        sign(node.subject);
        node.settings([this](const char* /*name*/, auto& value, auto... /*unit*/) { sign(value); });
    }

    template <class T>
    void sign(T& value) {
        const auto mix = [this](std::uint64_t bits) {
            signature_ = Random{signature_ ^ bits}.next();
        };
        if constexpr (std::is_same_v<T, std::string>) {
            mix(keyOfName(value));
        } else if constexpr (std::is_same_v<T, float>) {
            mix(value == 0.f ? 0 : std::bit_cast<std::uint32_t>(value));
        } else if constexpr (std::is_same_v<T, std::optional<float>>) {
            mix(value.has_value());
            if (value) sign(*value);
        } else if constexpr (std::is_same_v<T, std::vector<TreeScore>>) {
            for (TreeScore& score : value)
                score.fields(
                    [this](const char* /*name*/, auto& part, auto...) { this->sign(part); });
        } else {
            mix(static_cast<std::uint64_t>(value));
        }
    }

    TreeData& data_;
    std::vector<Lane> counters_; // whose each is
    NameList entered_;           // the subtrees on the way to the node at hand
    std::uint64_t signature_ = 0;
};

inline Result<> addVariables(TreeData& data) {
    if (data.definition.variables.size() > mostTreeVariables)
        return Error{"variables: there are more than the limit of 8"};
    for (TreeVariable& variable : data.definition.variables) {
        const std::string fault = faultOfVariable(variable, data.vocabulary.signals);
        if (!fault.empty()) return Error{"variables." + shortText(variable.name) + ": " + fault};
        data.vocabulary.signals.push_back(variable.name);
    }
    for (const std::string& signal : data.vocabulary.signals) {
        data.signalKeys.push_back(keyOfName(signal));
    }
    return {};
}

/// Each by itself, so that one which nothing uses yet has no hidden faults.
inline Result<> checkSubtrees(TreeData& data) {
    constexpr std::size_t mostSubtrees = 64;
    if (data.definition.subtrees.size() > mostSubtrees)
        return Error{"subtrees: there are more than the limit of 64"};
    const NameList names = namesOf(data.definition.subtrees);
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::string fault = placeOfName(names, names[i]) < i
                                      ? quotedText(names[i]) + " is given twice"
                                      : faultOfName(names[i]);
        if (!fault.empty()) return Error{"subtrees: " + fault};
    }
    for (TreeDefinition::Subtree& subtree : data.definition.subtrees) {
        Result<> result = TreeBuilder::layOut(data, subtree.root, "subtrees." + subtree.name);
        if (!result) return result;
    }
    return {};
}

} // namespace detail

WITS_DETAIL_ONCE Result<BehaviourTree> BehaviourTree::build(TreeDefinition definition,
                                                            TreeVocabulary vocabulary) {
    const auto data = std::make_shared<detail::TreeData>();
    data->definition = std::move(definition);
    data->vocabulary = std::move(vocabulary);
    Result<> result = detail::addVariables(*data);
    if (result) result = detail::checkSubtrees(*data);
    if (result) result = detail::TreeBuilder::layOut(*data, data->definition.root, "tree");
    if (!result) return result.error();
    return BehaviourTree{data};
}

} // namespace wits::inline WITS_AXES
