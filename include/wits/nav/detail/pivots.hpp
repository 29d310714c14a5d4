#pragma once

#include <wits/nav/detail/regions.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// A path is taut at a pivot if its two legs are at least this far apart, measured across the
/// floor: a half circle, less one for rounding.
inline constexpr Bearing tautTurn = halfCircle - 1;

/// The bearings that the ground round a pivot spans.
struct Fan {
    std::uint16_t from = 0;
    std::uint16_t to = 0;

    /// Whether it spans a full circle or more, so that two of its polygons may face one way.
    bool isWide() const { return to - from >= fullCircle - 2; }

    /// Whether a line that meets the pivot at this bearing only grazes the obstacle, so that a taut
    /// path can go on round it.
    bool isTangent(Bearing bearing) const {
        return either(bearing - from >= tautTurn, to - bearing >= tautTurn);
    }
};

/// A node of the visibility graph, where a shortest path can bend: the end of a link, or a reflex
/// vertex, whose fan of polygons spans more than a half circle. Where doors or areas meet, a vertex
/// has one pivot for each fan that closing some of them could leave.
struct Pivot {
    Point at{};
    Index edge =
        none; ///< leaves the vertex in the fan's first polygon; for a link, any of its polygon
    Index fanSize = 0; ///< polygons, anticlockwise; 0 for the end of a link
    Fan fan{};
    bool conditional = false; ///< whether more than one terrain meets at the vertex
};

/// One polygon's part in a pivot's fan.
struct Sector {
    Index pivot = none;
    Index next = none;      ///< another pivot's sector at the same edge
    std::uint16_t base = 0; ///< the bearing of the edge
    Fan fan{}; ///< copied from the Pivot, like `conditional`, to spare a scan that read
    bool conditional = false;
    bool isLandmark = false;
};

struct Pivots {
    std::vector<Pivot> all{};
    std::vector<Sector> sectors{};
    Index firstLinkEnd = 0;   ///< link n has the ends `firstLinkEnd + 2 * n` and the next
    Groups<Index> linkEnds{}; ///< by polygon

    bool isLinkEnd(Index pivot) const { return pivot >= firstLinkEnd; }
    Index linkOf(Index pivot) const { return (pivot - firstLinkEnd) / 2; }
    Index otherEnd(Index pivot) const { return firstLinkEnd + ((pivot - firstLinkEnd) ^ 1U); }
    std::size_t bytes() const { return bytesOf(all, sectors) + linkEnds.bytes(); }
};

/// Whether a conditional pivot is a corner for this walker: all of its fan is open to it, and what
/// lies at both ends of the fan is not. A wide fan need only be open.
inline bool isActive(const Surface& surface, const Access& access, const Pivot& pivot) {
    const auto bounds = [&](Index edge) {
        return edge == none || pivot.fan.isWide() || !access.allows(surface.edges[edge].terrain);
    };
    if (!bounds(surface.turnedRight(pivot.edge))) return false;
    Index edge = pivot.edge;
    for (Index i = 0; i < pivot.fanSize; ++i, edge = surface.turnedLeft(edge)) {
        if (!access.allows(surface.edges[edge].terrain)) return false;
    }
    return bounds(edge);
}

/// Finds the pivots of a surface, and notes them on its edges.
class PivotFinder {
public:
    /// Each pair of borders at a vertex can bound a pivot, so there must not be many.
    static constexpr std::size_t borderLimit = 16;

    PivotFinder(Surface& surface, Pivots& pivots) : surface_(surface), pivots_(pivots) {}

    /// False if more than `borderLimit` borders meet at a vertex.
    bool addVertices() {
        std::vector<bool> seen(surface_.edges.size());
        for (Index edge = 0; edge < seen.size(); ++edge) {
            if (seen[edge]) continue;
            const bool closed = gatherFan(edge);
            for (const Index other : fan_) seen[other] = true;
            if (!addFans(closed)) return false;
        }
        return true;
    }

