#pragma once

#include <wits/search/detail/point_grid.hpp>
#include <wits/search/detail/point_tree.hpp>

namespace wits::inline WITS_AXES::detail {

/// Some of an index's targets: in a grid if they are spread evenly, and otherwise in a tree.
class PointIndex {
public:
    /// Makes room for either, so that points that bunch up later allocate nothing.
    void reserve(std::size_t count) {
        packed_.reserve(count);
        grid_.reserve(count);
        tree_.reserve(count);
    }

    /// Reorders `points`.
    void build(std::span<IndexedPoint> points, const Target* targets) {
        packed_.resize(points.size());
        if (points.empty()) return;
        const PointBounds bounds = PointBounds::of(points);
        isGrid_ = points.size() >= fewestForGrid && grid_.build(points, bounds, packed_);
        if (!isGrid_) tree_.build(points, bounds, targets, packed_);
    }

    template <class Collector>
    void search(const Target* targets, Collector& collector) const {
        if (packed_.size() <= mostForList) {
            for (std::uint32_t place = 0; place < packed_.size(); ++place) {
                offerTarget(collector, targets[packed_.indexOf(place)]);
            }
            return;
        }
        PointScan<Collector> scan{packed_, targets, collector};
        if (isGrid_) grid_.search(scan);
        else tree_.search(scan);
    }

private:
    static constexpr std::size_t mostForList = 4;
    static constexpr std::size_t fewestForGrid = 64;

    PackedPoints packed_;
    PointGrid grid_;
    PointTree tree_;
    bool isGrid_ = false;
};

} // namespace wits::inline WITS_AXES::detail
