#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/world/targets.hpp>

namespace wits::inline WITS_AXES {

/// Senses one chosen target while it stays in a cone ahead, and never takes another.
class Seeker {
public:
    struct Config {
        float cone = 2 * halfTurn<>; ///< rad, the whole opening, about the body's forward
        float memory = 0.5f;         ///< s within which a lost target can be found again

        void fields(auto&& field) {
            field("cone", cone, Unit::radians, between(0, 2 * halfTurn<>));
            field("memory", memory, Unit::seconds, atLeast(0));
        }
    } config;

    /// Chooses the target. Call it again to send the missile after a decoy.
    void lockOn(std::uint64_t targetId) {
        targetId_ = targetId;
        lostTime_ = 0.f;
    }

    void sense(const auto& context, Percept& percept) {
        if (!targetId_) return;
        const Body& body = context.body;
        const Target* target = findTarget(targetsOf(context.world), *targetId_);
        // The world is a tick ahead of a body that has yet to move.
        const glm::vec3 position = body.position + body.velocity * context.deltaTime;
        const TargetFilter filter{.cone = config.cone, .facing = forwardOf(body.rotation)};
        if (target != nullptr && (detail::passes(filter, position, *target) ||
                                  detail::passes(filter, body.position, *target))) {
            lostTime_ = 0.f;
            percept = {*target};
            return;
        }
        lostTime_ += context.deltaTime;
        if (lostTime_ > config.memory) targetId_.reset();
    }

    void fields(auto&& field) {
        field("targetId", targetId_);
        field("lostTime", lostTime_, Unit::seconds);
    }

private:
    std::optional<std::uint64_t> targetId_{};
    float lostTime_ = 0.f;
};

} // namespace wits::inline WITS_AXES
