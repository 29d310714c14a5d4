#pragma once

#include <wits/agent/prospect.hpp>
#include <wits/agent/sight_failure.hpp>
#include <wits/core/timers.hpp>
#include <wits/policies/decide/detail/look_around.hpp>
#include <wits/policies/decide/detail/shunned_spots.hpp>
#include <wits/policies/decide/patrol.hpp>

#include <span>

namespace wits::inline WITS_AXES::detail {

/// The states of ChaseAndPatrol, wherever its waypoints are kept.
class Patroller {
public:
    std::string_view stateName() const {
        switch (machine_.state()) {
        case State::patrol: return "patrol";
        case State::wait: return "wait";
        case State::chase: return "chase";
        case State::search: return "search";
        default: return "lookAround";
        }
    }

    Prospect appraise(const auto& context, const PatrolTuning& tuning, const Target& target) const {
        return isShunned(context, tuning, target) ? Prospect::poor : Prospect::unknown;
    }

    void decide(const auto& context, const PatrolTuning& tuning,
                std::span<const glm::vec3> waypoints, const Percept& percept, Intent& intent) {
        waypoints = waypoints.first(lesser(waypoints.size(), mostWaypoints));
        if (context.wasOverruled) machine_.change(machine_.state());
        machine_.advance(context.deltaTime);
        const bool wasChasing = machine_.is(State::chase);
        if (!heed(context, tuning, percept)) {
            switch (machine_.state()) {
            case State::patrol: patrol(context, tuning, waypoints); break;
            case State::wait: wait(context, tuning, waypoints); break;
            case State::chase: chase(context, tuning, percept); break;
            case State::search: search(context, tuning); break;
            case State::lookAround: lookAround(context, tuning); break;
            }
        }
        if (machine_.is(State::patrol) && waypoints.empty()) {
            context.change(machine_, State::wait, "no waypoints");
        }
        const bool isStanding =
            isThere(context.progress) || context.progress == Progress::unreachable;
        watches_.holds(isStanding && wasChasing, watchTime, context.deltaTime);
        propose(context, tuning, waypoints, percept, intent);
    }

    void fields(auto&& field) {
        field("machine", machine_);
        field("clue", clue_, Unit::point);
        field("clueAge", clueAge_, Unit::seconds);
        field("ignoreFor", ignoreFor_, Unit::seconds);
        field("leg", leg_);
        field("unvisited", unvisited_);
        field("watches", watches_);
        field("isFleeting", isFleeting_);
        field("shunned", shunned_, Unit::point);
    }

private:
    enum class State : std::uint8_t { patrol, wait, chase, search, lookAround };

    static constexpr std::size_t mostWaypoints = 32768;
    static constexpr float glimpseGap = 0.5f;    // s; a pillar passing between them ends no chase
    static constexpr float longGlimpseGap = 2.f; // s, for a target that keeps coming back into view
    static constexpr float shortestRest = 1.f; // s after a failure, so as not to search every frame

    /// s for which it still faces a target that it had caught up with. Keeping pace with one is a
    /// run of stops and starts, and it must not turn to its route and back at each.
    static constexpr float watchTime = 1.f;

    static bool isThere(Progress progress) {
        return progress == Progress::arrived || progress == Progress::settled;
    }

    /// A save from before there was a list has the one place as its clue.
    bool isShunned(const auto& context, const PatrolTuning& tuning, const Target& target) const {
        if (ignoreFor_ == 0.f) return false;
        const std::span<const glm::vec3> spots = shunned_;
        return isByAnySpot(context, spots.empty() ? std::span{&clue_, 1} : spots, target,
                           tuning.searchRadius);
    }

