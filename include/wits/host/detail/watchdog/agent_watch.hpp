#pragma once

#include <wits/host/detail/watchdog/flicker.hpp>
#include <wits/host/detail/watchdog/report.hpp>
#include <wits/host/detail/watchdog/sighting.hpp>

namespace wits::inline WITS_AXES::detail::watch {

/// Judges one agent's behaviour from frame to frame.
class AgentWatch {
public:
    void see(const Sighting& seen, std::span<const Target> targets, float deltaTime,
             Report& report) {
        time_ += deltaTime;
        if (seen.self.isDead || isHelpless(seen.intent)) {
            *this = {}; // none of it is by choice
            return;
        }
        checkChoices(seen, report);
        checkHeading(seen, report);
        checkDestination(seen, deltaTime, report);
        noteStall(seen, deltaTime);
        checkStall(seen, targets, report);
        lastPosition_ = seen.self.position;
    }

private:
    static constexpr float longestUnfollowed = 2.f; // s
    static constexpr float longestStall = 10.f;     // s

    bool dithers(const Flips& flips) const { return flips.count(time_) >= Flips::tooMany; }

    void checkChoices(const Sighting& seen, Report& report) {
        const std::uint64_t id = seen.self.id;
        states_.see(seen.state, time_);
        if (dithers(states_.flips)) {
            const std::string names = joined(states_.cycle());
            report.add(Kind::stateDither, id, names, [&] {
                return joined("Agent ", id, " flips between ", names,
                              " several times a second. Let the policy that takes over hold on for "
                              "a while, with a wits::Commitment, or let go at a wider limit than "
                              "the one at which it takes over.");
            });
        }
        if (seen.percept.target) targets_.see(seen.percept.target->id, time_);
        if (!dithers(targets_.flips)) return;
        report.add(Kind::targetDither, id, "", [&] {
            return joined("Agent ", id, " flips between targets ", targets_.cycle(),
                          " several times a second. Choose with wits::chooseTarget, which keeps a "
                          "target until another is clearly nearer, and give each target the same "
                          "id in every frame.");
        });
    }

    void checkHeading(const Sighting& seen, Report& report) {
        const Intent& intent = seen.intent;
        // Slow shuffles are how a crowd makes room.
        if (intent.velocity && !isShorterThan(*intent.velocity, seen.topSpeed / 4)) {
            course_.see(*intent.velocity, time_);
        }
        if (intent.look || intent.facing)
            gaze_.see(intent.look ? *intent.look : *intent.facing, time_);

        const bool hasOtherCause = states_.flips.count(time_) + targets_.flips.count(time_) > 2;
        if (hasOtherCause || !(dithers(course_.flips) || dithers(gaze_.flips))) return;
        report.add(Kind::headingDither, seen.self.id, joined(seen.decider, seen.state), [&] {
            return joined("Agent ", seen.self.id, " turns about several times a second, at ",
                          seen.self.position, ", in \"", seen.state, "\" of ", seen.decider,
                          ". If it overshoots a goal, slow it with wits::arrive; if it is torn "
                          "between two ways, keep to one for a while with a wits::Commitment.");
        });
    }

    /// A motor or the host may follow a destination without a word, so the body has a say too.
    static bool ignoresDestination(const Sighting& seen) {
        const Intent& intent = seen.intent;
        if (!intent.destination || intent.destination->speed <= 0.f) return false;
        const bool steers =
            intent.controls || (intent.velocity && *intent.velocity != glm::vec3(0));
        if (steers || intent.progress != Progress::none) return false;
        const glm::vec3 way = intent.destination->position - seen.self.position;
        const float reach = intent.destination->arrivalRadius + seen.self.radius;
        if (isShorterThan(flattened(way), reach)) return false;
        const glm::vec3& velocity = seen.self.velocity;
        return velocity == glm::vec3(0) || (seen.movesItself && dot(velocity, way) <= 0.f);
    }

    void checkDestination(const Sighting& seen, float deltaTime, Report& report) {
        // A host that moves the body need not set its velocity.
        const bool isCarried = !seen.movesItself && seen.self.position != lastPosition_;
        unfollowed_ = !isCarried && ignoresDestination(seen) ? unfollowed_ + deltaTime : 0.f;
        if (unfollowed_ < longestUnfollowed) return;
        report.add(Kind::unfollowedDestination, seen.self.id, joined(seen.decider), [&] {
            return joined("Agent ", seen.self.id, " has a destination from ", seen.decider,
                          ", but nothing follows it. Add wits::FollowPath to the agent, or let ",
                          seen.decider, " set a velocity instead.");
        });
    }

