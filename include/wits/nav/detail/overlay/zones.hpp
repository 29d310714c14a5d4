#pragma once

#include <wits/nav/detail/overlay/free_ground.hpp>

#include <utility>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// The mesh's regions as blockers have divided them: each zone is a connected stretch of free
/// ground of one terrain. They tell at once whether a goal has been walled in.
///
/// This is dynamic connectivity by interleaved flood fills. After a change, a flood starts from
/// each patch that it touched. They advance in turn, and merge where they meet (union-find). One
/// that has nowhere left to go has found a whole zone. When only one is still running, all the rest
/// is its zone and it can stop, so the work depends on the size of what was cut off, not on that of
/// the mesh.
class Zones {
public:
    /// For ground that no blocker has cut yet.
    Zones(const MeshData& mesh, const FreeGround& ground) : marks_(ground.slotCount()) {
        const Surface& surface = mesh.surface;
        for (Index region = 0; region < mesh.regions.count(); ++region) sizes_.add(0);
        graph_.terrains.resize(sizes_.size());
        for (Index patch = 0; patch < marks_.size(); ++patch) {
            const Polygon& polygon = surface.polygons[ground[patch].shard.polygon];
            marks_[patch].region = polygon.region;
            graph_.terrains[polygon.region] = polygon.terrain;
            assign(patch, polygon.region);
        }
        for (const Edge& edge : surface.edges) {
            const bool isBorder =
                edge.twin != none && surface.edges[edge.twin].terrain < edge.terrain;
            const bool isListed =
                !borderPolygons_.empty() && borderPolygons_.back() == edge.polygon;
            if (isBorder && !isListed) borderPolygons_.push_back(edge.polygon);
        }
    }

    Index zoneOf(Index patch) const { return marks_[patch].zone; }
    Index slotCount() const { return sizes_.size(); }

    /// Which zones lead to which. It is up to date after `findWays`.
    const RegionGraph& graph() const { return graph_; }

    void drop(Index patch) { assign(patch, none); }

    /// Brings the zones up to date. `changed` lists the patches that are new or have lost a
    /// neighbour, and is left in another order.
    void relabel(const Surface& surface, const FreeGround& ground, std::span<Index> changed) {
        marks_.resize(ground.slotCount());
        for (const Index patch : changed) {
            marks_[patch].region = surface.polygons[ground[patch].shard.polygon].region;
        }
        while (!changed.empty()) {
            const Index region = marks_[changed[0]].region;
            const auto others = std::partition(changed.begin(), changed.end(), [&](Index patch) {
                return marks_[patch].region == region;
            });
            const Terrain terrain = surface.polygons[ground[changed[0]].shard.polygon].terrain;
            race(ground, {changed.begin(), others});
            label(ground, terrain);
            changed = {others, changed.end()};
        }
    }

    /// Lists how the zones adjoin. `zoneAt(place)` is none for a covered place.
    void findWays(const MeshData& mesh, const FreeGround& ground, auto&& zoneAt) {
        borders_.clear();
        for (const Index polygon : borderPolygons_) {
            ground.forEachIn(polygon, {{-endless, -endless}, {endless, endless}}, [&](Index patch) {
                for (const Index other : ground[patch].neighbours) {
                    const std::pair border{zoneOf(patch), zoneOf(other)};
                    const bool isRepeat = !borders_.empty() && borders_.back() == border;
                    if (border.first != border.second && !isRepeat) borders_.push_back(border);
                }
            });
        }
        graph_.ways = Groups<RegionGraph::Way>(slotCount(), [&](auto&& add) {
            for (const auto& border : borders_) {
                add(border.first, {border.second});
                add(border.second, {border.first});
            }
            for (const PlacedLink& link : mesh.placedLinks) {
                const Index from = zoneAt(link.ends[0]);
                const Index to = zoneAt(link.ends[1]);
                if (from == none || to == none) continue;
                add(from, {to, link.terrain});
                if (link.twoWay) add(to, {from, link.terrain});
            }
        });
    }

private:
    struct Mark {
        Index zone = none;
        Index region = none;
        Index flood = none; ///< none outside a race
    };

    struct Flood {
        Index joined = none; ///< the flood that it has merged into
        Index waiting = 1;   ///< patches that it has yet to spread from
        Index zone = none;
    };

    void assign(Index patch, Index zone) {
        const Index old = std::exchange(marks_[patch].zone, zone);
        if (zone != none) ++sizes_[zone];
        if (old != none && --sizes_[old] == 0) sizes_.remove(old);
    }

    Index newZone(Terrain terrain) {
        const Index zone = sizes_.add(0);
        graph_.terrains.resize(sizes_.size());
        graph_.terrains[zone] = terrain;
        return zone;
    }

    /// The flood that a patch now belongs to, after all merges.
    Index floodOf(Index patch) {
        Index& flood = marks_[patch].flood;
        while (floods_[flood].joined != none) {
            const Index parent = floods_[flood].joined;
            if (floods_[parent].joined != none) floods_[flood].joined = floods_[parent].joined;
            flood = parent;
        }
        return flood;
    }

    /// Floods from all the seeds, within their region, until at most one flood is still running.
    void race(const FreeGround& ground, std::span<const Index> seeds) {
        floods_.clear();
        flooded_.clear();
        for (const Index seed : seeds) {
            if (marks_[seed].flood != none) continue;
            marks_[seed].flood = sizeOf(floods_);
            floods_.emplace_back();
            flooded_.push_back(seed);
        }
        for (std::size_t next = 0, running = floods_.size(); running > 1; ++next) {
            const Index patch = flooded_[next];
            const Index flood = floodOf(patch);
            for (const Index other : ground[patch].neighbours) {
                if (marks_[other].region != marks_[patch].region) continue;
                if (marks_[other].flood == none) {
                    marks_[other].flood = flood;
                    ++floods_[flood].waiting;
                    flooded_.push_back(other);
                } else if (const Index met = floodOf(other); met != flood) {
                    floods_[met].joined = flood;
                    floods_[flood].waiting += floods_[met].waiting;
                    --running;
                }
            }
            if (--floods_[flood].waiting == 0) --running;
        }
    }

    /// Each flood that ran to its end becomes a new zone. The one still running takes the number of
    /// the largest old zone that it has touched, and spreads that over any others.
    void label(const FreeGround& ground, Terrain terrain) {
        rest_.clear();
        for (const Index patch : flooded_) {
            Flood& flood = floods_[floodOf(patch)];
            marks_[patch].flood = none;
            if (flood.waiting != 0) rest_.push_back(patch);
            else assign(patch, flood.zone != none ? flood.zone : flood.zone = newZone(terrain));
        }
        Index largest = none;
        for (const Index patch : rest_) {
            const Index zone = zoneOf(patch);
            if (zone != none && (largest == none || sizes_[zone] > sizes_[largest])) largest = zone;
        }
        if (largest == none && !rest_.empty()) largest = newZone(terrain);
        while (!rest_.empty()) {
            const Index patch = rest_.back();
            rest_.pop_back();
            if (zoneOf(patch) == largest) continue;
            assign(patch, largest);
            for (const Index other : ground[patch].neighbours) {
                if (marks_[other].region == marks_[patch].region) rest_.push_back(other);
            }
        }
    }

    std::vector<Mark> marks_; ///< by patch
    Slots<Index> sizes_;      ///< how many patches each zone has
    RegionGraph graph_;
    std::vector<Index> borderPolygons_; ///< one side of each border between terrains
    std::vector<std::pair<Index, Index>> borders_;
    std::vector<Flood> floods_;
    std::vector<Index> flooded_;
    std::vector<Index> rest_;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
