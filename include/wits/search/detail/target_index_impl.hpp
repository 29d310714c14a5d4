#pragma once

#include <wits/core/detail/hints.hpp>
#include <wits/search/target_index.hpp>

namespace wits::inline WITS_AXES {

WITS_DETAIL_ONCE void TargetIndex::rebuild(std::span<const Target> targets) {
    WITS_ASSERT(targets.size() < (1U << detail::TargetLink::indexBits),
                "wits: too many targets for a TargetIndex");
    if (targets.size() > chain_.capacity()) reserve(targets.size() + targets.size() / 4);
    if (targets.data() == targets_.data()) targets_.resize(targets.size());
    else targets_.assign(targets.begin(), targets.end());
    hashIds();
    arrangeByTeam();
}

WITS_DETAIL_ONCE void TargetIndex::reserve(std::size_t count) {
    targets_.reserve(count);
    buckets_.reserve(bucketsFor(count));
    chain_.reserve(count);
    for (Group& group : groups_) {
        group.points.reserve(count);
        group.tree.reserve(count);
    }
}

WITS_DETAIL_ONCE void TargetIndex::hashIds() {
    buckets_.assign(bucketsFor(targets_.size()), noTarget);
    chain_.resize(targets_.size());
    for (auto i = static_cast<std::uint32_t>(targets_.size()); i-- > 0;) {
        std::uint32_t& first = buckets_[bucketOf(targets_[i].id)];
        chain_[i] = first;
        first = i;
    }
}

WITS_DETAIL_ONCE std::optional<Team> TargetIndex::commonestTeam(std::optional<Team> except) const {
    if (targets_.size() < fewestToSeparate) return std::nullopt;
    std::optional<Team> leader;
    int lead = 0;
    Random random;
    for (std::size_t i = 0; i < samples; ++i) {
        const Team team = targets_[random.below(static_cast<std::uint32_t>(targets_.size()))].team;
        if (team == except) continue;
        if (lead == 0) leader = team;
        lead += team == leader ? 1 : -1;
    }
    return leader;
}

WITS_DETAIL_ONCE void TargetIndex::arrangeByTeam() {
    const std::optional<Team> first = groups_[0].team = commonestTeam(std::nullopt);
    const std::optional<Team> second = groups_[1].team = commonestTeam(first);
    for (Group& group : groups_) group.points.clear();
    std::uint32_t index = 0;
    for (const Target& target : targets_) {
        const glm::vec3& at = target.position;
        Group& group = groups_[target.team == first ? 0 : target.team == second ? 1 : 2];
        if (detail::isSound(target))
            group.points.push_back({{at.x, at.y, at.z}, {index, target.id}});
        ++index;
    }
    for (Group& group : groups_) group.tree.build(group.points, targets_.data());
}

WITS_DETAIL_APART WITS_DETAIL_ONCE void
TargetIndex::search(detail::NearestCollector<AnyTarget>& collector) const {
    searchGroups(collector);
}

WITS_DETAIL_APART WITS_DETAIL_ONCE void
TargetIndex::search(detail::NearestCollector<detail::ErasedPredicate>& collector) const {
    searchGroups(collector);
}

WITS_DETAIL_APART WITS_DETAIL_ONCE void
TargetIndex::search(detail::SeveralCollector<AnyTarget>& collector) const {
    searchGroups(collector);
}

WITS_DETAIL_APART WITS_DETAIL_ONCE void
TargetIndex::search(detail::SeveralCollector<detail::ErasedPredicate>& collector) const {
    searchGroups(collector);
}

} // namespace wits::inline WITS_AXES
