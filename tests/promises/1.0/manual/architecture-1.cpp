#include <agents/guard.hpp>

/// Runs from a target that comes too close.
struct Flee {
    struct Config {
        float panicDistance = 6.f; ///< m
        float speed = 4.f;         ///< m/s
    } config;

    void decide(const auto& context, const wits::Percept& percept, wits::Intent& intent) const {
        if (!percept.target) return;
        const glm::vec3 away = context.body.position - percept.target->position;
        if (!wits::isShorterThan(away, config.panicDistance)) return;
        context.explain("too close");
        intent.velocity = wits::withLength(away, config.speed);
    }
};

using Coward = example::Guard::With<Flee>;

Coward makeCoward(const wits::Spawn& spawn, std::span<const glm::vec3> waypoints) {
    return Coward{example::makeGuard(spawn, waypoints)};
}
