#pragma once

#include <wits/core/fixed_vector.hpp>
#include <wits/steering/detail/half_planes.hpp>
#include <wits/steering/flocking.hpp>

// Each neighbour limits the velocity twice.
//
// Courtesy is the half-plane of optimal reciprocal collision avoidance (ORCA), for bodies padded by
// a margin. In a crush these contradict each other, so they are met only as well as they can be.
//
// Contact is the speed from which the walker can still stop within its half of the gap. Standing
// still meets all of these, and those of the walls, so they are always met exactly.

namespace wits::inline WITS_AXES {

/// How a walker behaves in a crowd.
struct CrowdStyle {
    float lookAhead = 1.5f;            ///< s before a collision at which it starts to turn
    float margin = 0.2f;               ///< m that it likes to have between itself and others
    float keepRight = fromDegrees(40); ///< rad that it veers when held up; negative for left

    void fields(auto&& field) {
        field("lookAhead", lookAhead, Unit::seconds, atLeast(0.01));
        field("margin", margin, Unit::metres, atLeast(0));
        field("keepRight", keepRight, Unit::radians, between(-1.5, 1.5));
    }
};

/// What a walker remembers of the crowd between steps.
struct CrowdState {
    glm::vec3 detour{0.f}; ///< m/s that it adds to the velocity it wants
    float heldUp = 0.f;    ///< 0 when it goes as it likes, 1 when it gets nowhere

    void fields(auto&& field) {
        field("detour", detour, Unit::metresPerSecond);
        field("heldUp", heldUp, Unit::none, between(0, 1));
    }
};

/// One walker's choice of a level velocity for one step. Add the neighbours, nearest first, then
/// the walls, and call `resolve`. Those who all do so never walk into each other.
class CrowdStep {
public:
    /// Neighbours and walls beyond these counts are left out.
    static constexpr std::size_t mostNeighbours = 8;
    static constexpr std::size_t mostWalls = 4;

    /// `id` is the walker's own, which settles who gives way. `deltaTime` must be above zero.
    CrowdStep(const Mover& mover, std::uint64_t id, const glm::vec3& wanted,
              const CrowdState& state, float deltaTime, const CrowdStyle& style = {})
        : mover_(mover), style_(style), state_(state), id_(id), deltaTime_(deltaTime),
          velocity_(Planar::of(mover.velocity)),
          wanted_(Planar::of(detail::usablePart(mover, wanted))),
          heading_(Planar::of(withLength(wanted_.inWorld(), 1))) {}

    void addNeighbour(const Target& other) {
        const Planar offset = Planar::of(other.position - mover_.position);
        const Planar velocity = other.velocityKnown ? Planar::of(other.velocity) : Planar{};
        if (!isFinite(offset.square() + velocity.square() + other.radius)) return;
        if (++neighbourCount_ > mostNeighbours) return;
        const float distance = std::sqrt(offset.square());
        const float touching = mover_.radius + other.radius;
        const Planar toward = distance > touching * 1e-4f ? offset * (1 / distance) : apart(other);

        addContact(toward, distance - touching, velocity.dot(toward));
        // Those behind count for less, so a queue puts no pressure on its head and cannot wedge.
        const float weight = isStanding() ? 1.f : lesser(0.5f + toward.dot(heading_), 1.f);
        if (weight <= 0.f) return;
        const float padded = touching + marginFrom(other);
        courtesies_.push({courtesy(toward, distance, padded, velocity), weight});
    }

    /// Whether nobody is in the way, so that the wanted velocity can stand and walls do not matter.
    bool isClear() const {
        constexpr float faint = 0.01f;
        bool clear = state_.heldUp < faint && isShorterThan(state_.detour, mover_.speed * faint);
        for (const Courtesy& each : courtesies_) clear = clear && each.plane.excess(wanted_) <= 0.f;
        for (const HalfPlane& plane : limits_) clear = clear && plane.excess(wanted_) <= 0.f;
        return clear;
    }

    /// How far away a wall can be and still matter.
    float wallReach() const { return mover_.speed * wallTime(); }

    /// An edge that the walker's centre may not cross, with its normal toward the open side.
    void addWall(const glm::vec3& from, const glm::vec3& to, const glm::vec3& normal) {
        const Planar offset = Planar::of(mover_.position - from);
        const Planar along = Planar::of(to - from);
        const float gap = offset.dot(Planar::of(normal));
        // Past its end it would bar the way round the corner.
        const bool isBeside = offset.dot(along) > 0.f && offset.dot(along) < along.square();
        if (!isBeside || gap < -0.1f * mover_.radius || walls_.full()) return;
        const HalfPlane plane{Planar::of(-normal), greater(gap, 0.f) / wallTime()};
        walls_.push(plane);
        limits_.push(plane);
    }

    /// The velocity to take. `state` receives what the next step must be given.
    glm::vec3 resolve(CrowdState& state) const {
        const float easing = smoothingFactor(detourRate, deltaTime_);
        const Planar before = Planar::of(state_.detour);
        const Planar detour = before + (courteous() - wanted_ - before) * easing;
        const Planar aim = Planar::of(limitLength((wanted_ + detour).inWorld(), mover_.speed));
        const Planar velocity = detail::nearestInside(limits_, aim);

        const float gain = isStanding() ? 1.f : velocity.dot(heading_) / wanted_.dot(heading_);
        state.heldUp = state_.heldUp + (clamped(1 - gain, 0.f, 1.f) - state_.heldUp) *
                                           smoothingFactor(heldUpRate, deltaTime_);
        state.detour = detour.inWorld();
        return velocity.inWorld();
    }

private:
    using Planar = detail::Planar;
    using HalfPlane = detail::HalfPlane;

