#pragma once

#include <wits/nav/detail/mesh_data.hpp>
#include <wits/nav/detail/walk.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// What the steps of one query share.
struct Query {
    const MeshData& mesh;
    const Access& access;
    std::span<Cone> cones;

    auto scan(auto visit) const { return Scan(mesh.surface, mesh.pivots, access, cones, visit); }

    Place placeOf(Index pivot) const { return nav::placeOf(mesh.surface, mesh.pivots.all[pivot]); }

    /// The cost of following a line, or `endless` if the walker may not.
    double costOf(const Sightline& line, const Place& from) const {
        const Pivot& to = mesh.pivots.all[line.to];
        if (!access.allows(line.terrain)) return endless;
        if (to.conditional && !isActive(mesh.surface, access, to)) return endless;
        if (!access.needsWalk(line.terrain)) return static_cast<double>(line.length);
        const PricedWalk priced = priceWalk(mesh.surface, access, from, to.at);
        return priced.end.wall == none ? greater(priced.cost, static_cast<double>(line.length))
                                       : endless;
    }

    /// Calls `visit(line, cost)` for each pivot that a path from a place can go to first.
    void forEachFirstLeg(const Place& from, auto&& visit) const {
        scan([&](const Sightline& line) {
            const double cost = access.isInDoubt(line.terrain) ? costOf(line, from)
                                                               : static_cast<double>(line.length);
            if (cost != endless) visit(line, cost);
        }).from(from);
    }
};

/// The best way known to a pivot.
struct Label {
    double cost = 0.0;
    Index parent = none;
    std::uint32_t search = 0;  ///< which one it belongs to, so that none has to clear them
    float estimate = 0.f;      ///< of the rest of the way
    std::uint16_t bearing = 0; ///< toward the parent
    bool byLink = false;
};

/// A best-first search over pivots that its owner advances step by step. The owner's `guide` gives
/// `estimate(pivot)`, hears of `reached(pivot, cost)`, and sets a `bound()` on what is worth
/// keeping.
class Search {
public:
    explicit Search(std::size_t pivotCount = 0) : labels_(pivotCount), heap_(pivotCount) {}

    /// A `backward` search takes one-way links against their direction.
    void start(const Query& query, const Place& source, bool backward, auto& guide) {
        if (++search_ == 0) {
            std::fill(labels_.begin(), labels_.end(), Label{});
            search_ = 1;
        }
        heap_.clear();
        backward_ = backward;
        query.forEachFirstLeg(source, [&](const Sightline& line, double cost) {
            if (improves(line.to, cost))
                relabel(line.to, {.cost = cost, .bearing = line.arrives}, guide);
        });
    }

    /// No way not yet found costs less than this.
    double frontier() const { return heap_.empty() ? endless : heap_.lowest(); }

    /// Goes on from the most promising pivot, and returns it.
    Index step(const Query& query, auto& guide) {
        const Index index = heap_.pop();
        const Label label = labels_[index];
        const auto follow = [&](const Sightline& line) {
            double cost = label.cost + static_cast<double>(line.length);
            if (!improves(line.to, cost)) return;
            if (query.access.isInDoubt(line.terrain)) {
                cost = label.cost + query.costOf(line, query.placeOf(index));
                if (cost >= endless || !improves(line.to, cost)) return;
            }
            relabel(line.to, {.cost = cost, .parent = index, .bearing = line.arrives}, guide);
        };
        const bool isLinkEnd = query.mesh.pivots.isLinkEnd(index);
        if (isLinkEnd) takeLink(query, index, guide);
        // On even ground a shortest path is taut: it leaves a pivot at least a half circle from
        // where it came in.
        const bool anyWay = isLinkEnd || query.access.hasUnevenCosts();
        const Bearing below = anyWay ? 0xffff : label.bearing - tautTurn;
        const Bearing above = anyWay ? 0x10000 : label.bearing + tautTurn;
        if (query.mesh.report.storesVisibility)
            forStored(query.mesh.sightlines[index], below, above, follow);
        else forScanned(query, index, below, above, follow);
        return index;
    }

    bool hasReached(Index pivot) const { return labels_[pivot].search == search_; }
    const Label& operator[](Index pivot) const { return labels_[pivot]; }

private:
    static void forStored(std::span<const Sightline> lines, Bearing below, Bearing above,
                          auto& visit) {
        const Sightline* low = lines.data();
        const Sightline* high = low + lines.size();
        for (; low != high && low->leaves <= below; ++low) visit(*low);
        for (; low != high && high[-1].leaves >= above; --high) visit(high[-1]);
    }

    static void forScanned(const Query& query, Index index, Bearing below, Bearing above,
                           auto& visit) {
        const Pivot& pivot = query.mesh.pivots.all[index];
        auto scan = query.scan([&](const Sightline& line) { visit(line); });
        if (query.mesh.pivots.isLinkEnd(index)) return scan.from(query.placeOf(index));
        if (below >= pivot.from) scan.from(pivot, pivot.from, below);
        if (above <= pivot.to) scan.from(pivot, above, pivot.to);
    }

    void takeLink(const Query& query, Index end, auto& guide) {
        const Pivots& pivots = query.mesh.pivots;
        const PlacedLink& link = query.mesh.placedLinks[pivots.linkOf(end)];
        const Index other = pivots.otherEnd(end);
        if (!link.twoWay && (other < end) != backward_) return;
        if (!query.access.allowsLink(link.terrain)) return;
        if (!query.access.allows(query.mesh.surface.terrainAt(query.placeOf(other)))) return;
        const double cost = labels_[end].cost + link.length * query.access.costOf(link.terrain);
        if (improves(other, cost))
            relabel(other, {.cost = cost, .parent = end, .byLink = true}, guide);
    }

    bool improves(Index pivot, double cost) const {
        return !hasReached(pivot) || cost < labels_[pivot].cost;
    }

    void relabel(Index pivot, Label label, auto& guide) {
        label.estimate = hasReached(pivot) ? labels_[pivot].estimate : guide.estimate(pivot);
        label.search = search_;
        labels_[pivot] = label;
        guide.reached(pivot, label.cost);
        const double total = label.cost + static_cast<double>(label.estimate);
        if (total < guide.bound()) heap_.offer(pivot, total);
    }

    std::vector<Label> labels_;
    IndexHeap heap_;
    std::uint32_t search_ = 0;
    bool backward_ = false;
};

/// One pivot of a finished path.
struct Stop {
    Index pivot = none;
    bool startsLink = false;
};

/// The pivots of a path, from its start.
class Stops {
public:
    explicit Stops(std::size_t pivotCount = 0) : stops_(pivotCount) {}

    void clear() { size_ = 0; }

    /// Follows a search's parents from `pivot` back to its source.
    void trace(const Search& search, Index pivot, bool backward) {
        bool linkFollows = false;
        for (size_ = 0; pivot != none && size_ < stops_.size(); pivot = search[pivot].parent) {
            stops_[size_++] = {pivot, backward ? search[pivot].byLink : linkFollows};
            linkFollows = search[pivot].byLink;
        }
        if (!backward) std::reverse(stops_.data(), stops_.data() + size_);
    }

    std::span<const Stop> all() const { return {stops_.data(), size_}; }

private:
    std::vector<Stop> stops_;
    std::size_t size_ = 0;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
