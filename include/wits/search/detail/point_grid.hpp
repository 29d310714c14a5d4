#pragma once

#include <wits/search/detail/point_scan.hpp>

namespace wits::inline WITS_AXES::detail {

/// Cubic cells over evenly spread points, sorted so that a row of cells along x is one run.
class PointGrid {
public:
    /// What the grids of one tree share.
    struct Storage {
        std::vector<std::uint32_t> starts; ///< the first point of each cell, then the grid's end
        std::vector<std::uint32_t> cells;  ///< of each point, while building
    };

    /// Packs the points from `begin` on, or returns false if they are too uneven for a grid.
    bool build(std::span<const IndexedPoint> points, const PointBounds& bounds, std::uint32_t begin,
               Storage& storage, PackedPoints& packed) {
        offset_ = storage.starts.size();
        const auto count = static_cast<double>(points.size());
        double company = tryCells(points, bounds, count / pointsPerCell, storage);
        if (company > evenCompany && company < refinableCompany) {
            const double finer = lesser(company / (pointsPerCell + 1), pointsPerCell);
            company = tryCells(points, bounds, count / pointsPerCell * finer, storage);
        }
        if (company > mostCompany) {
            storage.starts.resize(offset_);
            return false;
        }
        const std::span starts = std::span(storage.starts).subspan(offset_);
        for (std::uint32_t& start : starts) start = begin += start;
        for (std::size_t i = 0; i < points.size(); ++i)
            packed.set(--starts[storage.cells[i]], points[i]);
        return true;
    }

    /// Scans the block of cells nearest to the position, which settles most searches, then ever
    /// larger blocks round them until the reach is covered.
    template <class Collector>
    WITS_DETAIL_INLINE void search(const PointScan<Collector>& scan, const Storage& storage) const {
        const std::uint32_t* table = &storage.starts[offset_];
        constexpr int width = Collector::wantsOne ? 2 : 3;
        const Home x = axes_[0].home(scan.position.x, scale_, width);
        const Home y = axes_[1].home(scan.position.y, scale_, width);
        const Home z = axes_[2].home(scan.position.z, scale_, width);
        PointRun runs[9];
        PointRun* run = runs;
        const std::uint32_t* corner = table + cellOf(x.span.first, y.span.first, z.span.first);
        const int columns = lesser(width, axes_[0].count);
        WITS_DETAIL_UNROLL
        for (int layer = 0; layer < width; ++layer) {
            WITS_DETAIL_UNROLL
            for (int row = 0; row < width; ++row) {
                if (row >= axes_[1].count || layer >= axes_[2].count) continue;
                const std::uint32_t* starts = corner + cellOf(0, row, layer);
                *run++ = {starts[0], starts[columns]};
            }
        }
        scan.template offerRuns<usualRun>(runs, run);

        const float covered = lesser(lesser(x.clearance, y.clearance), z.clearance) - cellSlack;
        if (scan.collector.reach * squared(scale_) < squared(covered)) return;
        widen(scan, table, {x.span, y.span, z.span});
    }

private:
    static constexpr double pointsPerCell = 3.5;
    static constexpr std::uint32_t usualRun = 12;

    // A grid is judged by its company: the mean number of points in the cell that a point is in.
    static constexpr double evenCompany = 7;
    static constexpr double mostCompany = 12;
    static constexpr double refinableCompany = 40;
    static constexpr std::uint32_t mostPerCell = 160;

    static constexpr int mostPerAxis = 4096;   // keeps rounding below `cellSlack`
    static constexpr float cellSlack = 0.004f; // of a cell
    static constexpr float faraway = 1e15f;    // cells

    /// Cells along one axis, both ends included, and the searcher's coordinate in cells.
    struct Span {
        int first = 0;
        int last = 0;
        float centre = 0.f;

        bool holds(int cell) const { return cell >= first && cell <= last; }
        float squaredGap(int from, int to) const {
            const float below = static_cast<float>(from) - centre;
            return squared(greater(greater(below, centre - static_cast<float>(to + 1)), 0.f));
        }
    };

    /// The cells that a search starts with, and how far the searcher is at least from all others.
    struct Home {
        Span span;
        float clearance = 0.f;
    };

    struct GridAxis {
        float origin = 0.f;
        int count = 1;
        float firstMiddle = 0.5f; ///< a member, because compilers branch on a constant bound

        Home home(float coordinate, float scale, int width) const {
            const float centre = (coordinate - origin) * scale;
            const int size = lesser(width, count);
            const float lowest = clamped(centre - static_cast<float>(width - 1) / 2, firstMiddle,
                                         static_cast<float>(count - size) + firstMiddle);
            const auto first = static_cast<int>(lowest);
            const float offCentre = std::abs(lowest - static_cast<float>(first) - firstMiddle);
            return {{first, first + size - 1, centre}, static_cast<float>(width) / 2 - offCentre};
        }

        int cellAt(float coordinate) const {
            return static_cast<int>(
                clamped(coordinate, firstMiddle, static_cast<float>(count) - firstMiddle));
        }
    };

    using Block = std::array<Span, 3>;

