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

    /// Adds a slot for each lane.
    void push(Lanes squares) {
        const Lanes usable = squares.atMost(Lanes::all(never)).atLeast(Lanes::all(tiny));
        const Lanes key = usable.without(Lanes::all(slots.back())) | Lanes::load(&slots[size_]);
        keys_[size_ / Lanes::width] = key;
        size_ += Lanes::width;
    }

    /// Calls `visit(slot)` in order for all within `reach`, which may shrink meanwhile, and
    /// empties.
    void drain(const float& reach, auto&& visit) {
        std::array<float, 2> pair = leastTwo([](Lanes keys) { return keys; });
        for (std::size_t turn = 0; pair[turn] <= reach * reachSlack + 2 * tiny; turn ^= 1U) {
            visit(std::bit_cast<std::uint32_t>(pair[turn]) % capacity);
            if (turn == 1)
                pair = leastTwo([last = pair[1]](Lanes keys) { return after(last, keys); });
        }
        size_ = 0;
    }

private:
    static constexpr float tiny = 1e-30f; // hosts may flush smaller numbers, slot and all, to zero
    static constexpr float never = 1e38f; // beyond every reach

    static constexpr auto slots = [] {
        std::array<float, capacity> values{};
        for (std::uint32_t i = 0; i < capacity; ++i) values[i] = std::bit_cast<float>(i);
        return values;
    }();

    static Lanes after(float last, Lanes keys) {
        return keys.atLeast(keys.ifAtMost(Lanes::all(last), Lanes::all(never)));
    }

    /// Two at a time, because most searches take the first and stop at the second.
    std::array<float, 2> leastTwo(auto unspent) const {
        Lanes first = Lanes::all(never);
        Lanes second = first;
        for (std::uint32_t i = 0; i < size_ / Lanes::width; ++i) {
            const Lanes keys = unspent(keys_[i]);
            second = second.atMost(keys.atLeast(first));
            first = first.atMost(keys);
        }
        const float least = first.least();
        return {least, second.atMost(after(least, first)).least()};
    }

    Lanes keys_[capacity / Lanes::width]; // left uninitialised: only `size_` slots are read
    std::uint32_t size_ = 0;
};

} // namespace WITS_DETAIL_LANES

} // namespace wits::inline WITS_AXES::detail
