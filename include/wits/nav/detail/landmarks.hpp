#pragma once

#include <wits/nav/detail/scan.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

inline constexpr std::size_t landmarkCount = 32;

/// How far a pivot is from each landmark, rounded down to whole units. It fills one cache line.
struct alignas(64) Ranges {
    static constexpr std::int16_t longest = 16000; ///< so that the sum of two fits
    std::array<std::int16_t, landmarkCount> to{};
};

/// Distances measured with every door open and every link two-way. Closing a way or raising a cost
/// only lengthens paths, so the bounds drawn from them always hold.
struct Landmarks {
    std::vector<Ranges> ranges{}; ///< by pivot
    double unit = 1.0;
};

/// A lower bound on the way from any pivot to a goal, by the triangle inequality. The loops are
/// written for compilers to turn into vector instructions.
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
    std::array<Units, landmarkCount> least_{};
    std::array<Units, landmarkCount> most_{};
};

/// Picks landmarks far apart and measures from them. Each connected part gets a set of its own.
class LandmarkSurvey {
public:
    LandmarkSurvey(const Pivots& pivots, const Groups<Sightline>& lines,
                   std::span<const PlacedLink> links)
        : pivots_(pivots), lines_(lines), links_(links), heap_(pivots.all.size()),
          costs_(pivots.all.size(), endless) {}

    Landmarks landmarks() {
        std::vector<Index> byPart;
        std::vector<std::size_t> partEnds;
        double radius = 1e-12;
        for (Index seed = 0; seed < costs_.size(); ++seed) {
            if (costs_[seed] != endless) continue;
            measureFrom(seed, [&](Index pivot) {
                byPart.push_back(pivot);
                radius = greater(radius, costs_[pivot]);
            });
            partEnds.push_back(byPart.size());
        }
        isolation_ = costs_;
        Landmarks result{std::vector<Ranges>(costs_.size()), 2.0 * radius / Ranges::longest};
        std::size_t first = 0;
        for (const std::size_t end : partEnds) {
            survey({byPart.data() + first, end - first}, result);
            first = end;
        }
        return result;
    }

private:
    void survey(std::span<const Index> part, Landmarks& result) {
        for (std::size_t i = 0; i < landmarkCount; ++i) {
            Index landmark = part[0];
            for (const Index pivot : part) {
                if (isolation_[pivot] > isolation_[landmark]) landmark = pivot;
                costs_[pivot] = endless;
            }
            measureFrom(landmark, [](Index) {});
            for (const Index pivot : part) {
                result.ranges[pivot].to[i] = static_cast<std::int16_t>(costs_[pivot] / result.unit);
                isolation_[pivot] =
                    i == 0 ? costs_[pivot] : lesser(isolation_[pivot], costs_[pivot]);
            }
        }
    }

    void measureFrom(Index source, auto&& visit) {
        const auto offer = [&](Index pivot, double cost) {
            if (cost >= costs_[pivot]) return;
            costs_[pivot] = cost;
            heap_.offer(pivot, cost);
        };
        offer(source, 0.0);
        while (!heap_.empty()) {
            const Index pivot = heap_.pop();
            const double cost = costs_[pivot];
            visit(pivot);
            for (const Sightline& line : lines_[pivot])
                offer(line.to, cost + static_cast<double>(line.length));
            if (pivots_.isLinkEnd(pivot)) {
                offer(pivots_.otherEnd(pivot), cost + links_[pivots_.linkOf(pivot)].length);
            }
        }
    }

    const Pivots& pivots_;
    const Groups<Sightline>& lines_;
    std::span<const PlacedLink> links_;
    IndexHeap heap_;
    std::vector<double> costs_;
    std::vector<double> isolation_; ///< how far the nearest landmark so far is
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
