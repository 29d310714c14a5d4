#pragma once

#include <wits/nav/detail/pivots.hpp>
#include <wits/nav/detail/scratch.hpp>

// Dead-end pruning. A shortest path never enters a part of the mesh that has only one way in,
// unless it starts or ends there. So scans and searches skip all other dead ends.

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// For each polygon of a dead end, the neighbour that leads out; none for the rest. Dead ends are
/// what goes if polygons with one neighbour are peeled off until none is left.
inline std::vector<Index> waysOutOf(const Surface& surface, const Pivots& pivots) {
    std::vector<Index> waysOut(surface.polygons.size(), none);
    std::vector<Index> neighbours(surface.polygons.size());
    for (const Edge& edge : surface.edges) neighbours[edge.polygon] += edge.twin != none ? 1U : 0U;
    const auto wayOutOf = [&](Index index) {
        if (neighbours[index] != 1) return none;
        if (!pivots.linkEnds.empty() && !pivots.linkEnds[index].empty()) return none;
        const Polygon& polygon = surface.polygons[index];
        for (Index edge = polygon.first; edge < polygon.end; ++edge) {
            if (surface.edges[edge].twin == none) continue;
            const Edge& beyond = surface.edges[surface.edges[edge].twin];
            // A path may well run along the inside of a border with other terrain.
            if (waysOut[beyond.polygon] == none && beyond.terrain == polygon.terrain)
                return beyond.polygon;
        }
        return none;
    };
    for (Index leaf = 0; leaf < waysOut.size(); ++leaf) {
        for (Index polygon = leaf, out = wayOutOf(leaf); out != none; out = wayOutOf(polygon)) {
            waysOut[polygon] = out;
            --neighbours[polygon];
            --neighbours[out];
            polygon = out;
        }
    }
    return waysOut;
}

/// The polygons and pivots that one query must consider: those whose stamp is at least `query`. By
/// default, all.
struct Scope {
    const std::uint32_t* polygons = nullptr;
    const std::uint32_t* pivots = nullptr;
    std::uint32_t query = 0;

    bool hasPolygon(Index polygon) const { return query == 0 || polygons[polygon] >= query; }
    bool hasPivot(Index pivot) const { return query == 0 || pivots[pivot] >= query; }
};

/// Keeps the stamps that a Scope reads. What is in no dead end is in every scope; each query adds
/// the ways out from its own two ends.
class ScopeMarker {
public:
    ScopeMarker() = default;

    ScopeMarker(const Surface& surface, const Pivots& pivots, std::span<const Index> waysOut)
        : polygons_(surface.polygons.size()), pivots_(pivots.all.size()),
          pinned_(polygons_.size()) {
        for (Index polygon = 0; polygon < waysOut.size(); ++polygon) {
            if (waysOut[polygon] == none) mark(surface, pivots, polygon, always);
        }
        for (std::size_t i = pivots.firstLinkEnd; i < pivots_.size(); ++i) pivots_[i] = always;
    }

    /// The scope of a query between two polygons. It is valid until the next call.
    Scope between(const Surface& surface, const Pivots& pivots, std::span<const Index> waysOut,
                  Index start, Index goal) {
        if (++query_ == pinned) restartCount();
        for (Index polygon : {start, goal}) {
            for (; polygons_[polygon] < query_; polygon = waysOut[polygon])
                mark(surface, pivots, polygon, query_);
        }
        return {polygons_.data(), pivots_.data(), query_};
    }

    /// Keeps a polygon, and the way out of it, in every scope until `unpinAll`.
    void pin(const Surface& surface, const Pivots& pivots, std::span<const Index> waysOut,
             Index polygon) {
        for (; polygons_[polygon] < pinned; polygon = waysOut[polygon]) {
            pinned_.add(polygon);
            mark(surface, pivots, polygon, pinned);
        }
    }

    void unpinAll(const Surface& surface, const Pivots& pivots) {
        for (const Index polygon : pinned_.items()) {
            polygons_[polygon] = 0;
            forEachStamp(surface, pivots, polygon,
                         [](std::uint32_t& stamp) { stamp = stamp == always ? always : 0; });
        }
        pinned_.clear();
    }

private:
    static constexpr std::uint32_t always = 0xffffffffU;
    static constexpr std::uint32_t pinned = always - 1;

    /// Calls `visit(stamp)` for each pivot at a corner of this polygon.
    void forEachStamp(const Surface& surface, const Pivots& pivots, Index index, auto&& visit) {
        const Polygon& polygon = surface.polygons[index];
        for (Index edge = polygon.first; edge < polygon.end; ++edge) {
            for (Index i = surface.edges[edge].sector; i != none; i = pivots.sectors[i].next)
                visit(pivots_[pivots.sectors[i].pivot]);
        }
    }

    void mark(const Surface& surface, const Pivots& pivots, Index polygon, std::uint32_t stamp) {
        polygons_[polygon] = stamp;
        forEachStamp(surface, pivots, polygon,
                     [stamp](std::uint32_t& known) { known = greater(known, stamp); });
    }

    void restartCount() {
        for (std::uint32_t& stamp : polygons_) stamp = stamp >= pinned ? stamp : 0;
        for (std::uint32_t& stamp : pivots_) stamp = stamp >= pinned ? stamp : 0;
        query_ = 1;
    }

    std::vector<std::uint32_t> polygons_; ///< the last query that each was in scope for
    std::vector<std::uint32_t> pivots_;
    IndexSet pinned_; ///< polygons
    std::uint32_t query_ = 0;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
