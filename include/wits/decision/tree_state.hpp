#pragma once

#include <wits/core/fields.hpp>
#include <wits/core/fixed_vector.hpp>

#include <array>
#include <bit>
#include <string_view>

namespace wits::inline WITS_AXES {

/// What a node answers to a tick.
enum class TreeStatus : std::uint8_t {
    success, ///< it has done what it is for
    failure, ///< it cannot, or its condition does not hold
    running, ///< it wants the next tick too
};

class BehaviourTree;
class TreeState;

namespace detail {

inline constexpr std::uint32_t mostTreeNodes = 256;
inline constexpr std::size_t mostTreeCounters = 20; ///< timers and counts that a tree may need

template <class Leaves>
class TreeRun;

/// The first running node from this one on, or `mostTreeNodes`.
inline std::uint32_t nextRunning(const TreeState& state, std::uint32_t node);

} // namespace detail

/// One agent's place in a BehaviourTree: a plain value of 128 bytes.
/// Nodes are numbered from 0, each before its children, with subtrees written out.
class TreeState {
public:
    /// Whether this node answered `running` and has not been halted since.
    bool isRunning(std::uint32_t node) const { return node < detail::mostTreeNodes && bitOf(node); }

    void fields(auto&& field) {
        field("signature", signature_);
        field("running", running_);
        field("counters", counters_);
        field("spare", spare_, Unit::none, between(0, 1e9));
        field("fraction", fraction_, Unit::none, between(0, 1));
    }

private:
    friend BehaviourTree;
    template <class Leaves>
    friend class detail::TreeRun;
    friend std::uint32_t detail::nextRunning(const TreeState& state, std::uint32_t node);

    bool bitOf(std::uint32_t node) const {
        return ((running_[node / 64] >> (node % 64)) & 1U) != 0;
    }
    void flip(std::uint32_t node) { running_[node / 64] ^= std::uint64_t{1} << (node % 64); }

    std::uint64_t signature_ = 0; // of the tree that last ticked it
    std::array<std::uint64_t, detail::mostTreeNodes / 64> running_{};
    std::array<std::int32_t, detail::mostTreeCounters> counters_{};
    // Time is counted in whole beats, of a ten-thousandth of a second.
    std::int32_t spare_ = 0; // beats of the last tick that were left when the root finished
    float fraction_ = 0.5f;  // of a beat, not yet counted; starting at a half rounds to nearest
};

inline std::uint32_t detail::nextRunning(const TreeState& state, std::uint32_t node) {
    for (; node < mostTreeNodes; node = (node / 64 + 1) * 64) {
        const std::uint64_t rest = state.running_[node / 64] >> (node % 64);
        if (rest != 0) return node + static_cast<std::uint32_t>(std::countr_zero(rest));
    }
    return mostTreeNodes;
}

/// What a tick found on its way, for logs and debuggers.
struct TreeTrace {
    /// One option of a `utility` node.
    struct Option {
        std::uint32_t node = 0; ///< its number in the tree
        float score = 0.f;      ///< without inertia

        void fields(auto&& field) {
            field("node", node);
            field("score", score);
        }
    };

    std::string_view reason{};        ///< why the running path changed; the tree owns the text
    FixedVector<Option, 12> scores{}; ///< the first 12 that were scored
};

} // namespace wits::inline WITS_AXES
