#pragma once

#include <wits/core/detail/hints.hpp>
#include <wits/nav/detail/mesh_data.hpp>
#include <wits/nav/detail/walk.hpp>

#include <utility>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// The place from which to walk from a pivot to `to`, which it sees. That is `usual`, unless the
/// fan winds over itself, so that the polygon must be picked by which floor leads there.
inline Place departure(const Surface& surface, const Access& access, const Pivot& pivot,
                       const Place& usual, const Place& to) {
    if (!pivot.fan.isWide()) return usual;
    const Index polygon = polygonToward(surface, access, pivot.edge, to);
    return polygon == none ? usual : Place{pivot.at, polygon};
}

/// Whether a walker may take a link from the pivot at one of its ends, and step off at the other.
/// A `backward` search takes one-way links against their direction.
inline bool mayTakeLink(const MeshData& mesh, const Access& access, Index end, bool backward) {
    const PlacedLink& link = mesh.placedLinks[mesh.pivots.linkOf(end)];
    const Index other = mesh.pivots.otherEnd(end);
    if (!link.twoWay && (other < end) != backward) return false;
    return access.allowsLink(link.terrain) &&
           access.allows(mesh.surface.terrainAt(placeOf(mesh.surface, mesh.pivots.all[other])));
}

/// What the steps of one query share.
struct Query {
    const MeshData& mesh;
    const Access& access;
    ScanSpace& space;
    Scope scope;

    auto scan(const Horizon& horizon, auto visit) const {
        return Scan(mesh.surface, mesh.pivots, access, scope, horizon, space, visit);
    }

    Place placeOf(Index pivot) const { return nav::placeOf(mesh.surface, mesh.pivots.all[pivot]); }

    Place departure(Index from, Index to) const {
        return nav::departure(mesh.surface, access, mesh.pivots.all[from], placeOf(from),
                              placeOf(to));
    }

    /// Whether doors and areas let the walker follow a line. `from()` gives its start, and is
    /// called only if the line must be walked to find its doors. One that was just `scanned` is
    /// known to cross no shut door.
    bool allows(const Sightline& line, auto&& from, bool scanned) const {
        const Pivot& to = mesh.pivots.all[line.to];
        if (!access.allows(line.terrain)) return false;
        if (to.conditional && !isActive(mesh.surface, access, to)) return false;
        return scanned || !access.mayHideDoors(line.terrain) ||
               walk(mesh.surface, access, from(), to.at).wall == none;
    }

    /// The length of the link from one of its ends, or `endless` if the walker may not take it.
    double costOfLink(Index end, bool backward) const {
        if (!mayTakeLink(mesh, access, end, backward)) return endless;
        return mesh.placedLinks[mesh.pivots.linkOf(end)].length;
    }

    /// Calls `visit(line, cost)` for each pivot that a path from a place can go to first. Returns
    /// whether the horizon hid anything.
    bool forEachFirstLeg(const Place& from, const Horizon& horizon, auto&& visit) const {
        auto look = scan(horizon, [&](const Sightline& line) {
            const auto start = [&] { return from; };
            if (!access.isInDoubt(line.terrain) || allows(line, start, true))
                visit(line, static_cast<double>(line.length));
        });
        look.from(from);
        return look.wasClipped();
    }
};

/// Calls `visit(line)` for the stored lines that leave at or below the bearing `below`, or at or
/// above `above`. The lines are sorted by bearing, so it reads inward from both ends.
inline void forStored(std::span<const Sightline> lines, Bearing below, Bearing above, auto& visit) {
    const Sightline* low = lines.data();
    const Sightline* high = low + lines.size();
    for (; low != high && low->leaves <= below; ++low) visit(*low);
    for (; low != high && high[-1].leaves >= above; --high) visit(high[-1]);
}

/// Like `forStored`, for a mesh that stores no lines: it scans for them.
inline void forScanned(const Query& query, Index index, const Horizon& horizon, Bearing below,
                       Bearing above, auto& visit) {
    const Pivot& pivot = query.mesh.pivots.all[index];
    auto scan = query.scan(horizon, [&](const Sightline& line) { visit(line); });
    if (query.mesh.pivots.isLinkEnd(index)) return scan.from(query.placeOf(index));
    if (below >= pivot.fan.from) scan.from(pivot, pivot.fan.from, below);
    if (above <= pivot.fan.to) scan.from(pivot, above, pivot.fan.to);
}

