#pragma once

#include <wits/core/random.hpp>
#include <wits/search/target.hpp>
#include <wits/steering/mover.hpp>

#include <span>

// In each of these, a neighbour counts for less the farther it is, and for nothing at `range`, so
// that one who comes into range causes no jolt. Leave the mover itself out of the list.

namespace wits::inline WITS_AXES {

namespace detail {

/// A level direction that depends on `key` alone, to part those who stand on one point.
inline glm::vec3 scatterDirection(std::uint64_t key) {
    return yawed(forwardAxis(), Random{key}.between(-halfTurn<>, halfTurn<>));
}

/// The sum of `value(neighbour, offset)` by nearness, and the sum of the weights.
struct NearnessSum {
    glm::vec3 total{0.f};
    float weight = 0.f;

    NearnessSum(const Mover& mover, std::span<const Target> neighbours, float range, auto value) {
        for (const Target& neighbour : neighbours) {
            const glm::vec3 offset = offsetTo(mover, neighbour.position);
            if (!isFinite(neighbour.position) || !isShorterThan(offset, range)) continue;
            const float nearness = 1 - length(offset) / range;
            total += value(neighbour, offset) * nearness;
            weight += nearness;
        }
    }

    /// Fades to zero as the last neighbour leaves.
    glm::vec3 mean() const { return total / greater(weight, 0.25f); }
};

} // namespace detail

/// Away from the neighbours within `range`, harder the closer they are; zero if there are none.
inline glm::vec3 separation(const Mover& mover, std::span<const Target> neighbours, float range) {
    const auto away = [](const Target& neighbour, const glm::vec3& offset) {
        return lengthSquared(offset) > 0 ? withLength(offset, -1)
                                         : detail::scatterDirection(neighbour.id);
    };
    return limitLength(detail::NearnessSum(mover, neighbours, range, away).total, 1) * mover.speed;
}

/// The mean velocity of the neighbours within `range`; zero if there are none.
inline glm::vec3 alignment(const Mover& mover, std::span<const Target> neighbours, float range) {
    const auto velocity = [&](const Target& neighbour, const glm::vec3& /*offset*/) {
        return detail::usablePart(mover, neighbour.velocity);
    };
    return limitLength(detail::NearnessSum(mover, neighbours, range, velocity).mean(), mover.speed);
}

/// Toward the middle of the neighbours within `range`, harder the farther it is; zero if there are
/// none.
inline glm::vec3 cohesion(const Mover& mover, std::span<const Target> neighbours, float range) {
    const auto toward = [&](const Target& /*neighbour*/, const glm::vec3& offset) {
        return offset / range;
    };
    return detail::NearnessSum(mover, neighbours, range, toward).mean() * mover.speed;
}

} // namespace wits::inline WITS_AXES
