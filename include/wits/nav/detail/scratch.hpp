#pragma once

#include <wits/nav/detail/point.hpp>

#include <algorithm>
#include <span>
#include <vector>

// Working memory for queries. Each piece has its full size from the start, also after a copy.

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// A sparse set (Briggs and Torczon): it empties in constant time, and lists its indices in the
/// order they came in, so it also serves as the queue of a flood fill.
class IndexSet {
public:
    explicit IndexSet(std::size_t size = 0) : slots_(size), items_(size) {}

    void clear() { size_ = 0; }
    bool contains(Index item) const { return slots_[item] < size_ && items_[slots_[item]] == item; }

    /// False if it was there already.
    bool add(Index item) {
        if (contains(item)) return false;
        slots_[item] = size_;
        items_[size_++] = item;
        return true;
    }

    Index size() const { return size_; }
    Index operator[](Index slot) const { return items_[slot]; }
    std::span<const Index> items() const { return {items_.data(), size_}; }

private:
    std::vector<Index> slots_;
    std::vector<Index> items_;
    Index size_ = 0;
};

/// A binary heap of indices, lowest priority first, with ties broken by index. A key holds the bits
/// of the priority as a float above the index, so one comparison of integers orders both.
class IndexHeap {
public:
    explicit IndexHeap(std::size_t size = 0) : slots_(size, none), keys_(size) {}

    void clear() {
        while (size_ > 0) slots_[itemOf(keys_[--size_])] = none;
    }

    bool empty() const { return size_ == 0; }

    Index top() const { return itemOf(keys_[0]); }

    double lowest() const {
        return static_cast<double>(std::bit_cast<float>(static_cast<Index>(keys_[0] >> 32U)));
    }

    /// Adds an item, or lowers its priority, which must not be negative.
    void offer(Index item, double priority) {
        const std::uint64_t bits = std::bit_cast<Index>(static_cast<float>(priority));
        siftUp(slots_[item] == none ? size_++ : slots_[item], bits << 32U | item);
    }

    Index pop() {
        const Index popped = top();
        const std::uint64_t last = keys_[--size_];
        // Sinking the hole all the way and then raising the last key needs no unpredictable branch.
        Index hole = 0;
        for (Index child = 1; child < size_; child = 2 * hole + 1) {
            child += keys_[child + 1] < keys_[child] ? 1U : 0U;
            if (child == size_) break;
            put(hole, keys_[child]);
            hole = child;
        }
        siftUp(hole, last);
        slots_[popped] = none;
        return popped;
    }

private:
    static Index itemOf(std::uint64_t key) { return static_cast<Index>(key); }

    void put(Index slot, std::uint64_t key) {
        keys_[slot] = key;
        slots_[itemOf(key)] = slot;
    }

    void siftUp(Index slot, std::uint64_t key) {
        for (; slot > 0 && key < keys_[(slot - 1) / 2]; slot = (slot - 1) / 2) {
            put(slot, keys_[(slot - 1) / 2]);
        }
        put(slot, key);
    }

    std::vector<Index> slots_;
    std::vector<std::uint64_t> keys_;
    Index size_ = 0;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
