#pragma once

#include <wits/nav/detail/scan.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

inline constexpr std::size_t landmarkCount = 16;

/// How far a pivot is from each landmark, with every door open and every link two-way. Closing a
/// way or raising a cost only lengthens paths, so the bounds drawn from these always hold.
struct alignas(64) Ranges {
    std::array<float, landmarkCount> to{};
};

/// A lower bound on the way from any pivot to a goal, by the triangle inequality.
class GoalBound {
public:
    GoalBound() {
        least_.fill(1e30f);
        most_.fill(-1e30f);
    }

    /// Notes a pivot that the goal can be reached from, at this cost.
    void addApproach(const Ranges& ranges, float cost) {
        for (std::size_t i = 0; i < landmarkCount; ++i) {
            least_[i] = lesser(least_[i], ranges.to[i] + cost);
            most_[i] = greater(most_[i], ranges.to[i] - cost);
        }
    }

    /// Written as halving steps, which compilers turn into vector instructions.
    float from(const Ranges& ranges) const {
        std::array<float, landmarkCount> gaps;
        for (std::size_t i = 0; i < landmarkCount; ++i) {
            gaps[i] = greater(least_[i] - ranges.to[i], ranges.to[i] - most_[i]);
        }
        std::array<float, 4> best;
        for (std::size_t i = 0; i < 4; ++i) {
            best[i] = greater(greater(gaps[i], gaps[i + 4]), greater(gaps[i + 8], gaps[i + 12]));
        }
        return greater(greater(best[0], best[1]), greater(best[2], best[3]));
    }

private:
    std::array<float, landmarkCount> least_{};
    std::array<float, landmarkCount> most_{};
};

/// Picks landmarks far apart and measures from them. Each connected part gets a set of its own.
class LandmarkSurvey {
public:
    LandmarkSurvey(const Pivots& pivots, const Groups<Sightline>& lines,
                   std::span<const PlacedLink> links)
        : pivots_(pivots), lines_(lines), links_(links), heap_(pivots.all.size()),
          costs_(pivots.all.size(), endless), isolation_(pivots.all.size()) {}

    std::vector<Ranges> ranges() {
        std::vector<Ranges> result(pivots_.all.size());
        std::vector<Index> part;
        for (Index seed = 0; seed < result.size(); ++seed) {
            if (costs_[seed] != endless) continue;
            part.clear();
            measureFrom(seed, [&](Index pivot) { part.push_back(pivot); });
            for (const Index pivot : part) isolation_[pivot] = costs_[pivot];
            for (std::size_t i = 0; i < landmarkCount; ++i) {
                Index landmark = seed;
                for (const Index pivot : part) {
                    if (isolation_[pivot] > isolation_[landmark]) landmark = pivot;
                    costs_[pivot] = endless;
                }
                measureFrom(landmark, [](Index) {});
                for (const Index pivot : part) {
                    result[pivot].to[i] = static_cast<float>(costs_[pivot]);
                    isolation_[pivot] =
                        i == 0 ? costs_[pivot] : lesser(isolation_[pivot], costs_[pivot]);
                }
            }
        }
        return result;
    }

private:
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
