#pragma once

#include <wits/search/target_filter.hpp>

#include <span>

// A list or an index offers a collector every target within its `reach`, a squared distance that
// shrinks as it fills. All judging is done here, so the order of the offers changes nothing.

namespace wits::inline WITS_AXES::detail {

template <class Predicate>
struct TargetQuery {
    glm::vec3 position;
    const TargetFilter& filter;
    const Predicate& predicate;
    float reach = squaredRange(filter, position);

    bool accepts(const Target& target) const {
        return passes(filter, position, target) && predicate(target);
    }
    bool looksOnlyAtTeamAndId() const {
        const TargetFilter none;
        return std::is_same_v<Predicate, AnyTarget> && filter.cone >= none.cone &&
               filter.minHeight <= none.minHeight && filter.maxHeight >= none.maxHeight;
    }
    float squareTo(const Target& target) const { return lengthSquared(target.position - position); }
};

template <class Predicate>
struct NearestCollector : TargetQuery<Predicate> {
    static constexpr bool wantsOne = true;
    const Target* best = nullptr;

    bool winsTie(const Target& target) const { return best == nullptr || target.id < best->id; }

    void take(const Target& target, float square) {
        best = &target;
        this->reach = square;
    }
};

template <class Predicate>
struct SeveralCollector : TargetQuery<Predicate> {
    static constexpr bool wantsOne = false;
    std::span<const Target*> found;
    std::size_t count = 0;

    bool winsTie(const Target& target) const {
        return count < found.size() || target.id < found.back()->id;
    }

    void take(const Target& target, float square) {
        std::size_t slot = count < found.size() ? count++ : count - 1;
        for (; slot > 0 && comesBefore(target, square, *found[slot - 1]); --slot) {
            found[slot] = found[slot - 1];
        }
        found[slot] = &target;
        if (count == found.size()) this->reach = this->squareTo(*found.back());
    }

    bool comesBefore(const Target& target, float square, const Target& other) const {
        const float otherSquare = this->squareTo(other);
        return square < otherSquare || (square == otherSquare && target.id < other.id);
    }
};

template <class Visit>
struct EveryCollector : TargetQuery<AnyTarget> {
    static constexpr bool wantsOne = false;
    Visit& visit;

    static bool winsTie(const Target& /*target*/) { return true; }
    void take(const Target& target, float /*square*/) { visit(target); }
};

/// False if the target was beaten on distance and id alone.
template <class Collector>
inline bool offerTarget(Collector& collector, const Target& target, float square) {
    if (square > collector.reach) return false;
    if (square == collector.reach && !collector.winsTie(target)) return false;
    if (collector.accepts(target)) collector.take(target, square);
    return true;
}

template <class Targets>
concept TargetList = std::is_convertible_v<const Targets&, std::span<const Target>>;

template <class Targets, class Collector>
inline void collect(const Targets& targets, Collector& collector) {
    if (collector.reach < 0.f) return;
    if constexpr (TargetList<Targets>) {
        for (const Target& target : std::span<const Target>(targets)) {
            const float square = collector.squareTo(target);
            if (square <= collector.reach && isSound(target))
                offerTarget(collector, target, square);
        }
    } else {
        offerTargets(targets, collector); // a friend of TargetIndex
    }
}

} // namespace wits::inline WITS_AXES::detail
