#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/debug_draw.hpp>
#include <wits/agent/motor_limits.hpp>
#include <wits/agent/world/clock.hpp>
#include <wits/agent/world/navigation.hpp>
#include <wits/policies/act/footing.hpp>
#include <wits/policies/decide/patrol.hpp>
#include <wits/policies/steer/passage.hpp>

namespace wits::inline WITS_AXES {

/// A message: the player talks to, or pokes, a character.
struct Interact {
    std::optional<glm::vec3> from{}; ///< where the player stands, to be turned to
};

/// Which greeting suits the hour.
enum class PartOfDay : std::uint8_t {
    morning, ///< from `morningStart`
    day,     ///< from `dayStart`
    evening, ///< from `eveningStart`, through the night
};

/// A greeting has begun: show its text and play its sound.
struct Greeted {
    PartOfDay partOfDay = PartOfDay::day; ///< to choose the words by
};

/// Potters about near home, sleeps at night and greets those who interact.
/// With FollowPath it finds its way home round walls.
/// States: rest, move, rotate, greet, sleep.
class Routine {
    struct Published {
        bool isGreeting = false; ///< it has been spoken to, and wants to answer

        void fields(auto&& field) { field("isGreeting", isGreeting); }
    };

public:
    struct Config {
        glm::vec3 home{0.f};            ///< starts as the place of spawning
        float radius = 1.25f;           ///< m from home
        float speed = 0.3f;             ///< m/s
        float spellTime = 6.f;          ///< s that a rest or a walk lasts, about
        float spellVariety = 0.3f;      ///< share by which the desire's growth varies
        float spread = fromDegrees(50); ///< rad either side of homeward, after a turn
        float bedtime = 0.f;            ///< h
        float wakingTime = 6.f;         ///< h; may be before `bedtime`
        float morningStart = 6.f;       ///< h
        float dayStart = 11.f;          ///< h
        float eveningStart = 18.f;      ///< h
        float greetingTime = 3.f;       ///< s
        float drowsyTime = 3.f;         ///< s that it stays up after a greeting at night
        std::uint32_t maxPokes = 11;    ///< waking it takes from 1 to this many

        void fields(auto&& field) {
            field("home", home, Unit::point);
            field("radius", radius, Unit::metres, aboveZero);
            field("speed", speed, Unit::metresPerSecond, atLeast(0));
            field("spellTime", spellTime, Unit::seconds, atLeast(0.01));
            field("spellVariety", spellVariety, Unit::none, between(0, 0.9));
            field("spread", spread, Unit::radians, between(0, 1.4));
            field("bedtime", bedtime, Unit::hours, between(0, 24));
            field("wakingTime", wakingTime, Unit::hours, between(0, 24));
            field("morningStart", morningStart, Unit::hours, between(0, 24));
            field("dayStart", dayStart, Unit::hours, between(0, 24));
            field("eveningStart", eveningStart, Unit::hours, between(0, 24));
            field("greetingTime", greetingTime, Unit::seconds, atLeast(0));
            field("drowsyTime", drowsyTime, Unit::seconds, atLeast(0));
            field("maxPokes", maxPokes, Unit::none, atLeast(1));
        }
    } config;

    using Events = EventList<Greeted, GaveUp>;

    /// Gives a behaviour tree the signal `Routine.isGreeting`.
    Published publish() const { return {machine_.is(State::greet)}; }

    void start(const Spawn& spawn) { config.home = spawn.body.position; }

    void receive(const auto& view, const Interact& interact) {
        ++interactions_;
        if (interact.from)
            toVisitor_ = withLength(flattened(*interact.from - view.body.position), 1);
    }

    void decide(const auto& context, const Percept& /*percept*/, Intent& intent) {
        if (context.wasOverruled && !machine_.is(State::sleep)) rest(context, "interrupted");
        machine_.advance(context.deltaTime);
        desire_ += desireGrowth_ * context.deltaTime / config.spellTime;
        stayUpFor_ = greater(stayUpFor_ - context.deltaTime, 0.f);

        const float hour = hourOf(context.world);
        if (isFinite(hour)) hour_ = hour - 24 * std::floor(hour / 24);
        followClock(context);
        answerInteractions(context);
        carryOn(context);

        if (machine_.is(State::move) && trip_ == Trip::homeward) {
            intent.destination = Destination{config.home, config.speed, config.radius * 0.8f};
            return;
        }
        intent.velocity = machine_.is(State::move) ? heading_ * config.speed : glm::vec3(0.f);
        if (machine_.is(State::sleep)) intent.gesture = Gesture::sleep;
        else if (!machine_.is(State::rest)) intent.facing = heading_;
        if (machine_.is(State::greet)) intent.gesture = Gesture::wave;
    }

