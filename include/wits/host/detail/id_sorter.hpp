#pragma once

#include <wits/core/namespace.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace wits::inline WITS_AXES::detail {

/// What two threads write stays this many bytes apart, so that they never share a cache line.
inline constexpr std::size_t threadSpacing = 128;

/// Sorts by `agentId` and keeps each agent's items in order, which undoes any order of ticking.
/// Unlike std::stable_sort it keeps its buffers.
template <class Item>
class IdSorter {
public:
    void reserve(std::size_t count) {
        order_.reserve(count);
        unsorted_.reserve(count);
    }

    void sort(std::vector<Item>& items) {
        const auto byId = [](const Item& a, const Item& b) { return a.agentId < b.agentId; };
        if (std::is_sorted(items.begin(), items.end(), byId)) return;
        unsorted_.assign(items.begin(), items.end());
        order_.clear();
        for (const Item& item : items) order_.emplace_back(item.agentId, order_.size());
        std::sort(order_.begin(), order_.end());
        for (std::size_t i = 0; i < items.size(); ++i) items[i] = unsorted_[order_[i].second];
    }

private:
    std::vector<std::pair<std::uint64_t, std::size_t>> order_;
    std::vector<Item> unsorted_;
};

} // namespace wits::inline WITS_AXES::detail
