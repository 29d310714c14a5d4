#pragma once

#include <wits/nav/detail/overlay/footprints.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// One end of a path, with its distances to the landmarks if `hasRanges`.
struct PathEnd {
    Ranges ranges{};
    Place place{};
    bool hasRanges = false;
};

/// What the steps of one search among blockers share.
struct BypassQuery {
    const Query& query;
    const Footprints& prints;
    PivotRanges& pivotRanges;

    const MeshData& mesh() const { return query.mesh; }

    /// Whether doors and areas let the walker follow a line of the bare mesh from `from()`.
    bool allows(const Sightline& line, auto&& from) const {
        return !query.access.isInDoubt(line.terrain) || query.allows(line, from, false);
    }

    /// A lower bound on the way between two places with these ranges.
    double leastBetween(const Ranges& a, const Ranges& b) const {
        return (a.gapTo(b) - 2) * mesh().landmarks.unit; // each has been rounded down twice
    }

    /// Looks round from a place, and calls `visit(line)` for each pivot that a path can go to.
    PathEnd endAt(const Place& place, const Horizon& horizon, auto&& visit) const {
        const Ranges ranges =
            lookRound(mesh(), query.space, place, horizon, [&](const Sightline& line) {
                if (leadsOn(mesh().pivots, line) && allows(line, [&] { return place; }))
                    visit(line);
            });
        return {ranges, place, mesh().report.storesVisibility && query.space.allowance > 0};
    }

    bool canWalk(const Place& from, const Place& to) const {
        return arrives(mesh().surface, walk(mesh().surface, query.access, from, to.at), to);
    }
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
