#pragma once

#include <wits/nav/detail/scan.hpp>

// The ALT heuristic (A*, landmarks and the triangle inequality). The distance from every pivot to a
// few landmarks is stored. Two places are at least as far apart as their distances to any one
// landmark differ, which in a maze is a far better bound than the straight line. A "range" is such
// a distance, in 16 bits.

namespace wits::inline WITS_AXES {
namespace detail::nav {

inline constexpr std::size_t landmarkCount = 32;

/// How far a pivot is from each landmark, rounded down to whole units. It fills one cache line.
struct alignas(64) Ranges {
    static constexpr std::int16_t longest = 16000; ///< so that the sum of two fits
    std::array<std::int16_t, landmarkCount> to{};

    /// Lowers each range to that of the way through another place, which is `units` away.
    void shorten(const Ranges& other, double units) {
        const auto theirs = other.to; // a copy, which the compiler knows not to overlap these
        const auto leg = static_cast<std::int16_t>(lesser(units, longest));
        for (std::size_t i = 0; i < landmarkCount; ++i) {
            to[i] = lesser(to[i], static_cast<std::int16_t>(theirs[i] + leg));
        }
    }

    /// The most that two places' ranges to one landmark differ by.
    std::int16_t gapTo(const Ranges& other) const {
        std::int16_t gap = 0;
        for (std::size_t i = 0; i < landmarkCount; ++i) {
            const auto difference = static_cast<std::int16_t>(to[i] - other.to[i]);
            gap = greater(gap, greater(difference, static_cast<std::int16_t>(-difference)));
        }
        return gap;
    }
};

/// Distances measured with every door open and every link two-way. Closing a way or raising a cost
/// only lengthens paths, so the bounds drawn from them always hold.
struct Landmarks {
    std::vector<Ranges> ranges{}; ///< by pivot
    double unit = 1.0;            ///< the length that a range of 1 stands for
};

/// A lower bound on the way from any pivot to a goal. The goal is no pivot and has no ranges, so it
/// is known by its approaches: the pivots that it sees. The loops are written for compilers to turn
/// into vector instructions.
class GoalBound {
public:
    explicit GoalBound(const Landmarks& landmarks)
        : ranges_(landmarks.ranges.data()), unit_(static_cast<float>(landmarks.unit)),
          perUnit_(1.0 / landmarks.unit) {
        least_.fill(2 * Ranges::longest);
        most_.fill(-Ranges::longest);
    }

    /// Notes a pivot that the goal can be reached from, at this cost.
    void addApproach(Index pivot, double cost) {
        const Ranges ranges = ranges_[pivot];
        const auto units = static_cast<Units>(lesser(cost * perUnit_, Ranges::longest));
        for (std::size_t i = 0; i < landmarkCount; ++i) {
            least_[i] = lesser(least_[i], static_cast<Units>(ranges.to[i] + units));
            most_[i] = greater(most_[i], static_cast<Units>(ranges.to[i] - units));
        }
    }

    float from(Index pivot) const {
        const Ranges& ranges = ranges_[pivot];
        Units gap = 0;
        for (std::size_t i = 0; i < landmarkCount; ++i) {
            gap = greater(gap, greater(static_cast<Units>(least_[i] - ranges.to[i]),
                                       static_cast<Units>(ranges.to[i] - most_[i])));
        }
        return static_cast<float>(gap - 1) * unit_; // rounding can have added one
    }

private:
    using Units = std::int16_t;

    const Ranges* ranges_;
    float unit_;
    double perUnit_;
    std::array<Units, landmarkCount> least_{}; ///< over the approaches, of range plus cost
    std::array<Units, landmarkCount> most_{};  ///< over the approaches, of range minus cost
};

/// Farthest-point selection: each landmark is the pivot farthest from those picked before, and
/// Dijkstra's algorithm measures the ranges from it. Each connected part of the mesh gets a set of
/// its own. The first leg from a landmark may go any way, and the rest follow stored lines, so a
/// range is the true distance wherever the shortest way arrives along a tangent.
class LandmarkSurvey {
public:
    LandmarkSurvey(const Surface& surface, Pivots& pivots, const Groups<Sightline>& lines,
                   std::span<const PlacedLink> links)
        : surface_(surface), pivots_(pivots), lines_(lines), links_(links), space_(surface),
          heap_(pivots.all.size()), costs_(pivots.all.size(), endless) {}