    std::string_view stateName() const {
        switch (machine_.state()) {
        case State::move: return "move";
        case State::rotate: return "rotate";
        case State::greet: return "greet";
        case State::sleep: return "sleep";
        default: return "rest";
        }
    }

    void draw(const auto& /*view*/, DebugDraw auto& canvas) const {
        drawCircle(canvas, config.home, config.radius, Mark::boundary);
    }

    void fields(auto&& field) {
        field("machine", machine_);
        field("heading", heading_, Unit::direction);
        field("toVisitor", toVisitor_, Unit::direction);
        field("legStart", legStart_, Unit::point);
        field("desire", desire_);
        field("desireGrowth", desireGrowth_);
        field("hour", hour_, Unit::hours);
        field("stayUpFor", stayUpFor_, Unit::seconds);
        field("interactions", interactions_);
        field("pokesLeft", pokesLeft_);
        field("trip", trip_);
    }

private:
    enum class State : std::uint8_t { rest, move, rotate, greet, sleep };

    /// How the way home by a route is going.
    enum class Trip : std::uint8_t { none, homeward, failed };

    static constexpr float facingTolerance = fromDegrees(2);
    static constexpr float shortestLeg = 0.7f; // s; less looks like a stumble
    static constexpr float patience = 1.f; // s before it concludes that the body is not following

    bool isHourIn(float from, float to) const {
        return from <= to ? hour_ >= from && hour_ < to : hour_ >= from || hour_ < to;
    }

    PartOfDay partOfDay() const {
        if (isHourIn(config.morningStart, config.dayStart)) return PartOfDay::morning;
        return isHourIn(config.dayStart, config.eveningStart) ? PartOfDay::day : PartOfDay::evening;
    }

    glm::vec3 toHome(const Body& body) const { return flattened(config.home - body.position); }
    bool isOutside(const Body& body) const { return !isShorterThan(toHome(body), config.radius); }

    /// One that can find the stairs is not at home on another floor.
    bool isAway(const auto& context) const {
        return isOutside(context.body) || (followsRoutes(context) && isOnAnotherFloor(context));
    }

    /// Home may hang in the air, so a straight walk there is compared with the floor nearest to it.
    bool isOnAnotherFloor([[maybe_unused]] const auto& context) const {
        if constexpr (HasNavigator<std::remove_reference_t<decltype(context.world)>>) {
            if (isShorterThan(config.home - context.body.position, config.radius)) return false;
            auto&& navigator = navigatorOf(context);
            const auto floor = navigator.nearest({config.home}, 2 * config.radius);
            const glm::vec3 end = navigator.raycast(footingOf(context), config.home).end.position;
            const float rise = heightOf((floor ? floor->position : config.home) - end);
            return std::abs(rise) > config.radius / 4;
        } else {
            return false;
        }
    }

    void followClock(const auto& context) {
        const bool isNight = isHourIn(config.bedtime, config.wakingTime);
        if (machine_.is(State::sleep)) {
            if (!isNight) rest(context, "time to get up");
        } else if (isNight && !machine_.is(State::greet) && stayUpFor_ <= 0.f) {
            pokesLeft_ = 1 + context.random.below(config.maxPokes);
            context.change(machine_, State::sleep, "bedtime");
        }
    }

    void answerInteractions(const auto& context) {
        if (interactions_ == 0) return;
        if (machine_.is(State::greet)) {
            endGreeting(context, "dismissed");
        } else if (!machine_.is(State::sleep) || interactions_ >= pokesLeft_) {
            heading_ = directionOr(toVisitor_, detail::levelHeadingOf(context.body));
            context.change(machine_, State::greet,
                           machine_.is(State::sleep) ? "poked awake" : "spoken to");
            context.emitUnlessOverruled(Greeted{partOfDay()});
        } else {
            pokesLeft_ -= interactions_;
        }
        interactions_ = 0;
        toVisitor_ = glm::vec3(0.f);
    }

    void carryOn(const auto& context) {
        switch (machine_.state()) {
        case State::rest: return keepResting(context);
        case State::move:
            return trip_ == Trip::homeward ? keepGoingHome(context) : keepMoving(context);
        case State::rotate: return keepRotating(context);
        case State::greet:
            if (machine_.timeInState() >= config.greetingTime) endGreeting(context, "said hello");
            return;
        case State::sleep: return;
        }
    }

    void keepResting(const auto& context) {
        if (trip_ == Trip::failed && desire_ < 1.f) return;
        trip_ = Trip::none;
        if (isAway(context)) return goHome(context);
        if (desire_ < 1.f) return;
        renewDesire(context, lesser(desire_ - 1.f, 0.1f));
        heading_ = detail::levelHeadingOf(context.body);
        if (wouldLeave(context, shortestLeg))
            turnHomeward(context, config.spread, "facing the edge");
        else move(context, "feels like a walk");
    }

