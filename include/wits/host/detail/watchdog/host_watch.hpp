#pragma once

#include <wits/host/detail/watchdog/agent_watch.hpp>

#include <map>
#include <utility>

namespace wits::inline WITS_AXES::detail::watch {

/// Judges how the host runs its frames, and keeps an AgentWatch for each agent.
class HostWatch {
public:
    Report report;

    void see(std::span<const Sighting> sightings, const WorldSighting& world, float deltaTime) {
        for (const Sighting& seen : sightings) {
            checkMakeUp(seen);
            checkSettings(seen);
        }
        checkDeltaTime(deltaTime);
        if (wrongSteps_ > 0 || deltaTime == 0.f) return;
        checkUpdateCount(world.updateCount, deltaTime);
        index(sightings, world.targets);
        for (auto& [id, trace] : traces_) {
            if (trace.seen == nullptr || trace.hasTwin || !trace.seen->isAgent) continue;
            checkOwnListing(trace, deltaTime);
            checkQuarry(trace);
            checkDoor(trace, deltaTime);
            checkTree(trace, deltaTime);
            checkSize(*trace.seen);
            trace.behaviour.see(*trace.seen, world.targets, deltaTime, report);
        }
        for (auto& [id, trace] : traces_) {
            if (trace.seen != nullptr) trace.lastPosition = trace.seen->self.position;
        }
    }

private:
    static constexpr int framesToBeSure = 10;
    static constexpr float secondsToBeSure = 1.f;

    /// All that is known of one id. The pointers are of this frame.
    struct Trace {
        const Sighting* seen = nullptr;
        const Target* listed = nullptr; ///< in the world's targets
        bool hasTwin = false;
        std::optional<glm::vec3> lastPosition{};
        std::optional<glm::vec3> matchedAt{}; ///< where it was last listed near its body
        float strayTime = 0.f;                ///< s for which it has been listed elsewhere
        float doorTime = 0.f;                 ///< s for which it has stood at a door that is shut
        float treelessTime = 0.f;             ///< s for which its Brain has had no tree
        int lateFrames = 0; ///< in which it aimed at a target that was listed late
        AgentWatch behaviour{};
    };

    void checkMakeUp(const Sighting& seen) {
        const std::uint64_t id = seen.self.id;
        for (const Misorder& pair : seen.misorders) {
            report.add(Kind::policyOrder, id, joined(pair.policy, " ", pair.other), [&] {
                return joined("Agent ", id, " lists ", pair.policy, " before ", pair.other,
                              ", whose work it needs. List ", pair.policy, " after ", pair.other,
                              "; Agent::WithBefore puts a policy before another.");
            });
        }
        if (seen.isSound) return;
        report.add(Kind::brokenBody, id, "", [&] {
            return joined("The body of agent ", id,
                          " holds NaN or infinity, so its ticks do nothing. The library never "
                          "writes those: look at what the host copies into it.");
        });
    }

    void checkSettings(const Sighting& seen) {
        for (const BadSetting& bad : seen.badSettings) {
            report.add(Kind::badSetting, seen.self.id, joined(bad.policy), [&] {
                const bool isAngle = bad.fault.ends_with("(radians)");
                return joined("Agent ", seen.self.id, " has a bad setting: ", bad.policy, ".",
                              bad.fault, ".",
                              isAngle ? " If it is in degrees, use wits::fromDegrees." : "");
            });
        }
    }

    /// One long step is a hitch, and steps of zero are a pause.
    void checkDeltaTime(float deltaTime) {
        const bool isTime = isFinite(deltaTime) && deltaTime >= 0.f;
        const bool isRight = isTime && deltaTime <= longestStep;
        wrongSteps_ = isRight ? 0 : lesser(wrongSteps_ + 1, framesToBeSure);
        if (wrongSteps_ < framesToBeSure) return;
        report.add(Kind::wrongDeltaTime, {}, "", [&] {
            const std::string effect =
                isTime ? joined("a tick simulates at most ", longestStep,
                                " s. If it is in milliseconds, divide it by 1000.")
                       : "such ticks do nothing.";
            return joined(
                "deltaTime is ", deltaTime,
                ", frame after frame. It must be the seconds since the last frame: ", effect);
        });
    }

    void checkUpdateCount(std::optional<std::uint64_t> count, float deltaTime) {
        sinceUpdate_ = count && count == updateCount_ ? sinceUpdate_ + deltaTime : 0.f;
        updateCount_ = count;
        if (sinceUpdate_ < secondsToBeSure / 2) return;
        report.add(Kind::forgottenUpdate, {}, "", [] {
            return "Frames pass, but the Scene is not updated, so targets stand still, doors stay "
                   "shut and no pack attacks. Call scene.update(targets, deltaTime) once a frame, "
                   "before the ticks.";
        });
    }

    void index(std::span<const Sighting> sightings, std::span<const Target> targets) {
        for (auto& [id, trace] : traces_) {
            trace.seen = nullptr;
            trace.listed = nullptr;
            trace.hasTwin = false;
        }
        for (const Sighting& seen : sightings) {
            if (!seen.isSound) continue;
            Trace& trace = traces_[seen.self.id];
            // A host may pass its whole list of targets, with its agents among them.
            const bool isKnownAgent = trace.seen != nullptr && trace.seen->isAgent;
            if (isKnownAgent && seen.isAgent) reportTwins(trace, seen.self.id, "agents");
            if (!isKnownAgent) trace.seen = &seen;
        }
        for (const Target& target : targets) {
            Trace& trace = traces_[target.id];
            if (std::exchange(trace.listed, &target) != nullptr)
                reportTwins(trace, target.id, "targets");
        }
        std::erase_if(traces_,
                      [](const auto& each) { return !each.second.seen && !each.second.listed; });
    }

