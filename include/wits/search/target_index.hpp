#pragma once

#include <wits/core/assert.hpp>
#include <wits/search/detail/point_tree.hpp>
#include <wits/search/nearest.hpp>

namespace wits::inline WITS_AXES {

/// A copy of the targets, arranged so that a search looks at only a few of them. Hand it to any
/// search of nearest.hpp in place of the list. Any number of threads may search it at once.
class TargetIndex {
public:
    /// Takes this frame's targets, and ends the life of all earlier answers. It allocates only when
    /// given more targets than before.
    void rebuild(std::span<const Target> targets) {
        WITS_ASSERT(targets.size() < (1U << 30U), "wits: too many targets for a TargetIndex");
        if (targets.size() > points_.size()) reserve(targets.size() + targets.size() / 4);
        if (targets.data() == targets_.data()) targets_.resize(targets.size());
        else targets_.assign(targets.begin(), targets.end());
        hashIds();
        arrangeByTeam();
    }

    /// Makes room for this many targets.
    void reserve(std::size_t count) {
        if (count <= points_.size()) return;
        targets_.reserve(count);
        points_.resize(count);
        buckets_.reserve(bucketsFor(count));
        chain_.reserve(count);
        mainTeamPoints_.reserve(count);
        otherPoints_.reserve(count);
    }

    /// The targets as they were given.
    std::span<const Target> all() const { return targets_; }

    /// Short for `nearestTarget(index, ...)`.
    template <TargetPredicate Predicate = AnyTarget>
    const Target* nearest(const glm::vec3& position, const TargetFilter& filter = {},
                          const Predicate& predicate = {}) const {
        return nearestTarget(*this, position, filter, predicate);
    }

private:
    static constexpr std::uint32_t noTarget = ~0U;

    friend const Target* lookUpTarget(const TargetIndex& index, std::uint64_t id) {
        if (index.buckets_.empty()) return nullptr;
        for (auto i = index.buckets_[index.bucketOf(id)]; i != noTarget; i = index.chain_[i]) {
            const Target& target = index.targets_[i];
            if (target.id == id && detail::isSound(target)) return &target;
        }
        return nullptr;
    }

    template <class Collector>
    friend void offerTargets(const TargetIndex& index, Collector& collector) {
        const TargetFilter& filter = collector.filter;
        const bool isMember = filter.team == index.mainTeam_;
        if (filter.allegiance != (isMember ? Allegiance::hostile : Allegiance::friendly)) {
            index.mainTeamPoints_.search(index.targets_.data(), collector);
        }
        if (filter.allegiance != Allegiance::friendly || !isMember) {
            index.otherPoints_.search(index.targets_.data(), collector);
        }
    }

    static std::size_t bucketsFor(std::size_t count) { return count + 1; }

    std::size_t bucketOf(std::uint64_t id) const {
        const std::uint64_t hash = ((id ^ (id >> 32U)) * 0x9e3779b97f4a7c15U) >> 32U;
        return static_cast<std::size_t>((hash * buckets_.size()) >> 32U);
    }

    /// Backward, so that of two with one id the first is found, as in a list.
    void hashIds() {
        buckets_.assign(bucketsFor(targets_.size()), noTarget);
        chain_.resize(targets_.size());
        for (auto i = static_cast<std::uint32_t>(targets_.size()); i-- > 0;) {
            std::uint32_t& first = buckets_[bucketOf(targets_[i].id)];
            chain_[i] = first;
            first = i;
        }
    }

    /// A majority vote over a sample. A wrong guess costs only speed.
    Team commonestTeam() const {
        Team leader = 0;
        int lead = 0;
        for (std::size_t i = 0; i < targets_.size(); i += targets_.size() / 32 + 1) {
            if (lead == 0) leader = targets_[i].team;
            lead += targets_[i].team == leader ? 1 : -1;
        }
        return leader;
    }

    /// The largest team is kept apart, so that a horde looking for the player need not wade through
    /// itself. Its points fill the buffer from the front, and the others from the back.
    void arrangeByTeam() {
        const Team team = mainTeam_ = commonestTeam();
        const std::span points{points_.data(), targets_.size()};
        std::size_t members = 0;
        std::size_t others = points.size();
        std::uint32_t index = 0;
        for (const Target& target : targets_) {
            if (detail::isSound(target)) {
                const glm::vec3& at = target.position;
                points[target.team == team ? members++ : --others] = {{at.x, at.y, at.z}, index};
            }
            ++index;
        }
        mainTeamPoints_.build(points.first(members), targets_.data());
        otherPoints_.build(points.subspan(others), targets_.data());
    }

    std::vector<Target> targets_;
    std::vector<std::uint32_t> buckets_; // the first target with each hash of the id
    std::vector<std::uint32_t> chain_;   // the next with the same hash
    std::vector<detail::IndexedPoint> points_;
    Team mainTeam_ = 0;
    detail::PointTree mainTeamPoints_;
    detail::PointTree otherPoints_;
};

} // namespace wits::inline WITS_AXES
