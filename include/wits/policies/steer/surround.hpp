#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/debug_draw.hpp>
#include <wits/agent/world/attack_places.hpp>
#include <wits/agent/world/navigation.hpp>
#include <wits/policies/act/footing.hpp>
#include <wits/policies/steer/passage.hpp>

namespace wits::inline WITS_AXES {

/// Spreads a pack round its target, and makes its members take turns at Melee. It turns a chase
/// into a walk to a place on a ring, so list it before FollowPath.
class Surround {
public:
    struct Config {
        std::uint16_t places = 12;       ///< on the ring; the same for the whole pack
        std::uint16_t attackerLimit = 2; ///< how many may attack one target at once
        float radius = 2.7f;             ///< m, of the ring, unless Melee's range is less
        float waitingRadius = 4.5f; ///< m, for those without a place; claims start 50% farther out

        void fields(auto&& field) {
            field("places", places, Unit::none, between(1, 32));
            field("attackerLimit", attackerLimit);
            field("radius", radius, Unit::metres, aboveZero);
            field("waitingRadius", waitingRadius, Unit::metres, aboveZero);
        }
    } config;

    /// The place that it holds, counted to the right from the forward axis.
    std::optional<std::uint8_t> place() const { return grant_.place; }

    AttackTurn publish() const { return {grant_.hasTurn && use_ == PlaceUse::askForTurn}; }

    void steer(const auto& context, const Percept& percept, Intent& intent) {
        if (intent.strike) {
            if (use_ != PlaceUse::leave) claim(context, PlaceUse::attack, 0.f);
            return;
        }
        const Target* target = quarry(context, percept, intent);
        if (target == nullptr || target->id != targetId_) {
            if (use_ != PlaceUse::leave) claim(context, PlaceUse::leave, 0.f);
            if (target == nullptr) return;
            targetId_ = target->id;
        }
        auto&& navigator = navigatorOf(context);
        const auto centre =
            navigator.nearest({target->position, footingOf(context).polygon}, config.radius / 2);
        if (use_ == PlaceUse::leave && centre && isCutOff(navigator, *centre, context.body)) return;
        if (centre && isPlaceUseless(context, percept, *centre)) taken_ = grant_.place;
        survey(context, navigator, centre);

        const glm::vec3 outward = flattened(context.body.position - target->position);
        const AttackWish wish = publishedOr(context, AttackWish{});
        const float bearing = yawBetween(forwardAxis(), outward) / spacing();
        // Between two attacks it lets go of its turn, however short its rest.
        const bool asks = wish.isReady && use_ != PlaceUse::attack;
        claim(context, asks ? PlaceUse::askForTurn : PlaceUse::wait,
              bearing < 0.f ? bearing + static_cast<float>(placeCount()) : bearing);

        // Once it waits, a nudge from a neighbour must not set it walking again.
        const bool isClose =
            isShorterThan(outward, config.waitingRadius * (isWaiting_ ? 1.3f : 1.f));
        isWaiting_ = !grant_.place && (open_ == 0 ? wish.isInReach : isClose);
        if (isClose) intent.facing = -outward;
        if (grant_.place && centre) {
            intent.destination = {nextStop(context, *centre, outward), intent.destination->speed,
                                  arrivalRadius()};
        } else if (isWaiting_) {
            standBy(context, centre, outward, intent);
        }
    }

    void draw(const auto& view, DebugDraw auto& canvas) const {
        if (!grant_.place || !view.percept.target) return;
        const glm::vec3 spot = view.percept.target->position + offsetOf(view, *grant_.place);
        drawCircle(canvas, spot, 2 * arrivalRadius(), grant_.hasTurn ? Mark::attack : Mark::target);
    }

    void fields(auto&& field) {
        field("targetId", targetId_);
        field("grant", grant_);
        field("open", open_);
        field("surveyIn", surveyIn_, Unit::seconds);
        field("use", use_);
        field("isWaiting", isWaiting_);
        field("taken", taken_);
    }

private:
    static constexpr float surveyInterval = 0.25f; // s between looks at which places are blocked
    static constexpr float glimpseGap = 0.6f;      // s out of sight for which it keeps to its place

    float arrivalRadius() const { return config.radius / 18; }
    std::uint32_t placeCount() const { return clamped<std::uint32_t>(config.places, 1U, 32U); }
    float spacing() const { return 2 * halfTurn<> / static_cast<float>(placeCount()); }

    /// From a ring that lay beyond its reach, nobody would ever attack.
    float ringRadius(const auto& context) const {
        const float range = publishedOr(context, AttackWish{}).range;
        return range > 0.f && config.radius > 0.92f * range ? 0.9f * range : config.radius;
    }

    /// Between the ring and those who wait.
    float laneRadius(const auto& context) const {
        return (ringRadius(context) + config.waitingRadius) / 2;
    }

    glm::vec3 offsetOf(const auto& context, std::uint32_t place) const {
        return yawed(forwardAxis() * ringRadius(context), spacing() * static_cast<float>(place));
    }

    /// Until it has a straight way to the target, it is better off chasing than seeking a place.
    bool isCutOff(auto& navigator, const SurfacePoint& centre, const Body& body) const {
        const glm::vec3 miss =
            body.position - navigator.raycast(centre, body.position).end.position;
        return !isShorterThan(miss, config.radius / 4);
    }

