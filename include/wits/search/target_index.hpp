#pragma once

#include <wits/core/assert.hpp>
#include <wits/core/detail/compiled.hpp>
#include <wits/core/random.hpp>
#include <wits/search/detail/point_tree.hpp>
#include <wits/search/nearest.hpp>

namespace wits::inline WITS_AXES {

/// A copy of the targets, arranged so that a search looks at only a few of them. Hand it to any
/// search of nearest.hpp in place of the list. Any number of threads may search it at once.
class TargetIndex {
public:
    /// Takes this frame's targets, and ends the life of all earlier answers. It allocates only when
    /// given more targets than before.
    void rebuild(std::span<const Target> targets);

    /// Makes room for this many targets.
    void reserve(std::size_t count);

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
    static constexpr std::size_t fewestToSeparate = 32;
    static constexpr std::size_t fewestToPrefetch = 8192; // fewer stay in the cache
    static constexpr std::size_t samples = 32;

    /// Large teams are kept apart, so that a horde that looks for the player, or for another horde,
    /// need not wade through itself.
    struct Group {
        std::optional<Team> team; ///< none for the group of all the rest
        std::vector<detail::IndexedPoint> points;
        detail::PointTree tree;

        bool mayPass(const TargetFilter& filter) const {
            return !points.empty() && (!team || detail::isOfAllegiance(filter, *team));
        }
    };

    friend const Target* lookUpTarget(const TargetIndex& index, std::uint64_t id) {
        if (index.buckets_.empty()) return nullptr;
        for (auto i = index.buckets_[index.bucketOf(id)]; i != noTarget; i = index.chain_[i]) {
            const Target& target = index.targets_[i];
            if (target.id == id && detail::isSound(target)) return &target;
        }
        return nullptr;
    }

    friend void offerTargets(const TargetIndex& index, auto& collector) { index.search(collector); }

    void search(detail::NearestCollector<AnyTarget>& collector) const;
    void search(detail::NearestCollector<detail::ErasedPredicate>& collector) const;
    void search(detail::SeveralCollector<AnyTarget>& collector) const;
    void search(detail::SeveralCollector<detail::ErasedPredicate>& collector) const;

    template <class Visit>
    void search(detail::EveryCollector<Visit>& collector) const {
        searchGroups(collector);
    }

    void searchGroups(auto& collector) const {
        const TargetFilter& filter = collector.filter;
        if (filter.ownId) prefetchTarget(*filter.ownId);
        const bool isPlain = collector.looksOnlyAtTeamAndId();
        for (const Group& group : groups_) {
            if (!group.mayPass(filter)) continue;
            const bool teamPasses = group.team || filter.allegiance == Allegiance::any;
            group.tree.search(targets_.data(), collector, isPlain && teamPasses);
        }
    }

    static std::size_t bucketsFor(std::size_t count) { return count + 1; }

    std::size_t bucketOf(std::uint64_t id) const {
        const std::uint64_t hash = ((id ^ (id >> 32U)) * 0x9e3779b97f4a7c15U) >> 32U;
        return static_cast<std::size_t>((hash * buckets_.size()) >> 32U);
    }

    /// A searcher is usually the first that its own search comes upon.
    void prefetchTarget(std::uint64_t id) const {
        if (targets_.size() < fewestToPrefetch) return;
        const std::uint32_t first = buckets_[bucketOf(id)];
        detail::prefetchWhole(targets_[first == noTarget ? 0 : first]);
    }

    /// Backward, so that of two with one id the first is found, as in a list.
    void hashIds();

    /// A majority vote over a sample. A wrong guess costs only speed.
    std::optional<Team> commonestTeam(std::optional<Team> except) const;

    void arrangeByTeam();

    std::vector<Target> targets_;
    std::vector<std::uint32_t> buckets_; // the first target with each hash of the id
    std::vector<std::uint32_t> chain_;   // the next with the same hash
    std::array<Group, 3> groups_;
};

} // namespace wits::inline WITS_AXES

#ifndef WITS_COMPILED
#include <wits/search/detail/target_index_impl.hpp>
#endif
