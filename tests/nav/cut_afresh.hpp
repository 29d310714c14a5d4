#pragma once

#include <wits/host/obj.hpp>
#include <wits/nav/blockers.hpp>
#include <wits/nav/nav_mesh.hpp>

#include <algorithm>
#include <vector>

// The independent answer for blockers: cut them out of a level's triangles, and build a new mesh.

namespace test::cut_afresh {

using Ring = std::vector<glm::dvec3>;

/// Twice the signed area of a triangle, as seen from above.
inline double turnOf(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) {
    return (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x);
}

inline double areaOf(const Ring& ring) {
    double twice = 0;
    for (std::size_t i = 2; i < ring.size(); ++i) twice += turnOf(ring[0], ring[i - 1], ring[i]);
    return twice / 2;
}

inline Ring leftOf(const Ring& ring, const glm::dvec3& a, const glm::dvec3& b) {
    Ring part;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const glm::dvec3& next = ring[(i + 1) % ring.size()];
        const double here = turnOf(a, b, ring[i]);
        const double there = turnOf(a, b, next);
        if (here >= 0) part.push_back(ring[i]);
        if (here * there < 0) part.push_back(ring[i] + (next - ring[i]) * (here / (here - there)));
    }
    return std::abs(areaOf(part)) > 1e-12 ? part : Ring{};
}

/// Adds what a blocker leaves of a face. It takes a bite only if the face is at its height.
inline void subtract(const Ring& face, const wits::Blocker& blocker, std::vector<Ring>& left) {
    Ring hole;
    for (const glm::vec2& corner : blocker.outline) hole.emplace_back(corner.x, 0, corner.y);
    if (areaOf(hole) < 0) std::reverse(hole.begin(), hole.end());
    std::vector<Ring> outside;
    Ring inside = face;
    for (std::size_t i = 0; i < hole.size(); ++i) {
        const glm::dvec3& next = hole[(i + 1) % hole.size()];
        if (Ring part = leftOf(inside, next, hole[i]); !part.empty()) outside.push_back(part);
        inside = leftOf(inside, hole[i], next);
    }
    const bool isBitten = std::any_of(inside.begin(), inside.end(), [&](const glm::dvec3& corner) {
        return corner.y < double(blocker.top) &&
               corner.y >= double(blocker.bottom - blocker.headroom);
    });
    if (isBitten) left.insert(left.end(), outside.begin(), outside.end());
    else left.push_back(face);
}

inline bool isNear(const Ring& face, const wits::Blocker& blocker) {
    for (const int axis : {0, 1}) {
        for (const double sign : {-1.0, 1.0}) {
            double faceEnd = -1e30;
            double blockerStart = 1e30;
            for (const glm::dvec3& corner : face)
                faceEnd = std::max(faceEnd, sign * corner[2 * axis]);
            for (const glm::vec2& corner : blocker.outline)
                blockerStart = std::min(blockerStart, sign * double(corner[axis]));
            if (faceEnd <= blockerStart) return false;
        }
    }
    return true;
}

/// The level without what the blockers cover. Each triangle passes on its entry of `faceDoors`.
inline wits::Result<wits::NavMesh> meshWithout(const wits::ObjMesh& level,
                                               const wits::Blockers& blockers,
                                               wits::MeshOptions options = {}) {
    wits::ObjMesh cut;
    const std::vector<std::uint32_t> doors = std::exchange(options.faceDoors, {});
    for (std::size_t first = 0; first < level.indices.size(); first += 3) {
        Ring face;
        for (std::size_t i = 0; i < 3; ++i)
            face.emplace_back(level.vertices[level.indices[first + i]]);
        std::vector<Ring> pieces{face};
        for (const wits::Blockers::Entry& entry : blockers.all()) {
            if (!isNear(face, entry.blocker)) continue;
            for (const Ring& piece : std::exchange(pieces, {}))
                subtract(piece, entry.blocker, pieces);
        }
        for (const Ring& piece : pieces) {
            const auto base = static_cast<std::uint32_t>(cut.vertices.size());
            cut.vertices.insert(cut.vertices.end(), piece.begin(), piece.end());
            for (std::uint32_t i = 2; i < piece.size(); ++i) {
                cut.indices.insert(cut.indices.end(), {base, base + i - 1, base + i});
                if (!doors.empty()) options.faceDoors.push_back(doors[first / 3]);
            }
        }
    }
    return wits::NavMesh::fromTriangles(cut.vertices, cut.indices, options);
}

} // namespace test::cut_afresh
