#pragma once

#include <wits/core/fixed_vector.hpp>
#include <wits/steering/detail/encounter.hpp>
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
    float patience = 3.f;              ///< s at a standstill before it tries giving way
    bool settles = false; ///< when held up for long it stays where it is, as at a taken goal

    void fields(auto&& field) {
        field("lookAhead", lookAhead, Unit::seconds, atLeast(0.01));
        field("margin", margin, Unit::metres, atLeast(0));
        field("keepRight", keepRight, Unit::radians, between(-1.5, 1.5));
        field("patience", patience, Unit::seconds, atLeast(0.01));
        field("settles", settles);
    }
};

/// What a walker remembers of the crowd between steps.
struct CrowdState {
    glm::vec3 course{0.f}; ///< m/s that it would have taken if the others had let it
    glm::vec3 detour{0.f}; ///< m/s that it added to that for their sake
    float heldUp = 0.f;    ///< 0 when it goes as it likes, 1 when they let it get nowhere
    float waited = 0.f;    ///< s for which it has been held up

    void fields(auto&& field) {
        field("course", course, Unit::metresPerSecond);
        field("detour", detour, Unit::metresPerSecond);
        field("heldUp", heldUp);
        field("waited", waited, Unit::seconds, between(0, 1e6));
    }
};

/// One walker's choice of a level velocity for one step. Add the neighbours, nearest first, then
/// the walls, and call `resolve`. Those who all do so do not walk into each other.
class CrowdStep {
public:
    /// Neighbours beyond this count are left out.
    static constexpr std::size_t mostNeighbours = 8;

    /// Walls beyond this count are left out.
    static constexpr std::size_t mostWalls = 4;

    /// `id` is the walker's own, which settles who gives way. `deltaTime` must be above zero.
    CrowdStep(const Mover& mover, std::uint64_t id, const glm::vec3& wanted,
              const CrowdState& state, float deltaTime, const CrowdStyle& style = {})
        : mover_(mover), style_(style), state_(state), id_(id), deltaTime_(deltaTime),
          wanted_(Planar::of(detail::usablePart(mover, wanted))),
          speed_(std::sqrt(wanted_.square())),
          heading_(speed_ > mover.speed * 1e-6f ? wanted_ * (1 / speed_) : Planar{}),
          drive_(style.settles ? clamped(settlingTime - state.waited / style.patience, 0.f, 1.f)
                               : 1.f),
          givesWay_(isStanding() || takesTurnToYield()) {}

