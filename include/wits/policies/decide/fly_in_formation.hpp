#pragma once

#include <wits/agent/debug_draw.hpp>
#include <wits/agent/detail/flying.hpp>
#include <wits/agent/handling.hpp>
#include <wits/agent/world/targets.hpp>
#include <wits/aim/tracker.hpp>
#include <wits/policies/sense/squad_member.hpp>

#include <utility>

namespace wits::inline WITS_AXES {

/// Flies an aircraft in its place on the squad's leader while it has no target. If the squad's
/// order names no leader, or one that is gone, the member with the lowest id leads. A leader is
/// left to its earlier policies, unless the order is to go to a position. States: `rejoin`,
/// `formation`, `lead`.
class FlyInFormation {
public:
    struct Config {
        float spacing = 80.f; ///< m, of the wedge that it flies while the squad has no order

        void fields(auto&& field) { field("spacing", spacing, Unit::metres, aboveZero); }
    } config;

    std::string_view stateName() const {
        return state_ == State::formation ? "formation" : state_ == State::lead ? "lead" : "rejoin";
    }

    void decide(const auto& context, const Percept& percept, Intent& intent) {
        const Squad* squad = percept.target ? nullptr : squadOf(context);
        const std::optional<Station> station =
            squad != nullptr ? stationIn(context, *squad) : std::nullopt;
        if (station) return follow(context, *station, intent);

        context.explain(percept.target ? "sensed a target" : "has nobody to follow");
        leaderId_.reset();
        const SquadOrder* order = squad != nullptr ? squad->order() : nullptr;
        if (order == nullptr || order->leaderId) return;
        context.explain("leads the squad to where it was sent");
        state_ = State::lead;
        const float speed =
            greater(order->speed, 0.9f * published<Airframe>(context).cornerSpeed());
        intent.destination = Destination{order->position, speed, order->formation.spacing};
        intent.effort = 0.5f;
    }

    void draw(const auto& view, DebugDraw auto& canvas) const {
        if (leaderId_) canvas.line(view.body.position, place_, Mark::boundary);
    }

    void fields(auto&& field) {
        field("leaderId", leaderId_);
        field("tracker", tracker_);
        field("place", place_, Unit::point);
        field("state", state_);
    }

private:
    enum class State : std::uint8_t { rejoin, formation, lead };

    struct Station {
        const Target& leader;
        glm::vec3 offset; // m, in the leader's axes
        float spacing;    // m
    };

    /// Whom to fly on, and where. Empty for the leader.
    std::optional<Station> stationIn(const auto& context, const Squad& squad) const {
        auto&& targets = targetsOf(context.world);
        const SquadOrder* order = squad.order();
        if (order != nullptr && order->leaderId) {
            if (*order->leaderId == context.id) return std::nullopt;
            const Target* leader = findTarget(targets, *order->leaderId);
            const std::optional<FormationPlace> place = squad.placeOf(context.id);
            if (leader != nullptr && place)
                return Station{*leader, place->offset, order->formation.spacing};
        }
        const Formation wedge{FormationShape::wedge, config.spacing};
        const Formation& formation = order != nullptr ? order->formation : wedge;
        const std::size_t count = squad.members().size();
        const Target* leader = nullptr;
        std::size_t rank = 0;
        for (const SquadMate& mate : squad.members()) {
            if (mate.id == context.id) break;
            if (leader == nullptr) leader = findTarget(targets, mate.id);
            if (leader != nullptr) ++rank;
        }
        if (leader == nullptr) return std::nullopt;
        return Station{*leader, formation.place(rank, count) - formation.place(0, count),
                       formation.spacing};
    }

    void follow(const auto& context, const Station& station, Intent& intent) {
        const Target& leader = station.leader;
        if (std::exchange(leaderId_, leader.id) != leader.id) tracker_ = {};
        tracker_.observe(leader.position,
                         leader.velocityKnown ? std::optional{leader.velocity} : std::nullopt,
                         context.deltaTime, {.window = 1.f, .teleportDistance = station.spacing});

        const Body& body = context.body;
        const Handling handling = publishedOr(context, Handling{});
        // Seconds by which its flight path lags behind a new command.
        const float lag = 0.35f + 2 * handling.rollLag + handling.pitchLag;
        const Motion<> place = placeOn(tracker_.motion(), station.offset);
        place_ = place.position;
        const glm::vec3 error = place_ - body.position - body.velocity * bodyLag(context);
        intent.velocity = velocityFor(place, error, published<Airframe>(context), lag);
        intent.effort = 0.7f;

        const float tolerance = station.spacing * (state_ == State::formation ? 3.f : 0.5f);
        state_ = isShorterThan(error, tolerance) ? State::formation : State::rejoin;
        context.explain(state_ == State::formation ? "has reached its place"
                                                   : "is away from its place");
    }

    /// The place turns with the leader's heading but not with its roll, which would fling it about.
    static Motion<> placeOn(const Motion<>& leader, const glm::vec3& offset) {
        const glm::vec3 acceleration = detail::wholeAcceleration(leader);
        const glm::vec3 ahead = directionOr(leader.velocity, forwardAxis());
        const glm::vec3 right = directionOr(rightOf(ahead), rightAxis());
        const glm::vec3 arm = right * dot(offset, rightAxis()) + upAxis() * heightOf(offset) +
                              ahead * dot(offset, forwardAxis());
        // In a turn, an outer place moves faster than the leader and an inner one slower. Its
        // sideways speed is left out: that comes and goes with every twitch of the leader.
        const float swing = dot(acceleration, right) * dot(offset, rightAxis()) /
                            greater(length(leader.velocity), 1e-3f);
        return {leader.position + arm,
                leader.velocity - ahead * clamped(swing, -length(leader.velocity) / 4,
                                                  length(leader.velocity) / 4),
                acceleration};
    }

    /// It steers across the leader's track, and closes along it by throttle alone.
    static glm::vec3 velocityFor(const Motion<>& place, const glm::vec3& error,
                                 const Airframe& airframe, float lag) {
        const float pace = length(place.velocity);
        const glm::vec3 ahead = withLength(place.velocity, 1.f);
        const float behind = dot(error, ahead);
        const float turnRadius = squared(airframe.stallSpeed) / airframe.gravity;
        if (pace < airframe.stallSpeed || behind < -6 * turnRadius)
            return withLength(error, airframe.cornerSpeed());

        // It closes no faster than it can stop: sideways by a turn, and along the track by drag.
        const glm::vec3 aside = error - ahead * behind;
        const float crossing = lesser(length(aside) / (2 + 2.5f * lag),
                                      std::sqrt(2 * airframe.gravity * length(aside)));
        const float braking =
            behind > 0 ? airframe.thrust * squared(pace / airframe.maxSpeed) : airframe.thrust / 2;
        const float closing =
            lesser(std::abs(behind) / 6, std::sqrt(1.2f * braking * std::abs(behind)));
        const float along = greater(pace + std::copysign(closing, behind), pace / 2);
        const glm::vec3 lead = perpendicularPart(place.acceleration, ahead) * lag +
                               ahead * (2 * dot(place.acceleration, ahead));
        return ahead * along + withLength(aside, lesser(crossing, pace)) + lead;
    }

    std::optional<std::uint64_t> leaderId_{};
    Tracker tracker_{};
    glm::vec3 place_{0.f};
    State state_ = State::rejoin;
};

} // namespace wits::inline WITS_AXES