/// The best way known to a pivot.
struct Label {
    double cost = 0.0;
    Index parent = none;
    std::uint32_t search = 0; ///< the search that wrote this label; older labels count as empty
    float estimate = 0.f;     ///< of the rest of the way
    Bearing bearing = 0;      ///< toward the parent, or `overLink` if it came by a link

    static constexpr Bearing overLink = -1;
    bool byLink() const { return bearing == overLink; }
};

/// A* over the visibility graph, which its owner advances one pivot at a time. From each pivot it
/// follows only the lines that keep the path taut. The owner passes a `guide` with four functions:
///
/// - `estimate(pivot)`: a lower bound on the rest of the way. With 0, this is Dijkstra's algorithm.
/// - `reached(pivot, cost)`: is told of each better way to a pivot.
/// - `bound()`: ways that cannot cost less than this are not followed.
/// - `horizon(from, cost)`: how far a scan from this point need look.
class Search {
public:
    explicit Search(std::size_t pivotCount = 0) : labels_(pivotCount), heap_(pivotCount) {}

    /// Begins a new search with the pivots that `source` sees. Returns whether the horizon hid
    /// anything.
    bool start(const Query& query, const Place& source, const Horizon& horizon, bool backward,
               auto& guide) {
        if (++search_ == 0) {
            std::fill(labels_.begin(), labels_.end(), Label{});
            search_ = 1;
        }
        heap_.clear();
        backward_ = backward;
        const bool clipped =
            query.forEachFirstLeg(source, horizon, [&](const Sightline& line, double cost) {
                offerIf(true, {cost, line.to, line.arrives}, none, guide);
            });
        takeOffers(none, guide);
        return clipped;
    }

    /// Every way that is still to be found costs at least this.
    double frontier() const { return heap_.empty() ? endless : heap_.lowest(); }

    /// Goes on from the most promising pivot, and returns it.
    Index step(const Query& query, auto& guide) {
        const bool isStored = query.mesh.report.storesVisibility;
        if (isStored) prefetchEnds(query.mesh.sightlines[heap_.top()]);
        const Index index = heap_.pop();
        if (isStored && !heap_.empty()) prefetchEnds(query.mesh.sightlines[heap_.top()]);
        const Label label = labels_[index];
        const auto follow = [&](const Sightline& line) {
            const double cost = label.cost + static_cast<double>(line.length);
            bool promising = both(query.scope.hasPivot(line.to), improves(line.to, cost));
            if (both(promising, query.access.isInDoubt(line.terrain)))
                promising = isOfUse(query, index, line, guide);
            offerIf(promising, {cost, line.to, line.arrives}, index, guide);
        };
        const bool isLinkEnd = query.mesh.pivots.isLinkEnd(index);
        if (isLinkEnd) takeLink(query, index, guide);
        // A shortest path is taut: it leaves a pivot at least a half circle from where it came in.
        const Bearing below = isLinkEnd ? 0xffff : label.bearing - tautTurn;
        const Bearing above = isLinkEnd ? 0x10000 : label.bearing + tautTurn;
        if (isStored) forStored(query.mesh.sightlines[index], below, above, follow);
        else
            forScanned(query, index, guide.horizon(query.placeOf(index).at, label.cost), below,
                       above, follow);
        takeOffers(index, guide);
        return index;
    }

    bool hasReached(Index pivot) const { return labels_[pivot].search == search_; }
    const Label& operator[](Index pivot) const { return labels_[pivot]; }

private:
    /// A way to a pivot that may be better than the one known.
    struct Offer {
        double cost = 0.0;
        Index pivot = none;
        Bearing bearing = 0;
    };

    static constexpr std::size_t batch = 32;