    /// The speed at which it means to move. To wait, or to stand where it can go no further, is
    /// not.
    static float wishedSpeed(const Intent& intent) {
        if (intent.progress == Progress::underWay || intent.progress == Progress::stuck) {
            return intent.destination ? intent.destination->speed : 0.f;
        }
        return intent.progress == Progress::none && intent.velocity ? length(*intent.velocity)
                                                                    : 0.f;
    }

    static bool isAmongOthers(const Target& self, std::span<const Target> targets) {
        return std::any_of(targets.begin(), targets.end(), [&](const Target& other) {
            const float reach = 2 * (self.radius + other.radius);
            return other.id != self.id && isShorterThan(other.position - self.position, reach);
        });
    }

    /// A rest between two tries does not end a stall; moving on, or a good reason to stand, does.
    /// So does walking to and fro by its own wish, as one does who leans out of cover.
    void noteStall(const Sighting& seen, float deltaTime) {
        const Progress progress = seen.intent.progress;
        const bool isTrying = progress == Progress::underWay || progress == Progress::stuck;
        const bool hasLeft =
            !isShorterThan(seen.self.position - stall_.place, 2 * seen.self.radius);
        if (progress == Progress::none)
            stall_.walked += distance(seen.self.position, lastPosition_);
        const bool getsItsWay = stall_.walked > greater(stall_.wishedWay / 2, 4 * seen.self.radius);
        if (hasLeft || getsItsWay || (!isTrying && progress != Progress::none))
            stall_ = {.place = seen.self.position};
        const float speed = wishedSpeed(seen.intent);
        if (speed > 0.f) stall_.time += deltaTime;
        stall_.wishedWay += speed * deltaTime;
        stall_.wasStuck = stall_.wasStuck || progress == Progress::stuck;
    }

    void checkStall(const Sighting& seen, std::span<const Target> targets, Report& report) {
        if (dithers(states_.flips) || dithers(course_.flips)) return; // that is the cause
        if (stall_.time < longestStall || stall_.wishedWay < 20 * seen.self.radius) return;
        // A crowd may yet let it through, and one that reports no trouble may yet be right.
        stall_.wasCrowded = stall_.wasCrowded || isAmongOthers(seen.self, targets);
        const bool isHopeful = seen.intent.progress == Progress::underWay && !stall_.wasStuck;
        const float patience = stall_.wasCrowded || isHopeful ? 6 * longestStall : longestStall;
        if (stall_.time < patience || wishedSpeed(seen.intent) == 0.f) return;
        report.add(Kind::stall, seen.self.id, joined(seen.decider, seen.state), [&] {
            return joined("Agent ", seen.self.id, " has meant to move for ", patience, " s, in \"",
                          seen.state, "\" of ", seen.decider, ", but is still at ",
                          seen.self.position, ". ", stallAdvice(seen));
        });
    }

    const char* stallAdvice(const Sighting& seen) const {
        if (!seen.movesItself) {
            return "It has no motor of its own: add one, such as wits::Walk, or move its body by "
                   "intent().velocity after each tick.";
        }
        if (stall_.wasStuck) {
            return "It says that it is stuck: clear its way, or let the policy choose another goal "
                   "when context.progress is Progress::stuck.";
        }
        return "See that it is ticked, and that nothing puts its body back. To go round walls it "
               "needs a destination and wits::FollowPath, not a velocity.";
    }

    struct Stall {
        glm::vec3 place{0.f};
        float time = 0.f;      ///< s that it has tried to leave
        float wishedWay = 0.f; ///< m that it meant to go meanwhile
        float walked = 0.f;    ///< m that it went meanwhile, without a route
        bool wasStuck = false;
        bool wasCrowded = false;
    };

    double time_ = 0.0; // s
    ChoiceFlicker<std::string> states_;
    ChoiceFlicker<std::uint64_t> targets_;
    DirectionFlicker course_;
    DirectionFlicker gaze_;
    glm::vec3 lastPosition_{0.f};
    float unfollowed_ = 0.f; // s
    Stall stall_;
};

} // namespace wits::inline WITS_AXES::detail::watch
