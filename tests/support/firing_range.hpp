#pragma once

#include <support/clock.hpp>
#include <wits/core/random.hpp>
#include <wits/search/target.hpp>

#include <glm/geometric.hpp>

#include <cmath>
#include <span>
#include <vector>

// Targets for guns and missiles. They move by the standard library's trigonometry, so that the
// library's own prediction is never checked against itself.

namespace test::firing {

inline constexpr double degree = 3.14159265358979323846 / 180;

/// A world of nothing but targets.
struct Sky {
    std::vector<wits::Target> list{};
    std::span<const wits::Target> targets() const { return list; }
};

/// A line, circle or helix, with a steady acceleration on top.
struct Course {
    glm::dvec3 start{0};
    glm::dvec3 velocity{0};
    glm::dvec3 axis{0, 1, 0};
    double turnRate = 0; ///< rad/s
    glm::dvec3 acceleration{0};

    glm::dvec3 positionAt(double time) const {
        const glm::dvec3 base = start + acceleration * (time * time / 2);
        if (turnRate == 0) return base + velocity * time;
        const glm::dvec3 along = axis * glm::dot(axis, velocity);
        return base + along * time + (velocity - along) * (std::sin(turnRate * time) / turnRate) +
               glm::cross(axis, velocity) * ((1 - std::cos(turnRate * time)) / turnRate);
    }

    glm::dvec3 velocityAt(double time) const {
        const glm::dvec3 along = axis * glm::dot(axis, velocity);
        return acceleration * time + along + (velocity - along) * std::cos(turnRate * time) +
               glm::cross(axis, velocity) * std::sin(turnRate * time);
    }

    wits::Target targetAt(double time, bool velocityKnown = true) const {
        return {.id = 1,
                .position = glm::vec3(positionAt(time)),
                .velocity = velocityKnown ? glm::vec3(velocityAt(time)) : glm::vec3(0),
                .velocityKnown = velocityKnown};
    }

    /// The same course with left and right exchanged.
    Course mirrored() const {
        const glm::dvec3 flip{-1, 1, 1};
        return {start * flip, velocity * flip, -axis * flip, turnRate, acceleration * flip};
    }
};

inline double between(wits::Random& random, double lowest, double highest) {
    return lowest + (highest - lowest) * static_cast<double>(random.between(0, 1));
}

/// Uniform among the directions within `halfAngle` of +Z.
inline glm::dvec3 anyDirection(wits::Random& random, double halfAngle = 180 * degree) {
    const double z = between(random, std::cos(halfAngle), 1);
    const double around = between(random, 0, 360 * degree);
    const double aside = std::sqrt(1 - z * z);
    return {aside * std::cos(around), aside * std::sin(around), z};
}

inline glm::dvec3 anyVector(wits::Random& random, double shortest, double longest) {
    const double size = between(random, shortest, longest);
    return anyDirection(random) * size;
}

/// An axis about which `velocity` sweeps a flat circle, in any plane.
inline glm::dvec3 anyAxisAcross(wits::Random& random, const glm::dvec3& velocity) {
    return glm::normalize(glm::cross(velocity, anyDirection(random)));
}

/// How often something went right.
struct Tally {
    int successes = 0;
    int trials = 0;

    void count(bool success) {
        successes += success ? 1 : 0;
        ++trials;
    }
    double share() const { return trials > 0 ? static_cast<double>(successes) / trials : 0; }
};

} // namespace test::firing
