#pragma once

#include <wits/core/random.hpp>
#include <wits/nav/blocker.hpp>
#include <wits/nav/detail/overlay/outline.hpp>
#include <wits/nav/mesh_options.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

inline constexpr std::size_t mostBlockers = 65'536;
inline constexpr std::size_t mostBlockerCorners = 256;

inline Outline outlineOf(const Blocker& blocker) {
    Outline outline;
    outline.reserve(blocker.outline.size());
    for (const glm::vec2& corner : blocker.outline) outline.push_back(pointOf(fromGround(corner)));
    return outline;
}

/// An outline is convex if it encloses as much as its hull, give or take the rounding of floats.
inline const char* faultOf(const Outline& outline) {
    const Outline hull = hullOf(outline);
    if (hull.size() < 3) return "has no area";
    const Bounds bounds = boundsOf(hull);
    const double rounding = distance(bounds.low, bounds.high) * bounds.farthest() * 0x1p-23;
    const double area = areaInside(hull);
    if (area <= rounding) return "has no area";
    const double missing = std::abs(area - std::abs(areaInside(outline)));
    return missing > 4.0 * rounding ? "is not convex" : nullptr;
}

/// What is wrong with a blocker, or null.
inline const char* faultOf(const Blocker& blocker) {
    if (blocker.outline.size() > mostBlockerCorners) return "has more than 256 corners";
    bool isAllFinite = true;
    float farthest = 0.f;
    const auto note = [&](float value) {
        isAllFinite = isAllFinite && isFinite(value);
        farthest = greater(farthest, std::abs(value));
    };
    for (const float value : {blocker.bottom, blocker.top, blocker.headroom}) note(value);
    for (const glm::vec2& corner : blocker.outline) {
        note(corner.x);
        note(corner.y);
    }
    if (!isAllFinite) return "is not finite";
    if (farthest > MeshLimits::coordinate) return "reaches beyond 1e9";
    if (const char* fault = faultOf(outlineOf(blocker))) return fault;
    if (blocker.headroom < 0.f) return "has a negative headroom";
    return blocker.top > blocker.bottom ? nullptr : "has no height";
}

/// Folds a number into a hash. Both zeros count alike.
inline std::uint64_t digestOf(std::uint64_t before, float value) {
    return Random{before ^ (value == 0.f ? 0U : std::bit_cast<std::uint32_t>(value))}.next();
}

inline std::uint64_t digestOf(std::uint64_t id, const Blocker& blocker) {
    std::uint64_t digest = Random{id}.next();
    for (const float value : {blocker.bottom, blocker.top, blocker.headroom}) {
        digest = digestOf(digest, value);
    }
    for (const glm::vec2& corner : blocker.outline) {
        digest = digestOf(digestOf(digest, corner.x), corner.y);
    }
    return digest;
}

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