    void addLinks(std::span<const PlacedLink> links) {
        pivots_.firstLinkEnd = sizeOf(pivots_.all);
        for (const PlacedLink& link : links) {
            for (const Place& end : link.ends) {
                pivots_.all.push_back({end.at, surface_.polygons[end.polygon].first});
            }
        }
        pivots_.all.shrink_to_fit();
        pivots_.sectors.shrink_to_fit();
        if (links.empty()) return;
        pivots_.linkEnds = Groups<Index>(surface_.polygons.size(), [&](auto&& add) {
            for (Index end = pivots_.firstLinkEnd; end < pivots_.all.size(); ++end) {
                add(surface_.edges[pivots_.all[end].edge].polygon, end);
            }
        });
    }

private:
    /// Lists the edges that leave a vertex, anticlockwise. True if they go all the way round.
    bool gatherFan(Index edge) {
        Index first = edge;
        while (surface_.turnedRight(first) != none && surface_.turnedRight(first) != edge) {
            first = surface_.turnedRight(first);
        }
        fan_.clear();
        Index other = first;
        do {
            fan_.push_back(other);
            other = surface_.turnedLeft(other);
        } while (other != none && other != first);
        return other != none;
    }

    Index fanEdge(std::size_t i) const { return fan_[i % fan_.size()]; }

    bool addFans(bool closed) {
        const std::size_t size = fan_.size();
        borders_.clear();
        for (std::size_t i = 0; i < size; ++i) {
            const bool changes =
                surface_.edges[fan_[i]].terrain != surface_.edges[fanEdge(i + size - 1)].terrain;
            if (changes || (i == 0 && !closed)) borders_.push_back(i);
        }
        if (borders_.size() > borderLimit) return false;
        if (closed && windsTwice()) addIfReflex(0, size);
        for (std::size_t i = 0; i < borders_.size(); ++i) {
            for (std::size_t j = i + 1; j < borders_.size(); ++j) {
                addIfReflex(borders_[i], borders_[j]);
                if (closed) addIfReflex(borders_[j], borders_[i] + size);
            }
            if (!closed) addIfReflex(borders_[i], size);
        }
        return true;
    }

    /// Overlapping faces can close a fan only after two turns. Paths bend at such a vertex too.
    bool windsTwice() const {
        const auto sideAt = [&](std::size_t i) {
            return surface_.endOf(fanEdge(i)) - surface_.startOf(fanEdge(i));
        };
        const Bearing first = bearingOf(sideAt(0));
        Bearing last = first;
        for (std::size_t i = 1; i <= fan_.size(); ++i) last = bearingFrom(last, sideAt(i));
        return last - first > fullCircle;
    }

    /// Makes a pivot of the polygons of `fan_` from `first` to before `end`, if they span more than
    /// a half circle.
    void addIfReflex(std::size_t first, std::size_t end) {
        const Point at = surface_.startOf(fanEdge(first));
        const auto farSide = [&](std::size_t i) {
            return surface_.startOf(surface_.previous(fanEdge(i))) - at;
        };
        const Point firstSide = surface_.endOf(fanEdge(first)) - at;
        const Bearing from = bearingOf(firstSide) + fullCircle;
        Bearing to = from;
        for (std::size_t i = first; i < end; ++i) to = bearingFrom(to, farSide(i));
        const bool isClose = to - from >= halfCircle - 2 && to - from <= halfCircle + 2;
        if (isClose ? cross(firstSide, farSide(end - 1)) >= 0.0 : to - from < halfCircle) return;
        if (to > 0xff00) return; // a fan that winds six times round one vertex is no floor

        const Fan fan{static_cast<std::uint16_t>(from), static_cast<std::uint16_t>(to)};
        const bool conditional = borders_.size() > 1;
        Bearing base = from;
        for (std::size_t i = first; i < end; ++i) {
            Index& head = surface_.edges[fanEdge(i)].sector;
            pivots_.sectors.push_back(
                {sizeOf(pivots_.all), head, static_cast<std::uint16_t>(base), fan, conditional});
            head = sizeOf(pivots_.sectors) - 1;
            base = bearingFrom(base, farSide(i));
        }
        pivots_.all.push_back(
            {at, fanEdge(first), static_cast<Index>(end - first), fan, conditional});
    }

    Surface& surface_;
    Pivots& pivots_;
    std::vector<Index> fan_;           ///< the edges that leave the vertex in hand
    std::vector<std::size_t> borders_; ///< where in `fan_` a terrain begins
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
