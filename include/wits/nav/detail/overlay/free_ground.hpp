#pragma once

#include <wits/nav/detail/overlay/footprints.hpp>

#include <utility>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// A convex piece of ground that no blocker covers.
struct Patch {
    Shard shard{};
    Bounds bounds{};
    Index cell = none; ///< none if its slot is unused
    Index rank = 0;    ///< within its cell
    std::vector<Index> neighbours{};
};

/// What the blockers leave of the mesh, as patches that know their neighbours. It tells what can
/// be reached and what is nearest; searches do not use it.
///
/// Large polygons are divided into cells, and a cell is cut afresh whenever a blocker on it
/// changes. So a change is local, and the patches depend only on the blockers that there are.
class FreeGround {
public:
    /// Lengths below `slack` are the rounding of doubles.
    FreeGround(const Surface& surface, double cellSize, double slack) : slack_(slack) {
        grids_.reserve(surface.polygons.size());
        for (const Box& box : surface.boxes()) {
            const Index polygon = sizeOf(grids_);
            grids_.emplace_back(Bounds{box.low.at(), box.high.at()}, cellSize, sizeOf(cells_));
            cells_.resize(cells_.size() + grids_.back().count(), {polygon});
        }
        for (Index cell = 0; cell < cells_.size(); ++cell)
            addPatch(cell, bareShardOf(surface, cell));
        for (Index patch = 0; patch < patches_.size(); ++patch) link(patch);
        for (Cell& cell : cells_) cell.isStale = false;
    }

    const Patch& operator[](Index patch) const { return patches_[patch]; }
    Index slotCount() const { return patches_.size(); }
    double slack() const { return slack_; }

    /// Notes that a footprint has come or is about to go.
    void touch(const Footprint& print) {
        for (const Index polygon : print.polygons) {
            grids_[polygon].forEachIn(print.bounds, [&](Index cell) {
                if (!std::exchange(cells_[cell].isStale, true)) stale_.push_back(cell);
            });
        }
    }

    /// Cuts the touched cells afresh. Calls `dropped(patch)` for each patch that goes, and lists
    /// as `changed` those that are new or have lost a neighbour, some more than once.
    void recut(const Surface& surface, const Footprints& prints, auto&& dropped,
               std::vector<Index>& changed) {
        changed.clear();
        for (const Index cell : stale_) {
            for (const Index patch : cells_[cell].patches) {
                dropped(patch);
                drop(patch, changed);
            }
            cells_[cell].patches.clear();
        }
        for (const Index cell : stale_) cut(surface, prints, cell);
        for (const Index cell : stale_) {
            for (const Index patch : cells_[cell].patches) {
                link(patch);
                changed.push_back(patch);
            }
        }
        for (const Index cell : stale_) cells_[cell].isStale = false;
        stale_.clear();
    }

    /// Calls `visit(patch)` for those of a polygon that may overlap the bounds.
    void forEachIn(Index polygon, const Bounds& bounds, auto&& visit) const {
        grids_[polygon].forEachIn(bounds, [&](Index cell) {
            for (const Index patch : cells_[cell].patches) {
                if (patches_[patch].bounds.overlaps(bounds)) visit(patch);
            }
        });
    }

    /// The patch that holds a place, or none if it is covered by more than `margin`.
    Index patchAt(const Place& place, double margin) const {
        Index best = none;
        double bestDepth = -margin;
        forEachIn(place.polygon, Bounds{place.at, place.at}.grown(margin), [&](Index patch) {
            const double depth = patches_[patch].shard.depthOf(place.at);
            if (depth > bestDepth) best = patch;
            bestDepth = greater(bestDepth, depth);
        });
        return best;
    }

private:
    struct Cell {
        Index polygon = none;
        bool isStale = true; ///< whether its patches are yet to be cut and linked
        std::vector<Index> patches{};
    };

