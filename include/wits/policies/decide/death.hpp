#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/hit.hpp>

namespace wits::inline WITS_AXES {

/// Message: die now, whatever the hit points. For a host with its own health.
struct Kill {
    Hit blow{.strength = 0.f}; ///< what throws the ragdoll
};

/// The agent has died, and the body is the host's from now on.
struct Died {
    glm::vec3 impulse{0.f}; ///< N·s for the ragdoll: away from the blow, and 20° upward
};

/// Takes over for good when the hit points run out or a Kill arrives. List it after Knockback.
/// The dead sense nothing, and `asTarget()` hides them from every search.
class Death {
public:
    struct Config {
        float impulse = 110.f; ///< N·s, from a blow of strength 1

        void fields(auto&& field) { field("impulse", impulse, Unit::newtonSeconds, atLeast(0)); }
    } config;

    using Events = EventList<Died>;
    using Follows = TypeList<HitPoints>;

    /// True from the tick that emits Died.
    bool isDead() const { return isDead_; }

    std::string_view stateName() const { return "dead"; }

    void describe(const auto& /*view*/, Target& target) const { target.isDead = isDead_; }

    void receive(const auto& view, const Hit& hit) {
        if (isKilled_) return;
        push_ = toGround(detail::pushOf(hit, view.body)) * detail::strengthOf(hit);
    }

    void receive(const auto& view, const Kill& kill) {
        receive(view, kill.blow);
        isKilled_ = true;
    }

    void decide(const auto& context, const Percept& /*percept*/, Intent& intent) {
        if (!isDead_) {
            if (!isKilled_ && publishedOr(context, HitPoints{}).left > 0.f) return;
            context.explain(isKilled_ ? "killed by the host" : "out of hit points");
            const SineCosine<float> pitch = sineCosine(fromDegrees(20.f));
            const glm::vec3 level = fromGround(push_);
            const glm::vec3 push = withHeight(level * pitch.cosine, length(level) * pitch.sine);
            context.emit(Died{push * config.impulse});
            isDead_ = true;
        }
        intent.velocity = glm::vec3(0);
        intent.forced = true;
    }

    void fields(auto&& field) {
        field("push", push_);
        field("isKilled", isKilled_);
        field("isDead", isDead_);
    }

private:
    glm::vec2 push_{0.f}; // over the ground, and as long as the last blow was strong
    bool isKilled_ = false;
    bool isDead_ = false;
};

} // namespace wits::inline WITS_AXES
