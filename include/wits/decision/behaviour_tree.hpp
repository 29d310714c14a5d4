#pragma once

#include <wits/core/detail/compiled.hpp>
#include <wits/core/result.hpp>
#include <wits/decision/detail/tree_run.hpp>

#include <memory>

namespace wits::inline WITS_AXES {

/// A behaviour tree that has been checked and can be ticked. It never changes, copies share their
/// data, and any number of agents and threads may use it at once, each with a TreeState.
class BehaviourTree {
public:
    /// The error says which node is wrong and what is allowed there. A tree has at most 256 nodes
    /// with its subtrees written out, 32 levels and 8 variables.
    static Result<BehaviourTree> build(TreeDefinition definition, TreeVocabulary vocabulary);

    /// Advances by `deltaTime` seconds. A tree that has finished starts afresh, and so does a state
    /// that was last ticked by a different tree. No node is visited more often than it has levels
    /// above it, plus once.
    template <TreeLeaves Leaves>
    TreeStatus tick(TreeState& state, float deltaTime, Random& random, Leaves& leaves,
                    TreeTrace* trace = nullptr) const {
        if (!matches(state)) {
            state = {};
            state.signature_ = data_->signature;
        }
        return detail::TreeRun<Leaves>{*data_, state, random, leaves, trace}.tick(deltaTime);
    }

    /// Halts whatever is running, so that the next tick starts afresh. Cooldowns go on.
    template <TreeLeaves Leaves>
    void halt(TreeState& state, Random& random, Leaves& leaves) const {
        if (!matches(state)) return;
        detail::TreeRun<Leaves>{*data_, state, random, leaves, nullptr}.halt(0);
    }

    /// Whether this state was last ticked by this tree, or one that is written the same.
    bool matches(const TreeState& state) const { return state.signature_ == data_->signature; }

    /// What it was built from.
    const TreeDefinition& definition() const { return data_->definition; }

    /// The vocabulary that it was built with, its own variables added at the end of `signals`.
    const TreeVocabulary& vocabulary() const { return data_->vocabulary; }

    /// How many nodes it has, with its subtrees written out.
    std::uint32_t nodeCount() const { return static_cast<std::uint32_t>(data_->steps.size()); }

private:
    friend detail::TreeData;

    explicit BehaviourTree(std::shared_ptr<const detail::TreeData> data) : data_(std::move(data)) {}

    std::shared_ptr<const detail::TreeData> data_;
};

inline const detail::TreeData& detail::TreeData::of(const BehaviourTree& tree) {
    return *tree.data_;
}

} // namespace wits::inline WITS_AXES

#ifndef WITS_COMPILED
#include <wits/decision/detail/behaviour_tree_impl.hpp>
#endif
