#pragma once

#include <wits/nav/detail/point.hpp>

#include <algorithm>
#include <vector>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// A straight way from one node of a search to another, not yet tested against blockers.
struct Leg {
    double cost = 0.0; ///< from the source, by way of it
    Index from = none;
    Index to = none;
    Bearing arrives = 0;    ///< at a pivot, the bearing back along it
    bool needsWalk = false; ///< whether even the bare mesh may not allow it
};

/// A priority queue of legs, lowest first, that never grows.
class LegQueue {
public:
    explicit LegQueue(std::size_t capacity = 0) : legs_(capacity), keys_(capacity) {}

    void clear() { size_ = used_ = 0; }
    bool isFull() const { return size_ == keys_.size(); }

    double lowest() const { return size_ == 0 ? endless : priorityOf(keys_[0]); }

    /// The priority must not be negative.
    void push(const Leg& leg, double priority) {
        const Index slot = size_ < used_ ? static_cast<Index>(keys_[size_]) : used_++;
        legs_[slot] = leg;
        const std::uint64_t bits = std::bit_cast<Index>(static_cast<float>(priority));
        keys_[size_++] = bits << 32U | slot;
        std::push_heap(keys_.data(), keys_.data() + size_, isLater);
    }

    Leg pop() {
        std::pop_heap(keys_.data(), keys_.data() + size_, isLater);
        return legs_[static_cast<Index>(keys_[--size_])];
    }

    /// Drops about the worse half, and returns a priority above `floor` that none of those was
    /// below. If there is no such priority, it drops nothing and returns `endless`.
    double dropWorse(double floor) {
        if (size_ == 0) return endless;
        std::uint64_t* end = keys_.data() + size_;
        std::sort(keys_.data(), end); // which is a heap too, and the same on every platform
        const std::uint64_t first = keys_[size_ / 2] >> 32U << 32U;
        if (first <= keys_[0] || priorityOf(first) <= floor) return endless;
        size_ = static_cast<Index>(std::lower_bound(keys_.data(), end, first) - keys_.data());
        return priorityOf(first);
    }

private:
    static double priorityOf(std::uint64_t key) {
        return static_cast<double>(std::bit_cast<float>(static_cast<Index>(key >> 32U)));
    }

    static constexpr auto isLater = [](std::uint64_t a, std::uint64_t b) { return a > b; };

    std::vector<Leg> legs_;
    /// A heap of priorities with their legs' slots. After it come the slots that are free again.
    std::vector<std::uint64_t> keys_;
    Index size_ = 0;
    Index used_ = 0;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
