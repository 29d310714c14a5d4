#pragma once

#include <wits/core/random.hpp>
#include <wits/math/axes.hpp>
#include <wits/nav/route.hpp>

#include <concepts>
#include <span>

namespace wits::inline WITS_AXES {

/// Where a move along the surface ended.
struct SurfaceMove {
    SurfacePoint end{};    ///< on the surface
    bool blocked = false;  ///< whether it met a wall or a shut door
    glm::vec3 normal{0.f}; ///< of the last wall met: level, of unit length, toward the walker
};

/// A stretch of wall, or of a shut door, at floor level.
struct WallSegment {
    glm::vec3 from{0.f};   ///< one end
    glm::vec3 to{0.f};     ///< the other
    glm::vec3 normal{0.f}; ///< level, of unit length, toward the walkable side
};

/// What walkers ask about the ground. MeshNavigator and OpenGround are two; a host may write its
/// own. The navigator knows the state of the doors, and any point's polygon hint may be stale.
template <class T>
concept Navigator = requires(T& navigator, const SurfacePoint& from, const glm::vec3& to,
                             float radius, Random& random, const PathOptions& options,
                             const RouteRequest& request, std::span<Corner> corners,
                             std::span<WallSegment> walls) {
    // The nearest point of the surface within `radius`, on the right floor.
    { navigator.nearest(from, radius) } -> std::same_as<std::optional<SurfacePoint>>;
    // Walks toward `to` as seen from above, sliding along walls and following the floor's height.
    // A door that was shut on the walker lets it out.
    { navigator.slide(from, to) } -> std::same_as<SurfaceMove>;
    // The same, but it stops at the first wall.
    { navigator.raycast(from, to) } -> std::same_as<SurfaceMove>;
    // A point within `radius` that can be walked to, evenly spread.
    {
        navigator.randomPoint(from, radius, random, options)
        } -> std::same_as<std::optional<SurfacePoint>>;
    // Writes the nearest walls within `radius`, nearest first, and returns how many.
    { navigator.wallsNear(from, radius, walls) } -> std::same_as<std::size_t>;
    // Writes the first corners of the way to a goal.
    { navigator.route(request, corners) } -> std::same_as<Route>;
};

/// A number that changes whenever the ground does, from a navigator that offers `revision()`;
/// otherwise 0. Compare it only for equality.
std::uint32_t revisionOf([[maybe_unused]] const auto& navigator) {
    if constexpr (requires { navigator.revision(); }) return navigator.revision();
    else return 0;
}

/// Why a walker finds no surface near it.
enum class NoGround : std::uint8_t {
    astray,   ///< it has been put or thrown off the surface
    covered,  ///< a blocker stands on it
    unloaded, ///< the ground that it stood on has been taken away
};

/// The answer of a navigator that offers `whyNoGround(point)`; otherwise `astray`. The point must
/// keep the polygon hint of the last ground that the walker stood on.
NoGround whyNoGround([[maybe_unused]] auto&& navigator,
                     [[maybe_unused]] const SurfacePoint& point) {
    if constexpr (requires { navigator.whyNoGround(point); }) return navigator.whyNoGround(point);
    else return NoGround::astray;
}

namespace detail {

/// Evenly spread over a level disc about the origin.
inline glm::vec3 randomInDisc(float radius, Random& random) {
    const float angle = random.between(-halfTurn<float>, halfTurn<float>);
    const float reach = radius * std::sqrt(random.between(0.f, 1.f));
    return yawed(forwardAxis() * reach, angle);
}

} // namespace detail

/// The navigator of a world with no walls: routes are straight, and walkers keep their height.
struct OpenGround {
    /// The point itself.
    static std::optional<SurfacePoint> nearest(const SurfacePoint& point, float /*radius*/) {
        if (!isFinite(point.position)) return std::nullopt;
        return SurfacePoint{point.position};
    }

    /// Goes the whole way, at the height of the start.
    static SurfaceMove slide(const SurfacePoint& from, const glm::vec3& to) {
        return {{isFinite(to) ? withHeight(to, heightOf(from.position)) : from.position}};
    }

    /// The same as `slide`.
    static SurfaceMove raycast(const SurfacePoint& from, const glm::vec3& to) {
        return slide(from, to);
    }

    /// Anywhere in the circle.
    static std::optional<SurfacePoint> randomPoint(const SurfacePoint& centre, float radius,
                                                   Random& random, const PathOptions& = {}) {
        return nearest({centre.position + detail::randomInDisc(radius, random)}, radius);
    }

    /// There are none.
    static std::size_t wallsNear(const SurfacePoint&, float /*radius*/, std::span<WallSegment>) {
        return 0;
    }

    /// One straight line.
    static Route route(const RouteRequest& request, std::span<Corner> corners) {
        const glm::vec3 from = request.from.position;
        if (!isFinite(from) || !isFinite(request.to)) return {};
        const glm::vec3 end = withHeight(request.to, heightOf(from));
        if (!corners.empty()) corners[0] = {end};
        return {.status = PathStatus::complete,
                .cornerCount = corners.empty() ? 0U : 1U,
                .truncated = corners.empty(),
                .length = distance(from, end),
                .end = end};
    }
};

} // namespace wits::inline WITS_AXES
