#pragma once

#include <wits/nav/navigator.hpp>

#if __has_include(<DetourNavMeshQuery.h>)
#include <DetourNavMeshQuery.h>
#else // as Conan and Debian install it
#include <recastnavigation/DetourNavMeshQuery.h>
#endif

namespace wits::inline WITS_AXES::detail {

/// A point in Detour's own space, where y is up.
struct DetourPoint {
    glm::vec3 position{0.f};
    dtPolyRef polygon = 0;
};

/// Single queries of a Detour mesh, all in Detour's own space.
struct DetourSurface {
    const dtNavMeshQuery& query;
    const dtQueryFilter& filter;

    struct Polygon {
        const dtMeshTile* tile = nullptr;
        const dtPoly* poly = nullptr;
    };

    static glm::vec3 vectorAt(const float* numbers) { return {numbers[0], numbers[1], numbers[2]}; }
    static glm::vec3 level(const glm::vec3& v) { return {v.x, 0.f, v.z}; }

    Polygon polygonOf(dtPolyRef ref) const {
        Polygon found;
        query.getAttachedNavMesh()->getTileAndPolyByRefUnsafe(ref, &found.tile, &found.poly);
        return found;
    }

    /// Any tile at a point, or failing that within `reach` tiles of it; null if there is none.
    const dtMeshTile* tileNear(const glm::vec3& point, int reach) const {
        const dtNavMesh& mesh = *query.getAttachedNavMesh();
        const float farthest = 1e9f * mesh.getParams()->tileWidth; // so that its number fits an int
        if (!isFinite(point) || !isShorterThan(point, farthest)) return nullptr;
        int column = 0;
        int row = 0;
        mesh.calcTileLoc(&point.x, &column, &row);
        const dtMeshTile* tile = nullptr;
        mesh.getTilesAt(column, row, &tile, 1);
        for (int z = row - reach; z <= row + reach; ++z) {
            for (int x = column - reach; x <= column + reach && tile == nullptr; ++x)
                mesh.getTilesAt(x, z, &tile, 1);
        }
        return tile;
    }

    bool isLink(dtPolyRef ref) const {
        return polygonOf(ref).poly->getType() == DT_POLYTYPE_OFFMESH_CONNECTION;
    }

    glm::vec3 centreOf(dtPolyRef ref) const {
        const auto [tile, poly] = polygonOf(ref);
        glm::vec3 sum{0.f};
        for (int i = 0; i < poly->vertCount; ++i) {
            sum += vectorAt(tile->verts + std::size_t{3} * poly->verts[i]);
        }
        return sum / static_cast<float>(poly->vertCount);
    }

    DetourPoint closestOn(dtPolyRef ref, const glm::vec3& point) const {
        DetourPoint closest{point, ref};
        query.closestPointOnPoly(ref, &point.x, &closest.position.x, nullptr);
        return closest;
    }

    /// The nearest point no farther than `side` across and `height` up or down.
    std::optional<DetourPoint> locate(const DetourPoint& point, float side, float height) const {
        if (!isFinite(point.position)) return std::nullopt;
        const auto isWithin = [&](const DetourPoint& found, float across, float up) {
            const glm::vec3 offset = found.position - point.position;
            return length(level(offset)) <= across && std::abs(offset.y) <= up;
        };
        if (query.isValidPolyRef(point.polygon, &filter) && !isLink(point.polygon)) {
            const DetourPoint hinted = closestOn(point.polygon, point.position);
            const float climb = polygonOf(point.polygon).tile->header->walkableClimb;
            if (isWithin(hinted, 0.f, lesser(climb, height))) return hinted;
        }
        // Detour visits every tile position in the box, whether or not it holds a tile.
        const float across = lesser(side, 32 * query.getAttachedNavMesh()->getParams()->tileWidth);
        const glm::vec3 box{across, height, across};
        DetourPoint found;
        query.findNearestPoly(&point.position.x, &box.x, &filter, &found.polygon,
                              &found.position.x);
        if (found.polygon == 0 || !isWithin(found, side, height)) return std::nullopt;
        return found;
    }

    /// Detour crosses only a few dozen polygons a call, so a long move takes several.
    DetourPoint slide(DetourPoint at, const glm::vec3& to) const {
        constexpr int mostVisited = 64;
        for (int round = 0; round < 16; ++round) {
            dtPolyRef visited[mostVisited];
            int count = 0;
            glm::vec3 end = at.position;
            query.moveAlongSurface(at.polygon, &at.position.x, &to.x, &filter, &end.x, visited,
                                   &count, mostVisited);
            if (count == 0) break;
            at = {{end.x, closestOn(visited[count - 1], end).position.y, end.z},
                  visited[count - 1]};
            if (count == 1 || level(end) == level(to)) break;
        }
        return at;
    }

    /// Where a straight move stops. `normal` stays zero if it meets no wall.
    DetourPoint raycast(const DetourPoint& from, const glm::vec3& to, std::span<dtPolyRef> scratch,
                        glm::vec3& normal) const {
        // Detour's ray fails from a start that rounding has put outside its polygon.
        const glm::vec3 inward = centreOf(from.polygon) - from.position;
        const float nudge = greater(length(inward) * 1e-4f, length(from.position) * 5e-7f);
        const glm::vec3 start = from.position + limitLength(inward, nudge);
        float share = 0.f;
        int count = 0;
        query.raycast(from.polygon, &start.x, &to.x, &filter, &share, &normal.x, scratch.data(),
                      &count, static_cast<int>(scratch.size()));
        if (count == 0) return from;
        const dtPolyRef last = scratch[static_cast<std::size_t>(count - 1)];
        if (share < 1.f) return closestOn(last, start + (to - start) * share);
        normal = glm::vec3(0);
        return {{to.x, closestOn(last, to).position.y, to.z}, last};
    }

    /// Calls `visit(from, to, normal)` for the walls of the polygons within `radius`.
    void forEachWall(const DetourPoint& centre, float radius, auto&& visit) const {
        constexpr int mostPolygons = 32;
        constexpr int mostWalls = 3 * DT_VERTS_PER_POLYGON;
        dtPolyRef polygons[mostPolygons];
        int polygonCount = 0;
        query.findLocalNeighbourhood(centre.polygon, &centre.position.x, radius, &filter, polygons,
                                     nullptr, &polygonCount, mostPolygons);
        for (int i = 0; i < polygonCount; ++i) {
            float ends[mostWalls][6];
            int wallCount = 0;
            query.getPolyWallSegments(polygons[i], &filter, ends[0], nullptr, &wallCount,
                                      mostWalls);
            for (int wall = 0; wall < wallCount; ++wall) {
                const glm::vec3 from = vectorAt(ends[wall]);
                const glm::vec3 to = vectorAt(ends[wall] + 3);
                visit(from, to, glm::vec3(to.z - from.z, 0.f, from.x - to.x));
            }
        }
    }
};

} // namespace wits::inline WITS_AXES::detail