    struct Courtesy {
        HalfPlane plane{};
        float weight = 0.f;
    };

    static constexpr float detourRate = 10.f;  // 1/s
    static constexpr float heldUpRate = 2.f;   // 1/s
    static constexpr float partingTime = 0.2f; // s in which two too close mean to part

    bool isStanding() const { return heading_.square() == 0.f; }
    float wallTime() const { return greater(deltaTime_, 0.1f); }

    /// Where another on the very same spot is taken to be. It takes the opposite view.
    Planar apart(const Target& other) const {
        const glm::vec3 offset = detail::scatterDirection(other.id) - detail::scatterDirection(id_);
        return Planar::of(directionOr(offset, forwardAxis()));
    }

    /// Of two face to face, the one with the wider margin backs away. Being held up narrows it:
    /// most for one half of the compass, so that a whole file gives way in a corridor, and a little
    /// for the lower id. Whoever stands keeps it all, and so makes room for anyone.
    float marginFrom(const Target& other) const {
        const bool hasRightOfWay = heading_.dot({0.8f, 0.6f}) > 0.f;
        const float boldness =
            0.15f + (hasRightOfWay ? 0.45f : 0.f) + (id_ < other.id ? 0.2f : 0.f);
        return style_.margin * (1 - state_.heldUp * boldness);
    }

    void addContact(Planar toward, float gap, float retreat) {
        // One who is moving away leaves more room, but may be stopped short.
        const float lead = squared(greater(retreat, 0.f)) / (2 * mover_.acceleration);
        const float room = gap / 2 + lead;
        Mover braking = mover_;
        braking.acceleration /= 2; // the rest may be spent on turning
        const float step = mover_.speed * deltaTime_;
        if (gap > step && room > step + squared(mover_.speed) / mover_.acceleration) return;
        const float limit = detail::approachSpeed(braking, room, deltaTime_);
        limits_.push({toward, lesser(limit, greater(gap, 0.f) / deltaTime_)});
    }

    /// This walker's half of keeping the relative velocity out of the cone that leads to a touch.
    HalfPlane courtesy(Planar toward, float distance, float padded, Planar otherVelocity) const {
        const Planar shared = (velocity_ + otherVelocity) * 0.5f;
        if (distance <= padded) {
            return {toward, shared.dot(toward) + (distance - padded) / (2 * partingTime)};
        }
        const Planar offset = toward * distance;
        const Planar relative = velocity_ - otherVelocity;
        const Planar miss = offset - relative * style_.lookAhead;
        const float ahead = miss.dot(offset);
        if (ahead > 0.f && squared(ahead) > squared(padded) * miss.square()) { // at the cone's tip
            const Planar normal = miss * (1 / std::sqrt(miss.square()));
            return {normal,
                    shared.dot(normal) + (offset.dot(normal) - padded) / (2 * style_.lookAhead)};
        }
        const Planar right = toward.turnedRight();
        const float aside = relative.dot(right);
        const bool passesLeft = aside < 0.f || (aside == 0.f && style_.keepRight < 0.f);
        const float width = padded / distance;
        const float side = std::sqrt(1 - squared(width)) * (passesLeft ? 1.f : -1.f);
        const Planar normal = toward * width + right * side;
        return {normal, shared.dot(normal)};
    }

    /// Projects onto each plane in turn (Hildreth's method), the nearest neighbour and the walls
    /// last. Where they contradict each other, those win.
    Planar courteous() const {
        const SineCosine<float> veer = sineCosine(state_.heldUp * style_.keepRight);
        Planar velocity = wanted_ * veer.cosine + wanted_.turnedRight() * veer.sine;
        float pushes[mostNeighbours + mostWalls]{};
        const auto meet = [&](const HalfPlane& plane, float weight, float& push) {
            const float needed = greater(plane.excess(velocity) + push, 0.f) * weight;
            velocity = velocity - plane.toward * (needed - push);
            push = needed;
        };
        for (int sweep = 0; sweep < 2; ++sweep) {
            float* push = pushes;
            for (std::size_t i = courtesies_.size(); i-- > 0;) {
                meet(courtesies_[i].plane, courtesies_[i].weight, *push++);
            }
            for (const HalfPlane& wall : walls_) meet(wall, 1.f, *push++);
        }
        return velocity;
    }

    Mover mover_;
    CrowdStyle style_;
    CrowdState state_;
    std::uint64_t id_;
    float deltaTime_;
    Planar velocity_;
    Planar wanted_;
    Planar heading_;
    std::size_t neighbourCount_ = 0;
    FixedVector<Courtesy, mostNeighbours> courtesies_;
    FixedVector<HalfPlane, mostWalls> walls_;
    FixedVector<HalfPlane, mostNeighbours + mostWalls> limits_;
};

} // namespace wits::inline WITS_AXES
