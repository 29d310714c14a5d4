#pragma once

#include <wits/core/fields.hpp>
#include <wits/math/axes.hpp>

namespace wits::inline WITS_AXES {

/// A region to stay in. The default is a box 40 m square, from 5 to 20 m up.
struct Arena {
    /// Which of the sizes below apply.
    enum class Shape : std::uint8_t {
        box,      ///< with its sides along the world's axes
        sphere,   ///< of `radius`
        cylinder, ///< upright
    };

    Shape shape = Shape::box; ///< `box`, `sphere` and `cylinder` below set the sizes to suit
    glm::vec3 centre = upAxis() * 12.5f; ///< m
    /// m along each world axis. A box uses all three, a cylinder only the height.
    glm::vec3 halfSize = withHeight(glm::vec3(20.f), 7.5f);
    float radius = 20.f; ///< m, of a sphere or a cylinder

    /// The box between two opposite corners, with its sides along the world's axes.
    static Arena box(const glm::vec3& from, const glm::vec3& to) {
        const glm::vec3 half = (to - from) * 0.5f;
        return {.centre = from + half,
                .halfSize = {std::abs(half.x), std::abs(half.y), std::abs(half.z)}};
    }

    /// Everything within `reach` of a point.
    static Arena sphere(const glm::vec3& middle, float reach) {
        return {Shape::sphere, middle, glm::vec3(reach), reach};
    }

    /// An upright cylinder, with half of its `height` above `middle` and half below.
    static Arena cylinder(const glm::vec3& middle, float reach, float height) {
        return {Shape::cylinder, middle, withHeight(glm::vec3(reach), height / 2), reach};
    }

    /// How far inside a point is: the distance to the nearest wall, negative beyond it.
    float clearance(const glm::vec3& point) const { return clearance(point, upAxis(), 0.f); }

    /// The least clearance along a circle about a unit `axis`. For a tilted circle in a cylinder
    /// it errs on the low side.
    float clearance(const glm::vec3& middle, const glm::vec3& axis, float circleRadius) const {
        const glm::vec3 offset = middle - centre;
        const auto gap = [circleRadius](float half, float along, float tilt) {
            return half - std::abs(along) - circleRadius * std::sqrt(greater(1 - tilt * tilt, 0));
        };
        switch (shape) {
        case Shape::sphere:
            return radius -
                   std::sqrt(squared(length(perpendicularPart(offset, axis)) + circleRadius) +
                             squared(dot(offset, axis)));
        case Shape::cylinder:
            return lesser(radius - length(flattened(offset)) - circleRadius,
                          gap(heightOf(halfSize), heightOf(offset), heightOf(axis)));
        default:
            return lesser(
                gap(halfSize.x, offset.x, axis.x),
                lesser(gap(halfSize.y, offset.y, axis.y), gap(halfSize.z, offset.z, axis.z)));
        }
    }

    /// Whether a point is inside or on the wall.
    bool contains(const glm::vec3& point) const { return clearance(point) >= 0.f; }

    void fields(auto&& field) {
        field("shape", shape);
        field("centre", centre, Unit::point);
        field("halfSize", halfSize, Unit::metres, atLeast(0));
        field("radius", radius, Unit::metres, atLeast(0));
    }
};

/// A full-rate turn, and how well it fits in an arena.
struct EscapeTurn {
    glm::vec3 side{0.f};   ///< the way to turn: a unit vector at right angles to the heading
    float clearance = 0.f; ///< m between the whole circle and the walls; negative if it crosses one
};

/// The turn of this radius that keeps farthest from the walls, for a mover with a unit `heading`.
/// It tries the side `preferred` first, and looks no further if that leaves `enough` clearance.
inline EscapeTurn escapeTurn(const Arena& arena, const glm::vec3& position,
                             const glm::vec3& heading, float turnRadius,
                             const glm::vec3& preferred = glm::vec3(0.f), float enough = 3e38f) {
    const auto turnTo = [&](const glm::vec3& side) {
        return EscapeTurn{
            side, arena.clearance(position + side * turnRadius, cross(heading, side), turnRadius)};
    };
    const auto sideToward = [&](const glm::vec3& direction) {
        const glm::vec3 across = perpendicularPart(direction, heading);
        if (lengthSquared(across) > 1e-6f * lengthSquared(direction))
            return withLength(across, 1.f);
        return directionOr(rightOf(heading), rightAxis());
    };
    EscapeTurn best = turnTo(sideToward(preferred));
    if (best.clearance >= enough) return best;

    const auto consider = [&](const glm::vec3& side) {
        const EscapeTurn turn = turnTo(side);
        // A real gain only, so that rounding cannot swap between equal turns.
        if (turn.clearance > best.clearance + 1e-3f * turnRadius) best = turn;
    };
    consider(sideToward(arena.centre - position));
    const glm::vec3 right = sideToward(glm::vec3(0.f));
    const glm::vec3 top = rightOf(right, heading);
    constexpr float diagonal = 0.70710678f;
    const glm::vec3 sides[] = {right, top, (top + right) * diagonal, (top - right) * diagonal};
    for (const glm::vec3& side : sides) {
        consider(side);
        consider(-side);
    }
    return best;
}

} // namespace wits::inline WITS_AXES
