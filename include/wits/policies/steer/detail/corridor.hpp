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

    const glm::vec3& legStart() const { return legStart_; }

    /// Moves each bend outward by `clearance`, so that rounding cannot put a walker on the wrong
    /// side of the wall that ends there.
    void assign(const glm::vec3& from, std::span<const Corner> found, const Route& route,
                float clearance) {
        corners_.clear();
        for (const Corner& corner : found) corners_.push(corner);
        legStart_ = from;
        beyond_ = 0.f;
        if (route.truncated) beyond_ = greater(route.length - lengthFrom(from), tiny);
        glm::vec3 last = from;
        glm::vec3 in{0.f};
        for (std::size_t i = 0; i + 1 < corners_.size(); ++i) {
            in = directionOr(flattened(found[i].position - last), in);
            last = found[i].position;
            const glm::vec3 outward = in - wayOut(i);
            const bool isLink =
                found[i].kind == CornerKind::linkStart || found[i].kind == CornerKind::linkEnd;
            if (isLink || lengthSquared(in) == 0 || isShorterThan(outward, 1e-3f)) continue;
            corners_[i].position += withLength(outward, clearance);
        }
    }

    /// Whether the route goes on after the last corner held.
    bool isTruncated() const { return beyond_ > 0; }

    /// Whether the route turns at the corner that it is making for, and goes on from there.
    bool hasBend() const { return corners_.size() > 1 && corners_[0].kind == CornerKind::turn; }

    /// The length of the route after that corner.
    float beyond() const { return beyond_; }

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

    /// Drops the corners that no longer stand in the way, but never the last. True if it did.
    /// Within `margin` of the way in, it may be on either side of a wall that runs along it.
    bool advance(const glm::vec3& position, float margin) {
        const std::size_t before = corners_.size();
        while (corners_.size() > 1 && isPast(position, margin)) {
            const glm::vec3 corner = corners_[0].position;
            legStart_ = dot(position - corner, wayOut(0)) > 0 ? corner : position;
            corners_.erase(0);
        }
        return corners_.size() != before;
    }

    void shiftFirstCorner(const glm::vec3& offset) { corners_[0].position += offset; }

    /// If the route doubles back at the first corner, as round the end of a wall of no thickness,
    /// the direction of the way there.
    std::optional<glm::vec3> hairpin() const {
        if (corners_.size() < 2 || corners_[0].kind != CornerKind::turn) return std::nullopt;
        const glm::vec3 out = wayOut(0);
        if (!doublesBack(flattened(corners_[0].position - legStart_), out)) return std::nullopt;
        return -out;
    }

    /// Puts two corners in place of the first: `ahead` of it, and to one side and then the other.
    void widenHairpin(const glm::vec3& position, const glm::vec3& ahead, const glm::vec3& aside) {
        const FixedVector<Corner, capacity> old = corners_;
        corners_.clear();
        corners_.push({old[0].position + ahead + aside});
        corners_.push({old[0].position + ahead - aside});
        for (std::size_t i = 1; i < old.size(); ++i) {
            if (corners_.push(old[i])) continue;
            beyond_ += greater(length(flattened(old[i].position - old[i - 1].position)), tiny);
        }
        legStart_ = position;
    }

    /// The level displacement that carries a walker `step` further. A long step turns a gentle,
    /// level corner. Otherwise it runs through by up to `margin`, to be surely past.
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
            const float rise = heightOf(corners_[i + 1].position - corners_[i].position);
            const bool isGentle =
                dot(directionOr(corner, in), wayOut(i)) > -0.02f && std::abs(rise) < margin;
            const bool mayTurn = step > margin && length(corner) > margin && isGentle;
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
    static constexpr float tiny = 1e-30f;

    static bool doublesBack(const glm::vec3& in, const glm::vec3& out) {
        const float along = dot(in, out);
        return along < 0 && squared(along) > 0.75f * lengthSquared(in);
    }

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
    bool isPast(const glm::vec3& position, float margin) const {
        const Corner& corner = corners_[0];
        if (corner.kind == CornerKind::linkStart) return false;
        const glm::vec3 out = wayOut(0);
        const glm::vec3 in = directionOr(flattened(corner.position - legStart_), out);
        const glm::vec3 offset = flattened(position - corner.position);
        if (corner.kind == CornerKind::turn && doublesBack(in, out)) return false;
        const bool isOnWayIn =
            dot(offset, in) < -margin / 16 && std::abs(dot(offset, rightOf(in))) < margin;
        if (corner.kind == CornerKind::turn && dot(in, out) < -0.2f && isOnWayIn) return false;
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
