#pragma once

#include <wits/decision/tree_definition.hpp>
#include <wits/decision/tree_state.hpp>

#include <concepts>

namespace wits::inline WITS_AXES {

/// A leaf that a tree asks to have carried out or stopped.
struct TreeLeaf {
    const TreeNode& node;    ///< as its author wrote it
    std::uint32_t number;    ///< the node's, as a TreeState counts them
    std::uint32_t index;     ///< of an action or a task in the vocabulary's list
    bool isStarting = false; ///< it was not running before this tick
};

/// What carries out a tree's leaves and measures its signals, each by its place in the vocabulary.
/// `halt` stops a leaf that was running.
template <class Leaves>
concept TreeLeaves = requires(Leaves& leaves, const TreeLeaf& leaf, std::uint32_t signal) {
    { leaves.tick(leaf) } -> std::same_as<TreeStatus>;
    leaves.halt(leaf);
    { leaves.signal(signal) } -> std::convertible_to<float>;
};

} // namespace wits::inline WITS_AXES
