#pragma once

#include <wits/adapters/detail/detour_surface.hpp>

namespace wits::inline WITS_AXES::detail {

inline bool avoids(const PathOptions& options, std::size_t area) {
    return area < areaCount && (options.avoidedAreas >> area & 1U) != 0;
}

/// The host's filter, with its costs multiplied by a walker's. Detour's filter cannot forbid an
/// area, only make it costly.
class PricedFilter : public dtQueryFilter {
public:
    PricedFilter(const dtQueryFilter& hosts, const PathOptions& options) : dtQueryFilter(hosts) {
        for (std::size_t area = 0; area < areaCount; ++area) {
            prices_[area] = avoids(options, area) ? 1e4f : options.areaCosts[area];
            setAreaCost(static_cast<int>(area),
                        prices_[area] * hosts.getAreaCost(static_cast<int>(area)));
        }
#ifdef DT_VIRTUAL_QUERYFILTER
        hosts_ = &hosts;
    }

    bool passFilter(dtPolyRef ref, const dtMeshTile* tile, const dtPoly* poly) const override {
        return hosts_->passFilter(ref, tile, poly);
    }

    float getCost(const float* from, const float* to, dtPolyRef lastRef, const dtMeshTile* lastTile,
                  const dtPoly* last, dtPolyRef ref, const dtMeshTile* tile, const dtPoly* poly,
                  dtPolyRef nextRef, const dtMeshTile* nextTile,
                  const dtPoly* next) const override {
        const float price = poly->getArea() < areaCount ? prices_[poly->getArea()] : 1.f;
        return price * hosts_->getCost(from, to, lastRef, lastTile, last, ref, tile, poly, nextRef,
                                       nextTile, next);
    }

private:
    const dtQueryFilter* hosts_ = nullptr;
#else
    }

private:
#endif
    std::array<float, areaCount> prices_{};
};

} // namespace wits::inline WITS_AXES::detail