    Shard bareShardOf(const Surface& surface, Index cell) const {
        const Index polygon = cells_[cell].polygon;
        Shard shard = shardOf(surface, polygon);
        const auto [low, high] = grids_[polygon].boundsOf(cell);
        if (low.x > -endless) shard = clipped(shard, {{low.x, 0}, {1, 0}, polygon}, slack_);
        if (low.y > -endless) shard = clipped(shard, {{0, low.y}, {0, 1}, polygon}, slack_);
        if (high.x < endless) shard = clipped(shard, {{high.x, 0}, {-1, 0}, polygon}, slack_);
        if (high.y < endless) shard = clipped(shard, {{0, high.y}, {0, -1}, polygon}, slack_);
        return shard;
    }

    void addPatch(Index cell, Shard shard) {
        if (shard.sides.empty()) return;
        std::vector<Index>& list = cells_[cell].patches;
        const Bounds bounds = shard.bounds();
        list.push_back(patches_.add({std::move(shard), bounds, cell, sizeOf(list)}));
        patches_[list.back()].neighbours.reserve(6);
    }

    void drop(Index patch, std::vector<Index>& changed) {
        for (const Index neighbour : patches_[patch].neighbours) {
            std::erase(patches_[neighbour].neighbours, patch);
            if (!cells_[patches_[neighbour].cell].isStale) changed.push_back(neighbour);
        }
        patches_.remove(patch);
    }

    void cut(const Surface& surface, const Footprints& prints, Index cell) {
        shards_.clear();
        shards_.push_back(bareShardOf(surface, cell));
        if (shards_[0].sides.empty()) return;
        cutters_.clear();
        prints.forEachIn(shards_[0].bounds(), [&](Index slot) {
            if (prints[slot].standsOn(cells_[cell].polygon)) cutters_.push_back(slot);
        });
        std::sort(cutters_.begin(), cutters_.end(),
                  [&](Index a, Index b) { return prints[a].id < prints[b].id; });
        for (const Index slot : cutters_) {
            for (std::size_t i = 0, count = shards_.size(); i < count; ++i)
                subtract(i, prints[slot]);
            std::erase_if(shards_, [](const Shard& shard) { return shard.sides.empty(); });
        }
        for (Shard& shard : shards_) addPatch(cell, std::move(shard));
    }

    /// Empties a shard that a footprint overlaps, and adds what lay outside each of its sides.
    void subtract(std::size_t index, const Footprint& print) {
        if (!shards_[index].bounds().overlaps(print.bounds)) return;
        if (!overlaps(shards_[index], print.shape, slack_)) return;
        Shard rest = std::exchange(shards_[index], {});
        for (const ShardSide& side : print.shape.sides) {
            Shard outside = clipped(rest, {side.start, side.inward * -1.0, rest.polygon}, slack_);
            if (outside.sides.empty()) continue;
            shards_.push_back(std::move(outside));
            rest = clipped(rest, {side.start, side.inward, rest.polygon}, slack_);
        }
    }

    /// Makes a new patch and those that it touches neighbours. Of two new patches, only the one
    /// with the lower slot does so, so that no pair is listed twice.
    void link(Index index) {
        Patch& patch = patches_[index];
        for (std::size_t i = 0; i < patch.shard.size(); ++i) {
            const Index beyond = patch.shard.sides[i].beyond;
            if (beyond == none) continue;
            const Bounds reach = boundsOf(std::array{patch.shard[i], patch.shard.endOf(i)});
            forEachIn(beyond, reach.grown(4.0 * slack_), [&](Index other) {
                const bool hasLooked = other <= index && cells_[patches_[other].cell].isStale;
                if (hasLooked || !patch.shard.touches(i, patches_[other].shard, 4.0 * slack_))
                    return;
                patch.neighbours.push_back(other);
                patches_[other].neighbours.push_back(index);
            });
        }
    }

    double slack_;
    std::vector<TileGrid> grids_; ///< each polygon's cells
    std::vector<Cell> cells_;
    Slots<Patch> patches_;
    std::vector<Index> stale_;
    std::vector<Shard> shards_;
    std::vector<Index> cutters_;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
