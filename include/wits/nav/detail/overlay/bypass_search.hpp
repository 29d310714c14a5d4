#pragma once

#include <wits/nav/detail/overlay/bypass_query.hpp>
#include <wits/nav/detail/overlay/leg_queue.hpp>
#include <wits/nav/detail/overlay/taut_cone.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// A* over a visibility graph of the mesh's pivots and the corners of blockers, which is built only
/// as far as the search needs it. It is lazy in three ways.
///
/// A leg is tested against blockers only when it is the most promising, as in Lazy Weighted A*.
///
/// A blocker is "met", and its corners join the search, only when it has stopped a leg; then every
/// node expanded so far offers its tangents to them. The result is still exact: it is the shortest
/// path among the blockers that were met, and it passes through none of the others.
///
/// Legs that seem far worse than the best are put off: they are not kept, but offered again if the
/// search ever gets that far. So the queue has a fixed size.
///
/// Nodes are numbered: the pivots, the source, and then corners in the order that they are met.
class BypassSearch {
public:
    /// What a search heads for, and what it leaves out.
    struct Aim {
        std::optional<PathEnd> goal{}; ///< without one, it spreads evenly
        double least = 0.0;            ///< a lower bound on the cost; 0 if none is known
        double bound = endless;        ///< on the cost of the ways worth finding
        bool backward = false;         ///< whether one-way links are taken against their direction
    };

    BypassSearch() = default;

    /// With no queue, legs are tested at once.
    BypassSearch(Index pivotCount, Index slotCount, Index bendCount, Index queueSize)
        : nodes_(pivotCount + 1 + bendCount), views_(nodes_.size()), bends_(bendCount),
          metSlots_(slotCount), met_(slotCount), heap_(nodes_.size()), legs_(queueSize),
          source_(pivotCount) {}

    Index source() const { return source_; }
    Index endOfNodes() const { return source_ + 1 + bendCount_; }
    bool isPivot(Index node) const { return node < source_; }
    bool isExpanded(Index node) const { return isReached(node) && nodes_[node].view != none; }
    double costOf(Index node) const { return nodes_[node].cost; }
    float estimateOf(Index node) const { return nodes_[node].estimate; }

    /// Every way that is still to be found costs at least this.
    double frontier() const {
        if (introduced_ < metSlots_.size()) return 0.0;
        return lesser(lesser(legs_.lowest(), nextNode()), putOff_);
    }

    void start(const BypassQuery& ask, const Place& source, const Aim& aim) {
        aim_ = aim;
        if (++search_ == 0) std::fill(nodes_.begin(), nodes_.end(), Node{});
        search_ = greater(search_, 1U);
        putOff_ = endless;
        offeredUpTo_ = 0.0;
        isStuffed_ = false;
        metSlots_.clear();
        heap_.clear();
        viewCount_ = bendCount_ = introduced_ = 0;
        nodes_[source_] = {.cost = 0.0, .search = search_};
        heap_.offer(source_, 0.0);
        origin_ = source;
        legs_.clear();
        expect(ask, aim.least, 1.02);
        leaveSource(ask);
        // With no lower bound given, the best first leg gives one. Being looser, it gets more room.
        if (aim.least == 0.0) expect(ask, legs_.leastPriority(), 1.04);
    }

    /// Brings a blocker's corners into the search, unless they are in it.
    void meet(const BypassQuery& ask, Index slot) {
        if (!metSlots_.add(slot)) return;
        const Footprint& print = ask.prints[slot];
        const Index first = endOfNodes();
        double nearest = endless;
        for (Index i = 0; i < print.bends.size(); ++i) {
            // A covered corner stays until its cover has been met, which a leg to it brings about.
            const Index cover = ask.prints.covering(print.bends[i].place);
            if (cover != none && metSlots_.contains(cover)) continue;
            bends_[bendCount_++] = {print.bends[i], slot, i};
            const Index node = endOfNodes() - 1;
            nearest = lesser(nearest, totalAt(ask, node, 0.0));
        }
        met_[metSlots_.size() - 1] = {print.centre, print.radius, nearest, first, endOfNodes()};
    }

    /// Does the next piece of work. Returns the node that it expanded, or none.
    Index step(const BypassQuery& ask) {
        if (introduced_ < metSlots_.size()) {
            const Met met = met_[introduced_++];
            for (const View& view : std::span(views_).first(viewCount_)) {
                if (view.faces(met)) offerTangents(ask, view, met);
            }
            return none;
        }
        if (putOff_ < lesser(legs_.lowest(), nextNode())) {
            offerAgain(ask);
            return none;
        }
        if (legs_.lowest() < nextNode()) {
            test(ask, legs_.pop());
            return none;
        }
        const Index node = heap_.pop();
        expand(ask, node);
        return node;
    }

