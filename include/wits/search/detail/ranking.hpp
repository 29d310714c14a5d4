#pragma once

#include <wits/search/detail/lanes.hpp>

#include <array>

namespace wits::inline WITS_AXES::detail {

/// Pruning allows this much over a squared reach, for sums that round differently from its own.
inline constexpr float reachSlack = 1.00002f;

inline namespace WITS_DETAIL_LANES {

/// Hands out squared distances from the smallest up, without sorting or branching on them. Each
/// becomes a key with its slot in its last seven bits, so a minimum also says where it was found.
/// The keys are kept outside, so that the rest can live in registers.
class Ranking {
public:
    static constexpr std::uint32_t capacity = 128;

    explicit Ranking(Lanes* keys) : keys_(keys) {}

    std::uint32_t size() const { return size_; }

    /// Adds a slot for each lane.
    void push(Lanes squares) {
        const Lanes usable = squares.atLeast(Lanes::all(tiny));
        const Lanes keys = usable.without(Lanes::all(slots.back())) | Lanes::load(&slots[size_]);
        keys_[size_ / Lanes::width] = keys;
        size_ += Lanes::width;
        note(keys);
    }

    /// Moves on to the nearest slot not yet handed out, unless it is beyond `reach`.
    bool next(float reach) {
        const float last = key_;
        key_ = second_.atMost(after(last, first_)).least();
        if (key_ <= last) { // a lane has given both its keys, so look at the rest again
            first_ = second_ = Lanes::all(never);
            for (std::uint32_t i = 0; i < size_ / Lanes::width; ++i) note(after(last, keys_[i]));
            key_ = first_.least();
        }
        return key_ <= reach * reachSlack + 2 * tiny;
    }

    std::uint32_t slot() const { return std::bit_cast<std::uint32_t>(key_) % capacity; }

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

    void note(Lanes keys) {
        second_ = second_.atMost(keys.atLeast(first_));
        first_ = first_.atMost(keys);
    }

    Lanes first_ = Lanes::all(never); // the two least keys in each lane
    Lanes second_ = Lanes::all(never);
    Lanes* keys_;
    std::uint32_t size_ = 0;
    float key_ = 0.f;
};

} // namespace WITS_DETAIL_LANES

} // namespace wits::inline WITS_AXES::detail
