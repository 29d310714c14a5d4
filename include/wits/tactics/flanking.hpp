#pragma once

#include <wits/nav/navigator.hpp>
#include <wits/tactics/cover.hpp>

namespace wits::inline WITS_AXES {

/// Judges a way round an enemy: first to a staging point that it cannot see, and from there by the
/// shortest way toward it. `isSeen(feet)` says whether the enemy would see one who stood there.
template <Navigator Ground, std::predicate<glm::vec3> Watch>
struct FlankJudge {
    Ground& ground;          ///< for the routes
    Watch isSeen;            ///< whether the enemy would see one who stood at a point
    RouteRequest start;      ///< who goes, from where and by which ways; `to` is the enemy
    float longestWay = 35.f; ///< m, to where it comes into view

    /// A fault, or else a score from 0 to 1: the higher, the shorter and more hidden the way, and
    /// the further round it comes out. It casts at most 50 rays.
    std::pair<CoverFault, float> judge(const glm::vec3& staging) const {
        const std::optional<Leg> out = walk(start.from, staging, false);
        if (!out) return {CoverFault::noWay, 0.f};
        if (out->seen > longestWay / 5) return {CoverFault::exposed, 0.f};
        const std::optional<Leg> in = walk({staging}, start.to, true);
        if (!in || out->length + in->length > longestWay) return {CoverFault::noWay, 0.f};
        if (isShorterThan(in->end - start.to, longestWay / 10)) return {CoverFault::tooClose, 0.f};
        const float angle = angleBetween(start.from.position - start.to, in->end - start.to);
        if (angle < fromDegrees(40)) return {CoverFault::noShot, 0.f};
        const float cost = (out->length + in->length + 4 * out->seen) / longestWay;
        return {CoverFault::none, lesser(angle / fromDegrees(90), 1.f) / (1 + cost)};
    }

private:
    struct Leg {
        glm::vec3 end{0.f};
        float length = 0.f;
        float seen = 0.f; ///< m of it in the enemy's sight
    };

    /// Samples the route at even steps, with a ray from the enemy to each. Empty if there is no
    /// whole route within `longestWay`.
    std::optional<Leg> walk(const SurfacePoint& from, const glm::vec3& to,
                            bool stopsWhenSeen) const {
        Corner corners[16];
        const Route route =
            ground.route({start.agentId, from, to, start.options, std::nullopt}, corners);
        if (route.status != PathStatus::complete || route.truncated || route.length > longestWay)
            return std::nullopt;
        const float stride = longestWay / 25;
        Leg leg{from.position};
        float left = stride;
        for (const Corner& corner : std::span(corners, route.cornerCount)) {
            for (; distance(leg.end, corner.position) >= left; left = stride) {
                leg.end = moveTowards(leg.end, corner.position, left);
                leg.length += stride;
                if (!isSeen(leg.end)) continue;
                if (stopsWhenSeen) return leg;
                leg.seen += stride;
            }
            left -= distance(leg.end, corner.position);
            leg.end = corner.position;
        }
        return leg;
    }
};

} // namespace wits::inline WITS_AXES
