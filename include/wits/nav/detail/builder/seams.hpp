#pragma once

#include <wits/nav/detail/surface.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// The edges of a surface that a coarser one must keep: walls, borders between terrains, and steps
/// of more than half the most that joins.
class Seams {
public:
    explicit Seams(const Surface& surface) : surface_(surface), marks_(surface.edges.size()) {
        std::vector<bool> seen(marks_.size());
        std::vector<Index> fan;
        for (Index edge = 0; edge < marks_.size(); ++edge) {
            if (seen[edge]) continue;
            fan.clear();
            forEachInFan(surface, {}, edge, [&](Index other) { fan.push_back(other); });
            const bool winds = meetsItself(fan);
            for (const Index other : fan) {
                seen[other] = true;
                if (winds || divides(other)) mark(other);
            }
        }
    }

    bool has(Index edge) const { return marks_[edge]; }

    /// Calls `visit(edge)` for the edge that leaves a vertex in each polygon of a wedge: those
    /// round the vertex that no seam parts from `edge`'s.
    void forEachInWedge(Index edge, auto&& visit) const {
        Index other = edge;
        for (visit(edge); !has(surface_.previous(other)); visit(other)) {
            other = surface_.turnedLeft(other);
            if (other == edge) return;
        }
        for (other = edge; !has(other); visit(other)) other = surface_.turnedRight(other);
    }

private:
    /// Whether a ramp winds so far round a vertex that directions do not tell its faces apart.
    bool meetsItself(std::span<const Index> fan) const {
        Bearing turn = 0;
        bool isClosed = true;
        for (const Index edge : fan) {
            const Point vertex = surface_.startOf(edge);
            const Bearing from = bearingOf(surface_.endOf(edge) - vertex);
            turn += bearingFrom(from, surface_.startOf(surface_.previous(edge)) - vertex) - from;
            isClosed = isClosed && surface_.edges[edge].twin != none;
            if (turn > fullCircle) return true;
        }
        return !isClosed && turn >= fullCircle - 2;
    }

    bool divides(Index index) const {
        const Edge& edge = surface_.edges[index];
        if (edge.twin == none || surface_.edges[edge.twin].terrain != edge.terrain) return true;
        const Vertex& beside = surface_.edges[surface_.edges[edge.twin].next].start;
        return std::abs(edge.start.level() - beside.level()) > surface_.stepHeight / 2.0;
    }

    void mark(Index edge) {
        marks_[edge] = true;
        if (surface_.edges[edge].twin != none) marks_[surface_.edges[edge].twin] = true;
    }

    const Surface& surface_;
    std::vector<bool> marks_;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
