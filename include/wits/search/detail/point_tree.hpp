#pragma once

#include <wits/search/detail/point_grid.hpp>

#include <algorithm>

namespace wits::inline WITS_AXES::detail {

/// Tight boxes, up to 16 to a node, that divide the points until they are few or even enough for a
/// grid. Each node at least halves its longest side, so the depth depends on the range of a float
/// and not on the number of points.
class PointTree {
public:
    void reserve(std::size_t count) {
        packed_.reserve(count);
        nodes_.reserve(count / 16 + 1);
        grids_.reserve(count / largestLeaf + 1);
        storage_.starts.reserve(3 * count);
        storage_.cells.reserve(count);
        spare_.reserve(count);
    }

    /// Reorders `points`.
    void build(std::span<IndexedPoint> points, const Target* targets) {
        packed_.resize(points.size());
        if (points.empty()) return;
        nodes_.clear();
        grids_.clear();
        storage_.starts.clear();
        storage_.cells.resize(points.size());
        spare_.resize(points.size());
        root_ = grow({points, spare_, 0, targets}, PointBounds::of(points));
    }

    template <class Collector>
    void search(const Target* targets, Collector& collector, bool allPass) const {
        if (packed_.size() > mostForList) {
            const PointScan<Collector> scan{packed_, targets, collector, allPass};
            if (root_.kind == Kind::grid) grids_[0].search(scan, storage_); // spares a call
            else search(scan, root_);
            return;
        }
        for (std::uint32_t place = 0; place < packed_.size(); ++place) {
            const Target& target = targets[packed_.indexOf(place)];
            offerTarget(collector, target, collector.squareTo(target));
        }
    }

private:
    static constexpr std::uint32_t halvings = 4;
    static constexpr std::uint32_t fanOut = 1U << halvings;
    static constexpr std::uint32_t largestLeaf = 128;
    static constexpr std::uint32_t usualPart = 40;
    static constexpr std::uint32_t stride = 16;
    static constexpr std::uint32_t mostForList = 4;

    /// A pile is any number of points on one spot, in order of id.
    enum class Kind : std::uint8_t { leaf, pile, grid, node };

    struct Branch {
        std::uint32_t begin = 0; ///< the first point, or which grid or node
        std::uint32_t end = 0;   ///< past the last point
        Kind kind = Kind::leaf;
    };

    struct alignas(64) Node {
        float low[3][fanOut]{};
        float high[3][fanOut]{};
        Branch branches[fanOut]{};
    };

    /// Points to arrange, as much room to sort them into, and where they go when packed.
    struct Batch {
        std::span<IndexedPoint> points;
        std::span<IndexedPoint> room;
        std::uint32_t begin;
        const Target* targets;
    };

    /// Its boxes lie far off, and hold nothing.
    static Node emptyNode() {
        Node node;
        for (float& x : node.low[0]) x = 4 * farthestTarget;
        for (float& x : node.high[0]) x = 4 * farthestTarget;
        return node;
    }

    Branch grow(const Batch& batch, const PointBounds& bounds) {
        // Every search reads the root, so it pays to divide that sooner.
        const bool isRoot = batch.points.size() == packed_.size();
        if (batch.points.size() <= (isRoot ? usualPart : largestLeaf))
            return store(batch, Kind::leaf);
        if (bounds.low == bounds.high) return storePile(batch);
        if (PointGrid grid; grid.build(batch.points, bounds, batch.begin, storage_, packed_)) {
            grids_.push_back(grid);
            return {static_cast<std::uint32_t>(grids_.size() - 1), 0, Kind::grid};
        }

        const std::array<std::uint32_t, fanOut + 1> starts = divide(batch, bounds);
        const auto place = static_cast<std::uint32_t>(nodes_.size());
        nodes_.push_back(emptyNode());
        std::uint32_t count = 0;
        for (std::uint32_t part = 0; part < fanOut; ++part) {
            const std::uint32_t size = starts[part + 1] - starts[part];
            if (size == 0) continue;
            const Batch inner{batch.room.subspan(starts[part], size),
                              batch.points.subspan(starts[part], size), batch.begin + starts[part],
                              batch.targets};
            const PointBounds box = PointBounds::of(inner.points);
            const Branch branch = grow(inner, box);
            for (std::size_t axis = 0; axis < 3; ++axis) {
                nodes_[place].low[axis][count] = box.low[axis];
                nodes_[place].high[axis][count] = box.high[axis];
            }
            nodes_[place].branches[count++] = branch;
        }
        return {place, 0, Kind::node};
    }

