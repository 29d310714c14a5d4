#pragma once

#include <wits/agent/armament.hpp>
#include <wits/agent/context.hpp>
#include <wits/agent/debug_draw.hpp>
#include <wits/agent/detail/flying.hpp>
#include <wits/agent/world/targets.hpp>

namespace wits::inline WITS_AXES {

/// An arcade pilot: it closes on its target, works round behind it, and breaks off when the fight
/// drags on. While fighting it asks for a missile lock.
struct Dogfight {
    /// Where the fight stands.
    enum class State : std::uint8_t {
        cruise,   ///< it has no target
        pursue,   ///< closing in
        maneuver, ///< close to the target
        breakOff, ///< leaving a fight that has gone on too long
    };

    struct Config {
        float maneuverDistance = 6.f;    ///< m; beyond it, it only pursues
        float followDistance = 4.f;      ///< m that it tries to stay behind
        float easeDistance = 3.f;        ///< m; guidance fades within it
        float combatTime = 10.f;         ///< s of one fight before it breaks off
        float breakOffTime = 5.f;        ///< s
        float levelRate = 1.5f;          ///< per s: how fast a climb or dive fades in cruise
        float variety = fromDegrees(25); ///< rad: the most that it climbs or dives by whim
        float spacing =
            3.f; ///< m within which it veers away from a friend as it attacks; 0 ignores friends

        void fields(auto&& field) {
            field("maneuverDistance", maneuverDistance, Unit::metres, atLeast(0));
            field("followDistance", followDistance, Unit::metres, aboveZero);
            field("easeDistance", easeDistance, Unit::metres, atLeast(0));
            field("combatTime", combatTime, Unit::seconds, aboveZero);
            field("breakOffTime", breakOffTime, Unit::seconds, atLeast(0));
            field("levelRate", levelRate, Unit::perSecond, atLeast(0));
            field("variety", variety, Unit::radians, between(0, 1));
            field("spacing", spacing, Unit::metres, atLeast(0));
        }
    } config;

    /// The state that `stateName()` names.
    State state() const { return machine_.state(); }

    std::string_view stateName() const {
        switch (state()) {
        case State::pursue: return "pursue";
        case State::maneuver: return "maneuver";
        case State::breakOff: return "breakOff";
        default: return "cruise";
        }
    }

    void start(const Spawn& spawn) { stagger_ = Stagger{spawn.id}; }

    void decide(const auto& context, const Percept& percept, Intent& intent) {
        const MotorLimits limits = published<MotorLimits>(context);
        const Body& body = context.body;
        machine_.advance(context.deltaTime);
        if (machine_.is(State::breakOff) && machine_.timeInState() < config.breakOffTime) {
            intent.velocity = breakOff(body, percept, context.deltaTime) * limits.maxSpeed;
            return;
        }
        if (!percept.target) {
            if (!machine_.is(State::cruise)) context.change(machine_, State::cruise, "no target");
            intent.velocity = levelOut(body, context.deltaTime) * detail::cruiseSpeedOf(limits);
            return;
        }

        const glm::vec3 offset = percept.target->position - body.position;
        follow(context, percept.target->id, offset);
        if (machine_.is(State::breakOff)) {
            intent.velocity = breakOff(body, percept, context.deltaTime) * limits.maxSpeed;
            return;
        }
        intent.velocity = attack(context, *percept.target, limits);
        intent.lockOn = percept.target->id;
    }

    void draw(const auto& view, DebugDraw auto& canvas) const {
        if (view.intent.lockOn && view.percept.target) {
            canvas.line(view.body.position, view.percept.target->position, Mark::attack);
        }
    }

    void fields(auto&& field) {
        field("machine", machine_);
        field("opponent", opponent_);
        field("timeInCombat", timeInCombat_, Unit::seconds);
        field("whim", whim_);
        field("veer", veer_, Unit::direction);
        field("stagger", stagger_);
        field("isFlyingOut", isFlyingOut_);
    }

private:
    static constexpr float lookInterval = 0.2f; // s between looks at its friends
    static constexpr float veerShare = 0.3f;    // of the swerve that a look calls for

