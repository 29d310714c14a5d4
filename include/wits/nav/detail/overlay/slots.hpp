#pragma once

#include <wits/nav/detail/point.hpp>

#include <vector>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// An array with a free list: an item keeps its index, its slot, until it is removed. Free slots
/// are used again, so the slots depend on what has come and gone, and no answer may depend on their
/// order.
template <class T>
class Slots {
public:
    Index add(T item) {
        if (unused_.empty()) {
            items_.push_back(std::move(item));
            return size() - 1;
        }
        const Index slot = unused_.back();
        unused_.pop_back();
        items_[slot] = std::move(item);
        return slot;
    }

    void remove(Index slot) {
        items_[slot] = T{};
        unused_.push_back(slot);
    }

    T& operator[](Index slot) { return items_[slot]; }
    const T& operator[](Index slot) const { return items_[slot]; }

    /// More than any slot in use.
    Index size() const { return sizeOf(items_); }

private:
    std::vector<T> items_;
    std::vector<Index> unused_;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