    /// How many equal parts each axis is cut into: the longest side is halved, again and again.
    static std::array<int, 3> cutsFor(std::array<double, 3> sides, std::size_t count) {
        std::array<int, 3> cuts{1, 1, 1};
        for (std::uint32_t i = 0; i < halvings && (count >> i) > usualPart; ++i) {
            std::size_t longest = sides[1] > sides[0] ? 1 : 0;
            if (sides[2] > sides[longest]) longest = 2;
            sides[longest] /= 2;
            cuts[longest] *= 2;
        }
        return cuts;
    }

    /// Sorts the points by part into the batch's room, and returns where each part starts.
    std::array<std::uint32_t, fanOut + 1> divide(const Batch& batch, const PointBounds& bounds) {
        const std::array<double, 3> sides = bounds.extents();
        const std::array<int, 3> cuts = cutsFor(sides, batch.points.size());
        std::array<double, 3> scales{};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            if (cuts[axis] > 1) scales[axis] = cuts[axis] * 0.999999 / sides[axis];
        }

        std::array<std::uint32_t, fanOut + 1> starts{};
        std::uint32_t* parts = storage_.cells.data();
        for (const IndexedPoint& point : batch.points) {
            const auto along = [&](std::size_t axis) {
                const auto low = static_cast<double>(bounds.low[axis]);
                return static_cast<int>((static_cast<double>(point.at[axis]) - low) * scales[axis]);
            };
            *parts =
                static_cast<std::uint32_t>(along(0) + cuts[0] * (along(1) + cuts[1] * along(2)));
            ++starts[*parts++];
        }
        for (std::uint32_t part = 1; part <= fanOut; ++part) starts[part] += starts[part - 1];
        parts = storage_.cells.data();
        for (const IndexedPoint& point : batch.points) batch.room[--starts[*parts++]] = point;
        return starts;
    }

    Branch store(const Batch& batch, Kind kind) {
        std::uint32_t end = batch.begin;
        for (const IndexedPoint& point : batch.points) packed_.set(end++, point);
        return {batch.begin, end, kind};
    }

    Branch storePile(const Batch& batch) {
        std::sort(batch.points.begin(), batch.points.end(), [&](const auto& a, const auto& b) {
            const std::uint64_t first = batch.targets[a.link.index()].id;
            const std::uint64_t second = batch.targets[b.link.index()].id;
            return first != second ? first < second : a.link.index() < b.link.index();
        });
        return store(batch, Kind::pile);
    }

    void search(const auto& scan, const Branch& branch) const {
        if (branch.kind == Kind::grid) {
            grids_[branch.begin].search(scan, storage_);
        } else if (branch.kind == Kind::node) {
            searchNode(scan, nodes_[branch.begin]);
        } else if (branch.kind == Kind::leaf) {
            const PointRun run{branch.begin, branch.end};
            scan.template offerRuns<stride>(&run, &run + 1);
        } else {
            for (std::uint32_t place = branch.begin; place < branch.end && scan.offer(place);) {
                ++place;
            }
        }
    }

    void searchNode(const auto& scan, const Node& node) const {
        Lanes keys[fanOut / Lanes::width];
        Ranking ranking{keys};
        for (std::uint32_t first = 0; first < fanOut; first += Lanes::width) {
            const auto squaredGap = [&](std::size_t axis, Lanes at) {
                const Lanes low = Lanes::load(&node.low[axis][first]);
                const Lanes gap = low.atLeast(at).atMost(Lanes::load(&node.high[axis][first])) - at;
                return gap * gap;
            };
            ranking.push(squaredGap(0, scan.x) + squaredGap(1, scan.y) + squaredGap(2, scan.z));
        }
        while (ranking.next(scan.collector.reach)) search(scan, node.branches[ranking.slot()]);
    }

    Branch root_;
    std::vector<Node> nodes_;
    std::vector<IndexedPoint> spare_;
    std::vector<PointGrid> grids_;
    PointGrid::Storage storage_;
    PackedPoints packed_;
};

} // namespace wits::inline WITS_AXES::detail