    /// A walker brakes for its goal, so it would trail a fleeing target's place by this much.
    static glm::vec3 leadFor(const auto& context, const AttackWish& wish,
                             const glm::vec3& outward) {
        const glm::vec3& velocity = wish.targetVelocity;
        const float away = greater(-dot(velocity, withLength(outward, 1.f)), 0.f);
        const float braking = publishedOr(context, MotorLimits{}).acceleration;
        return limitLength(velocity * (away / braking), wish.range / 2);
    }

    /// The target of a chase, once it is near. Making for a place may lose it a little ground.
    const Target* quarry(const auto& context, const Percept& percept, const Intent& intent) const {
        if (!intent.destination || !percept.target) return nullptr;
        const Target& target = *percept.target;
        const float share = use_ == PlaceUse::leave ? 1.5f : 1.75f;
        const bool isNear = isShorterThan(flattened(target.position - context.body.position),
                                          share * greater(config.waitingRadius, config.radius));
        const bool isJustHidden = use_ != PlaceUse::leave && percept.age < glimpseGap &&
                                  intent.destination->position == target.position;
        return isNear && (intent.destination->targetId == target.id || isJustHidden) ? &target
                                                                                     : nullptr;
    }

    void claim(const auto& context, PlaceUse use, float bearing) {
        use_ = use;
        grant_ = claimPlace(context.world, {context.id, targetId_, bearing, open_, placeCount(),
                                            config.attackerLimit, use});
        if (use != PlaceUse::leave) return;
        grant_ = {};
        taken_.reset();
        isWaiting_ = false;
        surveyIn_ = 0.f;
    }

    /// A place on the very line of a wall may leave whoever stands a little off it round the
    /// corner.
    bool isPlaceUseless(const auto& context, const Percept& percept,
                        const SurfacePoint& centre) const {
        if (!grant_.place || percept.age > 0.f) return false;
        const glm::vec3 place = centre.position + offsetOf(context, *grant_.place);
        return !publishedOr(context, AttackWish{.isInReach = true}).isInReach &&
               isShorterThan(percept.target->position - centre.position, arrivalRadius()) &&
               isShorterThan(flattened(place - context.body.position), arrivalRadius());
    }

    /// A place is open if the target could walk straight to it, and no bystander has it.
    void survey(const auto& context, auto& navigator, const std::optional<SurfacePoint>& centre) {
        surveyIn_ -= context.deltaTime;
        if (surveyIn_ > 0.f) return;
        surveyIn_ = surveyInterval;
        open_ = 0;
        const bool isCrowdedOut = publishedOr(context, CrowdDelay::none) == CrowdDelay::resting &&
                                  !publishedOr(context, AttackWish{}).isInReach;
        if (isCrowdedOut && grant_.place) taken_ = grant_.place;
        for (std::uint32_t place = 0; centre && place < placeCount(); ++place) {
            if (taken_ == place) continue;
            const SurfaceMove move =
                navigator.raycast(*centre, centre->position + offsetOf(context, place));
            if (!move.blocked) open_ |= 1U << place;
        }
    }

    /// The next offset from the target to make for. The way to a far place leads round the outside
    /// of the ring, not through the fight.
    glm::vec3 wayRound(const auto& context, const glm::vec3& outward) const {
        constexpr float stride = fromDegrees(40.f);
        const glm::vec3 offset = offsetOf(context, *grant_.place);
        const float turn = yawBetween(outward, offset);
        if (std::abs(turn) <= stride) return offset;
        return yawed(withLength(outward, laneRadius(context)), clamped(turn, -stride, stride));
    }

    /// Where a wall cuts off the way round, it makes straight for its place.
    glm::vec3 nextStop(const auto& context, const SurfacePoint& centre,
                       const glm::vec3& outward) const {
        const glm::vec3 lead = leadFor(context, publishedOr(context, AttackWish{}), outward);
        const auto endOf = [&](const glm::vec3& offset) {
            return navigatorOf(context)
                .raycast(centre, centre.position + offset + lead)
                .end.position;
        };
        const glm::vec3 stop = endOf(wayRound(context, outward));
        const bool isCutShort = isShorterThan(stop - centre.position, 0.9f * ringRadius(context));
        return isCutShort ? endOf(offsetOf(context, *grant_.place)) : stop;
    }

    /// Backing along a wall would take it out of sight of the target, and so into a chase again.
    bool canBackOff(const auto& context, const SurfacePoint& centre,
                    const glm::vec3& outward) const {
        const glm::vec3 behind = context.body.position + withLength(outward, arrivalRadius());
        return !navigatorOf(context).raycast(centre, behind).blocked;
    }

    /// Waits without a place, and keeps off the ring if others are using it.
    void standBy(const auto& context, const std::optional<SurfacePoint>& centre,
                 const glm::vec3& outward, Intent& intent) const {
        const bool backsOff = open_ != 0 && isShorterThan(outward, laneRadius(context)) && centre &&
                              canBackOff(context, *centre, outward);
        intent.velocity = withLength(outward, backsOff ? intent.destination->speed / 2 : 0.f);
        intent.facesLoosely = true;
        intent.destination.reset();
        intent.progress = Progress::waiting;
    }

    std::uint64_t targetId_ = 0;
    std::uint32_t open_ = 0;
    float surveyIn_ = 0.f;
    PlaceGrant grant_;
    PlaceUse use_ = PlaceUse::leave;
    bool isWaiting_ = false;
    std::optional<std::uint8_t>
        taken_; // the last place that others kept it from, or that was of no use
};

} // namespace wits::inline WITS_AXES
