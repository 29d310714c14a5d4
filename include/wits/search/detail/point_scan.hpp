#pragma once

#include <wits/search/detail/collectors.hpp>
#include <wits/search/detail/ranking.hpp>

#include <vector>

namespace wits::inline WITS_AXES::detail {

/// A target's position and its place in the list.
struct IndexedPoint {
    std::array<float, 3> at{};
    std::uint32_t index = 0;
};

struct PointBounds {
    std::array<float, 3> low{};
    std::array<float, 3> high{};

    /// There must be at least one point.
    static PointBounds of(std::span<const IndexedPoint> points) {
        std::array<float, 3> from = points[0].at;
        std::array<float, 3> to = from;
        for (const IndexedPoint& point : points) {
            const auto& [x, y, z] = point.at;
            from = {lesser(from[0], x), lesser(from[1], y), lesser(from[2], z)};
            to = {greater(to[0], x), greater(to[1], y), greater(to[2], z)};
        }
        return {from, to};
    }

    /// In double, where neither the widest nor the narrowest spread of floats overflows.
    std::array<double, 3> extents() const {
        const auto along = [&](std::size_t axis) {
            return static_cast<double>(high[axis]) - static_cast<double>(low[axis]);
        };
        return {along(0), along(1), along(2)};
    }
};

/// Points in the order of a grid or a tree, four to a cache line, laid out for vector loads.
class PackedPoints {
public:
    struct alignas(64) Quad {
        float x[4]{};
        float y[4]{};
        float z[4]{};
        std::uint32_t index[4]{};
    };

    void reserve(std::size_t count) { quads_.reserve(count / 4 + padding); }

    void resize(std::size_t count) {
        quads_.resize(count / 4 + padding);
        size_ = static_cast<std::uint32_t>(count);
    }

    void set(std::uint32_t place, const IndexedPoint& point) {
        Quad& quad = quads_[place / 4];
        quad.x[place % 4] = point.at[0];
        quad.y[place % 4] = point.at[1];
        quad.z[place % 4] = point.at[2];
        quad.index[place % 4] = point.index;
    }

    std::uint32_t size() const { return size_; }
    const Quad* quadOf(std::uint32_t place) const { return &quads_[place / 4]; }
    std::uint32_t indexOf(std::uint32_t place) const { return quadOf(place)->index[place % 4]; }

private:
    static constexpr std::size_t padding = 8; // scans run past the last point

    std::vector<Quad> quads_;
    std::uint32_t size_ = 0;
};

inline namespace WITS_DETAIL_LANES {

/// Gathers runs of points and offers their targets to a collector, nearest first, so that most are
/// never looked at.
template <class Collector>
class PointScan {
public:
    PointScan(const PackedPoints& points, const Target* targets, Collector& collector)
        : points_(points), targets_(targets), collector_(collector) {}

    const glm::vec3& position() const { return collector_.position; }
    std::size_t wanted() const { return collector_.wanted(); }
    const float& reach() const { return collector_.reach; }

    /// Scans whole strides, and so some points on either side, which are dropped if they come up.
    /// A stride that covers most runs makes the loop predictable.
    template <std::uint32_t Stride>
    void add(std::uint32_t begin, std::uint32_t end) {
        constexpr std::uint32_t groups = (Stride + Lanes::width - 1) / Lanes::width;
        const Lanes x = Lanes::all(position().x);
        const Lanes y = Lanes::all(position().y);
        const Lanes z = Lanes::all(position().z);
        for (std::uint32_t first = begin / 4 * 4; first < end; first += groups * Lanes::width) {
            if (ranking_.size() + groups * Lanes::width > Ranking::capacity) flush();
            const PackedPoints::Quad* quad = points_.quadOf(first);
            const Run run{first - ranking_.size(), begin, end};
            for (std::uint32_t group = 0; group < groups; ++group, quad += Lanes::width / 4) {
                const Lanes dx = Lanes::load(quad[0].x, quad[1].x) - x;
                const Lanes dy = Lanes::load(quad[0].y, quad[1].y) - y;
                const Lanes dz = Lanes::load(quad[0].z, quad[1].z) - z;
                runs_[ranking_.size() / Lanes::width] = run;
                ranking_.push(dx * dx + dy * dy + dz * dz);
            }
        }
    }

    /// Offers what was added.
    void flush() {
        ranking_.drain(reach(), [this](std::uint32_t slot) {
            const Run& run = runs_[slot / Lanes::width];
            const std::uint32_t place = slot + run.slotToPlace;
            if (place >= run.begin && place < run.end) offer(place);
        });
    }

    /// False if that point was beaten on distance and id alone.
    bool offer(std::uint32_t place) {
        return offerTarget(collector_, targets_[points_.indexOf(place)]);
    }

private:
    struct Run {
        std::uint32_t slotToPlace;
        std::uint32_t begin;
        std::uint32_t end;
    };

    const PackedPoints& points_;
    const Target* targets_;
    Collector& collector_;
    Ranking ranking_;
    Run runs_[Ranking::capacity / Lanes::width]; // of each group of slots
};

} // namespace WITS_DETAIL_LANES

} // namespace wits::inline WITS_AXES::detail
