#pragma once

#include <wits/nav/detail/point.hpp>

#include <span>
#include <vector>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// A list for each key from 0 up, all in one array (compressed sparse rows).
template <class T>
class Groups {
public:
    Groups() = default;

    /// Calls `produce(add)` twice, first to count and then to fill. Both times it must make the
    /// same calls of `add(key, item)`.
    Groups(std::size_t keyCount, auto&& produce) : starts_(keyCount + 2) {
        produce([&](Index key, const T&) { ++starts_[std::size_t{key} + 2]; });
        for (std::size_t key = 2; key < starts_.size(); ++key) starts_[key] += starts_[key - 1];
        items_.resize(starts_.back());
        produce([&](Index key, const T& item) { items_[starts_[std::size_t{key} + 1]++] = item; });
    }

    std::span<T> operator[](Index key) {
        return {items_.data() + starts_[key], starts_[key + 1] - starts_[key]};
    }

    std::span<const T> operator[](Index key) const {
        return {items_.data() + starts_[key], starts_[key + 1] - starts_[key]};
    }

    bool empty() const { return items_.empty(); }
    std::size_t bytes() const { return bytesOf(starts_, items_); }

private:
    std::vector<Index> starts_;
    std::vector<T> items_;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
