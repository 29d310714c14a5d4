#pragma once

#include <wits/core/fields.hpp>
#include <wits/math/vector.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace wits::inline WITS_AXES {

/// A point on the walkable surface.
struct SurfacePoint {
    glm::vec3 position{0.f}; ///< m
    /// Where the navigator last found it, or 0. Only a hint: a stale one costs a search.
    std::uint64_t polygon = 0;

    void fields(auto&& field) {
        field("position", position, Unit::point);
        field("polygon", polygon);
    }
};

/// A set of keys, one to a bit.
using Keys = std::uint32_t;

/// Anything but `open` stops walkers, rays and sight.
enum class DoorStatus : std::uint8_t {
    open,   ///< anybody passes
    shut,   ///< anybody who opens doors passes
    locked, ///< it takes a key
};

/// What queries need to know of a door. They read a span of these, indexed by door.
struct DoorState {
    DoorStatus status = DoorStatus::open; ///< as a search should take it
    Keys keys = 0;                        ///< any one of them unlocks it

    void fields(auto&& field) {
        field("status", status);
        field("keys", keys);
    }
};

/// How many kinds of ground there are. Area 0 is ordinary ground.
inline constexpr std::size_t areaCount = 8;

/// Where one walker may go, and how hard to look for a way.
struct PathOptions {
    Keys keys = 0;                  ///< those it holds
    bool opensDoors = true;         ///< whether it passes shut doors, and locked ones with a key
    bool usesLinks = true;          ///< whether it takes ladders, jumps and drops
    std::uint32_t avoidedAreas = 0; ///< bit n keeps it from entering area n
    /// What a metre of each area costs, from 1 up.
    std::array<float, areaCount> areaCosts{1.f, 1.f, 1.f, 1.f, 1.f, 1.f, 1.f, 1.f};
    float sideReach = 0.5f;      ///< m; an end nearer than this beside the surface counts as on it
    float heightReach = 2.f;     ///< m; the same, above or below it
    std::uint32_t workLimit = 0; ///< the most steps that one search may take; 0 for no limit

    void fields(auto&& field) {
        field("keys", keys);
        field("opensDoors", opensDoors);
        field("usesLinks", usesLinks);
        field("avoidedAreas", avoidedAreas);
        field("areaCosts", areaCosts, Unit::none, atLeast(1));
        field("sideReach", sideReach, Unit::metres, atLeast(0));
        field("heightReach", heightReach, Unit::metres, atLeast(0));
        field("workLimit", workLimit);
    }
};

/// Whether a walker with these options may plan a way through a door in this state.
inline bool mayPass(const DoorState& door, const PathOptions& options) {
    if (door.status == DoorStatus::open) return true;
    return options.opensDoors &&
           (door.status == DoorStatus::shut || (door.keys & options.keys) != 0);
}

/// Whether a path reaches its goal, and if not, why.
enum class PathStatus : std::uint8_t {
    complete,     ///< it ends at the goal
    partial,      ///< nothing joins the two ends; it stops at the nearest reachable point
    barred,       ///< doors, areas or links that it may not use are in the way; stops likewise
    goalOffMesh,  ///< the goal is out of reach of the surface; stops likewise
    outOfWork,    ///< the work limit ran out; it stops at the most promising point found
    startOffMesh, ///< the start is out of reach of the surface, or an end is not finite; no corners
    pending,      ///< the navigator will answer later: ask again; no corners
};

/// How a link is crossed.
enum class LinkKind : std::uint8_t {
    jump,   ///< in an arc that clears the higher end
    drop,   ///< off an edge
    ladder, ///< straight up or down at the lower end
};

/// What happens at a corner.
enum class CornerKind : std::uint8_t {
    turn,      ///< a bend, or the end of the route
    doorEntry, ///< it enters a doorway
    doorExit,  ///< it leaves one
    linkStart, ///< it leaves the surface
    linkEnd,   ///< it is back on the surface
};

/// A point of a route. Doors are marked whatever their state; a route that starts in a doorway has
/// only its exit.
struct Corner {
    glm::vec3 position{0.f};            ///< m
    std::uint32_t id = 0;               ///< of the door or link
    CornerKind kind = CornerKind::turn; ///< says whether `id` is a door's or a link's
    LinkKind linkKind = LinkKind::jump; ///< at either end of a link

    void fields(auto&& field) {
        field("position", position, Unit::point);
        field("id", id);
        field("kind", kind);
        field("linkKind", linkKind);
    }
};

/// A question for a navigator.
struct RouteRequest {
    std::uint64_t agentId = 0; ///< lets a navigator that answers late tell who asks again
    SurfacePoint from{};       ///< where the walker is
    glm::vec3 to{0.f};         ///< the goal
    PathOptions options{};     ///< where it may go
    /// The target that stands at `to` now. Requests with the same `to` then share one search.
    std::optional<std::uint64_t> targetId{};
};

/// A navigator's answer. The corners go to the caller's span: the start is left out, and the last
/// corner is `end` unless the route is `truncated`.
struct Route {
    PathStatus status = PathStatus::startOffMesh; ///< whether `end` is the goal
    std::size_t cornerCount = 0;                  ///< how many were written
    bool truncated = false; ///< more follow than the span holds: ask again further on
    float length = 0.f;     ///< m, of the whole route as seen from above
    glm::vec3 end{0.f};     ///< where the whole route stops
};

} // namespace wits::inline WITS_AXES
