#pragma once

#include <wits/core/result.hpp>
#include <wits/nav/detail/builder/weld.hpp>
#include <wits/nav/detail/groups.hpp>

#include <tuple>

// Stitching finds each edge's twin: the edge of another face that runs between the same two sites
// the other way. At a T-junction, where a corner of one face lies part of the way along an edge of
// another, there is none, so that edge is first split at the corner.

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// An edge, filed under the lower of its two sites.
struct FiledEdge {
    Index otherSite = none;
    float height = 0.f;
    Index edge = none;

    bool operator<(const FiledEdge& other) const {
        return std::tie(otherSite, height, edge) <
               std::tie(other.otherSite, other.height, other.edge);
    }
};

/// Joins the edges in a sorted list that run opposite ways and differ in height by at most `step`.
inline void pairWithin(Soup& soup, std::span<const FiledEdge> filed, double step) {
    constexpr std::size_t window = 8; // a twin sorts this near, unless faces are piled up
    const auto meets = [&](Index a, Index b) {
        const SoupCorner& start = soup.corners[a];
        const SoupCorner& end = soup.corners[soup.next(b)];
        return start.twin == none && start.site == end.site &&
               std::abs(start.vertex.level() - end.vertex.level()) <= step;
    };
    for (std::size_t i = 0; i < filed.size(); ++i) {
        const std::size_t end = lesser(filed.size(), i + window);
        for (std::size_t j = i + 1; j < end && filed[j].otherSite == filed[i].otherSite; ++j) {
            const Index a = filed[i].edge;
            const Index b = filed[j].edge;
            if (!meets(a, b) || !meets(b, a)) continue;
            soup.corners[a].twin = b;
            soup.corners[b].twin = a;
        }
    }
}

/// Joins edges that share both sites: those that meet exactly first, then those across a step.
inline void pairEdges(Soup& soup, Index siteCount, const Tolerances& tolerances) {
    Groups<FiledEdge> bySite(siteCount, [&](auto&& add) {
        for (Index edge = 0; edge < soup.corners.size(); ++edge) {
            const SoupCorner& a = soup.corners[edge];
            const SoupCorner& b = soup.corners[soup.next(edge)];
            add(lesser(a.site, b.site),
                {greater(a.site, b.site), a.vertex.height + b.vertex.height, edge});
        }
    });
    for (Index site = 0; site < siteCount; ++site) {
        const std::span<FiledEdge> filed = bySite[site];
        std::sort(filed.begin(), filed.end());
        pairWithin(soup, filed, tolerances.weld);
        pairWithin(soup, filed, tolerances.step);
    }
}

/// A corner to put into an edge.
struct Junction {
    Index edge = none;
    double along = 0.0;
    SoupCorner corner{};

    bool operator<(const Junction& other) const {
        return std::tie(edge, along, corner.site) <
               std::tie(other.edge, other.along, other.corner.site);
    }
};

/// If `other` runs back along `edge` for some way, notes those of its ends that fall inside `edge`.
inline void findJunctions(const Soup& soup, Index edge, Index other, const Tolerances& tolerances,
                          std::vector<Junction>& junctions) {
    const SoupCorner& a = soup.corners[edge];
    const SoupCorner& b = soup.corners[soup.next(edge)];
    const SoupCorner& c = soup.corners[soup.next(other)];
    const SoupCorner& d = soup.corners[other];
    const Point line = b.vertex.at() - a.vertex.at();
    if (a.face == c.face || dot(line, d.vertex.at() - c.vertex.at()) <= 0.0) return;
    const double size = length(line);
    const double alongC = dot(line, c.vertex.at() - a.vertex.at()) / size;
    const double alongD = dot(line, d.vertex.at() - a.vertex.at()) / size;
    const double from = greater(alongC, 0.0);
    const double to = lesser(alongD, size);
    if (to - from <= tolerances.weld / 2.0) return;
    const auto heightAt = [&](double along) {
        return a.vertex.level() + (b.vertex.level() - a.vertex.level()) * (along / size);
    };
    for (const double along : {from, to}) {
        const double share = (along - alongC) / (alongD - alongC);
        const Point at = c.vertex.at() + (d.vertex.at() - c.vertex.at()) * share;
        const double height = c.vertex.level() + (d.vertex.level() - c.vertex.level()) * share;
        if (std::abs(cross(line, at - a.vertex.at())) > tolerances.weld * size) return;
        if (std::abs(height - heightAt(along)) > tolerances.step) return;
    }
    const auto note = [&](const SoupCorner& end, double along) {
        if (along <= 0.0 || along >= size || end.site == a.site || end.site == b.site) return;
        junctions.push_back({edge, along, {vertexAt(end.vertex.at(), heightAt(along)), end.site}});
    };
    note(c, alongC);
    note(d, alongD);
}

