#pragma once

#include <wits/agent/world/amenities.hpp>
#include <wits/policies/steer/route_to.hpp>

#include <utility>

namespace wits::inline WITS_AXES::detail {

/// False only if the navigator knows at once that there is no way.
bool mayReach([[maybe_unused]] const auto& context, [[maybe_unused]] const glm::vec3& goal) {
    if constexpr (hasPublisher<NextPassage, std::remove_cvref_t<decltype(context.policies)>>) {
        Corner corners[2];
        const PathStatus status = routeTo(context, goal, corners).status;
        return status != PathStatus::partial && status != PathStatus::barred &&
               status != PathStatus::goalOffMesh;
    } else {
        return true;
    }
}

/// The amenity of a kind that is nearest to a point as the crow flies.
struct AmenitySearch {
    static constexpr int mostTries = 16; ///< each is a path search

    std::string_view kind{};
    glm::vec3 origin{0.f};
    float scatter = 0.f;    ///< m; up to this is added to each distance, so that rivals spread out
    std::uint64_t seed = 0; ///< of those additions

    /// The index of the first that `accepts(amenity)`.
    std::optional<std::uint32_t> nearest(const auto& context, const auto& accepts) const {
        return after({-1.f, 0}, amenitiesOf(context.world), accepts);
    }

    /// The same, of those that it may reach.
    std::optional<std::uint32_t> reachable(const auto& context, const auto& accepts) const {
        const std::span<const Amenity> all = amenitiesOf(context.world);
        std::optional<std::uint32_t> found = nearest(context, accepts);
        for (int tries = 0; found && tries < mostTries; ++tries) {
            if (mayReach(context, all[*found].position)) return found;
            found = after(rankOf(all, *found), all, accepts);
        }
        return std::nullopt;
    }

private:
    using Rank = std::pair<float, std::uint32_t>;

    Rank rankOf(std::span<const Amenity> all, std::uint32_t index) const {
        const float extra = Random{seed + index}.between(0.f, scatter);
        return {distance(all[index].position, origin) + extra, index};
    }

    std::optional<std::uint32_t> after(Rank last, std::span<const Amenity> all,
                                       const auto& accepts) const {
        std::optional<Rank> best;
        for (std::uint32_t index = 0; index < all.size(); ++index) {
            if (all[index].kind != kind) continue;
            const Rank rank = rankOf(all, index);
            const bool isBetter = isFinite(rank.first) && last < rank && (!best || rank < *best);
            if (isBetter && accepts(all[index])) best = rank;
        }
        return best ? std::optional{best->second} : std::nullopt;
    }
};

} // namespace wits::inline WITS_AXES::detail