    /// The cost of a path that goes straight on from an expanded node to an end, if it is taut,
    /// clear and costs at most `most`; otherwise `endless`. A pivot must be one that the end sees.
    double costOnTo(const BypassQuery& ask, Index node, const PathEnd& end, double most) {
        const View& view = views_[nodes_[node].view];
        if (!view.onward.reaches(end.place.at - view.at)) return endless;
        const double length = distance(view.at, end.place.at);
        if (costOf(node) + length > most) return endless;
        if (!isPivot(node) && end.hasRanges && isHidden(ask, node, end.ranges, length))
            return endless;
        const auto placeThere = [&] { return end.place; };
        return isClear(ask, node, end.place.at, placeThere, !isPivot(node)) ? costOf(node) + length
                                                                            : endless;
    }

    Place placeOf(const BypassQuery& ask, Index node) const {
        return isPivot(node) ? ask.query.placeOf(node) : storedPlaceOf(node);
    }

    /// Writes the stops between the source and a node, in the order that a walker meets them.
    std::span<const Stop> trace(const BypassQuery& ask, Index node, std::span<Stop> stops) const {
        std::size_t count = 0;
        for (bool linkFollows = false; node != source_; node = nodes_[node].parent) {
            const bool byLink = nodes_[node].arrives == Label::overLink;
            stops[count++] = {placeOf(ask, node), isPivot(node) ? node : none,
                              aim_.backward ? byLink : linkFollows};
            linkFollows = byLink;
        }
        if (!aim_.backward) std::reverse(stops.data(), stops.data() + count);
        return stops.first(count);
    }

private:
    /// The best way known, of those that have been tested.
    struct Node {
        double cost = endless;
        Index parent = none;
        Index view = none;    ///< once it has been expanded
        float estimate = 0.f; ///< of the rest of the way
        Bearing arrives = 0;
        std::uint32_t search = 0; ///< the search that wrote this; older nodes count as empty
    };

    /// A blocker that has been met, and the nodes of its corners.
    struct Met {
        Point centre{};
        double radius = 0.0;
        double estimate = 0.0; ///< the least of its corners'
        Index firstNode = 0;
        Index endNode = 0;
    };

    /// Where a path can go on to from an expanded node.
    struct View {
        Point at{};
        TautCone onward{};
        double cost = 0.0;
        Index node = none;

        bool faces(const Met& met) const { return onward.reaches(met.centre - at, met.radius); }
    };

    /// A corner that is in the search, and where to find the rest of its Bend.
    struct BendId : Tip {
        Index slot = none;
        Index index = 0;
    };

    const Bend& bendOf(const BypassQuery& ask, Index node) const {
        const BendId& id = bends_[node - source_ - 1];
        return ask.prints[id.slot].bends[id.index];
    }

    /// For the source or a blocker's corner.
    const Place& storedPlaceOf(Index node) const {
        return node == source_ ? origin_ : bends_[node - source_ - 1].place;
    }

    /// Not `placeOf(...).at`: GCC 12 gives that temporary Place and a new View one stack slot,
    /// drops the copy between them as needless, and on arm64 then reads the View too early.
    const Point& pointAt(const BypassQuery& ask, Index node) const {
        return isPivot(node) ? ask.mesh().pivots.all[node].at : storedPlaceOf(node).at;
    }

    bool isReached(Index node) const { return nodes_[node].search == search_; }
    double worthKeeping() const { return lesser(aim_.bound, putOff_); }
    double nextNode() const { return heap_.empty() ? endless : heap_.lowest(); }

    /// Tells the queue that the best way costs at least `least`, and probably under `factor` times
    /// that. Legs that promise more are put off. With a `least` of 0, none is.
    void expect(const BypassQuery& ask, double least, double factor) {
        legs_.focus(least, least / 4096.0 + ask.mesh().surface.tolerance);
        likely_ = least == 0.0 ? endless : least * factor + ask.mesh().hints.cellSize() / 2.0;
        putOff_ = lesser(putOff_, likely_);
    }

    /// Raises `putOff_`, and expands every node again to queue the legs that now fall under it.
    void offerAgain(const BypassQuery& ask) {
        offeredUpTo_ = putOff_;
        // Beyond any way that the mesh could hold, it stops putting legs off, and so can end.
        const bool isFar = putOff_ > 4.0 * (likely_ + ask.mesh().surface.diagonal());
        putOff_ = isFar ? endless : putOff_ + 2.0 * std::abs(putOff_ - likely_) + likely_ / 32.0;
        isOfferingAgain_ = true;
        leaveSource(ask);
        for (Index view = 0; view < viewCount_; ++view) expand(ask, views_[view].node);
        isOfferingAgain_ = false;
    }

