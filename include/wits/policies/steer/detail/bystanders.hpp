#pragma once

#include <wits/nav/route.hpp>
#include <wits/search/nearest.hpp>
#include <wits/steering/detail/segment.hpp>

#include <span>

namespace wits::inline WITS_AXES::detail {

/// Which of the others count, from the fewest to the most.
enum class Standing : std::uint8_t {
    fixed,   ///< those who stand still and will not, or may not, step aside
    resting, ///< also those who stand where they wanted to be
    anyhow,  ///< also those who happen to stand there
    jammed,  ///< anybody who is hardly moving, whatever it means to do
};

/// How one walker sizes up the others.
struct CrowdSense {
    TargetFilter filter{};               ///< whom it avoids, and from how far
    float height = 0.f;                  ///< m above or below, beyond which is another floor
    std::optional<std::uint64_t> prey{}; ///< an enemy that it is walking up to
    float radius = 0.f;                  ///< m, its own
    float margin = 0.f;                  ///< m that it likes between bodies
    float stillSpeed = 0.f;              ///< m/s, below which a body of unknown role stands

    /// A length on the scale of its body, never zero: the step by which it surveys and searches.
    float stride() const { return greater(2 * radius, filter.range / 10); }

    TargetFilter filterAt(const glm::vec3& point) const {
        TargetFilter result = filter;
        result.minHeight = heightOf(point) - height;
        result.maxHeight = heightOf(point) + height;
        return result;
    }

    bool isHostile(Team team, Team inEyesOf) const {
        return Factions::relation(filter.factions, inEyesOf, team) == Relation::hostile;
    }

    bool heeds(const Target& other) const {
        return prey != other.id || !isHostile(other.team, filter.team);
    }

    /// No floor is so steep that it leads from a point to a body nearly straight above or below.
    bool sharesFloor(const glm::vec3& point, const Target& other) const {
        constexpr float steepest = 1.2f; // rise over run
        const glm::vec3 offset = other.position - point;
        const float leastRun = std::abs(heightOf(offset)) / steepest;
        return leastRun <= radius + other.radius || !isShorterThan(flattened(offset), leastRun);
    }

    bool isStill(const Target& other) const {
        return !other.velocityKnown || lengthSquared(other.velocity) <= squared(stillSpeed);
    }

    bool isStanding(const Target& other, Standing which) const {
        if (!heeds(other)) return false;
        if (which == Standing::jammed)
            return !other.velocityKnown || isShorterThan(other.velocity, 15 * stillSpeed);
        if (other.role == CrowdRole::walking || other.role == CrowdRole::backing) return false;
        // Whoever makes way for others may not do so for its enemies.
        const bool yields = !isHostile(filter.team, other.team) &&
                            (other.role == CrowdRole::idle || other.role == CrowdRole::resting);
        if (!yields) return isStill(other);
        return which >= (other.role == CrowdRole::resting ? Standing::resting : Standing::anyhow);
    }
};

/// A level vector, turned an eighth of a turn to the right.
inline glm::vec3 turnedAnEighth(const glm::vec3& v) {
    return (v + withLength(rightOf(v), length(v))) * 0.70710678f;
}

/// Whether a level `step` from `from` closes in on a body, to within `clearance` of its edge.
inline bool runsInto(const glm::vec3& from, const glm::vec3& step, const Target& other,
                     float clearance) {
    const glm::vec3 offset = flattened(other.position - from);
    return dot(offset, step) > 0.f &&
           squareToLine(offset, step) < squared(clearance + other.radius);
}

/// The ground and those who stand on it, for a walker that looks further than its next step.
template <class Navigator, class Targets>
struct Bystanders {
    Navigator& navigator;
    const Targets& targets;
    CrowdSense sense;

    /// Whether somebody of that kind leaves the walker no room at a point.
    bool cover(const glm::vec3& point, Standing which) const { return bar(point, point, which); }

    /// The same, at the end of a short step or on the way there.
    bool bar(const glm::vec3& from, const glm::vec3& to, Standing which) const {
        const float clearance = sense.radius + sense.margin;
        const auto bars = [&](const Target& other) {
            return (isShorterThan(flattened(other.position - to), clearance + other.radius) ||
                    runsInto(from, flattened(to - from), other, clearance)) &&
                   sense.isStanding(other, which) && sense.sharesFloor(to, other);
        };
        return nearestTarget(targets, to, sense.filterAt(to), bars) != nullptr;
    }

    std::span<const Target*> nearest(const glm::vec3& point, Standing which,
                                     std::span<const Target*> found) const {
        const auto counts = [&](const Target& other) {
            return sense.isStanding(other, which) && sense.sharesFloor(point, other);
        };
        return nearestTargets(targets, point, found, sense.filterAt(point), counts);
    }
};

} // namespace wits::inline WITS_AXES::detail
