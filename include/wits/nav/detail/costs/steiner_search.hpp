#pragma once

#include <wits/nav/detail/costs/course.hpp>

#include <utility>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// A* over Steiner points: points spaced along the edges between polygons, each joined to all
/// others round the same polygon. They are made as the search meets them, and spaced to suit the
/// length of a trip that passes there. The ends of links and the corners of blockers are points
/// too.
class SteinerSearch {
public:
    SteinerSearch() = default;

    explicit SteinerSearch(const MeshData& mesh)
        : nodes_(mesh.surface.edges.size() + 2 * mesh.links.size() + 2 + sparesFor(mesh)),
          spots_(nodes_.size()), heap_(nodes_.size()),
          made_(mesh.surface.edges.size() + mesh.surface.polygons.size()),
          runs_(mesh.surface.edges.size() + mesh.surface.polygons.size()) {}

    /// Writes the cheapest way that it finds in so many steps, from start to goal, into `room`.
    /// The result is empty if there is none, or it does not fit.
    std::span<Knot> run(const CostQuery& query, std::uint64_t steps, std::span<Knot> room) {
        heap_.clear();
        made_.clear();
        count_ = 0;
        spares_ = sparesFor(query.mesh);
        add(query, {query.goal});
        add(query, {query.start});
        spots_[startNode].cost = 0.0;
        for (heap_.offer(startNode, 0.0); !heap_.empty() && steps > 0; --steps) {
            const Index node = heap_.pop();
            if (node == goalNode) return trace(room);
            expand(query, node);
        }
        return {};
    }

private:
    static constexpr Index goalNode = 0;
    static constexpr Index startNode = 1;

    struct Node {
        Knot knot{};
        double rest = 0.0; ///< an estimate of the cost from here to the goal
        Index parent = none;
    };

    /// The part of a node that the innermost loop reads.
    struct Spot {
        Point at{};
        double cost = 0.0; ///< what a new way to it must beat; 0 once it has been expanded
    };

    /// The nodes of one edge, or those inside one polygon.
    struct Run {
        Index first = 0;
        Index end = 0;
    };

    /// A node being expanded.
    struct Source {
        Place place{};
        double cost = 0.0;
        double rate = 0.0;
        Index node = none;
    };

    /// How many nodes there are besides those at both ends of every edge and link. A search that
    /// runs out of these spares still finds a way, only a coarser one.
    static std::size_t sparesFor(const MeshData& mesh) { return mesh.surface.edges.size() + 16384; }

    void add(const CostQuery& query, const Knot& knot) {
        // Ways over spaced points are a little too long, so the estimate may be too.
        constexpr double zigzag = 1.015;
        const double rest = zigzag * query.leastRate * distance(knot.place.at, query.goal.at);
        nodes_[count_] = {knot, rest};
        spots_[count_++] = {knot.place.at, query.bound - rest};
    }

    bool takeSpare() { return spares_ > 0 && spares_-- > 0; }

    /// The nodes of an edge or a polygon. `make()` adds them the first time that a search asks.
    Run runOf(Index key, auto&& make) {
        if (!made_.add(key)) return runs_[key];
        const Index first = count_;
        make();
        return runs_[key] = {first, count_};
    }

    /// Spaces points over the part of an edge that a cheap enough way could cross. A border between
    /// costs gets them twice as close, and also the point nearest to each end of the trip.
    void addAlong(const CostQuery& query, Index edge) {
        const Surface& surface = query.mesh.surface;
        const Point from = surface.startOf(edge);
        const Point line = surface.endOf(edge) - from;
        const double size = length(line);
        const auto shareAt = [&](Point point) { return dot(point - from, line) / squared(size); };
        const auto addAt = [&](double share) {
            add(query, {{query.along(edge, share)}, share, edge});
        };
        const double middle = shareAt((query.start.at + query.goal.at) * 0.5);
        const double reach = query.bound / (2.0 * query.leastRate * size);
        const double low = greater(middle - reach, 0.0);
        const double high = lesser(middle + reach, 1.0);
        if (low >= high) return;
        const bool isBorder = query.rateIn(surface.edges[edge].polygon) !=
                              query.rateIn(surface.edges[surface.edges[edge].twin].polygon);
        const Point nearest = query.along(edge, clamped(middle, 0.0, 1.0));
        const double trip = greater(query.shortest, distance(query.start.at, nearest) +
                                                        distance(nearest, query.goal.at));
        const double spacing = trip / (isBorder ? 48.0 : 24.0);
        const int gaps = static_cast<int>(lesser((high - low) * size / spacing, 47.0)) + 1;
        addAt(low);
        for (int i = 1; i < gaps && takeSpare(); ++i) addAt(low + (high - low) * i / gaps);
        addAt(high);
        for (const double share : {shareAt(query.start.at), shareAt(query.goal.at)}) {
            if (isBorder && share > low && share < high && takeSpare()) addAt(share);
        }
        if (query.blockers == nullptr) return;
        forEachChordEnd(query, edge, [&](double share) {
            if (share > low && share < high && takeSpare()) addAt(share);
        });
    }