/// Every T-junction between the edges that have no twin, in order along each edge.
inline std::vector<Junction> junctionsOf(const Soup& soup, const Tolerances& tolerances,
                                         Budget& budget) {
    std::vector<Index> open;
    std::vector<Box> boxes;
    for (Index edge = 0; edge < soup.corners.size(); ++edge) {
        if (soup.corners[edge].twin != none) continue;
        open.push_back(edge);
        boxes.emplace_back().add(soup.corners[edge].vertex);
        boxes.back().add(soup.corners[soup.next(edge)].vertex);
    }
    const BoxTree tree(boxes);
    std::vector<Junction> junctions;
    for (Index i = 0; i < open.size(); ++i) {
        const Box reach = boxes[i].grown(static_cast<float>(tolerances.weld),
                                         static_cast<float>(tolerances.step));
        const std::size_t countBefore = junctions.size();
        tree.forEach(
            [&](const Box& box) { return box.overlaps(reach) && budget.spend(); },
            [&](Index j) { findJunctions(soup, open[i], open[j], tolerances, junctions); });
        budget.spend(200 * (junctions.size() - countBefore));
    }
    std::sort(junctions.begin(), junctions.end());
    return junctions;
}

/// Adds a face, cut across into parts if it has more than `cornerLimit` corners.
inline void addInParts(std::vector<SoupCorner>& outline, Terrain terrain, std::size_t cornerLimit,
                       Sites& sites, Soup& soup) {
    if (outline.size() > cornerLimit && isConvex(outline)) {
        const Box box = boxOf(outline);
        std::vector<float> xs;
        std::vector<float> ys;
        for (const SoupCorner& corner : outline) {
            if (corner.vertex.x > box.low.x && corner.vertex.x < box.high.x)
                xs.push_back(corner.vertex.x);
            if (corner.vertex.y > box.low.y && corner.vertex.y < box.high.y)
                ys.push_back(corner.vertex.y);
        }
        const bool cutsX = xs.size() >= ys.size();
        std::vector<float>& inner = cutsX ? xs : ys;
        std::sort(inner.begin(), inner.end());
        const auto middle = static_cast<double>(inner[inner.size() / 2]);
        const Point a = cutsX ? Point{middle, 0.0} : Point{0.0, middle};
        const Point b = cutsX ? Point{middle, 1.0} : Point{1.0, middle};
        std::array parts{leftPart(outline, a, b, 0.0), leftPart(outline, b, a, 0.0)};
        if (greater(parts[0].size(), parts[1].size()) < outline.size()) {
            for (std::vector<SoupCorner>& part : parts) {
                for (SoupCorner& corner : part) {
                    if (corner.site == none) sites.snap(corner);
                }
                addInParts(part, terrain, cornerLimit, sites, soup);
            }
            return;
        }
    }
    addMended(outline, terrain, 0.0, sites, soup);
}

inline Soup splitAt(std::span<const Junction> junctions, const Soup& soup, std::size_t cornerLimit,
                    Sites& sites) {
    Soup result;
    std::vector<SoupCorner> outline;
    std::size_t next = 0;
    for (const SoupFace& face : soup.faces) {
        outline.clear();
        for (Index edge = face.first; edge < face.end; ++edge) {
            outline.push_back(soup.corners[edge]);
            for (; next < junctions.size() && junctions[next].edge == edge; ++next) {
                outline.push_back(junctions[next].corner);
            }
        }
        addInParts(outline, face.terrain, cornerLimit, sites, result);
    }
    return result;
}

/// Gives each edge its twin, splitting edges at T-junctions until they have one.
inline Result<> stitch(Soup& soup, Sites& sites, const Tolerances& tolerances,
                       BuildReport& report) {
    constexpr int rounds = 4; // closing a crack can flatten a sliver, which opens another
    pairEdges(soup, sites.count(), tolerances);
    for (int round = 0; round < rounds; ++round) {
        Budget budget(soup.corners.size());
        const std::vector<Junction> junctions = junctionsOf(soup, tolerances, budget);
        if (budget.isSpent()) return Error{"too many faces overlap one another"};
        if (junctions.empty()) break;
        for (std::size_t i = 0; i < junctions.size(); ++i) {
            if (i == 0 || junctions[i].edge != junctions[i - 1].edge) ++report.stitchedEdges;
        }
        // Queries read a whole polygon, so those with many neighbours are cut up. That makes
        // junctions of its own, which is why only the first round does it.
        soup = splitAt(junctions, soup, round == 0 ? 20 : none, sites);
        pairEdges(soup, sites.count(), tolerances);
    }
    return {};
}

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