    /// Whether a line through doors or areas is both short enough and open to the walker. The
    /// length is tested first, as that is quicker.
    bool isOfUse(const Query& query, Index from, const Sightline& line, auto& guide) const {
        const double least =
            static_cast<double>(line.length) + static_cast<double>(guide.estimate(line.to));
        if (labels_[from].cost + least >= guide.bound()) return false;
        const auto departure = [&] { return query.departure(from, line.to); };
        return query.allows(line, departure, !query.mesh.report.storesVisibility);
    }

    static void prefetchEnds(std::span<const Sightline> lines) {
        if (lines.empty()) return;
        prefetch(&lines.front());
        prefetch(&lines.back());
    }

    void takeLink(const Query& query, Index end, auto& guide) {
        const double cost = query.costOfLink(end, backward_);
        offerIf(cost != endless,
                {labels_[end].cost + cost, query.mesh.pivots.otherEnd(end), Label::overLink}, end,
                guide);
    }

    bool improves(Index pivot, double cost) const {
        return either(!hasReached(pivot), cost < labels_[pivot].cost);
    }

    /// Adds an offer to the batch if it is wanted, without a branch on that.
    void offerIf(bool wanted, const Offer& offer, Index parent, auto& guide) {
        offers_[offerCount_] = offer;
        offerCount_ += Index{wanted};
        if (offerCount_ == batch) takeOffers(parent, guide);
    }

    /// Relaxes the batch of offers. Estimates have a loop of their own, so that their cache misses
    /// overlap.
    void takeOffers(Index parent, auto& guide) {
        const Index count = std::exchange(offerCount_, 0);
        std::array<float, batch> estimates;
        for (Index i = 0; i < count; ++i) estimates[i] = guide.estimate(offers_[i].pivot);
        for (Index i = 0; i < count; ++i) {
            const auto [cost, pivot, bearing] = offers_[i];
            if (!improves(pivot, cost)) continue;
            labels_[pivot] = {cost, parent, search_, estimates[i], bearing};
            guide.reached(pivot, cost);
            const double total = cost + static_cast<double>(estimates[i]);
            if (total < guide.bound()) heap_.offer(pivot, total);
        }
    }

    std::vector<Label> labels_;
    IndexHeap heap_;
    std::array<Offer, batch> offers_{};
    Index offerCount_ = 0;
    std::uint32_t search_ = 0;
    bool backward_ = false;
};

/// The straight legs between one end of a path and the pivots that it sees.
class EndLegs {
public:
    explicit EndLegs(std::size_t pivotCount = 0) : legs_(pivotCount) {}

    void clear() {
        if (++round_ != 0) return;
        std::fill(legs_.begin(), legs_.end(), Leg{});
        round_ = 1;
    }

    /// Keeps a leg. False if one to this pivot is known that costs no more.
    bool add(Index pivot, double cost) {
        if (has(pivot) && costOf(pivot) <= cost) return false;
        legs_[pivot] = {round_, static_cast<float>(cost)};
        return true;
    }

    bool has(Index pivot) const { return legs_[pivot].round == round_; }
    double costOf(Index pivot) const { return static_cast<double>(legs_[pivot].cost); }

private:
    struct Leg {
        std::uint32_t round = 0; ///< `round_` when it was added; older legs count as absent
        float cost = 0.f;
    };

    std::vector<Leg> legs_;
    std::uint32_t round_ = 1;
};

/// One bend of a finished path.
struct Stop {
    Place place{};
    Index pivot = none; ///< none if the mesh has no pivot there
    bool startsLink = false;
};

/// The pivots of a path, from its start.
class Stops {
public:
    explicit Stops(std::size_t pivotCount = 0) : stops_(pivotCount) {}

    void clear() { size_ = 0; }

    /// Follows a search's parents from `pivot` back to its source.
    void trace(const Query& query, const Search& search, Index pivot, bool backward) {
        bool linkFollows = false;
        for (size_ = 0; pivot != none && size_ < stops_.size(); pivot = search[pivot].parent) {
            stops_[size_++] = {query.placeOf(pivot), pivot,
                               backward ? search[pivot].byLink() : linkFollows};
            linkFollows = search[pivot].byLink();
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
