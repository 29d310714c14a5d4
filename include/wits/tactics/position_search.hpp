#pragma once

#include <wits/core/fields.hpp>
#include <wits/core/fixed_vector.hpp>
#include <wits/math/vector.hpp>

#include <array>
#include <optional>

namespace wits::inline WITS_AXES {

/// One of the points that a PositionSearch weighs.
template <class Fault>
struct WeighedPosition {
    glm::vec3 position{0.f}; ///< m
    float score = 0.f;       ///< 0 to 1; until it is tested, the most that it can score
    Fault fault{};           ///< why it was rejected; the enum's first value means that it was not
    bool isTested = false;   ///< whether the costly test has been run on it
};

/// Tactical position selection, by best-first search with lazy evaluation. `offer` takes points
/// with a cheap score, and keeps the best. `step` then runs a costly test, which can only lower a
/// score, on the best that is still untested. It stops as soon as the best is a tested one, so most
/// are never tested, and the rest can be spread over frames. `Fault` is an enum of reasons to
/// reject a point, whose first value is none.
template <class Fault, std::size_t Capacity>
requires std::is_enum_v<Fault>
class PositionSearch {
public:
    /// What the costly test answers.
    struct Verdict {
        Fault fault{};     ///< if any
        float share = 1.f; ///< 0 to 1: how much of its score the point keeps
    };

    /// Forgets all points. Those to come must lie within `radius` of `centre` along each axis.
    void begin(const glm::vec3& centre, float radius) {
        points_.clear();
        centre_ = centre;
        radius_ = radius;
    }

    /// As given to `begin`.
    const glm::vec3& centre() const { return centre_; }

    /// Adds a point that has passed the cheap filters, with a score from 0 to 1. Of two that are
    /// closer than `spacing`, the better stays.
    void offer(const glm::vec3& position, float score, float spacing = 0.f) {
        if (score > 0.f) keep(position, {.score = packed(score)}, spacing);
    }

    /// Adds a point that has failed them. It is kept only for `drawSearch`, while there is room.
    void reject(const glm::vec3& position, Fault fault) {
        keep(position, {.fault = static_cast<std::uint8_t>(fault)}, 0.f);
    }

    /// Calls `test(position)` for a Verdict at most `budget` times. True once the search is over.
    bool step(int budget, auto&& test) {
        for (std::size_t top = bestIndex(); top < points_.size() && !points_[top].isTested;
             top = bestIndex()) {
            if (budget-- <= 0) return false;
            Point& point = points_[top];
            const Verdict verdict = test(positionOf(point));
            point.fault = static_cast<std::uint8_t>(verdict.fault);
            point.score = verdict.fault == Fault{}
                              ? packed(scoreOf(point) * clamped(verdict.share, 0.f, 1.f))
                              : std::uint16_t{0};
            point.isTested = true;
        }
        return true;
    }

    /// The winner of a search that is over, unless all were rejected.
    std::optional<glm::vec3> best() const {
        const std::size_t top = bestIndex();
        return top < points_.size() && points_[top].isTested
                   ? std::optional{positionOf(points_[top])}
                   : std::nullopt;
    }

    /// Calls `visit(WeighedPosition)` for each point.
    void forEach(auto&& visit) const {
        for (const Point& point : points_)
            visit(WeighedPosition<Fault>{positionOf(point), scoreOf(point),
                                         static_cast<Fault>(point.fault), point.isTested});
    }

    void fields(auto&& field) {
        field("points", points_);
        field("centre", centre_, Unit::point);
        field("radius", radius_, Unit::metres, atLeast(0));
    }

private:
    static constexpr float steps = 32767.f; // into which the radius, and a score of 1, are divided

    /// Packed, so that an agent can hold a search and stay small.
    struct Point {
        std::array<std::int16_t, 3> offset{}; ///< from the centre, in steps of the radius
        std::uint16_t score = 0;
        std::uint8_t fault = 0;
        bool isTested = false;

        void fields(auto&& field) {
            field("offset", offset);
            field("score", score);
            field("fault", fault);
            field("isTested", isTested);
        }
    };

    static std::uint16_t packed(float score) {
        return static_cast<std::uint16_t>(std::ceil(clamped(score, 0.f, 1.f) * steps));
    }
    static float scoreOf(const Point& point) { return static_cast<float>(point.score) / steps; }

    glm::vec3 positionOf(const Point& point) const {
        return centre_ +
               glm::vec3(point.offset[0], point.offset[1], point.offset[2]) * (radius_ / steps);
    }

    /// `points_.size()` if none scores.
    std::size_t bestIndex() const {
        std::size_t top = points_.size();
        for (std::size_t i = 0; i < points_.size(); ++i) {
            if (points_[i].score > (top < points_.size() ? points_[top].score : 0)) top = i;
        }
        return top;
    }

    /// The point competes with one that is within `spacing`, or else, if there is no room, with the
    /// worst.
    void keep(const glm::vec3& position, Point point, float spacing) {
        const glm::vec3 offset = (position - centre_) * (steps / radius_);
        for (int axis = 0; axis < 3; ++axis) {
            if (!isFinite(offset[axis]) || std::abs(offset[axis]) > steps) return;
            point.offset[static_cast<std::size_t>(axis)] =
                static_cast<std::int16_t>(std::round(offset[axis]));
        }
        Point* rival = points_.full() ? points_.begin() : nullptr;
        for (Point& other : points_) {
            if (isShorterThan(positionOf(other) - position, spacing)) {
                rival = &other;
                break;
            }
            if (rival != nullptr && other.score < rival->score) rival = &other;
        }
        if (rival == nullptr) points_.push(point);
        else if (point.score > rival->score) *rival = point;
    }

    FixedVector<Point, Capacity> points_{};
    glm::vec3 centre_{0.f};
    float radius_ = 0.f;
};

} // namespace wits::inline WITS_AXES
