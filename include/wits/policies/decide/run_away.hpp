#pragma once

#include <wits/agent/debug_draw.hpp>
#include <wits/agent/world/amenities.hpp>
#include <wits/agent/world/navigation.hpp>
#include <wits/policies/act/footing.hpp>
#include <wits/policies/steer/passage.hpp>
#include <wits/steering/detail/segment.hpp>

namespace wits::inline WITS_AXES {

/// Runs from a target that comes near, to an amenity of the kind "shelter" or else to any far spot,
/// by a way that keeps clear of it if it can. There it watches until it has been left in peace.
/// It needs FollowPath. States: `flee`, `cower`.
class RunAway {
public:
    struct Config {
        float alarmDistance = 8.f; ///< m; a target that is sensed this near frightens it
        float safeDistance = 15.f; ///< m that it tries to put between them
        float speed = 3.5f;        ///< m/s
        float arrivalRadius = 1.f; ///< m
        float calmTime = 5.f;      ///< s at its refuge, with no alarm, before it lets go

        void fields(auto&& field) {
            field("alarmDistance", alarmDistance, Unit::metres, atLeast(0));
            field("safeDistance", safeDistance, Unit::metres, aboveZero);
            field("speed", speed, Unit::metresPerSecond, aboveZero);
            field("arrivalRadius", arrivalRadius, Unit::metres, aboveZero);
            field("calmTime", calmTime, Unit::seconds, atLeast(0));
        }
    } config;

    std::string_view stateName() const { return state_ == State::flee ? "flee" : "cower"; }

    void decide(const auto& context, const Percept& percept, Intent& intent) {
        const glm::vec3& here = context.body.position;
        const bool isNews = percept.target && percept.age < freshTime;
        const bool isAlarmed =
            isNews && isShorterThan(percept.target->position - here, config.alarmDistance);
        if (isAlarmed) threat_ = percept.target->position;
        untilReview_ = greater(untilReview_ - context.deltaTime, 0.f);

        if (state_ == State::flee && isOver(context))
            enter(context, State::cower, "can go no further");
        if (isAlarmed && untilReview_ == 0.f) review(context);
        // Fleeing keeps it afraid, unless it is overruled and so would never arrive.
        const bool isOnItsWay = state_ == State::flee && !context.wasOverruled;
        const bool isAfraid =
            fear_.holds(isAlarmed || isOnItsWay, config.calmTime, context.deltaTime);
        if (!isAfraid && state_ != State::calm) enter(context, State::calm, "has calmed down");

        if (state_ == State::flee)
            intent.destination = Destination{refuge_, config.speed, config.arrivalRadius};
        if (state_ == State::cower) intent.facing = flattened(threat_ - here);
    }

    void draw(const auto& /*view*/, DebugDraw auto& canvas) const {
        if (state_ == State::flee)
            drawCircle(canvas, refuge_, config.arrivalRadius, Mark::boundary);
    }

    void fields(auto&& field) {
        field("threat", threat_, Unit::point);
        field("refuge", refuge_, Unit::point);
        field("fear", fear_);
        field("untilReview", untilReview_, Unit::seconds);
        field("state", state_);
    }

private:
    enum class State : std::uint8_t { calm, flee, cower };

    static constexpr float freshTime = 1.f;      // s; older memories of a target alarm it no more
    static constexpr float reviewInterval = 2.f; // s, so that it does not turn to and fro
    static constexpr int spotsTried = 8;
    static constexpr int sheltersTried = 4;

    struct Refuge {
        glm::vec3 position{0.f};
        float worth = 0.f; ///< m
    };

    static bool isOver(const auto& context) {
        return context.progress != Progress::none && !detail::isOnItsWay(context.progress);
    }

    void enter(const auto& context, State next, std::string_view why) {
        context.change(state_, next, why);
        untilReview_ = next == State::calm ? 0.f : reviewInterval;
    }

    void review(const auto& context) {
        untilReview_ = reviewInterval;
        if (state_ == State::flee && worthOf(context, refuge_) > 0.f) return;
        const Refuge best = findRefuge(context);
        refuge_ = best.position;
        if (best.worth > 0.f) enter(context, State::flee, "danger is near");
        else enter(context, State::cower, "cornered");
    }

    Refuge findRefuge(const auto& context) const {
        const glm::vec3& here = context.body.position;
        Refuge best{here};
        const auto weigh = [&](const glm::vec3& spot, float bonus) {
            const float worth = worthOf(context, spot, bonus);
            if (worth > best.worth) best = {spot, worth};
        };
        int shelters = 0;
        for (const Amenity& amenity : detail::amenitiesOf(context.world)) {
            const bool isHandy = isShorterThan(amenity.position - here, 3 * config.safeDistance) &&
                                 !isShorterThan(amenity.position - threat_, config.alarmDistance);
            if (isHandy && amenity.kind == "shelter" && shelters++ < sheltersTried)
                weigh(amenity.position, config.safeDistance);
        }
        for (int i = 0; i < spotsTried && best.worth <= config.safeDistance; ++i) {
            const auto spot = navigatorOf(context).randomPoint(
                footingOf(context), config.safeDistance, context.random, pathOptionsOf(context));
            if (spot) weigh(spot->position, 0.f);
        }
        return best;
    }

    /// How much farther from the threat it would be at a spot. If the route passes close to the
    /// threat, the spot is worth nothing, or a little when the threat is very near already.
    float worthOf(const auto& context, const glm::vec3& spot, float bonus = 0.f) const {
        const glm::vec3& here = context.body.position;
        const float gap = distance(here, threat_);
        const float gain = lesser(distance(spot, threat_), gap + config.safeDistance) - gap;
        if (!(gain > 2 * config.arrivalRadius)) return 0.f;
        Corner corners[6];
        const Route route = navigatorOf(context).route(
            {context.id, footingOf(context), spot, pathOptionsOf(context)}, corners);
        if (route.status != PathStatus::complete && route.status != PathStatus::pending) return 0.f;
        glm::vec3 from = here;
        float least = gap;
        for (const Corner& corner : std::span(corners, route.cornerCount)) {
            const float square = detail::squareToLine(threat_ - from, corner.position - from);
            least = lesser(least, std::sqrt(square));
            from = corner.position;
        }
        if (least >= 0.7f * gap) return gain + bonus;
        return gap < config.alarmDistance / 2 ? 0.1f * (gain + bonus) * least / gap : 0.f;
    }

    glm::vec3 threat_{0.f};
    glm::vec3 refuge_{0.f};
    Commitment fear_;
    float untilReview_ = 0.f;
    State state_ = State::calm;
};

} // namespace wits::inline WITS_AXES
