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

/// Points in the order of a grid or a tree, one array to a coordinate, for vector loads.
struct PointColumns {
    static constexpr std::size_t padding = 32; ///< loads may run this far past the last point

    std::vector<float> x;
    std::vector<float> y;
    std::vector<float> z;
    std::vector<std::uint32_t> index;

    void reserve(std::size_t count) {
        for (std::vector<float>* column : {&x, &y, &z}) column->reserve(count + padding);
        index.reserve(count);
    }

    void resize(std::size_t count) {
        for (std::vector<float>* column : {&x, &y, &z}) column->resize(count + padding);
        index.resize(count);
    }

    void set(std::size_t place, const IndexedPoint& point) {
        x[place] = point.at[0];
        y[place] = point.at[1];
        z[place] = point.at[2];
        index[place] = point.index;
    }
};

inline namespace WITS_DETAIL_LANES {

/// Gathers runs of points and offers their targets to a collector, nearest first, so that most are
/// never looked at.
template <class Collector>
class PointScan {
public:
    PointScan(const PointColumns& points, const Target* targets, Collector& collector)
        : points_(points), targets_(targets), collector_(collector) {}

    const glm::vec3& position() const { return collector_.position; }
    const float& reach() const { return collector_.reach; }

    /// Scans in strides of `Stride` points: one that covers most runs makes the loop predictable.
    template <std::uint32_t Stride = Lanes::width>
    void add(std::uint32_t begin, std::uint32_t end) {
        constexpr std::uint32_t groups = (Stride + Lanes::width - 1) / Lanes::width;
        const Lanes x = Lanes::all(position().x);
        const Lanes y = Lanes::all(position().y);
        const Lanes z = Lanes::all(position().z);
        while (begin < end) {
            if (ranking_.size() + groups * Lanes::width > Ranking::capacity) flush();
            for (std::uint32_t group = 0; group < groups; ++group, begin += Lanes::width) {
                const Lanes dx = Lanes::load(&points_.x[begin]) - x;
                const Lanes dy = Lanes::load(&points_.y[begin]) - y;
                const Lanes dz = Lanes::load(&points_.z[begin]) - z;
                firsts_[ranking_.size() / Lanes::width] = begin;
                ranking_.push(dx * dx + dy * dy + dz * dz, end - lesser(begin, end));
            }
        }
    }

    /// Offers what was added.
    void flush() {
        ranking_.drain(reach(), [this](std::uint32_t slot) {
            offer(firsts_[slot / Lanes::width] + slot % Lanes::width);
        });
    }

    /// False if that point was beaten on distance and id alone.
    bool offer(std::uint32_t place) {
        return offerTarget(collector_, targets_[points_.index[place]]);
    }

private:
    const PointColumns& points_;
    const Target* targets_;
    Collector& collector_;
    Ranking ranking_;
    std::uint32_t firsts_[Ranking::capacity / Lanes::width]; // the first point of each group
};

} // namespace WITS_DETAIL_LANES

} // namespace wits::inline WITS_AXES::detail
