#pragma once

#include <wits/core/assert.hpp>
#include <wits/core/namespace.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace wits::inline WITS_AXES {

/// A list with its storage inside it, so that an agent holding one stays a plain value.
template <class T, std::size_t Capacity>
class FixedVector {
public:
    /// What it holds.
    using value_type = T;

    /// Empty.
    FixedVector() = default;

    /// With these items, which must fit.
    FixedVector(std::initializer_list<T> items) {
        WITS_ASSERT(items.size() <= Capacity, "wits: the list has more items than fit");
        for (const T& item : items) push(item);
    }

    /// How many items fit.
    static constexpr std::size_t capacity() { return Capacity; }

    /// How many items it holds.
    std::size_t size() const { return size_; }

    /// Whether it holds none.
    bool empty() const { return size_ == 0; }

    /// Whether `push` would fail.
    bool full() const { return size_ == Capacity; }

    /// The items, side by side.
    T* data() { return items_; }
    const T* data() const { return items_; }

    /// The first item.
    T* begin() { return items_; }
    const T* begin() const { return items_; }

    /// One past the last item.
    T* end() { return items_ + size_; }
    const T* end() const { return items_ + size_; }

    /// The item at an index below `size()`.
    T& operator[](std::size_t index) { return items_[checked(index)]; }
    const T& operator[](std::size_t index) const { return items_[checked(index)]; }

    /// Appends, or returns false when full.
    bool push(const T& item) {
        if (full()) return false;
        items_[size_++] = item;
        return true;
    }

    /// Removes one item and keeps the order of the rest.
    void erase(std::size_t index) {
        for (std::size_t i = checked(index); i + 1 < size_; ++i) items_[i] = items_[i + 1];
        --size_;
    }

    /// Removes every item.
    void clear() { size_ = 0; }

private:
    std::size_t checked(std::size_t index) const {
        WITS_ASSERT(index < size_, "wits: index past the end of a FixedVector");
        return index;
    }

    T items_[Capacity]{};
    std::uint32_t size_ = 0;
};

} // namespace wits::inline WITS_AXES