    /// A scan need not look where every leg would be put off.
    Horizon horizonFrom(Point at, double cost) const {
        const double most = worthKeeping();
        return aim_.goal && most != endless ? Horizon{at, aim_.goal->place.at, most - cost}
                                            : Horizon{};
    }

    /// Whether the landmarks prove that the shortest way from a blocker's corner to a place is
    /// longer than `length`, the straight line. A wall must then stand between them.
    bool isHidden(const BypassQuery& ask, Index node, const Ranges& ranges, double length) const {
        if (node == source_ || !ask.mesh().report.storesVisibility) return false;
        return ask.leastBetween(bendOf(ask, node).ranges, ranges) > length;
    }

    float estimate(const BypassQuery& ask, Index node) const {
        if (!aim_.goal) return 0.f;
        const double straight = distance(pointAt(ask, node), aim_.goal->place.at);
        if (!aim_.goal->hasRanges) return static_cast<float>(straight);
        const Ranges& ranges =
            isPivot(node) ? ask.pivotRanges.of(ask.mesh(), node) : bendOf(ask, node).ranges;
        return static_cast<float>(greater(straight, ask.leastBetween(ranges, aim_.goal->ranges)));
    }

    bool improves(Index node, double cost) const {
        return !isReached(node) || cost < nodes_[node].cost;
    }

    /// The least that a whole path costs which gets to a node at this cost.
    double totalAt(const BypassQuery& ask, Index node, double cost) {
        if (!isReached(node)) nodes_[node] = {.estimate = estimate(ask, node), .search = search_};
        return cost + static_cast<double>(nodes_[node].estimate);
    }

    void offer(const BypassQuery& ask, const Leg& leg, double total) {
        if (isOfferingAgain_ && total < offeredUpTo_ * (1.0 - 1e-6)) return;
        if (legs_.isFull() && !isStuffed_) putOff_ = lesser(putOff_, legs_.dropWorse(offeredUpTo_));
        isStuffed_ = legs_.isFull();
        if (isStuffed_) test(ask, leg);
        else legs_.push(leg, total);
    }

    void offerLine(const BypassQuery& ask, Index from, const Sightline& line) {
        const double cost = costOf(from) + static_cast<double>(line.length);
        const auto start = [&] { return departure(ask, from, ask.query.placeOf(line.to)); };
        if (!both(ask.query.scope.hasPivot(line.to), improves(line.to, cost))) return;
        if (!ask.allows(line, start)) return;
        const double total = totalAt(ask, line.to, cost);
        if (total < worthKeeping()) offer(ask, {cost, from, line.to, line.arrives}, total);
    }

    void offerTangents(const BypassQuery& ask, const View& view, const Met& met) {
        const double room = putOff_ - view.cost - met.estimate + met.radius;
        if (room < 0.0 || dot(met.centre - view.at, met.centre - view.at) > squared(room)) return;
        const BendId* tip = &bends_[met.firstNode - source_ - 1];
        for (Index node = met.firstNode; node < met.endNode; ++node, ++tip) {
            const Point offset = tip->place.at - view.at;
            if (tip->isTangent(offset) && view.onward.reaches(offset))
                offerTangent(ask, view, node, length(offset));
        }
    }

    void offerTangent(const BypassQuery& ask, const View& view, Index node, double size) {
        const double cost = view.cost + size;
        const double total = cost + static_cast<double>(estimateOf(node));
        if (either(cost >= costOf(node), total >= worthKeeping()) || size == 0.0) return;
        const Bend& bend = bendOf(ask, node);
        const auto isToPivot = [&](const Sightline& line) {
            return line.to == view.node && ask.allows(line, [&] { return bend.place; });
        };
        const bool maySee = isPivot(view.node)
                                ? std::any_of(bend.lines.begin(), bend.lines.end(), isToPivot)
                                : !isHidden(ask, view.node, bend.ranges, size);
        if (maySee) offer(ask, {cost, view.node, node, 0, !isPivot(view.node)}, total);
    }

    Place departure(const BypassQuery& ask, Index node, const Place& to) const {
        const Place usual = placeOf(ask, node);
        if (!isPivot(node)) return usual;
        return nav::departure(ask.mesh().surface, ask.query.access, ask.mesh().pivots.all[node],
                              usual, to);
    }

