#pragma once

#include <wits/core/fixed_vector.hpp>
#include <wits/math/axes.hpp>
#include <wits/policies/steer/passage.hpp>

#include <span>

namespace wits::inline WITS_AXES::detail {

/// The next few corners of a route, and the geometry of walking them, all as seen from above.
class Corridor {
public:
    static constexpr std::size_t capacity = 4;

    bool empty() const { return corners_.empty(); }
    void clear() { corners_.clear(); }
    std::span<const Corner> corners() const { return {corners_.data(), corners_.size()}; }

    void assign(const glm::vec3& from, std::span<const Corner> found, const Route& route) {
        corners_.clear();
        for (const Corner& corner : found) corners_.push(corner);
        legStart_ = from;
        beyond_ = 0.f;
        if (route.truncated) beyond_ = greater(route.length - lengthFrom(from), 1e-30f);
    }

    /// Whether the route goes on after the last corner held.
    bool isTruncated() const { return beyond_ > 0; }

    /// The length of the whole route that is left.
    float lengthFrom(const glm::vec3& position) const {
        float sum = beyond_;
        glm::vec3 last = position;
        for (const Corner& corner : corners_) {
            sum += length(flattened(corner.position - last));
            last = corner.position;
        }
        return sum;
    }

    /// How far `position` is from the leg that it should be on.
    float strayOf(const glm::vec3& position) const {
        const glm::vec3 leg = flattened(corners_[0].position - legStart_);
        const glm::vec3 offset = flattened(position - legStart_);
        const glm::vec3 along = directionOr(leg, glm::vec3(0));
        return length(offset - along * clamped(dot(offset, along), 0.f, length(leg)));
    }

    /// On the last leg, heads for a goal that has moved.
    void retarget(const glm::vec3& position, const glm::vec3& goal) {
        if (corners_.size() != 1 || isTruncated()) return;
        if (lengthSquared(flattened(goal - corners_[0].position)) == 0) return;
        corners_[0].position = withHeight(goal, heightOf(corners_[0].position));
        legStart_ = position;
    }

    /// Drops the corners that no longer stand in the way. The last one always stays.
    void advance(const glm::vec3& position) {
        while (corners_.size() > 1 && isPast(position)) {
            const glm::vec3 corner = corners_[0].position;
            legStart_ = dot(position - corner, wayOut(0)) > 0 ? corner : position;
            corners_.erase(0);
        }
    }

    /// The level displacement that carries a walker `step` further. A long step turns the corner
    /// if that is safe. Otherwise it runs through by up to `margin`, to be surely past.
    glm::vec3 stepFrom(const glm::vec3& position, float step, float margin) const {
        glm::vec3 reached{0.f};
        for (std::size_t i = 0; i < corners_.size(); ++i) {
            const glm::vec3 corner = flattened(corners_[i].position - position);
            const glm::vec3 in = directionOr(corner - reached, glm::vec3(0));
            const float leg = length(corner - reached);
            if (step <= leg) return reached + in * step;
            step -= leg;
            reached = corner;
            if (i + 1 == corners_.size() || corners_[i].kind == CornerKind::linkStart) break;
            const float straightness = dot(in, wayOut(i));
            const bool mayTurn = step > margin && length(corner) > margin && straightness > -1e-3f;
            if (!mayTurn && leg > 0 && straightness < 0.9999f) {
                return reached + in * lesser(step, margin);
            }
        }
        return reached;
    }

    /// The next door or link, for a walker that is `toFirstCorner` from the first corner.
    NextPassage passage(float toFirstCorner) const {
        float away = toFirstCorner;
        for (std::size_t i = 0; i < corners_.size(); ++i) {
            const Corner& corner = corners_[i];
            const glm::vec3 next = corners_[lesser(i + 1, corners_.size() - 1)].position;
            if (corner.kind != CornerKind::turn && corner.kind != CornerKind::linkEnd) {
                const bool isLink = corner.kind == CornerKind::linkStart;
                const bool entered = corner.kind == CornerKind::doorExit;
                if (isLink && i + 1 == corners_.size()) break; // its end is not known yet
                return {.kind = isLink ? PassageKind::link : PassageKind::door,
                        .linkKind = corner.linkKind,
                        .entered = entered,
                        .id = corner.id,
                        .from = entered ? legStart_ : corner.position,
                        .to = entered ? corner.position : next,
                        .distance = entered ? 0.f : away};
            }
            away += length(flattened(next - corner.position));
        }
        return {};
    }

    void fields(auto&& field) {
        field("corners", corners_);
        field("legStart", legStart_, Unit::point);
        field("beyond", beyond_, Unit::metres);
    }

private:
    /// The direction in which the route leaves a corner; zero if it never does.
    glm::vec3 wayOut(std::size_t index) const {
        for (std::size_t i = index + 1; i < corners_.size(); ++i) {
            const glm::vec3 leg = flattened(corners_[i].position - corners_[index].position);
            if (lengthSquared(leg) > 0) return directionOr(leg, glm::vec3(0));
        }
        return glm::vec3(0);
    }

    /// A walker need not touch a corner, which in a crowd it could not: it is past once it is
    /// nearer the way out than the way in, or can see along the way out.
    bool isPast(const glm::vec3& position) const {
        const Corner& corner = corners_[0];
        if (corner.kind == CornerKind::linkStart) return false;
        const glm::vec3 out = wayOut(0);
        const glm::vec3 in = directionOr(flattened(corner.position - legStart_), out);
        const glm::vec3 offset = flattened(position - corner.position);
        if (dot(offset, in + out) >= 0) return true;
        if (lengthSquared(out) == 0) return false;
        const bool isBend = corner.kind == CornerKind::turn || dot(in, out) < 0;
        return isBend && dot(rightOf(out), offset) * dot(rightOf(in), out) <= 0;
    }

    FixedVector<Corner, capacity> corners_;
    glm::vec3 legStart_{0.f};
    float beyond_ = 0.f;
};

} // namespace wits::inline WITS_AXES::detail