    glm::vec3 attack(const auto& context, const Target& target, const MotorLimits& limits) {
        const Body& body = context.body;
        const glm::vec3 toTarget =
            directionOr(target.position - body.position, forwardOf(body.rotation));
        // Friends answer each other's swerves, so a full swerve at every look would set them
        // weaving.
        if (stagger_.isDue(lookInterval, context.deltaTime))
            veer_ += (veerFromFriends(context, toTarget) - veer_) * veerShare;
        const float minRange = publishedOr(context, LauncherStatus{}).minRange;
        if (const auto velocity = comeInForPass(body, target, limits, minRange)) return *velocity;
        if (machine_.is(State::pursue)) return withLength(toTarget + veer_, limits.maxSpeed);
        const float gap =
            minRange > config.followDistance ? 1.1f * minRange : config.followDistance;
        return maneuver(body, target, limits, gap, context.deltaTime);
    }

    /// It cannot follow a target that is slower than it can fly, and would orbit one that is close.
    /// So once it has had time to come round, it flies out for a run that is long enough to launch
    /// on, and turns in.
    std::optional<glm::vec3> comeInForPass(const Body& body, const Target& target,
                                           const MotorLimits& limits, float minRange) {
        const glm::vec3 nose = forwardOf(body.rotation);
        const glm::vec3 offset = target.position - body.position;
        const float slack = isFlyingOut_ ? 1.3f : 1.f; // so that neither test flickers
        const bool isSlow =
            target.velocityKnown && isShorterThan(target.velocity, 0.9f * slack * limits.minSpeed);
        const bool mayOrbit = isSlow && timeInCombat_ * limits.turnRate >= 1.5f * halfTurn<> &&
                              dot(offset, nose) <= 0.9f * length(offset);
        const float radius = length(body.velocity) / limits.turnRate;
        const float run = greater(config.followDistance, 1.5f * minRange);
        isFlyingOut_ = mayOrbit && !detail::leavesRun(offset, nose, slack * radius, slack * run);
        if (isFlyingOut_) return nose * slowest(limits);
        if (!mayOrbit || detail::leavesRun(offset, nose, 2 * radius, run)) return std::nullopt;
        return comeAround(nose, directionOr(offset, nose)) * slowest(limits);
    }

    /// Away from where its nearest friends will soon be, and the more so the closer they will come.
    glm::vec3 veerFromFriends([[maybe_unused]] const auto& context,
                              [[maybe_unused]] const glm::vec3& heading) const {
        glm::vec3 veer{0.f};
        if constexpr (HasTargets<std::remove_reference_t<decltype(context.world)>>) {
            Body body = context.body;
            body.position += body.velocity * bodyLag(context);
            body.velocity = heading * length(body.velocity);
            const TargetFilter filter =
                filterFor(context, Allegiance::friendly, 2 * config.spacing);
            const Target* found[3];
            for (const Target* other :
                 nearestTargets(targetsOf(context.world), body.position, found, filter)) {
                veer += veerFrom(*other, body);
            }
        }
        return veer;
    }

    glm::vec3 veerFrom(const Target& other, const Body& body) const {
        const glm::vec3 drift = other.velocityKnown ? body.velocity - other.velocity : glm::vec3(0);
        const glm::vec3 away = body.position - other.position;
        const float closest = -dot(away, drift) / greater(lengthSquared(drift), 1e-12f);
        const glm::vec3 miss = away + drift * clamped(closest, 0.f, 4 * lookInterval);
        if (!isShorterThan(miss, config.spacing)) return glm::vec3(0);
        const glm::vec3 side = directionOr(miss, rightOf(body.rotation));
        return side * (2 * squared(1 - length(miss) / config.spacing));
    }

