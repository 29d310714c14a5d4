#pragma once

#include <wits/agent/armament.hpp>
#include <wits/agent/debug_draw.hpp>
#include <wits/agent/handling.hpp>
#include <wits/agent/world/terrain.hpp>
#include <wits/core/timers.hpp>
#include <wits/policies/decide/detail/tactics.hpp>

#include <utility>

namespace wits::inline WITS_AXES {

/// A fighter pilot for an Aircraft. It judges the fight from angles, range, closure and energy,
/// learns how the foe flies, plays each maneuver that fits a few seconds ahead, and flies the best.
/// List LeadAim after it to shoot.
struct AirCombat {
    struct Config {
        float reactionTime = 0.4f;  ///< s between looks at the fight
        float effort = 1.f;         ///< the share of the available g that it will use
        Repertoire repertoire{};    ///< the maneuvers that it knows
        float gunRange = 800.f;     ///< m, its own and what it expects of the foe
        float stalemateTime = 40.f; ///< s without a shot before it calls a stalemate

        void fields(auto&& field) {
            field("reactionTime", reactionTime, Unit::seconds, atLeast(0));
            field("effort", effort, Unit::none, between(0, 1));
            field("repertoire", repertoire);
            field("gunRange", gunRange, Unit::metres, aboveZero);
            field("stalemateTime", stalemateTime, Unit::seconds, aboveZero);
        }
    } config;

    /// The maneuver being flown.
    Maneuver maneuver() const { return maneuver_; }
    std::string_view stateName() const { return nameOf(maneuver_); }

    /// How it judged the fight at its last look.
    Posture posture() const { return posture_; }

    void receive(const auto& /*view*/, const FlyManeuver& order) {
        if (isFinite(order.duration)) order_ = order;
    }

    void decide(const auto& context, const Percept& percept, Intent& intent) {
        const detail::air::Engagement fight = engagement(context, percept);
        phase_.time += context.deltaTime;
        orderedTime_ = greater(orderedTime_ - context.deltaTime, 0.f);
        timeWithoutShot_ = percept.target ? timeWithoutShot_ + context.deltaTime : 0.f;
        harmlessTime_ = percept.target ? harmlessTimeAfter(fight, context.deltaTime) : 0.f;
        nextLook_.advance(context.deltaTime);
        if (percept.target && std::exchange(foeId_, percept.target->id) != percept.target->id)
            habits_ = {};
        habits_.follow(fight.foeVelocity, context.deltaTime);

        if (order_) obey(context, fight, *order_);
        if (context.wasOverruled || isComplete(maneuver_, fight, phase_)) orderedTime_ = 0.f;
        if (orderedTime_ <= 0) think(context, fight, percept.target.has_value());
        if (maneuver_ == Maneuver::gunsJink && phase_.time >= jinkTime) {
            phase_ = {jinkAxis(fight), lesser(phase_.time - jinkTime, jinkTime)};
        }

        detail::air::Command command = commandFor(maneuver_, fight, phase_);
        if (harmlessTime_ > trustTime && orderedTime_ <= 0) suitToRun(context, fight, command);
        intent.velocity = directionOr(command.direction, fight.nose) * command.speed;
        intent.effort = lesser(command.effort, config.effort);
        if (percept.target) intent.lockOn = percept.target->id;
    }

    void draw(const auto& view, DebugDraw auto& canvas) const {
        if (!view.intent.velocity) return;
        canvas.line(view.body.position, view.body.position + *view.intent.velocity, Mark::steering);
    }

    void fields(auto&& field) {
        field("axis", phase_.axis, Unit::direction);
        field("time", phase_.time, Unit::seconds);
        field("nextLook", nextLook_);
        field("timeWithoutShot", timeWithoutShot_, Unit::seconds);
        field("orderedTime", orderedTime_, Unit::seconds);
        field("order", order_);
        field("maneuver", maneuver_);
        field("posture", posture_);
        field("previous", previous_);
        field("harmlessTime", harmlessTime_, Unit::seconds);
        field("foeId", foeId_);
        field("habits", habits_);
    }

private:
    static constexpr float jinkTime = 0.54f; // s of each pull
    static constexpr float trustTime = 3.f;  // s for which a foe must look harmless to be taken so

    /// It grows while the foe is too slow to fly, or slow and not turning. One that has been fast
    /// may only be at the top of a climb, so it must look harmless for much longer.
    float harmlessTimeAfter(const detail::air::Engagement& fight, float deltaTime) const {
        const Airframe& airframe = fight.airframe;
        constexpr float distrust = -8 * trustTime;
        if (!isShorterThan(fight.foeVelocity, 0.7f * airframe.cornerSpeed())) return distrust;
        const bool looksHarmless = isShorterThan(fight.foeVelocity, airframe.stallSpeed) ||
                                   isShorterThan(fight.foeAcceleration, airframe.gravity / 10);
        if (looksHarmless) return harmlessTime_ + deltaTime;
        return harmlessTime_ < 0.f ? distrust : 0.f;
    }

