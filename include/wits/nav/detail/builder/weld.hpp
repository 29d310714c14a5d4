#pragma once

#include <wits/nav/detail/builder/soup.hpp>
#include <wits/nav/mesh_options.hpp>

#include <utility>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// Vertex welding, by a spatial hash. A site is a distinct spot of the mesh as seen from above.
/// Corners keep their own heights, so the same sites serve stacked floors, and the two sides of a
/// step.
class Sites {
public:
    Sites(std::size_t expected, double tolerance)
        : tolerance_(tolerance), perCell_(1.0 / (16.0 * tolerance)),
          heads_(std::bit_ceil(expected), none) {}

    /// Moves a corner onto a site within the tolerance, or makes it a new one.
    void snap(SoupCorner& corner) {
        const Point at = corner.vertex.at();
        corner.site = find(at);
        if (corner.site == none) {
            corner.site = sizeOf(sites_);
            Index& head = heads_[slotOf(cellOf(at.x), cellOf(at.y))];
            sites_.push_back({corner.vertex.x, corner.vertex.y, std::exchange(head, corner.site)});
        }
        corner.vertex.x = sites_[corner.site].x;
        corner.vertex.y = sites_[corner.site].y;
    }

    Index count() const { return sizeOf(sites_); }

private:
    struct Site {
        float x = 0.f;
        float y = 0.f;
        Index next = none;
    };

    /// The offset keeps the borders of cells off round numbers, where vertices tend to lie.
    std::int64_t cellOf(double value) const {
        return static_cast<std::int64_t>(std::floor(value * perCell_ + 0.37));
    }

    std::size_t slotOf(std::int64_t x, std::int64_t y) const {
        const std::uint64_t key = static_cast<std::uint64_t>(x) * 0x9e3779b97f4a7c15U +
                                  static_cast<std::uint64_t>(y) * 0xc2b2ae3d27d4eb4fU;
        return static_cast<std::size_t>(key >> 32U) & (heads_.size() - 1);
    }

    Index find(Point at) const {
        Index earliest = none;
        for (std::int64_t y = cellOf(at.y - tolerance_); y <= cellOf(at.y + tolerance_); ++y) {
            for (std::int64_t x = cellOf(at.x - tolerance_); x <= cellOf(at.x + tolerance_); ++x) {
                for (Index site = heads_[slotOf(x, y)]; site != none; site = sites_[site].next) {
                    const Point offset = Vertex{sites_[site].x, sites_[site].y}.at() - at;
                    if (dot(offset, offset) <= squared(tolerance_))
                        earliest = lesser(earliest, site);
                }
            }
        }
        return earliest;
    }

    double tolerance_;
    double perCell_;
    std::vector<Index> heads_;
    std::vector<Site> sites_;
};

/// Adds a face that snapping or stitching may have dented or flattened. False if it has no area.
inline bool addMended(std::vector<SoupCorner>& outline, Terrain terrain, double sliver,
                      Sites& sites, Soup& soup) {
    const auto isSameSite = [](const SoupCorner& a, const SoupCorner& b) {
        return a.site == b.site;
    };
    outline.erase(std::unique(outline.begin(), outline.end(), isSameSite), outline.end());
    if (outline.size() > 1 && isSameSite(outline.front(), outline.back())) outline.pop_back();
    if (thicknessOf(outline) <= sliver) return false;
    if (isConvex(outline)) {
        soup.add(outline, terrain);
        return true;
    }
    // A dented face becomes a fan of triangles from its middle, which sees every side since the
    // dents are shallow. Merging later joins most of them again.
    SoupCorner middle{planeOf(outline).centre};
    sites.snap(middle);
    forEachSide<SoupCorner>(outline, [&](const SoupCorner& a, const SoupCorner& b) {
        const std::array<SoupCorner, 3> slice{a, b, middle};
        if (isConvex(slice)) soup.add(slice, terrain);
    });
    return true;
}

/// How many of these vertices stand on another.
inline std::size_t countCoincident(std::vector<std::pair<Index, float>>& spots, double tolerance) {
    std::sort(spots.begin(), spots.end());
    std::size_t count = 0;
    for (std::size_t i = 1; i < spots.size(); ++i) {
        const auto rise = static_cast<double>(spots[i].second - spots[i - 1].second);
        if (spots[i].first == spots[i - 1].first && rise <= tolerance) ++count;
    }
    return count;
}

/// Gives every corner its site, and drops the faces that have no area.
inline Soup welded(const Soup& soup, const Tolerances& tolerances, Sites& sites,
                   BuildReport& report) {
    Soup result;
    result.corners.reserve(soup.corners.size());
    result.faces.reserve(soup.faces.size());
    std::vector<bool> counted;
    std::vector<std::pair<Index, float>> spots;
    std::vector<SoupCorner> outline;
    for (const SoupFace& face : soup.faces) {
        outline.assign(soup.outlineOf(face).begin(), soup.outlineOf(face).end());
        for (SoupCorner& corner : outline) {
            const Index source = corner.site;
            sites.snap(corner);
            if (source == none) continue;
            if (source >= counted.size()) counted.resize(2 * std::size_t{source} + 1);
            if (!counted[source]) spots.emplace_back(corner.site, corner.vertex.height);
            counted[source] = true;
        }
        if (!addMended(outline, face.terrain, tolerances.sliver, sites, result))
            ++report.droppedFaces;
    }
    report.weldedVertices = countCoincident(spots, tolerances.weld);
    return result;
}

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
