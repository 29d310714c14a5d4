#pragma once

#include <wits/nav/detail/tiling.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// Point location by "jump and walk". Each cell of a grid holds one polygon in or near it, and a
/// few steps from neighbour to neighbour lead from there to the point. That finds most points
/// sooner than the box tree does; for the rest it gives up.
class HintGrid {
public:
    HintGrid() = default;

    HintGrid(const Tiling& tiling, const Box& bounds) : corner_(bounds.low.at()) {
        const Point size = bounds.high.at() - corner_;
        const double cells = 4.0 * static_cast<double>(tiling.polygons.size());
        perCell_ = lesser(std::sqrt(cells / (size.x * size.y)), cells / greater(size.x, size.y));
        width_ = static_cast<Index>(size.x * perCell_) + 1;
        height_ = static_cast<Index>(size.y * perCell_) + 1;
        hints_.assign(std::size_t{width_} * height_, none);
        for (Index polygon = 0; polygon < tiling.polygons.size(); ++polygon) {
            hints_[cellOf(tiling.middleOf(polygon))] = polygon;
        }
        std::vector<bool> exact(hints_.size());
        for (Index cell = 0; cell < hints_.size(); ++cell) {
            improve(tiling, cell, {cell, cell - 1, cell - width_}, exact);
        }
        for (Index cell = sizeOf(hints_); cell-- > 0;)
            improve(tiling, cell, {cell + 1, cell + width_, none}, exact);
    }

    /// A polygon that holds the point as seen from above, on any floor, or none.
    Index guess(const Tiling& tiling, Point point) const {
        return stepTo(tiling, hints_[cellOf(point)], point);
    }

    /// About half the width of a typical polygon.
    double cellSize() const { return 1.0 / perCell_; }

    std::size_t bytes() const { return bytesOf(hints_); }

private:
    Index cellOf(Point point) const {
        const Point cell = (point - corner_) * perCell_;
        return static_cast<Index>(clamped(cell.y, 0.0, height_ - 1.0)) * width_ +
               static_cast<Index>(clamped(cell.x, 0.0, width_ - 1.0));
    }

    /// Steps toward a point, each time over an edge that it lies beyond. None if walls or the limit
    /// of 8 steps end that first.
    static Index stepTo(const Tiling& tiling, Index polygon, Point point) {
        for (int step = 0; step < 8 && polygon != none; ++step) {
            const Polygon& shape = tiling.polygons[polygon];
            if (shape.core.holds(point)) return polygon;
            bool inside = true;
            Index entry = none;
            for (Index edge = shape.first; edge < shape.end; ++edge) {
                const bool beyond = sideOf(tiling.startOf(edge), tiling.endOf(edge), point) < 0.0;
                inside &= !beyond;
                entry = lesser(entry, tiling.edges[edge].twin | (beyond ? 0 : none));
            }
            if (inside) return polygon;
            polygon = entry == none ? none : tiling.edges[entry].polygon;
        }
        return none;
    }

    /// Looks for the polygon under a cell's centre, from the hints of other cells.
    void improve(const Tiling& tiling, Index cell, std::array<Index, 3> others,
                 std::vector<bool>& exact) {
        const Index row = cell / width_;
        const Point centre = corner_ + Point{cell % width_ + 0.5, row + 0.5} * (1.0 / perCell_);
        for (const Index other : others) {
            if (exact[cell] || other >= hints_.size()) continue;
            const Index found = stepTo(tiling, hints_[other], centre);
            exact[cell] = found != none;
            if (found != none) hints_[cell] = found;
            else if (hints_[cell] == none && exact[other]) hints_[cell] = hints_[other];
        }
    }

    Point corner_{};
    double perCell_ = 0.0;
    Index width_ = 0;
    Index height_ = 0;
    std::vector<Index> hints_;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