    /// Someone to keep clear of. One that holds NaN is left out.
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
        const float weight = givesWay_ ? 1.f : lesser(0.5f + toward.dot(heading_), 1.f);
        if (weight <= 0.f) return;
        const float clearance = touching + marginFrom(other);
        const detail::Encounter encounter{distance < clearance ? zipped(toward, other) : toward,
                                          distance, clearance, Planar::of(mover_.velocity),
                                          velocity};
        // In a jam it looks less far ahead, or it would creep into each gap that opens.
        const float lookAhead = style_.lookAhead * (1 - 0.7f * state_.heldUp);
        const HalfPlane plane = detail::reciprocalPlane(encounter, lookAhead, style_.keepRight < 0);
        courtesies_.push({plane, weight});
        const float excess = plane.excess(wanted_);
        isHindered_ = isHindered_ || excess > 0.f;
        hindrance_ = greater(hindrance_, greater(excess, 0.f) * plane.toward.dot(heading_));
    }

    /// Someone whom the wanted velocity already leads round, however closely: it only keeps from
    /// touching them. They count among the neighbours.
    void addObstacle(const Target& other) {
        const Planar offset = Planar::of(other.position - mover_.position);
        const float distance = std::sqrt(offset.square());
        const Planar velocity = other.velocityKnown ? Planar::of(other.velocity) : Planar{};
        if (!isFinite(distance + velocity.square() + other.radius) || distance == 0.f) return;
        if (++neighbourCount_ > mostNeighbours) return;
        const float hindrance = hindrance_;
        addContact(offset * (1 / distance), distance - mover_.radius - other.radius,
                   velocity.dot(offset) / distance);
        hindrance_ = hindrance;
    }

    /// Whether nobody is in the way, so that the wanted velocity can stand and walls do not matter.
    bool isClear() const {
        constexpr float faint = 0.01f;
        return !isHindered_ && state_.heldUp < faint &&
               isShorterThan(state_.detour, mover_.speed * faint);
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

    /// The velocity to take. `state` receives what the next step must be given. With `easesIn`, it
    /// comes round from its present velocity by degrees, for when the wanted one flickers.
    glm::vec3 resolve(CrowdState& state, bool easesIn = false) const {
        const Planar course = chooseCourse();
        // A walker that is held up must not lurch at every change of its course.
        const Planar change = course - Planar::of(state_.course);
        const Planar before = Planar::of(state_.detour) - change * state_.heldUp;
        const float easing = smoothingFactor(detourRate, deltaTime_);
        const Planar detour = before + (courteous(course) - course - before) * easing;
        Planar aim = course + detour;
        if (easesIn) aim = aim + (Planar::of(mover_.velocity) - aim) * (1 - easing);
        aim = Planar::of(limitLength(aim.inWorld(), mover_.speed));
        const Planar velocity = detail::nearestInside(limits_, aim);

        const float heldUp = heldUpAfter(velocity);
        state = {course.inWorld(), detour.inWorld(), heldUp, waitedAfter(heldUp)};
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
    static constexpr float settlingTime = 4.f; // times its patience

    bool isStanding() const { return heading_.square() == 0.f; }
    float wallTime() const { return greater(deltaTime_, 0.1f); }

    /// No rule settles every stand-off, so after long enough each tosses a coin now and then.
    bool takesTurnToYield() const {
        if (state_.waited < style_.patience || style_.settles) return false;
        Random random{id_};
        const float turn = state_.waited / style_.patience + random.between(0.f, 1.f);
        return Random{random.next() + static_cast<std::uint64_t>(turn)}.chance(0.5f);
    }

    /// Where another on the very same spot is taken to be. It takes the opposite view.
    Planar apart(const Target& other) const {
        const glm::vec3 offset = detail::scatterDirection(other.id) - detail::scatterDirection(id_);
        return Planar::of(directionOr(offset, forwardAxis()));
    }

    /// Ids are scrambled, or a line numbered in order would all defer the same way.
    bool outranks(const Target& other) const {
        constexpr std::uint64_t scramble = 0x9e3779b97f4a7c15U;
        return id_ * scramble < other.id * scramble;
    }

    /// Of two who converge shoulder to shoulder, one takes the other to be ahead and drops back.
    Planar zipped(Planar toward, const Target& other) const {
        if (givesWay_ || outranks(other)) return toward;
        const Planar tilted = toward + heading_ * (0.3f * (1 - std::abs(toward.dot(heading_))));
        return tilted * (1 / std::sqrt(tilted.square()));
    }

    /// Of two face to face, the one with the wider margin backs away. Being held up narrows it:
    /// most for one half of the compass, so that a whole file gives way in a corridor, and a little
    /// by rank. Whoever stands keeps it all, and so makes room for anyone.
    float marginFrom(const Target& other) const {
        if (givesWay_) return style_.margin;
        const bool hasRightOfWay = heading_.dot({0.8f, 0.6f}) > 0.f;
        const float rank = (hasRightOfWay ? 0.45f : 0.f) + (outranks(other) ? 0.2f : 0.f);
        return style_.margin * (1 - state_.heldUp * (0.15f + rank * drive_));
    }

    void addContact(Planar toward, float gap, float retreat) {
        // Those spawned in a heap may pass through each other, or only its rim could move.
        if (gap < -mover_.radius) return;
        // One who is moving away leaves more room, but may be stopped short.
        const float lead = squared(greater(retreat, 0.f)) / (2 * mover_.acceleration);
        const float room = gap / 2 + lead;
        Mover braking = mover_;
        braking.acceleration /= 2; // the rest may be spent on turning
        const float step = mover_.speed * deltaTime_;
        if (gap > step && room > step + squared(mover_.speed) / mover_.acceleration) return;
        const float limit = detail::approachSpeed(braking, room, deltaTime_);
        limits_.push({toward, lesser(limit, greater(gap, 0.f) / deltaTime_)});
        if (limits_[limits_.size() - 1].excess(wanted_) > 0.f) {
            isHindered_ = true;
            hindrance_ = speed_; // even from the side, two contacts can wedge it fast
        }
    }

    /// Keeping to one side when held up forms lanes. A walker by the wall is there already, and
    /// veering would only keep it from rounding the corner.
    Planar chooseCourse() const {
        if (givesWay_) return {};
        float room = 1.f;
        for (const HalfPlane& wall : walls_) {
            const bool isOnThatSide = wall.toward.dot(wanted_.turnedRight()) * style_.keepRight > 0;
            if (isOnThatSide && wall.limit < room * mover_.speed) room = wall.limit / mover_.speed;
        }
        const SineCosine<float> veer = sineCosine(style_.keepRight * state_.heldUp * room);
        return (wanted_ * veer.cosine + wanted_.turnedRight() * veer.sine) * drive_;
    }

    /// Speed lost to walls or to its own veering does not count, or that would feed on itself.
    float heldUpAfter(Planar velocity) const {
        const float lost = lesser(speed_ - velocity.dot(heading_), 2 * hindrance_);
        const float share = isStanding() ? 0.f : clamped(lost / speed_, 0.f, 1.f);
        return state_.heldUp + (share - state_.heldUp) * smoothingFactor(heldUpRate, deltaTime_);
    }

    /// One who settles counts any hindrance, or it would circle the others for ever.
    float waitedAfter(float heldUp) const {
        if (!style_.settles) return heldUp > 0.9f ? state_.waited + deltaTime_ : 0.f;
        const float rate = heldUp > 0.15f ? 1.f : -2.f;
        return clamped(state_.waited + rate * deltaTime_, 0.f, settlingTime * style_.patience);
    }

    /// Projects onto each plane in turn (Hildreth's method), the nearest neighbour and the walls
    /// last. Where they contradict each other, those win.
    Planar courteous(Planar velocity) const {
        if (!isHindered_) return velocity;
        float pushes[mostNeighbours + mostWalls]{};
        const auto meet = [&](const HalfPlane& plane, float weight, float& push) {
            const float needed = greater(plane.excess(velocity) + push, 0.f) * weight;
            velocity = velocity - plane.toward * (needed - push);
            push = needed;
        };
        const int sweeps = walls_.empty() ? 2 : 6; // a wedge against a wall converges slowly
        for (int sweep = 0; sweep < sweeps; ++sweep) {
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
    Planar wanted_;
    float speed_;
    Planar heading_;
    float drive_; // falls from 1 to 0 as it settles
    bool givesWay_;
    bool isHindered_ = false;
    float hindrance_ = 0.f; // m/s of its progress that the worst neighbour takes
    std::size_t neighbourCount_ = 0;
    FixedVector<Courtesy, mostNeighbours> courtesies_;
    FixedVector<HalfPlane, mostWalls> walls_;
    FixedVector<HalfPlane, mostNeighbours + mostWalls> limits_;
};

} // namespace wits::inline WITS_AXES
