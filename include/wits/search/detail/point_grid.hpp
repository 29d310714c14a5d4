#pragma once

#include <wits/search/detail/point_scan.hpp>

namespace wits::inline WITS_AXES::detail {

/// Cubic cells over evenly spread points, sorted so that a row of cells along x is one run.
class PointGrid {
public:
    void reserve(std::size_t count) {
        starts_.reserve(count + 2);
        cells_.reserve(count);
    }

    /// Returns false, leaving `packed` alone, if the points are too uneven for a grid.
    bool build(std::span<const IndexedPoint> points, const PointBounds& bounds,
               PackedPoints& packed) {
        if (!chooseCells(bounds, points.size()) || !countEvenly(points)) return false;
        for (std::size_t i = 0; i < points.size(); ++i) packed.set(--starts_[cells_[i]], points[i]);
        return true;
    }

    /// Scans the block of cells nearest to the position, which settles most searches, then ever
    /// larger blocks round them until the reach is covered.
    void search(auto& scan) const {
        const glm::vec3& position = scan.position();
        const int width = scan.wanted() <= 2 ? 2 : 3;
        const Span x = nearestCells(position.x, 0, width);
        const Span y = nearestCells(position.y, 1, width);
        const Span z = nearestCells(position.z, 2, width);
        for (int layer = z.first; layer <= z.last; ++layer) {
            for (int row = y.first; row <= y.last; ++row) {
                const std::uint32_t* starts = rowStarts(row, layer);
                scan.template add<usualRun>(starts[x.first], starts[x.last + 1]);
            }
        }
        scan.flush();

        const float covered = lesser(lesser(clearance(x, 0), clearance(y, 1)), clearance(z, 2));
        if (scan.reach() * squared(scale_) >= squared(covered - cellSlack)) widen(scan, {x, y, z});
    }

private:
    static constexpr double pointsPerCell = 3.5;
    static constexpr std::uint32_t usualRun = 12;
    static constexpr std::uint32_t mostPerCell = 96;
    static constexpr double mostCompany = 16;  // the mean size of the cell that a point is in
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
    using Block = std::array<Span, 3>;

    /// An axis too short to divide gets one cell, and the others share the points.
    bool chooseCells(const PointBounds& bounds, std::size_t count) {
        const auto [x, y, z] = bounds.extents();
        const double wanted = static_cast<double>(count) / pointsPerCell;
        const double asLine = greater(greater(x, y), z) / lesser(wanted, mostPerAxis);
        const double asPlane = std::sqrt(greater(greater(x * y, y * z), x * z) / wanted);
        const double side = greater(greater(asLine, asPlane), std::cbrt(x * y * z / wanted));
        if (side < 1e-6 || side > 1e12) return false;

        origin_ = bounds.low;
        scale_ = static_cast<float>(1 / side);
        const auto cellsOver = [&](double extent) {
            return greater(static_cast<int>(extent / side + 0.5), 1);
        };
        counts_ = {cellsOver(x), cellsOver(y), cellsOver(z)};
        return true;
    }

    /// Leaves the end of each cell in `starts_`.
    bool countEvenly(std::span<const IndexedPoint> points) {
        starts_.assign(static_cast<std::size_t>(counts_[0] * counts_[1] * counts_[2]) + 1, 0);
        cells_.resize(points.size());
        for (std::size_t i = 0; i < points.size(); ++i) {
            const auto along = [&](std::size_t axis) {
                const float offset = (points[i].at[axis] - origin_[axis]) * scale_;
                return lesser(static_cast<int>(offset), counts_[axis] - 1);
            };
            const int cell = along(0) + counts_[0] * (along(1) + counts_[1] * along(2));
            cells_[i] = static_cast<std::uint32_t>(cell);
            if (++starts_[cells_[i]] > mostPerCell) return false;
        }
        std::uint64_t company = 0;
        std::uint32_t total = 0;
        for (std::uint32_t& start : starts_) {
            company += std::uint64_t{start} * start;
            start = total += start;
        }
        return static_cast<double>(company) <= mostCompany * total;
    }

