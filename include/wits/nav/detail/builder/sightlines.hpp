#pragma once

#include <wits/nav/detail/scan.hpp>

#include <optional>
#include <tuple>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// Builds the reduced visibility graph (or tangent graph): of all clear lines between pivots, those
/// that are tangent at both ends. No shortest path uses any other. It gives up on a mesh with too
/// many; on a large one, a sample of the pivots tells that early.
class SightlineFinder {
public:
    SightlineFinder(const Surface& surface, const Pivots& pivots)
        : surface_(surface), pivots_(pivots), space_(surface) {}

    /// Each pivot's lines in order of bearing; nothing if time or memory would outgrow the mesh.
    std::optional<Groups<Sightline>> find() {
        const Index count = sizeOf(pivots_.all);
        constexpr Index samples = 256;
        if (count > 4 * samples) {
            for (Index i = 0; i < samples; ++i) {
                lookFrom(static_cast<Index>(std::uint64_t{i} * 2654435761U % count));
                if (exceeds(2.0 * samples / count)) return std::nullopt;
            }
            found_.clear();
            steps_ = 0;
        }
        for (Index pivot = 0; pivot < count; ++pivot) {
            lookFrom(pivot);
            if (exceeds(1.0)) return std::nullopt;
        }
        return mirrored();
    }

private:
    struct Found {
        Index from = none;
        Sightline line{};
    };

    /// Whether the work so far is more than this share of what the whole mesh may take.
    bool exceeds(double share) const {
        const auto size = static_cast<double>(pivots_.all.size());
        return static_cast<double>(found_.size()) > share * (3e5 + 50.0 * size) ||
               static_cast<double>(steps_) > share * (1e7 + 1000.0 * size);
    }

    /// Every line has two ends, so each pivot looks only toward +y, and the lines are mirrored.
    void lookFrom(Index index) {
        const Pivot& pivot = pivots_.all[index];
        const std::size_t first = found_.size();
        const Access anywhere;
        Scan scan(surface_, pivots_, anywhere, {}, {}, space_, [&](Sightline line) {
            const Point to = pivots_.all[line.to].at;
            if (std::tie(to.y, to.x, line.to) <= std::tie(pivot.at.y, pivot.at.x, index)) return;
            if (!pivots_.isLinkEnd(index) && !pivot.fan.isTangent(line.leaves)) return;
            line.terrain &= ~conditionalBit;
            found_.push_back({index, line});
        });
        const auto lookBetween = [&](Bearing low, Bearing high) {
            for (Bearing turn = 0; turn <= high; turn += fullCircle) {
                if (low <= turn + halfCircle) {
                    scan.from(pivot, greater(low, turn), lesser(high, turn + halfCircle));
                }
            }
        };
        if (pivots_.isLinkEnd(index)) {
            scan.from(placeOf(surface_, pivot));
        } else {
            lookBetween(pivot.fan.from, pivot.fan.to - tautTurn);
            lookBetween(pivot.fan.from + tautTurn, pivot.fan.to);
        }
        steps_ += scan.steps();
        dropRepeats(first);
    }

    static auto keyOf(const Sightline& line) {
        return std::tie(line.leaves, line.length, line.to, line.terrain, line.arrives);
    }

    /// A line along the border of two cones is found by both.
    void dropRepeats(std::size_t first) {
        const auto begin = found_.begin() + static_cast<std::ptrdiff_t>(first);
        std::sort(begin, found_.end(),
                  [](const Found& a, const Found& b) { return keyOf(a.line) < keyOf(b.line); });
        const auto isSame = [](const Found& a, const Found& b) {
            return keyOf(a.line) == keyOf(b.line);
        };
        found_.erase(std::unique(begin, found_.end(), isSame), found_.end());
    }

    Groups<Sightline> mirrored() const {
        const auto flagOf = [&](Index pivot) {
            return pivots_.all[pivot].conditional ? conditionalBit : 0;
        };
        Groups<Sightline> lines(pivots_.all.size(), [&](auto&& add) {
            for (const auto& [from, line] : found_) {
                add(from, {line.to, line.length, line.terrain | flagOf(line.to), line.leaves,
                           line.arrives});
                add(line.to,
                    {from, line.length, line.terrain | flagOf(from), line.arrives, line.leaves});
            }
        });
        for (Index pivot = 0; pivot < pivots_.all.size(); ++pivot) {
            std::sort(lines[pivot].begin(), lines[pivot].end(),
                      [](const Sightline& a, const Sightline& b) { return keyOf(a) < keyOf(b); });
        }
        return lines;
    }

    const Surface& surface_;
    const Pivots& pivots_;
    ScanSpace space_;
    std::vector<Found> found_;
    std::size_t steps_ = 0;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