    /// Whether a leg from a node is free of blockers and, if it `needsWalk`, of walls. If a new
    /// blocker stops it, that one is met. `placeThere()` gives the far end with its polygon, and is
    /// called only where that is needed.
    bool isClear(const BypassQuery& ask, Index node, Point to, auto&& placeThere, bool needsWalk) {
        const Point at = pointAt(ask, node);
        const Index slot = ask.prints.firstAlong(at, to, [&](const Footprint& print) {
            return print.sparesFloors
                       ? print.blocks(ask.mesh().surface, departure(ask, node, placeThere()), to)
                       : isCutBy(print.outline, at, to);
        });
        if (slot != none && metSlots_.contains(slot)) return false;
        if (needsWalk && !ask.canWalk(placeOf(ask, node), placeThere())) return false;
        if (slot != none) meet(ask, slot);
        return slot == none;
    }

    void test(const BypassQuery& ask, const Leg& leg) {
        if (leg.cost >= costOf(leg.to)) return;
        const auto placeThere = [&] { return placeOf(ask, leg.to); };
        if (isClear(ask, leg.from, pointAt(ask, leg.to), placeThere, leg.needsWalk))
            accept(ask, leg);
    }

    void accept(const BypassQuery& ask, const Leg& leg) {
        heap_.offer(leg.to, totalAt(ask, leg.to, leg.cost));
        Node& node = nodes_[leg.to];
        node.cost = leg.cost;
        node.parent = leg.from;
        node.arrives = leg.arrives;
    }

    void expand(const BypassQuery& ask, Index node) {
        if (nodes_[node].view == none) nodes_[node].view = viewCount_++;
        View& view = views_[nodes_[node].view];
        view = {pointAt(ask, node), {}, costOf(node), node};
        if (isPivot(node)) leavePivot(ask, view);
        else if (node != source_) leaveBend(ask, view);
        for (const Met& met : std::span(met_).first(introduced_)) {
            if (view.faces(met)) offerTangents(ask, view, met);
        }
    }

    void leaveSource(const BypassQuery& ask) {
        ask.query
            .scan(horizonFrom(origin_.at, 0.0),
                  [&](const Sightline& line) {
                      if (leadsOn(ask.mesh().pivots, line)) offerLine(ask, source_, line);
                  })
            .from(origin_);
    }

    void leaveBend(const BypassQuery& ask, View& view) {
        const Bend& bend = bendOf(ask, view.node);
        view.onward = TautCone::round(bend, view.at - pointAt(ask, nodes_[view.node].parent));
        const auto isOnward = view.onward.testOfBearings();
        for (const Sightline& line : bend.lines) {
            if (isOnward(line.leaves)) offerLine(ask, view.node, line);
        }
    }

    void leavePivot(const BypassQuery& ask, View& view) {
        const MeshData& mesh = ask.mesh();
        const Index pivot = view.node;
        const Bearing back = nodes_[pivot].arrives;
        const bool isLinkEnd = mesh.pivots.isLinkEnd(pivot);
        if (isLinkEnd) takeLink(ask, pivot);
        else view.onward = TautCone::round(mesh.pivots.all[pivot].fan, back);
        const Bearing below = isLinkEnd ? 0xffff : back - tautTurn;
        const Bearing above = isLinkEnd ? 0x10000 : back + tautTurn;
        const auto follow = [&](const Sightline& line) { offerLine(ask, pivot, line); };
        if (mesh.report.storesVisibility) forStored(mesh.sightlines[pivot], below, above, follow);
        else
            forScanned(ask.query, pivot, horizonFrom(view.at, costOf(pivot)), below, above, follow);
    }

    void takeLink(const BypassQuery& ask, Index end) {
        const Index other = ask.mesh().pivots.otherEnd(end);
        const double cost = costOf(end) + ask.query.costOfLink(end, aim_.backward);
        if (cost >= endless || !improves(other, cost) || ask.prints.cover(ask.query.placeOf(other)))
            return;
        accept(ask, {cost, end, other, Label::overLink});
    }

    Aim aim_;
    Place origin_;
    std::vector<Node> nodes_;
    std::vector<View> views_;
    std::vector<BendId> bends_;
    IndexSet metSlots_;
    std::vector<Met> met_;
    IndexHeap heap_; ///< of nodes to expand
    LegQueue legs_;
    double likely_ = endless;  ///< a cost that the best way is probably under
    double putOff_ = endless;  ///< legs that promise this or more are not in the queue
    double offeredUpTo_ = 0.0; ///< `putOff_` before it was last raised
    bool isOfferingAgain_ = false;
    bool isStuffed_ = false; ///< the queue is full and can drop nothing, so legs are tested at once
    std::uint32_t search_ = 0;
    Index source_ = 0;
    Index viewCount_ = 0;
    Index bendCount_ = 0;
    Index introduced_ = 0; ///< how many of the blockers met have been offered to every view
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
