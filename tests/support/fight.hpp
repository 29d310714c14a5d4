#pragma once

#include <wits/host/scene.hpp>
#include <wits/nav/nav_mesh.hpp>

#include <agents/biter.hpp>
#include <support/clock.hpp>

#include <doctest/doctest.h>

#include <string>
#include <vector>

namespace test {

/// One agent and one player in a Scene, with a record of all that happens.
template <class Fighter = example::Biter>
struct Fight {
    static constexpr std::uint64_t playerId = 100;

    Clock clock;
    Fighter agent;
    wits::Scene scene{};
    std::vector<wits::Target> targets{};
    std::string states{}; ///< each one entered, followed by a space
    std::string reason{}; ///< of the last change
    std::vector<wits::BiteLanded> bites{};
    int touches = 0;

    wits::Target& addPlayer(const glm::vec3& position) {
        return targets.emplace_back(wits::Target{.id = playerId, .position = position});
    }

    /// Hits the agent from one metre along -z, so that it is thrown toward +z.
    void strike(float damage = 0.f) {
        agent.send(wits::Hit{playerId, agent.body.position - glm::vec3(0, 0, 1), {}, damage});
    }

    void tick(auto&&... handlers) {
        clock.runsUntil(1e9);
        for (wits::Target& target : targets) target.position += target.velocity * clock.deltaTime;
        scene.update(targets, clock.deltaTime);
        const auto record = [&]<class Event>(const Event& event) {
            if constexpr (std::is_same_v<Event, wits::StateChanged>) {
                states += std::string(event.to) + " ";
                reason = event.reason;
            }
            if constexpr (std::is_same_v<Event, wits::BiteLanded>) bites.push_back(event);
            if constexpr (std::is_same_v<Event, wits::ContactMade>) ++touches;
        };
        agent.tick(scene, clock.deltaTime, record, handlers...);
    }

    void run(double seconds, auto&&... handlers) {
        for (const double end = clock.time + seconds; clock.time < end - 1e-4;) tick(handlers...);
    }

    /// Seconds up to the end of the first tick in this state.
    double runUntil(std::string_view state, double limit = 20) {
        const double start = clock.time;
        while (agent.stateName() != state && clock.time < start + limit) tick();
        REQUIRE_MESSAGE(agent.stateName() == state, states, ": ", reason);
        return clock.time - start;
    }

    /// The longest that a frame can be.
    double frame() const { return clock.hz == uneven ? 0.0501 : 1.001 / clock.hz; }
};

/// A biter that faces +z, on open ground.
inline Fight<> biterAt(const glm::vec3& position, int hz) {
    return {{hz}, example::makeBiter({.id = 1, .body = {.position = position}})};
}

/// A biter that faces +z, on a mesh.
inline Fight<> biterAt(const glm::vec3& position, int hz, const wits::NavMesh& mesh) {
    return {{hz}, biterAt(position, hz).agent, wits::Scene{mesh}};
}

/// A level rectangle, or a ramp that rises along z.
struct Ramp {
    glm::vec3 from{0.f};
    glm::vec3 to{0.f};
};

inline wits::NavMesh meshOfRamps(const std::vector<Ramp>& ramps,
                                 const wits::MeshOptions& options = {}) {
    std::vector<glm::vec3> vertices;
    std::vector<std::uint32_t> indices;
    for (const auto& [from, to] : ramps) {
        const auto i = static_cast<std::uint32_t>(vertices.size());
        vertices.insert(vertices.end(), {from, {to.x, from.y, from.z}, to, {from.x, to.y, to.z}});
        indices.insert(indices.end(), {i, i + 1, i + 2, i, i + 2, i + 3});
    }
    return *wits::NavMesh::fromTriangles(vertices, indices, options);
}

/// Runs `body(hz)` at every frame rate.
void atEveryRate(auto&& body) {
    for (const int hz : frameRates) {
        CAPTURE(hz);
        body(hz);
    }
}

} // namespace test
