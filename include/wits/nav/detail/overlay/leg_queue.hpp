#pragma once

#include <wits/nav/detail/point.hpp>

#include <array>
#include <bit>
#include <utility>
#include <vector>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// A straight way from one node of a search to another, not yet tested against blockers.
struct Leg {
    double cost = 0.0; ///< from the source, by way of it
    Index from = none;
    Index to = none;
    Bearing arrives = 0;    ///< at a pivot, the bearing back along it
    bool needsWalk = false; ///< whether it must still be tested against walls too
};

/// A bucket queue of legs, lowest first, that never grows. Legs of one bucket come out in no useful
/// order, which only means that some are tested sooner than they need be. Buckets widen with their
/// distance from the least priority, as the steps between floats do.
class LegQueue {
public:
    explicit LegQueue(std::size_t capacity = 0) : entries_(capacity) {}

    void clear() {
        size_ = used_ = 0;
        free_ = none;
    }

    /// Lays the buckets out for priorities from about `least` on. The narrowest is `grain` / 32
    /// wide. Call it after `clear`, and again at will.
    void focus(double least, double grain) {
        grain_ = grain;
        origin_ = least - grain;
        heads_.fill(none);
        first_ = bucketCount;
        for (Index slot = 0; slot < used_; ++slot) {
            if (entries_[slot].leg.to != none) file(slot);
        }
    }

    /// The exact lowest priority, or 0 if it is empty.
    double leastPriority() const {
        if (size_ == 0) return 0.0;
        double least = endless;
        for (Index slot = heads_[first_]; slot != none; slot = entries_[slot].next)
            least = lesser(least, entries_[slot].priority);
        return least;
    }

    bool isFull() const { return size_ == entries_.size(); }

    /// A lower bound on all priorities: where the first bucket in use begins.
    double lowest() const { return size_ == 0 ? endless : floorOf(first_); }

    void push(const Leg& leg, double priority) {
        const Index slot = free_ != none ? std::exchange(free_, entries_[free_].next) : used_++;
        entries_[slot] = {leg, priority};
        if (size_++ == 0) first_ = bucketCount;
        file(slot);
    }

    Leg pop() {
        const Leg leg = take(first_);
        while (size_ != 0 && heads_[first_] == none) ++first_;
        return leg;
    }

    /// Drops about the worse half of the legs, and returns the priority at which it cut. If that
    /// cut would drop them all, or would not be above `floor`, it drops nothing and returns
    /// `endless`.
    double dropWorse(double floor) {
        if (size_ == 0) return endless;
        Index cut = first_;
        for (Index count = 0;; ++cut) {
            for (Index slot = heads_[cut]; slot != none; slot = entries_[slot].next) ++count;
            if (count > size_ / 2) break;
        }
        if (cut == first_ || floorOf(cut) <= floor) return endless;
        for (Index bucket = cut; bucket < bucketCount; ++bucket) {
            while (heads_[bucket] != none) take(bucket);
        }
        return floorOf(cut);
    }

private:
    static constexpr Index bucketCount = 1024;
    static constexpr unsigned shift = 18; ///< leaves five bits of a float's fraction
    static constexpr Index bitsOfOne = 0x3f800000;

    struct Entry {
        Leg leg{}; ///< its `to` is none if the entry is free
        double priority = 0.0;
        Index next = none; ///< in its bucket, or among the free
    };

    Index bucketOf(double priority) const {
        const auto grains = static_cast<float>(clamped((priority - origin_) / grain_, 1.0, 1e10));
        return lesser((std::bit_cast<Index>(grains) - bitsOfOne) >> shift, bucketCount - 1);
    }

    double floorOf(Index bucket) const {
        const auto grains = std::bit_cast<float>(bitsOfOne + (bucket << shift));
        return bucket == 0 ? 0.0 : origin_ + static_cast<double>(grains) * grain_;
    }

    void file(Index slot) {
        const Index bucket = bucketOf(entries_[slot].priority);
        entries_[slot].next = std::exchange(heads_[bucket], slot);
        first_ = lesser(first_, bucket);
    }

    Leg take(Index bucket) {
        Entry& entry = entries_[heads_[bucket]];
        const Index after = std::exchange(entry.next, free_);
        free_ = std::exchange(heads_[bucket], after);
        --size_;
        return std::exchange(entry.leg, {});
    }

    std::vector<Entry> entries_;
    std::array<Index, bucketCount> heads_{};
    double origin_ = 0.0;
    double grain_ = 1.0;
    Index first_ = 0; ///< the lowest bucket in use
    Index free_ = none;
    Index size_ = 0;
    Index used_ = 0;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
