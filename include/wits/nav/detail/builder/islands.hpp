#pragma once

#include <wits/nav/detail/builder/soup.hpp>
#include <wits/nav/detail/scratch.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// Calls `visit(faces)` for each set of a stitched soup's faces that join one another.
inline void forEachIsland(const Soup& soup, auto&& visit) {
    IndexSet seen(soup.faces.size());
    for (Index seed = 0; seed < soup.faces.size(); ++seed) {
        const Index first = seen.size();
        if (!seen.add(seed)) continue;
        for (Index next = first; next < seen.size(); ++next) {
            for (const SoupCorner& corner : soup.outlineOf(soup.faces[seen[next]])) {
                if (corner.twin != none) seen.add(soup.corners[corner.twin].face);
            }
        }
        visit(seen.items().subspan(first));
    }
}

inline std::size_t countIslands(const Soup& soup) {
    std::size_t count = 0;
    forEachIsland(soup, [&](std::span<const Index>) { ++count; });
    return count;
}

/// Drops the islands of less than this area from a stitched soup.
inline void dropSmallIslands(Soup& soup, double smallestArea) {
    Soup kept;
    std::vector<Index> moved(soup.corners.size(), none);
    forEachIsland(soup, [&](std::span<const Index> faces) {
        double area = 0.0;
        for (const Index face : faces) area += signedAreaOf(soup.outlineOf(soup.faces[face]));
        if (area < smallestArea) return;
        for (const Index index : faces) {
            const SoupFace& face = soup.faces[index];
            for (Index corner = face.first; corner < face.end; ++corner)
                moved[corner] = sizeOf(kept.corners) + corner - face.first;
            kept.add(soup.outlineOf(face), face.terrain);
        }
    });
    for (Index corner = 0; corner < moved.size(); ++corner) {
        const Index twin = soup.corners[corner].twin;
        if (moved[corner] != none && twin != none) kept.corners[moved[corner]].twin = moved[twin];
    }
    soup = std::move(kept);
}

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