    const std::uint32_t* rowStarts(int row, int layer) const {
        const int cell = counts_[0] * (row + counts_[1] * layer);
        return &starts_[static_cast<std::size_t>(cell)];
    }

    int cellAt(float coordinate, std::size_t axis) const {
        return static_cast<int>(clamped(coordinate, 0.f, static_cast<float>(counts_[axis] - 1)));
    }

    Span nearestCells(float coordinate, std::size_t axis, int width) const {
        const float centre = (coordinate - origin_[axis]) * scale_;
        const int count = lesser(width, counts_[axis]);
        const float lowest = centre - static_cast<float>(width - 1) / 2;
        const auto first =
            static_cast<int>(clamped(lowest, 0.f, static_cast<float>(counts_[axis] - count)));
        return {first, first + count - 1, clamped(centre, -faraway, faraway)};
    }

    /// How far the searcher is from any cell outside the span: at least half a cell.
    float clearance(const Span& span, std::size_t axis) const {
        const float below = span.centre - static_cast<float>(span.first);
        const float above = static_cast<float>(span.last + 1) - span.centre;
        return lesser(below + static_cast<float>(span.first == 0) * 4 * faraway,
                      above + static_cast<float>(span.last + 1 == counts_[axis]) * 4 * faraway);
    }

    float squaredRadius(float reach) const {
        return squared(lesser(std::sqrt(reach * reachSlack) * scale_, 4 * faraway) + cellSlack);
    }

    /// The cells along an axis within the root of `square` of the searcher.
    Span within(float square, float centre, std::size_t axis) const {
        const float radius = std::sqrt(greater(square, 0.f));
        return {cellAt(centre - radius, axis), cellAt(centre + radius, axis), centre};
    }

    void widen(auto& scan, Block done) const {
        std::array<float, 3> outside{}; // the last cell of an axis may be half as long again
        for (std::size_t axis = 0; axis < 3; ++axis) {
            outside[axis] = done[axis].squaredGap(0, counts_[axis]);
        }
        for (int step = 1;; step += (step + 1) / 2) {
            const float spare = squaredRadius(scan.reach()) - outside[0] - outside[1] - outside[2];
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
            scanBetween(scan, done, next);
            done = next;
        }
    }

    float squaredGap(const Span& span, int cell, std::size_t axis) const {
        return span.squaredGap(cell, cell + static_cast<int>(cell + 1 == counts_[axis]));
    }

    void scanBetween(auto& scan, const Block& inner, const Block& outer) const {
        const float square = squaredRadius(scan.reach());
        for (int layer = outer[2].first; layer <= outer[2].last; ++layer) {
            const float inLayer = square - squaredGap(outer[2], layer, 2);
            for (int row = outer[1].first; row <= outer[1].last; ++row) {
                const float inRow = inLayer - squaredGap(outer[1], row, 1);
                if (inRow < 0.f) continue;
                const Span needed = within(inRow, outer[0].centre, 0);
                const std::uint32_t* starts = rowStarts(row, layer);
                const std::uint32_t begin = starts[greater(needed.first, outer[0].first)];
                const std::uint32_t end = starts[lesser(needed.last, outer[0].last) + 1];
                if (inner[1].holds(row) && inner[2].holds(layer)) {
                    scan.template add<8>(begin, starts[inner[0].first]);
                    scan.template add<8>(starts[inner[0].last + 1], end);
                } else {
                    scan.template add<8>(begin, end);
                }
            }
        }
        scan.flush();
    }

    std::array<float, 3> origin_{};
    float scale_ = 1.f; // cells per metre
    std::array<int, 3> counts_{};
    std::vector<std::uint32_t> starts_; // the first point of each cell, then the total
    std::vector<std::uint32_t> cells_;  // of each point, while building
};

} // namespace wits::inline WITS_AXES::detail
