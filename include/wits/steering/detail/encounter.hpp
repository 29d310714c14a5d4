#pragma once

#include <wits/steering/detail/half_planes.hpp>

namespace wits::inline WITS_AXES::detail {

/// Two discs, as the first sees them.
struct Encounter {
    Planar toward{};       ///< of unit length
    float distance = 0.f;  ///< m between centres
    float clearance = 0.f; ///< m between centres that should be kept
    Planar velocity{};
    Planar otherVelocity{};
};

/// The first disc's half of keeping their relative velocity out of the cone that breaks the
/// clearance within `lookAhead` seconds. `keepsLeft` settles a dead heat between the cone's sides.
inline HalfPlane reciprocalPlane(const Encounter& encounter, float lookAhead, bool keepsLeft) {
    constexpr float partingTime = 0.2f; // s in which two who are too close mean to part
    const auto& [toward, distance, clearance, velocity, otherVelocity] = encounter;
    const Planar shared = (velocity + otherVelocity) * 0.5f;
    if (distance <= clearance) {
        return {toward, shared.dot(toward) + (distance - clearance) / (2 * partingTime)};
    }
    const Planar offset = toward * distance;
    const Planar relative = velocity - otherVelocity;
    const Planar miss = offset - relative * lookAhead;
    const float ahead = miss.dot(offset);
    const bool isNearestTheTip = ahead > 0.f && squared(ahead) > squared(clearance) * miss.square();
    if (isNearestTheTip) {
        const Planar normal = miss * (1 / std::sqrt(miss.square()));
        return {normal, shared.dot(normal) + (offset.dot(normal) - clearance) / (2 * lookAhead)};
    }
    const Planar right = toward.turnedRight();
    const float aside = relative.dot(right);
    const bool passesLeft = aside < 0.f || (aside == 0.f && keepsLeft);
    const float width = clearance / distance;
    const float side = std::sqrt(1 - squared(width));
    const Planar normal = toward * width + right * (passesLeft ? side : -side);
    return {normal, shared.dot(normal)};
}

} // namespace wits::inline WITS_AXES::detail
