#pragma once

#include <wits/nav/detail/builder/cut.hpp>

#include <utility>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// Zips up the hairline cracks that stitching leaves between very thin faces. Wherever the wall of
/// a stitched soup doubles back round a gap, a triangle fills it; where its two sides overlap
/// instead, the longer is bent to meet the end of the shorter. A real wall of no thickness would go
/// too, so this is only for ground whose corners have been rounded.
class CrackZipper {
public:
    /// Cracks are narrower than `width`.
    CrackZipper(Soup soup, double width) : soup_(std::move(soup)), width_(width) {}

    Soup zipped() {
        constexpr int passLimit = 32; // in case mends undo each other
        bool changed = true;
        for (int pass = 0; pass < passLimit && std::exchange(changed, false); ++pass) {
            for (Index edge = 0, end = sizeOf(soup_.corners); edge < end; ++edge) {
                if (isLive(edge) && soup_.corners[edge].twin == none && mendAfter(edge))
                    changed = true;
            }
        }
        return liveFaces();
    }

private:
    Point at(Index corner) const { return soup_.corners[corner].vertex.at(); }
    SoupFace& faceOf(Index corner) { return soup_.faces[soup_.corners[corner].face]; }
    bool isLive(Index corner) { return faceOf(corner).terrain != noFloor; }

    /// Either may be none, which leaves the other a wall.
    void join(Index a, Index b) {
        if (a != none) soup_.corners[a].twin = b;
        if (b != none) soup_.corners[b].twin = a;
    }

    /// Mends the crack, if there is one, between a wall and the next wall round the outline.
    /// Returns whether anything changed.
    bool mendAfter(Index wall) {
        Index onward = soup_.next(wall);
        const Point back = at(wall) - at(onward);
        const auto isBackward = [&] { return dot(back, at(soup_.next(onward)) - at(onward)) > 0; };
        bool wraps = false; // whether the floor goes most of the way round the corner
        while (soup_.corners[onward].twin != none) {
            wraps = wraps || !isBackward();
            onward = soup_.next(soup_.corners[onward].twin);
        }
        if (!isBackward()) return false;
        const std::array patch{soup_.corners[onward], soup_.corners[wall],
                               soup_.corners[soup_.next(onward)]};
        if (std::abs(thicknessOf(patch)) > width_) return false;
        if (!wraps) return onward == soup_.next(wall) && trim(faceOf(wall));
        const Point ahead = patch[2].vertex.at() - at(onward);
        if (back == ahead) {
            join(wall, onward);
        } else if (cross(back, ahead) > 0.0) {
            const Index first = sizeOf(soup_.corners);
            soup_.add(patch, faceOf(wall).terrain);
            join(wall, first);
            join(onward, first + 2);
        } else if (dot(back, back) < dot(ahead, ahead)) {
            dent(onward, patch[1]);
        } else {
            dent(wall, patch[2]);
        }
        return true;
    }

    /// Drops a face if it is a splinter, which may lie over the real floor.
    bool trim(SoupFace& face) {
        if (thicknessOf(soup_.outlineOf(face)) > width_ / 4.0) return false;
        for (const SoupCorner& corner : soup_.outlineOf(face)) join(corner.twin, none);
        face.terrain = noFloor;
        return true;
    }

    /// Replaces a wall's face with a fan of triangles from a new corner of that wall. Any that
    /// would be inside out is left out, which moves the crack on to the next face.
    void dent(Index wall, SoupCorner hub) {
        const Vertex from = soup_.corners[wall].vertex;
        const Vertex to = soup_.corners[soup_.next(wall)].vertex;
        const double share = distance(from.at(), hub.vertex.at()) / distance(from.at(), to.at());
        hub.vertex = vertexAt(hub.vertex.at(), from.level() + (to.level() - from.level()) * share);
        const Terrain terrain = std::exchange(faceOf(wall).terrain, noFloor);
        Index spoke = none;
        for (Index edge = soup_.next(wall); edge != wall; edge = soup_.next(edge)) {
            const std::array slice{hub, soup_.corners[edge], soup_.corners[soup_.next(edge)]};
            const Index first = sizeOf(soup_.corners);
            const bool isKept = isConvex(slice);
            if (isKept) soup_.add(slice, terrain);
            join(spoke, isKept ? first : none);
            join(slice[1].twin, isKept ? first + 1 : none);
            spoke = isKept ? first + 2 : none;
        }
    }

    Soup liveFaces() const {
        Soup live;
        std::vector<Index> renumbered(soup_.corners.size());
        for (const SoupFace& face : soup_.faces) {
            if (face.terrain == noFloor) continue;
            for (Index corner = face.first; corner < face.end; ++corner) {
                renumbered[corner] = sizeOf(live.corners);
                live.corners.push_back(soup_.corners[corner]);
                live.corners.back().face = sizeOf(live.faces);
            }
            live.faces.push_back({renumbered[face.first], sizeOf(live.corners), face.terrain});
        }
        for (SoupCorner& corner : live.corners) {
            if (corner.twin != none) corner.twin = renumbered[corner.twin];
        }
        return live;
    }

    Soup soup_;
    double width_;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
