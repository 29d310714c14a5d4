#pragma once

#include <wits/nav/detail/builder/soup.hpp>

#include <utility>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// Merges faces into larger convex polygons, as in the Hertel-Mehlhorn algorithm: an edge between
/// two faces of one terrain is removed if their union is convex. The longest edges go first.
class Merger {
public:
    Merger(const Soup& soup, const Tolerances& tolerances)
        : soup_(soup), tolerances_(tolerances), rings_(soup.corners.size()) {
        clusters_.reserve(soup.faces.size());
        for (const SoupFace& face : soup.faces) {
            clusters_.push_back({planeOf(soup.outlineOf(face)), face.first, face.end - face.first});
        }
        for (Index edge = 0; edge < rings_.size(); ++edge) {
            rings_[edge].cluster = soup.corners[edge].face;
            connect(edge, soup.next(edge));
        }
    }

    /// Merges only faces that lie in one plane. The result has no tree yet.
    Surface merged() {
        for (const Index edge : portalsByLength()) mergeAcross(edge, true);
        return surface();
    }

    /// Merges faces whatever their slopes, but not across the edges marked as seams.
    Surface mergedFromAbove(const std::vector<bool>& seams) {
        for (const Index edge : portalsByLength()) {
            if (!seams[edge]) mergeAcross(edge, false);
        }
        return surface();
    }

    /// Afterwards, the edge that a corner of the soup has become, or none.
    Index edgeOf(Index corner) const { return renumbered_[corner]; }

private:
    /// The most edges that merging gives a polygon. Queries read every edge of one that they enter,
    /// so larger ones would be no quicker.
    static constexpr Index edgeLimit = 16;

    /// An edge's links in the outline of its cluster.
    struct Ring {
        Index previous = none;
        Index next = none;
        Index cluster = none;
    };

    /// The faces that have been merged into one polygon so far.
    struct Cluster {
        Plane plane{};
        Index edge = none;
        Index edgeCount = 0; ///< 0 once merged into another
    };

    Point at(Index edge) const { return soup_.corners[edge].vertex.at(); }

    /// The edges between two faces, each once, longest first.
    std::vector<Index> portalsByLength() const {
        std::vector<std::pair<float, Index>> portals;
        for (Index edge = 0; edge < rings_.size(); ++edge) {
            const Index twin = soup_.corners[edge].twin;
            if (twin == none || twin < edge) continue;
            portals.emplace_back(-static_cast<float>(distance(at(edge), at(twin))), edge);
        }
        std::sort(portals.begin(), portals.end());
        std::vector<Index> edges(portals.size());
        for (std::size_t i = 0; i < edges.size(); ++i) edges[i] = portals[i].second;
        return edges;
    }

    void connect(Index edge, Index next) {
        rings_[edge].next = next;
        rings_[next].previous = edge;
    }

    void forEachEdge(const Cluster& cluster, auto&& visit) const {
        Index edge = cluster.edge;
        for (Index i = 0; i < cluster.edgeCount; ++i, edge = rings_[edge].next) visit(edge);
    }

    bool liesIn(const Cluster& cluster, const Plane& plane) const {
        double worst = 0.0;
        forEachEdge(cluster, [&](Index edge) {
            const double height = soup_.corners[edge].vertex.level();
            worst = greater(worst, std::abs(plane.heightAt(at(edge)) - height));
        });
        return worst <= tolerances_.weld;
    }

    bool staysConvex(Index edge, Index twin) const {
        return isConvexTurn(at(rings_[edge].previous), at(edge),
                            at(rings_[rings_[twin].next].next));
    }

    void mergeAcross(Index edge, bool staysFlat) {
        const Index twin = soup_.corners[edge].twin;
        const Index keptIndex = rings_[edge].cluster;
        const Index goneIndex = rings_[twin].cluster;
        Cluster& kept = clusters_[keptIndex];
        Cluster& gone = clusters_[goneIndex];
        if (keptIndex == goneIndex || kept.edgeCount + gone.edgeCount - 2 > edgeLimit) return;
        if (soup_.faces[keptIndex].terrain != soup_.faces[goneIndex].terrain) return;
        if (!staysConvex(edge, twin) || !staysConvex(twin, edge)) return;
        if (staysFlat && !liesIn(gone, kept.plane)) {
            if (!liesIn(kept, gone.plane)) return;
            kept.plane = gone.plane;
        }
        forEachEdge(gone, [&](Index other) { rings_[other].cluster = keptIndex; });
        kept.edge = rings_[edge].next;
        kept.edgeCount += std::exchange(gone.edgeCount, 0) - 2;
        connect(rings_[edge].previous, rings_[twin].next);
        connect(rings_[twin].previous, kept.edge);
    }

    /// Along a Z-order curve, so that what one search reads lies close together in memory.
    std::vector<std::pair<std::uint32_t, Index>> clustersByPlace() const {
        Box all;
        for (const Cluster& cluster : clusters_) all.add(cluster.plane.centre);
        const Point size = all.high.at() - all.low.at();
        const double scale = 65535.0 / greater(greater(size.x, size.y), 1e-30);
        std::vector<std::pair<std::uint32_t, Index>> order;
        for (Index index = 0; index < clusters_.size(); ++index) {
            if (clusters_[index].edgeCount == 0) continue;
            const Point cell = (clusters_[index].plane.centre.at() - all.low.at()) * scale;
            order.emplace_back(spaced(cell.x) | spaced(cell.y) << 1U, index);
        }
        std::sort(order.begin(), order.end());
        return order;
    }

    /// The 16 bits of a number, with a zero between each two.
    static std::uint32_t spaced(double number) {
        auto bits = static_cast<std::uint32_t>(number);
        bits = (bits | bits << 8U) & 0x00ff00ffU;
        bits = (bits | bits << 4U) & 0x0f0f0f0fU;
        bits = (bits | bits << 2U) & 0x33333333U;
        return (bits | bits << 1U) & 0x55555555U;
    }

    Surface surface() {
        Surface result;
        result.tolerance = tolerances_.weld;
        result.stepHeight = tolerances_.step;
        renumbered_.assign(rings_.size(), none);

        for (const auto& [key, index] : clustersByPlace()) {
            const Cluster& cluster = clusters_[index];
            const Terrain terrain = soup_.faces[index].terrain;
            const Index first = sizeOf(result.edges);
            Box box;
            forEachEdge(cluster, [&](Index edge) {
                const SoupCorner& corner = soup_.corners[edge];
                renumbered_[edge] = sizeOf(result.edges);
                result.edges.push_back({corner.vertex, renumbered_[edge] + 1, corner.twin,
                                        sizeOf(result.polygons), none, terrain});
                box.add(corner.vertex);
            });
            result.edges.back().next = first;
            result.polygons.push_back({first, sizeOf(result.edges), cluster.plane, box.low.height,
                                       box.high.height, terrain});
            result.areas |= terrain & areaBits;
        }
        for (Edge& edge : result.edges) {
            if (edge.twin != none) edge.twin = renumbered_[edge.twin];
        }
        result.edges.shrink_to_fit();
        result.polygons.shrink_to_fit();
        return result;
    }

    const Soup& soup_;
    Tolerances tolerances_;
    std::vector<Ring> rings_;
    std::vector<Cluster> clusters_;
    std::vector<Index> renumbered_;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
