#pragma once

#include <wits/nav/detail/builder/triangulation.hpp>

#include <numeric>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// Decimation by edge collapse: moves each vertex that the outline does not need onto a neighbour.
/// Those are the vertices that lie on no seam (a wall, a border or a step; see Seams), and those
/// that a seam passes straight through. As in Kirkpatrick's hierarchy, a pass takes no two
/// neighbours, so the work is linear.
class Thinner {
public:
    /// A seam may move by up to `straightness` as it loses vertices.
    Thinner(Triangulation& mesh, double straightness)
        : mesh_(mesh), straightness_(straightness), busyUntil_(mesh.wedges.size()) {}

    /// Returns how many vertices have gone.
    std::size_t thin() {
        constexpr Index passLimit = 200;
        std::vector<Index> live(mesh_.sides.size());
        std::iota(live.begin(), live.end(), Index{0});
        std::size_t removed = 0;
        for (pass_ = 1; pass_ <= passLimit; ++pass_) {
            const std::size_t before = removed;
            for (const Index side : live) removed += tryToRemove(side) ? 1U : 0U;
            std::erase_if(live, [&](Index side) { return mesh_.sides[side].wedge == none; });
            if (removed == before) break;
        }
        mesh_.improve(live);
        return removed;
    }

private:
    using Mesh = Triangulation;

    /// A vertex with more triangles than this stays: without it they would be long and thin.
    static constexpr Index fanLimit = 12;

    /// The sides that leave a wedge, anticlockwise.
    struct Spokes {
        std::array<Index, fanLimit> sides{};
        Index count = 0; ///< 0 if there are too many

        std::span<const Index> all() const { return {sides.data(), count}; }
        Index first() const { return sides[0]; }
        Index lastInward() const { return Mesh::previous(sides[count - 1]); }
    };

    Mesh::Side& sideAt(Index side) { return mesh_.sides[side]; }

    Spokes spokesRound(Index side) {
        Index first = side;
        for (Index i = 0; i < fanLimit && !sideAt(first).isSeam; ++i) {
            first = Mesh::next(sideAt(first).twin);
            if (first == side) break;
        }
        if (first != side && !sideAt(first).isSeam) return {};
        Spokes spokes;
        for (Index spoke = first; spokes.count < fanLimit;) {
            spokes.sides[spokes.count++] = spoke;
            const Mesh::Side& inward = sideAt(Mesh::previous(spoke));
            if (inward.isSeam && !sideAt(first).isSeam) break;
            if (inward.isSeam || inward.twin == first) return spokes;
            spoke = inward.twin;
        }
        return {};
    }

    bool tryToRemove(Index side) {
        const Index wedge = sideAt(side).wedge;
        if (wedge == none || busyUntil_[wedge] >= pass_) return false;
        busyUntil_[wedge] = pass_;
        const Spokes spokes = spokesRound(side);
        if (spokes.count < 2) return false;
        const bool removed =
            sideAt(spokes.first()).isSeam ? removeFromSeam(spokes) : removeInner(spokes);
        mesh_.improve(doubtful_);
        return removed;
    }

    /// Whether these sides' triangles keep some area if their common vertex moves to `to`.
    bool mayMove(std::span<const Index> spokes, Point to) const {
        return std::all_of(spokes.begin(), spokes.end(), [&](Index spoke) {
            return sideOf(to, mesh_.endOf(spoke), mesh_.startOf(Mesh::previous(spoke))) > 0.0;
        });
    }

    bool removeInner(Spokes spokes) {
        for (Index turn = 0; turn < spokes.count && spokes.count > 2; ++turn) {
            const std::span<const Index> between = spokes.all().subspan(1, spokes.count - 2);
            if (mayMove(between, mesh_.endOf(spokes.first()))) {
                const Index inward = spokes.lastInward();
                move(spokes, sideAt(inward).wedge);
                dropLeftOf(spokes.first());
                dropRightOf(inward);
                return true;
            }
            std::rotate(&spokes.sides[0], &spokes.sides[1], spokes.sides.data() + spokes.count);
        }
        return false;
    }

    /// The vertex slides along its seam, with the triangles on both sides unless that is a wall.
    bool removeFromSeam(const Spokes& left) {
        const Mesh::Side onward = sideAt(left.first());
        const Mesh::Side inward = sideAt(left.lastInward());
        const Point to = mesh_.endOf(left.first());
        const Point at = mesh_.startOf(left.first());
        const Point from = mesh_.startOf(left.lastInward());
        const double drift = static_cast<double>(greater(onward.drift, inward.drift)) +
                             distance(at, closestOnSegment(from, to, at));
        if (drift > straightness_ || dot(at - from, to - at) <= 0.0) return false;
        if ((onward.twin == none) != (inward.twin == none)) return false;
        if (!mayMove(left.all().subspan(1), to)) return false;
        if (onward.twin != none) {
            const Spokes right = spokesRound(inward.twin);
            if (right.count < 2 || right.lastInward() != onward.twin) return false;
            if (!mayMove(right.all().first(right.count - 1), to)) return false;
            sideAt(inward.twin).drift = static_cast<float>(drift);
            move(right, sideAt(onward.twin).wedge);
            dropRightOf(onward.twin);
        }
        sideAt(left.lastInward()).drift = static_cast<float>(drift);
        move(left, sideAt(Mesh::next(left.first())).wedge);
        dropLeftOf(left.first());
        return true;
    }

    void move(const Spokes& spokes, Index wedge) {
        busyUntil_[sideAt(spokes.lastInward()).wedge] = pass_;
        for (const Index spoke : spokes.all()) {
            sideAt(spoke).wedge = wedge;
            busyUntil_[sideAt(Mesh::next(spoke)).wedge] = pass_;
            doubtful_.insert(doubtful_.end(), {spoke, Mesh::next(spoke)});
        }
    }

    /// Drops the triangle of a collapsed side that left the vertex; its other two sides become one.
    void dropLeftOf(Index side) { drop(side, Mesh::previous(side), Mesh::next(side)); }

    /// The same, for one that came into the vertex.
    void dropRightOf(Index side) { drop(side, Mesh::next(side), Mesh::previous(side)); }

    void drop(Index collapsed, Index spoke, Index rim) {
        mesh_.put(sideAt(spoke).twin, sideAt(rim));
        for (const Index side : {collapsed, spoke, rim}) sideAt(side).wedge = none;
    }

    Triangulation& mesh_;
    double straightness_;
    std::vector<Index> busyUntil_; ///< by wedge, the last pass that must leave it alone
    std::vector<Index> doubtful_;  ///< sides that may no longer be Delaunay
    Index pass_ = 0;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