    /// An axis too short to divide gets one cell, and the others share the points.
    bool chooseCells(const PointBounds& bounds, double wanted) {
        const auto [x, y, z] = bounds.extents();
        const double asLine = greater(greater(x, y), z) / lesser(wanted, mostPerAxis);
        const double asPlane = std::sqrt(greater(greater(x * y, y * z), x * z) / wanted);
        const double side = greater(greater(asLine, asPlane), std::cbrt(x * y * z / wanted));
        if (side < 1e-6 || side > 1e12) return false;

        scale_ = static_cast<float>(1 / side);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            axes_[axis] = {
                bounds.low[axis],
                greater(static_cast<int>(std::floor(bounds.extents()[axis] / side + 0.5)), 1)};
        }
        return true;
    }

    /// Counts the points into about `wanted` cells, and returns their company.
    double tryCells(std::span<const IndexedPoint> points, const PointBounds& bounds, double wanted,
                    Storage& storage) {
        if (!chooseCells(bounds, wanted)) return refinableCompany;
        storage.starts.resize(offset_);
        storage.starts.resize(offset_ + cellOf(0, 0, axes_[2].count) + 1);
        std::uint32_t* counts = &storage.starts[offset_];
        std::uint32_t* cell = storage.cells.data();
        std::uint64_t pairs = 0;
        const PointGrid grid = *this; // which the stores below cannot touch
        for (const IndexedPoint& point : points) {
            *cell = grid.cellOf(point);
            const std::uint32_t earlier = counts[*cell++]++;
            if (earlier == mostPerCell) return refinableCompany;
            pairs += earlier;
        }
        return 1 + 2 * static_cast<double>(pairs) / static_cast<double>(points.size());
    }

    std::uint32_t cellOf(int column, int row, int layer) const {
        return static_cast<std::uint32_t>(column + axes_[0].count * (row + axes_[1].count * layer));
    }

    std::uint32_t cellOf(const IndexedPoint& point) const {
        const auto along = [&](std::size_t axis) {
            const float offset = (point.at[axis] - axes_[axis].origin) * scale_;
            return lesser(static_cast<int>(offset), axes_[axis].count - 1);
        };
        return cellOf(along(0), along(1), along(2));
    }

    float squaredRadius(float reach) const {
        return squared(lesser(std::sqrt(reach * reachSlack) * scale_, 4 * faraway) + cellSlack);
    }

    /// The cells along an axis within the root of `square` of the searcher.
    Span within(float square, float centre, std::size_t axis) const {
        const float radius = std::sqrt(greater(square, 0.f));
        return {axes_[axis].cellAt(centre - radius), axes_[axis].cellAt(centre + radius), centre};
    }

    void widen(const auto& scan, const std::uint32_t* table, Block done) const {
        std::array<float, 3> outside{}; // the last cell of an axis may be half as long again
        for (std::size_t axis = 0; axis < 3; ++axis) {
            done[axis].centre = clamped(done[axis].centre, -faraway, faraway);
            outside[axis] = done[axis].squaredGap(0, axes_[axis].count);
        }
        for (int step = 1;; step += (step + 1) / 2) {
            const float spare =
                squaredRadius(scan.collector.reach) - outside[0] - outside[1] - outside[2];
            Block next = done;
            bool grows = false;
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const Span& old = done[axis];
                const Span needed = within(spare + outside[axis], old.centre, axis);
                next[axis].first = clamped(needed.first, old.first - step, old.first);
                next[axis].last = clamped(needed.last, old.last, old.last + step);
                grows |= next[axis].first != old.first || next[axis].last != old.last;
            }
            if (spare < 0.f || !grows) return;
            scanBetween(scan, table, done, next);
            done = next;
        }
    }

    float squaredGap(const Span& span, int cell, std::size_t axis) const {
        return span.squaredGap(cell, cell + static_cast<int>(cell + 1 == axes_[axis].count));
    }

    void scanBetween(const auto& scan, const std::uint32_t* table, const Block& inner,
                     const Block& outer) const {
        PointRun runs[8];
        PointRun* run = runs;
        const auto add = [&](std::uint32_t begin, std::uint32_t end) {
            *run = {begin, end};
            run += begin < end;
            if (run == std::end(runs))
                scan.template offerRuns<usualRun>(run = runs, std::end(runs));
        };
        for (int layer = outer[2].first; layer <= outer[2].last; ++layer) {
            const float inLayer =
                squaredRadius(scan.collector.reach) - squaredGap(outer[2], layer, 2);
            for (int row = outer[1].first; row <= outer[1].last; ++row) {
                const float inRow = inLayer - squaredGap(outer[1], row, 1);
                if (inRow < 0.f) continue;
                const Span needed = within(inRow, outer[0].centre, 0);
                const std::uint32_t* starts = table + cellOf(0, row, layer);
                const std::uint32_t begin = starts[greater(needed.first, outer[0].first)];
                const std::uint32_t end = starts[lesser(needed.last, outer[0].last) + 1];
                if (inner[1].holds(row) && inner[2].holds(layer)) {
                    add(begin, starts[inner[0].first]);
                    add(starts[inner[0].last + 1], end);
                } else {
                    add(begin, end);
                }
            }
        }
        scan.template offerRuns<usualRun>(runs, run);
    }

    float scale_ = 1.f; // cells per metre
    std::array<GridAxis, 3> axes_{};
    std::size_t offset_ = 0; // of its cells in the storage
};

} // namespace wits::inline WITS_AXES::detail
