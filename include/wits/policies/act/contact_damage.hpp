#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/hit.hpp>
#include <wits/core/timers.hpp>
#include <wits/policies/act/detail/touch.hpp>

namespace wits::inline WITS_AXES {

/// An enemy has touched the agent and is hurt by it.
struct ContactMade {
    std::uint64_t targetId = 0; ///< the victim
    Hit hit{};                  ///< to send on, if the victim is an agent
};

/// Hurts the nearest enemy that touches it, unless it is attacking, stunned, falling or dead.
class ContactDamage {
public:
    struct Config {
        float radius = 0.4f;      ///< m
        float height = 0.5f;      ///< m; a target's feet may be this far up or down
        float damage = 1.f;       ///< hit points
        float interval = 1.f;     ///< s between two hurts
        float searchRange = 2.5f; ///< m to look for victims, centre to centre

        void fields(auto&& field) {
            field("radius", radius, Unit::metres, atLeast(0));
            field("height", height, Unit::metres, atLeast(0));
            field("damage", damage, Unit::none, atLeast(0));
            field("interval", interval, Unit::seconds, atLeast(0));
            field("searchRange", searchRange, Unit::metres, atLeast(0));
        }
    } config;

    using Events = EventList<ContactMade>;

    void act(const auto& context, const Intent& intent, Body& body) {
        cooldown_.advance(context.deltaTime);
        if (!cooldown_.isReady() || intent.strike || intent.forced) return;

        const auto isTouching = [&](const Target& target) {
            const glm::vec3 offset = target.position - body.position;
            const glm::vec3 speed = target.velocityKnown ? target.velocity : glm::vec3(0);
            const glm::vec3 before = offset - (speed - body.velocity) * context.deltaTime;
            return detail::comesWithin(detail::withoutSlack(before, config.height),
                                       detail::withoutSlack(offset, config.height),
                                       config.radius + target.radius) &&
                   detail::isExposed(context, target, config.height);
        };
        const Target* victim = detail::nearestEnemy(context, config.searchRange, isTouching);
        if (victim == nullptr) return;
        cooldown_.trigger(greater(config.interval, context.deltaTime));
        const Hit hit{context.id,    body.position, detail::levelHeadingOf(body),
                      config.damage, 1.f,           context.team};
        context.emit(ContactMade{victim->id, hit});
    }

    void fields(auto&& field) { field("cooldown", cooldown_); }

private:
    Cooldown cooldown_;
};

} // namespace wits::inline WITS_AXES