    /// Takes in anything newer than its last clue, and says whether that gave it a new goal.
    bool heed(const auto& context, const PatrolTuning& tuning, const Percept& percept) {
        clueAge_ += context.deltaTime;
        // Those that it gave up on must not draw it away in the middle of another chase.
        if (!machine_.is(State::chase)) ignoreFor_ = greater(ignoreFor_ - context.deltaTime, 0.f);
        if (ignoreFor_ == 0.f) shunned_.clear();
        if (!percept.target || percept.age > clueAge_ - context.deltaTime / 2) return false;
        clueAge_ = percept.age;
        const bool isSamePlace =
            isShorterThan(percept.target->position - clue_, tuning.searchRadius);
        if (!machine_.is(State::chase) && isShunned(context, tuning, *percept.target)) return false;
        clue_ = percept.target->position;
        if (machine_.is(State::chase)) return false;
        if (percept.age == 0) {
            isFleeting_ = machine_.is(State::search) && machine_.timeInState() < longGlimpseGap;
            context.change(machine_, State::chase, "sensed a target");
            return true;
        }
        const bool isSearching = machine_.is(State::search) || machine_.is(State::lookAround);
        if (isSearching && isSamePlace) return false;
        context.change(machine_, State::search, "heard of a target");
        return true;
    }

    void patrol(const auto& context, const PatrolTuning& tuning,
                std::span<const glm::vec3> waypoints) {
        if (waypoints.empty()) return;
        const std::uint32_t index = indexIn(waypoints);
        const Progress progress =
            isFinite(waypoints[index]) ? context.progress : Progress::unreachable;
        if (hasFailed(progress)) context.emit(GaveUp{waypoints[index], progress});
        // With nowhere else to go, one whose post is taken stands by until it is free.
        if (waypoints.size() > 1 ? isThere(progress) : progress == Progress::arrived) {
            context.emit(WaypointReached{index});
            if (tuning.waitTime == 0 && waypoints.size() > 1) pickNext(context, tuning, waypoints);
            else context.change(machine_, State::wait, "reached a waypoint");
        } else if (progress == Progress::stuck) { // a wait of one tick gives the next a fresh start
            context.change(machine_, State::wait, "stuck", tuning.waitTime);
        } else if (progress == Progress::unreachable) {
            context.change(machine_, State::wait, "cannot get to the waypoint",
                           lesser(tuning.waitTime - shortestRest, 0.f));
        }
    }

    void wait(const auto& context, const PatrolTuning& tuning,
              std::span<const glm::vec3> waypoints) {
        if (waypoints.empty() || machine_.timeInState() < tuning.waitTime) return;
        const bool isOnItsPost =
            waypoints.size() == 1 && isFinite(waypoints[0]) &&
            distance(waypoints[0], context.body.position) <= tuning.arrivalRadius;
        if (isOnItsPost) return;
        pickNext(context, tuning, waypoints);
        context.change(machine_, State::patrol, "the wait is over");
    }

    /// As near as it can get, under a target that is high up or that its attack cannot reach.
    bool isWaitingBelow(const auto& context, const PatrolTuning& tuning) const {
        const bool mayAttack = publishedOr(context, AttackWish{.isInReach = true}).isInReach;
        const float highest = tuning.arrivalRadius * (mayAttack ? 2.f : 1.f);
        return context.progress == Progress::arrived &&
               heightOf(clue_ - context.body.position) > highest;
    }

    /// The state's clock runs only while the target is out of reach.
    void chase(const auto& context, const PatrolTuning& tuning, const Percept& percept) {
        const bool isBelow = isWaitingBelow(context, tuning);
        if (context.progress != Progress::unreachable && !isBelow) machine_.change(State::chase);
        if (!percept.target || clueAge_ > (isFleeting_ ? longGlimpseGap : glimpseGap)) {
            context.change(machine_, State::search, reasonForLoss(context));
        } else if (context.progress == Progress::stuck ||
                   machine_.timeInState() > tuning.giveUpTime) {
            context.emit(GaveUp{clue_, isBelow ? Progress::unreachable : context.progress});
            if (shunned_.full()) shunned_.erase(0);
            shunned_.push(clue_);
            ignoreFor_ = greater(tuning.giveUpTime, shortestRest);
            context.change(machine_, State::patrol, "cannot get to the target");
        }
    }