    Landmarks landmarks() {
        Index partCount = 0;
        const std::vector<Index> partOf = partsOfPolygons(partCount);
        const Groups<Index> parts(partCount, [&](auto&& add) {
            for (Index pivot = 0; pivot < costs_.size(); ++pivot)
                add(partOf[polygonOf(pivot)], pivot);
        });
        double radius = 1e-12;
        isolation_.assign(costs_.size(), 0.0);
        for (Index part = 0; part < partCount; ++part) {
            measureFrom(farthestIn(parts[part]));
            for (const Index pivot : parts[part]) {
                if (costs_[pivot] != endless) isolation_[pivot] = costs_[pivot];
                radius = greater(radius, isolation_[pivot]);
            }
        }
        Landmarks result{std::vector<Ranges>(costs_.size()), 2.0 * radius / Ranges::longest};
        for (Index part = 0; part < partCount; ++part) survey(parts[part], result);
        for (Sector& sector : pivots_.sectors) sector.isLandmark = isLandmark_[sector.pivot];
        return result;
    }

private:
    Index polygonOf(Index pivot) const { return placeOf(surface_, pivots_.all[pivot]).polygon; }

    /// Numbers the parts that neither an edge nor a link joins.
    std::vector<Index> partsOfPolygons(Index& count) const {
        std::vector<Index> parts(surface_.polygons.size());
        IndexSet seen(parts.size());
        for (Index seed = 0, next = 0; seed < parts.size(); ++seed) {
            if (seen.add(seed)) ++count;
            for (; next < seen.size(); ++next) {
                parts[seen[next]] = count - 1;
                const Polygon& polygon = surface_.polygons[seen[next]];
                for (Index edge = polygon.first; edge < polygon.end; ++edge) {
                    const Index twin = surface_.edges[edge].twin;
                    if (twin != none) seen.add(surface_.edges[twin].polygon);
                }
                if (pivots_.linkEnds.empty()) continue;
                for (const Index end : pivots_.linkEnds[seen[next]])
                    seen.add(polygonOf(pivots_.otherEnd(end)));
            }
        }
        return parts;
    }

    /// The pivot farthest from the landmarks so far, or none. A conditional pivot is seen from only
    /// some sides, so it is never picked.
    Index farthestIn(std::span<const Index> part) const {
        Index farthest = none;
        for (const Index pivot : part) {
            if (pivots_.all[pivot].conditional) continue;
            if (farthest == none || isolation_[pivot] > isolation_[farthest]) farthest = pivot;
        }
        return farthest;
    }

    void survey(std::span<const Index> part, Landmarks& result) {
        if (farthestIn(part) == none) return;
        for (std::size_t i = 0; i < landmarkCount; ++i) {
            for (const Index pivot : part) costs_[pivot] = endless;
            const Index landmark = farthestIn(part);
            isLandmark_[landmark] = true;
            measureFrom(landmark);
            for (const Index pivot : part) {
                const double units = lesser(costs_[pivot] / result.unit, Ranges::longest);
                result.ranges[pivot].to[i] = static_cast<std::int16_t>(units);
                const bool isFirst = i == 0 && costs_[pivot] != endless;
                isolation_[pivot] =
                    isFirst ? costs_[pivot] : lesser(isolation_[pivot], costs_[pivot]);
            }
        }
    }

    void measureFrom(Index source) {
        if (source == none) return;
        const auto offer = [&](Index pivot, double cost) {
            if (cost >= costs_[pivot]) return;
            costs_[pivot] = cost;
            heap_.offer(pivot, cost);
        };
        offer(source, 0.0);
        const Access anywhere;
        Scan(surface_, pivots_, anywhere, {}, {}, space_, [&](const Sightline& line) {
            offer(line.to, static_cast<double>(line.length));
        }).from(placeOf(surface_, pivots_.all[source]));
        while (!heap_.empty()) {
            const Index pivot = heap_.pop();
            const double cost = costs_[pivot];
            for (const Sightline& line : lines_[pivot])
                offer(line.to, cost + static_cast<double>(line.length));
            if (pivots_.isLinkEnd(pivot)) {
                offer(pivots_.otherEnd(pivot), cost + links_[pivots_.linkOf(pivot)].length);
            }
        }
    }

    const Surface& surface_;
    Pivots& pivots_;
    const Groups<Sightline>& lines_;
    std::span<const PlacedLink> links_;
    ScanSpace space_;
    IndexHeap heap_;
    std::vector<double> costs_;
    std::vector<bool> isLandmark_ = std::vector<bool>(costs_.size());
    std::vector<double> isolation_; ///< how far the nearest landmark so far is
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