    static const char* idAdvice(std::uint64_t id) {
        return id == 0 ? " 0 is the default: set the id in each Spawn and each Target."
                       : " Give each an id of its own, in its Spawn or its Target.";
    }

    void reportTwins(Trace& trace, std::uint64_t id, const char* things) {
        trace.hasTwin = true;
        report.add(Kind::sharedId, id, id == 0 ? "default twins" : "twins", [&] {
            return joined("Two ", things, " have the id ", id,
                          ", so they are taken for one: they share turns and places, and do not "
                          "sense or avoid each other.",
                          idAdvice(id));
        });
    }

    /// The target with an agent's id should be that agent, give or take a few frames.
    void checkOwnListing(Trace& trace, float deltaTime) {
        const Target& self = trace.seen->self;
        const float slack = 3 * self.radius + length(self.velocity) * 2 * longestStep;
        if (trace.listed == nullptr ||
            isShorterThan(flattened(trace.listed->position - self.position), slack)) {
            if (trace.listed != nullptr) trace.matchedAt = trace.listed->position;
            trace.strayTime = 0.f;
            return;
        }
        trace.strayTime += deltaTime;
        if (trace.strayTime < secondsToBeSure / 2) return;
        if (trace.matchedAt == trace.listed->position && trace.listed->team == self.team) {
            return report.add(Kind::forgottenUpdate, self.id, "", [&] {
                return joined("Agent ", self.id, " has moved to ", self.position,
                              ", but the world's targets still have it at ", *trace.matchedAt,
                              ". List the targets anew in every frame.");
            });
        }
        report.add(Kind::sharedId, self.id, "agent and target", [&] {
            return joined("Agent ", self.id, " has the same id as the target at ",
                          trace.listed->position,
                          ", so it takes that for itself and never senses it.", idAdvice(self.id));
        });
    }

    /// Late targets matter to those who shoot, and only if a frame's way is enough for a miss.
    void checkQuarry(Trace& trace) {
        const Sighting& seen = *trace.seen;
        if (!seen.intent.aim || !seen.percept.target) return;
        const auto found = traces_.find(seen.percept.target->id);
        if (found == traces_.end()) return;
        const Trace& quarry = found->second;
        if (!quarry.seen || !quarry.listed || !quarry.lastPosition || quarry.hasTwin) return;
        const float way = distance(*quarry.lastPosition, quarry.seen->self.position);
        const bool isLate = way > quarry.listed->radius / 2 &&
                            isShorterThan(quarry.listed->position - *quarry.lastPosition, way / 4);
        trace.lateFrames = isLate ? lesser(trace.lateFrames + 1, framesToBeSure) : 0;
        if (trace.lateFrames < framesToBeSure) return;
        report.add(Kind::lateTargets, seen.self.id, "", [&] {
            return joined(
                "Agent ", seen.self.id, " aims ", way, " m behind target ", found->first,
                ", which is listed where it was a frame ago. List targets where they will "
                "be at the end of the frame: move the player first, and add velocity * "
                "deltaTime to the position from asTarget().");
        });
    }

    void checkDoor(Trace& trace, float deltaTime) {
        const Sighting& seen = *trace.seen;
        const bool isKeptOut = seen.door && seen.door->isIdle && seen.intent.destination &&
                               seen.intent.progress != Progress::arrived &&
                               seen.intent.velocity == glm::vec3(0);
        trace.doorTime = isKeptOut ? trace.doorTime + deltaTime : 0.f;
        if (trace.doorTime < secondsToBeSure) return;
        report.add(Kind::forgottenUpdate, seen.self.id, "", [&] {
            return joined("Agent ", seen.self.id, " asks for door ", std::uint64_t{seen.door->id},
                          ", which never stirs. Call Doors::settle once a frame with the requests "
                          "that were posted.");
        });
    }

    /// A tree may be set a few frames after its agents are made.
    void checkTree(Trace& trace, float deltaTime) {
        const Sighting& seen = *trace.seen;
        if (!seen.tree) return;
        trace.treelessTime = seen.tree->isMissing ? trace.treelessTime + deltaTime : 0.f;
        if (trace.treelessTime < secondsToBeSure) return;
        const std::uint64_t tree = seen.tree->id;
        report.add(Kind::missingTree, seen.self.id, joined(tree), [&] {
            return joined("Agent ", seen.self.id, " asks for tree ", tree,
                          ", which the world lacks, so it behaves as if it had no Brain. Call "
                          "scene.setTree, or correct the Brain's setting \"tree\".");
        });
    }

    /// Walkers of nearly one size may well share a mesh.
    void checkSize(const Sighting& seen) {
        const float radius = seen.self.radius;
        if (seen.meshRadius <= 0.f || radius <= 2 * seen.meshRadius) return;
        report.add(Kind::missingSize, seen.self.id, "", [&] {
            return joined("Agent ", seen.self.id, " has a radius of ", radius,
                          ", but walks on a mesh for ", seen.meshRadius,
                          ", so it sinks into walls and passes gaps that are too narrow. Call "
                          "scene.addSize with its radius while loading.");
        });
    }

    std::map<std::uint64_t, Trace> traces_;
    int wrongSteps_ = 0;
    std::optional<std::uint64_t> updateCount_;
    float sinceUpdate_ = 0.f; // s
};

} // namespace wits::inline WITS_AXES::detail::watch