    void search(const auto& context, const PatrolTuning& tuning) {
        const bool isClose = isShorterThan(clue_ - context.body.position, tuning.searchRadius);
        if (isThere(context.progress) || (isClose && hasFailed(context.progress))) {
            context.change(machine_, State::lookAround, "reached the last known position");
        } else if (hasFailed(context.progress)) {
            context.emit(GaveUp{clue_, context.progress});
            context.change(machine_, State::lookAround, "cannot get to the last known position");
        }
    }

    void lookAround(const auto& context, const PatrolTuning& tuning) {
        if (machine_.timeInState() < tuning.lookTime) return;
        context.change(machine_, State::patrol, "found nothing");
    }

    /// Going back and forth, `leg_` counts on past the last waypoint.
    std::uint32_t indexIn(std::span<const glm::vec3> waypoints) const {
        const auto count = static_cast<std::uint32_t>(waypoints.size());
        if (leg_ < count) return leg_;
        return leg_ < 2 * count - 2 ? 2 * count - 2 - leg_ : 0U;
    }

    void pickNext(const auto& context, const PatrolTuning& tuning,
                  std::span<const glm::vec3> waypoints) {
        const auto count = static_cast<std::uint32_t>(waypoints.size());
        if (count < 2) return;
        std::uint32_t next = (indexIn(waypoints) + 1) % count;
        if (tuning.order == PatrolOrder::backAndForth) next = (leg_ + 1U) % (2 * count - 2);
        if (tuning.order == PatrolOrder::random)
            next = draw(indexIn(waypoints), count, context.random);
        leg_ = static_cast<std::uint16_t>(next);
    }

    /// A short patrol draws from those not yet visited, so that chance neglects none.
    std::uint32_t draw(std::uint32_t current, std::uint32_t count, Random& random) {
        if (count > 16) return (current + 1 + random.below(count - 1)) % count;
        const std::uint32_t others = ((1U << count) - 1) & ~(1U << current);
        unvisited_ =
            static_cast<std::uint16_t>((unvisited_ & others) != 0 ? unvisited_ & others : others);
        std::uint32_t left = unvisited_;
        const auto choices = static_cast<std::uint32_t>(std::popcount(left));
        for (std::uint32_t skip = random.below(choices); skip > 0; --skip) left &= left - 1;
        return static_cast<std::uint32_t>(std::countr_zero(left));
    }

    void propose(const auto& context, const PatrolTuning& tuning,
                 std::span<const glm::vec3> waypoints, const Percept& percept,
                 Intent& intent) const {
        const glm::vec3 toClue = flattened(clue_ - context.body.position);
        if (machine_.is(State::patrol)) {
            intent.destination = Destination{waypoints[indexIn(waypoints)], tuning.patrolSpeed,
                                             tuning.arrivalRadius};
        } else if (machine_.is(State::chase)) {
            intent.destination = Destination{clue_, tuning.chaseSpeed, tuning.arrivalRadius};
            if (percept.age == 0) intent.destination->targetId = percept.target->id;
            if (watches_.isHeld()) intent.facing = toClue;
        } else if (machine_.is(State::search)) {
            const bool isClose = isShorterThan(clue_ - context.body.position, tuning.searchRadius);
            intent.destination = Destination{
                clue_, isClose ? tuning.patrolSpeed : tuning.chaseSpeed, tuning.arrivalRadius};
        } else {
            intent.velocity = glm::vec3(0);
        }
        if (machine_.is(State::lookAround))
            intent.facing = lookingAround(toClue, machine_.timeInState(), tuning.lookTime);
    }

    StateMachine<State> machine_;
    glm::vec3 clue_{0.f}; // where it last knew a target to be
    float clueAge_ = 1e6f;
    float ignoreFor_ = 0.f;
    FixedVector<glm::vec3, 3> shunned_; // where the targets stood that it ignores for that long
    Commitment watches_;
    std::uint16_t leg_ = 0;
    std::uint16_t unvisited_ = 0; // one bit a waypoint
    bool isFleeting_ = false;     // this chase began soon after it lost the last
};

} // namespace wits::inline WITS_AXES::detail
