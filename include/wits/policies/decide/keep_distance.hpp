#pragma once

#include <wits/agent/context.hpp>

namespace wits::inline WITS_AXES {

/// Stands off from a target in sight, facing it, and backs away if it comes too close. Getting
/// within range is left to an earlier policy.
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
        if (!percept.target || percept.age > 0.f) {
            enter(context, State::off, "the target is out of sight");
            return;
        }
        const glm::vec3 ahead = flattened(percept.target->position - context.body.position);
        const float gap = length(ahead);
        const float middle = (config.minDistance + config.maxDistance) / 2;
        if (gap > config.maxDistance) {
            enter(context, State::off, "the target is too far");
        } else if (gap < config.minDistance) {
            enter(context, State::backOff, "the target is too close");
        } else if (state_ == State::off ? gap <= middle : gap >= middle) {
            enter(context, State::standOff, "at a good distance");
        }
        if (state_ == State::off) return;
        const glm::vec3 facing = directionOr(ahead, forwardOf(context.body.rotation));
        intent.velocity = facing * (state_ == State::backOff ? -config.speed : 0.f);
        intent.facing = facing;
    }

    void fields(auto&& field) { field("state", state_); }

private:
    enum class State : std::uint8_t { off, standOff, backOff };

    void enter(const auto& context, State next, std::string_view why) {
        state_ = next;
        context.explain(why);
    }

    State state_ = State::off;
};

} // namespace wits::inline WITS_AXES
