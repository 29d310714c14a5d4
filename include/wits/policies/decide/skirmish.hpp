#pragma once

#include <wits/agent/armament.hpp>
#include <wits/agent/prospect.hpp>
#include <wits/agent/world/navigation.hpp>
#include <wits/agent/world/sight.hpp>
#include <wits/policies/act/footing.hpp>

namespace wits::inline WITS_AXES {

/// Fights in the open: closes in until it has a shot within range, and then steps from side to side
/// while it faces the target. States: `advance`, `strafe`.
class Skirmish {
public:
    struct Config {
        float range = 25.f;       ///< m to which it closes
        float speed = 3.5f;       ///< m/s, closing in
        float strafeSpeed = 2.5f; ///< m/s

        void fields(auto&& field) {
            field("range", range, Unit::metres, aboveZero);
            field("speed", speed, Unit::metresPerSecond, aboveZero);
            field("strafeSpeed", strafeSpeed, Unit::metresPerSecond, atLeast(0));
        }
    } config;

    std::string_view stateName() const { return strafing_.isHeld() ? "strafe" : "advance"; }

    void decide(const auto& context, const Percept& percept, Intent& intent) {
        if (!percept.target) {
            strafing_.release();
            return context.explain("no enemy is known");
        }
        const glm::vec3 ahead = flattened(percept.target->position - context.body.position);
        const float range = config.range * (strafing_.isHeld() ? 1.25f : 1.f);
        const bool hasShot = percept.age == 0.f && isShorterThan(ahead, range) &&
                             prospectOf(context, *percept.target) != Prospect::poor;
        if (strafing_.holds(hasShot, patience, context.deltaTime)) {
            context.explain("has a shot");
            intent.velocity = strafe(context, *percept.target, directionOr(ahead, forwardAxis()));
            intent.facing = ahead;
            intent.facesLoosely = true;
        } else {
            context.explain(percept.age == 0.f ? "has no shot from here"
                                               : "the enemy is out of sight");
            intent.destination =
                Destination{percept.target->position, config.speed, config.range / 16};
            if (percept.age <= patience || isShorterThan(ahead, config.range / 4))
                intent.facing = ahead;
            if (percept.age == 0.f) intent.destination->targetId = percept.target->id;
        }
    }

    void fields(auto&& field) {
        field("strafing", strafing_);
        field("legTime", legTime_, Unit::seconds);
        field("side", side_);
    }

private:
    static constexpr float patience = 1.5f; // s for which it waits for a lost shot to come back

    /// The velocity of a sidestep. It also backs off while it reloads, or if the enemy is close.
    glm::vec3 strafe(const auto& context, const Target& target, const glm::vec3& facing) {
        legTime_ -= context.deltaTime;
        const bool isReloading = publishedOr(context, Armament{}).loaded == 0.f;
        const bool isPressed = isShorterThan(target.position - context.body.position,
                                             config.range * (isReloading ? 0.8f : 0.125f));
        const glm::vec3 aside = rightOf(facing) * config.strafeSpeed;
        if (legTime_ <= 0.f) chooseLeg(context, target, aside);
        const glm::vec3 velocity = aside * static_cast<float>(side_);
        if (!isPressed) return velocity;
        return alongWalls(context,
                          limitLength(velocity - facing * config.strafeSpeed, config.strafeSpeed));
    }

    /// The part of a velocity that the walls leave, so that a cornered fighter stands still.
    static glm::vec3 alongWalls(const auto& context, const glm::vec3& velocity) {
        constexpr float lookAhead = 0.125f; // s
        const glm::vec3& here = context.body.position;
        const SurfaceMove move =
            navigatorOf(context).slide(footingOf(context), here + velocity * lookAhead);
        return move.blocked ? flattened(move.end.position - here) / lookAhead : velocity;
    }

    /// Picks the side for the next step: the opposite one, or the same again while a friend blocks
    /// its shot. It stands if neither side is open and keeps the target in sight.
    void chooseLeg(const auto& context, const Target& target, const glm::vec3& aside) {
        legTime_ = context.random.between(1.f, 1.8f);
        const bool isBlocked = publishedOr(context, HeldFire{}).duration > 0.f;
        const int last = side_ != 0 ? side_ : context.random.chance(0.5f) ? 1 : -1;
        const int first = isBlocked ? last : -last;
        const auto keepsLine = [&](int side) {
            const SurfaceMove move = navigatorOf(context).raycast(
                footingOf(context),
                context.body.position + aside * (legTime_ * static_cast<float>(side)));
            const glm::vec3 chest = upAxis() * (4 * published<MotorLimits>(context).radius);
            return !move.blocked &&
                   canSee(context.world, move.end.position + chest, target.position + chest);
        };
        side_ = static_cast<std::int8_t>(keepsLine(first) ? first : keepsLine(-first) ? -first : 0);
    }

    Commitment strafing_;
    float legTime_ = 0.f;  // until it chooses a side again
    std::int8_t side_ = 0; // 1 for right, -1 for left, 0 to stand
};

} // namespace wits::inline WITS_AXES
