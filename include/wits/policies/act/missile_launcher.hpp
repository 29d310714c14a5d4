#pragma once

#include <wits/agent/armament.hpp>
#include <wits/agent/prospect.hpp>
#include <wits/policies/missile.hpp>

namespace wits::inline WITS_AXES {

/// A launcher has held a target in its cone for the lock time.
struct LockAcquired {
    std::uint64_t targetId = 0; ///< the one now locked
};

/// A locked target has gone, left the cone, or is no longer wanted.
struct LockLost {
    std::uint64_t targetId = 0; ///< the one that was locked
};

/// Locks the target of `Intent::lockOn` and launches one missile at a time. It rearms when the host
/// sends it that missile's MissileHit or MissileExpired, or else once the missile must be spent.
/// List it after the motor, and after the Gimbal if it has one.
class MissileLauncher {
public:
    using Events = EventList<LockAcquired, LockLost, MissileLaunched>;

    struct Config {
        float cone = fromDegrees(60); ///< rad, the whole opening, about where it points
        float range = 60.f;           ///< m within which it locks
        float minRange = 4.f;         ///< m within which it does not launch
        float lockTime = 0.5f;        ///< s
        float reloadTime = 1.f;       ///< s from the end of one flight to the next launch
        std::optional<std::uint32_t> capacity{}; ///< missiles; without it, they never run out
        MissileDesign missile{};                 ///< what it launches
        bool followsGimbal = true; ///< if false, or with no Gimbal, it points along the nose

        void fields(auto&& field) {
            field("cone", cone, Unit::radians, between(0, 2 * halfTurn<>));
            field("range", range, Unit::metres, atLeast(0));
            field("minRange", minRange, Unit::metres, atLeast(0));
            field("lockTime", lockTime, Unit::seconds, atLeast(0));
            field("reloadTime", reloadTime, Unit::seconds, atLeast(0));
            field("capacity", capacity);
            field("missile", missile);
            field("followsGimbal", followsGimbal);
        }
    } config;

    using Follows = TypeList<MotorLimits>;

    void act(const auto& context, const Intent& intent, Body& body) {
        rearmTime_ = greater(rearmTime_ - context.deltaTime, 0.f);
        const Body rail = railOf(context);
        const Target* target =
            intent.lockOn ? lockable(context, *intent.lockOn, forwardOf(rail.rotation)) : nullptr;
        holdLock(context, target);
        if (target == nullptr || !locked_ || !publish().isArmed) return;

        const Motion<> motion{target->position,
                              target->velocityKnown ? target->velocity : glm::vec3(0)};
        if (isShorterThan(target->position - body.position, config.minRange)) return;
        if (isInEnvelope(config.missile, rail, motion)) launch(context, rail);
    }

    void receive(const auto& view, const MissileHit& hit) { noteEnd(view.id, hit.tag); }
    void receive(const auto& view, const MissileExpired& end) { noteEnd(view.id, end.tag); }

    LauncherStatus publish() const {
        return {locked_, rearmTime_ <= 0.f && (!config.capacity || launches_ < *config.capacity),
                config.minRange};
    }

    /// On a body that cannot turn or move, it can do nothing about a target that it cannot lock.
    Prospect appraise(const auto& context, const Target& target) const {
        if (detail::canTurn(context)) return Prospect::unknown;
        const bool isTooNear =
            isShorterThan(target.position - context.body.position, config.minRange);
        const bool canLock = lockable(context, target.id, bestFacing(context, target)) != nullptr;
        return !isTooNear && canLock ? Prospect::good : Prospect::poor;
    }

    /// How many missiles it has launched. To restock, add this to `config.capacity`.
    std::uint32_t launches() const { return launches_; }

    void fields(auto&& field) {
        field("targetId", targetId_);
        field("heldTime", heldTime_, Unit::seconds);
        field("rearmTime", rearmTime_, Unit::seconds);
        field("launches", launches_);
        field("holding", holding_);
        field("locked", locked_);
    }

private:
    bool isMounted(const auto& context) const {
        return config.followsGimbal &&
               detail::hasPublisher<Barrel, std::remove_cvref_t<decltype(context.policies)>>;
    }

    /// The body, turned the way that a missile leaves it.
    Body railOf(const auto& context) const {
        const Body& body = context.body;
        if (!isMounted(context)) return body;
        const glm::vec3 way = rotated(publishedOr(context, Barrel{}).direction, body.rotation);
        return {body.position, lookRotation(way, upOf(body.rotation)), body.velocity};
    }

    /// As near to the target as the stops of its mount let it point.
    glm::vec3 bestFacing(const auto& context, const Target& target) const {
        const Body& body = context.body;
        if (!isMounted(context)) return forwardOf(body.rotation);
        const Barrel mount = publishedOr(context, Barrel{});
        const glm::vec3 local = rotated(target.position - body.position, inverted(body.rotation));
        const float yaw = clamped(yawBetween(forwardAxis(), local), mount.minYaw, mount.maxYaw);
        const SineCosine<float> pitch = sineCosine(clamped(
            arcTangent(heightOf(local), length(flattened(local))), mount.minPitch, mount.maxPitch));
        return rotated(yawed(fromAxes(0.f, pitch.sine, pitch.cosine), yaw), body.rotation);
    }

    const Target* lockable(const auto& context, std::uint64_t targetId,
                           const glm::vec3& facing) const {
        const Target* target = findTarget(targetsOf(context.world), targetId);
        if (target == nullptr) return nullptr;
        // A lock holds a little beyond where it is won, so that it does not flicker at the edge.
        const float slack = locked_ && targetId == targetId_ ? 1.1f : 1.f;
        const Body& body = context.body;
        const TargetFilter filter{.cone = config.cone * slack, .facing = facing};
        const bool inRange = isShorterThan(target->position - body.position, config.range * slack);
        return inRange && detail::passes(filter, body.position, *target) ? target : nullptr;
    }

    void holdLock(const auto& context, const Target* target) {
        const bool isSame = holding_ && target != nullptr && target->id == targetId_;
        if (locked_ && !isSame) context.emit(LockLost{targetId_});
        locked_ = locked_ && isSame;
        holding_ = target != nullptr;
        if (target == nullptr || locked_) return;

        targetId_ = target->id;
        heldTime_ = isSame ? heldTime_ + context.deltaTime : 0.f;
        locked_ = heldTime_ >= config.lockTime;
        if (locked_) context.emit(LockAcquired{targetId_});
    }

    void launch(const auto& context, const Body& rail) {
        const MissileTag tag{context.id, targetId_, ++launches_};
        const std::uint64_t id = Random{Random{context.id}.next() + launches_}.next() | 1ULL << 63U;
        context.emit(MissileLaunched{tag, {id, id, rail, context.team}, config.missile});
        rearmTime_ = config.missile.fuse.lifetime + config.reloadTime;
    }

    /// A late report about an earlier missile must not free the place of the one now in flight.
    void noteEnd(std::uint64_t ownId, const MissileTag& tag) {
        if (tag.shooterId != ownId || tag.serial != launches_) return;
        rearmTime_ = lesser(rearmTime_, config.reloadTime);
    }

    std::uint64_t targetId_ = 0;
    float heldTime_ = 0.f;
    float rearmTime_ = 0.f;
    std::uint32_t launches_ = 0;
    bool holding_ = false;
    bool locked_ = false;
};

} // namespace wits::inline WITS_AXES
