#pragma once

#include <wits/core/detail/hints.hpp>
#include <wits/search/detail/collectors.hpp>
#include <wits/search/detail/ranking.hpp>

#include <iterator>
#include <vector>

namespace wits::inline WITS_AXES::detail {

/// A target's place in the list, and a few bits of its id's hash. Those tell most targets from the
/// searcher itself without a trip to memory.
class TargetLink {
public:
    static constexpr std::uint32_t indexBits = 26;
    static constexpr std::uint32_t noMark = ~0U;

    TargetLink() = default;
    TargetLink(std::uint32_t index, std::uint64_t id) : bits_(index | markOf(id) << indexBits) {}

    static std::uint32_t markOf(std::uint64_t id) {
        return static_cast<std::uint32_t>((id * 0x9e3779b97f4a7c15U) >> (32U + indexBits));
    }

    std::uint32_t index() const { return bits_ & ((1U << indexBits) - 1); }
    std::uint32_t mark() const { return bits_ >> indexBits; }

private:
    std::uint32_t bits_ = 0;
};

struct IndexedPoint {
    std::array<float, 3> at{};
    TargetLink link{};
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
        TargetLink links[4]{};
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
        quad.links[place % 4] = point.link;
    }

    std::uint32_t size() const { return size_; }
    const Quad* quadOf(std::uint32_t place) const { return &quads_[place / 4]; }
    TargetLink linkOf(std::uint32_t place) const { return quadOf(place)->links[place % 4]; }
    std::uint32_t indexOf(std::uint32_t place) const { return linkOf(place).index(); }

    glm::vec3 positionOf(std::uint32_t place) const {
        const Quad& quad = *quadOf(place);
        return {quad.x[place % 4], quad.y[place % 4], quad.z[place % 4]};
    }

private:
    static constexpr std::size_t padding = 8; // scans run past the last point

    std::vector<Quad> quads_;
    std::uint32_t size_ = 0;
};

inline void prefetchWhole(const Target& target) {
    prefetch(&target.id);
    prefetch(&target.velocityKnown);
}

/// Some packed points in a row.
struct PointRun {
    std::uint32_t begin;
    std::uint32_t end;
};

inline namespace WITS_DETAIL_LANES {

/// Offers the targets of runs of points to a collector, nearest first, so that most are never
/// looked at.
template <class Collector>
struct PointScan {
    const PackedPoints& points;
    const Target* targets;
    Collector& collector;
    bool allPass; ///< every point but the searcher's own is known to pass the filter
    std::uint32_t ownMark =
        collector.filter.ownId ? TargetLink::markOf(*collector.filter.ownId) : TargetLink::noMark;
    glm::vec3 position = collector.position;
    Lanes x = Lanes::all(position.x);
    Lanes y = Lanes::all(position.y);
    Lanes z = Lanes::all(position.z);

    /// False if that point was beaten on distance and id alone.
    WITS_DETAIL_INLINE bool offer(std::uint32_t place) const {
        // Measured from the packed copy, so that the search goes on while the target is fetched.
        const float square = lengthSquared(points.positionOf(place) - position);
        const TargetLink link = points.linkOf(place);
        if (allPass && square < collector.reach && link.mark() != ownMark) {
            collector.take(targets[link.index()], square);
            return true;
        }
        return offerTarget(collector, targets[link.index()], square);
    }

    /// It reads whole strides of `UsualRun` points, which makes its loops predictable. Points that
    /// lie outside their run are dropped if they come up.
    template <std::uint32_t UsualRun>
    void offerRuns(const PointRun* run, const PointRun* runsEnd) const {
        constexpr std::uint32_t groups = (UsualRun + Lanes::width - 1) / Lanes::width;
        constexpr std::uint32_t stride = groups * Lanes::width;
        Lanes keys[Ranking::capacity / Lanes::width];
        Stride strides[Ranking::capacity / stride];
        for (std::uint32_t done = 0; run != runsEnd;) {
            Ranking ranking{keys};
            for (Stride* next = strides; run != runsEnd && next != std::end(strides); ++next) {
                const std::uint32_t first = run->begin / 4 * 4 + done;
                *next = {first - ranking.size(), *run};
                const PackedPoints::Quad* quads = points.quadOf(first);
                WITS_DETAIL_UNROLL
                for (std::uint32_t group = 0; group < groups; ++group) {
                    ranking.push(squaresTo(quads + std::size_t{group} * (Lanes::width / 4)));
                }
                const bool isOver = first + stride >= run->end;
                done = isOver ? 0 : done + stride;
                run += isOver;
            }
            offerRanked<stride>(ranking, strides);
        }
    }

private:
    struct Stride {
        std::uint32_t slotToPlace;
        PointRun run;
    };

    /// A search for several asks for a batch of targets before it reads one, so that they come from
    /// memory together.
    template <std::uint32_t StrideLength>
    void offerRanked(Ranking ranking, const Stride* strides) const {
        constexpr std::size_t batch = Collector::wantsOne ? 1 : 10;
        std::uint32_t places[batch];
        for (std::size_t count = batch; count == batch;) {
            for (count = 0; count < batch && ranking.next(collector.reach);) {
                const Stride& found = strides[ranking.slot() / StrideLength];
                const std::uint32_t place = ranking.slot() + found.slotToPlace;
                if (place < found.run.begin || place >= found.run.end) continue;
                if constexpr (batch > 1) prefetchWhole(targets[points.indexOf(place)]);
                places[count++] = place;
            }
            for (std::size_t i = 0; i < count; ++i) offer(places[i]);
        }
    }

    Lanes squaresTo(const PackedPoints::Quad* quads) const {
        const Lanes dx = Lanes::load(quads[0].x, quads[1].x) - x;
        const Lanes dy = Lanes::load(quads[0].y, quads[1].y) - y;
        const Lanes dz = Lanes::load(quads[0].z, quads[1].z) - z;
        return dx * dx + dy * dy + dz * dz;
    }
};

} // namespace WITS_DETAIL_LANES

} // namespace wits::inline WITS_AXES::detail
