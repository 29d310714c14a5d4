#pragma once

#include <wits/core/detail/function_view.hpp>
#include <wits/core/detail/hints.hpp>
#include <wits/search/detail/collectors.hpp>

namespace wits::inline WITS_AXES {

class TargetIndex;

/// What can be searched: a contiguous list of targets, or a TargetIndex. Both give the same
/// answers, and the pointers in those answers point into it.
template <class Targets>
concept TargetSource = detail::TargetList<Targets> || std::is_same_v<Targets, TargetIndex>;

namespace detail {

using ErasedPredicate = FunctionView<bool(const Target&)>;

/// An index is searched by code that is compiled once, whatever the predicate. That is asked about
/// so few targets that an indirect call costs next to nothing.
template <class Targets, class Predicate>
using PredicateFor = std::conditional_t<TargetList<Targets> || std::is_same_v<Predicate, AnyTarget>,
                                        Predicate, ErasedPredicate>;

} // namespace detail

/// The nearest target that passes, or null. Of two equally near, the lower id wins.
template <TargetSource Targets, TargetPredicate Predicate = AnyTarget>
inline const Target* nearestTarget(const Targets& targets, const glm::vec3& position,
                                   const TargetFilter& filter = {},
                                   const Predicate& predicate = {}) {
    using Test = detail::PredicateFor<Targets, Predicate>;
    const Test& test = predicate;
    detail::NearestCollector<Test> collector{{position, filter, test}};
    detail::collect(targets, collector);
    return collector.best;
}

/// Fills `found` with as many of the nearest as fit, by distance and then id, and returns the part
/// that it filled.
template <TargetSource Targets, TargetPredicate Predicate = AnyTarget>
WITS_DETAIL_NO_DANGLING std::span<const Target*>
nearestTargets(const Targets& targets, const glm::vec3& position, std::span<const Target*> found,
               const TargetFilter& filter = {}, const Predicate& predicate = {}) {
    using Test = detail::PredicateFor<Targets, Predicate>;
    const Test& test = predicate;
    detail::SeveralCollector<Test> collector{{position, filter, test}, found};
    if (!found.empty()) detail::collect(targets, collector);
    return found.first(collector.count);
}

/// Calls `visit(target)` for all that pass, such as all within a radius. A list and an index visit
/// in different orders, so for a sum that must give the same bits use `nearestTargets`.
template <TargetSource Targets, class Visit>
void forEachTarget(const Targets& targets, const glm::vec3& position, const TargetFilter& filter,
                   Visit&& visit) {
    const AnyTarget any;
    detail::EveryCollector<Visit> collector{{position, filter, any}, visit};
    detail::collect(targets, collector);
}

/// The target with this id, or null if it is gone, dead or holds NaN.
template <TargetSource Targets>
const Target* findTarget(const Targets& targets, std::uint64_t id) {
    if constexpr (detail::TargetList<Targets>) {
        for (const Target& target : std::span<const Target>(targets)) {
            if (target.id == id && detail::isSound(target)) return &target;
        }
        return nullptr;
    } else {
        return lookUpTarget(targets, id); // a friend of TargetIndex
    }
}

/// Like `nearestTarget`, without flicker: the current target is kept while it passes, unless
/// another is nearer than `switchRatio` times its distance.
template <TargetSource Targets, TargetPredicate Predicate = AnyTarget>
inline const Target* chooseTarget(const Targets& targets, const glm::vec3& position,
                                  std::optional<std::uint64_t> currentId, float switchRatio,
                                  const TargetFilter& filter = {},
                                  const Predicate& predicate = {}) {
    const Target* nearest = nearestTarget(targets, position, filter, predicate);
    if (nearest == nullptr || !currentId || nearest->id == *currentId) return nearest;
    const Target* current = findTarget(targets, *currentId);
    if (current == nullptr) return nearest;

    const detail::TargetQuery<Predicate> query{position, filter, predicate};
    const float square = query.squareTo(*current);
    const bool isOutdone = query.squareTo(*nearest) < square * squared(switchRatio);
    return !isOutdone && square <= query.reach && query.accepts(*current) ? current : nearest;
}

} // namespace wits::inline WITS_AXES
