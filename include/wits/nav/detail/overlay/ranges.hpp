#pragma once

#include <wits/nav/detail/search.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// Scans from any place, and returns its distances to the landmarks by the shortest way on the bare
/// mesh. Blockers only lengthen ways, so the difference between two places' ranges is a lower bound
/// on the way between them. The ranges stored with the mesh would not do: they are of ways that
/// arrive along a stored line, and a way round a blocker's corner can be shorter than those.
///
/// Calls `visit(line)` for each landmark and tangent pivot in sight, with every door open. The
/// ranges hold only if the mesh stores visibility and the horizon hides nothing.
inline Ranges lookRound(const MeshData& mesh, ScanSpace& space, const Place& place,
                        const Horizon& horizon, auto&& visit) {
    Ranges ranges;
    ranges.to.fill(Ranges::longest);
    const double perUnit = 1.0 / mesh.landmarks.unit;
    const Access anywhere;
    Scan scan(mesh.surface, mesh.pivots, anywhere, {}, horizon, space, [&](const Sightline& line) {
        visit(line);
        if (!mesh.report.storesVisibility) return;
        ranges.shorten(mesh.landmarks.ranges[line.to], static_cast<double>(line.length) * perUnit);
    });
    scan.takeLandmarks();
    scan.from(place);
    // A scan from a vertex does not report the pivots there.
    const Index edge = mesh.report.storesVisibility ? mesh.surface.edgeFrom(place) : none;
    if (edge == none) return ranges;
    for (Index i = mesh.surface.edges[edge].sector; i != none; i = mesh.pivots.sectors[i].next) {
        ranges.shorten(mesh.landmarks.ranges[mesh.pivots.sectors[i].pivot], 0.0);
    }
    return ranges;
}

/// Whether a path that arrives along this line can go on from its pivot.
inline bool leadsOn(const Pivots& pivots, const Sightline& line) {
    return pivots.isLinkEnd(line.to) || pivots.all[line.to].fan.isTangent(line.arrives);
}

/// The true ranges of a mesh's pivots, each measured when it is first wanted.
class PivotRanges {
public:
    PivotRanges() = default;

    explicit PivotRanges(const MeshData& mesh)
        : space_(mesh.surface), ranges_(mesh.landmarks.ranges.size()), isKnown_(ranges_.size()) {}

    const Ranges& of(const MeshData& mesh, Index pivot) {
        if (isKnown_[pivot] == 0) measure(mesh, pivot);
        return ranges_[pivot];
    }

private:
    void measure(const MeshData& mesh, Index pivot) {
        const Place place = placeOf(mesh.surface, mesh.pivots.all[pivot]);
        ranges_[pivot] = lookRound(mesh, space_, place, {}, [](const Sightline&) {});
        isKnown_[pivot] = 1;
    }

    ScanSpace space_;
    std::vector<Ranges> ranges_;
    std::vector<char> isKnown_;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
