#pragma once

#include <wits/agent/prospect.hpp>
#include <wits/agent/world/navigation.hpp>
#include <wits/agent/world/sight.hpp>
#include <wits/policies/decide/detail/pace.hpp>

namespace wits::inline WITS_AXES {

/// Stands off from a target in sight, facing it, and backs away if it comes too close. Getting
/// within range, or to where it has a line of fire, is left to an earlier policy. Once a target has
/// made it move, it keeps pace for as long as that target keeps coming or going.
class KeepDistance {
public:
    struct Config {
        float minDistance = 5.f;  ///< m; nearer than this, it backs away to the middle of the two
        float maxDistance = 11.f; ///< m; farther than this, it lets go until it is at that middle
        float speed = 2.5f;       ///< m/s

        void fields(auto&& field) {
            field("minDistance", minDistance, Unit::metres, atLeast(0));
            field("maxDistance", maxDistance, Unit::metres, atLeast(0));
            field("speed", speed, Unit::metresPerSecond, atLeast(0));
        }
    } config;

    std::string_view stateName() const { return state_ == State::backOff ? "backOff" : "standOff"; }

    void decide(const auto& context, const Percept& percept, Intent& intent) {
        pace_.observe(percept, context.deltaTime, config.maxDistance / 4);
        const bool hasLine = percept.target && percept.age == 0.f &&
                             (prospectOf(context, *percept.target) != Prospect::poor ||
                              isUnderfoot(context, *percept.target));
        const bool keepsClosing =
            closing_.holds(percept.target && !hasLine, overshoot, context.deltaTime);
        const bool keepsWaiting = waiting_.holds(hasLine, patience, context.deltaTime);
        if (!percept.target || (state_ == State::off ? keepsClosing : !keepsWaiting)) {
            const bool isSeen = percept.target && percept.age == 0.f;
            return context.change(state_, State::off,
                                  isSeen ? "no line of fire" : "the target is out of sight");
        }

        const glm::vec3 ahead = flattened(percept.target->position - context.body.position);
        const glm::vec3 facing = directionOr(ahead, forwardOf(context.body.rotation));
        const State before = state_;
        resting_.holds(state_ == State::backOff, shortestRest, context.deltaTime);
        if (hasLine) judgeGap(context, length(ahead));
        const float retreat = dot(pace_.velocity(), facing); // m/s at which the target draws away
        const bool mustMove = before == State::standOff && state_ != before;
        keepsPace_ = std::abs(retreat) > config.speed / 8 && (keepsPace_ || mustMove);
        if (state_ == State::off) return;

        const float speed = hasLine ? speedToward(retreat) : 0.f;
        intent.velocity =
            speed < 0.f ? wayOut(context, *percept.target, -facing) * -speed : facing * speed;
        intent.facing = facing;
        intent.facesLoosely = true;
    }

    void fields(auto&& field) {
        field("state", state_);
        field("closing", closing_);
        field("waiting", waiting_);
        field("resting", resting_);
        field("pace", pace_);
        field("keepsPace", keepsPace_);
    }

private:
    enum class State : std::uint8_t { off, standOff, backOff };

    static constexpr float patience = 1.f;   // s for which it waits for a lost line to come back
    static constexpr float overshoot = 0.4f; // s for which it goes on, to be well clear of a corner
    static constexpr float shortestRest = 1.1f; // s between retreats, unless it is hard pressed

    /// No gun can be brought to bear on one so near, and only backing away will help.
    static bool isUnderfoot(const auto& context, const Target& target) {
        const float touching = publishedOr(context, MotorLimits{}).radius + target.radius;
        return isShorterThan(target.position - context.body.position, 1.25f * touching);
    }

    void judgeGap(const auto& context, float gap) {
        const float middle = (config.minDistance + config.maxDistance) / 2;
        const bool hasJustStopped = state_ == State::standOff && resting_.isHeld();
        if (gap > config.maxDistance) {
            context.change(state_, State::off, "the target is too far");
        } else if (gap < config.minDistance * (hasJustStopped ? 0.7f : 1.f)) {
            context.change(state_, State::backOff, "the target is too close");
        } else if (state_ == State::off ? gap <= middle : gap >= middle) {
            context.change(state_, State::standOff, "at a good distance");
        }
    }

    /// Below zero it backs away.
    float speedToward(float retreat) const {
        if (state_ == State::backOff) return -config.speed;
        return keepsPace_ ? greater(retreat, -config.speed) : 0.f;
    }

    /// Cornered by one who stands on its toes, it has to slip past.
    glm::vec3 wayOut(const auto& context, const Target& target, const glm::vec3& back) const {
        glm::vec3 way = wayBack(context, target, back);
        if (!isUnderfoot(context, target)) return way;
        for (const glm::vec3& other : {rightOf(back), -rightOf(back), -back}) {
            if (isShorterThan(way, 0.3f)) way = wayBack(context, target, other);
        }
        return way;
    }

    /// Straight back or along a wall, and at most of unit length. It would rather stand than back
    /// out of sight of the target.
    glm::vec3 wayBack([[maybe_unused]] const auto& context, [[maybe_unused]] const Target& target,
                      const glm::vec3& back) const {
        using World = std::remove_reference_t<decltype(context.world)>;
        if constexpr (HasNavigator<World> && HasLineOfSight<World>) {
            const float stride = config.speed * greater(context.deltaTime, 0.2f);
            const glm::vec3& here = context.body.position;
            const glm::vec3 there =
                navigatorOf(context).slide({here}, here + back * stride).end.position;
            const glm::vec3 chest = upAxis() * (3 * publishedOr(context, MotorLimits{}).radius);
            const bool losesSight =
                !canSee(context.world, there + chest, target.position + chest) &&
                canSee(context.world, here + chest, target.position + chest);
            if (stride <= 0.f || losesSight) return glm::vec3(0);
            return flattened(there - here) / stride;
        } else {
            return back;
        }
    }

    Commitment closing_;
    Commitment waiting_;
    Commitment resting_;
    detail::Pace pace_;
    State state_ = State::off;
    bool keepsPace_ = false;
};

} // namespace wits::inline WITS_AXES
