#pragma once

#include <wits/agent/debug_draw.hpp>
#include <wits/agent/world/navigation.hpp>
#include <wits/policies/act/footing.hpp>
#include <wits/policies/sense/squad_member.hpp>

namespace wits::inline WITS_AXES {

/// Walks in its place in the squad's formation, drawing in where walls are close. Without an order
/// it holds the post where it started, or where its last order left it. A member that leads is left
/// to its earlier policies. States: `post`, `march`, `halt`.
class KeepFormation {
public:
    struct Config {
        float speed = 2.f;       ///< m/s, back to its post
        float tolerance = 0.25f; ///< m from its place that is near enough
        bool holdsPost = true; ///< if false, earlier policies are in charge while there is no order

        void fields(auto&& field) {
            field("speed", speed, Unit::metresPerSecond, aboveZero);
            field("tolerance", tolerance, Unit::metres, atLeast(0));
            field("holdsPost", holdsPost);
        }
    } config;

    void start(const Spawn& spawn) { stagger_ = Stagger{spawn.id * 5}; }

    std::string_view stateName() const {
        return state_ == State::march ? "march" : state_ == State::halt ? "halt" : "post";
    }

    void decide(const auto& context, const Percept& /*percept*/, Intent& intent) {
        if (state_ == State::unplaced) takePost(context);
        if (isOnPlace_) goal_ += heading_ * (pace_ * context.deltaTime);
        if (stagger_.isDue(interval, context.deltaTime)) review(context);
        if (state_ == State::leading || (state_ == State::post && !config.holdsPost)) return;

        const float gap = distance(goal_, context.body.position);
        const bool isMoving = state_ == State::march && isOnPlace_;
        intent.destination = Destination{goal_, speed_, config.tolerance};
        // Aiming ahead of a moving place keeps it from arriving and stopping at every step.
        if (isMoving)
            intent.destination->speed =
                greater(pace_ + catchUp * lagOf(context.body), lesser(gap, speed_) / 2);
        if (!isOnPlace_) intent.destination->targetId = searchId(context);
        if (gap < 2 * config.tolerance && (!isMoving || pace_ < config.tolerance))
            intent.facing = heading_;
    }

    void draw(const auto& /*view*/, DebugDraw auto& canvas) const {
        if (state_ == State::march || state_ == State::halt)
            drawCircle(canvas, goal_, config.tolerance, Mark::boundary);
    }

    void fields(auto&& field) {
        field("goal", goal_, Unit::point);
        field("heading", heading_, Unit::direction);
        field("pace", pace_, Unit::metresPerSecond);
        field("speed", speed_, Unit::metresPerSecond);
        field("stagger", stagger_);
        field("state", state_);
        field("isOnPlace", isOnPlace_);
    }

private:
    enum class State : std::uint8_t { unplaced, post, march, halt, leading };

    static constexpr float interval = 0.2f; // s between looks at its place
    static constexpr float lead = 0.6f;     // s by which it aims ahead of a moving place
    static constexpr float catchUp = 1.5f;  // m/s more for each metre that it lags

    /// No target has this id. It only tells the navigator that many go to one point.
    static std::uint64_t searchId(const auto& context) { return ~SquadId{context.team}.key(); }

    float lagOf(const Body& body) const { return distance(goal_, body.position) - pace_ * lead; }

    void takePost(const auto& context) {
        if (state_ != State::halt) {
            goal_ = context.body.position;
            heading_ = detail::levelHeadingOf(context.body);
        }
        pace_ = 0.f;
        isOnPlace_ = true;
        speed_ = config.speed;
        state_ = State::post;
    }

    void review(const auto& context) {
        const Squad* squad = squadOf(context);
        const auto place = squad != nullptr ? squad->placeOf(context.id) : std::nullopt;
        if (place) {
            if (!context.wasOverruled || state_ == State::post) makeFor(context, *squad, *place);
        } else if (squad != nullptr && squad->order() != nullptr &&
                   squad->order()->leaderId == context.id) {
            state_ = State::leading;
            context.explain("leads the squad");
        } else if (state_ != State::post) {
            takePost(context);
            context.explain("the squad has no order");
        }
    }

    /// One who has fallen behind, with a wall between, makes for the squad's goal or its leader
    /// instead of its own place, since all who do so share one search.
    void makeFor(const auto& context, const Squad& squad, const FormationPlace& place) {
        auto&& navigator = navigatorOf(context);
        const glm::vec3& here = context.body.position;
        const SquadOrder& order = *squad.order();
        const glm::vec3 spot = place.isFinal ? place.position : squeezed(navigator, place);
        const glm::vec3 common = order.leaderId ? *squad.front() : order.position;
        const bool isBehind =
            distance(here, common) > distance(spot, common) + 3 * order.formation.spacing;
        isOnPlace_ = !isBehind || !navigator.raycast(footingOf(context), spot).blocked;
        goal_ = isOnPlace_ ? spot : common;
        heading_ = place.heading;
        pace_ = place.speed;
        speed_ = greater(order.speed, 1.25f * place.speed);
        state_ = place.isFinal ? State::halt : State::march;
        context.explain(place.isFinal ? "the squad has reached its goal"
                                      : "the squad is on the move");
    }

    /// A little ahead of a moving place, drawn in toward the trail if a wall is in the way.
    static glm::vec3 squeezed(auto& navigator, const FormationPlace& place) {
        const glm::vec3 ahead = place.position + place.heading * (place.speed * lead);
        return navigator.slide({place.spine}, ahead).end.position;
    }

    glm::vec3 goal_{0.f};
    glm::vec3 heading_ = forwardAxis();
    float pace_ = 0.f;  // m/s at which its place moves
    float speed_ = 0.f; // m/s at which it walks to a place that stands or is out of sight
    Stagger stagger_;
    State state_ = State::unplaced;
    bool isOnPlace_ = true; // whether the goal is its own place
};

} // namespace wits::inline WITS_AXES