    /// Calls `visit(share)` just outside where an edge enters or leaves each blocker, so that no
    /// gap between them is without a point.
    static void forEachChordEnd(const CostQuery& query, Index edge, auto&& visit) {
        const std::array ends{query.along(edge, 0.0), query.along(edge, 1.0)};
        query.blockers->forEachIn(boundsOf(ends), [&](Index slot) {
            const Footprint& print = (*query.blockers)[slot];
            Chord chord;
            for (const ShardSide& side : print.shape.sides)
                chord.keep(side.depthOf(ends[0]) + print.skin, side.depthOf(ends[1]) + print.skin);
            if (!chord.exists()) return;
            visit(chord.enters);
            visit(chord.leaves);
        });
    }

    Run runInside(const CostQuery& query, Index polygon) {
        const Surface& surface = query.mesh.surface;
        const Pivots& pivots = query.mesh.pivots;
        return runOf(sizeOf(surface.edges) + polygon, [&] {
            if (!pivots.linkEnds.empty()) {
                for (const Index end : pivots.linkEnds[polygon])
                    add(query, {.place = {pivots.all[end].at, polygon}, .linkEnd = end});
            }
            if (query.blockers == nullptr) return;
            Box box;
            const Polygon& shape = surface.polygons[polygon];
            for (Index edge = shape.first; edge < shape.end; ++edge)
                box.add(surface.edges[edge].start);
            query.blockers->forEachIn({box.low.at(), box.high.at()}, [&](Index slot) {
                for (const Bend& bend : (*query.blockers)[slot].bends) {
                    if (bend.place.polygon == polygon && takeSpare()) add(query, {bend.place});
                }
            });
        });
    }

    void expand(const CostQuery& query, Index index) {
        const Surface& surface = query.mesh.surface;
        const Knot knot = nodes_[index].knot;
        const Index polygon = knot.place.polygon;
        const Source source{knot.place, std::exchange(spots_[index].cost, 0.0),
                            query.rateIn(polygon), index};
        if (polygon == query.goal.polygon) relax(query, source, {goalNode, goalNode + 1}, polygon);
        if (knot.linkEnd != none) takeLink(query, source, knot.linkEnd);
        relax(query, source, runInside(query, polygon), polygon);
        const Polygon& shape = surface.polygons[polygon];
        for (Index edge = shape.first; edge < shape.end; ++edge) {
            if (!surface.isOpen(edge, query.access)) continue;
            const Index key = lesser(edge, surface.edges[edge].twin);
            const Index beyond = surface.edges[surface.edges[edge].twin].polygon;
            // Going back over the same edge pays only after running along its cheaper side.
            if (key == knot.edge && query.rateIn(beyond) <= source.rate) continue;
            relax(query, source, runOf(key, [&] { addAlong(query, key); }), beyond);
        }
    }

    void relax(const CostQuery& query, const Source& source, Run run, Index beyond) {
        for (Index index = run.first; index < run.end; ++index) {
            const Spot& spot = spots_[index];
            const Point leg = spot.at - source.place.at;
            const double room = spot.cost - source.cost;
            if (squared(source.rate) * dot(leg, leg) >= room * std::abs(room)) continue;
            if (!query.isBlocked(source.place, spot.at))
                reach(index, source.cost + source.rate * length(leg), source.node, beyond, false);
        }
    }

    void takeLink(const CostQuery& query, const Source& source, Index end) {
        const MeshData& mesh = query.mesh;
        const Index other = mesh.pivots.otherEnd(end);
        const Place landing = placeOf(mesh.surface, mesh.pivots.all[other]);
        if (!mayTakeLink(mesh, query.access, end, false) ||
            (query.blockers != nullptr && query.blockers->cover(landing))) {
            return;
        }
        const double cost = source.cost + query.costOfLink(end);
        const Run run = runInside(query, landing.polygon);
        for (Index index = run.first; index < run.end; ++index) {
            if (nodes_[index].knot.linkEnd == other && cost < spots_[index].cost)
                reach(index, cost, source.node, landing.polygon, true);
        }
    }

    void reach(Index index, double cost, Index parent, Index polygon, bool byLink) {
        Node& node = nodes_[index];
        spots_[index].cost = cost;
        node.parent = parent;
        node.knot.place.polygon = polygon;
        node.knot.endsLink = byLink;
        heap_.offer(index, cost + node.rest);
    }

    std::span<Knot> trace(std::span<Knot> room) const {
        std::size_t first = room.size();
        for (Index node = goalNode; node != none; node = nodes_[node].parent) {
            if (first == 0) return {};
            room[--first] = nodes_[node].knot;
        }
        return room.subspan(first);
    }

    std::vector<Node> nodes_;
    std::vector<Spot> spots_; ///< by node
    IndexHeap heap_;
    IndexSet made_;         ///< the keys of `runs_` that this search has made
    std::vector<Run> runs_; ///< by the lower of two twin edges; after those, by polygon
    Index count_ = 0;
    std::size_t spares_ = 0;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
