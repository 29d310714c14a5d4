#pragma once

#include <wits/nav/detail/movement.hpp>
#include <wits/nav/detail/overlay/footprints.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// Where a move meets a blocker.
struct Impact {
    double depth = endless; ///< the share of the move at which it is surely inside
    double stop = 0.0;      ///< the share at which it crosses the outline
    Point normal{};
};

/// A move may graze the outer half of the skin. Otherwise rounding would catch a walker that
/// slides along a row of blockers at each seam between them.
inline Impact impactOn(const Footprint& print, Point from, Point to) {
    Chord chord;
    const ShardSide* face = nullptr;
    for (const ShardSide& side : print.shape.sides) {
        const double margin = print.skin / 2.0;
        if (chord.keep(side.depthOf(from) - margin, side.depthOf(to) - margin)) face = &side;
    }
    if (!chord.exists() || face == nullptr) return {};
    const double before = face->depthOf(from);
    return {chord.enters, greater(before / (before - face->depthOf(to)), 0.0), face->inward * -1.0};
}

/// Like `strideOn`, but blockers stop it too.
inline Stride strideAmong(const Surface& surface, const Footprints& prints, const Access& access,
                          const Place& from, Point to) {
    const Stride bare = strideOn(surface, access, from, to);
    const Point end = bare.place.at;
    Impact first;
    prints.firstAlong(from.at, end, [&](const Footprint& print) {
        if (!print.blocks(surface, from, end)) return false;
        const Impact impact = impactOn(print, from.at, end);
        if (impact.depth < first.depth) first = impact;
        return false;
    });
    if (first.depth == endless) return bare;
    return {walk(surface, access, from, from.at + (end - from.at) * first.stop).place,
            first.normal};
}

/// Whether a ray passes through a blocker's real shape. One that holds either end does not count,
/// so that a wall can be seen by those who are to knock it down.
inline bool isHiddenBy(const Footprints& prints, const glm::vec3& eye, const glm::vec3& seen) {
    const Point from = pointOf(eye);
    const Point to = pointOf(seen);
    const auto hides = [&](const Footprint& print) {
        Chord chord;
        chord.keep(levelOf(eye) - print.bottom + print.skin,
                   levelOf(seen) - print.bottom + print.skin);
        chord.keep(print.top - levelOf(eye), print.top - levelOf(seen));
        Point last = print.solid.back();
        for (const Point corner : print.solid) {
            const double skin = print.skin / 2.0 * distance(last, corner); // closes seams
            chord.keep(sideOf(last, corner, from) + skin, sideOf(last, corner, to) + skin);
            last = corner;
        }
        return chord.exists() && chord.enters > 0.0 && chord.leaves < 1.0;
    };
    return prints.firstAlong(from, to, hides) != none;
}

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
