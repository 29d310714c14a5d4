#pragma once

#include <wits/nav/navigator.hpp>
#include <wits/search/target.hpp>

#include <string_view>

namespace wits::inline WITS_AXES {

/// A place from which to fight.
struct CoverSpot {
    glm::vec3 position{0.f};     ///< m, where it is hidden
    glm::vec3 firePosition{0.f}; ///< m, to where it leans; for low cover the same, and it rises
    bool isLow = false;          ///< it hides only one who crouches

    void fields(auto&& field) {
        field("position", position, Unit::point);
        field("firePosition", firePosition, Unit::point);
        field("isLow", isLow);
    }
};

/// Why a place will not do to fight from.
enum class CoverFault : std::uint8_t {
    none,     ///< it will
    tooClose, ///< to the enemy
    taken,    ///< by a friend
    noFloor,  ///< nobody can stand there
    exposed,  ///< the enemy sees it, or the way to it
    noShot,   ///< the enemy cannot be seen from it, even by leaning or rising
    noWay,    ///< it cannot be reached, or only by a long way round
};

/// A fault in words.
inline std::string_view nameOf(CoverFault fault) {
    constexpr std::string_view names[]{"",        "too close", "taken", "no floor",
                                       "exposed", "no shot",   "no way"};
    return names[lesser(static_cast<std::size_t>(fault), std::size(names) - 1)];
}

/// Judges cover by rays alone, so walls, blockers and the host's own props all count.
/// `isClear(from, to)` is the line of sight. Both sides are taken to have the same build.
template <Navigator Ground, std::predicate<glm::vec3, glm::vec3> Sightline>
struct CoverJudge {
    Ground& ground;      ///< says how far it can step out to either side
    Sightline isClear;   ///< whether nothing stands between two points
    float height = 1.8f; ///< m, of a standing body
    float radius = 0.3f; ///< m, of the body
    float lean = 1.5f;   ///< m that it may step out to fire

    /// Whether an enemy with its feet at `threat` sees the head of one at `position`.
    bool isExposed(const glm::vec3& position, const glm::vec3& threat,
                   bool isCrouching = false) const {
        return isClear(
            eyesOf(threat),
            position + upAxis() * heightWhen(isCrouching, height * (isCrouching ? 1.f : eyeShare)));
    }

    /// Whether one at `position` can shoot at it.
    bool hasShot(const glm::vec3& position, const glm::vec3& threat) const {
        return isClear(chestOf(position), chestOf(threat));
    }

    /// Fills in `spot` unless there is a fault: `exposed` or `noShot`. It casts at most 11 rays.
    CoverFault judge(const SurfacePoint& place, const glm::vec3& threat, CoverSpot& spot) const {
        const glm::vec3& position = place.position;
        if (isExposed(position, threat, true)) return CoverFault::exposed;
        if (hasShot(position, threat)) {
            spot = {position, position, true};
            return CoverFault::none;
        }
        const bool isLow = isExposed(position, threat);
        const glm::vec3 right = rightOf(directionOr(flattened(threat - position), forwardAxis()));
        for (int step = 2; step <= leanSteps; step += 2) {
            for (const glm::vec3& side : {right, -right}) {
                const glm::vec3 out = leaned(place, side, step);
                if (!hasShot(out, threat)) continue;
                // The less that it leans, the less of it shows.
                const glm::vec3 less = leaned(place, side, step - 1);
                spot = {position, hasShot(less, threat) ? less : out, isLow};
                const bool showsShoulder = isShorterThan(spot.firePosition - position, radius);
                return showsShoulder ? CoverFault::exposed : CoverFault::none;
            }
        }
        return CoverFault::noShot;
    }

private:
    static constexpr float eyeShare = 0.89f; // of the height
    static constexpr float chestShare = 0.72f;
    static constexpr int leanSteps = 6;

    glm::vec3 eyesOf(const glm::vec3& feet) const { return feet + upAxis() * (height * eyeShare); }
    glm::vec3 chestOf(const glm::vec3& feet) const {
        return feet + upAxis() * (height * chestShare);
    }

    glm::vec3 leaned(const SurfacePoint& place, const glm::vec3& side, int step) const {
        return ground
            .slide(place, place.position + side * (lean * static_cast<float>(step) / leanSteps))
            .end.position;
    }
};

namespace detail {

/// Whether this end of a wall that faces away from a threat is on its silhouette: the next wall
/// faces the threat, and the corner juts out, so that one can lean round it.
inline bool isSilhouette(const glm::vec3& end, const WallSegment& wall,
                         std::span<const WallSegment> walls, const glm::vec3& threat,
                         float tolerance) {
    for (const WallSegment& next : walls) {
        const bool starts = isShorterThan(next.from - end, tolerance);
        if (!starts && !isShorterThan(next.to - end, tolerance)) continue;
        const glm::vec3 onward = (starts ? next.to : next.from) - end;
        if (dot(next.normal, threat - end) > 0.f && dot(onward, wall.normal) < 0.f) return true;
    }
    return false;
}

} // namespace detail

/// Calls `visit(position, promise)` for places within `reach` that may hide one from `threat`, with
/// a guess from 0 to 1 at how likely each is to do. Best are those `inset` behind a corner of a
/// wall or a blocker. Then come the backs of walls, which may be low, and a few places by chance,
/// for props that the navigator does not know.
void forEachCoverPoint(Navigator auto& ground, const SurfacePoint& centre, float reach,
                       const glm::vec3& threat, float inset, Random& random, auto&& visit) {
    WallSegment found[64];
    const std::span<const WallSegment> walls{found, ground.wallsNear(centre, reach, found)};
    for (const WallSegment& wall : walls) {
        if (dot(wall.normal, threat - wall.from) > 0.f) continue;
        const glm::vec3 clear = wall.normal * (inset / 8);
        visit((wall.from + wall.to) / 2.f + clear, 0.15f);
        for (const auto& [end, other] : {std::pair{wall.from, wall.to}, {wall.to, wall.from}}) {
            if (!detail::isSilhouette(end, wall, walls, threat, inset / 50)) continue;
            // A wall that the threat sees nearly edge on hides a body only farther from its end.
            const float squareness =
                -dot(wall.normal, directionOr(flattened(threat - end), wall.normal));
            visit(moveTowards(end, other, inset / greater(squareness, 0.33f)) + clear, 1.f);
        }
    }
    for (int i = 0; i < 4; ++i)
        visit(centre.position + detail::randomInDisc(reach / 2, random), 0.1f);
}

} // namespace wits::inline WITS_AXES
