#pragma once

// The manual's first policy, word for word; a test holds the two together.

#include <agents/guard.hpp>

namespace test {

/// Keeps away from whoever it senses, and watches them from a distance.
struct Flee {
    struct Config {
        float panicDistance = 6.f; ///< m
        float speed = 4.f;         ///< m/s

        void fields(auto&& field) {
            field("panicDistance", panicDistance, wits::Unit::metres);
            field("speed", speed, wits::Unit::metresPerSecond);
        }
    } config;

    wits::Commitment afraid, running;
    glm::vec3 threat{0.f};

    void decide(const auto& context, const wits::Percept& percept, wits::Intent& intent) {
        if (percept.target) threat = percept.target->position;
        if (!afraid.holds(percept.target.has_value(), 3.f, context.deltaTime)) return;
        context.explain("scared");

        // The way out bends along walls, and in a corner there is none.
        const glm::vec3 here = context.body.position;
        const glm::vec3 away = wits::flattened(here - threat);
        const glm::vec3 goal = here + wits::withLength(away, config.speed);
        const glm::vec3 way = wits::navigatorOf(context).slide({here}, goal).end.position - here;
        if (wits::isShorterThan(way, config.speed / 8)) running.release();

        const bool mustRun = wits::isShorterThan(away, config.panicDistance) &&
                             !wits::isShorterThan(way, config.speed / 2);
        if (running.holds(mustRun, 1.5f, context.deltaTime)) {
            intent.velocity = wits::withLength(way, config.speed);
        } else {
            intent.facing = -away;
            intent.facesLoosely = true;
        }
    }

    void fields(auto&& field) {
        field("afraid", afraid);
        field("running", running);
        field("threat", threat, wits::Unit::point);
    }
};

using Coward = example::Guard::With<Flee>;

} // namespace test
