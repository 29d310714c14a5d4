#pragma once

#include <wits/core/assert.hpp>
#include <wits/core/namespace.hpp>

#include <cstddef>
#include <cstdint>

namespace wits::inline WITS_AXES {

/// A list with its storage inside it, so that an agent holding one stays a plain value.
template <class T, std::size_t Capacity>
class FixedVector {
public:
    using value_type = T;

    static constexpr std::size_t capacity() { return Capacity; }
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    bool full() const { return size_ == Capacity; }

    T* data() { return items_; }
    const T* data() const { return items_; }
    T* begin() { return items_; }
    const T* begin() const { return items_; }
    T* end() { return items_ + size_; }
    const T* end() const { return items_ + size_; }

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
