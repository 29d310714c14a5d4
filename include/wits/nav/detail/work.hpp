#pragma once

#include <wits/nav/detail/scan.hpp>

#include <utility>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// What is left of one search's work limit. Besides the corners that it expands, it counts the
/// polygons that scans cross. Each end's scans have a share of their own, so that a wide view from
/// one end cannot leave the search with nothing to start from.
class Work {
public:
    enum Share : std::uint8_t { startScans, goalScans, cornerScans };

    /// With 0, there is no limit.
    explicit Work(std::uint32_t limit = 0) : corners_(limit != 0 ? limit : ScanSpace::unlimited) {
        constexpr std::uint64_t polygonsPerCorner = 32;
        constexpr std::uint64_t firstLook = 256;
        polygons_.fill(limit != 0 ? firstLook + polygonsPerCorner * limit : ScanSpace::unlimited);
    }

    /// Calls `look()`, whose scans stop when this share is used up.
    void spend(Share share, ScanSpace& space, auto&& look) {
        space.allowance = polygons_[share];
        look();
        polygons_[share] = std::exchange(space.allowance, ScanSpace::unlimited);
    }

    /// Counts one more corner, or returns false if there is no work left for it.
    bool takeCorner() {
        if (corners_ == 0 || isSpent(cornerScans)) return false;
        --corners_;
        return true;
    }

    bool isSpent(Share share) const { return polygons_[share] == 0; }

    /// Whether any part has run out, so that searching again is of no use.
    bool isSpent() const {
        return corners_ == 0 || isSpent(startScans) || isSpent(goalScans) || isSpent(cornerScans);
    }

private:
    std::uint64_t corners_;
    std::array<std::uint64_t, 3> polygons_{};
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