    detail::air::Engagement engagement(const auto& context, const Percept& percept) const {
        const Body& body = context.body;
        const Airframe airframe = detail::trustedAirframe(context);
        // LeadAim's track adds the foe's turn, and its velocity if the host does not give that.
        const Motion<> track = publishedOr(context, Motion<>{});
        const Target foe =
            percept.target.value_or(Target{.position = body.position + body.velocity});
        const Armament gun =
            publishedOr(context, Armament{.shot = {.muzzleSpeed = 3 * airframe.maxSpeed}});
        return {.airframe = airframe,
                .gunRange = config.gunRange,
                .shotSpeed = gun.shot.muzzleSpeed,
                .nose = detail::pathOf(body),
                .top = upOf(normalized(body.rotation)),
                .speed = length(body.velocity),
                .offset = foe.position - body.position - body.velocity * bodyLag(context),
                .foeVelocity = foe.velocityKnown ? foe.velocity : track.velocity,
                .foeAcceleration = detail::wholeAcceleration(track)};
    }

    detail::air::Outlook outlook(const auto& context, const detail::air::Engagement& fight) const {
        const Handling handling = publishedOr(context, Handling{});
        return {.foe = habits_,
                .load = clamped(handling.load, -1.f, fight.airframe.loadLimit),
                .lag = (handling.rollLag + handling.pitchLag) / 2,
                .altitude = altitudeOf(context),
                .effort = config.effort};
    }

    /// Between runs at a slow target.
    void suitToRun(const auto& context, const detail::air::Engagement& fight,
                   detail::air::Command& command) const {
        // Any faster, and the turn onto it would grow too wide.
        if (dot(fight.nose, fight.toFoe) < 0.9f)
            command.speed = lesser(command.speed, fight.airframe.cornerSpeed());
        // From a shallow run at the ground it would have to pull up before it came in range.
        if (maneuver_ != Maneuver::cruise) return;
        command.direction +=
            upAxis() * clamped(2 * (0.9f - altitudeOf(context) / fight.gunRange), 0.f, 0.6f);
    }

    static float altitudeOf(const auto& context) {
        return heightOf(context.body.position) -
               terrainHeightOf(context.world, context.body.position);
    }

    void obey(const auto& context, const detail::air::Engagement& fight, FlyManeuver order) {
        enter(context, fight, {order.maneuver, "told to"});
        orderedTime_ = order.duration;
        order_.reset();
    }

    void think(const auto& context, const detail::air::Engagement& fight, bool hasTarget) {
        if (!hasTarget) {
            posture_ = Posture::neutral;
            if (maneuver_ != Maneuver::cruise)
                enter(context, fight, {Maneuver::cruise, "no target"});
            return;
        }
        if (!nextLook_.isReady()) return;
        // A look is costly, so pilots who meet the foe together must not stay in step.
        const float share = maneuver_ == Maneuver::cruise ? context.random.between(0.f, 1.f) : 1.f;
        nextLook_.trigger(greater(config.reactionTime * share, context.deltaTime));

        habits_.learn(fight);
        const detail::air::Tactics tactics{.fight = fight,
                                           .known = config.repertoire,
                                           // A maneuver that was interrupted must be begun again.
                                           .current =
                                               context.wasOverruled ? Maneuver::cruise : maneuver_,
                                           .previous = previous_,
                                           .phase = phase_,
                                           .outlook = outlook(context, fight),
                                           .stalemated = timeWithoutShot_ > config.stalemateTime,
                                           .isFoeSittingDuck = harmlessTime_ > trustTime};
        const detail::air::Choice choice = tactics.choose();
        posture_ = tactics.posture();
        if (tactics.hasShot() || choice.maneuver == Maneuver::breakStalemate)
            timeWithoutShot_ = 0.f;
        if (choice.maneuver != tactics.current || choice.maneuver != maneuver_)
            enter(context, fight, choice);
    }

    void enter(const auto& context, const detail::air::Engagement& fight,
               const detail::air::Choice& choice) {
        previous_ = std::exchange(maneuver_, choice.maneuver);
        phase_ = entryOf(maneuver_, fight);
        context.explain(choice.reason);
    }

    std::uint64_t foeId_ = 0; // whose habits it knows
    detail::air::FoeHabits habits_;
    detail::air::Phase phase_{};
    Cooldown nextLook_{};
    float timeWithoutShot_ = 0.f; // s
    float harmlessTime_ = 0.f;    // s
    float orderedTime_ = 0.f;     // s left of the maneuver that it was told to fly
    std::optional<FlyManeuver> order_{};
    Maneuver maneuver_ = Maneuver::cruise;
    Maneuver previous_ = Maneuver::cruise;
    Posture posture_ = Posture::neutral;
};

} // namespace wits::inline WITS_AXES
