#pragma once

#include <wits/nav/detail/overlay/outline.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// A grid of equal tiles over a rectangle. What lies outside belongs to the tiles at the rim.
class TileGrid {
public:
    TileGrid() = default;

    /// The tiles are no larger than `size`, and the first has the number `first`.
    TileGrid(const Bounds& bounds, double size, Index first = 0)
        : corner_(bounds.low), first_(first) {
        const Point span = bounds.high - bounds.low;
        columns_ = static_cast<Index>(span.x / size) + 1;
        rows_ = static_cast<Index>(span.y / size) + 1;
        perTile_ = {columns_ / span.x, rows_ / span.y};
    }

    Index first() const { return first_; }
    Index count() const { return columns_ * rows_; }
    Index tileAt(Point point) const { return tileOf(columnAt(point.x), rowAt(point.y)); }

    /// Where a tile meets its neighbours. It is endless toward the rim.
    Bounds boundsOf(Index tile) const {
        const auto line = [](Index number, Index count, double from, double perTile) {
            return number == 0 ? -endless : number == count ? endless : from + number / perTile;
        };
        const auto cornerOf = [&](Index column, Index row) {
            return Point{line(column, columns_, corner_.x, perTile_.x),
                         line(row, rows_, corner_.y, perTile_.y)};
        };
        const Index column = (tile - first_) % columns_;
        const Index row = (tile - first_) / columns_;
        return {cornerOf(column, row), cornerOf(column + 1, row + 1)};
    }

    void forEachIn(const Bounds& bounds, auto&& visit) const {
        const Index left = columnAt(bounds.low.x);
        const Index right = columnAt(bounds.high.x);
        for (Index row = rowAt(bounds.low.y), last = rowAt(bounds.high.y); row <= last; ++row) {
            for (Index column = left; column <= right; ++column) visit(tileOf(column, row));
        }
    }

    /// Calls `isIt(tile)` for the tiles under a segment, in order, until it returns true.
    bool anyAlong(Point from, Point to, auto&& isIt) const {
        const Index lastRow = rowAt(to.y);
        const bool rises = to.y > from.y;
        const bool goesRight = to.x > from.x;
        Index row = rowAt(from.y);
        Index column = columnAt(from.x);
        const double slope = row == lastRow ? 0.0 : (to.x - from.x) / (to.y - from.y);
        const double perRow = slope / perTile_.y;
        double exit = from.x + slope * (corner_.y - from.y) + perRow * (rises ? row + 1 : row);
        for (;; exit += rises ? perRow : -perRow, rises ? ++row : --row) {
            const Index lastColumn = columnAt(row == lastRow ? to.x : exit);
            for (;; goesRight ? ++column : --column) {
                if (isIt(tileOf(column, row))) return true;
                if (goesRight ? column >= lastColumn : column <= lastColumn) break;
            }
            if (row == lastRow) return false;
        }
    }

private:
    static Index placeIn(double tiles, Index count) {
        return static_cast<Index>(clamped(tiles, 0.0, count - 1.0));
    }

    Index columnAt(double x) const { return placeIn((x - corner_.x) * perTile_.x, columns_); }
    Index rowAt(double y) const { return placeIn((y - corner_.y) * perTile_.y, rows_); }
    Index tileOf(Index column, Index row) const { return first_ + row * columns_ + column; }

    Point corner_{};
    Point perTile_{};
    Index columns_ = 1;
    Index rows_ = 1;
    Index first_ = 0;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
