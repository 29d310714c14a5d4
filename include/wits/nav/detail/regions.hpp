#pragma once

#include <wits/nav/detail/groups.hpp>
#include <wits/nav/detail/scratch.hpp>
#include <wits/nav/detail/surface.hpp>

#include <utility>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// A link, with its ends placed on the surface.
struct PlacedLink {
    std::array<Place, 2> ends{};
    double length = 0.0; ///< through the air
    Terrain terrain = 0;
    bool twoWay = true;
};

/// Which regions lead to which, over a border or by a link.
struct RegionGraph {
    struct Way {
        Index to = none;
        Terrain link = 0; ///< the link's terrain, if it is one
    };

    std::vector<Terrain> terrains{};
    Groups<Way> ways{};

    /// Whether a walker can get from one region to another. If not, `reached` is all it can get to.
    bool connects(Index from, Index to, const Access& access, IndexSet& reached) const {
        reached.clear();
        reached.add(from);
        for (Index i = 0; i < reached.size(); ++i) {
            if (reached[i] == to) return true;
            for (const Way& way : ways[reached[i]]) {
                if (way.link != 0 && !access.allowsLink(way.link)) continue;
                if (!access.allows(terrains[way.to])) continue;
                if (way.to == to) return true;
                reached.add(way.to);
            }
        }
        return false;
    }
};

/// Connected-component labelling: a region is a connected set of polygons of one terrain. There are
/// few, so a flood over them tells at once whether a goal can be reached, where a failing search
/// would visit the whole mesh.
class Regions {
public:
    Regions() = default;

    /// Also gives each polygon its region.
    Regions(Surface& surface, std::span<const PlacedLink> links) {
        label(surface);
        plantTrees(surface);
        const auto regionOf = [&](Index polygon) { return surface.polygons[polygon].region; };
        std::vector<std::pair<Index, Index>> borders;
        for (const Edge& edge : surface.edges) {
            if (edge.twin == none || surface.edges[edge.twin].terrain == edge.terrain) continue;
            borders.emplace_back(regionOf(edge.polygon),
                                 regionOf(surface.edges[edge.twin].polygon));
        }
        std::sort(borders.begin(), borders.end());
        borders.erase(std::unique(borders.begin(), borders.end()), borders.end());
        graph_.ways = Groups<RegionGraph::Way>(graph_.terrains.size(), [&](auto&& add) {
            for (const auto& border : borders) add(border.first, {border.second});
            for (const PlacedLink& link : links) {
                const Index from = regionOf(link.ends[0].polygon);
                const Index to = regionOf(link.ends[1].polygon);
                add(from, {to, link.terrain});
                if (link.twoWay) add(to, {from, link.terrain});
            }
        });
    }

    bool connects(Index from, Index to, const Access& access, IndexSet& reached) const {
        return graph_.connects(from, to, access, reached);
    }

    std::size_t countIslands() const {
        IndexSet seen(count());
        std::size_t islands = 0;
        for (Index region = 0, next = 0; region < count(); ++region) {
            if (seen.add(region)) ++islands;
            for (; next < seen.size(); ++next) {
                for (const RegionGraph::Way& way : graph_.ways[seen[next]]) {
                    if (way.link == 0) seen.add(way.to);
                }
            }
        }
        return islands;
    }

    Index count() const { return sizeOf(graph_.terrains); }
    const BoxTree& treeOf(Index region) const { return trees_[region]; }

    std::size_t bytes() const {
        std::size_t total = bytesOf(graph_.terrains, trees_) + graph_.ways.bytes();
        for (const BoxTree& tree : trees_) total += tree.bytes();
        return total;
    }

private:
    void label(Surface& surface) {
        IndexSet seen(surface.polygons.size());
        for (Index seed = 0, next = 0; seed < surface.polygons.size(); ++seed) {
            if (seen.add(seed)) graph_.terrains.push_back(surface.polygons[seed].terrain);
            for (; next < seen.size(); ++next) {
                Polygon& polygon = surface.polygons[seen[next]];
                polygon.region = count() - 1;
                for (Index edge = polygon.first; edge < polygon.end; ++edge) {
                    const Index twin = surface.edges[edge].twin;
                    if (twin != none && surface.edges[twin].terrain == polygon.terrain) {
                        seen.add(surface.edges[twin].polygon);
                    }
                }
            }
        }
    }

    void plantTrees(const Surface& surface) {
        const Groups<Index> members(count(), [&](auto&& add) {
            for (Index i = 0; i < surface.polygons.size(); ++i) add(surface.polygons[i].region, i);
        });
        const std::vector<Box> boxes = surface.boxes();
        trees_.reserve(count());
        for (Index region = 0; region < count(); ++region)
            trees_.emplace_back(boxes, members[region]);
    }

    RegionGraph graph_;
    std::vector<BoxTree> trees_; ///< by region, of its polygons
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