    /// Keeps the combat clock, and picks the state for a target in sight.
    void follow(const auto& context, std::uint64_t targetId, const glm::vec3& offset) {
        const bool fighting = machine_.is(State::pursue) || machine_.is(State::maneuver);
        // Turning from one foe to another who is also about is no fresh start.
        const bool isFoeLeft =
            targetId == opponent_ || detail::listedTarget(context.world, opponent_) != nullptr;
        const bool sameFight = fighting && isFoeLeft && !context.wasOverruled;
        timeInCombat_ = sameFight ? timeInCombat_ + context.deltaTime : 0.f;
        opponent_ = targetId;

        // A tenth more to leave than to enter, so that a target on the line causes no flicker.
        const float reach = config.maneuverDistance * (machine_.is(State::maneuver) ? 1.1f : 1.f);
        if (timeInCombat_ >= config.combatTime) {
            context.change(machine_, State::breakOff, "the fight has lasted too long");
            whim_ = context.random.between(-config.variety, config.variety);
        } else if (!isShorterThan(offset, reach)) {
            if (machine_.is(State::pursue)) return;
            context.change(machine_, State::pursue,
                           fighting ? "the target pulled away" : "a target is in range");
        } else if (!machine_.is(State::maneuver)) {
            context.change(machine_, State::maneuver, "the target is close");
            whim_ = context.random.between(-config.variety, config.variety);
        }
    }

    glm::vec3 levelOut(const Body& body, float deltaTime) const {
        const glm::vec3 nose = forwardOf(body.rotation);
        const glm::vec3 level = detail::levelHeading(nose, upOf(body.rotation));
        const float share = smoothingFactor(config.levelRate, deltaTime);
        return rotateTowards(nose, level, angleBetween(nose, level) * share);
    }

    /// A turn toward `goal`. If that lies behind, it goes round by the nearer side rather than over
    /// the top, climbing or diving a little.
    glm::vec3 comeAround(const glm::vec3& nose, const glm::vec3& goal) const {
        const float behind = -dot(flattened(nose), goal);
        if (behind <= 0) return goal;
        const glm::vec3 right = rightOf(nose);
        const glm::vec3 side = dot(right, goal) < 0 ? -right : right;
        return directionOr(goal + (side + flattened(nose) + upAxis() * whim_) * behind, goal);
    }

    glm::vec3 maneuver(const Body& body, const Target& target, const MotorLimits& limits, float gap,
                       float deltaTime) const {
        const glm::vec3 nose = forwardOf(body.rotation);
        const float range = distance(body.position, target.position);
        const glm::vec3 toTarget = directionOr(target.position - body.position, nose);
        glm::vec3 heading = comeAround(nose, directionOr(toTarget + veer_, toTarget));
        if (range < config.easeDistance) {
            const float authority = squared(range / config.easeDistance);
            heading = rotateTowards(nose, heading, limits.turnRate * authority * deltaTime);
        }
        // With the target ahead it matches its speed at the follow distance. With it behind, the
        // slowest turn is the tightest.
        if (dot(nose, toTarget) <= 0) return heading * slowest(limits);
        const float opening =
            target.velocityKnown ? dot(target.velocity, toTarget) : limits.minSpeed;
        const float closing = (range / gap - 1) * limits.maxSpeed;
        return heading * clamped(opening + closing, slowest(limits), limits.maxSpeed);
    }

    /// Never zero, which would lose the heading.
    static float slowest(const MotorLimits& limits) {
        return greater(limits.minSpeed, 0.05f * limits.maxSpeed);
    }

    glm::vec3 breakOff(const Body& body, const Percept& percept, float deltaTime) const {
        if (!percept.target) return levelOut(body, deltaTime);
        const glm::vec3 nose = forwardOf(body.rotation);
        const glm::vec3 away = flattened(body.position - percept.target->position);
        return comeAround(nose, yawed(directionOr(away, nose), whim_));
    }

    StateMachine<State> machine_;
    std::uint64_t opponent_ = 0;
    float timeInCombat_ = 0.f; // s
    float whim_ = 0.f;         // rad, drawn anew for each maneuver and each break
    glm::vec3 veer_{0.f};      // added to its heading, to keep clear of friends
    Stagger stagger_;
    bool isFlyingOut_ = false;
};

} // namespace wits::inline WITS_AXES