    static bool followsRoutes(const auto& context) {
        return detail::hasPublisher<NextPassage, std::remove_cvref_t<decltype(context.policies)>>;
    }

    void goHome(const auto& context) {
        if (!followsRoutes(context)) return turnHomeward(context, 0.f, "away from home");
        trip_ = Trip::homeward;
        move(context, "away from home");
    }

    /// After a failure it rests before it tries again.
    void keepGoingHome(const auto& context) {
        const Progress progress = context.progress;
        const bool hasFailed = detail::hasFailed(progress);
        if (!hasFailed && progress != Progress::arrived && progress != Progress::settled) return;
        trip_ = isAway(context) ? Trip::failed : Trip::none;
        if (trip_ == Trip::none) return rest(context, "back home");
        if (hasFailed) context.emitUnlessOverruled(GaveUp{config.home, progress});
        rest(context, hasFailed ? "cannot get home" : "home is crowded");
    }

    void keepMoving(const auto& context) {
        const Body& body = context.body;
        if (followsRoutes(context) && isAway(context)) return goHome(context);
        const float expected = config.speed * machine_.timeInState();
        if (machine_.timeInState() > patience &&
            isShorterThan(body.position - legStart_, expected / 4)) {
            turnFromObstacle(context);
        } else if (isOutside(body)) {
            // A detour round an obstacle is kept up for a while, or it would walk straight back.
            const bool isAstray = angleBetween(heading_, toHome(body)) > 10 * facingTolerance;
            if (isAstray && machine_.timeInState() > 2 * patience) {
                turnHomeward(context, 0.f, "away from home");
            }
        } else if (wouldLeave(context, context.deltaTime)) {
            turnHomeward(context, config.spread, "reached the edge");
        } else if (desire_ >= 1.f && machine_.timeInState() >= shortestLeg) {
            rest(context, "feels like a rest");
        }
    }

    /// Between an obstacle and the edge, it would only turn from one to the other.
    void turnFromObstacle(const auto& context) {
        turnTo(context, yawed(-heading_, context.random.between(-1.f, 1.f)), "way blocked");
        if (!isOutside(context.body) && wouldLeave(context, shortestLeg))
            rest(context, "no room to walk");
    }

    void keepRotating(const auto& context) {
        const float longestTurn = halfTurn<> / published<MotorLimits>(context).turnRate + patience;
        if (angleBetween(detail::levelHeadingOf(context.body), heading_) < facingTolerance ||
            machine_.timeInState() > longestTurn) {
            move(context, "facing its way");
        }
    }

    /// Whether walking for `time`, and the distance needed to stop, would end outside the circle.
    bool wouldLeave(const auto& context, float time) const {
        const float stoppingTime = config.speed / published<MotorLimits>(context).acceleration;
        const float reach = config.speed * (time + stoppingTime) + config.radius / 50;
        return !isShorterThan(toHome(context.body) - heading_ * reach, config.radius);
    }

    void renewDesire(const auto& context, float headStart = 0.f) {
        desire_ = headStart;
        desireGrowth_ = 1.f + context.random.between(-config.spellVariety, config.spellVariety);
    }

    void rest(const auto& context, std::string_view why) {
        renewDesire(context);
        context.change(machine_, State::rest, why);
    }

    void move(const auto& context, std::string_view why) {
        legStart_ = context.body.position;
        context.change(machine_, State::move, why);
    }

    void turnTo(const auto& context, const glm::vec3& direction, std::string_view why) {
        heading_ = directionOr(direction, -heading_);
        context.change(machine_, State::rotate, why);
    }

    void turnHomeward(const auto& context, float spread, std::string_view why) {
        turnTo(context, yawed(toHome(context.body), context.random.between(-spread, spread)), why);
    }

    void endGreeting(const auto& context, std::string_view why) {
        stayUpFor_ = config.drowsyTime;
        rest(context, why);
    }

    StateMachine<State> machine_;
    glm::vec3 heading_ = forwardAxis();
    glm::vec3 toVisitor_{0.f};
    glm::vec3 legStart_{0.f};
    float desire_ = 0.f; // to swap resting and walking; acted on at 1
    float desireGrowth_ = 1.f;
    float hour_ = 12.f; // the last usable one
    float stayUpFor_ = 0.f;
    std::uint32_t interactions_ = 0;
    std::uint32_t pokesLeft_ = 0;
    Trip trip_ = Trip::none;
};

} // namespace wits::inline WITS_AXES
