#pragma once

#include <wits/search/detail/lanes.hpp>

#include <array>

namespace wits::inline WITS_AXES::detail {

/// Pruning allows this much over a squared reach, for sums that round differently from its own.
inline constexpr float reachSlack = 1.00002f;

inline namespace WITS_DETAIL_LANES {

/// Hands out up to 64 squared distances from the smallest up, without sorting or branching on them.
/// Each carries its slot in its last six bits, so a vector minimum also says where it was found.
class Ranking {
public:
    static constexpr std::uint32_t capacity = 64;

    std::uint32_t size() const { return size_; }

    /// Adds a slot for each lane. Only the first `used` of them are ever handed out.
    void push(Lanes squares, std::uint32_t used) {
        const Lanes floor = Lanes::load(&floors[widest - lesser(used, widest)]);
        const Lanes usable = squares.atMost(Lanes::all(never)).atLeast(floor);
        const Lanes key = usable.without(Lanes::all(slots.back())) | Lanes::load(&slots[size_]);
        keys_[size_ / Lanes::width] = key;
        size_ += Lanes::width;
        least_ = least_.atMost(key);
    }

    /// Calls `visit(slot)` in order for all within `reach`, which may shrink meanwhile, and
    /// empties.
    void drain(const float& reach, auto&& visit) {
        for (float key = least_.least(); key <= reach * reachSlack + 2 * tiny;) {
            const float following = after(key);
            visit(std::bit_cast<std::uint32_t>(key) % capacity);
            key = following;
        }
        size_ = 0;
        least_ = Lanes::all(never);
    }

private:
    static constexpr std::uint32_t widest = 8;
    static constexpr float tiny = 1e-30f; // hosts may flush smaller numbers, slot and all, to zero
    static constexpr float never = 1e38f; // beyond every reach

    static constexpr auto floors = [] {
        std::array<float, std::size_t{2} * widest> values{};
        for (std::uint32_t i = 0; i < values.size(); ++i) values[i] = i < widest ? tiny : never;
        return values;
    }();

    static constexpr auto slots = [] {
        std::array<float, capacity> values{};
        for (std::uint32_t i = 0; i < capacity; ++i) values[i] = std::bit_cast<float>(i);
        return values;
    }();

    float after(float key) const {
        Lanes least = Lanes::all(never);
        for (std::uint32_t i = 0; i < size_ / Lanes::width; ++i) {
            const Lanes spent = keys_[i].ifAtMost(Lanes::all(key), Lanes::all(never));
            least = least.atMost(keys_[i].atLeast(spent));
        }
        return least.least();
    }

    Lanes keys_[capacity / Lanes::width]; // left uninitialised: only `size_` slots are read
    Lanes least_ = Lanes::all(never);
    std::uint32_t size_ = 0;
};

} // namespace WITS_DETAIL_LANES

} // namespace wits::inline WITS_AXES::detail
