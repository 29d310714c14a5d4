#pragma once

#include <wits/core/fields.hpp>
#include <wits/math/axes.hpp>

#include <span>
#include <vector>

namespace wits::inline WITS_AXES {

/// Something that stands on the ground for a while: an upright, convex prism. Give its real shape;
/// a mesh grows it by the radius that it was built for.
struct Blocker {
    std::vector<glm::vec2> outline{}; ///< m, as `toGround` gives them; in either winding
    float bottom = 0.f;               ///< m, a height in the world
    float top = 0.f;                  ///< m; sight passes over it, and floors from here up are free
    float headroom = 1.f;             ///< m; floors less than this below its bottom are blocked too

    /// A box, turned about the up axis by `yaw` radians as `yawed` does.
    static Blocker box(const glm::vec3& centre, const glm::vec3& halfExtents, float yaw = 0.f) {
        const glm::vec2 half = toGround(halfExtents);
        const float x = greater(half.x, 0.f);
        const float y = greater(half.y, 0.f);
        Blocker blocker = about(centre, heightOf(halfExtents), 4);
        if (!isFinite(yaw)) blocker.top = yaw; // so that it is refused
        for (const glm::vec2& corner : {glm::vec2(x, y), {-x, y}, {-x, -y}, {x, -y}}) {
            blocker.outline.push_back(toGround(centre + yawed(fromGround(corner), yaw)));
        }
        return blocker;
    }

    /// An upright cylinder, as the twelve sides that fit round it.
    static Blocker cylinder(const glm::vec3& centre, float radius, float halfHeight) {
        constexpr int sides = 12;
        constexpr float halfSide = halfTurn<float> / sides;
        const glm::vec3 spoke = forwardAxis() * (greater(radius, 0.f) / cosine(halfSide));
        Blocker blocker = about(centre, halfHeight, sides);
        for (int side = 0; side < sides; ++side) {
            const float angle = halfSide * static_cast<float>(2 * side + 1);
            blocker.outline.push_back(toGround(centre + yawed(spoke, angle)));
        }
        return blocker;
    }

    /// An outline on the ground, from its lowest corner to `height` above its highest.
    static Blocker prism(std::span<const glm::vec3> corners, float height) {
        Blocker blocker;
        if (!corners.empty()) blocker.bottom = blocker.top = heightOf(corners[0]);
        for (const glm::vec3& corner : corners) {
            blocker.outline.push_back(toGround(corner));
            blocker.bottom = lesser(blocker.bottom, heightOf(corner));
            blocker.top = greater(blocker.top, heightOf(corner));
            if (!isFinite(heightOf(corner))) height = heightOf(corner); // so that it is refused
        }
        blocker.top += height;
        return blocker;
    }

    void fields(auto&& field) {
        field("outline", outline, Unit::point);
        field("bottom", bottom, Unit::height);
        field("top", top, Unit::height);
        field("headroom", headroom, Unit::metres, atLeast(0));
    }

private:
    static Blocker about(const glm::vec3& centre, float halfHeight, std::size_t cornerCount) {
        Blocker blocker{{}, heightOf(centre) - halfHeight, heightOf(centre) + halfHeight};
        blocker.outline.reserve(cornerCount);
        return blocker;
    }
};

} // namespace wits::inline WITS_AXES
