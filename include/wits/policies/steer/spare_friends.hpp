#pragma once

#include <wits/agent/armament.hpp>
#include <wits/agent/context.hpp>
#include <wits/agent/detail/friendly_fire.hpp>
#include <wits/agent/world/sight.hpp>
#include <wits/agent/world/targets.hpp>

namespace wits::inline WITS_AXES {

/// Holds the Gun's fire while a shot could hit somebody who is not hostile. That takes in the gun's
/// spread, where they will be when the shot gets there, and those behind the target.
class SpareFriends {
public:
    struct Config {
        float bodyHeight = 1.8f; ///< m that others reach above their position; 0 for flyers
        float margin = 0.15f;    ///< m beyond their radius
        float swerve = 10.f;     ///< m/s² with which they may change course while the shot flies
        float range = 100.f;     ///< m to which it looks, if the gun has no range of its own

        void fields(auto&& field) {
            field("bodyHeight", bodyHeight, Unit::metres, atLeast(0));
            field("margin", margin, Unit::metres, atLeast(0));
            field("swerve", swerve, Unit::metresPerSecondSquared, atLeast(0));
            field("range", range, Unit::metres, atLeast(0));
        }
    } config;

    HeldFire publish() const { return {heldFor_}; }

    void steer(const auto& context, const Percept& /*percept*/, Intent& intent) {
        const Armament gun = published<Armament>(context);
        const bool wouldFire = intent.aim && intent.aim->fire && gun.wait <= context.deltaTime;
        // Holding is always safe, so while it does it looks again only now and then.
        const bool looks =
            heldFor_ == 0.f || std::floor((heldFor_ + context.deltaTime) / lookInterval) >
                                   std::floor(heldFor_ / lookInterval);
        const bool holds = wouldFire && (!looks || endangersAnybody(context, gun, *intent.aim));
        heldFor_ = holds ? heldFor_ + context.deltaTime : 0.f;
        if (holds) intent.aim->fire = false;
    }

    void fields(auto&& field) { field("heldFor", heldFor_, Unit::seconds); }

private:
    static constexpr float lookInterval = 0.1f; // s

    struct Stretch {
        float from; // m from the muzzle
        float to;
    };

    bool endangersAnybody(const auto& context, const Armament& gun, const Aim& aim) const {
        const Body& body = context.body;
        const glm::vec3 muzzle = muzzleOf(context, gun).position;
        const glm::vec3 inherited = gun.shot.inheritsVelocity ? body.velocity : glm::vec3(0);
        const Motion<> shot{muzzle, withLength(aim.direction, gun.shot.muzzleSpeed) + inherited,
                            upAxis() * -gun.shot.gravity};
        const auto doubtOf = [&](const glm::vec3& velocity) { // a walker can turn about at once
            const float turn = config.bodyHeight > 0.f ? length(velocity) : 0.f;
            return (turn + config.swerve * context.deltaTime) * context.deltaTime;
        };
        const auto isInDanger = [&](const Target& other) {
            const float margin = config.margin + (doubtOf(body.velocity) + doubtOf(other.velocity));
            return detail::isInTheWay(other, shot, gun,
                                      {config.bodyHeight, margin, config.swerve}) &&
                   !isSheltered(context, other, muzzle, aim, other.radius + margin);
        };
        const float range = gun.shot.range.value_or(config.range);
        return nearestTarget(targetsOf(context.world), body.position,
                             filterFor(context, Allegiance::peaceful, range),
                             isInDanger) != nullptr;
    }

    /// One who is beyond the target is safe if a wall stops the shot, and hides all that is within
    /// `width` of them. It must do so also from where the muzzle stays if the gunner stops short.
    bool isSheltered([[maybe_unused]] const auto& context, const Target& other,
                     const glm::vec3& muzzle, const Aim& aim, [[maybe_unused]] float width) const {
        if (config.bodyHeight == 0.f ||
            isShorterThan(other.position - muzzle, distance(aim.point, muzzle)))
            return false;
        if constexpr (HasLineOfSight<std::remove_reference_t<decltype(context.world)>>) {
            const glm::vec3 step = context.body.velocity * bodyLag(context);
            return isHiddenFrom(muzzle, context.world, other, aim, width) &&
                   (lengthSquared(step) == 0.f ||
                    isHiddenFrom(muzzle - step, context.world, other, aim, width)) &&
                   context.world.lineOfSight(muzzle, aim.point); // or the muzzle is in a wall
        } else {
            return false;
        }
    }

    /// One wall must hide them by itself: between two, a slit could lie unseen between the rays.
    /// So the rays span only the stretch in which the line of fire meets its wall.
    bool isHiddenFrom(const glm::vec3& muzzle, auto& world, const Target& other, const Aim& aim,
                      float width) const {
        // The rays stop short of them, or a wall beside them would seem to be in front.
        const glm::vec3 front = moveTowards(other.position, muzzle, 2 * width);
        const std::optional<Stretch> wall =
            findWall(world, muzzle, aim.direction, distance(muzzle, front));
        if (!wall) return false;
        const glm::vec3 side = withLength(rightOf(aim.direction), width);
        for (const float across : {0.f, 0.5f, -0.5f, 1.f, -1.f}) {
            for (const float up : {1.f, 0.4f}) {
                const glm::vec3 part = front + side * across + upAxis() * (up * config.bodyHeight);
                if (world.lineOfSight(moveTowards(muzzle, part, greater(wall->from - width, 0.f)),
                                      moveTowards(muzzle, part, wall->to + width)))
                    return false;
            }
        }
        return true;
    }

    /// The sixteenth of `reach` in which a ray is first stopped, by bisection.
    static std::optional<Stretch> findWall(auto& world, const glm::vec3& muzzle,
                                           const glm::vec3& direction, float reach) {
        const auto isClearTo = [&](float depth) {
            return world.lineOfSight(muzzle, muzzle + withLength(direction, depth));
        };
        if (isClearTo(reach)) return std::nullopt;
        Stretch wall{0.f, reach};
        for (int halving = 0; halving < 4; ++halving) {
            const float middle = (wall.from + wall.to) / 2;
            (isClearTo(middle) ? wall.from : wall.to) = middle;
        }
        return wall;
    }

    float heldFor_ = 0.f;
};

} // namespace wits::inline WITS_AXES
